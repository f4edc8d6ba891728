/// What can be recorded about a value of a document, and about the key that it stands under.
@usableFromInline
package enum KeyFlag {
  /// A model asked for the key by name.
  @inlinable static var read: UInt8 { 1 }
  /// The key was taken along with all others, as by a dictionary.
  @inlinable static var kept: UInt8 { 2 }
  /// The value is an object that `ReadCounts.objects` has counted.
  @inlinable static var counted: UInt8 { 4 }
  /// The key was read or kept, so it is not unknown.
  @inlinable package static var seen: UInt8 { 8 }
  /// The value was dropped or skipped as a whole, so the keys inside it are not reported as unknown.
  @inlinable package static var exempt: UInt8 { 16 }
  /// One of the readers that share an object has read the key, so it is not left over.
  @inlinable package static var claimed: UInt8 { 32 }
  /// The claim is on all of the value, and not only on what a path reads from it.
  @inlinable package static var whole: UInt8 { 64 }
  /// A path leads into the value, whose members or elements therefore have claims of their own.
  @inlinable package static var opened: UInt8 { 128 }
}

/// Records which keys of a document were read, in a byte of `KeyFlag`s for each position.
///
/// Containers and records set the flags, and the report of unknown keys looks at them. While a value's
/// mode `countsReads`, the keys are also counted, and each change is logged so that it can be undone.
/// When to undo, and who gets the keys that are left over, is for `DiscernModels` to decide.
///
/// It is a pointer, valid until `destroy()`. Every position must lie in a range that was covered.
package struct KeyMarks {
  /// One change to the flags of `member`, which stands in `object`.
  package struct Change: BitwiseCopyable {
    package let member: UInt32
    package let object: UInt32
    package let before: UInt8
    package let after: UInt8
  }

  private struct Storage {
    var flags: TrivialStack<UInt8> = TrivialStack(capacity: 256)
    /// The position that the first byte of `flags` stands for.
    var base: Int = 0
    var changes: TrivialStack<Change> = TrivialStack(capacity: 32)
    var counts: ReadCounts = ReadCounts()
    var claimOnRead: UInt8 = KeyFlag.claimed | KeyFlag.whole
    var knownKeys: [(String) -> Bool] = []
    var leftoverRules: (any LeftoverRules.Type)?
    var attachment: AnyObject?
  }

  private let storage: UnsafeMutablePointer<Storage>

  init() {
    storage = .allocate(capacity: 1)
    storage.initialize(to: Storage())
  }

  func destroy() {
    storage.pointee.flags.destroy()
    storage.pointee.changes.destroy()
    storage.deinitialize(count: 1).deallocate()
  }

  func removeAll() { (storage.pointee.flags.count, storage.pointee.changes.count) = (0, 0) }

  /// Makes room for the flags of the positions in `range`.
  @inline(__always) func cover(_ range: Range<Int>) {
    if storage.pointee.flags.count == 0 { storage.pointee.base = range.lowerBound }
    if range.lowerBound < storage.pointee.base { coverStart() }
    storage.pointee.flags.extend(to: range.upperBound &- storage.pointee.base, with: 0)
  }

  @inline(never) private func coverStart() {
    var flags = TrivialStack<UInt8>(capacity: storage.pointee.base + storage.pointee.flags.count)
    flags.extend(to: storage.pointee.base, with: 0)
    for byte in storage.pointee.flags.view.buffer { flags.push(byte) }
    storage.pointee.flags.destroy()
    (storage.pointee.flags, storage.pointee.base) = (flags, 0)
  }

  // MARK: - Flags

  /// The flags of a position. Setting them this way is not logged.
  package subscript(position: Int) -> UInt8 {
    @_transparent get { storage.pointee.flags[position &- storage.pointee.base] }
    @_transparent nonmutating set {
      storage.pointee.flags[position &- storage.pointee.base] = newValue
    }
  }

  @inline(__always) package func has(_ flag: UInt8, at position: Int) -> Bool {
    self[position] & flag != 0
  }

  /// Whether paths have claimed a part of the value, and nothing has claimed the rest.
  package func isClaimedInPart(_ member: Int) -> Bool {
    self[member] & (KeyFlag.whole | KeyFlag.opened) == KeyFlag.opened
  }

  @inline(__always) func isUnclaimed(_ member: Int, orPart: Bool) -> Bool {
    !has(KeyFlag.claimed, at: member) || (orPart && isClaimedInPart(member))
  }

  /// Sets flags without counting a key. The change is logged if `mode` counts reads.
  package func add(_ flags: UInt8, to member: Int, of object: Int, mode: ValueMode) {
    if mode.countsReads { log(flags, on: member, of: object) } else { self[member] |= flags }
  }

  /// Clears flags on each member of `object`. That is not logged.
  package func remove(_ flags: UInt8, fromMembersOf object: _Input) {
    object.forEachMemberPosition { self[$0] &= ~flags }
  }

  /// The claim that `noteRead` puts on a key.
  package var claimOnRead: UInt8 {
    get { storage.pointee.claimOnRead }
    nonmutating set { storage.pointee.claimOnRead = newValue }
  }

  /// Notes that a reader in `mode` asked for a member by name.
  @inline(__always) package func noteRead(_ member: Int, of object: Int, mode: ValueMode) {
    guard mode.countsReads else {
      self[member] |= storage.pointee.claimOnRead | KeyFlag.seen
      return
    }
    countRead(member, of: object, mode: mode)
  }

  @inline(never) private func countRead(_ member: Int, of object: Int, mode: ValueMode) {
    let claim: UInt8 = mode.claimsKeys ? storage.pointee.claimOnRead : 0
    if !has(KeyFlag.read | claim & KeyFlag.claimed, at: member) {
      storage.pointee.counts.read &+= 1
      if has(KeyFlag.kept, at: member) { storage.pointee.counts.kept &-= 1 }
      count(object)
    }
    log(KeyFlag.read | KeyFlag.seen | claim, on: member, of: object)
  }

  /// Notes that a member was taken along with all others.
  func noteKept(_ member: Int, of object: Int, mode: ValueMode) {
    guard mode.countsReads else { return add(KeyFlag.seen, to: member, of: object, mode: mode) }
    guard !has(KeyFlag.read | KeyFlag.kept, at: member) else { return }
    storage.pointee.counts.kept &+= 1
    count(object)
    log(KeyFlag.kept | KeyFlag.seen, on: member, of: object)
  }

  /// Notes that an unknown or repeated key was reported, so that it is not reported again.
  func noteReported(_ member: Int, of object: Int, mode: ValueMode) {
    add(KeyFlag.seen | KeyFlag.exempt, to: member, of: object, mode: mode)
  }

  // MARK: - Counts and the log

  package var counts: ReadCounts {
    get { storage.pointee.counts }
    nonmutating set { storage.pointee.counts = newValue }
  }

  @inline(__always) private func count(_ object: Int) {
    guard !has(KeyFlag.counted, at: object) else { return }
    storage.pointee.counts.objects &+= 1
    log(KeyFlag.counted, on: object, of: object)
  }

  @inline(__always) private func log(_ flags: UInt8, on member: Int, of object: Int) {
    let before: UInt8 = self[member]
    guard before | flags != before else { return }
    self[member] = before | flags
    storage.pointee.changes.push(
      Change(
        member: UInt32(truncatingIfNeeded: member), object: UInt32(truncatingIfNeeded: object),
        before: before, after: before | flags))
  }

  package var changeCount: Int { storage.pointee.changes.count }

  /// Undoes all but the first `count` changes, and shows each to `visit`, from the last one back.
  @inline(__always) package func undoChanges(after count: Int, visit: (Change) -> Void) {
    while storage.pointee.changes.count > count {
      let change: Change = storage.pointee.changes.top
      storage.pointee.changes.count &-= 1
      self[Int(change.member)] = change.before
      visit(change)
    }
  }

  /// The same with no call for each change.
  package func undoChanges(after count: Int) { undoChanges(after: count) { _ in } }

  // MARK: - For the module above

  /// A test of a key's name from each reader that opened an object whose mode `notesKnownKeys`.
  package var knownKeys: [(String) -> Bool] {
    get { storage.pointee.knownKeys }
    nonmutating _modify { yield &storage.pointee.knownKeys }
  }

  /// Set by whoever makes an object shared.
  package var leftoverRules: (any LeftoverRules.Type)? {
    get { storage.pointee.leftoverRules }
    nonmutating set { storage.pointee.leftoverRules = newValue }
  }

  /// What `DiscernModels` keeps about this document until the call ends.
  package var attachment: AnyObject? {
    get { storage.pointee.attachment }
    nonmutating set { storage.pointee.attachment = newValue }
  }
}

/// Decides what a dictionary or a `JSONValue` gets of an object that it shares with other readers.
package protocol LeftoverRules {
  /// The members that the other readers have left.
  static func take(from object: _Input) throws -> [JSONValue.Member]
  /// Claims the members that no other reader has, after a dictionary has decoded them.
  static func claimAll(in object: _Input)
}

extension _Input {
  /// The marks of this value's document. It has them if its mode `marksKeys`.
  @inline(__always) package var marks: KeyMarks? {
    guard let session = value.session else { return context?.numbering?.marks }
    return session.marks
  }

  /// The marks, made if need be, with room for everything inside this value.
  @inline(__always) package func withMarks() -> (input: _Input, marks: KeyMarks) {
    guard let session = value.session else { return numbered() }
    let marks: KeyMarks = session.marks ?? KeyMarks()
    session.marks = marks
    marks.cover(position..<session.tape.next(after: position))
    return (self, marks)
  }

  /// This value in a mode that counts the keys that are read.
  package func countingReads() -> (input: _Input, marks: KeyMarks) {
    let (input, marks): (_Input, KeyMarks) = withMarks()
    return (input.with(mode.countingReads), marks)
  }

  /// This value for a decoding that ends by looking for unknown keys.
  func trackingKeys() -> _Input { withMarks().input.with(mode.trackingKeys) }

  /// Notes that the keys inside this value are left unread on purpose, or that this was reported.
  package func exemptKeys() {
    if mode.marksKeys { marks?.add(KeyFlag.exempt, to: position, of: position, mode: mode) }
  }

  @inline(__always) package func forEachMemberPosition(_ body: (Int) -> Void) {
    guard let node else { return context?.numbering?.members(of: position).forEach(body) ?? () }
    for (_, member) in node.members { body(member.position) }
  }

  package func forEachElementPosition(_ body: (Int) -> Void) {
    guard let node else { return context?.numbering?.elements(of: position).forEach(body) ?? () }
    for element in node.elements { body(element.position) }
  }

  /// The member at a position of the tape, which a model asked for by name.
  @_transparent func readMember(at member: Int, in session: SessionHandle) -> TapeValue {
    if _slowPath(mode.marksKeys) { session.marks?.noteRead(member, of: position, mode: mode) }
    return TapeValue(session, position: member, mode: mode.ofMembers(base: session.baseMode))
  }

  /// A member on the tape that is taken along with all others.
  @_transparent func keepMember(_ member: JSONNode, mode memberMode: ValueMode) -> _Input {
    if mode.marksKeys { marks?.noteKept(member.position, of: position, mode: mode) }
    return _Input(TapeValue(value.session, position: member.position, mode: memberMode))
  }

  /// What the other readers have left of this shared object.
  func leftovers() throws -> JSONValue {
    guard let rules: any LeftoverRules.Type = marks?.leftoverRules else {
      return try JSONValue(_from: with(mode.unshared))
    }
    return JSONValue(members: try rules.take(from: self))
  }

  func claimUnclaimedKeys() { marks?.leftoverRules?.claimAll(in: self) }
}
