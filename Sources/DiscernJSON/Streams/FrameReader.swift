import Foundation

/// Where a `DecodedSequence` gets its frames. Releasing it closes the file or the connection.
package protocol FrameReader: AnyObject {
  /// What the request has sent that no failure may show.
  var credentials: KnownCredentials { get }

  /// Finds the next frame among the bytes that have arrived, if they hold one.
  func nextFrame(of events: EventFilter, scanLimits: JSONLimits?, into frame: inout StreamFrame)
    throws -> Bool

  /// Waits for more bytes. Returns false when the stream has ended.
  nonisolated(nonsending) func readMore() async throws -> Bool
}

/// Reads the frames of a file.
final class FileFrameReader: FrameReader {
  let credentials: KnownCredentials = KnownCredentials()
  private var file: FileChunks?
  @exclusivity(unchecked) private var framer: StreamFramer

  init(url: URL, format: StreamFormat?, maxElementBytes: Int) {
    file = FileChunks(url: url)
    framer = StreamFramer(
      format: format, declared: StreamFormat(claimedBy: url), maxElementBytes: maxElementBytes)
  }

  func nextFrame(of events: EventFilter, scanLimits: JSONLimits?, into frame: inout StreamFrame)
    throws -> Bool
  {
    (framer.eventFilter, framer.scanLimits) = (events, scanLimits)
    return try framer.next(into: &frame)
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
