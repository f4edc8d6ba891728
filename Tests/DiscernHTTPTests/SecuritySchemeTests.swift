import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite(.timeLimit(.minutes(2))) struct SecuritySchemeTests {
  private let credentials = [
    APICredential(scheme: "header", header: "X-Shop", value: "SECRET-h"),
    APICredential(scheme: "query", query: "id", value: "SECRET&q"),
    APICredential(scheme: "cookie", cookie: "sid", value: "SECRET-c"),
    APICredential(scheme: "basic", user: "a", password: "b"),
  ]

  private func sent(_ wire: TransportRequest?) -> [String] {
    [
      wire?.headers["X-Shop"], wire?.url.query, wire?.headers["Cookie"],
      wire?.headers["Authorization"],
    ]
    .compactMap { $0 }
  }

  @Test(
    arguments: [
      (nil, ["SECRET-h", "id=SECRET%26q", "sid=SECRET-c", "Basic YTpi"]), ([], []),
      ([["header", "missing"], ["basic", "cookie"], ["query"]], ["sid=SECRET-c", "Basic YTpi"]),
      ([[], ["header"]], ["SECRET-h"]), ([["missing"]], []),
    ] as [([[String]]?, [String])])
  func theFirstWholeAlternativeIsSent(security: [[String]]?, expected: [String]) async throws {
    let stub = StubTransport(json: #"{"id":1}"#)
    var (client, request) = (APIClient.stubbed(stub), APIRequest.item)
    (client.credentials, request.security, request.name) = (credentials, security, "getItem")
    try await client.send(request)
    #expect(sent(stub.requests.last) == expected && stub.requests.last?.name == "getItem")
  }

  @Test(arguments: ["Authorization", "X-Shop"])
  func aCredentialReplacesTheClientsHeaderButNotTheRequests(name: String) async throws {
    let stub = StubTransport(json: #"{"id":1}"#)
    var client = APIClient.stubbed(stub)
    client.headers[name] = "default"
    client.credentials = [APICredential(scheme: "key", header: name, value: "credential")]
    try await client.send(.item)
    try await client.send(APIRequest<Item>.get("/", headers: [name: "own"]))
    #expect(stub.requests.map { $0.headers[name] } == ["credential", "own"])
  }

  @Test func noneLeavesTheOriginOrShowsInAText() async throws {
    let stub = StubTransport(answers: [
      .success((302, ["Location": "https://example.org/"], "")), .success((200, [:], #"{"id":1}"#)),
      .success((403, [:], #"{"message":"No SECRET-h, SECRET&q or SECRET-c"}"#)),
    ])
    var client = APIClient.stubbed(stub)
    client.credentials = credentials
    let response = try await client.send(.item)
    #expect(stub.requests.map { sent($0).count } == [4, 0])
    let error = await #expect(throws: HTTPStatusError.self) { try await client.send(.item) }
    var text = "\(credentials) \(error as Any) \(response.url)"
    dump(
      (client, credentials, stub.requests, error, client.items(APIRequest<[Int]>.get("/"))),
      to: &text)
    #expect(!text.contains("SECRET"), "\(text)")
  }

  @Test func anErrorHidesAnEncodedCredentialAndAPartOfOne() async {
    let stub = StubTransport { request in
      let message = "Cannot GET /?\(request.url.query ?? "") as SECRET-h"
      return TransportResponse(status: 404, body: Data(#"{"message":"\#(message)"}"#.utf8))
    }
    var client = APIClient.stubbed(stub)
    client.credentials = [
      APICredential(scheme: "query", query: "appid", value: "SECRET+q="),
      APICredential(scheme: "header", header: "X-Shop", value: "Shop SECRET-h"),
    ]
    let error = await #expect(throws: HTTPStatusError.self) { try await client.send(.item) }
    #expect(error?.description.hasSuffix("Cannot GET /?appid=••• as •••") == true)
  }

  private func oauthClient(_ server: TestServer, _ transport: Transport) throws -> APIClient {
    var client = try transport.client(server)
    client.credentials = [
      APICredential(
        scheme: "oauth", clientID: "app", clientSecret: "SECRET 1", tokenURL: "/token",
        scopes: ["a", "b"])
    ]
    return client
  }

  @Test(arguments: Transport.allCases) func manyRequestsShareOneTokenUntilItIsRefused(
    transport: Transport
  )
    async throws
  {
    let (issued, valid) = (Locked(0), Locked(1))
    let server = try TestServer { request, connection in
      guard request.path == "/token" else {
        let isValid = request.headers["authorization"] == "Bearer t\(valid.current)"
        return try connection.respond(status: isValid ? 200 : 401, body: #"{"id":1}"#)
      }
      try connection.respond(
        body: #"{"access_token":"t\#(issued.increment())","expires_in":"3600"}"#)
    }
    defer { server.stop() }
    let client = try oauthClient(server, transport)
    for round in 1...2 {
      valid.withValue { $0 = round }
      try await withThrowingTaskGroup(of: Int.self) { group in
        for _ in 0..<10 { group.addTask { try await client.send(.item).status } }
        try await group.waitForAll()
      }
      #expect(issued.current == round)
    }
    let fetch = try #require(server.requests.first)
    #expect(
      fetch.headers["authorization"] == "Basic " + Data("app:SECRET%201".utf8).base64EncodedString()
    )
    #expect(fetch.body == Data("grant_type=client_credentials&scope=a%20b".utf8))
  }

  @Test(arguments: Transport.allCases) func anExpiredTokenIsNotSent(transport: Transport)
    async throws
  {
    let server = try TestServer { request, connection in
      let isInHeader = request.headers["authorization"]?.hasPrefix("Basic") == true
      try connection.respond(
        status: isInHeader ? 401 : 200, body: #"{"id":1,"access_token":"t","expires_in":1e-9}"#)
    }
    defer { server.stop() }
    let client = try oauthClient(server, transport)
    for _ in 0..<2 { try await client.send(.item) }
    #expect(server.requests.map(\.path) == ["/token", "/token", "/", "/token", "/token", "/"])
    #expect(server.requests[1].body.starts(with: "client_id=app&client_secret=SECRET%201&".utf8))
  }

  @Test(arguments: Transport.allCases, [200, 307, 403])
  func aFailedFetchSaysSo(transport: Transport, status: Int) async throws {
    let server = try TestServer {
      try $1.respond(
        status: status, headers: ["Location": "/b"], body: #"{"error":"bad SECRET 1"}"#)
    }
    defer { server.stop() }
    let error = await #expect(throws: URLError.self) {
      try await oauthClient(server, transport).send(.item)
    }
    #expect(error?.localizedDescription.hasPrefix("the OAuth token could not be fetched") == true)
    #expect(!"\(error as Any)".contains("SECRET") && server.requests.map(\.path) == ["/token"])
  }

  @Test(arguments: [
    (404, "Item"), (409, "Dictionary<String, Int>"), (500, "JSONValue"), (410, nil),
  ])
  func anErrorHasTheValueForItsStatus(status: Int, name: String?) async {
    var request = APIRequest.item
    request.errorTypes = [
      "404": Item.self, "410": Int.self, "4XX": [String: Int].self, "default": JSONValue.self,
    ]
    let error = await #expect(throws: HTTPStatusError.self) {
      try await APIClient.stubbed(StubTransport(status: status, json: #"{"id":1}"#)).send(request)
    }
    #expect(error?.value.map { "\(type(of: $0))" } == name)
  }
}
