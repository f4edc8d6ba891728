/// The unkeyed container over an array of the tape. A copy of it moves on its own, and a read that
/// throws does not move it.
struct UnkeyedInput: UnkeyedDecodingContainer {
  let input: _Input
  var elements: ElementCursor
  var currentIndex: Int = 0

  var codingPath: [any CodingKey] { input.codingPath }
  var count: Int? { elements.count }
  var isAtEnd: Bool { currentIndex >= elements.count }

  @inline(__always) mutating func read<Value>(
    _ type: Any.Type, _ body: (_Input) throws -> Value
  ) throws -> Value {
    guard !isAtEnd else { throw pastEnd(type) }
    var moved: ElementCursor = elements
    let value: Value = try body(_Input(moved.next()))
    elements = moved
    currentIndex &+= 1
    return value
  }

  private func pastEnd(_ type: Any.Type) -> DecodingError {
    let message = "expected \(DecodingCause.name(of: type)), found the end of the array"
    return .valueNotFound(
      type, DecodingCause(message).context(at: codingPath + [PathKey(index: currentIndex)]))
  }

  mutating func decodeNil() throws -> Bool {
    var moved: UnkeyedInput = self
    guard try moved.read(Any?.self, { try $0.isNull() }) else { return false }
    self = moved
    return true
  }

  mutating func decode(_ type: Bool.Type) throws -> Bool { try read(type, Bool.init(_from:)) }
  mutating func decode(_ type: String.Type) throws -> String { try read(type, String.init(_from:)) }
  mutating func decode(_ type: Int.Type) throws -> Int { try read(type, Int.init(_from:)) }
  mutating func decode(_ type: Double.Type) throws -> Double { try read(type, Double.init(_from:)) }

  mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try read(type) { try $0.decode(type) }
  }

  mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) throws
    -> KeyedDecodingContainer<Key>
  {
    try read([String: Any].self) { try InputDecoder($0).container(keyedBy: type) }
  }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try read([Any].self) { try InputDecoder($0).unkeyedContainer() }
  }

  mutating func superDecoder() throws -> any Decoder {
    try read((any Decoder).self) { InputDecoder($0) }
  }
}
