import DiscernJSON

/// Decodes one value in several ways and undoes each, as an untagged union does with its cases.
///
/// ```swift
/// let trial = Trial(input)
/// defer { trial.end() }
/// let value: Value = try trial.input.decode()
/// let effects = trial.rollBack()  // No key is marked, and no issue reported.
/// trial.replay(effects)  // For the attempt that wins.
/// ```
struct Trial {
  /// What one attempt marked and reported.
  struct Effects {
    let issues: IssueLog.Excerpt
    fileprivate(set) var counts: ReadCounts = ReadCounts()
    /// The changes to the members of the value itself, if it is a shared object.
    fileprivate var members: [KeyMarks.Change] = []
    /// The changes further inside, if unknown keys will be looked for or paths have made them.
    fileprivate var others: [KeyMarks.Change] = []

    init(issues: IssueLog.Excerpt) { self.issues = issues }

    /// Whether a member of the shared object was marked.
    var hasMembers: Bool { !members.isEmpty }

    /// The members that were claimed or kept for the first time.
    var takenMembers: [Int] {
      members.filter { $0.before & KeyFlag.claimed == 0 }.map { Int($0.member) }
    }
  }

  /// The value to attempt. The keys that are read from it are counted.
  let input: _Input
  let marks: KeyMarks
  private let original: _Input
  /// The state that `rollBack` returns to.
  private let changeCount: Int
  private let counts: ReadCounts
  private let issueMark: IssueLog.Mark

  init(_ original: _Input) {
    self.original = original
    (input, marks) = original.countingReads()
    (changeCount, counts, issueMark) = (marks.changeCount, marks.counts, original.issueMark)
    if !isOutermost { marks.memo.trialCount &+= 1 }
  }

  var isOutermost: Bool { !original.mode.countsReads }

  /// Undoes the last attempt.
  @discardableResult func rollBack() -> Effects {
    var effects = Effects(issues: original.takeIssues(since: issueMark))
    effects.counts = marks.counts
    effects.counts.add(counts, times: -1)
    marks.counts = counts
    let (isShared, tracksKeys): (Bool, Bool) = (input.mode.claimsKeys, input.mode.tracksKeys)
    guard isShared || tracksKeys else {
      marks.undoChanges(after: changeCount)
      return effects
    }
    let position: Int = input.position
    marks.undoChanges(after: changeCount) { change in
      let isOfInput: Bool = isShared && Int(change.object) == position
      if isOfInput && change.member != change.object {
        effects.members.append(change)
      } else if isOfInput || tracksKeys || change.after & KeyFlag.ownership != 0 {
        effects.others.append(change)
      }
    }
    return effects
  }

  /// Marks and reports again what an attempt did, as far as the original value's mode needs it.
  func replay(_ effects: Effects) {
    let isCounted: Bool = !isOutermost
    if isCounted { marks.counts.add(effects.counts) }
    let needed: UInt8 =
      KeyFlag.seen | KeyFlag.exempt | (original.mode.claimsKeys ? KeyFlag.ownership : 0)
    for change in effects.members { redo(change, only: isCounted ? .max : needed) }
    for change in effects.others { redo(change, only: needed) }
    original.restore(effects.issues)
  }

  /// Runs `read` while the keys that `later` parts have claimed stay claimed, and then releases them.
  ///
  /// `own` is an attempt of the part that `read` decodes. It came before the attempt of the others.
  func holdingClaims(of later: Effects, after own: Effects, _ read: () throws -> Void) rethrows {
    let held: [KeyMarks.Change] = later.members + later.others
    // Opening a value again would release the claims inside it, so it stays open.
    for change in own.members + own.others + held { redo(change, only: KeyFlag.opened) }
    func newClaims(of change: KeyMarks.Change) -> UInt8 {
      change.after & ~change.before & (KeyFlag.claimed | KeyFlag.whole)
    }
    for change in held { redo(change, only: newClaims(of: change)) }
    defer { for change in held { marks[Int(change.member)] &= ~newClaims(of: change) } }
    try read()
  }

  private func redo(_ change: KeyMarks.Change, only flags: UInt8) {
    marks.add(
      change.after & flags, to: Int(change.member), of: Int(change.object), mode: original.mode)
  }

  func end() {
    if isOutermost { (marks.attachment as? TrialMemo)?.removeAll() }
    // In another decoder, the marks live as long as the value that is attempted.
    withExtendedLifetime(input) {}
  }
}

/// The results of the untagged unions inside a trial, which are kept until the outermost trial ends.
///
/// Each case decodes the whole value, so without them, nested unions would take exponential time.
final class TrialMemo {
  struct Key: Hashable {
    let type: ObjectIdentifier
    let position: Int
    let mode: ValueMode
    /// The members that other parts have read, if the union shares its object.
    let claimed: [Int]
  }

  var results: [Key: Any] = [:]
  /// How many trials have begun inside others.
  @exclusivity(unchecked) fileprivate(set) var trialCount: Int = 0
  /// The memos of the documents inside strings, by the position of the string. Each attempt scans such
  /// a document again, to the same tape.
  fileprivate var embedded: [Int: TrialMemo] = [:]

  fileprivate var isEmpty: Bool { results.isEmpty && embedded.isEmpty }

  fileprivate func removeAll() { if !isEmpty { (results, embedded) = ([:], [:]) } }
}

extension KeyMarks {
  /// The memo of this document, which is made on first use.
  var memo: TrialMemo {
    if let known = attachment as? TrialMemo { return known }
    let made = TrialMemo()
    attachment = made
    return made
  }
}

extension _Input {
  /// Decodes the JSON inside this string. A running trial counts what is read there too.
  func decodeEmbedded<Value: Decodable>() throws -> Value {
    try withEmbeddedRoot { root in
      guard mode.countsReads, let marks, !root.isPlaceholder else { return try root.decode() }
      let (input, inner): (_Input, KeyMarks) = root.countingReads()
      let memo: TrialMemo = marks.memo.embedded[position] ?? TrialMemo()
      (inner.attachment, memo.trialCount) = (memo, 0)
      defer {
        marks.counts.rounded += inner.counts.rounded
        marks.counts.embeddedDocuments += inner.counts.embeddedDocuments + 1
        marks.counts.embeddedKeys += inner.counts.embeddedKeys + inner.counts.keys
        marks.memo.trialCount &+= memo.trialCount
        if !memo.isEmpty { marks.memo.embedded[position] = memo }
      }
      return try input.decode()
    }
  }
}
