import Foundation

/// Where a `DecodedSequence` gets its frames. Releasing it closes the file or the connection.
package protocol FrameReader: AnyObject {
  /// The next frame among the bytes that have arrived.
  func nextFrame(of events: EventFilter) throws -> StreamFrame?

  /// Waits for more bytes. Returns false when the stream has ended.
  nonisolated(nonsending) func readMore() async throws -> Bool
}

/// Reads the frames of a file.
final class FileFrameReader: FrameReader {
  private var file: FileChunks?
  private var framer: StreamFramer

  init(url: URL, format: StreamFormat?, maxElementBytes: Int) {
    file = FileChunks(url: url)
    framer = StreamFramer(
      format: format, declared: StreamFormat(claimedBy: url), maxElementBytes: maxElementBytes)
  }

  func nextFrame(of events: EventFilter) throws -> StreamFrame? {
    framer.eventFilter = events
    return try framer.next()
  }

  nonisolated(nonsending) func readMore() async throws -> Bool {
    guard let file, !framer.isDone else { return false }
    if let chunk: Data = try await file.next() {
      framer.push(chunk)
    } else {
      framer.finish()
      self.file = nil
    }
    return true
  }
}
