import Foundation

/// A request whose response decodes as `Value`. For a stream, `Value` is the type of one element.
public struct APIRequest<Value>: Sendable {
  /// Query items by name, such as `["q": text, "page": 2]`. Those that are nil are left out.
  public typealias Query = [String: (any LosslessStringConvertible)?]

  /// The method, such as `GET`.
  public var method: String
  /// Where the request goes.
  public var path: APIPath
  /// The query items, unencoded. Append to it for a given order or a repeated name.
  public var query: [URLQueryItem]
  /// Headers that add to the client's, and replace those of the same name.
  public var headers: HTTPHeaders
  /// What is sent.
  public var body: RequestBody?
  /// Whether the request may reach the server more than once, and so may be retried.
  ///
  /// Nil, the default, goes by the method: GET, HEAD, PUT, DELETE, OPTIONS and TRACE may.
  public var isIdempotent: Bool?
  /// How arrays are spelled in `parameters` and in a form that is encoded from a value.
  public var arrayStyle: ArrayStyle = .repeated
  /// The statuses outside 200–299 that are responses and not errors. An optional value is then nil.
  public var acceptedStatuses: Set<Int> = []
  /// How long to wait without a byte. Nil, the default, is the client's `timeout`.
  public var timeout: Duration?
  /// How many times in a row an event stream may reconnect with `Last-Event-ID` and get no new
  /// event. With 0, the default, or unless the request is idempotent, it never reconnects.
  public var maxReconnections: Int = 0
  /// Called, on any thread, as the body of a successful response arrives.
  public var onProgress: (@Sendable (DownloadProgress) -> Void)?
  /// Called, on any thread, as the body is sent. It starts again if the body is sent again.
  public var onUploadProgress: (@Sendable (UploadProgress) -> Void)?
  /// Gives the rest of the query, percent-encoded.
  var parameters: (@Sendable (BodyContext) async throws -> String)?

  /// A request with any method. The query is ordered by name.
  public init(
    method: String, path: APIPath, query: Query = [:], headers: HTTPHeaders = [:],
    body: RequestBody? = nil
  ) {
    self.method = method
    self.path = path
    self.query = query.sorted { $0.key < $1.key }.compactMap { item in
      item.value.map {
        URLQueryItem(name: item.key, value: ($0 as? any _ScalarUnion)?.wireText ?? $0.description)
      }
    }
    self.headers = headers
    self.body = body
  }

  /// The request without its type, which may belong to an actor and then cannot leave it.
  var untyped: APIRequest<Never> {
    var copy: APIRequest<Never> = .init(method: method, path: path, headers: headers, body: body)
    (copy.query, copy.isIdempotent) = (query, isIdempotent)
    (copy.maxReconnections, copy.onProgress) = (maxReconnections, onProgress)
    (copy.arrayStyle, copy.parameters, copy.timeout) = (arrayStyle, parameters, timeout)
    (copy.acceptedStatuses, copy.onUploadProgress) = (acceptedStatuses, onUploadProgress)
    return copy
  }
}

/// How much of a response's body has arrived.
public struct DownloadProgress: Sendable, Hashable {
  /// The bytes so far, after decompression.
  public let receivedBytes: Int64
  /// The size of the whole body. Nil if the server did not say, or compressed it.
  public let expectedBytes: Int64?
}

/// How much of a request's body has been sent.
public struct UploadProgress: Sendable, Hashable {
  /// The bytes so far.
  public let sentBytes: Int64
  /// The size of the whole body.
  public let totalBytes: Int64
}
