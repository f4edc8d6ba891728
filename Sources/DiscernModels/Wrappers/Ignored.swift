import DiscernJSON

/// Leaves a property of a record out of its JSON: it is neither read nor written.
///
/// ```swift
/// @Record struct Post { let id: Int; @Ignored var isSelected = false }
/// ```
///
/// The property may have any type, and needs a default or to be optional. Where Swift allows no
/// wrapper, on a `let` or an observed property, `@WireKey(nil)` does the same.
@propertyWrapper
public struct Ignored<Value> {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
}

extension Ignored: Equatable where Value: Equatable {}
extension Ignored: Hashable where Value: Hashable {}
extension Ignored: Sendable where Value: Sendable {}

extension _RecordBuilder {
  /// Does nothing, but compiles only for this wrapper. One of a program's own by the same name would
  /// otherwise be left out of the JSON unnoticed.
  public func ignore<Value>(_: KeyPath<Root, Ignored<Value>>) {}
}
