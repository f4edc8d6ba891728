import DiscernJSON

/// A dictionary whose keys no key strategy touches. It is declared beside the cast that looks for
/// it, so that a static link keeps it.
private protocol StringKeyed {
  var encodableMembers: [Draft.Child] { get }
}

extension Dictionary: StringKeyed where Key == String, Value: Encodable {
  fileprivate var encodableMembers: [Draft.Child] { map { ($0, $1) } }
}

@inline(never) private func stringKeyed(_ value: Any) -> (any StringKeyed)? {
  value as? any StringKeyed
}

/// A draft is an `Encoder`, and its own single-value container.
extension Draft: Encoder, SingleValueEncodingContainer, StrategyFollowing {
  var userInfo: [CodingUserInfoKey: Any] { place?.userInfo ?? options?.userInfo ?? [:] }

  func container<Key: CodingKey>(keyedBy _: Key.Type) -> KeyedEncodingContainer<Key> {
    orFailLater { try begin(.object) }
    return KeyedEncodingContainer(Keyed<Key>(draft: self))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer {
    orFailLater { try begin(.array) }
    return Unkeyed(draft: self)
  }

  func singleValueContainer() -> any SingleValueEncodingContainer { self }

  func encodeNil() throws { try set(scalar: JSONValue.null) }

  func encode<Value: Encodable>(_ value: Value) throws {
    try (place ?? _Output(foreign: self)).checkStack()
    if isScalar(Value.self) { return try set(scalar: value) }
    guard Value.self is any StringKeyed.Type, let dictionary = stringKeyed(value) else {
      return try attempt { try value.encode(to: self) }
    }
    try begin(.object)
    for (key, member) in dictionary.encodableMembers { append(member, forKey: key) }
  }

  struct Keyed<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let draft: Draft

    var codingPath: [any CodingKey] { draft.codingPath }

    func encodeNil(forKey key: Key) { encode(JSONValue.null, forKey: key) }

    func encode<Value: Encodable>(_ value: Value, forKey key: Key) {
      draft.append(value, forKey: draft.name(of: key))
    }

    func nestedContainer<NestedKey: CodingKey>(
      keyedBy type: NestedKey.Type, forKey key: Key
    ) -> KeyedEncodingContainer<NestedKey> {
      draft.container(.object, for: key).container(keyedBy: type)
    }

    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer {
      draft.container(.array, for: key).unkeyedContainer()
    }

    func superEncoder() -> any Encoder { encoder(for: PathKey(stringValue: "super")) }

    func superEncoder(forKey key: Key) -> any Encoder { encoder(for: key) }

    private func encoder(for key: any CodingKey) -> Draft {
      let child: Draft = draft.child(key)
      draft.append(child, forKey: draft.name(of: key))
      return child
    }
  }

  struct Unkeyed: UnkeyedEncodingContainer {
    let draft: Draft

    var codingPath: [any CodingKey] { draft.codingPath }
    var count: Int { draft.children.count }

    func encodeNil() { encode(JSONValue.null) }

    func encode<Value: Encodable>(_ value: Value) { draft.append(value, forKey: "") }

    func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
      superEncoder().container(keyedBy: type)
    }

    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer {
      superEncoder().unkeyedContainer()
    }

    func superEncoder() -> any Encoder {
      let child: Draft = draft.child(PathKey(index: count))
      encode(child)
      return child
    }
  }
}

// The standard library has defaults for 128-bit integers that throw, and they would be chosen over
// the generic methods.

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Draft {
  func encode(_ value: Int128) throws { try set(scalar: value) }

  func encode(_ value: UInt128) throws { try set(scalar: value) }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Draft.Keyed {
  func encode(_ value: Int128, forKey key: Key) { draft.append(value, forKey: draft.name(of: key)) }

  func encode(_ value: UInt128, forKey key: Key) {
    draft.append(value, forKey: draft.name(of: key))
  }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Draft.Unkeyed {
  func encode(_ value: Int128) { draft.append(value, forKey: "") }

  func encode(_ value: UInt128) { draft.append(value, forKey: "") }
}
