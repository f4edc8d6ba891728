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

  /// An array literal with these values.
  var quoted: String { "[\(map(\.quoted).commaSeparated)]" }

  /// The path as `@WireKey` takes it: a string for one key, and an array for more.
  var quotedPath: String { count == 1 ? self[0].quoted : quoted }
}

extension Key {
  /// The runtime's key for reading.
  var readingSource: String {
    switch self {
    case .name(let name): ".name(\(name.quoted))"
    case .paths(let paths) where paths.count == 1 && writtenPath.count == 1:
      ".wire(\(writtenPath.quotedPath))"
    case .paths(let paths): ".paths([\(paths.map(\.quoted).commaSeparated)])"
    }
  }

  /// The runtime's key for writing, which has no alternatives.
  var writingSource: String {
    var source: String = Key.paths([writtenPath]).readingSource
    if case .name = self { source = readingSource }
    let escapes: Bool =
      writtenPath.count == 1
      && writtenPath[0].utf8.contains { $0 < 0x20 || #""\/"#.utf8.contains($0) }
    return escapes ? "\(source).escaped" : source
  }
}
