extension String {
  /// A Swift string literal for exactly these scalars. Only printable ASCII, letters and digits
  /// stand for themselves, so no text can end the literal, interpolate, or hide from a reader.
  var swiftLiteral: String {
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
  var swiftLiteral: String {
    switch self {
    case .string(let text): text.swiftLiteral
    case .integer(let value): String(value)
    case .bool(let value): String(value)
    case .null: ".null"
    case .absent: ".absent"
    }
  }
}
