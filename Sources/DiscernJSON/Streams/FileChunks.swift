import Foundation

/// Reads a file or a pipe a chunk at a time, off the cooperative pool. Releasing it closes the file.
///
/// `handle` is touched only on `queue`, and `readAhead` only by `next()`, one call at a time.
package final class FileChunks: @unchecked Sendable {
  private static let chunkSize: Int = 256 << 10

  private let url: URL
  private let queue: DispatchQueue = DispatchQueue(label: "Discern.FileChunks")
  private var handle: FileHandle?
  private var readAhead: Promise<Data?>?

  package init(url: URL) { self.url = url }

  /// The next bytes, or nil at the end of the file. The first call opens it.
  package func next() async throws -> Data? {
    let chunk: Data? = try await (readAhead.take() ?? startReading()).value()
    // After a short chunk the file is at its end, or is a pipe on which a read would block.
    if chunk?.count == Self.chunkSize { readAhead = startReading() }
    return chunk
  }

  private func startReading() -> Promise<Data?> {
    let promise: Promise<Data?> = Promise()
    queue.async { promise.resolve(Result { try self.readChunk() }) }
    return promise
  }

  private func readChunk() throws -> Data? {
    guard url.isFileURL else { throw CocoaError(.fileReadUnsupportedScheme) }
    let handle: FileHandle = try self.handle ?? FileHandle(forReadingFrom: url)
    self.handle = handle
    var chunk = Data(count: Self.chunkSize)
    while true {
      // Unlike `FileHandle`'s methods, `read` returns what a pipe holds without waiting for more.
      let (count, code): (Int, Int32) = chunk.withUnsafeMutableBytes {
        (read(handle.fileDescriptor, $0.baseAddress, $0.count), errno)
      }
      guard count < 0 else {
        chunk.count = count
        return count == 0 ? nil : chunk
      }
      guard code == EINTR else { throw POSIXError(POSIXErrorCode(rawValue: code) ?? .EIO) }
    }
  }
}
