/// The `Decoder` that a plain Codable type gets for an `_Input`. It is its own single-value container.
///
/// It is three words long, so `any Decoder` holds it without an allocation.
struct InputDecoder: Decoder, SingleValueDecodingContainer {
  /// Always has a context, which keeps the session alive.
  let input: _Input

  @_transparent init(_ input: _Input) { self.input = input.anchored }

  var codingPath: [any CodingKey] { input.codingPath }
  var userInfo: [CodingUserInfoKey: Any] { input.userInfo }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    if let node: JSONNode = input.node, node.token.kind == Token.object, input.claims == nil,
      input.value.state?.pointee.convertsKeys == false,
      KeyCursor.suits(object: node.position, in: node.tape)
    {
      return KeyedDecodingContainer(KeyedInput<Key>(input: input))
    }
    if let foreign: ForeignValue = input.foreign, input.claims == nil {
      return try foreign.withDecoder { try $0.container(keyedBy: type) }
    }
    var object = try ObjectReader(input)
    let source: any MemberSource = object.source()
    // `allKeys` and `contains` cannot throw, so a bad key must show here.
    _ = try source.contains("")
    // A key type that takes any string knows no key in particular.
    try object.giveNotice { Key(stringValue: $0) != nil && Key(stringValue: $0 + "\0") == nil }
    return KeyedDecodingContainer(KeyedInput<Key>(input: input.with(members: source)))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    if let foreign: ForeignValue = input.foreign {
      return try foreign.withDecoder { try $0.unkeyedContainer() }
    }
    guard let elements = ElementCursor(input) else {
      throw input.mismatch([Any].self)
    }
    return UnkeyedInput(input: input, elements: elements)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  // This cannot throw. If another decoder fails here, it fails again when the value is read.
  func decodeNil() -> Bool { (try? input.isNull()) ?? false }

  func decode(_: Bool.Type) throws -> Bool { try Bool(_from: input) }
  func decode(_: String.Type) throws -> String { try String(_from: input) }
  func decode(_: Int.Type) throws -> Int { try Int(_from: input) }
  func decode(_: Double.Type) throws -> Double { try Double(_from: input) }
  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value { try input.decode(type) }
}

extension _Input {
  /// A container for this object that has at most one member, which was looked up before.
  package func container<Key: CodingKey>(holding member: _Input?, forKey key: Key)
    -> KeyedDecodingContainer<Key>
  {
    let source = SingleMember(name: key.stringValue, value: member)
    return KeyedDecodingContainer(KeyedInput<Key>(input: with(members: source)))
  }

  /// The input with a context that keeps its session alive, so that it may be stored.
  @_transparent fileprivate var anchored: _Input {
    var copy: _Input = self
    if context == nil { copy.context = value.state?.pointee.anchor?.takeUnretainedValue() }
    return copy
  }
}
