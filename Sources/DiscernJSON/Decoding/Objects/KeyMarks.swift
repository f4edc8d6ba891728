/// Bits for each member of a document, by its position, that say what became of its key.
///
/// Readers that share an object *claim* keys, so that one of them can take the rest. A reader that
/// tries several ways to decode a value *counts* the keys that each way reads, and rolls back. A key
/// that was never *seen* is unknown, unless the value around it is *excused*.
///
/// It is a pointer, valid until `destroy()`. Every position must lie in a range that was covered.
package struct KeyMarks {
  private static var claimed: UInt8 { 1 }
  /// A model asked for the key by name.
  private static var read: UInt8 { 2 }
  /// The key was taken along with all others, as by a dictionary.
  private static var kept: UInt8 { 4 }
  /// The key was read or kept. Unlike a claim, this outlasts the readers that shared its object.
  private static var seen: UInt8 { 8 }
  /// The value was dropped or left unread as a whole, so the keys inside it are not judged.
  private static var excused: UInt8 { 16 }
  private static var lasting: UInt8 { seen | excused }

  /// One change to a member's bits, which can be undone and done again.
  fileprivate struct Change: BitwiseCopyable {
    let member: UInt32
    let object: UInt32
    let before: UInt8
    let after: UInt8
  }

  /// A moment to which the marks can go back.
  package struct Checkpoint {
    fileprivate let changeCount: Int
    fileprivate let read: Int
    fileprivate let kept: Int
    fileprivate let serial: Int
  }

  /// What was marked after a checkpoint.
  package struct Tally {
    /// How many keys were asked for by name, and how many others were kept.
    package fileprivate(set) var read: Int = 0
    package fileprivate(set) var kept: Int = 0
    /// The changes that later readers need to see, and not just to count.
    fileprivate var changes: [Change] = []
    /// The other changes, if unknown keys will be looked for.
    fileprivate var others: [Change] = []

    package init() {}

    /// Whether a member of the shared object was marked.
    package var hasMembers: Bool { !changes.isEmpty }

    /// The members that were claimed or kept for the first time.
    package var takenMembers: [Int] {
      changes.filter { $0.before & KeyMarks.claimed == 0 }.map { Int($0.member) }
    }
  }

  private struct Storage {
    var bits: TrivialStack<UInt8> = TrivialStack(capacity: 256)
    /// The position that the first byte of `bits` stands for.
    var base: Int = 0
    var journal: TrivialStack<Change> = TrivialStack(capacity: 32)
    var read: Int = 0
    var kept: Int = 0
    var checkpointCount: Int = 0
    var knownKeys: [(String) -> Bool] = []
    var memo: AnyObject?
  }

  private let storage: UnsafeMutablePointer<Storage>

  init() {
    storage = .allocate(capacity: 1)
    storage.initialize(to: Storage())
  }

  func destroy() {
    storage.pointee.bits.destroy()
    storage.pointee.journal.destroy()
    storage.deinitialize(count: 1).deallocate()
  }

  func removeAll() { (storage.pointee.bits.count, storage.pointee.journal.count) = (0, 0) }

  /// Makes room for the marks of the positions in `range`.
  @inline(__always) func cover(_ range: Range<Int>) {
    if storage.pointee.bits.count == 0 { storage.pointee.base = range.lowerBound }
    if range.lowerBound < storage.pointee.base { coverStart() }
    storage.pointee.bits.extend(to: range.upperBound &- storage.pointee.base, with: 0)
  }

  @inline(never) private func coverStart() {
    var bits = TrivialStack<UInt8>(capacity: storage.pointee.base + storage.pointee.bits.count)
    bits.extend(to: storage.pointee.base, with: 0)
    for byte in storage.pointee.bits.view.buffer { bits.push(byte) }
    storage.pointee.bits.destroy()
    (storage.pointee.bits, storage.pointee.base) = (bits, 0)
  }

  private subscript(member: Int) -> UInt8 {
    @_transparent get { storage.pointee.bits[member &- storage.pointee.base] }
    @_transparent nonmutating set {
      storage.pointee.bits[member &- storage.pointee.base] = newValue
    }
  }

  // MARK: - Marking

  @inline(__always) package func isClaimed(_ member: Int) -> Bool {
    self[member] & Self.claimed != 0
  }

  func isSeen(_ member: Int) -> Bool { self[member] & Self.seen != 0 }

  func isExcused(_ value: Int) -> Bool { self[value] & Self.excused != 0 }

  @inline(__always) func release(_ member: Int) { self[member] &= ~Self.claimed }

  /// Notes that a reader in `mode` asked for a member by name.
  @inline(__always) func noteRead(_ member: Int, of object: Int, mode: ValueMode) {
    guard mode.countsReads else {
      self[member] |= Self.claimed | Self.seen
      return
    }
    countRead(member, of: object, mode: mode)
  }

  @inline(never) private func countRead(_ member: Int, of object: Int, mode: ValueMode) {
    let claim: UInt8 = mode.claimsKeys ? Self.claimed : 0
    if self[member] & (Self.read | claim) == 0 {
      storage.pointee.read &+= 1
      if self[member] & Self.kept != 0 { storage.pointee.kept &-= 1 }
    }
    add(Self.read | Self.seen | claim, to: member, of: object)
  }

  /// Notes that a member was taken along with all others.
  func noteKept(_ member: Int, of object: Int, mode: ValueMode) {
    guard mode.countsReads else { return note(Self.seen, on: member, of: object, mode: mode) }
    guard self[member] & (Self.read | Self.kept) == 0 else { return }
    storage.pointee.kept &+= 1
    add(Self.kept | Self.seen, to: member, of: object)
  }

  /// Notes that an unknown key was dealt with.
  func noteSettled(_ member: Int, of object: Int, mode: ValueMode) {
    note(Self.lasting, on: member, of: object, mode: mode)
  }

  fileprivate func excuse(_ value: Int, mode: ValueMode) {
    note(Self.excused, on: value, of: value, mode: mode)
  }

  private func note(_ bits: UInt8, on member: Int, of object: Int, mode: ValueMode) {
    if mode.countsReads { add(bits, to: member, of: object) } else { self[member] |= bits }
  }

  @inline(__always) private func add(_ bits: UInt8, to member: Int, of object: Int) {
    let before: UInt8 = self[member]
    guard before | bits != before else { return }
    self[member] = before | bits
    storage.pointee.journal.push(
      Change(
        member: UInt32(truncatingIfNeeded: member), object: UInt32(truncatingIfNeeded: object),
        before: before, after: before | bits))
  }

  // MARK: - Trials

  package func checkpoint() -> Checkpoint {
    storage.pointee.checkpointCount &+= 1
    return Checkpoint(
      changeCount: storage.pointee.journal.count, read: storage.pointee.read,
      kept: storage.pointee.kept, serial: storage.pointee.checkpointCount)
  }

  /// Whether a trial has begun inside the one that began at `checkpoint`.
  package func hasCheckpoint(after checkpoint: Checkpoint) -> Bool {
    storage.pointee.checkpointCount != checkpoint.serial
  }

  /// Undoes what was marked while `input` was tried, and gives its tally.
  @discardableResult package func rollBack(_ input: _Input, to checkpoint: Checkpoint) -> Tally {
    var tally = Tally()
    tally.read = storage.pointee.read &- checkpoint.read
    tally.kept = storage.pointee.kept &- checkpoint.kept
    (storage.pointee.read, storage.pointee.kept) = (checkpoint.read, checkpoint.kept)
    while storage.pointee.journal.count > checkpoint.changeCount {
      let change: Change = storage.pointee.journal.top
      storage.pointee.journal.count &-= 1
      self[Int(change.member)] = change.before
      let isOfInput: Bool = input.mode.claimsKeys && Int(change.object) == input.position
      if isOfInput && change.member != change.object {
        tally.changes.append(change)
      } else if isOfInput || input.mode.tracksKeys {
        tally.others.append(change)
      }
    }
    return tally
  }

  /// Marks again what a trial of `input` had marked, as far as its own mode asks for marks.
  package func replay(_ tally: Tally, for input: _Input) {
    for change in tally.others {
      note(
        change.after & Self.lasting, on: Int(change.member), of: Int(change.object),
        mode: input.mode)
    }
    guard input.mode.countsReads else {
      for change in tally.changes {
        self[Int(change.member)] |= change.after & (Self.claimed | Self.lasting)
      }
      return
    }
    storage.pointee.read &+= tally.read
    storage.pointee.kept &+= tally.kept
    for change in tally.changes {
      add(change.after, to: Int(change.member), of: Int(change.object))
    }
  }

  /// A test of a key's name from each reader that opened an object whose mode `notesKnownKeys`.
  package var knownKeys: [(String) -> Bool] {
    get { storage.pointee.knownKeys }
    nonmutating _modify { yield &storage.pointee.knownKeys }
  }

  /// A place for the outcomes of trials, which whoever runs the outermost one empties.
  package var memo: AnyObject? {
    get { storage.pointee.memo }
    nonmutating set { storage.pointee.memo = newValue }
  }
}

extension _Input {
  /// The marks of this value's document. It has them if its mode `marksKeys`.
  @inline(__always) package var marks: KeyMarks? {
    guard let session = value.session else { return context?.numbering?.marks }
    return session.marks
  }

  /// This object for readers that share it. No key is claimed, unless it was shared already.
  package func claimingKeys() -> _Input {
    guard !mode.claimsKeys else { return self }
    let (input, marks): (_Input, KeyMarks) = withMarks()
    input.forEachMemberPosition(marks.release)
    return input.with(mode.claimingKeys)
  }

  /// This value for a trial, in which the keys that are read are counted.
  package func countingReads() -> (input: _Input, marks: KeyMarks) {
    let (input, marks): (_Input, KeyMarks) = withMarks()
    return (input.with(mode.countingReads), marks)
  }

  /// This value for a decoding that ends by looking for unknown keys.
  func trackingKeys() -> _Input { withMarks().0.with(mode.trackingKeys) }

  /// Notes that the keys inside this value are left unread on purpose, or that this was reported.
  package func excuseKeys() { if mode.marksKeys { marks?.excuse(position, mode: mode) } }

  /// Claims every key of this shared object, so that no later reader takes it for unknown.
  package func claimAllKeys() {
    guard mode.claimsKeys, let marks else { return }
    forEachMemberPosition { marks.noteRead($0, of: position, mode: mode) }
  }

  /// The positions of the members that are claimed, if this object is shared.
  package var claimedMembers: [Int] {
    guard mode.claimsKeys, let marks else { return [] }
    var claimed: [Int] = []
    forEachMemberPosition { if marks.isClaimed($0) { claimed.append($0) } }
    return claimed
  }

  @inline(__always) private func withMarks() -> (_Input, KeyMarks) {
    guard let session = value.session else { return numbered() }
    let marks: KeyMarks = session.marks ?? KeyMarks()
    session.marks = marks
    marks.cover(position..<session.tape.next(after: position))
    return (self, marks)
  }

  @inline(__always) private func forEachMemberPosition(_ body: (Int) -> Void) {
    guard let node else { return context?.numbering?.members(of: position).forEach(body) ?? () }
    for (_, member) in node.members { body(member.position) }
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
}
