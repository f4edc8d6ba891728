import Foundation

/// Decodes the values of one type into memory. For generated code.
///
/// A thread makes one for each type that it decodes, and keeps it. It has no generic parameter, so
/// that records and arrays call it with no look-up of metadata.
open class _ValueDecoder {
  private let primitive: Primitive

  package init(of type: Any.Type) { primitive = Primitive(type) }

  /// Whether it only calls the type's own `init(from:)`, for which a program may have overloads.
  open var callsOwnCode: Bool { false }

  /// Initializes `target`, which is memory for the type. If it throws, `target` stays uninitialized.
  open func decode(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    throw input.fatal(.misuse, "the type has no decoder")
  }

  /// Initializes `target` with what a missing key gives, or gives false if that is an error.
  open func storeAbsent(in target: UnsafeMutableRawPointer) -> Bool { false }

  /// The same as `decode`, but quicker if the type is a common scalar.
  package final func read(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    if let node: JSONNode = input.node, primitive.read(node, in: input.mode, into: target) {
      return
    }
    try decode(input, into: target)
  }
}

/// The decoder of `Value`. This class calls its `init(from:)`. For generated code.
open class _TypeDecoder<Value: Decodable>: _ValueDecoder {
  package init() { super.init(of: Value.self) }

  /// What a missing key or an empty body gives, or nil if that is an error.
  open var absent: Value? { nil }

  /// How the type decodes from a document that comes with a name, or nil if it does not.
  open var named: _NamedDecoding<Value>? { nil }

  /// Reads a value.
  open func decode(_ input: __shared _Input) throws -> Value {
    if let foreign: ForeignValue = input.foreign, input.leavesPlainTypes(to: foreign) {
      return try foreign.decode(Value.self, quietly: input.mode.isQuiet)
    }
    try input.checkStack()
    if input.isUnfinished { return try input.decodeUnfinished(Value.self) }
    if _slowPath(input.mode.isLenient) { return try input.decodeInAnyLetterCase() }
    return try Value(from: InputDecoder(input))
  }

  /// Reads a value, and moves it to `target`.
  ///
  /// Here the metadata of `Value` is at hand. Inlined into a subclass, it would be looked up each time.
  @inline(never) open override func decode(
    _ input: __shared _Input, into target: UnsafeMutableRawPointer
  ) throws {
    target.initializeMemory(as: Value.self, to: try decode(input))
  }

  /// Moves `absent` to `target`.
  open override func storeAbsent(in target: UnsafeMutableRawPointer) -> Bool {
    guard let absent else { return false }
    target.initializeMemory(as: Value.self, to: absent)
    return true
  }
}

/// A value that is stored again and again, such as nil. It spares a look-up of its type's metadata.
package final class Prototype<Value> {
  private let value: Value

  package init(_ value: Value) { self.value = value }

  /// Initializes `target`, which is memory for a `Value`.
  @inline(never) package func copy(to target: UnsafeMutableRawPointer) {
    target.initializeMemory(as: Value.self, to: value)
  }
}

/// A type that makes its own decoder, as a record and a union do. For generated code.
public protocol _DecoderProviding: Decodable {
  /// A new `_TypeDecoder` of this type, which `caches` will keep.
  static func _makeDecoder(_ caches: _ThreadCaches) -> _ValueDecoder
}

extension _DecoderProviding {
  /// Reads the value from any decoder.
  @inline(never) public init(_decoder decoder: any Decoder) throws {
    let input = try _Input(decoder)
    self = try input.caches.providedDecoder(of: Self.self)._withUnsafeGuaranteedRef {
      try $0.decode(input)
    }
  }
}

private final class OwnCodeDecoder<Value: Decodable>: _TypeDecoder<Value> {
  /// An optional gets here if the conformance of its value belongs to another actor.
  private lazy var none: Value? = noValue(of: Value.self).flatMap { $0 as? Value }

  override var callsOwnCode: Bool { true }
  override var absent: Value? { none }
}

private final class DirectDecoder<Value: _DirectDecodable>: _TypeDecoder<Value> {
  override var absent: Value? { Value._absent }
  override var named: _NamedDecoding<Value>? { Value._named }
  override func decode(_ input: __shared _Input) throws -> Value { try Value(_from: input) }

  override func decode(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    target.initializeMemory(as: Value.self, to: try Value(_from: input))
  }
}

extension _ValueDecoder {
  /// A decoder that calls `init(_from:)`.
  package static func direct<Value: _DirectDecodable>(_: Value.Type) -> _ValueDecoder {
    DirectDecoder<Value>()
  }
}

/// The decoder of a type that another one holds. It is looked up when it is first needed, since a type
/// may hold itself.
package struct DecoderLink<Value: Decodable> {
  private let caches: ThreadCaches
  private var known: Unmanaged<_TypeDecoder<Value>>?

  /// `caches` must be those that keep the owner of this link.
  package init(in caches: ThreadCaches) { self.caches = caches }

  @inline(__always) package mutating func resolve() -> Unmanaged<_TypeDecoder<Value>> {
    if let known { return known }
    let found: Unmanaged<_TypeDecoder<Value>> = caches.decoder(of: Value.self)
    known = found
    return found
  }
}

extension ThreadCaches {
  /// This thread's decoder of `Value`, which lives as long as the thread's state.
  @inline(__always) package func decoder<Value: Decodable>(of _: Value.Type)
    -> Unmanaged<_TypeDecoder<Value>>
  {
    // The key is the static type, for which the decoder is made: the argument may be a subclass.
    object(in: .decoders, for: Value.self) { checked(specialDecoder(of: Value.self), Value.self) }
  }

  /// Lends this thread's decoder of `Value` to `body`.
  @inline(__always) func withDecoder<Value: Decodable, Result>(
    of type: Value.Type, _ body: (_TypeDecoder<Value>) throws -> Result
  ) rethrows -> Result {
    try decoder(of: type)._withUnsafeGuaranteedRef(body)
  }

  /// Uses the conformance that the compiler passed, since a cast does not find one that is isolated
  /// to another actor.
  fileprivate func providedDecoder<Value: _DecoderProviding>(of _: Value.Type)
    -> Unmanaged<_TypeDecoder<Value>>
  {
    func make() -> AnyObject { checked(Value._makeDecoder(self), Value.self) }
    let known: Unmanaged<_TypeDecoder<Value>> = object(in: .decoders, for: Value.self, making: make)
    guard known._withUnsafeGuaranteedRef(\.callsOwnCode) else { return known }
    return object(in: .decoders, for: _TypeDecoder<Value>.self, making: make)
  }

  @inline(never) private func checked<Value: Decodable>(_ made: _ValueDecoder?, _: Value.Type)
    -> AnyObject
  {
    made as? _TypeDecoder<Value> ?? OwnCodeDecoder<Value>()
  }

  @inline(never) private func specialDecoder(of type: Any.Type) -> _ValueDecoder? {
    if type == UUID.self { return UUIDDecoder() }
    if let type = type as? any _DecoderProviding.Type { return type._makeDecoder(self) }
    return (type as? any _DirectDecodable.Type)?._makeDecoder(self)
  }
}

/// What a missing key or an empty body gives for `type`, such as nil for an optional.
package func absentValue<Value: Decodable>(of type: Value.Type) -> Value? {
  ThreadCaches.current.withDecoder(of: type) { $0.absent }
}

/// How `type` decodes from a document that comes with a name, if it can.
package func namedDecoding<Value: Decodable>(of type: Value.Type) -> _NamedDecoding<Value>? {
  ThreadCaches.current.withDecoder(of: type) { $0.named }
}

// MARK: - Conformances that are found at run time

// A static link leaves out each file that nothing refers to, with the conformances in it. So those
// of other modules' types are declared here, beside the casts that look for them.

/// Whether coders write `type` as one string, number or boolean by their own rules.
@inline(never) package func isScalar(_ type: Any.Type) -> Bool { type is any JSONScalar.Type }

@inline(never) func isArray(_ type: Any.Type) -> Bool { type is any ArrayType.Type }

/// Whether `type` is an `Optional`.
@inline(never) package func isOptional(_ type: Any.Type) -> Bool { type is any OptionalType.Type }

@inline(never) private func noValue(of type: Any.Type) -> Any? {
  (type as? any OptionalType.Type).map { $0.noValue }
}

private protocol JSONScalar {}

private protocol ArrayType {}

private protocol OptionalType {
  static var noValue: Any { get }
}

extension Optional: OptionalType {
  fileprivate static var noValue: Any { Self.none as Any }
}

extension Array: ArrayType {}
extension Array: _DecoderProviding where Element: Decodable {}
extension Optional: _DecoderProviding where Wrapped: Decodable {}
extension Set: _DirectDecodable where Element: Decodable {}
extension Dictionary: _DirectDecodable where Key: Decodable, Value: Decodable {}
extension Bool: _DirectDecodable, JSONScalar {}
extension String: _DirectDecodable, JSONScalar {}
extension Double: _DirectDecodable, JSONScalar {}
extension Float: _DirectDecodable, JSONScalar {}
extension Decimal: _DirectDecodable, JSONScalar {}
extension URL: _DirectDecodable, JSONScalar {}
extension Data: _DirectDecodable, JSONScalar {}
extension Date: _DirectDecodable, JSONScalar {}
extension CalendarDay: JSONScalar {}
extension Int: _DirectDecodable, JSONScalar {}
extension Int8: _DirectDecodable, JSONScalar {}
extension Int16: _DirectDecodable, JSONScalar {}
extension Int32: _DirectDecodable, JSONScalar {}
extension Int64: _DirectDecodable, JSONScalar {}
extension UInt: _DirectDecodable, JSONScalar {}
extension UInt8: _DirectDecodable, JSONScalar {}
extension UInt16: _DirectDecodable, JSONScalar {}
extension UInt32: _DirectDecodable, JSONScalar {}
extension UInt64: _DirectDecodable, JSONScalar {}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128: _DirectDecodable, JSONScalar {}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128: _DirectDecodable, JSONScalar {}
