import DiscernJSON

/// Detects whether an input is one document, a series of them or an event stream, and passes on
/// each sample.
///
/// The input is first split as JSON Lines. A document of several lines with no indentation is split
/// wrongly by that, so if the first piece is truncated, the input is read as one document.
@MainActor
final class SampleReader {
  private enum Mode {
    /// The first piece is not complete yet.
    case undecided
    case document
    case stream
    /// The first piece was wrong, and only a good second one would show this to be a series.
    case tentative
    case abandoned
  }

  /// The start of a large document is checked early, so that a fault there is reported at once.
  private static let previewSize: Int = 1 << 20

  /// Whether any number of pieces may be wrong, the first ones too.
  var expectsFaults: Bool = false
  /// Whether an event stream that ends inside an event gets a note, and no fault.
  var allowsTruncatedEvent: Bool = false
  /// Whether `[DONE]` ends the input, as on a connection. A file may hold several captures.
  var stopsAtEndMarker: Bool = false
  /// Whether an event stream may hold nothing but comments and empty events.
  var acceptsIdleStream: Bool = false
  /// Whether the text may hold credentials, so that no message shows any of it.
  var isConfidential: Bool
  var onNote: @MainActor (Diagnostic) -> Void = Console.report

  private let source: String
  private let onSample: (JSONNode, _ event: String?) throws -> Void
  private let onFault: (Diagnostic) throws -> Void
  private var mode: Mode = .undecided
  private var text: SampleText
  private var framer: StreamFramer = StreamFramer(declared: .jsonLines)
  /// All text so far, while it may be one document.
  private var held: Data = Data()
  private var count: Int = 0
  private var isAtEnd: Bool = false
  private var endsWithLine: Bool = true
  /// Whether the last event was `[DONE]`.
  private var followsEndMarker: Bool = false
  /// The last piece, if it was wrong.
  private var broken: StreamFrame?

  /// - Parameters:
  ///   - source: What messages call the input.
  ///   - onSample: Takes a sample, which is valid only during the call, and its event's name.
  ///   - onFault: Takes a sample's fault. If it returns, reading goes on where it can.
  init(
    source: String, onSample: @escaping (JSONNode, _ event: String?) throws -> Void,
    onFault: @escaping (Diagnostic) throws -> Void
  ) {
    self.source = source
    self.onSample = onSample
    self.onFault = onFault
    text = SampleText(source: source)
    isConfidential = source.lowercased().hasSuffix(".har")
    (framer.keepsArraysWhole, framer.eventFilter) = (true, .all)
  }

  /// Whether further bytes would be ignored.
  var isDone: Bool { mode == .abandoned || (stopsAtEndMarker && followsEndMarker) }

  /// What was read, such as `JSON Lines, 3 samples`.
  var contents: String {
    if (framer.format ?? claimedFormat) == .serverSentEvents {
      return "event stream, \(count.counting("event"))"
    }
    return count == 1 ? "JSON" : "JSON Lines, \(count.counting("sample"))"
  }

  func push(_ chunk: Data) throws { try take(text.utf8(from: chunk, isLast: false)) }

  func finish() throws {
    try take(text.utf8(from: Data(), isLast: true))
    if let fault: String = text.fault, mode != .abandoned {
      throw Diagnostic(fault, source: source)
    }
    for status in text.capture.errorStatuses.sorted() {
      onNote(Diagnostic("a response has the status \(status)", source: source, severity: .warning))
    }
    if mode != .document { try takeLastFrames() }
    if count == 0, claimedFormat == .jsonLines || claimedFormat == .serverSentEvents { return }
    if framer.format == .serverSentEvents, count == 0 {
      if acceptsIdleStream { return }
      throw Diagnostic(
        "the event stream has no event with data", source: source, line: 1, column: 1)
    }
    guard mode == .undecided || mode == .document else { return }
    count = 1
    guard let fault: Diagnostic = try fault(in: held, reading: { try onSample($0, nil) }) else {
      return
    }
    if try startsOverAsStream() { try takeLastFrames() } else { try onFault(fault) }
  }

  /// The format that the file's extension implies. It decides whether an empty file is an error.
  private var claimedFormat: StreamFormat? { StreamFormat(claimedBy: URL(fileURLWithPath: source)) }

  private func take(_ chunk: Data) throws {
    let heldBefore: Int = held.count
    if let last: UInt8 = chunk.last { endsWithLine = last == 0x0A || last == 0x0D }
    if mode == .undecided || mode == .document { held.append(chunk) }
    if mode != .document {
      framer.push(chunk)
      try takeFrames()
    }
    if heldBefore < Self.previewSize, held.count >= Self.previewSize,
      let fault: Diagnostic = try fault(in: held, reading: { _ in }), !fault.isTruncation,
      fault.line != nil, try !startsOverAsStream()
    {
      throw fault
    }
    if max(held.count, text.capture.heldCount) > JSONLimits().maxBytes {
      let limit = "\(JSONLimits().maxBytes) bytes"
      throw Diagnostic("the document is larger than \(limit); use JSON Lines", source: source)
    }
  }

  /// With `--skip-bad`, reads an invalid document again as JSON Lines whose first line is broken.
  /// An array is not read again, since its elements would be mistaken for samples.
  private func startsOverAsStream() throws -> Bool {
    guard expectsFaults, held.first(where: { $0 > 0x20 }).map({ $0 != UInt8(ascii: "[") }) == true
    else { return false }
    (framer, mode, count) = (StreamFramer(format: .jsonLines), .stream, 0)
    framer.push(held)
    held = Data()
    try takeFrames()
    return true
  }

  private func takeLastFrames() throws {
    let countBefore: Int = count
    framer.finish()
    isAtEnd = true
    try takeFrames()
    if framer.format == .serverSentEvents, !endsWithLine, !followsEndMarker, count == countBefore {
      noteCut(line: nil)
    }
  }

  private func takeFrames() throws {
    while mode != .document, !isDone, let frame: StreamFrame = try nextFrame() {
      let isEvent: Bool = framer.format == .serverSentEvents
      if frame.isBlankEvent || (!isEvent && broken?.continues(in: frame) == true) { continue }
      followsEndMarker = frame.isEndMarker
      if followsEndMarker { continue }
      count += 1
      let fault: Diagnostic? = try fault(in: frame.data, of: frame) {
        try onSample($0, frame.event)
      }
      broken = fault == nil ? nil : frame
      switch mode {
      case .undecided where !isEvent && fault?.isTruncation == true: mode = .document
      case .undecided: mode = fault == nil || isEvent || expectsFaults ? .stream : .tentative
      case .tentative:
        mode = fault == nil && frame.bytes.first == UInt8(ascii: "{") ? .stream : .abandoned
      case .stream, .document, .abandoned: break
      }
      if mode == .document { broken = nil } else if !held.isEmpty { held = Data() }
      guard let fault, mode == .stream || mode == .tentative else { continue }
      let isCut: Bool = fault.isTruncation || "[DONE]".utf8.starts(with: frame.bytes)
      if isEvent, isAtEnd, isCut, allowsTruncatedEvent {
        noteCut(line: frame.line)
      } else {
        try onFault(fault)
      }
    }
    // Comments and empty events can go on for long before the first sample.
    if framer.format == .serverSentEvents { held = Data() }
  }

  private func nextFrame() throws -> StreamFrame? {
    do {
      return try framer.next()
    } catch  where followsEndMarker {
      let message = "what follows [DONE] is no event, and is left out"
      onNote(Diagnostic(message, source: source, line: error.line, severity: .warning))
      return nil
    } catch {
      var fault = Diagnostic(error, source: source)
      if error.body != nil, hidesText {
        fault.message = "the server sent something that is no event"
      }
      throw fault
    }
  }

  private func noteCut(line: Int?) {
    let message = "the capture ends inside its last event, which is left out"
    onNote(Diagnostic(message, source: source, line: line, severity: .note))
  }

  private var hidesText: Bool { isConfidential || text.capture.isCapture }

  /// Gives `body` the value in `data`, or returns why there is none.
  private func fault(
    in data: Data, of frame: StreamFrame? = nil, reading body: (JSONNode) throws -> Void
  ) throws -> Diagnostic? {
    do {
      try JSONDocument.withRoot(of: data, body)
      return nil
    } catch let error as DecodingError {
      var failure = DecodingFailure(error, in: data)
      if let frame { failure.shift(toLine: frame.line, column: frame.column) }
      var fault = Diagnostic(failure, source: source)
      guard hidesText || HTTPArchive.starts(data) || CaptureFilter.isTranscript(data) else {
        return fault
      }
      // What follows "found" is a word of the text.
      fault.message = fault.message.components(separatedBy: ", found").first ?? ""
      fault.details = nil
      return fault
    }
  }
}

extension StreamFrame {
  /// Whether `later` is more of this broken piece: on its line, or further inside its document.
  fileprivate func continues(in later: StreamFrame) -> Bool {
    if later.bytes.first.map("}]".utf8.contains) == true { return true }
    if later.line == line { return later.bytes.first != UInt8(ascii: "{") }
    let isPartOfDocument: Bool =
      column > 1 || bytes.first == UInt8(ascii: "\"") || bytes.contains { $0 == 0x0A || $0 == 0x0D }
    return isPartOfDocument && later.column > column
  }
}
