import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

extension URLSession {
  /// Sends a request as this session would, by the client's rules.
  func fetch(_ request: URLRequest) async throws -> RawResponse {
    guard let url: URL = request.url?.absoluteURL else {
      throw URLError(.badURL, "the request has no URL", at: nil)
    }
    var wire = TransportRequest(
      method: request.httpMethod ?? "GET", url: url,
      headers: HTTPHeaders(request.allHTTPHeaderFields ?? [:]),
      body: try await Self.body(of: request))
    (wire.original, wire.call) = (request, CallState())
    var client: APIClient = client(for: request)
    client.retry = .never
    return try await client.fetch(PreparedRequest(request: wire, isTrusted: true))
  }

  #if canImport(FoundationNetworking)
    /// On Linux a session can trap or hang, so only its configuration is used.
    private func client(for request: URLRequest) -> APIClient {
      let settings: URLSessionConfiguration = configuration
      var client = APIClient(transport: ConfiguredTransport(settings))
      client.headers = HTTPHeaders(foundationFields: settings.httpAdditionalHeaders ?? [:])
      let isDefault: Bool = request.timeoutInterval == 60
      let timeout: Double = isDefault ? settings.timeoutIntervalForRequest : request.timeoutInterval
      // To URLSession, an interval that is not positive means no limit.
      (client.timeout, client.deadline) = (
        limit(timeout), limit(settings.timeoutIntervalForResource)
      )
      return client
    }

    private func limit(_ seconds: Double) -> Duration {
      seconds > 0 ? Duration(clampingSeconds: seconds) : .practicallyForever
    }
  #else
    /// The session keeps time itself, since it knows when it is waiting for connectivity.
    private func client(for request: URLRequest) -> APIClient {
      var client = APIClient(transport: URLSessionTransport(session: self))
      (client.timeout, client.deadline) = (.practicallyForever, .practicallyForever)
      return client
    }
  #endif

  /// A body stream is read whole, since a redirect may need it twice.
  private static func body(of request: URLRequest) async throws -> Data? {
    guard request.httpBody == nil, request.httpBodyStream != nil else { return request.httpBody }
    let promise: Promise<Data?> = Promise()
    DispatchQueue.global().async {
      promise.resolve(Result { try request.httpBodyStream.map(Data.init(draining:)) })
    }
    return try await promise.value()
  }
}

extension Data {
  fileprivate init(draining stream: InputStream) throws {
    self.init()
    stream.open()
    defer { stream.close() }
    var buffer: [UInt8] = Array(repeating: 0, count: 64 << 10)
    while case let count = stream.read(&buffer, maxLength: buffer.count), count != 0 {
      guard count > 0 else {
        let cause: String = stream.streamError?.localizedDescription ?? "it cannot be read"
        throw URLError(.requestBodyStreamExhausted, "the body's stream failed: \(cause)", at: nil)
      }
      append(contentsOf: buffer[..<count])
    }
  }
}
