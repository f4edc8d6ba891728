/// The keyed container over an `_Input`.
///
/// The commonest types have methods of their own. The generic ones stand in for all others.
struct KeyedInput<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let input: _Input

  /// Nil when a `KeyCursor` finds the members. The standard library copies a container for each
  /// call, so it is kept behind the input's one reference.
  @_transparent private var source: (any MemberSource)? { input.context?.members }

  var codingPath: [any CodingKey] {
    ThreadCaches.noteContextRead()
    return input.onThisThread.codingPath
  }

  // The keys were checked when the container was made, so listing them does not throw.
  var allKeys: [Key] {
    if _slowPath(input.mode.tracksKeys) { input.traceListing(of: Key.self) }
    return ((try? (source ?? KeyIndex()).names(in: input.onThisThread)) ?? [])
      .compactMap(Key.init(stringValue:))
  }

  func contains(_ key: Key) -> Bool {
    if _slowPath(input.mode.tracksKeys) { input.traceLookup(of: key, as: nil) }
    guard let source else {
      return input.findMember(key.stringValue, keyType: Key.self, reading: false) != nil
    }
    return (try? source.contains(key.stringValue, in: input.onThisThread)) ?? false
  }

  @_transparent private func member(_ key: Key, as type: Any.Type? = nil) throws -> _Input? {
    if _slowPath(input.mode.tracksKeys) { input.traceLookup(of: key, as: type) }
    guard let source else {
      return input.findMember(key.stringValue, keyType: Key.self, reading: true)
    }
    return try input.findMember(key.stringValue, keyType: Key.self, in: source)
  }

  @_transparent func required(_ key: Key, as type: Any.Type? = nil) throws -> _Input {
    guard let member: _Input = try member(key, as: type) else { return try placeholder(for: key) }
    return member
  }

  @inline(never) private func placeholder(for key: Key) throws -> _Input {
    guard let placeholder: _Input = input.onThisThread.placeholder else {
      throw input.onThisThread.missing(key)
    }
    return placeholder
  }

  func decodeNil(forKey key: Key) throws -> Bool { try required(key).isNull() }

  func decode(_: Bool.Type, forKey key: Key) throws -> Bool { try Bool(_from: required(key)) }
  func decode(_: String.Type, forKey key: Key) throws -> String { try String(_from: required(key)) }
  func decode(_: Int.Type, forKey key: Key) throws -> Int { try Int(_from: required(key)) }
  func decode(_: Double.Type, forKey key: Key) throws -> Double { try Double(_from: required(key)) }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try required(key, as: type).decode(type)
  }

  // The standard library's defaults for these would look the key up three times, and miss repairs.

  func decodeIfPresent(_: Bool.Type, forKey key: Key) throws -> Bool? { try optional(key) }
  func decodeIfPresent(_: String.Type, forKey key: Key) throws -> String? { try optional(key) }
  func decodeIfPresent(_: Double.Type, forKey key: Key) throws -> Double? { try optional(key) }
  func decodeIfPresent(_: Float.Type, forKey key: Key) throws -> Float? { try optional(key) }
  func decodeIfPresent(_: Int.Type, forKey key: Key) throws -> Int? { try optional(key) }
  func decodeIfPresent(_: Int8.Type, forKey key: Key) throws -> Int8? { try optional(key) }
  func decodeIfPresent(_: Int16.Type, forKey key: Key) throws -> Int16? { try optional(key) }
  func decodeIfPresent(_: Int32.Type, forKey key: Key) throws -> Int32? { try optional(key) }
  func decodeIfPresent(_: Int64.Type, forKey key: Key) throws -> Int64? { try optional(key) }
  func decodeIfPresent(_: UInt.Type, forKey key: Key) throws -> UInt? { try optional(key) }
  func decodeIfPresent(_: UInt8.Type, forKey key: Key) throws -> UInt8? { try optional(key) }
  func decodeIfPresent(_: UInt16.Type, forKey key: Key) throws -> UInt16? { try optional(key) }
  func decodeIfPresent(_: UInt32.Type, forKey key: Key) throws -> UInt32? { try optional(key) }
  func decodeIfPresent(_: UInt64.Type, forKey key: Key) throws -> UInt64? { try optional(key) }

  @_transparent private func optional<Value: _DirectDecodable>(_ key: Key) throws -> Value? {
    try member(key)?.decodeOptional { try Value(_from: $0) }
  }

  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    try member(key)?.decodeOptional { try $0.decode(type) }
  }

  func nestedContainer<NestedKey: CodingKey>(
    keyedBy type: NestedKey.Type, forKey key: Key
  ) throws -> KeyedDecodingContainer<NestedKey> {
    try InputDecoder(required(key)).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try InputDecoder(required(key)).unkeyedContainer()
  }

  func superDecoder() throws -> any Decoder {
    try KeyedInput<PathKey>(input: input).superDecoder(forKey: .super)
  }

  /// As in Foundation, a missing key gives a decoder of null.
  func superDecoder(forKey key: Key) throws -> any Decoder {
    if let member: _Input = try member(key) ?? input.placeholder { return InputDecoder(member) }
    return NullDecoder(codingPath: codingPath + [key], userInfo: input.onThisThread.userInfo)
  }
}

/// Finds the members of a container's object. On another thread, a member has a session of its own.
extension _Input {
  @inline(__always) fileprivate func findMember(
    _ name: consuming String, keyType: any CodingKey.Type, reading: Bool
  ) -> _Input? {
    name.withUTF8 { findMember(ByteView($0), keyType: keyType, reading: reading) }
  }

  @inline(never) private func findMember(
    _ name: ByteView, keyType: any CodingKey.Type, reading: Bool
  )
    -> _Input?
  {
    guard let session = value.session else { return nil }
    if _slowPath(isOnOtherThread) {
      return findOnThisThread { $0.findMember(name, keyType: keyType, reading: reading) }
    }
    session.enter(position, keyType: keyType)
    let member: Int = session.find(name, advancing: reading)
    guard member != 0 else { return nil }
    return _Input(
      reading
        ? readMember(at: member, in: session) : TapeValue(session, position: member, mode: mode))
  }

  @inline(never) fileprivate func findMember(
    _ name: String, keyType: any CodingKey.Type, in source: any MemberSource
  ) throws -> _Input? {
    guard !isOnOtherThread else {
      return try findOnThisThread { try $0.findMember(name, keyType: keyType, in: source) }
    }
    value.session?.enter(position, keyType: keyType)
    return try source.member(name, isWireName: false, in: self)
  }
}

extension SessionHandle {
  /// The position of a value in the object that was entered last, or 0.
  @_transparent fileprivate func find(_ name: ByteView, advancing: Bool) -> Int {
    let tape: Tape = tape
    if _slowPath(keyConversion == .snakeCase) {
      return openObjects.cursor.find(
        camelCased: name, in: tape, caches: caches, advancing: advancing)
    }
    return advancing
      ? openObjects.cursor.find(name, in: tape) : openObjects.cursor.peek(name, in: tape)
  }
}
