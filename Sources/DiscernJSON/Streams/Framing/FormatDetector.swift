import Foundation

/// Tells a stream's format by its first bytes that are not white space.
struct FormatDetector {
  private static let eventOpenings: [[UInt8]] =
    [":", "data:", "event:", "id:", "retry:"].map { Array($0.utf8) }

  private let declared: StreamFormat?
  private var leadingSpace: Int = 0

  init(declared: StreamFormat?) { self.declared = declared }

  /// The format, or nil while the bytes so far leave it open.
  mutating func format(of window: ByteWindow, limit: Int) throws(FramingError) -> StreamFormat? {
    let opening: [UInt8] = window.withBytes { bytes in
      while leadingSpace < bytes.count, bytes[leadingSpace].isStreamSpace { leadingSpace += 1 }
      return Array(bytes[leadingSpace...].prefix(EventAssembler.fieldNameAllowance))
    }
    guard leadingSpace <= limit else { throw .tooLarge(limit: limit, line: 1) }
    guard let first: UInt8 = opening.first else {
      // No lines or events are an empty stream, but no text is not an array.
      guard window.isFinal, declared == .array else { return nil }
      throw FramingError(
        kind: .malformed, message: "expected JSON, but the document is empty", line: 1, column: 1)
    }
    switch Unicode.Scalar(first) {
    case "[":
      guard declared == .jsonLines else { return .array }
      // A bracket alone on its line is no value, so this is one array whatever its label says.
      guard opening.count > 1 else { return window.isFinal ? .jsonLines : nil }
      return opening[1] == 0x0A || opening[1] == 0x0D ? .array : .jsonLines
    case "{" where declared == .serverSentEvents && #"{"error"#.utf8.starts(with: opening):
      // This is what a server sends in place of its events.
      return opening.count == EventAssembler.fieldNameAllowance
        ? .serverSentEvents : window.isFinal ? .jsonLines : nil
    case "{", "\"", "-", "0"..."9", "<", "\u{1E}":
      // Read as events, mislabelled JSON or HTML would be unknown fields, and vanish in silence.
      return .jsonLines
    default:
      if declared == .serverSentEvents || Self.eventOpenings.contains(where: opening.starts) {
        return .serverSentEvents
      }
      let mayBecomeEvent: Bool = Self.eventOpenings.contains { $0.starts(with: opening) }
      return mayBecomeEvent && !window.isFinal ? nil : .jsonLines
    }
  }
}
