/// The keyed container over an `_Input`.
///
/// The commonest types have methods of their own. The generic ones stand in for all others.
struct KeyedInput<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let input: _Input

  /// Nil when a `KeyCursor` finds the members. The standard library copies a container for each
  /// call, so it is kept behind the input's one reference.
  @_transparent private var source: (any MemberSource)? { input.context?.members }

  var codingPath: [any CodingKey] { input.codingPath }

  // The keys were checked when the container was made, so listing them does not throw.
  var allKeys: [Key] {
    ((try? (source ?? TapeObject(input)).names()) ?? []).compactMap(Key.init(stringValue:))
  }

  func contains(_ key: Key) -> Bool {
    guard let source else {
      return input.findMember(key.stringValue, advancing: false) != nil
    }
    return (try? source.contains(key.stringValue)) ?? false
  }

  @_transparent private func member(_ key: Key) throws -> _Input? {
    guard let source else {
      guard let value: TapeValue = input.findMember(key.stringValue, advancing: true) else {
        return nil
      }
      return _Input(value)
    }
    return try source.member(key.stringValue, isWireName: false)
  }

  @_transparent func required(_ key: Key) throws -> _Input {
    guard let member: _Input = try member(key) else { throw input.missing(key) }
    return member
  }

  func decodeNil(forKey key: Key) throws -> Bool { try required(key).isNull() }

  func decode(_: Bool.Type, forKey key: Key) throws -> Bool { try Bool(_from: required(key)) }
  func decode(_: String.Type, forKey key: Key) throws -> String { try String(_from: required(key)) }
  func decode(_: Int.Type, forKey key: Key) throws -> Int { try Int(_from: required(key)) }
  func decode(_: Double.Type, forKey key: Key) throws -> Double { try Double(_from: required(key)) }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try required(key).decode(type)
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
    guard let member: _Input = try member(key) else { return nil }
    return try member.decodeOptional { try $0.decode(type) }
  }

  func nestedContainer<NestedKey: CodingKey>(
    keyedBy type: NestedKey.Type, forKey key: Key
  ) throws -> KeyedDecodingContainer<NestedKey> {
    try InputDecoder(required(key)).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try InputDecoder(required(key)).unkeyedContainer()
  }

  func superDecoder() throws -> any Decoder { try decoder(for: PathKey.super) }

  func superDecoder(forKey key: Key) throws -> any Decoder { try decoder(for: key) }

  /// As in Foundation, a missing key gives a decoder of null.
  private func decoder(for key: any CodingKey) throws -> any Decoder {
    let source: any MemberSource = source ?? TapeObject(input)
    return try source.member(key.stringValue, isWireName: false).map { InputDecoder($0) }
      ?? NullDecoder(codingPath: codingPath + [key], userInfo: input.userInfo)
  }
}

extension _Input {
  /// Finds a member of this object with the session's cursor for it.
  @inline(never) fileprivate func findMember(_ name: consuming String, advancing: Bool)
    -> TapeValue?
  {
    guard let state = value.state else { return nil }
    let tape: Tape = state.pointee.tape
    let cursor: UnsafeMutablePointer<KeyCursor> =
      state.pointee.cursors + DecodingSession.cursorSlot(for: value.position)
    if cursor.pointee.first != value.position &+ 2 {
      cursor.pointee = KeyCursor(object: value.position, in: tape)
    }
    let position: Int = name.withUTF8 {
      advancing
        ? cursor.pointee.find(ByteView($0), in: tape) : cursor.pointee.peek(ByteView($0), in: tape)
    }
    guard position != 0 else { return nil }
    return TapeValue(state: state, position: position, mode: state.pointee.defaultMode)
  }
}
