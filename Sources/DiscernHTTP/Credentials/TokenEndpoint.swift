import Foundation

/// Gets tokens for a client's id and secret (RFC 6749, section 4.4). All copies of a client share them.
final class TokenEndpoint: Sendable {
  private struct Answer: Decodable {
    enum CodingKeys: String, CodingKey {
      case token = "access_token"
      case seconds = "expires_in"
    }

    let token: String
    @Lenient var seconds: Double?
  }

  private let url: String
  private let id: String
  private let secret: String
  private let scopes: [String]
  /// One for each URL, since a relative one depends on the client.
  private let authenticators: Locked<[URL?: BearerAuthenticator]> = Locked([:])

  init(url: String, id: String, secret: String, scopes: [String]) {
    (self.url, self.id, self.secret, self.scopes) = (url, id, secret, scopes)
  }

  func authenticator(for client: APIClient) -> BearerAuthenticator {
    let target: URL? = URL(string: url, relativeTo: client.baseURL)?.absoluteURL
    return authenticators.withValue { known in
      if let authenticator: BearerAuthenticator = known[target] { return authenticator }
      var plain = APIClient(transport: client.transport)
      // A redirect could take the secret to another server.
      (plain.timeout, plain.retry, plain.maxRedirects) = (client.timeout, client.retry, 0)
      let made = BearerAuthenticator(expiringTokens: { [plain, id, secret, scopes] in
        try await Self.token(from: target, id: id, secret: secret, scopes: scopes, by: plain)
      })
      known[target] = made
      return made
    }
  }

  private static func token(
    from url: URL?, id: String, secret: String, scopes: [String], by client: APIClient
  ) async throws -> BearerAuthenticator.Token {
    /// Every server must take the secret in a header, and some take it only in the body.
    func ask(_ url: URL, inBody: Bool) async throws -> Answer {
      let fields: [String: Any?] = [
        "grant_type": "client_credentials",
        "scope": scopes.isEmpty ? nil : scopes.joined(separator: " "),
        "client_id": inBody ? id : nil, "client_secret": inBody ? secret : nil,
      ]
      var request = APIRequest<Answer>.post(APIPath(url), body: .form(fields))
      request.isIdempotent = true
      var signed: APIClient = client
      if !inBody {
        let (user, password) = (PercentEncoding.encode(id), PercentEncoding.encode(secret))
        signed.credentials = [APICredential(scheme: "client", user: user, password: password)]
      }
      return try await signed.send(request).value
    }
    do {
      guard let url, url.isHTTP else { throw URLError(.badURL, "it has no HTTP URL", at: nil) }
      let answer: Answer
      do {
        answer = try await ask(url, inBody: false)
      } catch let error as HTTPStatusError where [400, 401, 422].contains(error.status) {
        answer = try await ask(url, inBody: true)
      }
      return (answer.token, answer.seconds.flatMap { $0 > 0 ? Duration(clampingSeconds: $0) : nil })
    } catch  where !(error is CancellationError) {
      var known = KnownCredentials()
      known.add(secret)
      let cause: String = known.masking(error.localizedDescription)
      throw URLError(
        .userAuthenticationRequired, "the OAuth token could not be fetched: \(cause)", at: nil)
    }
  }
}
