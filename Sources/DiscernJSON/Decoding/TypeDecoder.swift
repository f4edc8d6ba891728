import Foundation

/// How to decode a type that is known only as `Decodable`. This class calls its `init(from:)`.
class TypeDecoder<Value: Decodable> {
  var absent: Value? { nil }
  var named: _NamedDecoding<Value>? { nil }

  func decode(_ input: _Input) throws -> Value {
    if let foreign: ForeignValue = input.foreign, input.leavesPlainTypes(to: foreign) {
      return try foreign.decode(Value.self, quietly: input.mode.isQuiet)
    }
    try input.checkStack()
    if input.isUnfinished { return try input.decodeUnfinished(Value.self) }
    return try Value(from: InputDecoder(input))
  }

  func decodeArray(_ input: _Input) throws -> [Value] { try input.decodeArray { try decode($0) } }
}

private final class DirectDecoder<Value: _DirectDecodable>: TypeDecoder<Value> {
  override var absent: Value? { Value._absent }
  override var named: _NamedDecoding<Value>? { Value._named }
  override func decode(_ input: _Input) throws -> Value { try Value(_from: input) }

  override func decodeArray(_ input: _Input) throws -> [Value] {
    try Value._decodeArray(from: input)
  }
}

private final class ContainerDecoder<Value: DecodableContainer>: TypeDecoder<Value> {
  override var absent: Value? { Value.absent }
  override var named: _NamedDecoding<Value>? { Value.named }
  override func decode(_ input: _Input) throws -> Value { try Value(reading: input) }
}

extension ThreadCaches {
  /// Lends this thread's decoder of `Value` to `body`.
  @inline(__always) func withDecoder<Value: Decodable, Result>(
    of _: Value.Type, _ body: (TypeDecoder<Value>) throws -> Result
  ) rethrows -> Result {
    // The key is the static type, for which the decoder is made: the argument may be a subclass.
    let decoder: Unmanaged<TypeDecoder<Value>> = object(in: .decoders, for: Value.self) {
      makeDecoder(of: Value.self) ?? TypeDecoder<Value>()
    }
    return try decoder._withUnsafeGuaranteedRef(body)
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

@inline(never) private func makeDecoder(of type: Any.Type) -> AnyObject? {
  func direct<Value: _DirectDecodable>(_: Value.Type) -> AnyObject { DirectDecoder<Value>() }
  func container<Value: DecodableContainer>(_: Value.Type) -> AnyObject {
    ContainerDecoder<Value>()
  }
  if let type = type as? any _DirectDecodable.Type { return direct(type) }
  return (type as? any DecodableContainer.Type).map { container($0) }
}

/// Whether coders write `type` as one string, number or boolean by their own rules.
@inline(never) package func isScalar(_ type: Any.Type) -> Bool { type is any JSONScalar.Type }

@inline(never) func isArray(_ type: Any.Type) -> Bool { type is any ArrayType.Type }

private protocol JSONScalar {}

private protocol ArrayType {}

/// An array or optional of any `Decodable`. They are `_DirectDecodable` only around a type that is.
private protocol DecodableContainer: Decodable {
  init(reading input: _Input) throws
  static var absent: Self? { get }
  static var named: _NamedDecoding<Self>? { get }
}

extension Array: DecodableContainer where Element: Decodable {
  fileprivate static var absent: [Element]? { nil }
  fileprivate static var named: _NamedDecoding<[Element]>? { nil }
}

extension Optional: DecodableContainer where Wrapped: Decodable {
  fileprivate static var absent: Wrapped?? { .some(nil) }
}

extension Array: ArrayType {}
extension Array: _DirectDecodable where Element: _DirectDecodable {}
extension Optional: _DirectDecodable where Wrapped: _DirectDecodable {}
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
