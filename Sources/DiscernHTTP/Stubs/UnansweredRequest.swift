import Foundation

/// What a ``StubTransport`` throws for a request that it has no answer to.
///
///     // no answer for GET /orders/9; the nearest is for GET /orders/7
///     await #expect(throws: UnansweredRequest.self) { try await client.send(Shop.orders.get(id: 9)) }
public struct UnansweredRequest: LocalizedError, CustomStringConvertible, Sendable {
  /// The method, path and query of the request, with credentials masked.
  public let request: String
  /// The same for the most similar request that has an answer.
  public var nearest: String? { nearestLine?.description }
  let nearestLine: RequestLine?

  package init(_ request: TransportRequest, among answered: [RequestLine] = []) {
    let line = RequestLine(method: request.method, url: request.sender?.url ?? request.url)
    self.request = line.description
    nearestLine = answered.max { $0.similarity(to: line) < $1.similarity(to: line) }
  }

  /// The request and the nearest answer, in one line.
  public var description: String {
    "no answer for \(request); "
      + (nearest.map { "the nearest is for \($0)" } ?? "the stub has none")
  }

  /// The same as `description`.
  public var errorDescription: String? { description }
}

extension UnansweredRequest: CustomReflectable {
  /// The two requests, with credentials masked.
  public var customMirror: Mirror {
    Mirror(self, children: ["request": request, "nearest": nearest as Any], displayStyle: .struct)
  }
}

/// The method, path and query by which a stub matches a request. The order of the query's names
/// does not count.
package struct RequestLine: Equatable, Sendable, CustomStringConvertible {
  private let method: String
  /// Percent-encoded.
  package let path: String
  private let query: [URLQueryItem]

  package init(method: String, path: String) {
    (self.method, self.path, query) = (method, path, [])
  }

  package init(method: String, url: URL) {
    self.method = method.uppercased()
    let path: String = url.path(percentEncoded: true)
    self.path = path.isEmpty ? "/" : path
    query = (URLComponents(url: url, resolvingAgainstBaseURL: true)?.queryItems ?? []).sorted {
      $0.name < $1.name
    }
  }

  /// The line that a request would have if the client of `sent` sent it.
  init(_ request: APIRequest<Never>, byClientOf sent: TransportRequest) async throws {
    let base: URL? = sent.sender?.baseURL ?? URL(string: "/", relativeTo: sent.url)?.absoluteURL
    let context = EncodingContext(for: request, byClientOf: sent)
    self.init(method: request.method, url: try await request.url(under: base, context: context))
  }

  package var description: String {
    let pairs: [String] = query.map { item in
      item.name + (item.value.map { "=" + (item.name.namesCredential ? .mask : $0) } ?? "")
    }
    let text: String = "\(method) \(path)\(pairs.isEmpty ? "" : "?")\(pairs.joined(separator: "&"))"
    return text.escapingControlCharacters()
  }

  /// A score that puts the path first, then the method, and then the query.
  fileprivate func similarity(to other: RequestLine) -> (Int, Int, Int, Int) {
    (
      path == other.path ? 1 : 0, zip(path.utf8, other.path.utf8).prefix(while: ==).count,
      method == other.method ? 1 : 0, -Set(query).symmetricDifference(other.query).count
    )
  }
}

extension EncodingContext {
  /// The context in which the client of `sent` would encode a request.
  init(for request: APIRequest<Never>, byClientOf sent: TransportRequest) {
    self.init(
      json: sent.sender?.encoder ?? APIClient.shared.encoder, arrayStyle: request.arrayStyle)
  }
}
