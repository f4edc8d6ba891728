import DiscernJSON

/// Attempts to decode one value, whose key marks and issues count only if they are played again.
struct Trial {
  /// What one attempt marked and reported.
  struct Effects {
    let tally: KeyMarks.Tally
    let issues: IssueLog.Excerpt
  }

  /// The value to attempt. The keys that are read from it are counted.
  let input: _Input
  let marks: KeyMarks
  private let original: _Input
  private let checkpoint: KeyMarks.Checkpoint
  private let issueMark: IssueLog.Mark

  init(_ original: _Input) {
    self.original = original
    (input, marks) = original.countingReads()
    checkpoint = marks.checkpoint()
    issueMark = original.issueMark
  }

  var isOutermost: Bool { !original.mode.countsReads }

  var hasInnerTrial: Bool { marks.hasCheckpoint(after: checkpoint) }

  /// Undoes the last attempt.
  @discardableResult func rollBack() -> Effects {
    Effects(
      tally: marks.rollBack(input, to: checkpoint), issues: original.takeIssues(since: issueMark))
  }

  func replay(_ effects: Effects) {
    marks.replay(effects.tally, for: original)
    original.restore(effects.issues)
  }

  func end() {
    if isOutermost { marks.forgetTrials() }
    // In another decoder, the marks live as long as the value that is attempted.
    withExtendedLifetime(input) {}
  }
}
