import Foundation

/// The place for one value, in Discern's writer or in any other encoder. It is public for the same
/// reason as `_Input`.
@frozen public struct _Output {
  @usableFromInline let writer: Writer?
  @usableFromInline package private(set) var mode: ValueMode
  @usableFromInline let foreign: ForeignEncoder?

  @inlinable @inline(__always) init(_ writer: Writer, mode: ValueMode = ValueMode()) {
    self.writer = writer
    self.mode = mode
    foreign = nil
  }

  package init(foreign encoder: any Encoder) {
    writer = nil
    mode = ValueMode()
    foreign = ForeignEncoder(encoder)
  }

  /// Writes `value` to any encoder.
  package static func encode(_ value: some _DirectEncodable, to encoder: any Encoder) throws {
    try withOutput(of: encoder) { try value._encode(to: $0) }
  }

  package static func withOutput(of encoder: any Encoder, _ body: (_Output) throws -> Void) throws {
    if type(of: encoder) == OutputEncoder.self, let own = encoder as? OutputEncoder {
      return try own.attempt { (writer: Writer) in
        // A model's own code may give its encoder to several values, which no description shows.
        if writer.top.shape == .object { writer.top.mayRepeatKeys = true }
        try body(_Output(writer, mode: own.mode))
      }
    }
    let output = _Output(foreign: encoder)
    try output.checkStack()
    try body(output)
  }

  /// Throws before a recursive value can overflow the stack.
  package func checkStack() throws {
    if let writer {
      if writer.stack.isLow { throw writer.tooDeep() }
    } else if ThreadCaches.current.stack.forForeignCoder.isLow {
      throw failure(StackBounds.exhaustedMessage)
    }
  }

  /// Lends an `Encoder` for this place.
  @inline(__always) func withEncoder(_ body: (any Encoder) throws -> Void) throws {
    if let writer, let owner: JSONWriter = writer.owner {
      if writer.stack.isLow { throw writer.tooDeep() }
      try body(OutputEncoder(owner, mode: mode))
    } else if let encoder: any Encoder = foreign?.encoder {
      try body(encoder)
    }
  }

  package func with(_ mode: ValueMode) -> _Output {
    var copy: _Output = self
    copy.mode = mode
    return copy
  }

  package var codingPath: [any CodingKey] {
    writer?.owner?.codingPath ?? foreign?.encoder.codingPath ?? []
  }

  package var userInfo: [CodingUserInfoKey: Any] {
    writer?.owner?.options.userInfo ?? foreign?.encoder.userInfo ?? [:]
  }

  /// The strategies that apply here, where they are known.
  var options: EncodingOptions? {
    writer?.owner?.options ?? (foreign?.encoder as? any StrategyFollowing)?.options
  }

  /// Whether this is a place in Discern's own writer.
  var isNative: Bool { writer != nil }

  /// The encoder of this place, unless it is in Discern's own writer.
  package var foreignEncoder: (any Encoder)? { foreign?.encoder }

  @_transparent package var caches: ThreadCaches { writer?.caches ?? .current }

  package func failure(_ message: String, value: Any = ()) -> EncodingError {
    .invalidValue(value, .init(codingPath: codingPath, debugDescription: message))
  }

  /// Writes any value, on the fastest path that it has.
  @usableFromInline package func encode<Value: Encodable>(_ value: Value) throws {
    try caches.withEncoder(of: value) { try $0.encode(at: $1, to: self) }
  }

  /// Writes any value behind the key or comma that was just written.
  @usableFromInline package func append<Value: Encodable>(_ value: Value) throws {
    try caches.withEncoder(of: value) { try $0.append(at: $1, to: self) }
  }

  @usableFromInline package func encodeNull() throws {
    guard let writer else {
      var container: (any SingleValueEncodingContainer)? = foreign?.encoder.singleValueContainer()
      try container?.encodeNil()
      return
    }
    try writer.begin(.scalar)
    try appendNull()
  }

  func appendNull() throws {
    try writer?.buffer.append(ByteView("null"))
  }

  /// Writes a valid JSON number.
  func encode(numberText text: String) throws {
    if let writer {
      try writer.begin(.scalar)
      return try text.withByteView { try writer.buffer.append($0) }
    }
    try handOver(numberText: text)
  }
}

/// Writes the members of an object, on any encoder.
extension _Output {
  /// Begins an object, or goes on with the one that this place already is.
  package func beginObject() throws {
    guard let writer else {
      _ = foreign?.object
      return
    }
    try writer.begin(.object)
  }

  /// Writes a key of a table, and gives the place to append its value. It gives nil and writes
  /// nothing in another encoder, and where the table has no key.
  @inlinable @inline(__always)
  package func beginMember(_ index: Int, in keys: KeyTable.View) throws -> _Output? {
    guard let writer, try writer.beginMember(index, in: keys) else { return nil }
    return _Output(writer)
  }

  /// Writes a member. Unless it is a wire name, the key goes through the key strategy.
  package func encode<Value: Encodable>(_ value: Value, forKey key: String, isWireName: Bool = true)
    throws
  {
    guard let writer else {
      try foreign?.object.encode(value, forKey: PathKey(key, isWireName: isWireName))
      return
    }
    try writer.beginMember(key, isWireName: isWireName)
    try _Output(writer).append(value)
  }

  /// A keyed container for the object.
  package func container() -> KeyedEncodingContainer<PathKey>? {
    writer?.owner.map { OutputEncoder($0).container(keyedBy: PathKey.self) } ?? foreign?.object
  }

  /// Whether Discern's encoder has a key strategy, and whether that is one that may do anything.
  package var convertsKeys: Bool { (writer?.keyConversion ?? KeyConversion.none) != .none }
  package var hasCustomKeyStrategy: Bool { writer?.keyConversion == .custom }

  /// What the key strategy makes of a name in this object, where the strategy is known.
  package func wireName(for key: any CodingKey) -> String {
    options?.wireName(for: key, under: codingPath) ?? key.stringValue
  }
}

/// Writes the elements of an array one by one, on any encoder.
extension _Output {
  package func beginArray() throws {
    guard let writer else {
      try checkStack()
      _ = foreign?.array
      return
    }
    try writer.beginArray()
  }

  /// Gives the place to append the next element, or nil in another encoder.
  @inlinable @inline(__always) package func beginElement() throws -> _Output? {
    guard let writer else { return nil }
    try writer.beginElement()
    return _Output(writer)
  }

  @usableFromInline package func encodeElement(_ value: some Encodable) throws {
    if let place: _Output = try beginElement() { return try place.append(value) }
    try foreign?.array.encode(value)
  }
}
