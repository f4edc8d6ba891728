import DiscernJSON

/// Tells JSON from JSON Lines and event streams by content, and hands on each sample.
///
/// Input whose first line is a whole value is read line by line, which also suits a document on one
/// line. If the first line stops short, the input is one document.
final class SampleReader {
  private enum Mode {
    /// The first line is not complete yet.
    case undecided
    case document
    case stream
    /// The first line was wrong, and only a good second line would show this to be JSON Lines.
    case doubtful
    case abandoned
  }

  /// The start of a large document is checked early, so that a fault there is reported at once.
  private static let previewSize: Int = 1 << 20

  private let source: String
  private let onSample: (JSONNode) throws -> Void
  private let onFault: (Diagnostic) throws -> Void
  private var mode: Mode = .undecided
  private var framer: StreamFramer = StreamFramer(declared: .jsonLines)
  /// All bytes so far, while they may be one document.
  private var held: Data = Data()
  private var count: Int = 0

  /// - Parameters:
  ///   - source: What messages call the input.
  ///   - onSample: Takes a sample, which is valid only during the call.
  ///   - onFault: Takes a sample's fault. If it returns, reading goes on where it can.
  init(
    source: String, onSample: @escaping (JSONNode) throws -> Void,
    onFault: @escaping (Diagnostic) throws -> Void
  ) {
    self.source = source
    self.onSample = onSample
    self.onFault = onFault
    framer.splitsOnlyLines = true
  }

  /// Whether further bytes would be ignored.
  var isDone: Bool { mode == .abandoned || framer.isDone }

  /// What was read, such as `JSON Lines, 3 samples`.
  var contents: String {
    if framer.format == .serverSentEvents { return "event stream, \(count.counting("event"))" }
    return count > 1 ? "JSON Lines, \(count.counting("sample"))" : "JSON"
  }

  func push(_ chunk: Data) throws {
    let heldBefore: Int = held.count
    if mode == .undecided || mode == .document { held.append(chunk) }
    if mode != .document {
      framer.push(chunk)
      try takeFrames()
    }
    if heldBefore < Self.previewSize, held.count >= Self.previewSize,
      let fault: Diagnostic = try fault(in: held, reading: { _ in }), !fault.isTruncation,
      fault.line != nil
    {
      throw fault
    }
    if held.count > JSONLimits().maxBytes {
      let limit = "\(JSONLimits().maxBytes) bytes"
      throw Diagnostic("the document is larger than \(limit); use JSON Lines", source: source)
    }
  }

  func finish() throws {
    if mode != .document {
      framer.finish()
      try takeFrames()
    }
    if framer.format == .serverSentEvents, count == 0 {
      throw Diagnostic(
        "the event stream has no event with data", source: source, line: 1, column: 1)
    }
    guard mode == .undecided || mode == .document else { return }
    count = 1
    if let fault: Diagnostic = try fault(in: held, reading: onSample) { try onFault(fault) }
  }

  private func takeFrames() throws {
    while mode != .document, mode != .abandoned, let frame: StreamFrame = try nextFrame() {
      count += 1
      let fault: Diagnostic? = try fault(in: frame.data, of: frame, reading: onSample)
      switch mode {
      case .undecided where fault == nil || framer.format == .serverSentEvents:
        mode = .stream
      case .undecided:
        mode = fault?.isTruncation == true ? .document : .doubtful
      case .doubtful:
        mode = fault == nil && frame.bytes.first == UInt8(ascii: "{") ? .stream : .abandoned
      case .stream, .document, .abandoned:
        break
      }
      if let fault, mode == .stream || mode == .doubtful { try onFault(fault) }
      if mode != .document, !held.isEmpty { held = Data() }
    }
    // Comments and empty events can go on for long before the first sample.
    if framer.format == .serverSentEvents { held = Data() }
  }

  /// The next line or event. An array that the framer would cut into elements is one sample here,
  /// and any fault in it is found when it is read whole.
  private func nextFrame() throws -> StreamFrame? {
    let frame: Result<StreamFrame?, any Error> = Result { try framer.next() }
    guard framer.format == .array else { return try frame.get() }
    mode = .document
    return nil
  }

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
      return Diagnostic(failure, source: source)
    }
  }
}
