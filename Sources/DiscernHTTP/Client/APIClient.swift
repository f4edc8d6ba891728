import Foundation

/// Sends typed requests to one API, with its base URL, headers, credentials and retries.
///
///     var client = APIClient(baseURL: URL(string: "https://api.example.com/v1"))
///     client.headers["Authorization"] = "Bearer \(token)"
///     let user = try await client.send(APIRequest<User>.get("/me")).value
///
/// A request throws `HTTPStatusError` for a status outside 200–299, and `DecodingFailure` for a
/// body that does not decode. It throws `ReportedError` for an error under a successful status,
/// `URLError` for a network fault or a limit, and `CancellationError` when its task is cancelled.
public struct APIClient: Sendable {
  /// A client with the default settings and no base URL.
  public static let shared: APIClient = APIClient()

  /// What a request's path is appended to.
  public var baseURL: URL?
  /// Headers for every request. They go to no other origin than `baseURL`'s, or the request's own
  /// if there is no base URL.
  public var headers: HTTPHeaders = [:]
  /// Keys and tokens. They go where `headers` go, with the requests whose `security` asks for them.
  public var credentials: [APICredential] = []
  /// The `security` of a request that has none of its own. Nil, the default, sends all credentials.
  public var security: [[String]]?
  /// How long to wait without a byte. The default is 60 seconds.
  public var timeout: Duration = .seconds(60)
  /// How long a request may take in all, with its retries and redirects. The default is 10 minutes.
  /// For a stream, a download or `open`, it covers only the wait for the response's headers.
  public var deadline: Duration = .seconds(600)
  /// The largest body after decompression, or the largest element of a stream. 128 MiB by default.
  public var maxResponseBytes: Int = 128 << 20
  /// How many redirects to follow. The default is 20. With 0, a redirect is an `HTTPStatusError`.
  ///
  /// After 303, and after 301 or 302 on a POST, the request becomes a GET. Any other redirect keeps
  /// the method and the body. A redirect from https to http throws
  /// `URLError.secureConnectionFailed`.
  ///
  /// A redirect to another origin keeps only these headers: `Accept`, `Accept-Encoding`,
  /// `Accept-Language`, `Cache-Control`, `Content-Encoding`, `Content-Language`, `Content-Type`,
  /// `If-Modified-Since`, `If-None-Match`, `If-Range`, `Last-Event-ID`, `Range` and `User-Agent`.
  /// URLSession sends a session's other `httpAdditionalHeaders` there with empty values.
  public var maxRedirects: Int = 20
  /// When to repeat a request. The default makes up to 3 attempts.
  public var retry: RetryPolicy = RetryPolicy()
  /// Hooks that adapt or observe each request. The first is the outermost.
  public var interceptors: [any RequestInterceptor] = []
  /// Turns an `HTTPStatusError` into an error of your own, after the retries. If it throws, the
  /// `HTTPStatusError` stands.
  public var mapError: (@Sendable (HTTPStatusError) throws -> any Error)?

  package let decoder: JSONDecoder
  let encoder: JSONEncoder
  let transport: any HTTPTransport

  /// Makes a client. Configure the coders first, and do not change them afterwards.
  ///
  /// - Parameters:
  ///   - baseURL: What a request's path is appended to.
  ///   - decoder: Reads responses. Nil is a `DiscernDecoder` that reads dates as ISO 8601.
  ///   - encoder: Writes bodies and parameters. Nil is a `DiscernEncoder` that writes dates as ISO 8601.
  ///   - transport: Moves the bytes. Nil is libcurl on Linux, and URLSession elsewhere.
  public init(
    baseURL: URL? = nil, decoder: JSONDecoder? = nil, encoder: JSONEncoder? = nil,
    transport: (any HTTPTransport)? = nil
  ) {
    self.baseURL = baseURL
    self.decoder = decoder ?? DiscernDecoder()
    self.encoder = encoder ?? DiscernEncoder()
    if decoder == nil { self.decoder.dateDecodingStrategy = .tolerantISO8601 }
    if encoder == nil { self.encoder.dateEncodingStrategy = .tolerantISO8601 }
    self.transport = transport ?? platformTransport
  }

  /// Sends a request, and returns when the headers are here: with retries, redirects and interceptors
  /// done, and the body unread.
  public nonisolated(nonsending) func open<Value>(_ request: APIRequest<Value>) async throws
    -> OpenResponse
  {
    let types: String? = RawBody.stands(for: Value.self) ? nil : "\(Self.streams), */*;q=0.1"
    return try await exchange(prepare(request.untyped, accepting: types).streamed) { $0 }
  }

  /// Sends a request and decodes its response, off the caller's actor.
  @discardableResult
  public nonisolated(nonsending) func send<Value: Decodable & Sendable>(
    _ request: APIRequest<Value>
  ) async throws -> APIResponse<Value> {
    try await fetch(request).decodedConcurrently(by: decoder)
  }

  /// Sends a request and decodes its response on the caller's actor, which the model may belong to.
  @discardableResult
  public nonisolated(nonsending) func send<Value: Decodable>(
    _ request: APIRequest<Value>
  ) async throws -> APIResponse<Value> {
    try await fetch(request).decoded(by: decoder)
  }

  /// Gets a URL whose body is an envelope, and decodes it off the caller's actor.
  public nonisolated(nonsending) func request<Value: Decodable & Sendable>(
    url: URL, expecting type: Value.Type
  ) async throws -> APIResult<Value> {
    try await send(APIRequest<APIResult<Value>>.get(url)).value
  }

  /// Gets a URL whose body is an envelope, and decodes it on the caller's actor.
  public nonisolated(nonsending) func request<Value: Decodable>(
    url: URL, expecting type: Value.Type
  ) async throws -> APIResult<Value> {
    try await send(APIRequest<APIResult<Value>>.get(url)).value
  }

  /// The elements of a response as they arrive: server-sent events, JSON Lines or one big array.
  ///
  /// The request is sent when the loop starts, and leaving the loop closes the connection.
  ///
  /// - Parameters:
  ///   - request: A request whose type is that of one element.
  ///   - format: The format, or nil to tell it by the content and the `Content-Type`.
  /// - Returns: A sequence that sends the request each time it is iterated.
  public func stream<Element: Decodable>(
    _ request: APIRequest<Element>, format: StreamFormat? = nil
  ) -> DecodedSequence<Element> {
    let untyped: APIRequest<Never> = request.untyped
    return elements(from: .request(untyped), format: format)
  }

  func elements<Element: Decodable>(from source: ResponseFrameReader.Source, format: StreamFormat?)
    -> DecodedSequence<Element>
  {
    let detector: any FrameChecker = ErrorDetector<Element>(decoder: decoder)
    return DecodedSequence(of: Element.self, decoder: decoder) {
      ResponseFrameReader(client: self, source: source, format: format, checker: detector)
    }
  }

  /// The response to a request, and then each page that a `Link: <…>; rel="next"` header names.
  /// Pages are decoded off the caller's actor.
  public func pages<Value: Decodable & Sendable>(_ request: APIRequest<Value>) -> APIPages<Value> {
    APIPages(fetcher: .init(client: self, request: request, decoder: ConcurrentPageDecoder()))
  }

  /// The response to a request, and then each page that a `Link: <…>; rel="next"` header names.
  /// Pages are decoded on the caller's actor.
  public func pages<Value: Decodable>(_ request: APIRequest<Value>) -> APIPages<Value> {
    APIPages(fetcher: .init(client: self, request: request, decoder: IsolatedPageDecoder()))
  }

  /// The response to a request, and then to each request that `next` makes of the last response, until
  /// it gives nil. Pages are decoded off the caller's actor.
  public func pages<Value: Decodable & Sendable>(
    _ first: APIRequest<Value>, next: @escaping (APIResponse<Value>) throws -> APIRequest<Value>?
  ) -> APICursorPages<Value> {
    APICursorPages(pages: pages(first), next: next)
  }

  /// The response to a request, and then to each request that `next` makes of the last response, until
  /// it gives nil. Pages are decoded on the caller's actor.
  public func pages<Value: Decodable>(
    _ first: APIRequest<Value>, next: @escaping (APIResponse<Value>) throws -> APIRequest<Value>?
  ) -> APICursorPages<Value> {
    APICursorPages(pages: pages(first), next: next)
  }
}
