/// The `Decoder` that a plain Codable type gets for an `_Input`. It is its own single-value container.
///
/// It is three words long, so `any Decoder` holds it without an allocation.
struct InputDecoder: Decoder, SingleValueDecodingContainer {
  /// Always has a context, which keeps the session alive.
  let input: _Input

  @_transparent init(_ input: _Input) { self.input = input.forModelsOwnCode }

  var codingPath: [any CodingKey] {
    ThreadCaches.noteContextRead()
    return input.onThisThread.codingPath
  }

  var userInfo: [CodingUserInfoKey: Any] { input.onThisThread.userInfo }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    if _slowPath(input.isOnOtherThread) {
      return try InputDecoder(input.onThisThread).container(keyedBy: type)
    }
    if _slowPath(input.mode.notesKnownKeys) {
      // A key type that takes any string knows no key in particular.
      input.marks?.knownKeys.append {
        Key(stringValue: $0) != nil && Key(stringValue: $0 + "\0") == nil
      }
    }
    if input.hasPlainKeys, input.value.session?.keyConversion != .custom {
      return KeyedDecodingContainer(KeyedInput<Key>(input: input))
    }
    if let foreign: ForeignValue = input.foreign, !input.mode.marksKeys, !input.standsForEmptyObject
    {
      return try foreign.withDecoder { try $0.container(keyedBy: type) }
    }
    var object = try ObjectReader(input)
    let source: any MemberSource = object.memberSource()
    // `allKeys` and `contains` cannot throw, so a bad key must show here.
    try source.checkKeys(of: input)
    return KeyedDecodingContainer(KeyedInput<Key>(input: input.with(members: source)))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    let input: _Input = input.onThisThread
    if let node: JSONNode = input.node, node.token.kind == Token.array {
      // A type's own loop could not leave out an element that is not ready.
      let count: Int = input.hasUnfinishedChild ? node.count - 1 : node.count
      return UnkeyedInput(input: input, elementCount: count, position: node.position &+ 2)
    }
    if input.isPlaceholder { return UnkeyedInput(input: input, elementCount: 0) }
    return try input.foreignUnkeyedContainer()
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  // This cannot throw. If another decoder fails here, it fails again when the value is read.
  func decodeNil() -> Bool { (try? input.onThisThread.isNull()) ?? false }

  func decode(_: Bool.Type) throws -> Bool { try scalar() }
  func decode(_: Int.Type) throws -> Int { try scalar() }
  func decode(_: Double.Type) throws -> Double { try scalar() }

  /// A type that is one string, such as an enum or a `UUID`, waits until the string is finished.
  func decode(_: String.Type) throws -> String {
    try input.requireFinished()
    return try scalar()
  }

  @_transparent func scalar<Value: _DirectDecodable>() throws -> Value {
    _slowPath(input.isOnOtherThread) ? try input.onThisThread.decode() : try Value(_from: input)
  }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    _slowPath(input.isOnOtherThread) ? try input.onThisThread.decode(type) : try input.decode(type)
  }
}

extension _Input {
  /// A keyed container for this object, if it finds wire names and other names alike.
  package var plainContainer: KeyedDecodingContainer<PathKey>? {
    guard hasPlainKeys, value.session?.keyConversion == KeyConversion.none else { return nil }
    return KeyedDecodingContainer(KeyedInput(input: forModelsOwnCode))
  }

  /// A container for a member of this object that was looked up before. Unless `showsOthers` is set,
  /// which needs an object on the tape, it has no other.
  package func container(holding member: _Input?, forKey key: PathKey, showsOthers: Bool)
    -> KeyedDecodingContainer<PathKey>
  {
    let source = SingleMember(
      name: key.stringValue, value: member?.forModelsOwnCode, others: showsOthers ? KeyIndex() : nil
    )
    return KeyedDecodingContainer(KeyedInput(input: forModelsOwnCode.with(members: source)))
  }

  /// A value inside this one, found in a new session for the calling thread, which it keeps alive.
  @inline(never) func findOnThisThread(_ find: (_Input) throws -> _Input?) rethrows -> _Input? {
    let forked: _Input = onThisThread
    defer { withExtendedLifetime(forked) {} }
    return try find(forked)?.forModelsOwnCode
  }

  /// The value as a model's own code gets it: it may be stored, and its errors say why.
  @_transparent fileprivate var forModelsOwnCode: _Input {
    var copy: _Input = with(mode.explaining.undivided)
    if context == nil { copy.context = value.session?.keepAlive }
    return copy
  }

  fileprivate func with(members: any MemberSource) -> _Input {
    _Input(
      value,
      context: InputContext(
        keepAlive: value.session?.keepAlive, foreign: foreign, numbering: context?.numbering,
        members: members))
  }
}
