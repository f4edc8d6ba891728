/// The method of a keyed container that synthesized `Codable` would call for a value, and that a
/// program may have overloaded for the value's type.
enum ContainerCall {
  /// `decode` and `encode`.
  case required
  /// `decodeIfPresent` and `encodeIfPresent`.
  case optional

  /// The types that Discern codes by the coders' own rules, whatever overloads there are.
  private static let standardTypes: Set<String> = [
    "Bool", "String", "Double", "Float", "Decimal", "Int", "Int8", "Int16", "Int32", "Int64",
    "UInt",
    "UInt8", "UInt16", "UInt32", "UInt64", "Date", "Data", "URL", "UUID", "JSONValue", "Array",
    "Set",
    "Dictionary", "[",
  ]

  /// Nil for a standard type, and for one of the `models` that are known to be records or unions. With no annotation, `value` may show that the type is one.
  init?(forType type: Tokens, value: Tokens?, beside models: Set<String> = []) {
    guard let first: Token = type.first ?? value?.first else {
      self = .required
      return
    }
    let isLiteral: Bool =
      type.isEmpty
      && ([.number, .string].contains(first.kind) || ["-", "true", "false"].contains(first.text))
    guard !isLiteral, !Self.standardTypes.contains(first.text) else { return nil }
    if models.contains(first.text), !type.isEmpty, type.dropFirst().allSatisfy({ $0.text == "?" }) {
      return nil
    }
    self = type.last?.text == "?" || type.first?.text == "Optional" ? .optional : .required
  }
}
