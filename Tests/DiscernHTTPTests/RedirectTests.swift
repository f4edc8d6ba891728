import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite struct RedirectTests {
  private func redirecting(_ status: Int = 302, to locations: String...) -> StubTransport {
    StubTransport(
      answers: locations.map { .success((status, ["Location": $0], "")) }
        + [.success((200, [:], #"{"id":1}"#))])
  }

  @Test(arguments: [
    (301, "POST", "GET"), (302, "POST", "GET"), (303, "POST", "GET"), (307, "POST", "POST"),
    (308, "POST", "POST"), (301, "PUT", "PUT"), (303, "PUT", "GET"), (303, "HEAD", "HEAD"),
  ])
  func theMethodAndTheBodyChangeTogether(status: Int, method: String, then: String) async throws {
    let stub: StubTransport = redirecting(status, to: "/next")
    try await APIClient.stubbed(stub).send(
      APIRequest<Item>(method: method, path: "/", body: .json([1])))
    let second: TransportRequest = try #require(stub.requests.last)
    #expect(second.method == then)
    #expect(second.body == (then == "GET" ? nil : Data("[1]".utf8)))
    #expect((second.headers["Content-Type"] == nil) == (then == "GET"))
  }

  @Test(arguments: [
    ("c", "https://api.example.com/v1/a/c"), ("../c?x=%2F", "https://api.example.com/v1/c?x=%2F"),
    ("?p=2", "https://api.example.com/v1/a/b?p=2"), ("//example.org", "https://example.org"),
    ("/é x%20y", "https://api.example.com/%C3%A9%20x%20y"),
    ("/p?a[b]=%2F", "https://api.example.com/p?a%5Bb%5D=%2F"),
    ("https://[::1]:8/p?a[]=1#f", "https://[::1]:8/p?a%5B%5D=1"),
  ])
  func aLocationIsResolved(location: String, expected: String) async throws {
    let client: APIClient = .stubbed(redirecting(to: location))
    #expect(try await client.send(APIRequest<Item>.get("/a/b?q=1")).url.absoluteString == expected)
  }

  @Test(arguments: [
    ("https://API.example.com:443/x", true), ("https://api.example.com:8443/x", false),
    ("https://cdn.example.com/x", false), ("https://api.example.com@example.org/", false),
  ])
  func secretsStayInTheirOrigin(location: String, isSameOrigin: Bool) async throws {
    let stub: StubTransport = redirecting(to: location, "https://api.example.com/back")
    var client: APIClient = .stubbed(stub)
    client.headers = ["X-Key": "k", "Accept-Language": "de"]
    client.interceptors = [BearerAuthenticator(token: "t") { "unused" }]
    try await client.send(APIRequest<Item>.get("/", headers: ["Cookie": "c", "X-Token": "t"]))
    #expect(stub.requests.count == 3)
    for later: TransportRequest in stub.requests.dropFirst() {
      #expect(
        later.headers == (isSameOrigin ? stub.requests[0].headers : ["Accept": "application/json"]))
    }
  }

  @Test(arguments: [
    ("http://api.example.com/", URLError.Code.secureConnectionFailed), ("data:,1", .unsupportedURL),
    ("file:///tmp/discern-none.json", .unsupportedURL), ("https://[", .badServerResponse),
  ])
  func unsafeTargetsAreRefused(location: String, code: URLError.Code) async {
    let stub: StubTransport = redirecting(to: location)
    #expect(await urlErrorCode { try await APIClient.stubbed(stub).send(.item) } == code)
    #expect(stub.requests.count == 1)
  }

  @Test func aLoopEndsAtTheLimit() async {
    let stub = StubTransport(status: 302, headers: ["Location": "/"], json: "")
    #expect(
      await urlErrorCode { try await APIClient.stubbed(stub).send(.item) } == .httpTooManyRedirects)
    #expect(stub.requests.count == 21)
  }

  @Test func aRedirectThatIsNotFollowedIsAStatusError() async {
    var client: APIClient = .stubbed(redirecting(to: "/next"))
    client.maxRedirects = 0
    let error: HTTPStatusError? = await #expect(throws: HTTPStatusError.self) {
      try await client.send(.item)
    }
    #expect(error?.headers["Location"] == "/next")
    await #expect(throws: HTTPStatusError.self) {
      try await APIClient.stubbed(StubTransport(status: 302, json: "")).send(.item)
    }
  }

  @Test func aPostIsNotRepeatedWhenItsRedirectFails() async {
    let stub = StubTransport(answers: [
      .success((303, ["Location": "/done"], "")), .success((503, [:], "")),
    ])
    await #expect(throws: HTTPStatusError.self) {
      try await APIClient.stubbed(stub).send(APIRequest<Item>.post("/"))
    }
    #expect(stub.requests.map(\.method) == ["POST", "GET"])
  }

  @Test func aSessionsOwnHeadersStayWithinTheOrigin() async throws {
    let other = try TestServer(body: Data())
    let first = try TestServer {
      try $1.respond(status: 302, headers: ["Location": "\(other.url())"])
    }
    defer { for server in [first, other] { server.stop() } }
    let configuration = URLSessionConfiguration.ephemeral
    configuration.httpAdditionalHeaders = ["X-Key": "k", "Accept-Language": "de"]
    let client = APIClient(transport: URLSessionTransport(configuration: configuration))
    try await client.send(APIRequest<NoContent>.get(first.url()))
    #expect((first.requests + other.requests).map { $0.headers["x-key"] ?? "" } == ["k", ""])
    #expect(other.requests.first?.headers["accept-language"] == "de")
  }
}
