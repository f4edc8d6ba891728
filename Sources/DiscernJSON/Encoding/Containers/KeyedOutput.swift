/// The keyed container of Discern's writer.
///
/// The commonest types have methods of their own. The generic ones stand in for all others.
struct KeyedOutput<Key: CodingKey>: KeyedEncodingContainerProtocol {
  let encoder: OutputEncoder

  var codingPath: [any CodingKey] { encoder.codingPath }

  @inline(__always) func member(_ key: Key, _ append: (_Output) throws -> Void) throws {
    try encoder.attempt { (writer: Writer) in
      try writer.beginMember(key)
      try append(_Output(writer))
    }
  }

  func encodeNil(forKey key: Key) throws { try member(key) { try $0.appendNull() } }
  func encode(_ value: Bool, forKey key: Key) throws {
    try member(key) { try value._append(to: $0) }
  }
  func encode(_ value: String, forKey key: Key) throws {
    try member(key) { try value._append(to: $0) }
  }
  func encode(_ value: Int, forKey key: Key) throws {
    try member(key) { try value._append(to: $0) }
  }
  func encode(_ value: Double, forKey key: Key) throws {
    try member(key) { try value._append(to: $0) }
  }

  func encode<Value: Encodable>(_ value: Value, forKey key: Key) throws {
    try member(key) { try $0.append(value) }
  }

  func nestedContainer<NestedKey: CodingKey>(
    keyedBy type: NestedKey.Type, forKey key: Key
  ) -> KeyedEncodingContainer<NestedKey> {
    nested(.object, for: key).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
    nested(.array, for: key).unkeyedContainer()
  }

  func superEncoder() -> any Encoder { nested(nil, for: PathKey.super) }

  func superEncoder(forKey key: Key) -> any Encoder { nested(nil, for: key) }

  /// The encoder of a nested container of this shape, or with none, a super encoder.
  private func nested(_ shape: ValueShape?, for key: some CodingKey) -> OutputEncoder {
    encoder.orFailLater { (writer: Writer) in
      try writer.beginMember(key)
      return OutputEncoder(
        try shape.map { try encoder.owner.deferContainer($0, for: key) }
          ?? encoder.owner.deferValue(for: key))
    }
  }
}
