/// A dictionary whose keys no key strategy touches.
private protocol StringKeyed {
  var encodableMembers: [(key: String, value: any Encodable)] { get }
}

extension Dictionary: StringKeyed where Key == String, Value: Encodable {
  fileprivate var encodableMembers: [(key: String, value: any Encodable)] { map { ($0, $1) } }
}

/// A draft is an `Encoder`, and its own single-value container.
extension Draft: Encoder, SingleValueEncodingContainer {
  package var userInfo: [CodingUserInfoKey: Any] { root.userInfo }

  package func container<Key: CodingKey>(keyedBy _: Key.Type) -> KeyedEncodingContainer<Key> {
    begin(.object)
    return KeyedEncodingContainer(Keyed<Key>(draft: self))
  }

  package func unkeyedContainer() -> any UnkeyedEncodingContainer {
    begin(.array)
    return Unkeyed(draft: self)
  }

  package func singleValueContainer() -> any SingleValueEncodingContainer { self }

  package func encodeNil() { set(scalar: JSONValue.null) }

  package func encode<Value: Encodable>(_ value: Value) throws {
    if ThreadState.current.pointee.stack.forForeignCoder.isLow {
      throw error(StackBounds.exhaustedMessage)
    }
    if Value.self is any JSONScalar.Type {
      set(scalar: value)
    } else if Value.self is any StringKeyed.Type,
      let dictionary = value as? any StringKeyed
    {
      begin(.object)
      for (key, member) in dictionary.encodableMembers { set(member, forKey: key) }
    } else {
      try value.encode(to: self)
    }
  }

  struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let draft: Draft

    var codingPath: [any CodingKey] { draft.codingPath }

    func encodeNil(forKey key: Key) { encode(JSONValue.null, forKey: key) }

    func encode<Value: Encodable>(_ value: Value, forKey key: Key) {
      draft.set(value, forKey: draft.wireName(for: key))
    }

    func nestedContainer<NestedKey: CodingKey>(
      keyedBy type: NestedKey.Type, forKey key: Key
    ) -> KeyedEncodingContainer<NestedKey> {
      draft.container(for: key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
      draft.container(for: key).unkeyedContainer()
    }

    func superEncoder() -> any Encoder { encoder(for: PathKey.super) }

    func superEncoder(forKey key: Key) -> any Encoder { encoder(for: key) }

    private func encoder(for key: any CodingKey) -> Draft {
      let child: Draft = draft.child(key)
      draft.set(child, forKey: draft.wireName(for: key))
      return child
    }
  }

  struct Unkeyed: UnkeyedEncodingContainer {
    let draft: Draft

    var codingPath: [any CodingKey] { draft.codingPath }
    var count: Int { draft.elements.count }

    func encodeNil() { draft.append(JSONValue.null) }

    func encode<Value: Encodable>(_ value: Value) { draft.append(value) }

    func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
      superEncoder().container(keyedBy: type)
    }

    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
      superEncoder().unkeyedContainer()
    }

    func superEncoder() -> any Encoder {
      let child: Draft = draft.child(PathKey(index: count))
      draft.append(child)
      return child
    }
  }
}
