/// A position in UTF-8 source that never leaves its bounds, and the small steps of lexing.
struct ByteScanner {
  private let bytes: [UInt8]
  private let startOffset: Int
  private(set) var position: Int = 0

  init(_ source: SourceText) {
    bytes = Array(source.text.utf8)
    startOffset = source.offset
  }

  var isAtEnd: Bool { position == bytes.count }

  func fileOffset(of position: Int) -> Int { startOffset + position }

  func text(_ range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

  func unclosed(_ what: String, at position: Int) -> Diagnostic {
    Diagnostic(message: "this \(what) is never closed", offset: fileOffset(of: position))
  }

  func peek(_ distance: Int = 0) -> UInt8? {
    bytes.indices.contains(position + distance) ? bytes[position + distance] : nil
  }

  func isAt(_ character: Unicode.Scalar, _ distance: Int = 0) -> Bool {
    peek(distance) == UInt8(ascii: character)
  }

  mutating func advance(_ count: Int) { position = min(position + count, bytes.count) }

  /// Takes `character`, repeated and followed by `#` signs, if all of that is next.
  mutating func take(
    _ character: Unicode.Scalar, times: Int = 1, thenHashes hashes: Int = 0
  ) -> Bool {
    for distance: Int in 0..<times + hashes {
      guard isAt(distance < times ? character : "#", distance) else { return false }
    }
    advance(times + hashes)
    return true
  }

  /// Skips the bytes that `matches` accepts, and returns how many there were.
  @discardableResult
  mutating func skip(while matches: (UInt8) -> Bool) -> Int {
    let start: Int = position
    while let byte: UInt8 = peek(), matches(byte) { position += 1 }
    return position - start
  }

  /// Skips letters, digits and the like, and returns whether there were any.
  @discardableResult
  mutating func skipWord() -> Bool {
    let start: Int = position
    while peek()?.isWordPart == true, !isAtNoBreakSpace { position += 1 }
    return position > start
  }

  /// Skips spaces and comments, and returns whether they hold a line break.
  mutating func skipTrivia() throws(Diagnostic) -> Bool {
    let start: Int = position
    while true {
      if skip(while: { $0 <= UInt8(ascii: " ") }) > 0 { continue }
      if isAtNoBreakSpace {
        advance(2)
      } else if try !skipComment() {
        return bytes[start..<position].contains { $0.isLineBreak }
      }
    }
  }

  /// Skips a comment, and returns whether one was next.
  mutating func skipComment() throws(Diagnostic) -> Bool {
    if take("/", times: 2) {
      skip { !$0.isLineBreak }
      return true
    }
    guard isAt("/"), isAt("*", 1) else { return false }
    try skipBlockComment()
    return true
  }

  private mutating func skipBlockComment() throws(Diagnostic) {
    let start: Int = position
    var depth = 0
    repeat {
      guard !isAtEnd else { throw unclosed("comment", at: start) }
      let change: Int = isAt("/") && isAt("*", 1) ? 1 : isAt("*") && isAt("/", 1) ? -1 : 0
      depth += change
      advance(change == 0 ? 1 : 2)
    } while depth > 0
  }

  /// The compiler takes U+00A0, which pasted code often holds, for a space.
  private var isAtNoBreakSpace: Bool { peek() == 0xC2 && peek(1) == 0xA0 }

  /// Whether three quotes end this line. In `#"""#` they start a one-line literal instead.
  var isAtMultilineQuotes: Bool {
    var rest: ByteScanner = self
    guard rest.take("\"", times: 3) else { return false }
    rest.skip { $0.isBlank }
    return rest.peek()?.isLineBreak == true
  }

  /// Takes a literal such as `/[{"]+/`, which has to be told from a division.
  ///
  /// As in the compiler, it stands where an operand may start, ends on the same line, has no space
  /// at either end and closes no parenthesis that it did not open.
  mutating func takeBareRegex() -> Bool {
    guard isAt("/"), peek(1)?.isBlank == false, isAtStartOfOperand else { return false }
    var rest: ByteScanner = self
    rest.advance(1)
    var groups: Int = 0
    var isInClass: Bool = false
    while let byte: UInt8 = rest.peek(), !byte.isLineBreak {
      if rest.isAt("/") {
        let endsInSpace: Bool = rest.peek(-1)?.isBlank == true && !rest.isAt("\\", -2)
        guard !endsInSpace, !rest.isAt("/", 1), !rest.isAt("*", 1) else { return false }
        position = rest.position + 1
        return true
      }
      if rest.isAt("[") || rest.isAt("]") { isInClass = rest.isAt("[") }
      if !isInClass, rest.isAt("(") { groups += 1 }
      if !isInClass, rest.isAt(")") { groups -= 1 }
      guard groups >= 0 else { return false }
      rest.advance(rest.isAt("\\") ? 2 : 1)
    }
    return false
  }

  private var isAtStartOfOperand: Bool {
    guard let before: UInt8 = peek(isAt("!", -1) ? -2 : -1) else { return true }
    return before <= UInt8(ascii: " ") || "([{,;:".utf8.contains(before)
  }
}

extension UInt8 {
  var isLineBreak: Bool { self == UInt8(ascii: "\n") || self == UInt8(ascii: "\r") }
  var isBlank: Bool { self == UInt8(ascii: " ") || self == UInt8(ascii: "\t") }
  var isDigit: Bool { self >= UInt8(ascii: "0") && self <= UInt8(ascii: "9") }

  /// Whether the byte can be part of a name. Everything outside ASCII can.
  var isWordPart: Bool {
    let lowercase: UInt8 = self | 0x20
    return (lowercase >= UInt8(ascii: "a") && lowercase <= UInt8(ascii: "z")) || isDigit
      || self == UInt8(ascii: "_") || self == UInt8(ascii: "$") || self >= 0x80
  }
}
