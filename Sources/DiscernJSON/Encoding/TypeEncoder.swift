import Foundation

/// How to encode a type that is known only as `Encodable`. This class calls its `encode(to:)`.
class TypeEncoder<Value: Encodable> {
  var writesNilAsNull: Bool { true }

  func isNil(_ value: Value) -> Bool { false }

  func encode(_ value: Value, to output: _Output) throws {
    guard output.isNative else { return try output.handOver(value) }
    try output.withEncoder { try value.encode(to: $0) }
  }

  func append(_ value: Value, to output: _Output) throws {
    try output.asOpenValue { try encode(value, to: output) }
  }

  func encodeArray(_ array: [Value], to output: _Output) throws {
    try output.encodeArray(array) { try append($0, to: $1) }
  }
}

private final class DirectEncoder<Value: _DirectEncodable>: TypeEncoder<Value> {
  override var writesNilAsNull: Bool { Value._writesNilAsNull }
  override func isNil(_ value: Value) -> Bool { value._isNil }
  override func encode(_ value: Value, to output: _Output) throws { try value._encode(to: output) }
  override func append(_ value: Value, to output: _Output) throws { try value._append(to: output) }

  override func encodeArray(_ array: [Value], to output: _Output) throws {
    try Value._encodeArray(array, to: output)
  }
}

private final class ContainerEncoder<Value: EncodableContainer>: TypeEncoder<Value> {
  override func isNil(_ value: Value) -> Bool { value.isNil }
  override func encode(_ value: Value, to output: _Output) throws { try value.write(to: output) }
}

extension ThreadCaches {
  /// Lends this thread's encoder of `Value` to `body`.
  @inline(__always) func withEncoder<Value: Encodable, Result>(
    of _: Value.Type, _ body: (TypeEncoder<Value>) throws -> Result
  ) rethrows -> Result {
    let encoder: Unmanaged<TypeEncoder<Value>> = object(in: .encoders, for: Value.self) {
      makeEncoder(of: Value.self) ?? TypeEncoder<Value>()
    }
    return try encoder._withUnsafeGuaranteedRef(body)
  }
}

/// Whether `value` is nil, or a wrapper around nil.
package func encodesAsNil<Value: Encodable>(_ value: Value) -> Bool {
  ThreadCaches.current.withEncoder(of: Value.self) { $0.isNil(value) }
}

/// Whether null reads back as the nil of `type`.
package func writesNilAsNull<Value: Encodable>(_ type: Value.Type) -> Bool {
  ThreadCaches.current.withEncoder(of: type) { $0.writesNilAsNull }
}

// MARK: - Conformances that are found at run time

// They are declared beside the casts that look for them, so that a static link keeps them.

@inline(never) private func makeEncoder(of type: Any.Type) -> AnyObject? {
  func direct<Value: _DirectEncodable>(_: Value.Type) -> AnyObject { DirectEncoder<Value>() }
  func container<Value: EncodableContainer>(_: Value.Type) -> AnyObject {
    ContainerEncoder<Value>()
  }
  if let type = type as? any _DirectEncodable.Type { return direct(type) }
  return (type as? any EncodableContainer.Type).map { container($0) }
}

/// An array or optional of any `Encodable`. They are `_DirectEncodable` only around a type that is.
private protocol EncodableContainer: Encodable {
  func write(to output: _Output) throws
  var isNil: Bool { get }
}

extension Array: EncodableContainer where Element: Encodable {
  fileprivate var isNil: Bool { false }
}

extension Optional: EncodableContainer where Wrapped: Encodable {
  fileprivate var isNil: Bool { self == nil }
}

extension Array: _DirectEncodable where Element: _DirectEncodable {}
extension Optional: _DirectEncodable where Wrapped: _DirectEncodable {}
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
