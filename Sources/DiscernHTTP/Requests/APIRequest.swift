import Foundation

/// A request whose response decodes as `Value`. For a stream, `Value` is the type of one element.
///
///     let request = APIRequest<[Issue]>.get("/repos/\(name)/issues", query: ["state": "open"])
///     let issues = try await client.send(request).value
public struct APIRequest<Value>: Sendable {
  /// Query items by name, such as `["q": text, "page": 2]`. A value is `Encodable` or
  /// `LosslessStringConvertible`, and nil is left out. Items are sent in the order of their names,
  /// with dates, arrays and objects last.
  public typealias Query = [String: Any?]

  /// What logs call the request, such as its `operationId`. Interceptors see it.
  public var name: String?
  /// The method, such as `GET`.
  public var method: String
  /// Where the request goes.
  public var path: APIPath
  /// What the path is appended to, in place of the client's base URL. The client's headers go there.
  /// A relative URL, such as `/upload`, starts at the base URL.
  public var server: URL?
  /// The query items, unencoded. Append to it for a given order or a repeated name.
  public var query: [URLQueryItem] = []
  /// Headers that add to the client's, and replace those of the same name.
  public var headers: HTTPHeaders
  /// What is sent.
  public var body: RequestBody?
  /// Whether the request may reach the server more than once, and so may be retried.
  ///
  /// Nil, the default, goes by the method: GET, HEAD, PUT, DELETE, OPTIONS and TRACE may.
  public var isIdempotent: Bool?
  /// How arrays are spelled in `parameters` and in a form that is encoded from a value.
  public var arrayStyle: ParameterStyle = .repeated
  /// The statuses outside 200–299 that are responses and not errors. An optional value is then nil.
  public var acceptedStatuses: Set<Int> = []
  /// The tag of a `.keyed` union's case for each status, where the status says what the body is.
  /// The key 0 stands for every status that is not listed.
  public var responseTags: [Int: String] = [:]
  /// The types of error bodies, for `HTTPStatusError.value`. A key is a status such as `"404"`, a
  /// range such as `"4XX"`, or `"default"`.
  public var errorTypes: [String: any (Decodable & Sendable).Type] = [:]
  /// The schemes of the client's `credentials` that may be sent together, as alternatives. The first
  /// that the client has is sent, and with `[]` none. Nil, the default, is the client's `security`.
  public var security: [[String]]?
  /// How `APIClient.items` gets the next page.
  public var paging: Paging<Value>?
  /// How long to wait without a byte. Nil, the default, is the client's `timeout`.
  public var timeout: Duration?
  /// How many times in a row an event stream may reconnect with `Last-Event-ID` and get no new
  /// event. With 0, the default, or unless the request is idempotent, it never reconnects.
  public var maxReconnections: Int = 0
  /// Called, on any thread, as the body of a successful response arrives.
  public var onProgress: (@Sendable (DownloadProgress) -> Void)?
  /// Called, on any thread, as the body is sent. It starts again if the body is sent again. Keep it
  /// short: on Linux, all transfers share that thread.
  public var onUploadProgress: (@Sendable (UploadProgress) -> Void)?
  var parameters: ParameterList = ParameterList()

  /// A request with any method. The query is ordered by name.
  public init(
    method: String, path: APIPath, query: Query = [:], headers: HTTPHeaders = [:],
    body: RequestBody? = nil
  ) {
    self.method = method
    self.path = path
    self.headers = headers
    self.body = body
    add(query)
  }

  /// What the path is appended to, in a client with this base URL.
  func base(under baseURL: URL?) -> URL? {
    server.flatMap { URL(string: $0.absoluteString, relativeTo: baseURL)?.absoluteURL } ?? baseURL
  }

  func url(under baseURL: URL?, context: EncodingContext) async throws -> URL {
    let queries: [String] = [
      PercentEncoding.encode(pairs: query.map { ($0.name, $0.value) }),
      try await parameters.query(context: context),
    ]
    return try path.url(base: base(under: baseURL), queries: queries, context: context)
  }

  /// The request without its response type. That type may be isolated to an actor, and could then
  /// not be passed to another.
  var untyped: APIRequest<Never> {
    var copy: APIRequest<Never> = .init(method: method, path: path, headers: headers, body: body)
    (copy.query, copy.isIdempotent) = (query, isIdempotent)
    (copy.maxReconnections, copy.onProgress) = (maxReconnections, onProgress)
    (copy.arrayStyle, copy.parameters, copy.timeout) = (arrayStyle, parameters, timeout)
    (copy.acceptedStatuses, copy.onUploadProgress) = (acceptedStatuses, onUploadProgress)
    (copy.server, copy.responseTags) = (server, responseTags)
    (copy.name, copy.errorTypes, copy.security) = (name, errorTypes, security)
    return copy
  }
}

/// How much of a response's body has arrived.
///
///     request.onProgress = { print($0.receivedBytes, "of", $0.expectedBytes ?? -1) }
public struct DownloadProgress: Sendable, Hashable {
  /// The bytes so far, after decompression.
  public let receivedBytes: Int64
  /// The size of the whole body. Nil if the server did not say, or compressed it.
  public let expectedBytes: Int64?
}

/// How much of a request's body has been sent.
///
///     request.onUploadProgress = { print($0.sentBytes, "of", $0.totalBytes) }
public struct UploadProgress: Sendable, Hashable {
  /// The bytes so far.
  public let sentBytes: Int64
  /// The size of the whole body.
  public let totalBytes: Int64
}
