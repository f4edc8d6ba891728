/// The schemas that any operation of the spec uses as they are, and not only in a body that changes their type.
///
/// It follows references and translates nothing, so it gives the same answer under any `--only`.
final class OrdinaryUses {
  private let files: SpecFiles
  /// Whether responses have types of their own, so that no request's body is an ordinary use.
  private let isCautious: Bool
  private lazy var reached: Set<Node> = search()

  init(_ files: SpecFiles, isCautious: Bool) { (self.files, self.isCautious) = (files, isCautious) }

  func contains(_ schema: Node) -> Bool { reached.contains(schema) }

  private func search() -> Set<Node> {
    var seen: Set<Node> = []
    var pending: [Node] = ["paths", "x-ms-paths", "webhooks", "x-webhooks"].compactMap(
      files.root.peek)
    while let node: Node = pending.popLast() {
      guard seen.insert(node).inserted else { continue }
      // A broken reference is reported where an operation that is kept needs it.
      if let target: Node = try? files.target(ofReferenceIn: node) { pending.append(target) }
      pending += node.peekedChildren.filter { $0.isContainer && !isPassedOver($0) }
    }
    return seen
  }

  private func isPassedOver(_ node: Node) -> Bool {
    if node.key == "requestBody" { return isCautious || node.parent?.key == "patch" }
    if node.json["in"] == "body" { return isCautious || node.parent?.parent?.key == "patch" }
    return node.key == "multipart/form-data"
      || (["example", "examples"].contains(node.key) && node.parent?.key != "properties")
  }
}
