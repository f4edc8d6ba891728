import Foundation

/// Which server-sent events become frames.
@usableFromInline
package enum EventFilter: Sendable {
  case withData
  case withDataOrName
  /// Also those whose data is only white space.
  case withText
  /// All that the standard dispatches, `[DONE]` included.
  case all
}

/// Divides bytes into the elements of a stream, however the bytes are split into chunks.
///
/// Call `push` with a chunk, then `next` until it returns nil, and so on. After the last chunk call
/// `finish`, and `next` again. The framer keeps only the chunk and the unfinished element, and
/// takes linear time. It finds where elements end; whether they are JSON is for a decoder.
package struct StreamFramer: Sendable {
  /// The format as given, or as told by the first bytes. Nil until those have arrived.
  package private(set) var format: StreamFormat?
  package var eventFilter: EventFilter = .withData {
    didSet { events.knowsEndMarker = eventFilter != .all }
  }
  /// Whether an event that lacks its closing blank line must show that it is whole, as on a
  /// connection. Otherwise the end of the bytes closes it, as in a file saved without a final newline.
  package var requiresClosedEvents: Bool = false
  /// Whether an event named `error` becomes a frame whatever the filter says.
  package var passesErrorEvents: Bool {
    get { events.keepsErrors }
    set { events.keepsErrors = newValue }
  }
  /// Whether an array at the start is one document like any other, and not the list of elements.
  package var keepsArraysWhole: Bool = false
  /// The limits of a decoder that can use a frame's `document`. With nil, no frame has one.
  package var scanLimits: JSONLimits?

  private let limit: Int
  private var detector: FormatDetector
  private var transcoder: StreamTranscoder = StreamTranscoder()
  private var window: ByteWindow = ByteWindow()
  private var lines: LineSplitter = LineSplitter()
  private var array: ArraySplitter = ArraySplitter()
  private var documents: DocumentSplitter = DocumentSplitter()
  private var events: EventAssembler
  private var count: Int = 0
  private var hasFailed: Bool = false

  /// Makes a framer for one stream.
  ///
  /// - Parameters:
  ///   - format: The format, or nil to tell it by the content.
  ///   - declared: What a media type claims. It decides where the content cannot.
  ///   - maxElementBytes: The size past which one element is refused.
  ///   - lastEventID: The id that a resumed event stream starts with.
  package init(
    format: StreamFormat? = nil, declared: StreamFormat? = nil, maxElementBytes: Int = 1 << 30,
    lastEventID: String? = nil
  ) {
    self.format = format
    limit = min(max(maxElementBytes, 0), Int.max - EventAssembler.fieldNameAllowance)
    detector = FormatDetector(declared: declared)
    events = EventAssembler(lastEventID: lastEventID)
  }

  /// Whether an event stream has sent `[DONE]`. Whatever follows is ignored.
  package var isDone: Bool { events.isDone }

  /// The id in force when the last event was completed.
  package var lastEventID: String? { events.lastEventID }

  /// The pause before reconnecting that an event stream asked for, in milliseconds.
  package var reconnectionDelay: Int? { events.reconnectionDelay }

  /// Adds the next bytes, in UTF-8, UTF-16 or UTF-32.
  package mutating func push(_ chunk: Data) {
    guard !isDone, !hasFailed else { return }
    window.append(transcoder.utf8(from: chunk, isLast: false))
  }

  /// Says that no more bytes will come.
  package mutating func finish() {
    window.append(transcoder.utf8(from: Data(), isLast: true))
    window.isFinal = transcoder.fault == nil
  }

  /// The next complete element, or nil if the bytes so far hold none. An error ends the stream.
  package mutating func next() throws(FramingError) -> StreamFrame? {
    var frame = StreamFrame(bytes: [], line: 1)
    return try next(into: &frame) ? frame : nil
  }

  /// The same into an existing frame, which saves copying it through each layer of a stream.
  package mutating func next(into frame: inout StreamFrame) throws(FramingError) -> Bool {
    guard !hasFailed else { return false }
    do throws(FramingError) {
      guard let next: StreamFrame = try split() else {
        guard let fault: String = transcoder.fault, !isDone else { return false }
        let line: Int = max(array.line, lines.line, documents.line)
        throw FramingError(kind: .malformed, message: fault, line: line, column: 1)
      }
      count += 1
      frame = next
      frame.number = count
      return true
    } catch {
      hasFailed = true
      var numbered: FramingError = error
      numbered.number = count + 1
      throw numbered
    }
  }

  @inline(__always) private mutating func split() throws(FramingError) -> StreamFrame? {
    if format == nil {
      format = try detector.format(of: window, limit: limit)
      if keepsArraysWhole, format == .array { format = .jsonLines }
    }
    switch format {
    case nil: return nil
    case .array: return try array.next(in: &window, limit: limit, scanLimits: scanLimits)
    case .jsonLines: return try documents.next(in: &window, limit: limit, scanLimits: scanLimits)
    case .serverSentEvents: return try nextEvent()
    }
  }

  @inline(never) private mutating func nextEvent() throws(FramingError) -> StreamFrame? {
    while !isDone {
      if events.isStrayComplete {
        if events.isWhole(isLineWhole: true), let last: StreamFrame = events.close() { return last }
        try events.checkHasNoStray()
      }
      if let text: ArraySlice<UInt8> = try lines.next(in: &window, limit: limit) {
        guard text.isEmpty else {
          try events.take(text, line: lines.line - 1, limit: limit)
          continue
        }
      } else {
        guard window.isFinal else { break }
        try events.checkHasNoStray(atEnd: true)
        guard events.isInsideEvent else { break }
        if requiresClosedEvents { try events.checkIsWhole(isLineWhole: lines.isLineWhole) }
      }
      try events.checkHasNoStray()
      guard let event: StreamFrame = events.close() else { continue }
      guard event.bytes.isBlank, eventFilter != .all else { return event }
      if eventFilter == .withText, !event.bytes.isEmpty { return event }
      if eventFilter == .withDataOrName, event.event != StreamFrame.defaultEventName {
        return event
      }
      if passesErrorEvents, event.event == "error" { return event }
    }
    return nil
  }
}
