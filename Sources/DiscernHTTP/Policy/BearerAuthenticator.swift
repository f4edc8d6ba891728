/// Sends a bearer token, and on a 401 gets a new one and sends the request once more.
///
/// The token is refreshed once, however many requests were refused with it, and they all share the
/// result. A 401 means that the server did not act, so a POST is sent again too.
public actor BearerAuthenticator: RequestInterceptor {
  /// A token, and the one refresh that replaces it.
  private final class Grant {
    let token: String?
    var refresh: Task<String, any Error>?

    init(token: String?) { self.token = token }
  }

  /// The authenticators whose `refresh` the current task is running.
  @TaskLocal private static var refreshing: Set<ObjectIdentifier> = []

  private let refresh: @Sendable () async throws -> String
  private var grant: Grant

  /// Makes an authenticator.
  ///
  /// - Parameters:
  ///   - token: The token to start with. If nil, the first request calls `refresh`.
  ///   - refresh: Gets a new token. It may use the same client: its requests get no token.
  public init(token: String? = nil, refresh: @escaping @Sendable () async throws -> String) {
    self.refresh = refresh
    grant = Grant(token: token)
  }

  /// Adds the token, and repeats the request with a new one after a 401.
  public func intercept(_ request: TransportRequest, next: any HTTPTransport) async throws
    -> TransportResponse
  {
    guard !Self.refreshing.contains(ObjectIdentifier(self)) else {
      return try await next.send(request)
    }
    let used: Grant = grant
    var authorized: TransportRequest = request
    if let token: String = used.token, used.refresh == nil {
      authorized.headers["Authorization"] = "Bearer \(token)"
      let response: TransportResponse = try await next.send(authorized)
      guard response.status == 401 else { return response }
    }
    authorized.headers["Authorization"] = "Bearer \(try await token(replacing: used))"
    return try await next.send(authorized)
  }

  /// The refresh runs in a task of its own, so that cancelling one request does not fail the rest.
  private func token(replacing old: Grant) async throws -> String {
    if let running: Task<String, any Error> = old.refresh {
      let token: String = try await running.value
      return grant.token ?? token
    }
    let started: Task<String, any Error> = Task {
      var token: String? = old.token
      defer { grant = Grant(token: token) }
      let new: String = try await Self.$refreshing.withValue(
        Self.refreshing.union([ObjectIdentifier(self)]), operation: refresh)
      token = new
      return new
    }
    old.refresh = started
    return try await started.value
  }
}
