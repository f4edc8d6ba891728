/// The unkeyed container of Discern's writer.
struct UnkeyedOutput: UnkeyedEncodingContainer {
  let encoder: OutputEncoder

  var codingPath: [any CodingKey] { encoder.codingPath }
  var count: Int { encoder.count }

  @inline(__always) func element(_ append: (_Output) throws -> Void) throws {
    try encoder.attempt { (writer: Writer) in
      try writer.beginElement()
      try append(_Output(writer, mode: encoder.mode))
    }
  }

  func encodeNil() throws { try element { try $0.appendNull() } }
  func encode(_ value: Bool) throws { try element { try value._append(to: $0) } }
  func encode(_ value: String) throws { try element { try value._append(to: $0) } }
  func encode(_ value: Int) throws { try element { try value._append(to: $0) } }
  func encode(_ value: Double) throws { try element { try value._append(to: $0) } }
  func encode<Value: Encodable>(_ value: Value) throws { try element { try $0.append(value) } }

  func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    superEncoder().container(keyedBy: type)
  }

  func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
    superEncoder().unkeyedContainer()
  }

  func superEncoder() -> any Encoder {
    encoder.orFailLater { (writer: Writer) in
      try writer.beginElement()
      return OutputEncoder(try encoder.owner.deferValue(for: PathKey(index: count - 1)))
    }
  }
}
