import DiscernJSON

/// Describes the properties of `Root`, which is a record or the tuple of a case's labelled values.
/// For generated code.
///
/// The label of a key path says in which directions its property is coded, and so hands over the
/// conformances that the compiler has checked.
@frozen public struct _RecordBuilder<Root> {
  /// The description so far.
  public let record: _RecordDescription

  /// Starts the description of an object, or of a row whose properties begin at `rowStart`.
  public init(rowStart: Int? = nil, unknownKeys: DiscernDecoder.UnknownKeys? = nil) {
    record = _RecordDescription(of: Root.self, rowStart: rowStart, unknownKeys: unknownKeys)
  }

  /// Adds a property that this description does not code.
  @discardableResult @inline(never) public func add<Value>(
    _ number: Int, _ role: _Role, _ property: KeyPath<Root, Value>, _ fallback: _Default = .none
  ) -> _Property<Value> {
    var field = _RecordDescription.Field(number: number, key: role.key, type: Value.self)
    (field.keyPath, field.offset) = (property, MemoryLayout<Root>.offset(of: property))
    (field.hasDefault, field.isRead) = (fallback != .none, fallback != .constant)
    field.keepsNull = fallback == .keepingNull
    return _Property(record: record, index: record.add(field, as: role))
  }

  /// Adds a property that is read and written.
  @discardableResult @inline(never) public func add<Value: Decodable & Encodable>(
    _ number: Int, _ role: _Role, codable property: KeyPath<Root, Value>,
    _ fallback: _Default = .none
  ) -> _Property<Value> {
    add(number, role, property, fallback).with {
      ($0.decodable, $0.encodable) = (Value.self, Value.self)
    }
  }

  /// Adds a property that is read.
  @discardableResult @inline(never) public func add<Value: Decodable>(
    _ number: Int, _ role: _Role, decodable property: KeyPath<Root, Value>,
    _ fallback: _Default = .none
  ) -> _Property<Value> {
    add(number, role, property, fallback).with { $0.decodable = Value.self }
  }

  /// Adds a property that is written.
  @discardableResult @inline(never) public func add<Value: Encodable>(
    _ number: Int, _ role: _Role, encodable property: KeyPath<Root, Value>,
    _ fallback: _Default = .none
  ) -> _Property<Value> {
    add(number, role, property, fallback).with { $0.encodable = Value.self }
  }

  /// Adds the `@Extras` property.
  public func addExtras(
    _ number: Int, _ name: String, _ property: KeyPath<Root, [String: JSONValue]>,
    _ fallback: _Default = .none
  ) {
    add(number, .extras(name), property, fallback)
  }
}

/// How a property meets its record's object. For generated code.
public enum _Role {
  /// Under a name that goes through the coder's key strategy.
  case name(String)
  /// Under a key exactly as it is on the wire.
  case wire(String)
  /// At a path, or else at one of its alternatives.
  case paths([[_PathStep]])
  /// Its own keys stand in the object.
  case flattened
  /// It has this name, and keeps the keys that are left over.
  case extras(String)

  fileprivate var key: _Key {
    switch self {
    case .name(let name): .name(name)
    case .wire(let name): .wire(name)
    case .paths(let paths): .paths(paths)
    case .flattened, .extras: .paths([])
    }
  }
}

/// What value a property has before it is decoded. For generated code.
public enum _Default {
  /// The property has no default.
  case none
  /// The default is nil, so a nil value can be left out.
  case omittingNil
  /// The default is not nil. A nil is then written as null, since a missing key would read back as the default.
  case keepingNull
  /// It is a `let` with a value, which is only written.
  case constant
}

/// A property that was just added to a description. For generated code.
///
/// Synthesized `Codable` calls a keyed container for each property, and programs overload those calls
/// for their own types and wrappers: to allow a missing key, or to leave one out. A macro cannot see
/// whether a type has such overloads, so it passes the same call as a closure. Types that Discern codes
/// itself do without it.
public struct _Property<Value> {
  /// Calls a keyed container with the type to decode.
  public typealias Decode<Argument> = (
    KeyedDecodingContainer<_PathKey>, Argument.Type, _OverloadKey
  )
    throws -> Value
  /// Calls a keyed container with the value to encode.
  public typealias Encode = (inout KeyedEncodingContainer<_PathKey>, Value, _OverloadKey) throws ->
    Void

  fileprivate let record: _RecordDescription
  fileprivate let index: _RecordDescription.FieldIndex

  fileprivate func with(_ change: (inout _RecordDescription.Field) -> Void) -> Self {
    record.change(index, change)
    return self
  }

  /// Gives the call of `decode`.
  @discardableResult @inline(never) public func decoded(by call: @escaping Decode<Value>) -> Self {
    decoded(isOptional: false, by: call)
  }

  /// Gives the call of `decodeIfPresent`.
  @discardableResult @inline(never)
  public func decoded<Wrapped>(ifPresentBy call: @escaping Decode<Wrapped>) -> Self
  where Value == Wrapped? {
    decoded(isOptional: true, by: call)
  }

  /// Gives the call of `encode`.
  @discardableResult @inline(never) public func encoded(by call: @escaping Encode) -> Self {
    encoded(isOptional: false, by: call)
  }

  /// Gives the call of `encodeIfPresent`.
  @discardableResult @inline(never) public func encoded(ifPresentBy call: @escaping Encode) -> Self
  {
    encoded(isOptional: true, by: call)
  }

  /// Shows what another library's wrapper holds, by a closure that is never called.
  @discardableResult public func wrapping<Wrapped>(_: (Value) -> Wrapped) -> Self {
    with { $0.wrappedType = Wrapped.self }
  }

  private func decoded<Argument>(isOptional: Bool, by call: @escaping Decode<Argument>) -> Self {
    with {
      $0.decodingCall = DecodingCall(isOptional: isOptional) { container, key, target in
        target.initializeMemory(
          as: Value.self, to: try call(container, Argument.self, _OverloadKey(value: key)))
      }
    }
  }

  private func encoded(isOptional: Bool, by call: @escaping Encode) -> Self {
    with {
      $0.encodingCall = EncodingCall(isOptional: isOptional) { container, key, value in
        try call(
          &container, value.assumingMemoryBound(to: Value.self).pointee, _OverloadKey(value: key))
      }
    }
  }
}

/// The key for a call of a keyed container. For generated code.
public struct _OverloadKey {
  fileprivate let value: _PathKey

  /// The key. It may throw only so that the call needs `try` even if the overload does not.
  public var key: _PathKey { get throws { value } }
}

/// A call of `decode` or `decodeIfPresent`, which initializes memory for the property's type.
struct DecodingCall {
  let isOptional: Bool
  let run: (KeyedDecodingContainer<PathKey>, PathKey, UnsafeMutableRawPointer) throws -> Void
}

/// A call of `encode` or `encodeIfPresent`, with the address of a value of the property's type.
struct EncodingCall {
  let isOptional: Bool
  let run: (inout KeyedEncodingContainer<PathKey>, PathKey, UnsafeRawPointer) throws -> Void
}
