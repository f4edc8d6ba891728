/// Something to tell about one place of a spec: why it cannot be read, or what was left out.
package struct Remark: Error, Hashable {
  /// The file, from the spec's folder. It is empty for the spec itself.
  package var file: String = ""
  package var line: Int?
  package var column: Int?
  package let message: String

  init(_ message: String, file: String = "", line: Int? = nil, column: Int? = nil) {
    (self.message, self.file, self.line, self.column) = (message, file, line, column)
  }

  init(_ message: String, at node: Node) {
    self.init("\(node.pointer.shortenedForMessage(limit: 300)): \(message)", file: node.file)
  }
}
