/// The unkeyed container over an array. A copy of it moves on its own, and a read that throws does
/// not move it.
struct UnkeyedInput: UnkeyedDecodingContainer {
  let input: _Input
  let elementCount: Int
  /// The position of the next element on the tape.
  var position: Int = 0
  /// In another decoder, all the elements.
  var foreignElements: [_Input] = []
  var currentIndex: Int = 0

  var codingPath: [any CodingKey] { input.onThisThread.codingPath }
  var count: Int? { elementCount }
  var isAtEnd: Bool { currentIndex >= elementCount }

  @inline(__always) mutating func read<Value>(
    _ type: Any.Type, _ body: (_Input) throws -> Value
  ) throws -> Value {
    guard !isAtEnd else { throw pastEnd(type) }
    guard let session = input.value.session, !input.isOnOtherThread else {
      let (element, next): (_Input, Int) = unusualElement
      let value: Value = try body(element)
      (position, currentIndex) = (next, currentIndex &+ 1)
      return value
    }
    let value: Value = try body(
      _Input(TapeValue(session, position: position, mode: input.mode.ofElements)))
    position = session.tape.next(after: position)
    currentIndex &+= 1
    return value
  }

  /// The next element in another decoder or on another thread, and the position behind it.
  @inline(never) private var unusualElement: (_Input, Int) {
    guard input.value.session != nil else { return (foreignElements[currentIndex], 0) }
    let array: _Input = input.onThisThread
    let element = TapeValue(array.value.session, position: position, mode: array.mode.ofElements)
    return (_Input(element, context: array.context), array.node?.tape.next(after: position) ?? 0)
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

  // The standard library's default would lose a subclass.
  mutating func decodeIfPresent<Value: Decodable>(_ type: Value.Type) throws -> Value? {
    try isAtEnd || decodeNil() ? nil : decode(type)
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
