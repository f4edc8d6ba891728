import Foundation

/// Sends a bearer token. After a 401, it gets a new token and sends the request once more.
///
///     let tokens = BearerAuthenticator(token: saved) { try await signIn() }
///     client.interceptors = [tokens]
///
/// The token is refreshed once, however many requests were refused with it, and they all share the
/// result. A 401 means that the server did not act, so a POST is sent again too. A request that has
/// an `Authorization` of its own is left alone.
public actor BearerAuthenticator: RequestInterceptor {
  /// A new token, and for how long it is valid if that is known.
  typealias Token = (text: String, lifetime: Duration?)

  /// A token, and the one refresh that replaces it.
  private final class Grant {
    let token: String?
    let expiry: ContinuousClock.Instant?
    var refresh: Task<String, any Error>?

    init(token: String?, expiry: ContinuousClock.Instant? = nil) {
      (self.token, self.expiry) = (token, expiry)
    }

    var isUsable: Bool { refresh == nil && expiry.map { .now < $0 } != false }
  }

  /// The authenticators whose `refresh` the current task is running.
  @TaskLocal private static var refreshing: Set<ObjectIdentifier> = []

  private let refresh: @Sendable () async throws -> Token
  /// Nil while signed out.
  private var grant: Grant?
  /// Counts the calls of `setToken`.
  private var session: Int = 0

  /// Makes an authenticator.
  ///
  /// - Parameters:
  ///   - token: The token to start with. If nil, the first request calls `refresh`.
  ///   - refresh: Gets a new token. It may use the same client: its requests get no token.
  public init(token: String? = nil, refresh: @escaping @Sendable () async throws -> String) {
    self.refresh = { (try await refresh(), nil) }
    grant = Grant(token: token)
  }

  /// An authenticator that also refreshes a token shortly before it expires.
  init(expiringTokens refresh: @escaping @Sendable () async throws -> Token) {
    self.refresh = refresh
    grant = Grant(token: nil)
  }

  /// Signs in with a token, or with nil signs out: requests then get no token, and none is refreshed.
  ///
  /// A refresh that is under way is cancelled, and its result is not used. No request of the old
  /// session is sent with the new token: it ends with its 401, or with `userAuthenticationRequired`.
  public func setToken(_ token: String?) {
    // A `refresh` that gives up may itself sign out, and its error should stand.
    if !isInsideRefresh { grant?.refresh?.cancel() }
    grant = token.map { Grant(token: $0) }
    session += 1
  }

  /// Adds the token, and repeats the request with a new one after a 401.
  public func intercept(_ request: TransportRequest, next: any HTTPTransport) async throws
    -> TransportResponse
  {
    guard !isInsideRefresh, !request.hasOwnHeader("Authorization") else {
      return try await next.send(request)
    }
    let began: Int = request.call?.session(of: self, orElse: session) ?? session
    guard began == session else { throw Self.sessionEnded(for: request) }
    guard let used: Grant = grant else { return try await next.send(request) }
    var authorized: TransportRequest = request
    var refusal: TransportResponse?
    if let token: String = used.token, used.isUsable {
      authorized.headers["Authorization"] = "Bearer \(token)"
      let response: TransportResponse = try await next.send(authorized)
      guard response.status == 401, session == began else { return response }
      refusal = response
    }
    do {
      let token: String = try await token(replacing: used)
      if session == began {
        refusal = nil
        authorized.headers["Authorization"] = "Bearer \(token)"
        return try await next.send(authorized)
      }
    } catch is CancellationError where session != began && !Task.isCancelled {}
    guard let refusal else { throw Self.sessionEnded(for: request) }
    return refusal
  }

  private static func sessionEnded(for request: TransportRequest) -> URLError {
    URLError(
      .userAuthenticationRequired, "the user has signed in or out since the request began",
      at: request.url)
  }

  private var isInsideRefresh: Bool { Self.refreshing.contains(ObjectIdentifier(self)) }

  /// The refresh runs in a task of its own, so that cancelling one request does not fail the rest.
  private func token(replacing old: Grant) async throws -> String {
    if let running: Task<String, any Error> = old.refresh {
      let token: String = try await running.value
      return grant?.token ?? token
    }
    let started: Task<String, any Error> = Task {
      var next = Grant(token: old.token, expiry: old.expiry)
      defer { if grant === old { grant = next } }
      let new: Token = try await Self.$refreshing.withValue(
        Self.refreshing.union([ObjectIdentifier(self)]), operation: refresh)
      next = Grant(
        token: new.text, expiry: new.lifetime.map { .now + $0 - min($0 / 10, .seconds(60)) })
      return new.text
    }
    old.refresh = started
    return try await started.value
  }
}
