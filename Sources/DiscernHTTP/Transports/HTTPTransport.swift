import Foundation

/// Moves the bytes of one request and its response.
///
/// A transport follows no redirect, makes no retry, keeps no time and accepts every status: all
/// that is the client's job. It decompresses the body, reports faults as `URLError` (a body that is
/// cut short is one), and stops when its task is cancelled or the response is released.
public protocol HTTPTransport: Sendable {
  /// Sends a request, and returns as soon as the response's headers have arrived.
  func send(_ request: TransportRequest) async throws -> TransportResponse

  /// Whether it sends a request's `streamedBody`. If not, the client loads that into `body`.
  var readsStreamedBodies: Bool { get }
}

extension HTTPTransport {
  /// False.
  public var readsStreamedBodies: Bool { false }
}

/// A request as it goes on the wire.
public struct TransportRequest: Sendable {
  /// The method, such as `GET`.
  public var method: String
  /// The whole URL.
  public var url: URL
  /// The header fields. The transport adds those that frame the body.
  public var headers: HTTPHeaders
  /// The body, if it is in memory. Setting bytes replaces a `streamedBody`.
  public var body: Data? {
    didSet { if body != nil { streamedBody = nil } }
  }
  /// The body, if it is read from files while it is sent.
  public var streamedBody: StreamedBody?
  /// Whether the request may reach the server more than once.
  public var isIdempotent: Bool
  /// The caller's own request, whose other settings a session can still honour.
  var original: URLRequest?
  /// Whether the body may be read slowly, and without end.
  var isStreamed: Bool = false
  /// How many unread bytes of the body make a transport pause.
  var readAhead: Int = 256 << 10
  /// The `Authorization` that the client has given the request, which had none of its own.
  var clientsAuthorization: String?
  var call: Call?
  var onActivity: (@Sendable () -> Void)?
  var onUploadProgress: (@Sendable (UploadProgress) -> Void)?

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

  /// Tells the client how many bytes of the body have been sent so far.
  public func noteUpload(sentBytes: Int64) {
    noteActivity()
    onUploadProgress?(UploadProgress(sentBytes: min(sentBytes, bodyLength), totalBytes: bodyLength))
  }

  var bodyLength: Int64 { streamedBody?.length ?? Int64(body?.count ?? 0) }
}

/// A response whose body may still be arriving.
public struct TransportResponse: Sendable {
  typealias ChunkSource = @Sendable () async throws -> Data?

  /// The status code.
  public var status: Int
  /// The header fields.
  public var headers: HTTPHeaders
  /// Waits for the next bytes of the body, and returns nil at its end. One call runs at a time.
  public var nextChunk: @Sendable () async throws -> Data? {
    didSet { (rewind, isBodyAtHand) = (nil, false) }
  }
  /// Gives the body from its start, if that can be done.
  var rewind: (@Sendable () -> ChunkSource)?
  private(set) var isBodyAtHand: Bool = false

  /// A response whose body comes in chunks.
  public init(
    status: Int = 200, headers: HTTPHeaders = [:],
    nextChunk: @escaping @Sendable () async throws -> Data?
  ) {
    self.status = status
    self.headers = headers
    self.nextChunk = nextChunk
  }

  /// A response whose body is at hand. It may answer any number of requests.
  public init(status: Int = 200, headers: HTTPHeaders = [:], body: Data = Data()) {
    @Sendable func source() -> ChunkSource {
      let unread: Locked<Data?> = Locked(body)
      return { unread.withValue { $0.take() } }
    }
    self.init(status: status, headers: headers, nextChunk: source())
    (rewind, isBodyAtHand) = (source, true)
  }

  /// The response with its body from the start, where that can be had again.
  var rewound: TransportResponse {
    rewind.map { TransportResponse(status: status, headers: headers, nextChunk: $0()) } ?? self
  }
}

/// libcurl on Linux where it can be loaded, and URLSession otherwise.
let platformTransport: any HTTPTransport = {
  #if os(Linux)
    if let curl = CurlTransport() { return curl }
  #endif
  return URLSessionTransport()
}()
