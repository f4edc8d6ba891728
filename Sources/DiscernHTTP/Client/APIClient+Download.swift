import Foundation

extension APIClient {
  /// Saves the body of a response as a file, in constant memory and with no limit on its size.
  ///
  /// The file is replaced only once the whole body has arrived, and not at all under 204 or one of the
  /// request's `acceptedStatuses`, such as 304. The deadline covers only the wait for the headers.
  ///
  /// - Returns: The response, whose value is `fileURL` and whose `body` is empty.
  @discardableResult
  public nonisolated(nonsending) func download<Value>(_ request: APIRequest<Value>, to fileURL: URL)
    async throws -> APIResponse<URL>
  {
    try await download(prepare(request.untyped, accepting: nil).streamed, to: fileURL)
  }

  @concurrent private func download(_ first: Hop, to fileURL: URL) async throws -> APIResponse<URL>
  {
    let destination: URL = fileURL.resolvingSymlinksInPath()
    let isThere: Bool = FileManager.default.fileExists(atPath: destination.path)
    if isThere { _ = try destination.regularFileSize() }
    // Beside the destination, it can take that place in one step.
    @Sendable func makeFile() throws -> TemporaryFile {
      try TemporaryFile(
        in: destination.deletingLastPathComponent(), for: fileURL,
        permissions: isThere ? 0o600 : 0o666)
    }
    // No request is sent for a file that cannot be written.
    try makeFile().remove()
    return try await exchange(first) { response in
      if response.body.isSuccess, response.status != 204 {
        let file: TemporaryFile = try makeFile()
        defer { file.remove() }
        while let chunk: Data = try await response.body.next() {
          try await onDisk { try file.write(chunk) }
        }
        try await onDisk { try file.replace(destination) }
      }
      return APIResponse(
        value: fileURL, status: response.status, headers: response.headers, url: response.url)
    }
  }
}
