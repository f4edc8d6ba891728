import DiscernJSON

/// Lines of Swift, broken where `swift format` would accept it.
package struct SourceText {
  static let lineLength: Int = 100

  package private(set) var text: String = ""

  /// The depth of the lines that are written at depth 0.
  private let margin: Int

  package init(margin: Int = 0) { self.margin = margin }

  package func fits(_ line: String, depth: Int) -> Bool {
    let room: Int = Self.lineLength - (margin + depth) * 2
    return line.utf8.count <= room || line.count <= room
  }

  package mutating func line(_ line: String = "", depth: Int = 0) {
    text += line.isEmpty ? "\n" : String(repeating: "  ", count: margin + depth) + line + "\n"
  }

  package mutating func append(_ lines: [String]) {
    for text in lines { line(text) }
  }

  /// Any text as a doc comment, whose long lines are broken between words.
  package mutating func document(_ text: String?, depth: Int) {
    let lines: [Substring] = (text ?? "").trimmingCharacters(in: .whitespacesAndNewlines)
      .split(omittingEmptySubsequences: false, whereSeparator: \.isNewline)
    guard lines != [""] else { return }
    let room: Int = Self.lineLength - (margin + depth) * 2
    var (current, length, gap, isBroken) = ("", 0, "", false)
    for whole in lines {
      // The rest of a line that was broken here runs on, if the spec had broken its sentence too.
      if !isBroken || whole.first?.isLetter != true {
        if length > 0 { line(current, depth: depth) }
        (current, length, isBroken) = ("///", 3, false)
      }
      gap = ""
      for bytes in whole.utf8.split(
        omittingEmptySubsequences: false, whereSeparator: { $0.isOne(of: " \t") })
      {
        let part = String(decoding: bytes, as: UTF8.self)
        gap += " "
        let isPlain: Bool = part.utf8.allSatisfy { (0x21..<0x7F).contains($0) }
        let word: String =
          isPlain
          ? part : part.trimmingCharacters(in: .whitespaces).escapingControlCharacters()
        guard !word.isEmpty else { continue }
        let width: Int = isPlain ? word.utf8.count : word.count
        if length > 3, length + gap.utf8.count + width > room {
          line(current, depth: depth)
          (current, length, gap, isBroken) = ("///", 3, " ", true)
        }
        current += gap + word
        (length, gap) = (length + gap.utf8.count + width, "")
      }
    }
    line(current, depth: depth)
  }

  /// `left = right`, broken after the sign if it must be.
  package mutating func assignment(_ left: String, _ right: String, depth: Int) {
    guard !fits("\(left) = \(right)", depth: depth) else {
      return line("\(left) = \(right)", depth: depth)
    }
    labelled("\(left) =", depth: depth)
    let isBroken: Bool = !fits("\(left) =", depth: depth) && left.contains(": ")
    line(right, depth: depth + (isBroken ? 2 : 1))
  }

  /// `head(arguments)tail`, on one line if it fits, and without parentheses if there are none.
  package mutating func call(_ head: String, _ arguments: [String], tail: String = "", depth: Int) {
    let whole: String = Self.joined(head, arguments) + tail
    if arguments.isEmpty || fits(whole, depth: depth) { return line(whole, depth: depth) }
    line(head + "(", depth: depth)
    for (index, argument) in arguments.enumerated() {
      self.argument(argument + (index < arguments.count - 1 ? "," : ""), depth: depth + 1)
    }
    line(")" + tail, depth: depth)
  }

  /// An array or a dictionary of calls after `lead`, with each on a line of its own.
  package mutating func list(
    _ lead: String, _ calls: [(head: String, arguments: [String])], depth: Int
  ) {
    line(lead + "[", depth: depth)
    for (head, arguments) in calls {
      call(head, arguments, tail: calls.count > 1 ? "," : "", depth: depth + 1)
    }
    line("]", depth: depth)
  }

  /// `left = [elements]`, on one line if it fits.
  package mutating func assignment(_ left: String, elements: [String], depth: Int) {
    let whole = "\(left) = [\(elements.joined(separator: ", "))]"
    guard !fits(whole, depth: depth) else { return line(whole, depth: depth) }
    list("\(left) = ", elements.map { ($0, []) }, depth: depth)
  }

  /// A parameter, broken before its default if it must be.
  private mutating func argument(_ whole: String, depth: Int) {
    guard !fits(whole, depth: depth), let sign: Range<String.Index> = whole.range(of: " = "),
      !whole[..<sign.lowerBound].contains("\""),
      fits("\(whole[..<sign.lowerBound]) =", depth: depth),
      !whole.hasSuffix("= nil,"), !whole.hasSuffix("= nil")
    else { return labelled(whole, depth: depth) }
    assignment(String(whole[..<sign.lowerBound]), String(whole[sign.upperBound...]), depth: depth)
  }

  /// `name: value`, broken after the colon if it must be.
  package mutating func labelled(_ whole: String, depth: Int) {
    guard !fits(whole, depth: depth), !whole.hasPrefix("\""),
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
    if fits(prefix + member, depth: 1) { return prefix }
    for attribute in attributes { call(attribute.name, attribute.arguments, depth: 1) }
    return ""
  }

  package static func joined(_ head: String, _ arguments: [String]) -> String {
    arguments.isEmpty ? head : "\(head)(\(arguments.joined(separator: ", ")))"
  }
}
