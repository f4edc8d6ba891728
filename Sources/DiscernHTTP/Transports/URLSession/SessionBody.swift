import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// A streamed body in a form that URLSession can send.
enum SessionBody {
  case file(URL)
  /// A session streams only from one file, so the parts are put together in one.
  case joined(TemporaryFile)
  /// On Linux, a task that uploads a file traps when it ends early.
  case loaded(Data)

  init(_ body: StreamedBody, of request: TransportRequest) async throws {
    try body.checkIsUnchanged()
    #if canImport(FoundationNetworking)
      self = .loaded(try await body.loaded())
    #else
      if let url: URL = body.onlyFile {
        self = .file(url)
        return
      }
      let folder: URL = FileManager.default.temporaryDirectory
      let file = try TemporaryFile(in: folder, for: folder, permissions: 0o600)
      try await body.read {
        try file.write($0)
        request.noteActivity()
      }
      self = .joined(file)
    #endif
  }

  func task(for request: URLRequest, in session: URLSession) -> URLSessionDataTask {
    switch self {
    case .file(let url): session.uploadTask(with: request, fromFile: url)
    case .joined(let file): session.uploadTask(with: request, fromFile: file.url)
    case .loaded(let data): session.uploadTask(with: request, from: data)
    }
  }
}
