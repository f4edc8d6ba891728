extension String {
  /// The text with control and direction-changing characters escaped, so that it stays one inert line.
  package func escapingControlCharacters() -> String {
    var result = ""
    for scalar in unicodeScalars {
      switch scalar.value {
      case 0x0A: result += "\\n"
      case 0x0D: result += "\\r"
      case 0x09: result += "\\t"
      case ..<0x20, 0x7F...0x9F, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069:
        let digits = String(scalar.value, radix: 16)
        result += "\\u" + String(repeating: "0", count: 4 - digits.count) + digits
      default: result.unicodeScalars.append(scalar)
      }
    }
    return result
  }

  /// At most `limit` scalars of text from outside, fit to stand in a message.
  package func shortenedForMessage(limit: Int = 40) -> String {
    let start: Substring.UnicodeScalarView = unicodeScalars.prefix(limit)
    return String(start).escapingControlCharacters() + (start.endIndex == endIndex ? "" : "…")
  }

  /// Text from outside in double quotes, fit to stand in a message.
  package func quotedForMessage(limit: Int = 100) -> String {
    var escaped = ""
    for scalar in unicodeScalars.prefix(limit) {
      if scalar == "\"" || scalar == "\\" { escaped += "\\" }
      escaped.unicodeScalars.append(scalar)
    }
    let isCut: Bool = !unicodeScalars.dropFirst(limit).isEmpty
    return "\"\(escaped.escapingControlCharacters())\(isCut ? "…" : "")\""
  }
}
