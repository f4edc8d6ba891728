import Foundation

/// One request in a chain of redirects or pages, and what it may carry.
struct Hop: Sendable {
  /// The headers that hold no secret, and so may follow a redirect to another origin.
  private static let portableHeaders: Set<String> = [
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

  /// The same request for a body that may be read slowly, and without end.
  var streamed: Hop {
    var copy: Hop = self
    copy.request.isStreamed = true
    return copy
  }

  /// The next request if the response is a redirect (RFC 9110, section 15.4).
  func redirected(by response: TransportResponse) throws -> Hop? {
    guard [301, 302, 303, 307, 308].contains(response.status),
      !acceptedStatuses.contains(response.status),
      let location: String = response.headers.values(for: "Location").first
    else { return nil }
    let becomesGet: Bool =
      response.status == 303
      ? request.method != "HEAD" : response.status < 303 && request.method == "POST"
    return try following(location, asGet: becomesGet)
  }

  /// The request for a reference that the server sent.
  func following(_ reference: String, asGet: Bool) throws -> Hop {
    var next: Hop = self
    next.request.url = try request.url.following(reference)
    if !next.request.url.hasSameOrigin(as: request.url) {
      next.isTrusted = false
      next.request.headers = request.headers.keeping(Self.portableHeaders.contains)
    }
    if asGet {
      next.request.method = "GET"
      (next.request.body, next.request.streamedBody) = (nil, nil)
      next.request.headers = next.request.headers.keeping { !$0.hasPrefix("content-") }
    }
    return next
  }
}
