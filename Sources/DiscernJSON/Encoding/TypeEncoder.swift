import Foundation

/// Encodes the values of one type from where they stand in memory. For generated code.
///
/// A thread makes one for each type that it encodes, and keeps it. Each method takes the address of a
/// value of exactly that type, which stays valid and unchanged during the call.
open class _ValueEncoder {
  fileprivate let type: Any.Type
  let primitive: Primitive
  /// The kind of the elements, if the type is an array of common scalars that are no optionals.
  let scalarElement: Primitive

  package init(of type: Any.Type, element: Any.Type = Never.self) {
    (self.type, primitive) = (type, Primitive(type))
    scalarElement = Primitive(Primitive(element).isOptional ? Never.self : element)
  }

  /// Whether it only calls the type's own `encode(to:)`, for which a program may have overloads.
  open var callsOwnCode: Bool { false }

  /// False if `isNil(at:)` always is.
  open var canBeNil: Bool { false }

  /// Whether null stands for the type's nil where a missing key would read back as a default.
  open var writesNilAsNull: Bool { true }

  /// Whether the value is nil, which an object may leave out.
  open func isNil(at value: UnsafeRawPointer) -> Bool { false }

  /// Writes the value into its place, which may be an object that others have begun.
  open func encode(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    throw output.failure("the type has no encoder")
  }

  /// Writes the whole value behind a key or comma of Discern's writer.
  open func append(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    try output.asOpenValue { try encode(at: value, to: output) }
  }

  /// The same as `append`, but quicker if the type is a common scalar.
  package final func write(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    var isWritten = false
    if primitive.kind != .other, let writer: Writer = output.writer {
      try writer.withBuffer {
        isWritten = try primitive.append(at: value, to: &$0, escapingSlashes: writer.escapesSlashes)
      }
    }
    if !isWritten { try append(at: value, to: output) }
  }
}

/// A type that makes its own encoder, as a record and a union do. For generated code.
public protocol _EncoderProviding: Encodable {
  /// A new encoder of this type, which `caches` will keep.
  static func _makeEncoder(_ caches: _ThreadCaches) -> _ValueEncoder
}

extension _EncoderProviding {
  /// Writes the value to any encoder.
  @inline(never) public func _encode(with encoder: any Encoder) throws {
    try _Output.withOutput(of: encoder) { output in
      try output.caches.providedEncoder(of: Self.self)._withUnsafeGuaranteedRef { encoder in
        try withUnsafePointer(to: self) { try encoder.encode(at: $0, to: output) }
      }
    }
  }
}

private final class OwnCodeEncoder<Value: Encodable>: _ValueEncoder {
  /// An optional gets here if the conformance of its value belongs to another actor.
  private lazy var mayBeNil: Bool = isOptional(Value.self)

  init() { super.init(of: Value.self) }

  override var callsOwnCode: Bool { true }
  override var canBeNil: Bool { mayBeNil }

  override func isNil(at value: UnsafeRawPointer) -> Bool {
    mayBeNil && value.lend(as: Value.self) { Mirror(reflecting: $0).children.isEmpty }
  }

  override func encode(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    try value.lend(as: Value.self) { (value: Value) in
      guard output.isNative else { return try output.handOver(value) }
      try output.withEncoder { try value.encode(to: $0) }
    }
  }
}

private final class DirectEncoder<Value: _DirectEncodable>: _ValueEncoder {
  init() { super.init(of: Value.self) }

  override var canBeNil: Bool { !isScalar(Value.self) }
  override var writesNilAsNull: Bool { Value._writesNilAsNull }

  override func isNil(at value: UnsafeRawPointer) -> Bool {
    value.lend(as: Value.self) { $0._isNil }
  }

  override func encode(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    try value.lend(as: Value.self) { try $0._encode(to: output) }
  }

  override func append(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    try value.lend(as: Value.self) { try $0._append(to: output) }
  }
}

extension _ValueEncoder {
  /// An encoder that calls the methods of `_DirectEncodable`.
  package static func direct<Value: _DirectEncodable>(_: Value.Type) -> _ValueEncoder {
    DirectEncoder<Value>()
  }
}

/// The encoder of a type that another one holds. It is looked up when it is first needed, since a type
/// may hold itself.
package struct EncoderLink {
  private let caches: ThreadCaches
  private let type: any Encodable.Type
  private var known: Unmanaged<_ValueEncoder>?

  /// `caches` must be those that keep the owner of this link.
  package init(to type: any Encodable.Type, in caches: ThreadCaches) {
    (self.type, self.caches) = (type, caches)
  }

  @inline(__always) package mutating func resolve() -> Unmanaged<_ValueEncoder> {
    known ?? lookUp()
  }

  @inline(never) private mutating func lookUp() -> Unmanaged<_ValueEncoder> {
    let found: Unmanaged<_ValueEncoder> = caches.encoder(ofAny: type)
    known = found
    return found
  }
}

extension ThreadCaches {
  /// This thread's encoder of `Value`, which lives as long as the thread's state.
  @inline(__always) package func encoder<Value: Encodable>(of _: Value.Type)
    -> Unmanaged<_ValueEncoder>
  {
    object(in: .encoders, for: Value.self) { checked(specialEncoder(of: Value.self), Value.self) }
  }

  /// The same for a type that is known only at run time.
  package func encoder(ofAny type: any Encodable.Type) -> Unmanaged<_ValueEncoder> {
    func lookUp<Value: Encodable>(_ type: Value.Type) -> Unmanaged<_ValueEncoder> {
      encoder(of: type)
    }
    return lookUp(type)
  }

  /// Lends this thread's encoder of `Value` to `body`, with the address of `value`.
  @_transparent package func withEncoder<Value: Encodable, Result>(
    of value: Value, _ body: (_ValueEncoder, UnsafeRawPointer) throws -> Result
  ) rethrows -> Result {
    try encoder(of: Value.self)._withUnsafeGuaranteedRef { encoder in
      try withUnsafePointer(to: value) { try body(encoder, $0) }
    }
  }

  /// Uses the conformance that the compiler passed, since a cast does not find one that is isolated
  /// to another actor.
  fileprivate func providedEncoder<Value: _EncoderProviding>(of _: Value.Type)
    -> Unmanaged<_ValueEncoder>
  {
    func make() -> AnyObject { checked(Value._makeEncoder(self), Value.self) }
    let known: Unmanaged<_ValueEncoder> = object(in: .encoders, for: Value.self, making: make)
    guard known._withUnsafeGuaranteedRef(\.callsOwnCode) else { return known }
    return object(in: .encoders, for: OwnCodeEncoder<Value>.self, making: make)
  }

  @inline(never) private func checked<Value: Encodable>(_ made: _ValueEncoder?, _: Value.Type)
    -> AnyObject
  {
    made.flatMap { $0.type == Value.self ? $0 : nil } ?? OwnCodeEncoder<Value>()
  }

  @inline(never) private func specialEncoder(of type: Any.Type) -> _ValueEncoder? {
    if type == UUID.self { return UUIDEncoder(of: type) }
    if let type = type as? any _EncoderProviding.Type { return type._makeEncoder(self) }
    return (type as? any _DirectEncodable.Type)?._makeEncoder(self)
  }
}

/// Whether `value` is nil, or a wrapper around nil.
package func encodesAsNil<Value: Encodable>(_ value: Value) -> Bool {
  ThreadCaches.current.withEncoder(of: value) { $0.isNil(at: $1) }
}

/// Whether null reads back as the nil of `type`.
package func writesNilAsNull<Value: Encodable>(_ type: Value.Type) -> Bool {
  ThreadCaches.current.encoder(of: type)._withUnsafeGuaranteedRef(\.writesNilAsNull)
}

extension UnsafeRawPointer {
  /// Passes the value at this address on in place. If it were known to be copyable, the compiler
  /// would copy it first.
  @usableFromInline @_transparent package func lend<Value: ~Copyable, Result>(
    as _: Value.Type, to body: (borrowing Value) throws -> Result
  ) rethrows -> Result {
    try body(assumingMemoryBound(to: Value.self).pointee)
  }
}

// MARK: - Conformances that are found at run time

// They are declared beside the casts that look for them, so that a static link keeps them.

extension Array: _EncoderProviding where Element: Encodable {}
extension Optional: _EncoderProviding where Wrapped: Encodable {}
extension Set: _DirectEncodable where Element: Encodable {}
extension Dictionary: _DirectEncodable where Key: Encodable, Value: Encodable {}
extension Bool: _DirectEncodable {}
extension String: _DirectEncodable {}
extension Double: _DirectEncodable {}
extension Float: _DirectEncodable {}
extension Decimal: _DirectEncodable {}
extension URL: _DirectEncodable {}
extension Data: _DirectEncodable {}
extension Date: _DirectEncodable {}
extension Int: _DirectEncodable {}
extension Int8: _DirectEncodable {}
extension Int16: _DirectEncodable {}
extension Int32: _DirectEncodable {}
extension Int64: _DirectEncodable {}
extension UInt: _DirectEncodable {}
extension UInt8: _DirectEncodable {}
extension UInt16: _DirectEncodable {}
extension UInt32: _DirectEncodable {}
extension UInt64: _DirectEncodable {}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128: _DirectEncodable {}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128: _DirectEncodable {}
