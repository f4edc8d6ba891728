/// A message about one place of a spec. When thrown it is an error, and otherwise a note.
package struct Remark: Error, Hashable {
  /// The file, from the spec's folder. It is empty for the spec itself.
  package var file: String = ""
  package var line: Int?
  package var column: Int?
  package let message: String
  /// Whether `file` is the path of an overlay, as it was given.
  package var isInOverlay: Bool = false
  /// The JSON pointer of the value that it is about.
  private(set) var pointer: String?

  init(_ message: String, file: String = "", line: Int? = nil, column: Int? = nil) {
    (self.message, self.file, self.line, self.column) = (message, file, line, column)
  }

  init(_ message: String, at node: Node) {
    self.init("\(node.pointer.shortenedForMessage(limit: 300)): \(message)", file: node.file)
    pointer = node.pointer
  }
}
