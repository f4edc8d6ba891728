import DiscernJSON

/// Writes a property's UUIDs in lower case, as RFC 9562 asks. Foundation writes capitals.
///
/// ```swift
/// struct Order: Codable { @LowercaseUUID var id: UUID }
/// ```
@propertyWrapper
public struct LowercaseUUID<Value: _Normalizing>: _NormalizingWrapper, _Described
where Value._Scalar == UUID {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// Takes what was read.
  public init(_reading: Value) { wrappedValue = _reading }

  /// The description of the wrapped type.
  public static var _modelDescription: _Description { _Description(of: Value.self) }
}

/// Codes a property's dates as `@UnixTime` does, but writes no fraction of a second, for an API that takes integers.
///
/// ```swift
/// struct Coupon: Codable { @WholeUnixTime var expires: Date }  // 1740823200
/// ```
@propertyWrapper
public struct WholeUnixTime<Value: _Normalizing & _DateHolding>: _NormalizingWrapper, _Described
where Value._Scalar == Date {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// Takes what was read.
  public init(_reading: UnixTime<Value>) { wrappedValue = _reading.wrappedValue }

  /// The same description as for `@UnixTime`.
  public static var _modelDescription: _Description { UnixTime<Value>._modelDescription }
}

extension LowercaseUUID: Equatable where Value: Equatable {}
extension LowercaseUUID: Hashable where Value: Hashable {}
extension LowercaseUUID: Sendable where Value: Sendable {}
extension WholeUnixTime: Equatable where Value: Equatable {}
extension WholeUnixTime: Hashable where Value: Hashable {}
extension WholeUnixTime: Sendable where Value: Sendable {}

/// A wrapper that writes its value in a normal form.
public protocol _NormalizingWrapper: _PropertyWrapper, _DirectDecodable, _DirectEncodable,
  CustomStringConvertible
{
  /// The type of the property.
  associatedtype Value: _Normalizing
  /// What it is read as.
  associatedtype _Reading: Decodable

  /// The value.
  var wrappedValue: Value { get }

  /// Takes what was read.
  init(_reading: _Reading)
}

extension _NormalizingWrapper {
  /// Reads the value.
  public init(from decoder: any Decoder) throws { try self.init(_from: _Input(decoder)) }

  /// Reads the value.
  public init(_from input: _Input) throws { self.init(_reading: try input.decode()) }

  /// A missing key gives nil if the wrapped type is an optional.
  public static var _absent: Self? { absentValue(of: _Reading.self).map(Self.init(_reading:)) }

  /// Writes the normal form.
  public func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  /// Writes the normal form.
  public func _encode(to output: _Output) throws { try output.encode(wrappedValue._normalized) }

  /// Whether the value is nil.
  public var _isNil: Bool { encodesAsNil(wrappedValue) }

  /// Whether the wrapped type writes nil as null.
  public static var _writesNilAsNull: Bool { writesNilAsNull(Value.self) }

  /// The description of the wrapped value.
  public var description: String { String(describing: wrappedValue) }
}

/// A UUID or a date, or an optional, `Patch` or collection of one.
public protocol _Normalizing: Codable {
  /// `UUID` or `Date`.
  associatedtype _Scalar = Self
  /// The same type with the normal form of each scalar.
  associatedtype _Normalized: Codable

  /// What is written.
  var _normalized: _Normalized { get }
}

extension UUID: _Normalizing {
  /// The text in lower case.
  public var _normalized: String { uuidString.lowercased() }
}

extension Date: _Normalizing {
  /// The start of its second.
  public var _normalized: UnixTime<Date> {
    UnixTime(wrappedValue: Date(timeIntervalSince1970: timeIntervalSince1970.rounded(.down)))
  }
}

extension Optional: _Normalizing where Wrapped: _Normalizing {
  /// The scalar type inside.
  public typealias _Scalar = Wrapped._Scalar

  /// The normal form of the value, if there is one.
  public var _normalized: Wrapped._Normalized? { self?._normalized }
}

extension Array: _Normalizing where Element: _Normalizing {
  /// The scalar type inside.
  public typealias _Scalar = Element._Scalar

  /// The normal form of each element.
  public var _normalized: [Element._Normalized] { map(\._normalized) }
}

extension Dictionary: _Normalizing where Key == String, Value: _Normalizing {
  /// The scalar type inside.
  public typealias _Scalar = Value._Scalar

  /// The normal form of each value.
  public var _normalized: [String: Value._Normalized] { mapValues(\._normalized) }
}

extension Patch: _Normalizing where Value: _Normalizing {
  /// The scalar type inside.
  public typealias _Scalar = Value._Scalar

  /// The normal form of the value, if there is one.
  public var _normalized: Patch<Value._Normalized> {
    switch self {
    case .absent: .absent
    case .null: .null
    case .value(let value): .value(value._normalized)
    }
  }
}
