extension JSONValue: ExpressibleByBooleanLiteral {
  /// Creates a boolean.
  public init(booleanLiteral value: Bool) { self.init(storage: .bool(value)) }
}

extension JSONValue: ExpressibleByIntegerLiteral {
  /// Creates a whole number.
  public init(integerLiteral value: Int64) { self.init(storage: .number(String(value))) }
}

extension JSONValue: ExpressibleByFloatLiteral {
  /// Creates a number. A literal that overflows `Double`, which the compiler warns of, is null.
  public init(floatLiteral value: Double) { self = JSONValue(value) ?? .null }
}

extension JSONValue: ExpressibleByStringInterpolation {
  /// Creates a string.
  public init(stringLiteral value: String) { self.init(storage: .string(value)) }
}

extension JSONValue: ExpressibleByArrayLiteral {
  /// Creates an array.
  public init(arrayLiteral elements: JSONValue...) { self.init(elements) }
}

extension JSONValue: ExpressibleByDictionaryLiteral {
  /// Creates an object with its keys in the order given. The first of two equal keys wins.
  public init(dictionaryLiteral members: (String, JSONValue)...) {
    self.init(members: members.map { (key: $0, value: $1) })
  }
}
