import DiscernJSON

// The parts of a shared object claim the keys that they read, so that one of them can take the rest.
// A path claims the keys on its way, but only the value that it ends at.

extension KeyFlag {
  /// The flags that last only while an object is shared.
  static var ownership: UInt8 { claimed | whole | opened }
}

extension KeyMarks {
  func isClaimed(_ member: Int) -> Bool { has(KeyFlag.claimed, at: member) }

  /// Runs the look-up of one step of a path, which claims the key but not yet its value.
  func findingStep<Value>(_ find: () throws -> Value) rethrows -> Value {
    let usual: UInt8 = claimOnRead
    claimOnRead = KeyFlag.claimed
    defer { claimOnRead = usual }
    return try find()
  }

  /// Runs `read` as if nothing had claimed a member.
  func withoutClaim<Value>(on member: _Input, _ read: () throws -> Value) rethrows -> Value {
    let claims: UInt8 = self[member.position] & KeyFlag.ownership
    self[member.position] &= ~claims
    defer { self[member.position] |= claims }
    return try read()
  }
}

extension _Input {
  /// This object for parts that share it. No key is claimed, unless it was shared already.
  func claimingKeys() -> _Input {
    guard !mode.claimsKeys else { return self }
    let (input, marks): (_Input, KeyMarks) = withMarks()
    marks.leftoverRules = Leftovers.self
    marks.remove(KeyFlag.ownership, fromMembersOf: input)
    return input.with(mode.claimingKeys)
  }

  /// Takes one step of a path from this value. Only the last step claims all of what it finds.
  func claimingStep(isLast: Bool, _ find: (_Input) throws -> _Input?) throws -> _Input? {
    guard let marks else { return try find(self) }
    if !marks.has(KeyFlag.opened, at: position) {
      marks.remove(KeyFlag.ownership, fromMembersOf: self)
      forEachElementPosition { marks[$0] &= ~KeyFlag.ownership }
    }
    let child: _Input? = try marks.findingStep { try find(with(mode.claimingKeys)) }
    if !standsForEmptyObject { marks.add(KeyFlag.opened, to: position, of: position, mode: mode) }
    if let child { claim(child.position, whole: isLast) }
    return child
  }

  /// Claims a member or an element of this value, without counting it as read.
  func claim(_ child: Int, whole: Bool = true) {
    marks?.add(KeyFlag.claimed | (whole ? KeyFlag.whole : 0), to: child, of: position, mode: mode)
  }

  /// Marks every key of this shared object as read, so that no later part takes it for unknown.
  func claimAllKeys() {
    guard mode.claimsKeys, let marks else { return }
    forEachMemberPosition { marks.noteRead($0, of: position, mode: mode) }
  }

  /// The positions of the members that are claimed, if this object is shared.
  var claimedMembers: [Int] {
    guard mode.claimsKeys, let marks else { return [] }
    var claimed: [Int] = []
    forEachMemberPosition { if marks.isClaimed($0) { claimed.append($0) } }
    return claimed
  }
}
