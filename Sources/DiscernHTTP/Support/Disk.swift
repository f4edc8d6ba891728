import Foundation

/// Runs blocking disk work outside the cooperative thread pool. Cancellation stops only work that
/// has not begun, so nothing is written after the call has returned.
func onDisk<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
  try Task.checkCancellation()
  return try await withCheckedThrowingContinuation { continuation in
    diskQueue.async { continuation.resume(with: Result(catching: work)) }
  }
}

private let diskQueue: DispatchQueue = DispatchQueue(
  label: "Discern.disk", attributes: .concurrent, autoreleaseFrequency: .workItem)

/// A new file that is removed again, unless it is moved into another's place.
final class TemporaryFile: Sendable {
  let url: URL
  private let handle: FileHandle
  /// The file that errors name.
  private let purpose: URL

  init(in folder: URL, for purpose: URL, permissions: mode_t) throws {
    url = folder.appendingPathComponent(".discern-\(UUID().uuidString).part")
    self.purpose = purpose
    let descriptor: Int32 = open(url.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions)
    guard descriptor >= 0 else { throw URLError(.cannotCreateFile, errno: errno, at: purpose) }
    handle = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
  }

  deinit { remove() }

  func write(_ data: Data) throws {
    do {
      try handle.write(contentsOf: data)
    } catch {
      throw URLError(.cannotWriteToFile, error.localizedDescription, at: purpose)
    }
  }

  /// Puts the file in the place of `destination` in one step, with the permissions that that had.
  func replace(_ destination: URL) throws {
    var old = stat()
    if stat(destination.path, &old) == 0 { fchmod(handle.fileDescriptor, old.st_mode & 0o777) }
    guard fsync(handle.fileDescriptor) == 0 else {
      throw URLError(.cannotWriteToFile, errno: errno, at: purpose)
    }
    guard rename(url.path, destination.path) == 0 else {
      throw URLError(.cannotMoveFile, errno: errno, at: purpose)
    }
  }

  func remove() { unlink(url.path) }
}

extension URL {
  /// The size of a file that can be read again and again, which a pipe cannot.
  func regularFileSize() throws -> Int64 {
    guard isFileURL else { throw URLError(.unsupportedURL, "this is no file", at: self) }
    var status = stat()
    guard stat(path, &status) == 0, access(path, R_OK) == 0 else {
      let code: Int32 = errno
      throw URLError(
        code == EACCES ? .noPermissionsToReadFile : .fileDoesNotExist, errno: code, at: self)
    }
    switch status.st_mode & S_IFMT {
    case S_IFREG: return Int64(status.st_size)
    case S_IFDIR: throw URLError(.fileIsDirectory, "this is a folder, not a file", at: self)
    default: throw URLError(.cannotOpenFile, "this is a pipe or a device, not a file", at: self)
    }
  }
}

extension URLError {
  fileprivate init(_ code: Code, errno: Int32, at url: URL) {
    self.init(code, String(cString: strerror(errno)), at: url)
  }
}
