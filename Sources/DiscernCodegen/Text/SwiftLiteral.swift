extension String {
  /// A Swift string literal for exactly these scalars. Only printable ASCII, letters and digits
  /// stand for themselves, so no text can end the literal, interpolate, or hide from a reader.
  package var swiftLiteral: String {
    var literal: String = "\""
    for scalar in unicodeScalars {
      switch scalar {
      case "\"": literal += "\\\""
      case "\\": literal += "\\\\"
      case "\n": literal += "\\n"
      case "\r": literal += "\\r"
      case "\t": literal += "\\t"
      // Between these two marks, even a literal holds an editor placeholder.
      case "#" where literal.hasSuffix("<"): literal += "\\u{23}"
      case " "..."~": literal.unicodeScalars.append(scalar)
      default:
        let escape = "\\u{\(String(scalar.value, radix: 16, uppercase: true))}"
        switch scalar.properties.generalCategory {
        case .otherLetter where scalar.properties.isDefaultIgnorableCodePoint:
          literal += escape
        // A few letters would form one `Character` with a quote, and hide it from code that looks for it.
        case .otherLetter where "\"\(scalar)\"".count < 3:
          literal += escape
        case .uppercaseLetter, .lowercaseLetter, .otherLetter, .decimalNumber:
          literal.unicodeScalars.append(scalar)
        default:
          literal += escape
        }
      }
    }
    return literal + "\""
  }
}

extension Tag {
  /// The tag as `@When` takes it.
  package var swiftLiteral: String {
    switch self {
    case .string(let text): text.swiftLiteral
    case .integer(let value): Self.grouped(value)
    case .bool(let value): String(value)
    case .null: ".null"
    case .absent: ".absent"
    }
  }

  /// A long number with its digits in threes, as `swift format` asks.
  private static func grouped(_ value: Int) -> String {
    let digits = String(value.magnitude)
    guard digits.count > 6 else { return String(value) }
    let parts: [String] = digits.enumerated().map {
      $0 > 0 && (digits.count - $0).isMultiple(of: 3) ? "_\($1)" : "\($1)"
    }
    return (value < 0 ? "-" : "") + parts.joined()
  }
}
