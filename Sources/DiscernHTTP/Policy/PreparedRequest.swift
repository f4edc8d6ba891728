import Foundation

/// An encoded request with its settings. A redirect or a link to the next page makes a changed
/// copy.
struct PreparedRequest: Sendable {
  /// The headers that hold no secret, and so may follow a redirect to another origin.
  static let portableHeaders: Set<String> = [
    "accept", "accept-encoding", "accept-language", "cache-control", "content-encoding",
    "content-language", "content-type", "if-modified-since", "if-none-match", "if-range",
    "last-event-id", "range", "user-agent",
  ]

  /// The request with its own headers only.
  var request: TransportRequest
  /// Whether the client's headers and interceptors apply. Once a chain has left its first origin,
  /// they never do again.
  var isTrusted: Bool
  var onProgress: (@Sendable (DownloadProgress) -> Void)?
  /// Nil leaves it to the client.
  var timeout: Duration?
  var acceptedStatuses: Set<Int> = []
  var maxReconnections: Int = 0
  var responseTags: [Int: String] = [:]
  var errorTypes: [String: any (Decodable & Sendable).Type] = [:]
  var security: [[String]]?

  /// The credentials that this call has sent, which errors must mask.
  var credentials: KnownCredentials { request.call?.credentials ?? KnownCredentials() }

  /// This request, marked as one whose response may be read slowly and may never end.
  var streamed: PreparedRequest {
    var copy: PreparedRequest = self
    copy.request.isStreamed = true
    return copy
  }

  /// The next request if the response is a redirect (RFC 9110, section 15.4).
  func redirected(by response: TransportResponse) throws -> PreparedRequest? {
    guard [301, 302, 303, 307, 308].contains(response.status),
      !acceptedStatuses.contains(response.status),
      let location: String = response.headers.values(for: "Location").first
    else { return nil }
    let becomesGet: Bool =
      response.status == 303
      ? request.method != "HEAD" : response.status < 303 && request.method == "POST"
    return try following(location, asGet: becomesGet)
  }

  /// The request for the page that a `Link` names. Within the origin it keeps the query of the base
  /// URL, which is where some APIs want their key.
  func following(link: String, under base: URL?) throws -> PreparedRequest {
    var next: PreparedRequest = try following(link, asGet: true)
    if next.isTrusted, let base {
      next.request.url = next.request.url.addingMissing(base.encodedQueryItems)
    }
    return next
  }

  /// The request for a reference that the server sent.
  private func following(_ reference: String, asGet: Bool) throws -> PreparedRequest {
    var next: PreparedRequest = self
    next.request.url = try request.url.following(reference)
    if !next.request.url.hasSameOrigin(as: request.url) {
      (next.isTrusted, next.request.hasLeftOrigin) = (false, true)
      next.request.headers = request.headers.keeping(Self.portableHeaders.contains)
    }
    if asGet {
      next.request.method = "GET"
      next.request.content = nil
      next.request.headers = next.request.headers.keeping { !$0.hasPrefix("content-") }
    }
    return next
  }
}
