import DiscernHTTP
import DiscernTestSupport
import Testing

/// How a response becomes a value or an error.
@Suite struct ResponseTests {
  private func value<Value: Decodable>(
    _ type: Value.Type, status: Int = 200, headers: HTTPHeaders = [:], body: String,
    coders: Coders = .discern
  ) async throws -> Value {
    let client = APIClient(
      decoder: coders.decoder(),
      transport: StubTransport(status: status, headers: headers, json: body))
    return try await client.send(APIRequest<Value>.get("https://api.example.com/")).value
  }

  @Test func aTransportThatKeepsItsRequestsIsFreed() async throws {
    final class Token: Sendable {}
    weak var held: Token?
    do {
      let token = Token()
      held = token
      let stub = StubTransport { _ in withExtendedLifetime(token) { TransportResponse() } }
      try await APIClient(transport: stub).send(APIRequest<NoContent>.get("https://a.example/"))
    }
    // The task that has sent the request may still be ending.
    for _ in 0..<3000 where held != nil { try await Task.sleep(for: .milliseconds(10)) }
    #expect(held == nil)
  }

  @Test func aBadStatusIsAnErrorThoughItsBodyFits() async {
    let error: HTTPStatusError? = await #expect(throws: HTTPStatusError.self) {
      try await value(Item.self, status: 404, headers: ["X-Trace": "t"], body: #"{"id":1}"#)
    }
    #expect(error?.status == 404)
    #expect(error?.headers["x-trace"] == "t")
    #expect(error?.body == Data(#"{"id":1}"#.utf8))
    #expect(error?.isBodyComplete == true)
    #expect(error?.problem == nil)
    #expect(error?.description == "GET https://api.example.com/: the server answered 404 Not Found")
  }

  @Test(arguments: ["application/problem+json; charset=utf-8", "application/json"])
  func problemDetailsAreRead(type: String) async {
    let body = #"{"title":"No credit","status":"403","detail":"Has 30","balance":30}"#
    let problem: ProblemDetails? = await #expect(throws: HTTPStatusError.self) {
      try await value(Item.self, status: 403, headers: ["Content-Type": type], body: body)
    }?.problem
    #expect(problem?.type == "about:blank")
    #expect(problem?.title == "No credit")
    #expect(problem?.detail == "Has 30")
    #expect(problem?.status == nil)
    #expect(problem?.json["balance"]?.int == 30)
  }

  @Test func anErrorsBodyIsCutAtTheCap() async {
    var client: APIClient = .stubbed(StubTransport(status: 500, json: "0123456789"))
    client.maxResponseBytes = 4
    let error: HTTPStatusError? = await #expect(throws: HTTPStatusError.self) {
      try await client.send(.item)
    }
    #expect(error?.body == Data("0123".utf8))
    #expect(error?.isBodyComplete == false)
  }

  @Test(arguments: Coders.allCases, [200, 204])
  func anEmptyBodyFitsOnlyWhatMayBeAbsent(coders: Coders, status: Int) async throws {
    #expect(try await value(Item?.self, status: status, body: "", coders: coders) == nil)
    _ = try await value(NoContent.self, status: status, body: "", coders: coders)
    let failure: DecodingFailure? = await #expect(throws: DecodingFailure.self) {
      try await value(Item.self, status: status, body: "", coders: coders)
    }
    #expect(failure?.localizedDescription.contains("empty") == true, "\(failure as Any)")
  }

  @Test(arguments: Coders.allCases)
  func htmlIsToldByContentNotByLabel(coders: Coders) async throws {
    let label: HTTPHeaders = ["Content-Type": "text/html"]
    #expect(try await value(Int.self, headers: label, body: "1", coders: coders) == 1)
    let failure: DecodingFailure? = await #expect(throws: DecodingFailure.self) {
      try await value(Item.self, body: "\n<h1>Back soon</h1>", coders: coders)
    }
    #expect(failure?.localizedDescription.contains("expected JSON, got HTML") == true)
  }

  @Test func noContentTakesAnyAnswerButAPage() async throws {
    _ = try await value(NoContent.self, status: 201, body: "Created")
    await #expect(throws: DecodingFailure.self) {
      try await value(NoContent.self, body: "<html>Log in</html>")
    }
  }

  @Test(arguments: Coders.allCases)
  func aFailureSaysWhere(coders: Coders) async {
    let failure: DecodingFailure? = await #expect(throws: DecodingFailure.self) {
      try await value([Item].self, body: "[{\"id\":1},\n {\"id\":\"x\"}]", coders: coders)
    }
    #expect(failure?.path == "$[1].id")
    #expect(failure?.line == 2)
  }

  @Test func issuesComeWithTheResponse() async throws {
    struct Feed: Decodable { @Lossy var items: [Item] }
    let client: APIClient = .stubbed(StubTransport(json: #"{"items":[{"id":1},{}]}"#))
    let response: APIResponse<Feed> = try await client.send(.get("/"))
    #expect(response.value.items == [Item(id: 1)])
    #expect(response.issues.map(\.kind) == [.dropped])
  }

  @Test func theSharedClientReadsEnvelopes() async throws {
    let server: TestServer = try TestServer { request, connection in
      let isKnown: Bool = request.path == "/known"
      try connection.respond(
        body: isKnown ? #"{"code":0,"data":{"id":1}}"# : #"{"code":41,"message":"expired"}"#)
    }
    defer { server.stop() }
    let client: APIClient = .shared
    #expect(
      try await client.request(url: server.url("/known"), expecting: Item.self)
        == .success(Item(id: 1)))
    #expect(
      try await client.request(url: server.url(), expecting: Item.self) == .failure(41, "expired"))
  }

  @Test func anEmptyBodyIsASuccessWhereTheEnvelopeNeedsNoData() async throws {
    let server: TestServer = try TestServer { _, connection in try connection.respond(body: "") }
    defer { server.stop() }
    let (client, url): (APIClient, URL) = (.shared, server.url())
    #expect(try await client.request(url: url, expecting: NoContent.self) == .success(NoContent()))
    #expect(try await client.request(url: url, expecting: Item?.self) == .success(nil))
    await #expect(throws: DecodingFailure.self) {
      try await client.request(url: url, expecting: Item.self)
    }
  }

  @Test(arguments: [
    "data:,%7B%22id%22:1%7D", "data:application/json;base64,eyJpZCI6MX0=",
    "DATA:;BASE64,eyJpZCI6MX0",
  ])
  func aDataURLIsAStartingPoint(text: String) async throws {
    let url: URL = try #require(URL(string: text))
    #expect(try await APIClient.shared.send(.get(url)).value == Item(id: 1))
  }

  @Test func aFileURLIsAStartingPoint() async throws {
    let folder: URL = FileManager.default.temporaryDirectory
    let file: URL = folder.appendingPathComponent("é \(UUID()).json")
    let missing: APIRequest<Item> = .get(file)
    #expect(await urlErrorCode { try await APIClient.shared.send(missing) } == .fileDoesNotExist)
    try Data(#"{"id":1}"#.utf8).write(to: file)
    #expect(try await URLSession.shared.decode(Item.self, from: file) == Item(id: 1))
    let named: APIRequest<Item> = .get("/\(file.lastPathComponent)")
    #expect(try await APIClient(baseURL: folder).send(named).value == Item(id: 1))
    try FileManager.default.removeItem(at: file)
    let listing: APIRequest<Item> = .get(folder)
    #expect(await urlErrorCode { try await APIClient.shared.send(listing) } == .fileIsDirectory)
  }

  @Test func aPathParameterThatCannotBeEncodedIsNamed() async throws {
    let client = APIClient(
      baseURL: URL(string: "https://example.com"), transport: StubTransport(json: "1"))
    let error = await #expect(throws: URLError.self) {
      try await client.send(APIRequest<Int>.get("/at/\(Double.nan, named: "height")"))
    }
    #expect(error?.localizedDescription.contains(#""height" cannot be encoded"#) == true)
  }

  @Test(arguments: ["ftp://example.com/x", "example.com/x", "http:///x"])
  func otherURLsAreRefused(text: String) async throws {
    let stub = StubTransport(json: "1")
    let request: APIRequest<Int> = .get(try #require(URL(string: text)))
    let code: URLError.Code? = await urlErrorCode {
      try await APIClient.stubbed(stub).send(request)
    }
    #expect(code == .unsupportedURL || code == .badURL)
    #expect(stub.requests.isEmpty)
  }

  @Test @MainActor func onlyASendableModelLeavesTheMainThread() async throws {
    struct Free: Decodable, Sendable {
      let wasOnMain: Bool = Thread.isMainThread
      init(from decoder: any Decoder) {}
    }
    @MainActor struct Bound: @MainActor Codable {
      init() {}
      init(from decoder: any Decoder) { MainActor.assertIsolated() }
      func encode(to encoder: any Encoder) throws {
        MainActor.assertIsolated()
        try 1.encode(to: encoder)
      }
    }
    let client: APIClient = .stubbed(StubTransport(json: "1"))
    #expect(try await !client.send(APIRequest<Free>.get("/")).value.wasOnMain)
    try await client.send(APIRequest<Bound>.post("/", body: Bound()))
    var count = 0
    for try await _ in client.stream(APIRequest<Bound>.get("/")) { count += 1 }
    for try await _ in client.pages(APIRequest<Bound>.get("/")) { count += 1 }
    #expect(count == 2)
  }
}
