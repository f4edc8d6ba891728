import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite(.timeLimit(.minutes(2))) struct CredentialTests {
  /// Accepts only the token "good".
  private let stub = StubTransport {
    TransportResponse(
      status: $0.headers["Authorization"] == "Bearer good" ? 200 : 401,
      body: Data(#"{"id":1}"#.utf8))
  }

  private var tokens: [String?] { stub.requests.map { $0.headers["Authorization"] } }

  private func client(_ authenticator: BearerAuthenticator) -> APIClient {
    var client = APIClient.stubbed(stub)
    client.interceptors = [authenticator]
    return client
  }

  @Test func aRequestsOwnAuthorizationStands() async throws {
    var client = client(BearerAuthenticator(token: "good") { "other" })
    client.headers["Authorization"] = "Bearer default"
    try await client.send(.item)
    await #expect(throws: HTTPStatusError.self) {
      try await client.send(APIRequest<Item>.get("/", headers: ["Authorization": "Basic own"]))
    }
    #expect(tokens == ["Bearer good", "Basic own"])
  }

  @Test func signingInAndOutChangesTheToken() async throws {
    let authenticator = BearerAuthenticator(token: "old") { "refreshed" }
    await authenticator.setToken("good")
    try await client(authenticator).send(.item)
    await authenticator.setToken(nil)
    await #expect(throws: HTTPStatusError.self) { try await client(authenticator).send(.item) }
    #expect(tokens == ["Bearer good", nil])
  }

  @Test(arguments: [nil, "next"]) func aRefreshDoesNotBringTheOldSessionBack(next: String?)
    async throws
  {
    let (hasBegun, mayEnd) = (Locked(false), Locked(false))
    let authenticator = BearerAuthenticator(token: "old") {
      hasBegun.withValue { $0 = true }
      while !mayEnd.current { await Task.yield() }
      return "good"
    }
    let early = Task { try await client(authenticator).send(.item) }
    #expect(try await eventually { hasBegun.current })
    await authenticator.setToken(next)
    mayEnd.withValue { $0 = true }
    await #expect(throws: HTTPStatusError.self) { try await early.value }
    _ = try? await client(authenticator).send(.item)
    #expect(tokens.prefix(2) == ["Bearer old", next.map { "Bearer \($0)" }])
  }

  @Test func aRetryDoesNotGetTheNextUsersToken() async {
    let authenticator = BearerAuthenticator(token: "first") { "" }
    let stub = StubTransport { _ in
      await authenticator.setToken("second")
      return TransportResponse(status: 503)
    }
    var client = APIClient.stubbed(stub)
    client.interceptors = [authenticator]
    #expect(await urlErrorCode { try await client.send(.item) } == .userAuthenticationRequired)
    #expect(stub.requests.count == 1)
  }

  @Test func aRefusedRefreshRepeatsNoPost() async {
    let stub = StubTransport {
      TransportResponse(
        status: ["/v1/order": 303, "/done": 401][$0.url.path] ?? 429, headers: ["Location": "/done"]
      )
    }
    var client = APIClient.stubbed(stub)
    client.retry.refusedStatuses = [429]
    client.interceptors = [
      BearerAuthenticator(token: "old") { [client] in try await client.send(.post("/token")).value }
    ]
    await #expect(throws: HTTPStatusError.self) {
      try await client.send(APIRequest<Item>.post("/order"))
    }
    #expect(stub.requests.count { $0.url.path == "/v1/order" } == 1)
  }

  @Test func aFailureQuotesNoToken() async {
    let client = APIClient.stubbed(StubTransport(json: #"{"id":"","accessToken":"SECRET"}"#))
    let errors: [(any Error)?] = [
      await #expect(throws: DecodingFailure.self) { try await client.send(.item) },
      await drain(client.stream(.item)).error,
      await drain(
        APIClient.stubbed(StubTransport(json: #"{"token":"SECRET"}"#)).stream(
          APIRequest<[String: Int]>.get("/"))
      ).error,
    ]
    for error in errors {
      var text = ""
      dump(error, to: &text)
      #expect(text.contains("expected Int") && !text.contains("SECRET"))
    }
  }

  @Test func noDescriptionShowsOne() async throws {
    let headers: HTTPHeaders = [
      "Authorization": "Bearer SECRET", "X-Api-Key": "SECRET", "Cookie": "SECRET", "Accept": "a/b",
    ]
    #expect("\(headers)" == "[Authorization: •••, X-Api-Key: •••, Cookie: •••, Accept: a/b]")
    let stub = StubTransport(
      headers: ["Set-Cookie": "SECRET", "Location": "/a#SECRET", "Link": "<a://u:SECRET@b>"],
      json: "1")
    var client = APIClient(
      baseURL: URL(string: "https://u:SECRET@example.com?key=SECRET"), transport: stub)
    let authenticator = BearerAuthenticator(token: "SECRET") { "" }
    (client.headers, client.interceptors) = (headers, [authenticator])
    let request = APIRequest<Int>.post(
      "/?t=SECRET", body: .form(["a": "SECRET"]), query: ["k": "SECRET"], headers: headers)
    let values: [Any] = [
      headers, client, authenticator, request, request.path, try await client.send(request),
      try await client.open(request),
      stub.requests, HTTPStatusError(status: 401, headers: headers, body: Data()),
      client.pages(request),
    ]
    for value in values {
      var text = "\(value) \(String(reflecting: value))"
      dump(value, to: &text)
      #expect(!text.contains("SECRET"), "\(text)")
    }
  }
}
