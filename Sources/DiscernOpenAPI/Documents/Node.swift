/// A value of a spec, with its place.
struct Node {
  let json: JSONValue
  /// From the spec's folder. It is empty for the spec itself.
  let file: String
  /// A JSON pointer, with its `#`.
  let pointer: String

  var place: String { file.isEmpty ? pointer : file + pointer }

  subscript(key: String) -> Node? { json[key].map { child($0, at: key) } }

  var members: [(key: String, node: Node)] { (json.members ?? []).map { ($0, child($1, at: $0)) } }

  var elements: [Node] { (json.array ?? []).enumerated().map { child($1, at: String($0)) } }

  /// The last step of the pointer, or for a whole file its name.
  var name: String {
    guard let slash: String.Index = pointer.utf8.lastIndex(of: UInt8(ascii: "/")) else {
      return URL(fileURLWithPath: file).deletingPathExtension().lastPathComponent
    }
    return Self.unescaped(pointer.unicodeScalars[slash...].dropFirst())
  }

  func text(_ key: String) -> String? { json[key]?.string }

  func isSet(_ key: String) -> Bool { json[key]?.bool == true }

  /// The value that the rest of a pointer, such as `/a/0`, leads to.
  func following(_ path: String) -> Node? {
    path.unicodeScalars.split(separator: "/", omittingEmptySubsequences: false).dropFirst()
      .map(Self.unescaped).reduce(self) { (node: Node?, step) in
        node?[step] ?? Int(step).flatMap { node?.json[$0] }.flatMap { node?.child($0, at: step) }
      }
  }

  private func child(_ json: JSONValue, at key: String) -> Node {
    var step: String = key
    if key.utf8.contains(where: { $0 == UInt8(ascii: "~") || $0 == UInt8(ascii: "/") }) {
      step = key.unicodeScalars.map { $0 == "~" ? "~0" : $0 == "/" ? "~1" : String($0) }.joined()
    }
    return Node(json: json, file: file, pointer: pointer + "/" + step)
  }

  private static func unescaped(_ step: Substring.UnicodeScalarView) -> String {
    String(step).replacing("~1", with: "/").replacing("~0", with: "~")
  }
}
