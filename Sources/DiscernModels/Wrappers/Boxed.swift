import DiscernJSON

/// Keeps a property's value on the heap, so that a struct can hold its own type.
///
/// ```swift
/// struct Post: Codable { @Boxed var reblog: Post? }  // or a @Record
/// ```
///
/// It is coded as its value is, and a copy of it is independent.
@propertyWrapper
public struct Boxed<Value>: _ModeWrapper {
  fileprivate indirect enum Box { case holding(Value) }

  private var box: Box

  /// The value.
  public var wrappedValue: Value {
    get {
      switch box {
      case .holding(let value): value
      }
    }
    set { box = .holding(newValue) }
  }

  /// Wraps a value.
  public init(wrappedValue: Value) { box = .holding(wrappedValue) }

  /// What the wrapper asks for.
  public static var _effect: _WrapperEffect { .boxed }
}

extension Boxed: Decodable, _DirectDecodable where Value: Decodable {}
extension Boxed: Encodable, _DirectEncodable where Value: Encodable {}
extension Boxed: Equatable where Value: Equatable {}
extension Boxed: Hashable where Value: Hashable {}
extension Boxed: Sendable where Value: Sendable {}

extension Boxed.Box: Equatable where Value: Equatable {}
extension Boxed.Box: Hashable where Value: Hashable {}
extension Boxed.Box: Sendable where Value: Sendable {}
