/// One value that is being written.
struct Frame: BitwiseCopyable {
  enum Shape: BitwiseCopyable {
    case empty, scalar, array, object
  }

  var shape: Shape = .empty
  /// Whether a key may have been written twice, which closing must then check.
  var mayRepeatKeys: Bool = false
  /// Whether the last member is a tag, whose repeats its union looks for itself.
  var awaitsPayload: Bool = false
  /// Whether nested containers are waiting to be put in their places.
  var hasDeferred: Bool = false
  /// Tells this frame from the others that stood at its depth, for containers that are kept.
  let serial: UInt32
  /// The elements or members so far.
  var count: Int = 0
  let firstMember: Int
}

/// Where the escaped text of a key stands in the buffer. Its value starts behind `":`.
struct Member: BitwiseCopyable {
  var keyStart: UInt32
  let keyLength: UInt32
}

/// The compact text of a document so far, and the values that are still open.
///
/// Values go straight into one buffer. What cannot be written in order (a key that comes twice,
/// sorted keys, nested containers used in turns) is put right when its container closes. The
/// state is reached through a pointer, so that passing it around costs no reference counting.
@usableFromInline
struct WriterState {
  var buffer: ByteBuffer
  /// Never empty while a value is being written.
  var frames: TrivialStack<Frame>
  /// The members of all open objects.
  var members: TrivialStack<Member>
  var lastSerial: UInt32 = 0
  /// How many containers may still be opened around a value of this writer.
  let maxDepth: Int
  let escapesSlashes: Bool
  let sortsKeys: Bool
  let convertsKeys: Bool
  let stack: StackBounds
  var owner: Unmanaged<JSONWriter>?

  @inline(__always) func key(ofMember index: Int) -> ByteView {
    buffer.view.uncheckedSlice(
      at: Int(members[index].keyStart), count: Int(members[index].keyLength))
  }

  /// Where a member of the top object ends.
  func end(ofMember index: Int) -> Int {
    index + 1 < members.count ? Int(members[index + 1].keyStart) - 2 : buffer.count
  }
}

/// A writer's state, with the steps that values are written by.
@usableFromInline
struct Writer {
  let state: UnsafeMutablePointer<WriterState>

  @inline(__always) var owner: JSONWriter? { state.pointee.owner?.takeUnretainedValue() }

  @usableFromInline func openValue() {
    state.pointee.lastSerial &+= 1
    state.pointee.frames.push(
      Frame(serial: state.pointee.lastSerial, firstMember: state.pointee.members.count))
  }

  /// Ends the top value. One that got nothing is an empty object, as in Foundation.
  @usableFromInline func closeValue() throws {
    let frame: Frame = state.pointee.frames.top
    if frame.hasDeferred { try owner?.placeDeferred() }
    switch frame.shape {
    case .scalar: break
    case .array: try state.pointee.buffer.append(0x5D)
    case .empty:
      try begin(.object)
      try state.pointee.buffer.append(0x7D)
    case .object:
      if frame.count > 1 && (state.pointee.sortsKeys || (frame.mayRepeatKeys && hasRepeatedKey())) {
        try rewriteMembers()
      }
      try state.pointee.buffer.append(0x7D)
      state.pointee.members.count = frame.firstMember
    }
    state.pointee.frames.count &-= 1
  }

  /// Gives the top value a shape. An array or object that was begun before goes on.
  @inline(__always) func begin(_ shape: Frame.Shape) throws {
    guard state.pointee.frames.top.shape == .empty else { return try resume(shape) }
    state.pointee.frames.top.shape = shape
    guard shape != .scalar else { return }
    if state.pointee.frames.count > state.pointee.maxDepth || state.pointee.stack.isLow {
      throw tooDeep()
    }
    try state.pointee.buffer.append(shape == .array ? 0x5B : 0x7B)
  }

  @inline(never) private func resume(_ shape: Frame.Shape) throws {
    let present: Frame.Shape = state.pointee.frames.top.shape
    guard present == shape, shape != .scalar else {
      throw failure(shape.clash(with: present), depth: state.pointee.frames.count - 1)
    }
    if !state.pointee.frames.top.awaitsPayload { state.pointee.frames.top.mayRepeatKeys = true }
    state.pointee.frames.top.awaitsPayload = false
  }

  @usableFromInline func beginArray() throws { try begin(.array) }

  @usableFromInline @inline(__always) func beginElement() throws {
    if state.pointee.frames.top.count != 0 { try state.pointee.buffer.append(0x2C) }
    state.pointee.frames.top.count &+= 1
  }

  /// Writes a key, which `appendKey` puts in quotes, leaving room for one more byte.
  @inline(__always) private func beginMember(_ appendKey: (inout ByteBuffer) throws -> Void) throws
  {
    // A local copy stays in registers: stores of bytes could otherwise alias its fields.
    var buffer: ByteBuffer = state.pointee.buffer
    defer { state.pointee.buffer = buffer }
    if state.pointee.frames.top.count != 0 { try buffer.append(0x2C) }
    let start: Int = buffer.count &+ 1
    try appendKey(&buffer)
    buffer.uncheckedAppend(0x3A)
    state.pointee.frames.top.count &+= 1
    state.pointee.members.push(
      Member(
        keyStart: UInt32(truncatingIfNeeded: start),
        keyLength: UInt32(truncatingIfNeeded: buffer.count &- 2 &- start)))
  }

  /// Writes a key as it is given.
  @inline(never) func beginMember(_ key: String) throws {
    let escapesSlashes: Bool = state.pointee.escapesSlashes
    try key.withByteView { (text: ByteView) in
      try beginMember { try $0.appendQuoted(text, escapingSlashes: escapesSlashes) }
    }
  }

  /// Writes a key that needs no escape. Unless it is a wire name, it goes through the key strategy.
  @usableFromInline func beginMember(plain key: ByteView, isWireName: Bool) throws {
    guard isWireName || !state.pointee.convertsKeys else { return try beginMember(converting: key) }
    try beginMember { try $0.appendQuoted(plain: key) }
  }

  @inline(never) private func beginMember(converting key: ByteView) throws {
    try beginMember(converting: PathKey(stringValue: key.string))
  }

  /// Writes a key through the key strategy.
  @inline(never) func beginMember(converting key: any CodingKey) throws {
    guard let owner else { return }
    try beginMember(owner.options.wireName(for: key, under: owner.codingPath))
    state.pointee.frames.top.mayRepeatKeys = true
    owner.remember(key)
  }

  /// Lets `body` append to a local copy of the buffer.
  @inline(__always) func withBuffer(_ body: (inout ByteBuffer) throws -> Void) rethrows {
    var buffer: ByteBuffer = state.pointee.buffer
    defer { state.pointee.buffer = buffer }
    try body(&buffer)
  }

  @inline(never) func tooDeep() -> any Error {
    let limit: Int = owner?.options.limits.maxDepth ?? 0
    let error: EncodingError = failure(
      state.pointee.stack.isLow
        ? StackBounds.exhaustedMessage
        : "arrays and objects are nested deeper than the limit of \(limit)",
      depth: state.pointee.frames.count - 1)
    owner?.fail(with: error)
    return error
  }

  /// An error about the value at `depth`. By default, that is the value being appended.
  @inline(never) func failure(_ message: String, value: Any = (), depth: Int? = nil)
    -> EncodingError
  {
    let path: [any CodingKey] = owner?.codingPath(depth: depth ?? state.pointee.frames.count) ?? []
    return .invalidValue(value, .init(codingPath: path, debugDescription: message))
  }
}

extension Frame.Shape {
  private var phrase: String {
    switch self {
    case .array: "an array"
    case .object: "an object"
    case .empty, .scalar: "a single value"
    }
  }

  /// Why a value that already has the shape `present` cannot take this one.
  func clash(with present: Frame.Shape) -> String {
    "\(phrase) cannot be written where \(present.phrase) already was"
      + (present == .object
        ? "; a payload can share its object with a tag only if it is an object too" : "")
  }
}
