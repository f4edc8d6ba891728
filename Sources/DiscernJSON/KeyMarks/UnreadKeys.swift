/// Finds the keys that no model has read, by their marks.
extension _Input {
  /// Reports or rejects the unread keys of this shared object, so that the decoder does not again.
  package func settleUnreadKeys(_ policy: DiscernDecoder.UnknownKeys) throws {
    guard let marks, !marks.has(KeyFlag.exempt, at: position), !isUnfinished, !mode.hidesLeftovers
    else { return }
    let failures: Int = failureCount
    if policy == .reject { try rejectRepeatedKeys() }
    var object = try ObjectReader(self)
    try object.forEachUnclaimed(keeping: false) { _, member in
      guard !marks.has(KeyFlag.seen, at: member.position) else { return }
      marks.noteReported(member.position, of: position, mode: mode)
      try member.settleAsUnread(policy)
    }
    try throwIfFailed(since: failures)
  }

  /// Reports or rejects the unread keys of the whole document, in its order.
  func settleUnreadKeysAtEveryDepth(_ policy: DiscernDecoder.UnknownKeys) throws {
    guard let marks, let tape: Tape = node?.tape else { return }
    var open: [(end: Int, isObject: Bool)] = [(tape.next(after: 0), false)]
    var position = 0
    while let (end, isObject) = open.last {
      guard position < end else {
        open.removeLast()
        continue
      }
      if isObject { position += 1 }
      if isObject && !marks.has(KeyFlag.seen, at: position) {
        try _Input(TapeValue(value.session, position: position, mode: mode)).settleAsUnread(policy)
      } else if tape[position].isContainer && !marks.has(KeyFlag.exempt, at: position) {
        open.append((tape.end(ofContainer: position), tape[position].kind == Token.object))
        position += 2
        continue
      }
      position = tape.next(after: position)
    }
  }

  private func settleAsUnread(_ policy: DiscernDecoder.UnknownKeys) throws {
    if policy != .ignore {
      try dropMember(because: "the key is unknown", rejects: policy == .reject)
    }
  }

  /// Reports that this member is left out, or with `rejects`, fails for it.
  func dropMember(because problem: String, rejects: Bool, offset: Int? = nil) throws {
    guard rejects else { return report(.dropped, "dropped: \(problem)") }
    try list(hasRoomForFailure ? failure(problem, offset: offset) : FailuresListed())
  }
}
