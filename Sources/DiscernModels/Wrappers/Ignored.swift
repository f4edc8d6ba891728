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

private protocol IgnoredProperty {}

extension Ignored: IgnoredProperty {}

func isIgnored(_ type: Any.Type) -> Bool { type is any IgnoredProperty.Type }

// A program may have a wrapper of its own by this name, and a macro cannot tell which one is meant.
// So it writes calls that the compiler resolves: those for `Ignored` do nothing.

/// Takes the place of a keyed container in calls that are never made. For generated code.
public struct _NoContainer {
  /// Does nothing.
  public func decode<Value>(_: Value.Type, forKey _: _PathKey) {}

  /// Does nothing.
  public func encode<Value>(_: Value, forKey _: _PathKey) {}
}

extension _RecordReader {
  /// A call that is never made.
  public typealias NoOverload<Value> = (_NoContainer, Ignored<Value>.Type, _OverloadKey) throws ->
    Void

  /// Gives nil.
  public mutating func decode<Value>(ignorable _: Int, by _: NoOverload<Value?>) throws -> Ignored<
    Value?
  > {
    Ignored(wrappedValue: nil)
  }

  /// Makes the compiler say what is missing.
  @available(*, unavailable, message: "give this @Ignored property a default, or make it optional")
  public mutating func decode<Value>(ignorable _: Int, by _: NoOverload<Value>) throws -> Ignored<
    Value
  > {
    fatalError()
  }

  /// Reads a property in a program's own wrapper.
  public mutating func decode<Value: Decodable>(
    ignorable number: Int, by overload: Overload<Value, Value>
  )
    throws -> Value
  {
    try decode(number, by: overload)
  }

  /// Leaves the default.
  public mutating func update<Value>(
    wrapper _: inout Ignored<Value>, _: Int, around _: (Ignored<Value>) -> Value,
    by _: NoOverload<Value>
  ) throws {}
}

extension _RecordWriter {
  /// Writes nothing.
  public mutating func encode<Value>(
    ignorable _: Ignored<Value>, _: Int, keepingNull: Bool = false,
    by _: (_NoContainer, Ignored<Value>, _OverloadKey) throws -> Void
  ) throws {}

  /// Writes a property in a program's own wrapper.
  public mutating func encode<Value: Encodable>(
    ignorable value: Value, _ number: Int, keepingNull: Bool = false, by overload: Overload<Value>
  ) throws {
    try encode(value, number, keepingNull: keepingNull, by: overload)
  }
}

extension _RowWriter {
  /// Writes nothing.
  public mutating func encode<Value>(_: Ignored<Value>, keepingNull: Bool = false) throws {}
}
