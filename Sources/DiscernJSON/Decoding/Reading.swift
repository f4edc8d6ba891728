/// An array or optional of any `Decodable`. They are `_DirectDecodable` only around a type that is.
protocol DecodableContainer: Decodable {
  init(reading input: _Input) throws
  static var absent: Self? { get }
  static var traits: _DecodingTraits { get }
}

/// How to decode a type that is known only as `Decodable`. This class calls its `init(from:)`.
class Reading<Value: Decodable> {
  var absent: Value? { nil }
  var traits: _DecodingTraits { [] }

  func read(_ input: _Input) throws -> Value {
    if let foreign: ForeignValue = input.plainForeign { return try foreign.decode(Value.self) }
    try input.checkStack()
    return try Value(from: InputDecoder(input))
  }

  func readArray(_ input: _Input) throws -> [Value] { try input.decodeArray { try read($0) } }
}

private final class DirectReading<Value: _DirectDecodable>: Reading<Value> {
  override var absent: Value? { Value._absent }
  override var traits: _DecodingTraits { Value._traits }
  override func read(_ input: _Input) throws -> Value { try Value(_from: input) }
  override func readArray(_ input: _Input) throws -> [Value] { try Value._decodeArray(from: input) }
}

private final class ContainerReading<Value: DecodableContainer>: Reading<Value> {
  override var absent: Value? { Value.absent }
  override var traits: _DecodingTraits { Value.traits }
  override func read(_ input: _Input) throws -> Value { try Value(reading: input) }
}

/// Lends this thread's reading of `type` to `body`.
@inline(__always) func withReading<Value: Decodable, Result>(
  of type: Value.Type, _ body: (Reading<Value>) throws -> Result
) rethrows -> Result {
  let object: Unmanaged<AnyObject> =
    ThreadState.current.pointee.readings.object(for: type) ?? makeReading(of: type)
  // What is cached for a type is always a `Reading` of that type, and lives as long as the thread.
  return try Unmanaged<Reading<Value>>.fromOpaque(object.toOpaque())._withUnsafeGuaranteedRef(body)
}

@inline(never) private func makeReading<Value: Decodable>(of type: Value.Type) -> Unmanaged<
  AnyObject
> {
  func direct<Direct: _DirectDecodable>(_: Direct.Type) -> AnyObject { DirectReading<Direct>() }
  func container<Container: DecodableContainer>(_: Container.Type) -> AnyObject {
    ContainerReading<Container>()
  }
  let reading: AnyObject
  if let type = type as? any _DirectDecodable.Type {
    reading = direct(type)
  } else if let type = type as? any DecodableContainer.Type {
    reading = container(type)
  } else {
    reading = Reading<Value>()
  }
  return ThreadState.current.pointee.readings.insert(reading, for: type)
}

/// What a missing key or an empty body gives for `type`: nil for an optional, and `NoContent`.
package func absentValue<Value: Decodable>(of type: Value.Type) -> Value? {
  withReading(of: type) { $0.absent }
}

package func decodingTraits<Value: Decodable>(of type: Value.Type) -> _DecodingTraits {
  withReading(of: type) { $0.traits }
}

/// Whether `type` is a `.keyed` union.
package func takesOutsideTag<Value: Decodable>(_ type: Value.Type) -> Bool {
  decodingTraits(of: type).rawValue & _DecodingTraits.takesOutsideTag.rawValue != 0
}

/// Whether `type` must be told which keys of its object are taken.
package func seesClaims<Value: Decodable>(_ type: Value.Type) -> Bool {
  decodingTraits(of: type).rawValue & _DecodingTraits.seesClaims.rawValue != 0
}
