/// An array or optional of any `Encodable`. They are `_DirectEncodable` only around a type that is.
protocol EncodableContainer: Encodable {
  func write(to output: _Output) throws
  var isNil: Bool { get }
}

/// How to encode a type that is known only as `Encodable`. This class calls its `encode(to:)`.
class Writing<Value: Encodable> {
  func isNil(_ value: Value) -> Bool { false }

  func encode(_ value: Value, to output: _Output) throws {
    guard output.isNative else { return try output.handOver(value) }
    try output.withEncoder { try value.encode(to: $0) }
  }

  func append(_ value: Value, to output: _Output) throws {
    try output.inFrame { try encode(value, to: output) }
  }

  func encodeArray(_ array: [Value], to output: _Output) throws {
    try output.encodeArray(array) { try append($0, to: $1) }
  }
}

private final class DirectWriting<Value: _DirectEncodable>: Writing<Value> {
  override func isNil(_ value: Value) -> Bool { value._isNil }
  override func encode(_ value: Value, to output: _Output) throws { try value._encode(to: output) }
  override func append(_ value: Value, to output: _Output) throws { try value._append(to: output) }

  override func encodeArray(_ array: [Value], to output: _Output) throws {
    try Value._encodeArray(array, to: output)
  }
}

private final class ContainerWriting<Value: EncodableContainer>: Writing<Value> {
  override func isNil(_ value: Value) -> Bool { value.isNil }
  override func encode(_ value: Value, to output: _Output) throws { try value.write(to: output) }
}

/// Lends this thread's writing of `type` to `body`.
@inline(__always) func withWriting<Value: Encodable, Result>(
  of type: Value.Type, _ body: (Writing<Value>) throws -> Result
) rethrows -> Result {
  let object: Unmanaged<AnyObject> =
    ThreadState.current.pointee.writings.object(for: type) ?? makeWriting(of: type)
  // What is cached for a type is always a `Writing` of that type, and lives as long as the thread.
  return try Unmanaged<Writing<Value>>.fromOpaque(object.toOpaque())._withUnsafeGuaranteedRef(body)
}

@inline(never) private func makeWriting<Value: Encodable>(of type: Value.Type) -> Unmanaged<
  AnyObject
> {
  func direct<Direct: _DirectEncodable>(_: Direct.Type) -> AnyObject { DirectWriting<Direct>() }
  func container<Container: EncodableContainer>(_: Container.Type) -> AnyObject {
    ContainerWriting<Container>()
  }
  let writing: AnyObject
  if let type = type as? any _DirectEncodable.Type {
    writing = direct(type)
  } else if let type = type as? any EncodableContainer.Type {
    writing = container(type)
  } else {
    writing = Writing<Value>()
  }
  return ThreadState.current.pointee.writings.insert(writing, for: type)
}

/// Whether `value` is nil, or a wrapper around nil.
package func encodesAsNil<Value: Encodable>(_ value: Value) -> Bool {
  withWriting(of: Value.self) { $0.isNil(value) }
}
