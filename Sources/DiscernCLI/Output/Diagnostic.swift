import DiscernJSON

/// A message in the form that editors and CI systems link to a place: `file:line:column: error: …`.
struct Diagnostic: Error {
  enum Severity: String {
    case error, warning, note
  }

  var message: String
  let source: String
  let line: Int?
  let column: Int?
  var severity: Severity
  /// Further lines, such as an excerpt with a caret.
  var details: String?
  /// Whether the only fault is that the JSON stops short.
  var isTruncation: Bool = false

  init(
    _ message: String, source: String = Tool.name, line: Int? = nil, column: Int? = nil,
    severity: Severity = .error, details: String? = nil
  ) {
    self.message = message
    self.source = source
    self.line = line
    self.column = column
    self.severity = severity
    self.details = details
  }

  /// Explains any error that came of reading or writing `source`.
  init(_ error: any Error, source: String) {
    switch error {
    case let known as Diagnostic:
      self = known
    case let failure as DecodingFailure:
      // The decoder's advice is for programmers who can choose how to read.
      let reason: String =
        failure.kind == .secondDocument
        ? "a second document starts here; give each a line or a file of its own" : failure.reason
      let showsText: Bool = failure.excerpt?.contains { !$0.isWhitespace && $0 != "^" } ?? false
      self.init(
        reason, source: source, line: failure.line, column: failure.column,
        details: showsText ? failure.excerpt : nil
      )
      isTruncation = failure.kind == .truncation
    case let framing as FramingError:
      self.init(framing.message, source: source, line: framing.line, column: framing.column)
    default:
      self.init(error.localizedDescription.escapingControlCharacters(), source: source)
    }
  }

  func text(for console: Console) -> String {
    let place: String = ([source] + [line, column].compactMap { $0.map(String.init) })
      .joined(separator: ":")
    let label: String = console.paint("\(severity.rawValue):", severity == .error ? .red : .yellow)
    return "\(console.paint("\(place):", .bold)) \(label) \(message)\n"
      + (details.map { $0 + "\n" } ?? "")
  }
}

extension Int {
  /// "1 change", "2 changes".
  func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }
}
