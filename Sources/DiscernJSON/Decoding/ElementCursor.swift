/// Walks the elements of an array on the tape.
struct ElementCursor {
  private let session: SessionHandle
  private(set) var position: Int
  private let mode: ValueMode
  let count: Int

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

/// The part of decoding an array that is the same for every type of element: it hands out the elements,
/// drops bad ones, and frees the tape behind a large root array.
struct ArrayFiller {
  var elements: ElementCursor
  /// The report before the last element, if bad elements are dropped.
  var mark: IssueLog.Mark?
  /// The position at which the tape before it is next freed. Only a root array ever reaches it.
  var nextRelease: Int

  /// Gives nil unless room for all the elements may be taken at once.
  ///
  /// Many tiny elements in the document must not reserve much memory for a large type that they
  /// turn out not to be, so the room is held in proportion to the array's size on the tape.
  @inline(__always) init?(_ input: __shared _Input, stride: Int) throws {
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

  @inline(__always) mutating func next() -> TapeValue {
    _slowPath(mark != nil || elements.position >= nextRelease)
      ? nextWithBookkeeping() : elements.next()
  }

  @inline(never) private mutating func nextWithBookkeeping() -> TapeValue {
    let element: TapeValue = elements.next()
    if mark != nil { mark = _Input(element).issueMark }
    if element.position >= nextRelease {
      _Input(element).session?.releaseTape(before: element.position)
      nextRelease = element.position &+ DecodingSession.releaseStep
    }
    return element
  }

  /// Decodes the elements into room for all of them. `count` is always the number that are initialized.
  @inline(__always) mutating func fill(
    _ room: UnsafeMutableRawPointer, count: inout Int, stride: Int, with decoder: _ValueDecoder
  ) throws {
    for _ in 0..<elements.count {
      let element: TapeValue = next()
      do {
        try decoder.decode(_Input(element), into: room + count &* stride)
        count &+= 1
      } catch {
        try drop(element, after: error)
      }
    }
  }

  /// Leaves the last element out, or throws its error if it may not be.
  @inline(never) func drop(_ element: TapeValue, after error: any Error) throws {
    guard !_Input(element).isUnfinished || !(error is NotReady) else { return }
    guard let mark else { throw error }
    try _Input(element).drop(after: error, since: mark)
  }
}
