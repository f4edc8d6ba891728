/// The decoder of a null that is not in the document, which `superDecoder` gives for a missing key.
struct NullDecoder: Decoder, SingleValueDecodingContainer {
  let codingPath: [any CodingKey]
  let userInfo: [CodingUserInfoKey: Any]

  private func notFound(_ type: Any.Type) -> DecodingError {
    let message = "expected \(DecodingCause.name(of: type)), but the key is missing"
    return .valueNotFound(type, DecodingCause(message).context(at: codingPath))
  }

  func container<Key: CodingKey>(keyedBy _: Key.Type) throws -> KeyedDecodingContainer<Key> {
    throw notFound([String: Any].self)
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw notFound([Any].self) }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  func decodeNil() -> Bool { true }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if let value: Value = absentValue(of: type) { return value }
    // A primitive's `init(from:)` would only come back here.
    guard !isScalar(type) else { throw notFound(type) }
    return try type.init(from: self)
  }
}
