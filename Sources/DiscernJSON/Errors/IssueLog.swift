/// The issues of the decoding that runs on this thread.
///
/// They are always counted, since an untagged union prefers a case that has none. Their paths and
/// messages are only built while a report is collected and has room.
package struct IssueLog {
  package static let capacity: Int = 1000

  struct Entry {
    let path: [any CodingKey]
    let kind: DecodingIssue.Kind
    let message: String
  }

  /// A moment to which the log can go back.
  package struct Mark {
    fileprivate let count: Int
    fileprivate let entryCount: Int
  }

  private var room: Int = 0
  private(set) var entries: [Entry] = []
  package private(set) var count: Int = 0

  static func collect<Value>(_ body: () throws -> Value) rethrows -> (Value, IssueLog) {
    let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
    let outer: IssueLog = thread.pointee.issues
    thread.pointee.issues = IssueLog(room: capacity)
    defer { thread.pointee.issues = outer }
    return (try body(), thread.pointee.issues)
  }

  package static func report(
    _ kind: DecodingIssue.Kind, at path: @autoclosure () -> [any CodingKey],
    _ message: @autoclosure () -> String
  ) {
    let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
    thread.pointee.issues.count &+= 1
    guard thread.pointee.issues.entries.count < thread.pointee.issues.room else { return }
    let entry = Entry(path: path(), kind: kind, message: message())
    thread.pointee.issues.entries.append(entry)
  }

  package static var mark: Mark {
    let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
    return Mark(count: thread.pointee.issues.count, entryCount: thread.pointee.issues.entries.count)
  }

  /// Removes what was reported since `mark`, and hands it over.
  @discardableResult package static func takeBack(since mark: Mark) -> IssueLog {
    let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
    var taken = IssueLog()
    taken.count = thread.pointee.issues.count &- mark.count
    guard taken.count != 0 else { return taken }
    taken.entries = Array(thread.pointee.issues.entries[mark.entryCount...])
    thread.pointee.issues.entries.removeSubrange(mark.entryCount...)
    thread.pointee.issues.count = mark.count
    return taken
  }

  /// Reports again what was taken back.
  package func restore() {
    guard count != 0 else { return }
    let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
    let free: Int = thread.pointee.issues.room - thread.pointee.issues.entries.count
    thread.pointee.issues.entries.append(contentsOf: entries.prefix(free))
    thread.pointee.issues.count &+= count
  }
}
