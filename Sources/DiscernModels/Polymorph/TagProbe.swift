/// Finds out whether an extractor is decided by one string, which can then be looked up by its bytes.
///
/// It offers the extractor an object that has that string under whichever key is asked for first.
/// An extractor that looks at nothing else makes the same tag of every object with that member.
final class TagProbe {
  fileprivate struct Refusal: Error {}

  fileprivate let text: String
  private var key: String?
  private var hasSeenMore: Bool = false

  private init(text: String) { self.text = text }

  /// The member from which `tag` is decoded, or nil if it takes more than one string.
  static func member<Tag: Decodable & Equatable>(for tag: Tag) -> (key: String, text: String)? {
    let content: Any = Mirror(reflecting: tag).children.first?.value ?? tag
    guard
      let text = (content as? String) ?? ((content as? any RawRepresentable)?.rawValue as? String)
    else { return nil }
    let probe = TagProbe(text: text)
    // Why it fails does not matter: such a tag is then decoded from each value.
    guard (try? Tag(from: ProbeDecoder(probe: probe, isRoot: true))) == tag, !probe.hasSeenMore
    else {
      return nil
    }
    return probe.key.map { ($0, text) }
  }

  fileprivate func ask(for name: some CodingKey) {
    if key ?? name.stringValue != name.stringValue { hasSeenMore = true }
    key = name.stringValue
  }

  fileprivate func showing<Value>(_ more: Value) -> Value {
    hasSeenMore = true
    return more
  }
}

/// The object, or the string in it.
private struct ProbeDecoder: Decoder, SingleValueDecodingContainer {
  let probe: TagProbe
  let isRoot: Bool

  var codingPath: [any CodingKey] { probe.showing([]) }
  var userInfo: [CodingUserInfoKey: Any] { probe.showing([:]) }
  var refusal: any Error { probe.showing(TagProbe.Refusal()) }

  func container<Key>(keyedBy _: Key.Type) throws -> KeyedDecodingContainer<Key> {
    guard isRoot else { throw refusal }
    return KeyedDecodingContainer(Members(value: ProbeDecoder(probe: probe, isRoot: false)))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw refusal }
  func singleValueContainer() -> any SingleValueDecodingContainer { self }
  func decodeNil() -> Bool { false }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    guard !isRoot else { throw refusal }
    if type == String.self, let text = probe.text as? Value { return text }
    guard type is any RawRepresentable.Type else { throw refusal }
    return try Value(from: self)
  }
}

private struct Members<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let value: ProbeDecoder

  var codingPath: [any CodingKey] { value.codingPath }
  var allKeys: [Key] { value.probe.showing([]) }

  func contains(_ key: Key) -> Bool { !decodeNil(forKey: key) }

  func decodeNil(forKey key: Key) -> Bool {
    value.probe.ask(for: key)
    return false
  }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    value.probe.ask(for: key)
    return try value.decode(type)
  }

  func nestedContainer<Nested>(keyedBy _: Nested.Type, forKey _: Key) throws
    -> KeyedDecodingContainer<Nested>
  { throw value.refusal }

  func nestedUnkeyedContainer(forKey _: Key) throws -> any UnkeyedDecodingContainer {
    throw value.refusal
  }
  func superDecoder() throws -> any Decoder { throw value.refusal }
  func superDecoder(forKey _: Key) throws -> any Decoder { throw value.refusal }
}
