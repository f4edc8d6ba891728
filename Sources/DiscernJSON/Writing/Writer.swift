/// The compact text of a document so far, and the values that are still open.
///
/// Values go straight into one buffer. What cannot be written in order (a key that comes twice,
/// sorted keys, nested containers used in turns) is put right when its container closes.
///
/// It is a pointer, so that passing it around costs no reference counting. It is valid while its
/// `JSONWriter` is.
@usableFromInline
struct Writer {
  private struct Storage {
    var buffer: ByteBuffer
    var openValues: TrivialStack<OpenValue> = TrivialStack(capacity: 8)
    var members: TrivialStack<Member> = TrivialStack(capacity: 32)
    var notes: TrivialStack<ObjectEditor.Note>?
    var lastSerial: UInt32 = 0
    let maxDepth: Int
    let escapesSlashes: Bool
    let sortsKeys: Bool
    let keyConversion: KeyConversion
    let caches: ThreadCaches
    let stack: StackBounds
    let call: Int
    var owner: Unmanaged<JSONWriter>?
  }

  private let storage: UnsafeMutablePointer<Storage>

  init(options: EncodingOptions, maxDepth: Int, capacity: Int) throws {
    let buffer = try ByteBuffer(capacity: capacity, limit: options.limits.addressableBytes)
    storage = .allocate(capacity: 1)
    storage.initialize(
      to: Storage(
        buffer: buffer, maxDepth: maxDepth,
        escapesSlashes: !options.formatting.contains(.withoutEscapingSlashes),
        sortsKeys: options.formatting.contains(.sortedKeys), keyConversion: options.keyConversion,
        caches: options.thread.caches, stack: options.thread.caches.stack, call: options.call))
  }

  func destroy() {
    buffer.destroy()
    openValues.destroy()
    members.destroy()
    notes?.destroy()
    storage.deallocate()
  }

  var buffer: ByteBuffer {
    @_transparent get { storage.pointee.buffer }
    @_transparent nonmutating _modify { yield &storage.pointee.buffer }
  }

  /// From the outermost in. Never empty while a value is being written.
  var openValues: TrivialStack<OpenValue> {
    @_transparent get { storage.pointee.openValues }
    @_transparent nonmutating _modify { yield &storage.pointee.openValues }
  }

  /// The innermost open value.
  var top: OpenValue {
    @_transparent get { storage.pointee.openValues.top }
    @_transparent nonmutating _modify { yield &storage.pointee.openValues.top }
  }

  /// The members of all open objects.
  var members: TrivialStack<Member> {
    @_transparent get { storage.pointee.members }
    @_transparent nonmutating _modify { yield &storage.pointee.members }
  }

  /// The notes on all open objects. Nil until one is edited.
  var notes: TrivialStack<ObjectEditor.Note>? {
    @_transparent get { storage.pointee.notes }
    @_transparent nonmutating _modify { yield &storage.pointee.notes }
  }

  var owner: JSONWriter? {
    @inline(__always) get { storage.pointee.owner?.takeUnretainedValue() }
    nonmutating set { storage.pointee.owner = newValue.map(Unmanaged.passUnretained) }
  }

  /// How many containers may still be opened around a value of this writer.
  @_transparent var maxDepth: Int { storage.pointee.maxDepth }
  /// Whether the top value may hold an array or an object.
  @_transparent var mayNest: Bool { openValues.count < maxDepth }
  @_transparent var escapesSlashes: Bool { storage.pointee.escapesSlashes }
  @_transparent var sortsKeys: Bool { storage.pointee.sortsKeys }
  @_transparent var keyConversion: KeyConversion { storage.pointee.keyConversion }
  @_transparent var caches: ThreadCaches { storage.pointee.caches }
  @_transparent var stack: StackBounds { storage.pointee.stack }

  @_transparent var call: Int { storage.pointee.call }

  // MARK: - Values

  @usableFromInline func openValue() {
    storage.pointee.lastSerial &+= 1
    openValues.push(OpenValue(serial: storage.pointee.lastSerial, firstMember: members.count))
  }

  /// Ends the top value. One that got nothing is an empty object, as in Foundation.
  @usableFromInline func closeValue() throws { try inlinedCloseValue() }

  @_transparent func inlinedCloseValue() throws {
    let value: OpenValue = top
    guard value.shape == .object || value.shape == .array, !value.hasDeferred, !value.mayRepeatKeys,
      !sortsKeys, buffer.hasRoom(for: 1)
    else { return try closeUnusualValue() }
    members.count = value.firstMember
    openValues.count &-= 1
    buffer.uncheckedAppend(value.shape == .object ? 0x7D : 0x5D)
  }

  @inline(never) private func closeUnusualValue() throws {
    if top.hasDeferred { try owner?.placeDeferred() }
    switch top.shape {
    case .scalar: break
    case .array: try buffer.append(0x5D)
    case .empty:
      try begin(.object)
      try buffer.append(0x7D)
    case .object:
      if top.count > 1 && (sortsKeys || (top.mayRepeatKeys && hasRepeatedKey())) {
        try rewriteMembers()
      }
      try buffer.append(0x7D)
      members.count = top.firstMember
    }
    openValues.count &-= 1
  }

  /// Gives the top value a shape. An array or object that was begun before goes on.
  @inline(__always) func begin(_ shape: ValueShape) throws {
    guard top.shape == .empty else { return try resume(shape) }
    top.shape = shape
    guard shape != .scalar else { return }
    if openValues.count > maxDepth || stack.isLow { throw tooDeep() }
    try buffer.append(shape == .array ? 0x5B : 0x7B)
  }

  @inline(never) private func resume(_ shape: ValueShape) throws {
    guard top.shape == shape, shape != .scalar else {
      throw failure(shape.clash(with: top.shape), depth: openValues.count - 1)
    }
    if stack.isLow { throw tooDeep() }
    if !top.isEdited { top.mayRepeatKeys = true }
  }

  /// Makes an object of the top value if a model wrote nothing to it, as Foundation does.
  @inline(__always) func fillIfEmpty() throws { if top.shape == .empty { try begin(.object) } }

  @usableFromInline func beginArray() throws { try begin(.array) }

  @usableFromInline @inline(__always) func beginElement() throws {
    if top.count != 0 { try buffer.append(0x2C) }
    top.count &+= 1
  }

  /// Lets `body` append to a local copy of the buffer, which stays in registers: stores of bytes
  /// could otherwise alias its fields.
  @_transparent func withBuffer(_ body: (inout ByteBuffer) throws -> Void) rethrows {
    var local: ByteBuffer = buffer
    defer { buffer.update(from: local) }
    try body(&local)
  }

  // MARK: - Errors

  @inline(never) func tooDeep() -> any Error {
    let limit: Int = owner?.options.limits.maxDepth ?? 0
    let error: EncodingError = failure(
      stack.isLow
        ? StackBounds.exhaustedMessage
        : "arrays and objects are nested deeper than the limit of \(limit)",
      depth: openValues.count - 1)
    owner?.fail(with: error)
    return error
  }

  /// An error about the value at `depth`. By default, that is the value being appended.
  @inline(never) func failure(_ message: String, value: Any = (), depth: Int? = nil)
    -> EncodingError
  {
    let path: [any CodingKey] = owner?.codingPath(depth: depth ?? openValues.count) ?? []
    return .invalidValue(value, .init(codingPath: path, debugDescription: message))
  }
}
