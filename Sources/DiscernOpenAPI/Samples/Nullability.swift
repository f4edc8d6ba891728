/// Tells whether schemas allow null, by the rules of JSON Schema and by OpenAPI 3.0's `nullable`.
///
/// The generator makes an optional wherever a spec hints at null. A document that is shown to users
/// has to be valid, so this is stricter.
final class Nullability {
  private let files: SpecFiles
  private var known: [Node: Bool] = [:]

  init(_ files: SpecFiles) { self.files = files }

  func allowsNull(in nodes: [Node]) throws(Remark) -> Bool {
    try count(among: nodes, depth: 0) == nodes.count
  }

  private func count(among nodes: [Node], depth: Int) throws(Remark) -> Int {
    var count = 0
    for node in nodes {
      if known[node] == nil {
        // A schema that leads back to itself adds nothing by that.
        known[node] = true
        known[node] =
          depth > 2 * SpecFiles.mostDepth ? true : try allowsNull(node, depth: depth + 1)
      }
      if known[node] == true { count += 1 }
    }
    return count
  }

  private func allowsNull(_ node: Node, depth: Int) throws(Remark) -> Bool {
    let json: JSONValue = node.json
    if json["nullable"] == true || json["x-nullable"] == true { return true }
    let types: [JSONValue]? = json["type"].map { $0.array ?? [$0] }
    guard json != false, types?.contains(where: { $0 == "null" || $0.isNull }) != false,
      json["enum"]?.array?.contains(.null) != false, json["const"]?.isNull != false
    else { return false }
    func list(_ keyword: String) -> [Node] { node.peek(keyword)?.peekedElements ?? [] }
    let parts: [Node] = list("allOf") + [try files.target(ofReferenceIn: node)].compactMap { $0 }
    guard try count(among: parts, depth: depth) == parts.count,
      try count(among: [node.peek("not")].compactMap { $0 }, depth: depth) == 0
    else { return false }
    let (any, one): (Int, Int) = (
      try count(among: list("anyOf"), depth: depth), try count(among: list("oneOf"), depth: depth)
    )
    return (list("anyOf").isEmpty || any > 0) && (list("oneOf").isEmpty || one == 1)
  }
}
