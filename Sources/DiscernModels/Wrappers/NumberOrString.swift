import DiscernJSON

/// Reads a number that may also come in a string, such as `12` or `"12"`, and writes it as a number.
///
/// ```swift
/// struct Price: Codable { @NumberOrString var amount: Decimal }  // 9.5 or "9.5"
/// ```
///
/// It is for an API that allows both, so nothing is reported. To repair and report a server's
/// mistakes, use `@Lenient`.
@propertyWrapper
public struct NumberOrString<Value: _NumberHolding>: _PropertyWrapper, _Described {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// The description of the wrapped type.
  public static var _modelDescription: _Description { _Description(of: Value.self) }
}

extension NumberOrString: Decodable, _DirectDecodable {
  /// Reads numbers, and strings that spell them.
  public init(from decoder: any Decoder) throws { try self.init(_from: _Input(decoder)) }

  /// Reads numbers, and strings that spell them.
  public init(_from input: _Input) throws { wrappedValue = Value(_reading: try input.decode()) }

  /// A missing key gives nil if the wrapped type is an optional.
  public static var _absent: Self? {
    absentValue(of: Value._Reading.self).map { Self(wrappedValue: Value(_reading: $0)) }
  }
}

extension NumberOrString: Encodable, _DirectEncodable {
  /// Writes the value.
  public func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  /// Writes the value.
  public func _encode(to output: _Output) throws { try output.encode(wrappedValue) }

  /// Whether the value is nil.
  public var _isNil: Bool { encodesAsNil(wrappedValue) }

  /// Whether the wrapped type writes nil as null.
  public static var _writesNilAsNull: Bool { writesNilAsNull(Value.self) }
}

extension NumberOrString: Equatable where Value: Equatable {}
extension NumberOrString: Hashable where Value: Hashable {}
extension NumberOrString: Sendable where Value: Sendable {}

extension NumberOrString: CustomStringConvertible {
  /// The description of the wrapped value.
  public var description: String { String(describing: wrappedValue) }
}

/// A type that `@NumberOrString` can hold: a number, or an optional, `Patch` or collection of one.
public protocol _NumberHolding: Codable {
  /// The same type with a `_NumberReading` for each number.
  associatedtype _Reading: Decodable

  /// Takes the numbers out of what was read.
  init(_reading: _Reading)
}

/// A number that was read from a number or from a string.
public struct _NumberReading<Number: Decodable>: _DirectDecodable {
  fileprivate let number: Number

  /// Reads a number, or a string that spells one.
  public init(from decoder: any Decoder) throws { try self.init(_from: _Input(decoder)) }

  /// Reads a number, or a string that spells one.
  public init(_from input: _Input) throws {
    guard input.kind == .string else {
      number = try input.decode()
      return
    }
    let text: String = try input.decode()
    // The one cause of a failure is that the type does not hold the number, which the error says.
    guard let read: Number = try? Self.json(for: text)?.decode() else {
      throw input.violation(
        of: "\(Number.self), or a string that spells one", found: text.quotedForMessage())
    }
    number = read
  }

  /// JSON allows no plus, no leading zeros and no point without digits beside it.
  private static func json(for text: String) -> JSONValue? {
    let sign: Substring = text.prefix(text.hasPrefix("-") || text.hasPrefix("+") ? 1 : 0)
    let unsigned: Substring = text[sign.endIndex...]
    let whole: Substring = unsigned.prefix { $0.isASCII && $0.isNumber }
    let rest: Substring = unsigned[whole.endIndex...]
    guard !whole.isEmpty || (rest.hasPrefix(".") && rest != ".") else { return nil }
    let digits: Substring = whole.drop { $0 == "0" }
    return JSONValue(
      number: "\(sign == "-" ? "-" : "")\(digits.isEmpty ? "0" : digits)\(rest == "." ? "" : rest)")
  }
}

extension _NumberHolding where _Reading == _NumberReading<Self> {
  /// The number.
  public init(_reading: _NumberReading<Self>) { self = _reading.number }
}

extension Int: _NumberHolding {
  /// A number or a string.
  public typealias _Reading = _NumberReading<Int>
}

extension Int64: _NumberHolding {
  /// A number or a string.
  public typealias _Reading = _NumberReading<Int64>
}

extension UInt64: _NumberHolding {
  /// A number or a string.
  public typealias _Reading = _NumberReading<UInt64>
}

extension Double: _NumberHolding {
  /// A number or a string.
  public typealias _Reading = _NumberReading<Double>
}

extension Decimal: _NumberHolding {
  /// A number or a string.
  public typealias _Reading = _NumberReading<Decimal>
}

extension Optional: _NumberHolding where Wrapped: _NumberHolding {
  /// The numbers, if there are any.
  public init(_reading: Wrapped._Reading?) { self = _reading.map(Wrapped.init(_reading:)) }
}

extension Array: _NumberHolding where Element: _NumberHolding {
  /// The numbers of each element.
  public init(_reading: [Element._Reading]) { self = _reading.map(Element.init(_reading:)) }
}

extension Dictionary: _NumberHolding where Key == String, Value: _NumberHolding {
  /// The numbers of each value.
  public init(_reading: [String: Value._Reading]) {
    self = _reading.mapValues(Value.init(_reading:))
  }
}

extension Patch: _NumberHolding where Value: _NumberHolding {
  /// The numbers, if there are any.
  public init(_reading: Patch<Value._Reading>) {
    switch _reading {
    case .absent: self = .absent
    case .null: self = .null
    case .value(let value): self = .value(Value(_reading: value))
    }
  }
}
