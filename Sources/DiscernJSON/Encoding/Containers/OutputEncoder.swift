/// The `Encoder` that a plain Codable type gets from Discern's writer. It is its own single-value
/// container, and what the other two are made of.
///
/// It is three words long, so `any Encoder` holds it without an allocation.
struct OutputEncoder: Encoder, SingleValueEncodingContainer {
  let owner: JSONWriter
  /// Which value this is for. One that has closed is never written to.
  private let depth: Int
  private let serial: UInt32
  let mode: ValueMode

  /// The encoder for the writer's top value.
  @inline(__always) init(_ owner: JSONWriter, mode: ValueMode = ValueMode()) {
    let values: TrivialStack<OpenValue> = owner.writer.openValues
    self.init(
      owner, depth: values.count &- 1, serial: values.count > 0 ? values.top.serial : 0, mode: mode)
  }

  private init(_ owner: JSONWriter, depth: Int, serial: UInt32, mode: ValueMode) {
    self.owner = owner
    self.depth = depth
    self.serial = serial
    self.mode = mode
  }

  var codingPath: [any CodingKey] {
    ThreadCaches.noteContextRead()
    return owner.codingPath(depth: depth)
  }

  var userInfo: [CodingUserInfoKey: Any] { owner.options.userInfo }

  /// The number of elements or members so far.
  var count: Int {
    let values: TrivialStack<OpenValue> = owner.writer.openValues
    return depth >= 0 && depth < values.count ? values[depth].count : 0
  }

  /// Lets `write` add to this value. If it throws, what it wrote is undone, so that the model may
  /// catch the error and go on.
  @inline(__always) func attempt(_ write: (Writer) throws -> Void) throws {
    let writer: Writer = owner.writer
    guard depth >= 0, writer.openValues.count == depth &+ 1,
      writer.top.serial == serial
    else { throw outOfTurn() }
    let before: OpenValue = writer.top
    let noteCount: Int = writer.notes?.count ?? 0
    let length: Int = writer.buffer.count
    do {
      try write(writer)
    } catch {
      undo(to: before, length: length, noteCount: noteCount, after: error)
      throw error
    }
  }

  @inline(never) private func undo(
    to before: OpenValue, length: Int, noteCount: Int, after error: any Error
  ) {
    let writer: Writer = owner.writer
    if error is ByteBuffer.Full { owner.fail(with: error) }
    owner.discardDeferred(from: length)
    writer.buffer.count = length
    writer.openValues.count = depth + 1
    writer.top = before
    writer.members.count = before.firstMember + (before.shape == .object ? before.count : 0)
    writer.notes?.count = noteCount
    owner.forgetMembers(from: writer.members.count)
  }

  @inline(never) private func outOfTurn() -> any Error {
    if let failure: any Error = owner.options.failure { return failure }
    return owner.writer.failure(
      "a container was used after its encode(to:) returned, or from inside a value that it holds",
      depth: depth)
  }

  /// Runs a step that cannot throw. If it fails, so does the encoding, and the encoder that is
  /// given back refuses every write.
  @inline(__always) func orFailLater(_ step: (Writer) throws -> OutputEncoder) -> OutputEncoder {
    var result = OutputEncoder(owner, depth: depth, serial: 0, mode: mode)
    do {
      try attempt { result = try step($0) }
    } catch {
      owner.fail(with: error)
    }
    return result
  }

  func container<Key: CodingKey>(keyedBy _: Key.Type) -> KeyedEncodingContainer<Key> {
    KeyedEncodingContainer(KeyedOutput<Key>(encoder: beginObject()))
  }

  @inline(never) private func beginObject() -> OutputEncoder {
    orFailLater { (writer: Writer) in
      try writer.begin(.object)
      writer.top.mayRepeatKeys = true
      return self
    }
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer {
    UnkeyedOutput(
      encoder: orFailLater { (writer: Writer) in
        try writer.begin(.array)
        return self
      })
  }

  func singleValueContainer() -> any SingleValueEncodingContainer { self }

  func encodeNil() throws { try attempt { try _Output($0).encodeNull() } }
  func encode(_ value: Bool) throws { try attempt { try value._encode(to: _Output($0)) } }
  func encode(_ value: String) throws { try attempt { try value._encode(to: _Output($0)) } }
  func encode(_ value: Int) throws { try attempt { try value._encode(to: _Output($0)) } }
  func encode(_ value: Double) throws { try attempt { try value._encode(to: _Output($0)) } }

  func encode<Value: Encodable>(_ value: Value) throws {
    try attempt {
      try _Output($0, mode: mode).encode(value)
      try $0.fillIfEmpty()
    }
  }
}
