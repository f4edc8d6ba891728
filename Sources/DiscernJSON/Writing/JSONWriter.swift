import Foundation

/// Owns the state for writing one value: a whole document, or a nested container.
///
/// A hand-written `encode(to:)` may use its nested containers and super encoders in any order. So
/// each gets a writer of its own and a `{}` that holds its place, and is copied there when the
/// value around it closes.
final class JSONWriter {
  private struct Deferred {
    let writer: JSONWriter
    let depth: Int
    let offset: Int
    /// The index of the member that holds the place.
    let member: Int
    /// For a container under a key: how many members there were when it was last asked for.
    var lastRequest: Int?
  }

  private struct ContainerKey: Hashable {
    let serial: UInt32
    let name: String
  }

  let options: EncodingOptions
  let writer: Writer
  /// The writer that this one's value goes into, until it is there.
  private var parent: (writer: JSONWriter, depth: Int, key: any CodingKey)?
  private var deferred: [Deferred] = []
  private var containersByKey: [ContainerKey: Int] = [:]
  /// For each depth, the model's key of a member that a key strategy renamed.
  private var modelKeys: [Int: (member: Int, key: any CodingKey)] = [:]

  init(options: EncodingOptions, maxDepth: Int, capacity: Int) throws {
    self.options = options
    let buffer = try ByteBuffer(
      capacity: capacity, limit: options.limits.addressableBytes)
    writer = Writer(state: .allocate(capacity: 1))
    writer.state.initialize(
      to: WriterState(
        buffer: buffer, frames: TrivialStack(capacity: 8), members: TrivialStack(capacity: 32),
        maxDepth: maxDepth, escapesSlashes: !options.formatting.contains(.withoutEscapingSlashes),
        sortsKeys: options.formatting.contains(.sortedKeys), convertsKeys: options.convertsKeys,
        stack: ThreadState.current.pointee.stack))
    writer.state.pointee.owner = .passUnretained(self)
    writer.openValue()
  }

  deinit {
    writer.state.pointee.buffer.destroy()
    writer.state.pointee.frames.destroy()
    writer.state.pointee.members.destroy()
    writer.state.deallocate()
  }

  private var state: UnsafeMutablePointer<WriterState> { writer.state }

  /// Fails the whole encoding, for errors that cannot be thrown where they happen or must not be caught.
  func fail(with error: any Error) {
    if options.failure == nil { options.failure = error }
  }

  // MARK: - Paths

  var codingPath: [any CodingKey] { codingPath(depth: state.pointee.frames.count - 1) }

  /// The path through the last child of each of the outermost `depth` open values.
  func codingPath(depth: Int) -> [any CodingKey] {
    var reversed: [any CodingKey] = []
    var level: (writer: JSONWriter, depth: Int)? = (self, depth)
    while let (current, depth) = level {
      let count: Int = max(0, min(depth, current.state.pointee.frames.count))
      reversed += (0..<count).reversed().compactMap(current.keyOfLastChild)
      if let key: any CodingKey = current.parent?.key { reversed.append(key) }
      level = current.parent.map { ($0.writer, $0.depth) }
    }
    return reversed.reversed()
  }

  private func keyOfLastChild(atDepth depth: Int) -> (any CodingKey)? {
    let frame: Frame = state.pointee.frames[depth]
    guard frame.count > 0 else { return nil }
    guard frame.shape == .object else { return PathKey(index: frame.count - 1) }
    let member: Int = frame.firstMember + frame.count - 1
    let name: String = state.pointee.key(ofMember: member).unescaped() ?? ""
    let original: (member: Int, key: any CodingKey)? = modelKeys[depth]
    return original?.member == Int(state.pointee.members[member].keyStart)
      ? original?.key : PathKey(name)
  }

  /// Keeps the model's key of the member that was just begun.
  func remember(_ key: any CodingKey) {
    modelKeys[state.pointee.frames.count - 1] = (Int(state.pointee.members.top.keyStart), key)
  }

  // MARK: - Nested containers

  /// The container that was made before under `name` in the top object.
  func container(named name: String) -> JSONWriter? {
    let key = ContainerKey(serial: state.pointee.frames.top.serial, name: name)
    guard let index: Int = containersByKey[key], index < deferred.count else { return nil }
    deferred[index].lastRequest = state.pointee.members.count
    return deferred[index].writer
  }

  /// A writer for the element or member that was just begun. With a `name`, it can be asked for again.
  func deferValue(for key: any CodingKey, name: String? = nil) throws -> JSONWriter {
    let depth: Int = state.pointee.frames.count - 1
    let child = try JSONWriter(
      options: options, maxDepth: state.pointee.maxDepth - depth - 1, capacity: 64)
    let offset: Int = state.pointee.buffer.count
    try state.pointee.buffer.append(ByteView("{}"))
    child.parent = (self, depth, key)
    if let name {
      containersByKey[ContainerKey(serial: state.pointee.frames.top.serial, name: name)] =
        deferred.count
    }
    let members: Int = state.pointee.members.count
    deferred.append(
      Deferred(
        writer: child, depth: depth, offset: offset, member: members - 1,
        lastRequest: name == nil ? nil : members))
    state.pointee.frames.top.hasDeferred = true
    return child
  }

  /// Closes the nested containers of the top value, and copies each into its place.
  func placeDeferred() throws {
    let depth: Int = state.pointee.frames.count - 1
    let first: Int = (deferred.lastIndex { $0.depth != depth } ?? -1) + 1
    guard first < deferred.count else { return }
    if state.pointee.stack.isLow { throw writer.tooDeep() }
    if state.pointee.frames.top.shape == .object { try checkContainersAreAlone(deferred[first...]) }
    let start: Int = deferred[first].offset
    let tail: [UInt8] = Array(state.pointee.buffer.view.buffer[start...])
    var copied = 0
    var member: Int = deferred[first].member + 1
    state.pointee.buffer.count = start
    func copyTail(upTo end: Int) throws {
      let shift: Int = state.pointee.buffer.count - (start + copied)
      while member < state.pointee.members.count,
        Int(state.pointee.members[member].keyStart) < start + end
      {
        state.pointee.members[member].keyStart &+= UInt32(truncatingIfNeeded: shift)
        member += 1
      }
      try tail[copied..<end].withUnsafeBufferPointer {
        try state.pointee.buffer.append(ByteView($0))
      }
      copied = end + 2
    }
    for entry in deferred[first...] { try entry.writer.writer.closeValue() }
    for entry in deferred[first...] {
      try copyTail(upTo: entry.offset - start)
      try state.pointee.buffer.append(entry.writer.state.pointee.buffer.view)
    }
    try copyTail(upTo: tail.count)
    discardDeferred(from: start)
  }

  /// A container that is asked for after a value took its key would silently replace that value.
  private func checkContainersAreAlone(_ entries: ArraySlice<Deferred>) throws {
    guard writer.hasRepeatedKey() else { return }
    var membersByKey: [Writer.WrittenKey: [Int]] = [:]
    for member in state.pointee.frames.top.firstMember..<state.pointee.members.count {
      membersByKey[Writer.WrittenKey(text: state.pointee.key(ofMember: member)), default: []]
        .append(member)
    }
    for entry in entries {
      let key: ByteView = state.pointee.key(ofMember: entry.member)
      guard let request: Int = entry.lastRequest,
        membersByKey[Writer.WrittenKey(text: key)]?.contains(where: {
          $0 != entry.member && $0 < request
        }) == true
      else { continue }
      throw writer.failure(
        "a nested container was asked for under \(key.string.quotedForMessage()), which already has a value",
        depth: state.pointee.frames.count - 1)
    }
  }

  /// Lets go of the nested containers from `offset` on, and of theirs, so that no cycle is left.
  func discardDeferred(from offset: Int) {
    var pending: [JSONWriter] = []
    while let last: Deferred = deferred.last, last.offset >= offset {
      pending.append(deferred.removeLast().writer)
    }
    if deferred.isEmpty { containersByKey.removeAll() }
    while let child: JSONWriter = pending.popLast() {
      pending += child.deferred.map(\.writer)
      child.deferred = []
      child.parent = nil
      child.state.pointee.frames.count = 0
    }
  }
}
