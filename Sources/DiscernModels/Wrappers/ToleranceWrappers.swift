import DiscernJSON

/// Drops the bad elements of an array, set or dictionary, and makes a bad value of an optional nil.
///
/// ```swift
/// struct Scores: Codable { @Lossy var points: [Int] }  // [1, "x", 3] gives [1, 3]
/// ```
///
/// In a record, a property with a default gets that for a bad value. `decodeWithReport` lists each
/// drop. A syntax error or a limit is never swallowed.
@propertyWrapper
public struct Lossy<Value>: _ModeWrapper {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// What the wrapper asks for.
  public static var _effect: _WrapperEffect { .lossy }
}

extension Lossy: Decodable, _DirectDecodable where Value: Decodable {}
extension Lossy: Encodable, _DirectEncodable where Value: Encodable {}
extension Lossy: Equatable where Value: Equatable {}
extension Lossy: Hashable where Value: Hashable {}
extension Lossy: Sendable where Value: Sendable {}

/// Accepts the wrong kinds of values that servers often send, without ever inventing a value.
///
/// ```swift
/// struct Item: Codable { @Lenient var count: Int }  // "12" gives 12
/// ```
///
/// It reads `"12"` as a number and `12` as a string; `0`, `1`, `"true"`, `"yes"` and the like as a
/// boolean; `""` and `[]` as nil; `""` as a record's default; `[]` as an empty object; `{"0":a,"2":b}`
/// and one value as an array; a tag in another letter case; and ISO 8601 or Unix seconds as a date.
/// `decodeWithReport` lists each repair.
@propertyWrapper
public struct Lenient<Value>: _ModeWrapper {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// What the wrapper asks for.
  public static var _effect: _WrapperEffect { .lenient }
}

extension Lenient: Decodable, _DirectDecodable where Value: Decodable {}
extension Lenient: Encodable, _DirectEncodable where Value: Encodable {}
extension Lenient: Equatable where Value: Equatable {}
extension Lenient: Hashable where Value: Hashable {}
extension Lenient: Sendable where Value: Sendable {}
