/// The line and column of a byte, and the text around it.
package struct TextLocation {
  /// How many scalars an excerpt shows on each side.
  private static let reach: Int = 40
  /// How many bytes those can take.
  static let window: Int = (reach + 2) * 4

  /// Both count from 1, the column in Unicode scalars. A line ends with LF, CR LF or CR.
  package let line: Int
  package let column: Int

  private let offset: Int
  private let lineStart: Int

  /// Counts from the start of the text, or on from an `earlier` place in it.
  package init(offset: Int, in text: ByteView, after earlier: TextLocation? = nil) {
    let offset: Int = max(0, min(offset, text.count))
    var (line, column): (Int, Int) = (earlier?.line ?? 1, earlier?.column ?? 1)
    var (index, lineStart): (Int, Int) = (earlier?.offset ?? 0, earlier?.lineStart ?? 0)
    while index < offset {
      let byte: UInt8 = text[index]
      index += 1
      if byte == 0x0A || (byte == 0x0D && text[index] != 0x0A) {
        (line, column, lineStart) = (line + 1, 1, index)
      } else if byte & 0xC0 != 0x80 {
        column += 1
      }
    }
    (self.line, self.column, self.offset, self.lineStart) = (line, column, offset, lineStart)
  }

  /// Two lines: a stretch of the text without what is `hidden`, and a caret under the place.
  func excerpt(of text: ByteView, masking hidden: [Range<Int>]) -> String {
    let start: Int = max(lineStart, offset - Self.window)
    let length: Int = text.buffer[offset...].prefix(Self.window)
      .prefix { $0 != 0x0A && $0 != 0x0D }.count
    let near: ArraySlice<Range<Int>> = hidden.drop { $0.upperBound <= start }
    let before: String = text.string(in: start..<offset, masking: near)
    let after: String = text.string(in: offset..<offset + length, masking: near)
    let lead: String =
      (column - 1 > TextLocation.reach ? "…" : "")
      + String(before.unicodeScalars.suffix(TextLocation.reach)).escapingControlCharacters()
    let width: Int = lead.reduce(0) { $0 + TextLocation.width(of: $1) }
    return "  \(lead)\(after.shortenedForMessage(limit: TextLocation.reach))\n"
      + "  \(String(repeating: " ", count: width))^"
  }

  /// The cells that a terminal gives to a character: two for East Asian scripts and emoji.
  private static func width(of character: Character) -> Int {
    guard let scalar: Unicode.Scalar = character.unicodeScalars.first else { return 0 }
    switch scalar.value {
    case 0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFF00...0xFF60,
      0x20000...0x3FFFD:
      return 2
    default: return scalar.properties.isEmojiPresentation ? 2 : 1
    }
  }
}
