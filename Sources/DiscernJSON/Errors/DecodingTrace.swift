import Foundation

/// What a model asks a document for, and where it fails. `DiscernTesting` compares that with a spec.
///
/// Events go into the `IssueLog`, so that a trial which is rolled back leaves none.
package struct DecodingTrace {
  package enum Event {
    /// A type's own code has asked an object for a key.
    case key(String, type: Any.Type?, reader: Any.Type, object: [any CodingKey])
    /// A type's own code has listed all keys of an object, whatever they are.
    case listing(reader: Any.Type, object: [any CodingKey])
    /// A record with this description has read an object.
    case record(AnyObject, object: [any CodingKey])
    case cause(Cause)
  }

  /// Leads from the place of an error or an issue to the value inside it that is at fault.
  package struct Cause {
    /// The path of the error or issue twice: in the document's keys, and in the model's.
    package let places: [[any CodingKey]]
    package let inner: [any CodingKey]
    package let reason: String?
    /// Whether an untagged union took no case, and this is the error of the nearest.
    package let isOfUnion: Bool
  }

  /// An issue, or the error that ended the decoding, which has no kind.
  package typealias Fault = (kind: DecodingIssue.Kind?, path: [any CodingKey], reason: String)

  package private(set) var events: [Event] = []
  package private(set) var faults: [Fault] = []

  /// Decodes `data`. Lookups are listed only for the value at `focus` and inside it.
  package init<Value: Decodable>(
    of type: Value.Type, in data: Data, tag: String?, below focus: [any CodingKey],
    using decoder: JSONDecoder
  ) {
    func decode(by decoder: JSONDecoder) throws {
      _ =
        try tag.map { try decoder.decode(type, from: data, tag: $0) }
        ?? decoder.decode(type, from: data)
    }
    // Foundation's decoder cannot be traced, so a `DiscernDecoder` with its strategies decodes too.
    let own: DiscernDecoder = decoder.asDiscernDecoder
    let log = IssueLog(reportOf: own, tracing: focus)
    var failure: (any Error)?
    do { try log.collect { try decode(by: own) } } catch { failure = error }
    if own !== decoder {
      do {
        try decode(by: decoder)
        failure = nil
      } catch {
        failure = failure ?? error
      }
    }
    events = log.events
    faults =
      failure.map { ErrorDetails($0) }.map { [(nil, $0.path, $0.message())] }
      ?? log.entries.map { ($0.kind, $0.path, $0.message) }
  }
}

/// What readers add to a trace. Without one, each of these does nothing.
extension _Input {
  /// Whether the call is traced. Its mode then also `tracksKeys`, which is quicker to test.
  @inline(__always) package var isTraced: Bool { mode.tracksKeys && session?.issues?.focus != nil }

  private var traceOfLookups: IssueLog? {
    guard !isOnOtherThread, let session, let log: IssueLog = session.issues, log.focus != nil,
      session.host != nil || log.focusedPositions.contains(position)
    else { return nil }
    return log
  }

  @inline(never) func traceLookup<Key: CodingKey>(of key: Key, as type: Any.Type?) {
    // Records use this key type for their properties, which their descriptions have listed.
    guard Key.self != PathKey.self, let log: IssueLog = traceOfLookups else { return }
    log.events.append(.key(key.stringValue, type: type, reader: Key.self, object: wirePath))
  }

  @inline(never) func traceListing<Key: CodingKey>(of reader: Key.Type) {
    guard let log: IssueLog = traceOfLookups, Key(stringValue: "\0") != nil else { return }
    log.events.append(.listing(reader: reader, object: wirePath))
  }

  @inline(never) package func traceLookups(ofRecord description: AnyObject) {
    traceOfLookups?.events.append(.record(description, object: wirePath))
  }

  /// Notes that this value is refused for an error inside it.
  @inline(never) package func trace(cause error: any Error, isOfUnion: Bool = false) {
    guard isTraced else { return }
    let details = ErrorDetails(error, at: codingPath)
    trace(inner: details.path, reason: details.message(), isOfUnion: isOfUnion)
  }

  /// Notes the place of the tag that made this value an unknown case.
  @inline(never) package func trace(tag: _Input) {
    if isTraced { trace(inner: tag.wirePath, reason: nil, isOfUnion: false) }
  }

  private func trace(inner: [any CodingKey], reason: String?, isOfUnion: Bool) {
    let cause = DecodingTrace.Cause(
      places: [wirePath, codingPath], inner: inner, reason: reason, isOfUnion: isOfUnion)
    session?.issues?.events.append(.cause(cause))
  }

  /// Adds the events of an attempt that was rolled back, without its issues.
  package func restoreTrace(of excerpt: IssueLog.Excerpt) {
    if !excerpt.events.isEmpty { madeIssues.events += excerpt.events }
  }

  /// Starts the trace of a document, of which this is the root.
  @inline(never) func beginTrace(in log: IssueLog, below focus: [any CodingKey]) {
    guard let root: JSONNode = node, session?.host == nil else { return }
    let position: Int = PathLocator(focus, from: root).node.position
    log.focusedPositions = position..<root.tape.next(after: position)
  }
}
