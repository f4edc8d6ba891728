import Foundation

// A scalar union is no `LosslessStringConvertible`, since that would change how it prints. So each
// way to make a request is repeated for the queries that hold one.

extension APIRequest {
  /// Query items among which is a scalar union, which is spelled as on the wire.
  public typealias UnionQuery = [String: (any _QueryValue)?]

  /// A request with any method.
  @_disfavoredOverload
  public init(
    method: String, path: APIPath, query: UnionQuery, headers: HTTPHeaders = [:],
    body: RequestBody? = nil
  ) {
    self = Self(method: method, path: path, headers: headers, body: body).with(query)
  }

  /// A GET request.
  @_disfavoredOverload
  public static func get(_ path: APIPath, query: UnionQuery, headers: HTTPHeaders = [:]) -> Self {
    get(path, headers: headers).with(query)
  }

  /// A GET request for a whole URL.
  @_disfavoredOverload
  public static func get(_ url: URL, query: UnionQuery, headers: HTTPHeaders = [:]) -> Self {
    get(url, headers: headers).with(query)
  }

  /// A HEAD request.
  @_disfavoredOverload
  public static func head(_ path: APIPath, query: UnionQuery, headers: HTTPHeaders = [:]) -> Self {
    head(path, headers: headers).with(query)
  }

  /// A DELETE request.
  @_disfavoredOverload
  public static func delete(_ path: APIPath, query: UnionQuery, headers: HTTPHeaders = [:]) -> Self
  {
    delete(path, headers: headers).with(query)
  }

  /// A POST request with any body, or none.
  @_disfavoredOverload
  public static func post(
    _ path: APIPath, body: RequestBody? = nil, query: UnionQuery, headers: HTTPHeaders = [:]
  ) -> Self {
    post(path, body: body, headers: headers).with(query)
  }

  /// A POST request with a JSON body.
  @_disfavoredOverload
  public static func post(
    _ path: APIPath, body: some Encodable & Sendable, query: UnionQuery, headers: HTTPHeaders = [:]
  ) -> Self {
    post(path, body: body, headers: headers).with(query)
  }

  /// A POST request with a JSON body that belongs to the main actor.
  @MainActor @_disfavoredOverload
  public static func post(
    _ path: APIPath, body: some Encodable, query: UnionQuery, headers: HTTPHeaders = [:]
  ) -> Self {
    post(path, body: body, headers: headers).with(query)
  }

  /// A PUT request with any body, or none.
  @_disfavoredOverload
  public static func put(
    _ path: APIPath, body: RequestBody? = nil, query: UnionQuery, headers: HTTPHeaders = [:]
  ) -> Self {
    put(path, body: body, headers: headers).with(query)
  }

  /// A PUT request with a JSON body.
  @_disfavoredOverload
  public static func put(
    _ path: APIPath, body: some Encodable & Sendable, query: UnionQuery, headers: HTTPHeaders = [:]
  ) -> Self {
    put(path, body: body, headers: headers).with(query)
  }

  /// A PUT request with a JSON body that belongs to the main actor.
  @MainActor @_disfavoredOverload
  public static func put(
    _ path: APIPath, body: some Encodable, query: UnionQuery, headers: HTTPHeaders = [:]
  ) -> Self {
    put(path, body: body, headers: headers).with(query)
  }

  /// A PATCH request with any body, or none.
  @_disfavoredOverload
  public static func patch(
    _ path: APIPath, body: RequestBody? = nil, query: UnionQuery, headers: HTTPHeaders = [:]
  ) -> Self {
    patch(path, body: body, headers: headers).with(query)
  }

  /// A PATCH request with a JSON body.
  @_disfavoredOverload
  public static func patch(
    _ path: APIPath, body: some Encodable & Sendable, query: UnionQuery, headers: HTTPHeaders = [:]
  ) -> Self {
    patch(path, body: body, headers: headers).with(query)
  }

  /// A PATCH request with a JSON body that belongs to the main actor.
  @MainActor @_disfavoredOverload
  public static func patch(
    _ path: APIPath, body: some Encodable, query: UnionQuery, headers: HTTPHeaders = [:]
  ) -> Self {
    patch(path, body: body, headers: headers).with(query)
  }

  private func with(_ items: UnionQuery) -> Self {
    var request: Self = self
    do {
      request.query = try [URLQueryItem](items)
    } catch {
      request.path = APIPath(refusedBecause: error.cause)
    }
    return request
  }
}

extension RequestBody {
  /// Fields as an HTML form sends them, ordered by name. A scalar union is spelled as on the wire.
  @_disfavoredOverload
  public static func form(_ fields: [String: (any _QueryValue)?]) -> RequestBody {
    do {
      return form(try [URLQueryItem](fields))
    } catch {
      return RequestBody(contentType: nil) { _ in throw URLError(.badURL, error.cause, at: nil) }
    }
  }
}

private struct UnspelledValue: Error {
  let cause: String
}

extension [URLQueryItem] {
  fileprivate init(_ items: [String: (any _QueryValue)?]) throws(UnspelledValue) {
    self = []
    for case (let name, let value?) in items.sorted(by: { $0.key < $1.key }) {
      guard let text: String = (value as? any _ScalarUnion).map(\.wireText) ?? "\(value)" else {
        throw UnspelledValue(
          cause: "\(name.quotedForMessage()) is an @Otherwise case that kept no value to send")
      }
      append(URLQueryItem(name: name, value: text))
    }
  }
}
