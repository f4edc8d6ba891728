/// The schemas of one file that a reference can name by `$id` or `$anchor`.
struct Identifiers {
  /// Their values are data, in which an `id` means something else.
  private static let dataKeywords: Set<String> = [
    "example", "examples", "default", "enum", "const",
  ]
  /// Their members are names, and not keywords.
  private static let nameKeywords: Set<String> = [
    "properties", "$defs", "definitions", "schemas", "responses",
  ]

  /// By their whole URIs.
  private(set) var resources: [String: Node] = [:]
  /// By the resource that they stand in, and their names.
  private(set) var anchors: [Node: [String: Node]] = [:]
  /// For each resource, its URI, against which the references inside it are resolved.
  private(set) var bases: [Node: URL] = [:]

  init(of root: Node, at location: URL) {
    (resources[Self.uri(of: location)], bases[root]) = (root, location)
    var pending: [(node: Node, resource: Node)] = [(root, root)]
    while let (node, outer) = pending.popLast() {
      var resource: Node = outer
      let identifier: String = Self.identifier(of: node) ?? ""
      if identifier.first ?? "#" != "#",
        let url: URL = URL(string: identifier, relativeTo: bases[resource])?.absoluteURL
      {
        (bases[node], resource) = (url, node)
        if resources[Self.uri(of: url)] == nil { resources[Self.uri(of: url)] = node }
      }
      let names: [String?] = [
        node.json["$anchor"]?.string, node.json["$dynamicAnchor"]?.string,
        identifier.first == "#" ? String(identifier.dropFirst()) : nil,
      ]
      for case let name? in names where anchors[resource]?[name] == nil {
        anchors[resource, default: [:]][name] = node
      }
      for child in node.peekedChildren.reversed()
      where child.isContainer
        && (Self.nameKeywords.contains(node.key) || !Self.dataKeywords.contains(child.key))
      {
        pending.append((child, resource))
      }
    }
  }

  /// Draft 4 spells it `id`, and OpenAPI 3.2 calls a document's own `$self`.
  static func identifier(of node: Node) -> String? {
    (node.json["$id"] ?? node.json["$self"] ?? node.json["id"])?.string
  }

  static func uri(of url: URL) -> String { String(url.absoluteString.prefix { $0 != "#" }) }
}
