import DiscernJSON

/// A type that a date wrapper can hold: a date, or an optional, collection or wrapper of one.
public protocol _DateHolding {}

extension Date: _DateHolding {}
extension Optional: _DateHolding where Wrapped: _DateHolding {}
extension Array: _DateHolding where Element: _DateHolding {}
extension Set: _DateHolding where Element: _DateHolding {}
extension Dictionary: _DateHolding where Value: _DateHolding {}
extension Lossy: _DateHolding where Value: _DateHolding {}
extension Lenient: _DateHolding where Value: _DateHolding {}
extension Boxed: _DateHolding where Value: _DateHolding {}
extension Embedded: _DateHolding where Value: _DateHolding {}
extension Patch: _DateHolding where Value: _DateHolding {}

/// Codes a property's dates as ISO 8601, whatever the coder's strategy.
///
///     @ISO8601 var createdAt: Date  // "2025-03-01T10:00:00Z"
///
/// It reads any fraction or none, `T` or a space, and the zone as `Z`, `+01`, `+0100` or `+01:00`.
/// A date alone is midnight UTC, and a time with no zone needs the decoder's `assumedTimeZone`. It
/// writes UTC.
@propertyWrapper
public struct ISO8601<Value: _DateHolding>: _ModeWrapper {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// What the wrapper asks for.
  public static var _effect: _WrapperEffect { .iso8601 }
}

extension ISO8601: Decodable, _DirectDecodable where Value: Decodable {}
extension ISO8601: Encodable, _DirectEncodable where Value: Encodable {}
extension ISO8601: Equatable where Value: Equatable {}
extension ISO8601: Hashable where Value: Hashable {}
extension ISO8601: Sendable where Value: Sendable {}

/// Codes a property's dates as days, such as `"2025-03-01"`, whatever the coder's strategy.
///
///     @ISO8601Day var dueOn: Date?
///
/// A day is read as midnight UTC. A date that is exactly midnight UTC is written as that day, and any
/// other as its day in the current zone. A `CalendarDay` needs no zone at all.
@propertyWrapper
public struct ISO8601Day<Value: _DateHolding>: _ModeWrapper {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// What the wrapper asks for.
  public static var _effect: _WrapperEffect { .iso8601Day }
}

extension ISO8601Day: Decodable, _DirectDecodable where Value: Decodable {}
extension ISO8601Day: Encodable, _DirectEncodable where Value: Encodable {}
extension ISO8601Day: Equatable where Value: Equatable {}
extension ISO8601Day: Hashable where Value: Hashable {}
extension ISO8601Day: Sendable where Value: Sendable {}

/// Codes a property's dates as seconds since 1970, whatever the coder's strategy.
///
///     @UnixTime var created: Date  // 1740823200
@propertyWrapper
public struct UnixTime<Value: _DateHolding>: _ModeWrapper {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// What the wrapper asks for.
  public static var _effect: _WrapperEffect { .unixSeconds }
}

extension UnixTime: Decodable, _DirectDecodable where Value: Decodable {}
extension UnixTime: Encodable, _DirectEncodable where Value: Encodable {}
extension UnixTime: Equatable where Value: Equatable {}
extension UnixTime: Hashable where Value: Hashable {}
extension UnixTime: Sendable where Value: Sendable {}

/// Codes a property's dates as milliseconds since 1970, whatever the coder's strategy.
///
///     @UnixMilliseconds var sent: Date  // 1740823200000
@propertyWrapper
public struct UnixMilliseconds<Value: _DateHolding>: _ModeWrapper {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// What the wrapper asks for.
  public static var _effect: _WrapperEffect { .unixMilliseconds }
}

extension UnixMilliseconds: Decodable, _DirectDecodable where Value: Decodable {}
extension UnixMilliseconds: Encodable, _DirectEncodable where Value: Encodable {}
extension UnixMilliseconds: Equatable where Value: Equatable {}
extension UnixMilliseconds: Hashable where Value: Hashable {}
extension UnixMilliseconds: Sendable where Value: Sendable {}
