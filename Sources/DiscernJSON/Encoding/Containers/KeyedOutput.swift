/// The keyed container of Discern's writer.
///
/// The commonest types have methods of their own. The generic ones stand in for all others.
struct KeyedOutput<Key: CodingKey>: KeyedEncodingContainerProtocol {
  let encoder: OutputEncoder

  var codingPath: [any CodingKey] { encoder.codingPath }

  @inline(__always) func member(_ key: Key, _ append: (_Output) throws -> Void) throws {
    try encoder.attempt { (writer: Writer) in
      if writer.state.pointee.convertsKeys {
        try writer.beginMember(converting: key)
      } else {
        try writer.beginMember(key.stringValue)
      }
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
    nested(for: key, isContainer: true).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
    nested(for: key, isContainer: true).unkeyedContainer()
  }

  func superEncoder() -> any Encoder { nested(for: PathKey.super, isContainer: false) }

  func superEncoder(forKey key: Key) -> any Encoder { nested(for: key, isContainer: false) }

  /// As in Foundation, asking again for a key's container gives the same one.
  private func nested(for key: any CodingKey, isContainer: Bool) -> OutputEncoder {
    encoder.orFailLater { (writer: Writer) in
      let owner: JSONWriter = encoder.owner
      let name: String = owner.options.wireName(for: key, under: codingPath)
      if isContainer, let known: JSONWriter = owner.container(named: name) {
        return OutputEncoder(known)
      }
      try writer.beginMember(name)
      return OutputEncoder(try owner.deferValue(for: key, name: isContainer ? name : nil))
    }
  }
}
