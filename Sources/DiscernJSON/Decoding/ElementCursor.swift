/// Walks the elements of an array on the tape.
@usableFromInline
struct ElementCursor {
  private let session: SessionHandle
  private(set) var position: Int
  private let mode: ValueMode
  @usableFromInline let count: Int

  @_transparent init?(_ input: __shared _Input) {
    guard let session = input.value.session,
      session.tape[input.position].kind == Token.array || input.isPlaceholder
    else { return nil }
    self.session = session
    position = input.position &+ 2
    // The report says why an element was dropped.
    mode = (input.mode.dropsElements ? input.mode.explaining.runningChecks : input.mode).ofElements
    count = session.tape.length(at: input.position)
  }

  /// The next element. It must be called at most `count` times.
  @_transparent mutating func next() -> TapeValue {
    defer { position = session.tape.next(after: position) }
    return TapeValue(session, position: position, mode: mode)
  }
}

/// Hands out the elements for an array that is filled in one loop, and keeps what that loop would
/// otherwise repeat for every type of element.
@usableFromInline
struct ArrayFiller {
  @usableFromInline var elements: ElementCursor
  /// The report before the last element, if bad elements are dropped.
  @usableFromInline var mark: IssueLog.Mark?
  /// The position from which the tape behind is next given up. Only a root array ever reaches it.
  @usableFromInline var nextRelease: Int

  /// A filler for elements that `plainElements` has given.
  @inlinable @inline(__always) init(plain elements: ElementCursor) {
    (self.elements, mark, nextRelease) = (elements, nil, .max)
  }

  /// The elements of a short array that needs nothing but reading. Unlike a filler, they are returned
  /// in registers.
  @usableFromInline static func plainElements(of input: __shared _Input, stride: Int)
    -> ElementCursor?
  {
    guard let session = input.value.session, input.position != 0, !input.mode.listsFailures,
      !input.mode.dropsElements, session.tape[input.position].kind == Token.array,
      session.tape[input.position].length <= 64, stride <= 1024, !session.stack.isLow
    else { return nil }
    return ElementCursor(input)
  }

  /// Gives nil unless room for all the elements may be taken at once.
  ///
  /// Many tiny elements in the document must not reserve much memory for a large type that they
  /// turn out not to be, so the room is held in proportion to the array's size on the tape.
  @usableFromInline init?(_ input: __shared _Input, stride: Int) throws {
    guard let elements = ElementCursor(input), let node: JSONNode = input.node,
      !input.mode.listsFailures, !(input.mode.dropsElements && input.isUnfinished)
    else { return nil }
    (self.elements, nextRelease) = (elements, .max)
    if elements.count == 0 { return }
    let words: Int = node.tape.end(ofContainer: node.position) &- node.position
    guard Int64(elements.count) &* Int64(stride) <= Int64(words) &* 64 &+ 65_536 else { return nil }
    try input.checkStack()
    if input.mode.dropsElements { mark = input.issueMark }
    if node.position == 0 { nextRelease = DecodingSession.releaseStep }
  }

  @usableFromInline mutating func next() -> TapeValue {
    _slowPath(mark != nil || elements.position >= nextRelease) ? nextWithCare() : elements.next()
  }

  @inline(never) private mutating func nextWithCare() -> TapeValue {
    let element: TapeValue = elements.next()
    if mark != nil { mark = _Input(element).issueMark }
    if element.position >= nextRelease {
      _Input(element).session?.releaseTape(before: element.position)
      nextRelease = element.position &+ DecodingSession.releaseStep
    }
    return element
  }

  /// Leaves the last element out, or throws its error if it may not be.
  @usableFromInline func drop(_ element: TapeValue, after error: any Error) throws {
    guard !_Input(element).isUnfinished || !(error is NotReady) else { return }
    guard let mark else { throw error }
    try _Input(element).drop(after: error, since: mark)
  }
}
