/// Follows the path of any decoder's error through the document, to find its place and spelling.
struct PathLocator {
  /// The path in wire spelling, as far as the document has it, and as given from there on.
  private(set) var path: [any CodingKey] = []
  /// The value at the path, or the last one on the way to it.
  private(set) var node: JSONNode
  private(set) var isComplete: Bool = true

  init(_ keys: [any CodingKey], from root: JSONNode) {
    node = root
    for key in keys {
      guard isComplete, let (step, child) = PathLocator.child(key, of: node) else {
        isComplete = false
        path.append(key)
        continue
      }
      path.append(step)
      node = child
    }
  }

  private static func child(_ key: any CodingKey, of node: JSONNode) -> (PathKey, JSONNode)? {
    if node.kind == .array {
      guard let index: Int = key.intValue, index >= 0 else { return nil }
      return node.elements.dropFirst(index).first { _ in true }.map { (PathKey(index: index), $0) }
    }
    let name: String = key.wireSpelling
    var member: (key: JSONNode, value: JSONNode)? = node.members.first { $0.key.spelling == name }
    if member == nil && (key as? PathKey)?.wireName == nil {
      // Foundation's paths have the model's names, after the key strategy.
      member = node.members.first { KeyCase.fromSnakeCase($0.key.spelling) == name }
    }
    return member.map { (PathKey($0.key.spelling), $0.value) }
  }
}
