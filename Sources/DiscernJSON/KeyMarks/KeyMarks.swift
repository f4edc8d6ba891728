/// Bits for each member of a document, by its position, that say what became of its key.
///
/// Readers that share an object *claim* keys, so that one of them can take the rest. A reader that
/// tries several ways to decode a value *counts* the keys that each way reads, and rolls back. A key
/// that was never *seen* is unknown, unless the value around it is *exempt*.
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
  private static var exempt: UInt8 { 16 }
  /// The value is an object of which a trial has taken a key.
  private static var entered: UInt8 { 32 }
  /// The key was claimed with all of its value, and not only as a step of a path.
  private static var whole: UInt8 { 64 }
  /// A path leads into the value, whose members or elements therefore have claims of their own.
  private static var opened: UInt8 { 128 }
  private static var ownership: UInt8 { claimed | whole | opened }
  private static var lasting: UInt8 { seen | exempt }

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
    fileprivate let counts: ReadCounts
    fileprivate let serial: Int
  }

  /// What was marked after a checkpoint.
  package struct Tally {
    package fileprivate(set) var counts: ReadCounts = ReadCounts()
    /// The changes that later readers need to see, and not just to count.
    fileprivate var changes: [Change] = []
    /// The other changes, if unknown keys will be looked for or paths have made them.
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
    var counts: ReadCounts = ReadCounts()
    /// What reading a key of a shared object claims.
    var claim: UInt8 = KeyMarks.claimed | KeyMarks.whole
    var checkpointCount: Int = 0
    var knownKeys: [(String) -> Bool] = []
    var memo: TrialMemo?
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

  /// Whether paths have claimed a part of the value, and nothing has claimed the rest.
  func isClaimedInPart(_ member: Int) -> Bool {
    self[member] & (Self.whole | Self.opened) == Self.opened
  }

  @inline(__always) func isUnclaimed(_ member: Int, orPart: Bool) -> Bool {
    !isClaimed(member) || (orPart && isClaimedInPart(member))
  }

  func isOpened(_ value: Int) -> Bool { self[value] & Self.opened != 0 }

  func isSeen(_ member: Int) -> Bool { self[member] & Self.seen != 0 }

  func isRead(_ member: Int) -> Bool { self[member] & Self.read != 0 }

  func isExempt(_ value: Int) -> Bool { self[value] & Self.exempt != 0 }

  @inline(__always) func release(_ member: Int) { self[member] &= ~Self.ownership }

  /// Claims a value without counting it as read.
  func claim(_ value: Int, in container: Int, whole: Bool = true, mode: ValueMode) {
    note(whole ? Self.claimed | Self.whole : Self.claimed, on: value, of: container, mode: mode)
  }

  func noteOpened(_ value: Int, mode: ValueMode) {
    note(Self.opened, on: value, of: value, mode: mode)
  }

  /// Runs a look-up of a step of a path, which claims its key but not yet its value.
  package func findingStep<Value>(_ find: () throws -> Value) rethrows -> Value {
    let usual: UInt8 = storage.pointee.claim
    storage.pointee.claim = Self.claimed
    defer { storage.pointee.claim = usual }
    return try find()
  }

  /// Runs `read` as if nothing had claimed a member.
  package func withoutClaim<Value>(on member: _Input, _ read: () throws -> Value) rethrows -> Value
  {
    let claims: UInt8 = self[member.position] & Self.ownership
    release(member.position)
    defer { self[member.position] |= claims }
    return try read()
  }

  /// Notes that a reader in `mode` asked for a member by name.
  @inline(__always) func noteRead(_ member: Int, of object: Int, mode: ValueMode) {
    guard mode.countsReads else {
      self[member] |= storage.pointee.claim | Self.seen
      return
    }
    countRead(member, of: object, mode: mode)
  }

  @inline(never) private func countRead(_ member: Int, of object: Int, mode: ValueMode) {
    let claim: UInt8 = mode.claimsKeys ? storage.pointee.claim : 0
    if self[member] & (Self.read | claim & Self.claimed) == 0 {
      storage.pointee.counts.read &+= 1
      if self[member] & Self.kept != 0 { storage.pointee.counts.kept &-= 1 }
      enter(object)
    }
    add(Self.read | Self.seen | claim, to: member, of: object)
  }

  /// Notes that a member was taken along with all others.
  func noteKept(_ member: Int, of object: Int, mode: ValueMode) {
    guard mode.countsReads else { return note(Self.seen, on: member, of: object, mode: mode) }
    guard self[member] & (Self.read | Self.kept) == 0 else { return }
    storage.pointee.counts.kept &+= 1
    enter(object)
    add(Self.kept | Self.seen, to: member, of: object)
  }

  @inline(__always) private func enter(_ object: Int) {
    guard self[object] & Self.entered == 0 else { return }
    storage.pointee.counts.objects &+= 1
    add(Self.entered, to: object, of: object)
  }

  /// Notes that a trial has lost digits of a number.
  func noteRounded() { storage.pointee.counts.rounded &+= 1 }

  /// Notes that an unknown key was dealt with.
  func noteSettled(_ member: Int, of object: Int, mode: ValueMode) {
    note(Self.lasting, on: member, of: object, mode: mode)
  }

  fileprivate func markExempt(_ value: Int, mode: ValueMode) {
    note(Self.exempt, on: value, of: value, mode: mode)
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
      changeCount: storage.pointee.journal.count, counts: storage.pointee.counts,
      serial: storage.pointee.checkpointCount)
  }

  /// Whether a trial has begun inside the one that began at `checkpoint`.
  package func hasCheckpoint(after checkpoint: Checkpoint) -> Bool {
    storage.pointee.checkpointCount != checkpoint.serial
  }

  /// Undoes what was marked while `input` was tried, and gives its tally.
  @discardableResult package func rollBack(_ input: _Input, to checkpoint: Checkpoint) -> Tally {
    var tally = Tally()
    tally.counts = storage.pointee.counts
    tally.counts.add(checkpoint.counts, times: -1)
    storage.pointee.counts = checkpoint.counts
    while storage.pointee.journal.count > checkpoint.changeCount {
      let change: Change = storage.pointee.journal.top
      storage.pointee.journal.count &-= 1
      self[Int(change.member)] = change.before
      let isOfInput: Bool = input.mode.claimsKeys && Int(change.object) == input.position
      if isOfInput && change.member != change.object {
        tally.changes.append(change)
      } else if isOfInput || input.mode.tracksKeys
        || (input.mode.claimsKeys && change.after & Self.ownership != 0)
      {
        tally.others.append(change)
      }
    }
    return tally
  }

  /// Marks again what a trial of `input` had marked, as far as its own mode asks for marks.
  package func replay(_ tally: Tally, for input: _Input) {
    if input.mode.countsReads { storage.pointee.counts.add(tally.counts) }
    let kept: UInt8 = Self.lasting | (input.mode.claimsKeys ? Self.ownership : 0)
    for change in tally.changes {
      let bits: UInt8 = input.mode.countsReads ? change.after : change.after & kept
      note(bits, on: Int(change.member), of: Int(change.object), mode: input.mode)
    }
    for change in tally.others {
      note(change.after & kept, on: Int(change.member), of: Int(change.object), mode: input.mode)
    }
  }

  /// Runs `read` while the claims of a trial stand, and then withdraws them. That trial came after
  /// one of the same reader as `read`, whose tally is `own`.
  package func holdingClaims(
    of later: Tally, after own: Tally, on input: _Input, _ read: () throws -> Void
  ) rethrows {
    // Opening a value again would release the claims inside it, so it stays open.
    for change in own.changes + own.others + later.changes + later.others {
      note(
        change.after & Self.opened, on: Int(change.member), of: Int(change.object), mode: input.mode
      )
    }
    let held: [(change: Change, bits: UInt8)] = (later.changes + later.others).map {
      ($0, $0.after & ~$0.before & (Self.claimed | Self.whole))
    }
    for (change, bits) in held {
      note(bits, on: Int(change.member), of: Int(change.object), mode: input.mode)
    }
    defer { for (change, bits) in held { self[Int(change.member)] &= ~bits } }
    try read()
  }

  /// Runs the part of a trial that reads the document inside a string, which has marks of its own.
  func continueTrial<Value>(
    in inner: KeyMarks, ofStringAt position: Int, _ read: () throws -> Value
  ) rethrows -> Value {
    inner.storage.pointee.memo = storage.pointee.memo?.embedded[position]
    defer {
      let counts: ReadCounts = inner.storage.pointee.counts
      storage.pointee.counts.add(
        ReadCounts(
          rounded: counts.rounded, embeddedDocuments: counts.embeddedDocuments &+ 1,
          embeddedKeys: counts.embeddedKeys &+ counts.keys))
      storage.pointee.checkpointCount &+= inner.storage.pointee.checkpointCount
      if let known: TrialMemo = inner.storage.pointee.memo { madeMemo().embedded[position] = known }
    }
    return try read()
  }

  /// A test of a key's name from each reader that opened an object whose mode `notesKnownKeys`.
  package var knownKeys: [(String) -> Bool] {
    get { storage.pointee.knownKeys }
    nonmutating _modify { yield &storage.pointee.knownKeys }
  }

  /// Nil until a trial has something to remember.
  package var memo: TrialMemo? { storage.pointee.memo }

  package func madeMemo() -> TrialMemo {
    let memo: TrialMemo = storage.pointee.memo ?? TrialMemo()
    storage.pointee.memo = memo
    return memo
  }

  /// For whoever ends the outermost trial.
  package func forgetTrials() { storage.pointee.memo = nil }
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
  package func exemptKeys() { if mode.marksKeys { marks?.markExempt(position, mode: mode) } }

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

  @inline(__always) func forEachMemberPosition(_ body: (Int) -> Void) {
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
