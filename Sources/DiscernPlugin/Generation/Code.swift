/// Lines of generated source.
struct Code {
  private(set) var lines: [String]

  init(_ lines: String...) { self.lines = lines }

  init(lines: [String]) { self.lines = lines }

  /// `header {`, the indented body, and `}`.
  init(_ header: String, body: Code) { lines = ["\(header) {"] + body.indented.lines + ["}"] }

  /// The pieces in order, each within the `#if` of the member that it stands for.
  init(conditional pieces: [(condition: Condition, code: Code)]) {
    lines = []
    var open: String?
    for (condition, code): (Condition, Code) in pieces {
      let expression: String? = condition.expression
      if expression != open {
        if open != nil { lines.append("#endif") }
        if let expression { lines.append("#if \(expression)") }
        open = expression
      }
      lines += code.lines
    }
    if open != nil { lines.append("#endif") }
  }

  var indented: Code { Code(lines: lines.map { "  " + $0 }) }

  var text: String { lines.joined(separator: "\n") }

  static func + (first: Code, second: Code) -> Code { Code(lines: first.lines + second.lines) }

  static func += (first: inout Code, second: Code) { first = first + second }
}

extension String {
  /// A string literal with this value.
  var quoted: String {
    var literal: String = "\""
    for scalar: Unicode.Scalar in unicodeScalars {
      switch scalar {
      case "\"", "\\": literal += "\\\(scalar)"
      case " "..."~": literal.unicodeScalars.append(scalar)
      case _ where scalar.properties.isAlphabetic: literal.unicodeScalars.append(scalar)
      default: literal += "\\u{\(String(scalar.value, radix: 16, uppercase: true))}"
      }
    }
    return literal + "\""
  }
}

extension [String] {
  var commaSeparated: String { joined(separator: ", ") }
}

extension [_PathStep] {
  /// An array literal with these steps.
  var source: String { "[\(map(\.source).commaSeparated)]" }

  /// The path as `@WireKey` takes it: a string for one key, and an array for more.
  var shortSource: String { count == 1 ? self[0].source : source }
}

extension _PathStep {
  fileprivate var source: String {
    switch self {
    case .key(let key): key.quoted
    case .index(let index): String(index)
    }
  }
}

extension Key {
  /// The key as a `_Role`.
  var source: String {
    switch self {
    case .name(let name): ".name(\(name.quoted))"
    case .paths(let paths) where paths.count == 1 && writtenPath.count == 1:
      ".wire(\(writtenPath.shortSource))"
    case .paths(let paths): ".paths([\(paths.map(\.source).commaSeparated)])"
    }
  }
}
