import DiscernJSON

/// A file, a pipe or a socket to read from. Releasing it closes what it opened.
final class OpenFile {
  private static let chunkSize: Int = 256 << 10

  static var standardInput: OpenFile { OpenFile(descriptor: STDIN_FILENO) }

  private let descriptor: Int32

  private init(descriptor: Int32) { self.descriptor = descriptor }

  convenience init(path: String) throws(SystemError) {
    let descriptor: Int32 = open(path, O_RDONLY)
    guard descriptor >= 0 else { throw SystemError(doing: "cannot read") }
    self.init(descriptor: descriptor)
  }

  deinit {
    if descriptor != STDIN_FILENO { close(descriptor) }
  }

  /// The size, if it is known in advance.
  var size: Int? {
    var status = stat()
    return fstat(descriptor, &status) == 0 && status.st_size > 0 ? Int(status.st_size) : nil
  }

  /// The next bytes, or nil at the end.
  func nextChunk() throws -> Data? {
    var chunk = Data(count: Self.chunkSize)
    while true {
      // `read` fills at most the buffer's own length.
      let count: Int = chunk.withUnsafeMutableBytes { read(descriptor, $0.baseAddress, $0.count) }
      if count >= 0 {
        chunk.count = count
        return count == 0 ? nil : chunk
      }
      guard errno == EINTR else { throw SystemError(doing: "cannot read") }
    }
  }
}

/// The failure of the last system call.
struct SystemError: LocalizedError {
  let errorDescription: String?

  init(doing action: String) { errorDescription = "\(action): \(String(cString: strerror(errno)))" }
}
