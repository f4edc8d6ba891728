/// The value of a macro argument. A macro sees only text, so anything else has no known value.
enum Literal: Hashable {
  case string(String)
  case integer(Int64)
  case bool(Bool)
  /// A member such as `.keyed`.
  case member(String)

  init?(_ tokens: Tokens) {
    guard tokens.count <= 2, let last: Token = tokens.last else { return nil }
    let prefix: String = tokens.dropLast().spelling
    switch (prefix, last.kind) {
    case ("", .string):
      guard let value: String = Self.value(ofString: last.text) else { return nil }
      self = .string(value)
    case ("", .number), ("-", .number):
      guard let value: Int64 = Self.value(ofInteger: last.text, sign: prefix) else { return nil }
      self = .integer(value)
    case ("", .word) where last.text == "true" || last.text == "false":
      self = .bool(last.text == "true")
    case (".", .word):
      self = .member(last.name)
    default:
      return nil
    }
  }

  private static func value(ofInteger text: String, sign: String) -> Int64? {
    let digits: String = text.filter { $0 != "_" }
    guard let radix: Int = ["0x": 16, "0o": 8, "0b": 2][digits.prefix(2)] else {
      return Int64(sign + digits)
    }
    return Int64(sign + digits.dropFirst(2), radix: radix)
  }

  private static let escapes: [Unicode.Scalar: Unicode.Scalar] = [
    "0": "\0", "\\": "\\", "t": "\t", "n": "\n", "r": "\r", "\"": "\"", "'": "'",
  ]

  /// The value of a plain or raw literal. Nil if it interpolates or spans lines.
  private static func value(ofString text: String) -> String? {
    let scalars: [Unicode.Scalar] = Array(text.unicodeScalars)
    guard !scalars.contains("\n"), !scalars.contains("\r") else { return nil }
    let escape: [Unicode.Scalar] = ["\\"] + scalars.prefix { $0 == "#" }
    var rest: ArraySlice<Unicode.Scalar> = scalars.dropFirst(escape.count).dropLast(escape.count)
    var value = String.UnicodeScalarView()
    while !rest.isEmpty {
      guard rest.starts(with: escape) else {
        value.append(rest.removeFirst())
        continue
      }
      rest.removeFirst(escape.count)
      guard let scalar: Unicode.Scalar = takeEscaped(&rest) else { return nil }
      value.append(scalar)
    }
    return String(value)
  }

  private static func takeEscaped(_ rest: inout ArraySlice<Unicode.Scalar>) -> Unicode.Scalar? {
    guard rest.starts(with: ["u", "{"]) else { return rest.popFirst().flatMap { escapes[$0] } }
    let digits: ArraySlice<Unicode.Scalar> = rest.dropFirst(2).prefix { $0 != "}" }
    rest = rest.dropFirst(digits.count + 3)
    return UInt32(String(String.UnicodeScalarView(digits)), radix: 16).flatMap(Unicode.Scalar.init)
  }
}
