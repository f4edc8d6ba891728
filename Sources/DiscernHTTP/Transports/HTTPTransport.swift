import Foundation

/// Moves the bytes of one request and its response.
///
/// A transport follows no redirect, makes no retry, keeps no time and accepts every status: all
/// that is the client's job. It decompresses the body, reports faults as `URLError` (a body that is
/// cut short is one), and stops when its task is cancelled or the response is released.
public protocol HTTPTransport: Sendable {
  /// Sends a request, and returns as soon as the response's headers have arrived.
  func send(_ request: TransportRequest) async throws -> TransportResponse
}

/// A request as it goes on the wire.
public struct TransportRequest: Sendable {
  /// The method, such as `GET`.
  public var method: String
  /// The whole URL.
  public var url: URL
  /// The header fields. The transport adds those that frame the body.
  public var headers: HTTPHeaders
  /// The body.
  public var body: Data?
  /// Whether the request may reach the server more than once.
  public var isIdempotent: Bool
  /// The caller's own request, whose other settings a session can still honour.
  var original: URLRequest?
  /// Whether the body may be read slowly, and without end.
  var isStreamed: Bool = false
  /// How many unread bytes of the body make a transport pause.
  var readAhead: Int = 256 << 10
  var onActivity: (@Sendable () -> Void)?

  /// Makes a request. Whether it is idempotent goes by the method.
  public init(method: String = "GET", url: URL, headers: HTTPHeaders = [:], body: Data? = nil) {
    self.method = method
    self.url = url
    self.headers = headers
    self.body = body
    isIdempotent = ["GET", "HEAD", "PUT", "DELETE", "OPTIONS", "TRACE"].contains(method)
  }

  /// Tells the client that bytes have moved, so that a long upload does not time out.
  public func noteActivity() { onActivity?() }
}

/// A response whose body may still be arriving.
public struct TransportResponse: Sendable {
  /// The status code.
  public var status: Int
  /// The header fields.
  public var headers: HTTPHeaders
  /// Waits for the next bytes of the body, and returns nil at its end. One call runs at a time.
  public var nextChunk: @Sendable () async throws -> Data?

  /// A response whose body comes in chunks.
  public init(
    status: Int = 200, headers: HTTPHeaders = [:],
    nextChunk: @escaping @Sendable () async throws -> Data?
  ) {
    self.status = status
    self.headers = headers
    self.nextChunk = nextChunk
  }

  /// A response whose body is at hand.
  public init(status: Int = 200, headers: HTTPHeaders = [:], body: Data = Data()) {
    let unread: Locked<Data?> = Locked(body)
    self.init(status: status, headers: headers) { unread.withValue { $0.take() } }
  }
}

/// libcurl on Linux where it can be loaded, and URLSession otherwise.
let platformTransport: any HTTPTransport = {
  #if os(Linux)
    if let curl = CurlTransport() { return curl }
  #endif
  return URLSessionTransport()
}()
