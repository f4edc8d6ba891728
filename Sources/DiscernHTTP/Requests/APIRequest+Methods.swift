import Foundation

extension APIRequest {
  /// A GET request.
  public static func get(_ path: APIPath, query: Query = [:], headers: HTTPHeaders = [:]) -> Self {
    Self(method: "GET", path: path, query: query, headers: headers)
  }

  /// A GET request for a whole URL.
  public static func get(_ url: URL, query: Query = [:], headers: HTTPHeaders = [:]) -> Self {
    get(APIPath(url), query: query, headers: headers)
  }

  /// Says what to do with a path that is no literal. Interpolating it would encode its slashes.
  @available(
    *, unavailable,
    message:
      "use a literal with CustomStringConvertible parts, or APIPath(verbatim:) for text that you trust"
  )
  public static func get(
    _ path: some StringProtocol, query: Query = [:], headers: HTTPHeaders = [:]
  ) -> Self {
    get(APIPath(verbatim: String(path)), query: query, headers: headers)
  }

  /// A GET request whose query is the properties of a value.
  public static func get(
    _ path: APIPath, parameters: some Encodable & Sendable, headers: HTTPHeaders = [:]
  ) -> Self {
    get(path, headers: headers).with { $0.setParameters(parameters) }
  }

  /// A GET request whose query is the properties of a value that belongs to the main actor.
  @MainActor
  public static func get(_ path: APIPath, parameters: some Encodable, headers: HTTPHeaders = [:])
    -> Self
  {
    get(path, headers: headers).with { $0.setParameters(parameters) }
  }

  /// A HEAD request.
  public static func head(_ path: APIPath, query: Query = [:], headers: HTTPHeaders = [:]) -> Self {
    Self(method: "HEAD", path: path, query: query, headers: headers)
  }

  /// A DELETE request.
  public static func delete(_ path: APIPath, query: Query = [:], headers: HTTPHeaders = [:]) -> Self
  {
    Self(method: "DELETE", path: path, query: query, headers: headers)
  }

  /// A DELETE request whose query is the properties of a value.
  public static func delete(
    _ path: APIPath, parameters: some Encodable & Sendable, headers: HTTPHeaders = [:]
  ) -> Self {
    delete(path, headers: headers).with { $0.setParameters(parameters) }
  }

  /// A DELETE request whose query is the properties of a value that belongs to the main actor.
  @MainActor
  public static func delete(_ path: APIPath, parameters: some Encodable, headers: HTTPHeaders = [:])
    -> Self
  {
    delete(path, headers: headers).with { $0.setParameters(parameters) }
  }

  /// A POST request with any body, or none.
  public static func post(
    _ path: APIPath, body: RequestBody? = nil, query: Query = [:], headers: HTTPHeaders = [:]
  ) -> Self {
    Self(method: "POST", path: path, query: query, headers: headers, body: body)
  }

  /// A POST request with a JSON body. `Data` is sent as it is.
  public static func post(
    _ path: APIPath, body: some Encodable & Sendable, query: Query = [:], headers: HTTPHeaders = [:]
  ) -> Self {
    post(path, body: RequestBody(ifBytes: body) ?? .json(body), query: query, headers: headers)
  }

  /// A POST request with a JSON body that belongs to the main actor.
  @MainActor
  public static func post(
    _ path: APIPath, body: some Encodable, query: Query = [:], headers: HTTPHeaders = [:]
  ) -> Self {
    post(path, body: RequestBody(ifBytes: body) ?? .json(body), query: query, headers: headers)
  }

  /// A PUT request with any body, or none.
  public static func put(
    _ path: APIPath, body: RequestBody? = nil, query: Query = [:], headers: HTTPHeaders = [:]
  ) -> Self {
    Self(method: "PUT", path: path, query: query, headers: headers, body: body)
  }

  /// A PUT request with a JSON body. `Data` is sent as it is.
  public static func put(
    _ path: APIPath, body: some Encodable & Sendable, query: Query = [:], headers: HTTPHeaders = [:]
  ) -> Self {
    put(path, body: RequestBody(ifBytes: body) ?? .json(body), query: query, headers: headers)
  }

  /// A PUT request with a JSON body that belongs to the main actor.
  @MainActor
  public static func put(
    _ path: APIPath, body: some Encodable, query: Query = [:], headers: HTTPHeaders = [:]
  ) -> Self {
    put(path, body: RequestBody(ifBytes: body) ?? .json(body), query: query, headers: headers)
  }

  /// A PATCH request with any body, or none.
  public static func patch(
    _ path: APIPath, body: RequestBody? = nil, query: Query = [:], headers: HTTPHeaders = [:]
  ) -> Self {
    Self(method: "PATCH", path: path, query: query, headers: headers, body: body)
  }

  /// A PATCH request with a JSON body. `Data` is sent as it is.
  public static func patch(
    _ path: APIPath, body: some Encodable & Sendable, query: Query = [:], headers: HTTPHeaders = [:]
  ) -> Self {
    patch(path, body: RequestBody(ifBytes: body) ?? .json(body), query: query, headers: headers)
  }

  /// A PATCH request with a JSON body that belongs to the main actor.
  @MainActor
  public static func patch(
    _ path: APIPath, body: some Encodable, query: Query = [:], headers: HTTPHeaders = [:]
  ) -> Self {
    patch(path, body: RequestBody(ifBytes: body) ?? .json(body), query: query, headers: headers)
  }

  private func with(_ change: (inout Self) -> Void) -> Self {
    var request: Self = self
    change(&request)
    return request
  }
}
