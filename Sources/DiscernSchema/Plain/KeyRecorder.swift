/// A decoder that notes which keys a type asks for, and answers with samples.
///
/// It does no more than synthesized code needs. Any other call makes the run count for nothing.
final class KeyRecorder: Decoder {
  struct Read: Equatable {
    let key: String
    /// An optional, if null was asked for first.
    let type: NamedType
    let unwrappedType: NamedType
  }

  private struct Irregular: Error {}

  private(set) var reads: [Read] = []
  /// All that were read or asked about.
  private(set) var keys: Set<String> = []
  private let samples: SampleSource
  /// Whether the keys that the type asks about are there.
  private let offersKeys: Bool
  private var nullableKeys: Set<String> = []
  private var isIrregular: Bool = false
  /// Whether the type's `CodingKeys` have a name. Synthesized code for no properties has none.
  private(set) var hasKey: (String) -> Bool = { _ in false }
  private var refusal: Refusal?

  init(_ samples: SampleSource, offersKeys: Bool) {
    self.samples = samples
    self.offersKeys = offersKeys
  }

  /// The value that `type` decodes, or nil if it did not go the way that synthesized code does.
  ///
  /// - Throws: The reason why one of its properties has no sample.
  func run(_ type: any Decodable.Type) throws(Refusal) -> Any? {
    // An error of the type's own says only that it looked at a sample.
    let value: Any? = try? type.init(from: self)
    if let refusal { throw refusal }
    return isIrregular ? nil : value
  }

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { samples.catalog.decoder.userInfo }

  func container<Key: CodingKey>(keyedBy _: Key.Type) -> KeyedDecodingContainer<Key> {
    hasKey = { Key(stringValue: $0) != nil }
    return KeyedDecodingContainer(Container(recorder: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw irregular() }
  func singleValueContainer() throws -> any SingleValueDecodingContainer { throw irregular() }

  @discardableResult private func irregular() -> Irregular {
    isIrregular = true
    return Irregular()
  }

  private func note<Value>(_: Value.Type, forKey key: String) {
    if reads.contains(where: { $0.key == key }) { irregular() }
    let type: Any.Type = nullableKeys.contains(key) ? Value?.self : Value.self
    keys.insert(key)
    reads.append(Read(key: key, type: NamedType(type), unwrappedType: NamedType(Value.self)))
  }

  private struct Container<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let recorder: KeyRecorder

    var codingPath: [any CodingKey] { [] }

    var allKeys: [Key] {
      recorder.irregular()
      return []
    }

    func contains(_ key: Key) -> Bool {
      recorder.keys.insert(key.stringValue)
      return recorder.offersKeys
    }

    func decodeNil(forKey key: Key) -> Bool {
      recorder.nullableKeys.insert(key.stringValue)
      return false
    }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
      recorder.note(type, forKey: key.stringValue)
      do {
        return try recorder.samples.value(of: type)
      } catch {
        let name: String? = try? recorder.samples.catalog.wireName(for: key.stringValue)
        recorder.refusal =
          recorder.refusal ?? error.behind(JSONPath.step(key: name ?? key.stringValue))
        throw error
      }
    }

    /// It gives nil, since a sample could be one of the type that is being recorded.
    func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) -> Value? {
      if contains(key), !decodeNil(forKey: key) { recorder.note(type, forKey: key.stringValue) }
      return nil
    }

    func nestedContainer<Nested: CodingKey>(keyedBy _: Nested.Type, forKey _: Key) throws
      -> KeyedDecodingContainer<Nested>
    {
      throw recorder.irregular()
    }

    func nestedUnkeyedContainer(forKey _: Key) throws -> any UnkeyedDecodingContainer {
      throw recorder.irregular()
    }

    func superDecoder() throws -> any Decoder { throw recorder.irregular() }
    func superDecoder(forKey _: Key) throws -> any Decoder { throw recorder.irregular() }
  }
}
