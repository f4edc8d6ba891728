import Foundation

extension APIClient {
  /// Saves the body of a response as a file, in constant memory and with no limit on its size.
  ///
  /// The file is replaced only once the whole body has arrived, and a retry starts the request
  /// again. The deadline covers only the wait for the headers.
  ///
  /// The old file stays after a HEAD, under 202, 204 and 205, and under the request's
  /// `acceptedStatuses`, such as 304. Any body is then in the response.
  ///
  /// With a header such as `Range: bytes=1000-`, the download continues the old file. Send
  /// `If-Range` too, so that a file that has changed comes whole. A range with both ends may also
  /// start a new file. The call throws for a 206 that was not asked for, or that would leave a gap
  /// or drop bytes.
  ///
  /// A download asks for no compression. If the server compresses it anyway, `CurlTransport` checks
  /// that the data is whole. Other transports cannot, so they throw unless the request has its own
  /// `Accept-Encoding`.
  ///
  /// - Returns: The response, whose value is `fileURL`. Its `body` is empty if that was saved.
  @discardableResult
  public nonisolated(nonsending) func download<Value>(_ request: APIRequest<Value>, to fileURL: URL)
    async throws -> APIResponse<URL>
  {
    var prepared: PreparedRequest = try await prepare(request.untyped, accepting: nil).streamed
    prepared.request.verifiesCompression = true
    prepared.request.headers["Accept-Encoding"] =
      prepared.request.headers["Accept-Encoding"] ?? "identity"
    return try await download(prepared, to: fileURL)
  }

  @concurrent private func download(_ first: PreparedRequest, to fileURL: URL) async throws
    -> APIResponse<URL>
  {
    let destination: URL = fileURL.resolvingSymlinksInPath()
    let isThere: Bool = FileManager.default.fileExists(atPath: destination.path)
    let old: StreamedBody.File? = isThere ? try .init(at: destination) : nil
    // The temporary file is in the destination's folder, so that the rename is atomic.
    @Sendable func makeFile() throws -> TemporaryFile {
      try TemporaryFile(
        in: destination.deletingLastPathComponent(), for: fileURL,
        permissions: isThere ? 0o600 : 0o666)
    }
    // No request is sent for a file that cannot be written.
    try makeFile().remove()
    return try await exchange(first) { response in
      var unsaved = Data()
      if let target = try DownloadTarget(response.body, oldSize: old?.size ?? 0) {
        let file: TemporaryFile = try makeFile()
        defer { file.remove() }
        if try await save(response.body, as: target, after: old, in: file) {
          try await onDisk { try file.replace(destination) }
        }
      } else {
        unsaved = try await response.data()
      }
      return APIResponse(
        value: fileURL, status: response.status, headers: response.headers, body: unsaved,
        issues: [], url: response.url)
    }
  }

  /// Returns whether `file` should take the old one's place.
  private func save(
    _ body: ResponseBody, as target: DownloadTarget, after old: StreamedBody.File?,
    in file: TemporaryFile
  ) async throws -> Bool {
    if let old, target.keptBytes > 0 {
      let wanted: Locked<Int64> = Locked(target.keptBytes)
      try await StreamedBody([.file(old)]).read { piece in
        try wanted.withValue { rest in
          let kept: Data = piece.prefix(Int(clamping: rest))
          rest -= Int64(kept.count)
          try file.write(kept)
        }
      }
    }
    var length: Int64 = 0
    while let chunk: Data = try await body.next() {
      length += Int64(chunk.count)
      try await onDisk { try file.write(chunk) }
    }
    if let expected: Int64 = target.rangeLength, length != expected {
      let cause = "the range has \(length) bytes in place of \(expected)"
      throw URLError(.networkConnectionLost, cause, at: body.prepared.request.url)
    }
    return length > 0 || target.mayBeEmpty
  }
}
