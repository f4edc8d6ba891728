import Foundation

/// Moves the bytes of one request and its response. Conform to it to run the client on another HTTP
/// library.
///
///     struct Offline: HTTPTransport {
///       func send(_ request: TransportRequest) async throws -> TransportResponse {
///         throw URLError(.notConnectedToInternet)
///       }
///     }
///
/// The client handles redirects, retries, time-outs and statuses, so a transport must not. A
/// transport decompresses the body, and throws `URLError` for a fault such as a truncated body. It
/// stops when its task is cancelled or the response is released.
public protocol HTTPTransport: Sendable {
  /// Sends a request, and returns as soon as the response's headers have arrived.
  func send(_ request: TransportRequest) async throws -> TransportResponse

  /// Whether it sends a request's `streamedBody`. If not, the client loads that into `body`.
  var readsStreamedBodies: Bool { get }
}

extension HTTPTransport {
  /// False by default, so the client loads a request's files into `body`.
  public var readsStreamedBodies: Bool { false }
}

/// An encoded request, as interceptors and transports see it.
///
///     let response = try await transport.send(TransportRequest(method: "DELETE", url: url))
public struct TransportRequest: Sendable {
  /// What a stub needs to know of the client that has made a request.
  package struct Sender: Sendable {
    /// The URL before credentials and interceptors have changed it.
    package let url: URL
    package let baseURL: URL?
    let encoder: JSONEncoder
    let decoder: JSONDecoder
  }

  /// The `name` of the request, such as its `operationId`.
  public var name: String?
  /// The method, such as `GET`.
  public var method: String
  /// The whole URL.
  public var url: URL
  /// The header fields. The transport adds those that frame the body.
  public var headers: HTTPHeaders
  /// The body, if it is in memory. Setting bytes replaces a `streamedBody`.
  public var body: Data? {
    get { content?.bytes }
    set { if newValue != nil || body != nil { content = newValue.map(StreamedBody.init) } }
  }
  /// The body, if it is read from files while it is sent.
  public var streamedBody: StreamedBody? {
    get { body == nil ? content : nil }
    set { if newValue != nil || body == nil { content = newValue } }
  }
  var content: StreamedBody?
  /// Whether the request may reach the server more than once.
  public var isIdempotent: Bool
  /// The caller's own request, whose other settings a session can still honour.
  var original: URLRequest?
  /// Whether the body may be read slowly, and without end.
  package var isStreamed: Bool = false
  /// The format that the caller reads a stream in, if it has named one.
  var streamFormat: StreamFormat?
  /// Whether it asks for a page after the first.
  package var isLaterPage: Bool = false
  /// Nil unless a client has made the request.
  package var sender: Sender?
  /// Whether compressed data that lacks its end must be an error. A transport that checks this
  /// removes `Content-Encoding` from the response.
  var verifiesCompression: Bool = false
  /// Whether a redirect or a link has led to another origin, which must get none of a session's secrets.
  var hasLeftOrigin: Bool = false
  /// How many unread bytes of the body make a transport pause.
  var readAhead: Int = 256 << 10
  /// The client's headers that were added because the request had none of their names.
  var defaultHeaders: HTTPHeaders = [:]
  var call: CallState?
  var onActivity: (@Sendable () -> Void)?
  var onUploadProgress: (@Sendable (UploadProgress) -> Void)?

  /// Makes a request. Whether it is idempotent goes by the method.
  public init(method: String = "GET", url: URL, headers: HTTPHeaders = [:], body: Data? = nil) {
    self.method = method
    self.url = url
    self.headers = headers
    content = body.map(StreamedBody.init)
    isIdempotent = ["GET", "HEAD", "PUT", "DELETE", "OPTIONS", "TRACE"].contains(method)
  }

  /// Tells the client that bytes have moved, so that a long upload does not time out.
  public func noteActivity() { onActivity?() }

  /// Tells the client how many bytes of the body have been sent so far.
  public func noteUpload(sentBytes: Int64) {
    noteActivity()
    onUploadProgress?(UploadProgress(sentBytes: min(sentBytes, bodyLength), totalBytes: bodyLength))
  }

  var bodyLength: Int64 { content?.length ?? 0 }

  /// Whether the request or an interceptor has set this header, as opposed to the client.
  func hasOwnHeader(_ name: String) -> Bool { headers[name] != defaultHeaders[name] }
}

/// A response as interceptors and transports see it. Its body may still be arriving.
///
///     let response = TransportResponse(status: 404, body: Data(#"{"message": "gone"}"#.utf8))
public struct TransportResponse: Sendable {
  typealias ChunkSource = @Sendable () async throws -> Data?

  /// The status code.
  public var status: Int
  /// The header fields.
  public var headers: HTTPHeaders
  /// Waits for the next bytes of the body, and returns nil at its end. One call runs at a time.
  public var nextChunk: @Sendable () async throws -> Data? {
    didSet { (rewind, isBodyInMemory) = (nil, false) }
  }
  /// Gives the body from its start, if that can be done.
  var rewind: (@Sendable () -> ChunkSource)?
  private(set) var isBodyInMemory: Bool = false

  /// A response whose body comes in chunks.
  public init(
    status: Int = 200, headers: HTTPHeaders = [:],
    nextChunk: @escaping @Sendable () async throws -> Data?
  ) {
    self.status = status
    self.headers = headers
    self.nextChunk = nextChunk
  }

  /// A response whose whole body is in memory. It may answer any number of requests.
  public init(status: Int = 200, headers: HTTPHeaders = [:], body: Data = Data()) {
    @Sendable func source() -> ChunkSource {
      let unread: Locked<Data?> = Locked(body)
      return { unread.withValue { $0.take() } }
    }
    self.init(status: status, headers: headers, nextChunk: source())
    (rewind, isBodyInMemory) = (source, true)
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
