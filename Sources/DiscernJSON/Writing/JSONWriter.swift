import Foundation

/// Owns the `Writer` of one value: a whole document, or a nested container.
///
/// A hand-written `encode(to:)` may use its nested containers and super encoders in any order. So
/// each gets a writer of its own and a `{}` that holds its place, and is copied there when the
/// value around it closes.
final class JSONWriter {
  private struct Deferred {
    let writer: JSONWriter
    let depth: Int
    /// Where its `{}` stands.
    let offset: Int
    /// The index of the member that holds the place.
    let member: Int
  }

  /// The last member of each key in a large object, among its first `count`. An entry may be left
  /// from a member that was undone.
  private struct MemberIndex {
    let serial: UInt32
    var count: Int
    var members: [String: Int] = [:]
  }

  let options: EncodingOptions
  let writer: Writer
  /// What the writer's notes refer to, by their index.
  var noteSubjects: [Int: AnyObject] = [:]
  /// The writer that this one's value goes into, until it is there.
  private var parent: (writer: JSONWriter, depth: Int, key: any CodingKey)?
  /// In the order of their offsets.
  private var deferred: [Deferred] = []
  private var indexesByDepth: [Int: MemberIndex] = [:]
  /// For each depth, the model's key of a member that a custom key strategy renamed.
  private var modelKeys: [Int: (member: Int, key: any CodingKey)] = [:]

  init(options: EncodingOptions, maxDepth: Int, capacity: Int) throws {
    self.options = options
    writer = try Writer(options: options, maxDepth: maxDepth, capacity: capacity)
    writer.owner = self
    writer.openValue()
  }

  deinit { writer.destroy() }

  /// Fails the whole encoding, for errors that cannot be thrown where they happen or must not be caught.
  func fail(with error: any Error) {
    if options.failure == nil { options.failure = error }
  }

  // MARK: - Paths

  var codingPath: [any CodingKey] { codingPath(depth: writer.openValues.count - 1) }

  /// The path through the last child of each of the outermost `depth` open values.
  func codingPath(depth: Int) -> [any CodingKey] {
    var reversed: [any CodingKey] = []
    var level: (writer: JSONWriter, depth: Int)? = (self, depth)
    while let (current, depth) = level {
      let count: Int = max(0, min(depth, current.writer.openValues.count))
      reversed += (0..<count).reversed().compactMap(current.keyOfLastChild)
      if let key: any CodingKey = current.parent?.key { reversed.append(key) }
      level = current.parent.map { ($0.writer, $0.depth) }
    }
    return reversed.reversed()
  }

  private func keyOfLastChild(atDepth depth: Int) -> (any CodingKey)? {
    let value: OpenValue = writer.openValues[depth]
    guard value.count > 0 else { return nil }
    guard value.shape == .object else { return PathKey(index: value.count - 1) }
    let member: Int = value.firstMember + value.count - 1
    if let renamed = modelKeys[depth], renamed.member == Int(writer.members[member].keyStart) {
      return renamed.key
    }
    let wireName: String = writer.key(ofMember: member).unescaped() ?? ""
    var name: String = wireName
    let slot = Int(value.renamingSlot)
    if slot != 0, writer.caches.toSnakeCase.converted(in: slot).string == wireName {
      name = writer.caches.toSnakeCase.original(in: slot).string
    }
    return (value.keyType as? any CodingKey.Type)?.init(stringValue: name)
      ?? PathKey(wireName, knownAs: name)
  }

  /// Keeps the model's key of the member that was just begun.
  func remember(_ key: any CodingKey) {
    modelKeys[writer.openValues.count - 1] = (Int(writer.members.top.keyStart), key)
  }

  // MARK: - Nested containers

  /// A writer for the element or member that was just begun.
  func deferValue(for key: any CodingKey) throws -> JSONWriter {
    let depth: Int = writer.openValues.count - 1
    let child = try JSONWriter(
      options: options, maxDepth: writer.maxDepth - depth - 1, capacity: 64)
    let offset: Int = writer.buffer.count
    try writer.buffer.append(ByteView("{}"))
    child.parent = (self, depth, key)
    deferred.append(
      Deferred(writer: child, depth: depth, offset: offset, member: writer.members.count - 1))
    writer.top.hasDeferred = true
    return child
  }

  /// A writer for a container in the member that was just begun. As in Foundation, it goes on with
  /// the container, object or array that the key has already.
  func deferContainer(_ shape: ValueShape, for key: any CodingKey) throws -> JSONWriter {
    guard let earlier: Int = memberWithKeyOfLast() else { return try deferValue(for: key) }
    let offset: Int = writer.members[earlier].valueStart
    let index: Int = firstDeferred(from: offset)
    if index < deferred.count, deferred[index].offset == offset {
      writer.removeMembers(from: writer.members.count - 1)
      return deferred[index].writer
    }
    let present = EncodedValue(writer.value(ofMember: earlier))
    guard present.shape == shape else {
      if writer.top.isEdited { return try deferValue(for: key) }
      throw writer.failure(shape.clash(with: present.shape))
    }
    let child: JSONWriter = try deferValue(for: key)
    try child.writer.begin(shape)
    for (key, value) in try present.children() {
      if shape == .object {
        try child.writer.beginMember(key)
      } else {
        try child.writer.beginElement()
      }
      try value._append(to: _Output(child.writer))
    }
    return child
  }

  /// The latest other member of the top object that has the key of its last.
  private func memberWithKeyOfLast() -> Int? {
    let (top, last): (OpenValue, Int) = (writer.top, writer.members.count - 1)
    let key: ByteView = writer.key(ofMember: last)
    guard top.count > 32 else { return writer.lastMember(withKey: key, in: top.firstMember..<last) }
    var index: MemberIndex? = indexesByDepth.removeValue(forKey: writer.openValues.count)
    if index?.serial != top.serial {
      index = MemberIndex(serial: top.serial, count: top.firstMember)
    }
    for member in min(index?.count ?? last, last)..<last {
      index?.members[writer.key(ofMember: member).string] = member
    }
    index?.count = last
    indexesByDepth[writer.openValues.count] = index
    guard let found: Int = index?.members[key.string] else { return nil }
    return found < last && writer.key(ofMember: found) == key
      ? found : writer.lastMember(withKey: key, in: top.firstMember..<last)
  }

  /// The index of the first nested container at or behind `offset`.
  private func firstDeferred(from offset: Int) -> Int {
    var (low, high) = (0, deferred.count)
    while low < high {
      let middle: Int = (low + high) / 2
      if deferred[middle].offset < offset { low = middle + 1 } else { high = middle }
    }
    return low
  }

  /// Closes the nested containers of the top value from `offset` on, and copies each into its place.
  func placeDeferred(from offset: Int = 0) throws {
    let depth: Int = writer.openValues.count - 1
    let first: Int = max(
      (deferred.lastIndex { $0.depth != depth } ?? -1) + 1, firstDeferred(from: offset))
    guard first < deferred.count else { return }
    if writer.stack.isLow { throw writer.tooDeep() }
    for entry in deferred[first...] { try entry.writer.writer.closeValue() }
    let start: Int = deferred[first].offset
    let tail = Array(writer.buffer.view.buffer[start...])
    var copied = 0
    var member: Int = deferred[first].member + 1
    writer.buffer.count = start
    func copyTail(upTo end: Int) throws {
      let shift: Int = writer.buffer.count - (start + copied)
      while member < writer.members.count, Int(writer.members[member].keyStart) < start + end {
        writer.members[member].keyStart &+= UInt32(truncatingIfNeeded: shift)
        member += 1
      }
      try tail[copied..<end].withUnsafeBufferPointer { try writer.buffer.append(ByteView($0)) }
      copied = end + 2
    }
    for entry in deferred[first...] {
      try copyTail(upTo: entry.offset - start)
      try writer.buffer.append(entry.writer.writer.buffer.view)
    }
    try copyTail(upTo: tail.count)
    discardDeferred(from: start)
  }

  /// Lets go of the nested containers from `offset` on, and of theirs, so that no cycle is left.
  func discardDeferred(from offset: Int) {
    var pending: [JSONWriter] = []
    while let last: Deferred = deferred.last, last.offset >= offset {
      pending.append(deferred.removeLast().writer)
    }
    while let child: JSONWriter = pending.popLast() {
      pending += child.deferred.map(\.writer)
      child.deferred = []
      child.parent = nil
      child.writer.openValues.count = 0
    }
  }

  /// Says that the top object's members from `member` on are no longer those that they were.
  func forgetMembers(from member: Int) {
    guard !indexesByDepth.isEmpty, let count = indexesByDepth[writer.openValues.count]?.count else {
      return
    }
    indexesByDepth[writer.openValues.count]?.count = min(count, member)
  }
}
