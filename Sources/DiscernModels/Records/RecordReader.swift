import DiscernJSON

/// Reads the properties of a record from one object. For generated code.
///
/// Each plain key may be asked for only once. Overloads for `_DirectDecodable` let the compiler
/// call a property's reader with no look-up.
public struct _RecordReader {
  @usableFromInline var object: ObjectReader

  /// Opens the object at `input`. `keys` are the first steps to the record's properties.
  @inlinable @inline(__always)
  public init(_ input: _Input, keys: @autoclosure () -> [String] = []) throws {
    object =
      try input.wantsNotice ? Self.open(input, givingNoticeOf: keys()) : ObjectReader(input)
  }

  /// Opens an object whose keys are tracked, for `@Flatten` and `@Extras`.
  public init(_ input: _Input, keys: @autoclosure () -> [String] = [], sharesObject: Bool) throws {
    try self.init(
      sharesObject && input.claims == nil ? input.with(claims: KeyClaims()) : input, keys: keys())
  }

  @usableFromInline
  static func open(_ input: _Input, givingNoticeOf keys: [String]) throws -> ObjectReader {
    var object = try ObjectReader(input)
    try object.giveNotice(ofKeys: keys.contains)
    return object
  }

  /// Reads a property. A missing key is an error, unless the type is optional.
  @inlinable @inline(never)
  public mutating func decode<Value: _DirectDecodable>(_ key: _RecordKey) throws -> Value {
    switch lookUp(key) {
    case .found(let value): return try Value(_from: _Input(value))
    case .absent: if let absent: Value = Value._absent { return absent }
    case .undecided: break
    }
    return try decodeByName(key)
  }

  /// Reads a property of any type.
  @_disfavoredOverload
  public mutating func decode<Value: Decodable>(_ key: _RecordKey) throws -> Value {
    switch lookUp(key) {
    case .found(let value): try _Input(value).decode()
    case .absent: try absentValue(of: Value.self) ?? decodeByName(key)
    case .undecided: try decodeByName(key)
    }
  }

  /// Makes the compiler ask for `Decodable`, where it would ask for `_DirectDecodable`.
  @available(*, unavailable, message: "the type of this property or label must be Decodable")
  public mutating func decode<Value>(_ key: _RecordKey) throws -> Value { fatalError() }

  /// Reads a property that has a default, which stands when the key is absent or null. Null makes
  /// an optional nil.
  public mutating func update<Value: Decodable>(_ value: inout Value, _ key: _RecordKey) throws {
    if let read: Value = try decodeUnlessDefault(key) { value = read }
  }

  /// Notes the key of a constant, which is known but not read.
  public mutating func skip(_ key: _RecordKey) throws {
    if object.input.claims != nil { _ = try member(key) }
  }

  /// Reads another library's wrapper through a container, so that its overloads of `decode` apply.
  public mutating func decodeWrapper<Wrapper: Decodable>(
    _ key: _RecordKey,
    _ decode: (KeyedDecodingContainer<_WrapperKey>, Wrapper.Type, _WrapperKey) throws -> Wrapper
  ) throws -> Wrapper {
    let name = _WrapperKey(stringValue: key.path.last ?? "")
    let found: _Input? = try member(key)
    do {
      return try decode(object.input.container(holding: found, forKey: name), Wrapper.self, name)
    } catch DecodingError.keyNotFound where found == nil {
      throw try missing(key)
    }
  }

  /// Whether the document replaces the default of a wrapped property.
  public mutating func overridesDefault<Value>(_ key: _RecordKey, of _: Value) throws -> Bool {
    guard let member: _Input = try member(key) else { return false }
    return try !member.isNull() || Value.self is any OptionalType.Type
  }

  /// Reads a value from this same object. An optional is nil when none of its keys is there.
  public mutating func flattened<Value: Decodable>() throws -> Value {
    let readsBefore: Int? = object.input.claims?.readCount
    let absent: Value? = absentValue(of: Value.self)
    let wantedNotice: Bool = object.input.wantsNotice
    object.input.claims?.wantsNotice = wantedNotice || absent != nil
    defer { object.input.claims?.wantsNotice = wantedNotice }
    let mark: IssueLog.Mark = IssueLog.mark
    do {
      let value: Value = try object.input.decode()
      // A keyed union takes any other key for an unknown tag, but here is none.
      guard let absent, takesOutsideTag(Value.self),
        object.input.claims?.readCount == readsBefore, try object.unclaimedCount() == 0
      else { return value }
      IssueLog.takeBack(since: mark)
      return absent
    } catch let error as DecodingError {
      guard object.input.claims?.readCount == readsBefore, !ErrorDetails(error).isFatal,
        let absent: Value = absent
      else { throw error }
      switch error {
      case .keyNotFound: return absent
      // A keyed union that found none of its keys.
      case .dataCorrupted where takesOutsideTag(Value.self): return absent
      // An untagged union of which no case found a key.
      case .typeMismatch where seesClaims(Value.self): return absent
      default: throw error
      }
    }
  }

  /// The members that nothing has read.
  public mutating func extras() throws -> [String: JSONValue] {
    var extras: [String: JSONValue] = [:]
    try object.forEachUnclaimed { extras[$0] = try JSONValue(_from: $1) }
    return extras
  }

  @inlinable @inline(__always) mutating func lookUp(_ key: _RecordKey) -> ObjectReader.Lookup {
    key.paths == nil
      ? object.lookUpOnce(ByteView(key.literal), isWireName: key.isWireName) : .undecided
  }

  @usableFromInline mutating func decodeByName<Value: Decodable>(_ key: _RecordKey) throws -> Value
  {
    if let member: _Input = try member(key) { return try member.decode() }
    guard let absent: Value = absentValue(of: Value.self) else { throw try missing(key) }
    return absent
  }

  private mutating func decodeUnlessDefault<Value: Decodable>(_ key: _RecordKey) throws -> Value? {
    let found: _Input?
    switch lookUp(key) {
    case .found(let value): found = _Input(value)
    case .absent: found = nil
    case .undecided: found = try member(key)
    }
    guard let member: _Input = found else { return nil }
    return try member.isNull() ? absentValue(of: Value.self) : .some(member.decode())
  }

  /// Of several paths, the first that has a value counts, and else the first that is null.
  private mutating func member(_ key: _RecordKey) throws -> _Input? {
    guard let paths: [[String]] = key.paths else {
      return try object.member(key.literal.description, isWireName: key.isWireName)
    }
    var value: _Input?
    var null: _Input?
    var blocked: (any Error)?
    // When keys are tracked, every alternative is looked up, so that all of them are known.
    for path in paths where value == nil || object.input.claims != nil {
      do {
        guard let member: _Input = try object.member(at: path) else { continue }
        if try member.isNull() { null = null ?? member } else { value = value ?? member }
      } catch let error as DecodingError {
        guard case .typeMismatch = error else { throw error }
        blocked = blocked ?? error
      }
    }
    if value == nil, let blocked { throw blocked }
    return value ?? null
  }

  private mutating func missing(_ key: _RecordKey) throws -> DecodingError {
    key.isWireName
      ? try object.missing(key.path)
      : object.input.missing(PathKey(stringValue: key.literal.description))
  }
}
