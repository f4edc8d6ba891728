import Foundation

/// Answers `file:` and `data:` URLs, the same on every system.
struct LocalTransport: HTTPTransport {
  static func handles(_ url: URL) -> Bool { ["file", "data"].contains(url.lowercasedScheme) }

  func send(_ request: TransportRequest) async throws -> TransportResponse {
    let url: URL = request.url
    guard request.method == "GET" else {
      throw URLError(.unsupportedURL, "a local URL can only be read with GET", at: url)
    }
    guard url.isFileURL else { return try Self.response(forDataURL: url) }
    var isDirectory: ObjCBool = false
    guard FileManager.default.fileExists(atPath: url.path, isDirectory: &isDirectory) else {
      throw URLError(.fileDoesNotExist, "there is no such file", at: url)
    }
    guard !isDirectory.boolValue else {
      throw URLError(.fileIsDirectory, "this is a folder, not a file", at: url)
    }
    let file = FileChunks(url: url)
    return TransportResponse {
      do {
        return try await file.next()
      } catch let error where !(error is CancellationError) {
        let isForbidden: Bool = (error as? CocoaError)?.code == .fileReadNoPermission
        throw URLError(
          isForbidden ? .noPermissionsToReadFile : .cannotOpenFile, error.localizedDescription,
          at: url)
      }
    }
  }

  /// Reads `data:[<media type>][;base64],<data>` (RFC 2397).
  private static func response(forDataURL url: URL) throws -> TransportResponse {
    let parts: [Substring] = url.absoluteString.dropFirst("data:".count).prefix { $0 != "#" }
      .split(separator: ",", maxSplits: 1, omittingEmptySubsequences: false)
    guard parts.count == 2 else { throw URLError(.badURL, "the URL has no comma", at: url) }
    var body = Data(PercentEncoding.decode(parts[1]))
    if parts[0].lowercased().hasSuffix(";base64") {
      body.append(contentsOf: repeatElement(UInt8(ascii: "="), count: (4 - body.count % 4) % 4))
      guard let decoded = Data(base64Encoded: body) else {
        throw URLError(.badURL, "the URL's data is not Base64", at: url)
      }
      body = decoded
    }
    return TransportResponse(headers: ["Content-Type": String(parts[0])], body: body)
  }
}
