/// Lines of Swift, broken where `swift format` would accept it.
struct SourceText {
  static let lineLength: Int = 100

  private(set) var text: String = ""

  static func fits(_ line: String, depth: Int) -> Bool { line.count + depth * 2 <= lineLength }

  mutating func line(_ line: String = "", depth: Int = 0) {
    text += line.isEmpty ? "\n" : String(repeating: "  ", count: depth) + line + "\n"
  }

  mutating func append(_ lines: [String]) {
    for text in lines { line(text) }
  }

  /// `head(arguments)tail`, on one line if it fits, and without parentheses if there are none.
  mutating func call(_ head: String, _ arguments: [String], tail: String = "", depth: Int) {
    let whole: String = Self.joined(head, arguments) + tail
    if arguments.isEmpty || Self.fits(whole, depth: depth) { return line(whole, depth: depth) }
    line(head + "(", depth: depth)
    for (index, argument) in arguments.enumerated() {
      labelled(argument + (index < arguments.count - 1 ? "," : ""), depth: depth + 1)
    }
    line(")" + tail, depth: depth)
  }

  /// `name: value`, broken after the colon if it must be.
  mutating func labelled(_ whole: String, depth: Int) {
    guard !Self.fits(whole, depth: depth), !whole.hasPrefix("\""),
      let colon: String.Index = whole.firstIndex(of: ":")
    else { return line(whole, depth: depth) }
    line(String(whole[...colon]), depth: depth)
    line(String(whole[colon...].dropFirst(2)), depth: depth + 1)
  }

  /// The attributes as the start of a member's line, if they fit there. Otherwise it writes them on
  /// lines of their own, and returns nothing.
  mutating func attach(_ attributes: [(name: String, arguments: [String])], to member: String)
    -> String
  {
    let prefix: String = attributes.map { Self.joined($0.name, $0.arguments) + " " }.joined()
    if Self.fits(prefix + member, depth: 1) { return prefix }
    for attribute in attributes { call(attribute.name, attribute.arguments, depth: 1) }
    return ""
  }

  static func joined(_ head: String, _ arguments: [String]) -> String {
    arguments.isEmpty ? head : "\(head)(\(arguments.joined(separator: ", ")))"
  }
}
