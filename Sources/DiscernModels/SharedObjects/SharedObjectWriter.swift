import DiscernJSON

/// Writes an object that several parts share: a tag and its payload, or a record's properties, its
/// paths, its flattened values and its extras.
///
/// Each part writes its members straight into the object. If the descriptions show that two parts
/// could write the same key, `merge` then checks for that. Another encoder cannot show or remove what it
/// was given, so there the object is a `Draft` until it is finished.
struct SharedObjectWriter {
  /// Which part keeps a key that two have written.
  enum Winner { case earlier, later }

  private let firstMember: Int
  private let firstNote: Int
  /// False if this is itself one part of a shared object.
  private let isOutermost: Bool
  private var ownsDraft: Bool = false

  /// Begins the object at `output`, which may be replaced by a draft for it.
  @inline(__always) init(_ output: inout _Output) throws {
    if let editor: ObjectEditor = output.editor {
      (firstMember, firstNote, isOutermost) = try editor.begin()
      return
    }
    try output.checkStack()
    let existing: Draft? = output.draft
    let draft: Draft = existing ?? Draft(for: output)
    if existing == nil { (output, ownsDraft) = (_Output(foreign: draft), true) }
    try draft.begin(.object)
    (firstMember, firstNote, isOutermost) = (
      draft.children.count, draft.notes.count, !draft.isShared
    )
    draft.isShared = true
  }

  /// Settles the keys that the members from `start` on have in common with those before them.
  ///
  /// Where a path goes through such a key, its two objects are merged. With `mergesAllObjects`, that
  /// holds for every object of the earlier part.
  func merge(from start: Int, in output: _Output, winner: Winner, mergesAllObjects: Bool = false)
    throws
  {
    guard try output.hasConflict(from: start, withMembersFrom: firstMember) else {
      if output.hasNote(ofKinds: Note.absentTagKind, from: firstNote) { try checkTags(in: output) }
      return
    }
    let later: [Draft.Child] = try output.members(from: start, removing: true)
    let earlier: [Draft.Child] = try output.members(from: firstMember, removing: true)
    let merger = MemberMerger(
      notes: output.notes(from: firstNote), output: output, laterWins: winner == .later,
      mergesAllObjects: mergesAllObjects)
    try output.append(merger.merge(later.withoutRepeats, into: earlier.withoutRepeats))
    try checkTags(in: output)
  }

  /// Settles the keys that come twice when each member is a part of its own. The later one wins.
  func mergeEachMember(in output: _Output) throws {
    let members: [Draft.Child] = try output.members(from: firstMember, removing: true)
    let merger = MemberMerger(notes: output.notes(from: firstNote), output: output, laterWins: true)
    try output.append(merger.merge(members, into: []))
  }

  @inline(__always) func finish(_ output: _Output) throws {
    guard isOutermost else { return }
    if hasKeptValue(in: output) { try writeKept(to: output) }
    if let editor: ObjectEditor = output.editor { return editor.end(removingNotesFrom: firstNote) }
    try output.draft?.endSharing(writing: ownsDraft)
  }

  /// Whatever the other parts have written, each union must read back as the case that was written.
  private func checkTags(in output: _Output) throws {
    for case .union(let plan, let number, _) in output.notes(from: firstNote) {
      let union: UnionPlan = plan.value
      for rival in union.rivalKeys(of: number, in: output)
      where output.contains(rival.key, from: firstMember) {
        let members: [Draft.Child] = try output.members(from: firstMember, removing: false)
        guard try rival.allowsNull || !members.isNull(forKey: rival.key, in: output) else {
          continue
        }
        throw output.failure(
          "the key \(rival.key.quotedForMessage()) is written beside \(union.name(of: number)), "
            + "which would read back as \(union.name(of: rival.number))")
      }
      guard let key: String = union.tagPath.first?.key, output.contains(key, from: firstMember),
        let tag: JSONValue = try output.members(from: firstMember, removing: false)
          .json(at: union.tagPath, in: output),
        union.match(tag)?.number ?? _UnionDescription.otherwise != number
      else { continue }
      throw output.failure(
        "\(tag.phrase) is written under the tag's key \(union.tagPath.phrase.quotedForMessage()), "
          + "but is not a tag of \(union.name(of: number))", value: tag)
    }
  }

  // MARK: - Kept values

  // An `@Otherwise` holds the whole object as it was read, with the keys of all the other parts. So
  // its members are set aside until the outermost part ends, and then give way to all the others.

  /// Sets the members from `start` on aside.
  static func keepMembers(from start: Int, in output: _Output) throws {
    output.note(.kept(KeptMembers(try output.members(from: start, removing: true))))
  }

  @inline(__always) func hasKeptValue(in output: _Output) -> Bool {
    output.hasNote(ofKinds: Note.keptKind, from: firstNote)
  }

  /// What a kept value inside this part has at `path`.
  func keptValue(at path: [_PathStep], in output: _Output) throws -> JSONValue? {
    for case .kept(let kept) in output.notes(from: firstNote) {
      if let value: JSONValue = try kept.members.json(at: path, in: output) { return value }
    }
    return nil
  }

  /// Adds what was kept, less the keys that the other parts read, even those that are nil by now.
  @inline(never) private func writeKept(to output: _Output) throws {
    let notes: [Note] = output.notes(from: firstNote)
    var (ownedPaths, tagPaths): ([[_PathStep]], [[_PathStep]]) = ([], [])
    for note in notes {
      switch note {
      case .record(let plan): ownedPaths += plan.value.ownedPaths(in: output)
      case .union(let plan, let number, _):
        tagPaths.append(plan.value.tagPath)
        ownedPaths += plan.value.ownedPaths(of: number, in: output)
      case .kept: break
      }
    }
    ownedPaths.removeAll { path in tagPaths.contains { $0.starts(with: path) } }
    for case .kept(let kept) in notes {
      let start: Int = output.memberCount
      try output.append(ownedPaths.reduce(kept.members) { try $0.removing($1[...], in: output) })
      try merge(from: start, in: output, winner: .earlier)
    }
    try checkTags(in: output)
  }
}

/// The members of an unknown value that an `@Otherwise` has kept.
final class KeptMembers {
  let members: [Draft.Child]

  init(_ members: [Draft.Child]) { self.members = members }
}

/// Records which part wrote to a shared object. If two parts write one key, the merger gets their
/// paths and tags from the notes.
enum Note {
  case record(PlanReference<RecordPlan>)
  case union(PlanReference<UnionPlan>, caseNumber: Int, hasTag: Bool)
  case kept(KeptMembers)

  static var recordKind: UInt8 { 1 }
  static var tagKind: UInt8 { 2 }
  static var absentTagKind: UInt8 { 4 }
  static var keptKind: UInt8 { 8 }

  /// The note as Discern's writer holds it, with its subject not retained.
  @inline(__always) var stored: ObjectEditor.Note {
    switch self {
    case .record(let plan):
      .init(subject: plan.erased, kind: Self.recordKind, number: 0)
    case .union(let plan, let number, let hasTag):
      .init(
        subject: plan.erased, kind: hasTag ? Self.tagKind : Self.absentTagKind,
        number: Int32(truncatingIfNeeded: number))
    case .kept(let kept): .init(subject: PlanReference(kept).erased, kind: Self.keptKind, number: 0)
    }
  }

  /// The kind says which class the subject is of.
  init(_ stored: ObjectEditor.Note) {
    switch stored.kind {
    case Self.recordKind: self = .record(PlanReference(erased: stored.subject))
    case Self.keptKind:
      self = .kept(PlanReference(erased: stored.subject).value)
    default:
      self = .union(
        PlanReference(erased: stored.subject), caseNumber: Int(stored.number),
        hasTag: stored.kind == Self.tagKind)
    }
  }
}
