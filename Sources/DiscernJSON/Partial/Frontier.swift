/// Where the text of a snapshot ends, on its tape. A whole document has none of these positions.
struct Frontier {
  /// The innermost value that is unfinished. The others are the containers around it.
  var innermost: Int = -1
  /// An empty, unfinished object behind the root, which stands for every value that is yet to come.
  var placeholder: Int = -1
}

/// What a value of a snapshot throws when it cannot decode yet. A collection, an optional or a default
/// catches it and leaves the value out. `@Lossy` and `@Lenient` do not catch it.
package struct NotReady: ExplainedCause {
  package var kind: DecodingCause.Kind { .truncation }
  package var safeMessage: String? { nil }

  package init() {}
}

/// The value that `read` gives, or nil if it cannot decode yet.
package func ifReady<Value>(_ read: () throws -> Value) throws -> Value? {
  do { return try read() } catch is NotReady { return nil }
}

extension Error {
  /// Whether an attempt that is made only to see which keys it reads may ignore this error.
  package var isBadOrUnfinishedValue: Bool { self is NotReady || !endsDecoding }
}

/// The values of a snapshot. In a whole document, none is unfinished.
extension _Input {
  /// Whether more of this value may come.
  @_transparent package var isUnfinished: Bool {
    guard let session = value.session, _slowPath(position <= session.frontier.placeholder) else {
      return false
    }
    return session.isUnfinished(position)
  }

  @_transparent package var isPlaceholder: Bool { value.session?.frontier.placeholder == position }

  var hasUnfinishedChild: Bool {
    isUnfinished && position < value.session?.frontier.innermost ?? 0
  }

  /// What a member of this value is read from until it comes. Nil if no more can come.
  package var placeholder: _Input? {
    guard isUnfinished, let session = value.session else { return nil }
    let mode: ValueMode = mode.ofMembers(base: session.baseMode).unmarked
    return _Input(
      TapeValue(session, position: session.frontier.placeholder, mode: mode),
      context: session.keepAlive)
  }

  /// Throws `NotReady` if the value is unfinished. For a reader whose result more text could change.
  @_transparent package func requireFinished() throws { if isUnfinished { throw NotReady() } }

  /// The same, but only where a failure would drop the value, as under `@Lossy`. More text could make
  /// the value fail, and a snapshot must not show a value that a later one lacks.
  @_transparent package func requireFinishedIfDroppable() throws {
    if !mode.defersChecks { try requireFinished() }
  }

  /// Whether a value under `@Lossy` may show before it is finished. A string and a `@Lossy` array may,
  /// since more text does not make them fail. Their readers that can fail call `requireFinished`.
  ///
  /// The decoder's `repairs` do not count, since the whole document may turn out to decode without them.
  var showsWhileDroppable: Bool {
    kind == .string || (kind == .array && mode.dropsElementsByWrapper)
  }

  /// Notes that a reader has relied on something that more text could change.
  package func noteUnfinishedRead() { if isUnfinished { session?.unfinishedReads += 1 } }

  /// The same after a look-up in this object, unless that has found a member that is finished.
  func noteLookUp(finding member: Int?) {
    guard isUnfinished, member.flatMap({ value.session?.isUnfinished($0) }) != false else { return }
    noteUnfinishedRead()
  }

  /// Decodes a part of this object on which the rest depends, such as its tag.
  package func decodeSettled<Value: Decodable>() throws -> Value {
    guard isUnfinished else { return try decode() }
    let before: Int? = session?.unfinishedReads
    let value: Value = try decode()
    guard kind == .object, session?.unfinishedReads == before else { throw NotReady() }
    return value
  }

  /// Runs a type's own `init(from:)` on an unfinished value.
  ///
  /// Its errors count only if they are about a finished part. An enum waits, since its code may
  /// choose another case when it sees more.
  @inline(never) func decodeUnfinished<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try requireFinishedIfDroppable()
    let value: Value
    do {
      value = try type.init(from: InputDecoder(self))
    } catch  where !error.endsDecoding {
      throw isAboutFinishedPart(error) ? error : NotReady()
    }
    guard Mirror(reflecting: value).displayStyle != .enum else { throw NotReady() }
    return value
  }

  /// Reads as much of the document as an unfinished string holds.
  func withUnfinishedEmbeddedRoot<Value>(
    orElse placeholder: _Input, _ read: (_Input) throws -> Value
  ) throws -> Value {
    if isPlaceholder { return try read(self) }
    let string: String = try embeddedText()
    try requireFinishedIfDroppable()
    var start = GrowingDocument(limits: remainingLimits)
    try string.withByteView { (text: ByteView) in
      do { try start.append(text) } catch { throw refusal(of: text, for: ErrorDetails(error)) }
    }
    return try start.withSnapshot { (document: JSONDocument?) in
      guard let document else { return try read(placeholder) }
      return try DecodingSession.run(on: document, embeddedIn: self, read)
    }
  }

  private func isAboutFinishedPart(_ error: any Error) -> Bool {
    guard let node, let session = value.session, !isPlaceholder else { return false }
    let inner = Array(ErrorDetails(error).path.dropFirst(codingPath.count))
    return !session.isUnfinished(PathLocator(inner, from: node).node.position)
  }
}

extension SessionHandle {
  @inline(never) func isUnfinished(_ position: Int) -> Bool {
    position == frontier.placeholder
      || (position <= frontier.innermost && frontier.innermost < tape.next(after: position))
  }
}
