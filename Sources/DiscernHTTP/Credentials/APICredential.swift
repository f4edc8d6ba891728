import Foundation

/// A secret for one of an API's security schemes, and the way to send it.
///
///     client.credentials = [APICredential(scheme: "apiKey", header: "X-Key", value: key)]
///
/// A credential goes only where the client's headers go. No description or `dump` shows it.
public struct APICredential: Sendable, CustomReflectable {
  private enum Kind {
    case fixed(Location, name: String, value: String)
    case authenticator(BearerAuthenticator)
    case clientCredentials(TokenEndpoint)
  }

  fileprivate enum Location { case header, query, cookie }

  /// The name by which a request's `security` asks for it.
  public let scheme: String
  private let kind: Kind

  private init(_ scheme: String, _ kind: Kind) { (self.scheme, self.kind) = (scheme, kind) }

  /// A key in a header.
  public init(scheme: String, header name: String, value: String) {
    self.init(scheme, .fixed(.header, name: name, value: value))
  }

  /// A key in the query.
  public init(scheme: String, query name: String, value: String) {
    self.init(scheme, .fixed(.query, name: name, value: value))
  }

  /// A key in a cookie.
  public init(scheme: String, cookie name: String, value: String) {
    self.init(scheme, .fixed(.cookie, name: name, value: value))
  }

  /// HTTP basic authentication (RFC 7617).
  public init(scheme: String, user: String, password: String) {
    let pair: String = Data("\(user):\(password)".utf8).base64EncodedString()
    self.init(scheme: scheme, header: "Authorization", value: "Basic \(pair)")
  }

  /// A bearer token that does not change.
  public init(scheme: String, bearer token: String) {
    self.init(scheme: scheme, header: "Authorization", value: "Bearer \(token)")
  }

  /// A bearer token that is refreshed.
  public init(scheme: String, bearer authenticator: BearerAuthenticator) {
    self.init(scheme, .authenticator(authenticator))
  }

  /// OAuth's client credentials (RFC 6749, section 4.4).
  ///
  /// The first request fetches a token. It is renewed shortly before it expires, and after a 401.
  /// The secret goes in a Basic header, or in the body if the server refuses that. A failed fetch
  /// throws `URLError.userAuthenticationRequired`. A relative `tokenURL` starts at the client's
  /// base URL.
  public init(
    scheme: String, clientID: String, clientSecret: String, tokenURL: String, scopes: [String] = []
  ) {
    let endpoint = TokenEndpoint(url: tokenURL, id: clientID, secret: clientSecret, scopes: scopes)
    self.init(scheme, .clientCredentials(endpoint))
  }

  /// Only the scheme.
  public var customMirror: Mirror {
    Mirror(self, children: ["scheme": scheme], displayStyle: .struct)
  }

  func interceptor(for client: APIClient) -> any RequestInterceptor {
    switch kind {
    case .fixed(let location, let name, let value):
      FixedCredential(location: location, name: name, value: value)
    case .authenticator(let authenticator): authenticator
    case .clientCredentials(let endpoint): endpoint.authenticator(for: client)
    }
  }
}

extension [APICredential] {
  /// The credentials for the first alternative of `security` whose schemes are all here. If
  /// `security` is nil, it gives all credentials.
  ///
  /// An empty alternative only says that credentials are optional, so it gives way to the others.
  func chosen(for security: [[String]]?) -> [APICredential] {
    let given = Dictionary(map { ($0.scheme, $0) }) { $1 }
    guard let security else { return self }
    let schemes: [String]? = security.first { !$0.isEmpty && $0.allSatisfy { given[$0] != nil } }
    return schemes?.compactMap { given[$0] } ?? []
  }
}

/// Adds a key to a request. A header or a query item that the request already has stays.
private struct FixedCredential: RequestInterceptor {
  let location: APICredential.Location
  let name: String
  let value: String

  func intercept(_ request: TransportRequest, next: any HTTPTransport) async throws
    -> TransportResponse
  {
    var signed: TransportRequest = request
    request.call?.noteSecret(value)
    switch location {
    case .header:
      // A header that was set on the request wins. A default header of the client does not.
      if !request.hasOwnHeader(name) { signed.headers.setSecret(name, value) }
    case .query:
      signed.url = request.url.addingMissing([
        URLQueryItem(name: PercentEncoding.encode(name), value: PercentEncoding.encode(value))
      ])
    case .cookie:
      let pairs: [Parameter.Pair] = try Parameter(name: name, value: .text(value))
        .pairs(in: .cookie, context: .standard)
      signed.headers.addCookies(pairs)
    }
    return try await next.send(signed)
  }
}
