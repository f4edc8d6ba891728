import Foundation

/// The issues of one call of a decoder.
///
/// They are always counted, since a reader that tries several types prefers one that has none.
/// Their paths and messages are only built while a report is collected and has room.
@usableFromInline
package final class IssueLog {
  private static let capacity: Int = 1000

  /// Set in the `userInfo` of the decoder that a report is asked of, where that can be done.
  static let marker: CodingUserInfoKey? = CodingUserInfoKey(rawValue: "Discern.report")

  struct Entry {
    let path: [any CodingKey]
    let kind: DecodingIssue.Kind
    let message: String
  }

  /// A moment to which the log can go back.
  @usableFromInline package struct Mark {
    fileprivate var count: Int = 0
    fileprivate var entryCount: Int = 0
    fileprivate var eventCount: Int = 0
  }

  /// Issues that were taken out of a log.
  package struct Excerpt {
    fileprivate var entries: [Entry] = []
    fileprivate(set) var events: [DecodingTrace.Event] = []
    package fileprivate(set) var count: Int = 0
  }

  /// The decoder that a report is asked of. Nil if the issues are only counted.
  private let decoder: ObjectIdentifier?
  /// Set if the decoder has the `marker`. It counts the issues of the decoders that do not, which a
  /// model may use for text of its own.
  fileprivate let unmarked: IssueLog?
  private(set) var entries: [Entry] = []
  private(set) var count: Int = 0
  /// For a `DecodingTrace`: the value whose lookups are listed, its place on the tape, and the events.
  let focus: [any CodingKey]?
  var focusedPositions: Range<Int> = 0..<0
  var events: [DecodingTrace.Event] = []

  init(
    reportOf decoder: AnyObject? = nil, hasMarker: Bool = false,
    tracing focus: [any CodingKey]? = nil
  ) {
    self.focus = focus
    self.decoder = decoder.map(ObjectIdentifier.init)
    unmarked = hasMarker ? IssueLog() : nil
  }

  /// Whether the issues are listed, and not only counted.
  var isReport: Bool { decoder != nil }

  var room: Int { decoder == nil ? 0 : Self.capacity - entries.count }
  fileprivate var mark: Mark {
    Mark(count: count, entryCount: entries.count, eventCount: events.count)
  }

  func add(_ entry: Entry?) {
    count &+= 1
    if let entry { entries.append(entry) }
  }

  fileprivate func add(_ excerpt: Excerpt) {
    count &+= excerpt.count
    entries += excerpt.entries.prefix(room)
    events += excerpt.events
  }

  @discardableResult fileprivate func take(since mark: Mark) -> Excerpt {
    guard count != mark.count || events.count > mark.eventCount else { return Excerpt() }
    let taken = Excerpt(
      entries: Array(entries[mark.entryCount...]), events: Array(events.dropFirst(mark.eventCount)),
      count: count &- mark.count)
    events.removeLast(taken.events.count)
    entries.removeSubrange(mark.entryCount...)
    count = mark.count
    return taken
  }

  /// Runs a call of a decoder with this as the thread's log, where that call finds it.
  func collect<Value>(_ decode: () throws -> Value) rethrows -> Value {
    let thread: ThreadState = .current
    let outer: IssueLog = thread.issues
    thread.issues = self
    defer { thread.issues = outer }
    return try decode()
  }

  /// A report while a session collects it. It is off the thread meanwhile, so that a decoder which a
  /// model runs on text of its own does not add to it.
  struct Loan {
    let log: IssueLog
    fileprivate let thread: ThreadState
    fileprivate let start: Mark

    func giveBack(keepingIssues: Bool) {
      // A trace is also of use if the call fails.
      if !keepingIssues { log.events = log.take(since: start).events }
      thread.issues = log
    }
  }

  fileprivate func isReport(of decoder: AnyObject) -> Bool {
    self.decoder == ObjectIdentifier(decoder)
  }
}

extension ThreadState {
  /// Lends the report that is being collected, if it was asked of this decoder.
  func lendReport(askedOf decoder: AnyObject) -> IssueLog.Loan? {
    guard issues.isReport(of: decoder) else { return nil }
    defer { issues = IssueLog() }
    issues.events = []
    return IssueLog.Loan(log: issues, thread: self, start: issues.mark)
  }
}

extension _Input {
  private var issues: IssueLog? {
    if let session { return session.issues }
    let log: IssueLog = ThreadState.current.issues
    return log.unmarked == nil || IssueLog.marker.flatMap({ userInfo[$0] }) != nil
      ? log : log.unmarked
  }

  var madeIssues: IssueLog {
    if let issues { return issues }
    let log = IssueLog()
    session?.issues = log
    return log
  }

  package func report(_ kind: DecodingIssue.Kind, _ message: @autoclosure () throws -> String)
    rethrows
  {
    let log: IssueLog = madeIssues
    guard log.room > 0 else { return log.add(nil) }
    log.add(IssueLog.Entry(path: wirePath, kind: kind, message: try message()))
  }

  package var issueMark: IssueLog.Mark { issues?.mark ?? IssueLog.Mark() }

  /// Removes what was reported since `mark`, and hands it over.
  @discardableResult package func takeIssues(since mark: IssueLog.Mark) -> IssueLog.Excerpt {
    issues?.take(since: mark) ?? IssueLog.Excerpt()
  }

  /// Reports again what was taken.
  package func restore(_ excerpt: IssueLog.Excerpt) {
    if excerpt.count != 0 || !excerpt.events.isEmpty { madeIssues.add(excerpt) }
  }
}
