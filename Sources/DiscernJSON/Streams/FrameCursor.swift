import Foundation

/// One loop's place in a stream, and all of its work that does not depend on the element's type.
///
/// Only its loop touches it, its reader and its `DocumentSeries`, one call at a time. So what each
/// element changes in them goes without checks of exclusive access.
@usableFromInline
final class FrameCursor {
  /// The frame that the last `advance()` found.
  @exclusivity(unchecked) private(set) var frame: StreamFrame = StreamFrame(bytes: [], line: 1)
  /// Nil once the stream has ended or failed, which closes the file or the connection.
  @exclusivity(unchecked) private var reader: (any FrameReader)?
  private let events: EventFilter
  private let scanLimits: JSONLimits?
  private let reportSkipped: (@Sendable (DecodingFailure) -> Void)?

  init(
    _ reader: any FrameReader, events: EventFilter, scanLimits: JSONLimits?,
    reportSkipped: (@Sendable (DecodingFailure) -> Void)?
  ) {
    self.reader = reader
    self.events = events
    self.scanLimits = scanLimits
    self.reportSkipped = reportSkipped
  }

  /// Moves to the next frame. Returns false if the bytes so far hold none.
  @usableFromInline
  func advance() throws -> Bool {
    guard let reader else { return false }
    do {
      try Task.checkCancellation()
      return try reader.nextFrame(of: events, scanLimits: scanLimits, into: &frame)
    } catch {
      self.reader = nil
      throw (error as? FramingError).map { DecodingFailure($0, sent: reader.credentials) } ?? error
    }
  }

  /// Waits for more bytes. Returns false when the stream has ended.
  @usableFromInline
  nonisolated(nonsending) func readMore() async throws -> Bool {
    guard let reader: any FrameReader = reader.take(), try await reader.readMore() else {
      return false
    }
    self.reader = reader
    return true
  }

  /// Reports that the frame did not decode, or throws that unless it may be skipped.
  @usableFromInline
  func skip(because error: any Error) throws {
    let failure = DecodingFailure(error, in: frame, sent: reader?.credentials ?? KnownCredentials())
    guard let report: @Sendable (DecodingFailure) -> Void = reportSkipped, !failure.endsStream
    else {
      reader = nil
      throw failure
    }
    report(failure)
  }
}
