import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite struct OpenResponseTests {
  private struct APIError: Error, Decodable, Equatable { let errorCode: Int }

  @Test(arguments: Transport.allCases) func theHeadersComeBeforeTheBody(transport: Transport)
    async throws
  {
    let isOpen = Locked(false)
    let server = try TestServer { request, connection in
      guard request.path == "/new" else {
        return try connection.respond(status: 302, headers: ["Location": "/new"])
      }
      try connection.beginChunks(headers: ["X-Left": "7"])
      try connection.sendChunk("{")
      while !isOpen.current { connection.pause(seconds: 0.01) }
      try connection.sendChunk(#""id":1}"#)
      try connection.endChunks()
    }
    defer { server.stop() }
    let response = try await transport.client(server).open(.item)
    #expect(
      response.status == 200 && response.headers["x-left"] == "7" && response.url.path == "/new")
    isOpen.withValue { $0 = true }
    #expect(try await response.decode(Item.self) == Item(id: 1))
    #expect(await urlErrorCode { try await response.data() } == .resourceUnavailable)
    #expect(await (drain(response.events).error as? URLError)?.code == .resourceUnavailable)
  }

  @Test(arguments: Transport.allCases) func theBodyIsDataElementsOrEvents(transport: Transport)
    async throws
  {
    let text = "event: a\nid: 1\ndata: {\"id\":1}\n\ndata\n\ndata: [DONE]\n\ndata: x\ndata: y\n\n"
    let server = try TestServer(body: Data(text.utf8))
    defer { server.stop() }
    let client = try transport.client(server)
    #expect(try await client.open(.item).data() == Data(text.utf8))
    #expect(try await client.send(APIRequest<RawBody>.get("/")).value.data == Data(text.utf8))
    #expect(server.requests.last?.headers["accept"]?.contains("json") != true)
    #expect(try await drain(client.open(.item).stream(Item.self)).elements == [Item(id: 1)])
    #expect(
      try await drain(client.open(.item).events).elements == [
        ServerSentEvent(name: "a", id: "1", data: #"{"id":1}"#), ServerSentEvent(id: "1", data: ""),
        ServerSentEvent(id: "1", data: "[DONE]"), ServerSentEvent(id: "1", data: "x\ny"),
      ])
  }

  @Test(arguments: Transport.allCases, [304, 404, 302])
  func anAcceptedStatusIsAResponse(transport: Transport, status: Int) async throws {
    let server = try TestServer(
      status: status, headers: ["Location": "/"],
      body: Data((status == 304 ? "" : #"{"id":2}"#).utf8))
    defer { server.stop() }
    let client = try transport.client(server)
    var request = APIRequest<Item?>.get("/")
    request.acceptedStatuses = [status]
    let response = try await client.send(request)
    #expect(response.status == status && response.value == nil)
    let (elements, error) = await drain(client.stream(request))
    #expect(elements.isEmpty && error == nil)
    #expect(try await drain(client.open(request).stream(Item.self)).elements.isEmpty)
    var required = APIRequest<Item>.item
    required.acceptedStatuses = [status]
    if status == 404 { #expect(try await client.send(required).value == Item(id: 2)) }
  }

  @Test(arguments: Transport.allCases) func aRequestHasItsOwnTimeOut(transport: Transport)
    async throws
  {
    let server = try TestServer { try $1.stall() }
    defer { server.stop() }
    var request = APIRequest<Item>.item
    request.timeout = .milliseconds(50)
    let error = await #expect(throws: URLError.self) {
      try await transport.client(server).send(request)
    }
    #expect(error?.localizedDescription.contains("nothing arrived for 0.05") == true)
  }

  @Test func aRefusedPostIsSentAgain() async throws {
    func sent(_ statuses: [Int], streaming: Bool = false) async -> [String] {
      let stub = StubTransport(answers: statuses.map { .success(($0, ["Location": "/next"], "1")) })
      var client = APIClient.stubbed(stub)
      client.retry.refusedStatuses = [429]
      let request = APIRequest<Int>.post("/")
      if streaming {
        _ = await drain(client.stream(request))
      } else {
        _ = try? await client.send(request)
      }
      return stub.requests.map(\.method)
    }
    #expect(await sent([429, 200]) == ["POST", "POST"])
    #expect(await sent([429, 200], streaming: true) == ["POST", "POST"])
    #expect(await sent([503, 200]) == ["POST"])
    #expect(await sent([303, 429, 200]) == ["POST", "GET"])
  }

  @Test func anErrorIsMappedAfterTheRetries() async throws {
    let stub = StubTransport(status: 503, json: #"{"error_code":7}"#)
    let decoder = DiscernDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    var client = APIClient(
      baseURL: URL(string: "https://example.com"), decoder: decoder, transport: stub)
    client.retry.clock = TestClock()
    client.mapError = { try $0.decode(APIError.self) }
    await #expect(throws: APIError(errorCode: 7)) { try await client.send(.item) }
    #expect(stub.requests.count == 3)
    await #expect(throws: APIError(errorCode: 7)) { try await client.open(.item) }
    #expect(await drain(client.stream(.item)).error is APIError)
    #expect(await drain(client.pages(.item)).error is APIError)
    client.mapError = { _ in throw CancellationError() }
    await #expect(throws: HTTPStatusError.self) { try await client.send(.item) }
  }

  @Test func aFailureHoldsTheBodyThatDidNotDecode() async throws {
    let json = #"{"error":{"message":"no"}}"#
    let client = APIClient.stubbed(StubTransport(json: json))
    let failure = await #expect(throws: DecodingFailure.self) { try await client.send(.item) }
    #expect(failure?.body == Data(json.utf8))
    #expect(await (drain(client.stream(.item)).error as? DecodingFailure)?.body == Data(json.utf8))
  }

  @Test func responsesAndErrorsCanBeMade() throws {
    #expect(APIResponse(value: 1, status: 201, headers: ["A": "b"]).headers["a"] == "b")
    let error = HTTPStatusError(status: 404, headers: [:], body: Data(#"{"id":1}"#.utf8))
    #expect(
      try error.description == "the server answered 404 Not Found" && error.decode() == Item(id: 1))
  }

  @Test func cursorsLeadFromPageToPage() async {
    let stub = StubTransport {
      TransportResponse(body: Data(#"{"id":\#(min((Int($0.url.query ?? "") ?? 0) + 1, 3))}"#.utf8))
    }
    func request(after id: Int) -> APIRequest<Item> { .get("/?\(id)") }
    let client = APIClient.stubbed(stub)
    let whole = await drain(
      client.pages(.item) { $0.value.id < 3 ? request(after: $0.value.id) : nil })
    #expect(whole.elements.map(\.value.id) == [1, 2, 3] && whole.error == nil)
    let endless = await drain(client.pages(.item) { request(after: $0.value.id) })
    #expect(
      endless.elements.count == 4 && (endless.error as? URLError)?.code == .httpTooManyRedirects)
  }

  @Test func aNewHeaderHidesNoRepeatedCursor() async {
    let client = APIClient.stubbed(StubTransport(json: #"{"id":1}"#))
    let (pages, error) = await drain(
      client.pages(.item) { _ in .get("/?1", headers: ["X-ID": "\(UUID())"]) })
    #expect(pages.count == 2 && (error as? URLError)?.code == .httpTooManyRedirects)
  }

  @Test func aResponseThatWasSeenIsNotReplaced() async throws {
    let stub = StubTransport(headers: ["Content-Length": "99"], json: "{")
    #expect(
      try await drain(APIClient.stubbed(stub).open(.item).stream(Item.self)).error is URLError)
    #expect(stub.requests.count == 1)
  }

  @Test func aLinkAboutAnotherResourceIsNotFollowed() async {
    let stub = StubTransport(
      headers: ["Link": #"</2>; rel="next"; anchor="/other""#], json: #"{"id":1}"#)
    let (pages, error) = await drain(APIClient.stubbed(stub).pages(.item))
    #expect(pages.count == 1 && error == nil)
  }
}
