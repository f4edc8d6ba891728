import DiscernHTTP
import DiscernTestSupport
import Testing

/// Errors that arrive under a successful status.
@Suite(.timeLimit(.minutes(2))) struct ReportedErrorTests {
  private struct Loose: Decodable, Equatable { var text: String? }
  private struct Aware: Decodable { let error: JSONValue? }

  private static let overloaded = #"{"error":{"type":"overloaded_error","message":"Overloaded"}}"#

  private func client(_ body: String, _ coders: Coders, status: Int = 200) -> APIClient {
    APIClient(
      baseURL: URL(string: "https://example.com"), decoder: coders.decoder(),
      transport: StubTransport(status: status, json: body))
  }

  @Test(
    arguments: Coders.allCases,
    [
      ("event: error\ndata: {\"message\":\"Busy\"}", "Busy"), ("event: error\ndata: Busy", "Busy"),
      ("event: error\ndata:", ""), ("event: error", ""), ("data: \(overloaded)", "Overloaded"),
      ("event: delta\ndata: {\"text\":\"b\",\"error\":\"Busy\"}", "Busy"),
      ("data: {\"text\":7,\"\\u0065\\u0072\\u0072or\":\"Busy\"}", "Busy"),
    ])
  func anErrorEndsTheStream(coders: Coders, sample: (event: String, message: String)) async {
    let body = "data: {\"text\":\"a\"}\n\n\(sample.event)\n\ndata: {\"text\":\"c\"}\n\n"
    let stream = client(body, coders).stream(APIRequest<Loose>.get("/"))
    let (elements, error) = await drain(stream.skippingBadElements { _ in })
    #expect(elements == [Loose(text: "a")])
    #expect((error as? ReportedError)?.message == sample.message)
    #expect(error?.localizedDescription.hasSuffix(sample.message) == true)
    #expect(await drain(stream.withDetails()).error is ReportedError)
  }

  @Test(arguments: Transport.allCases) func onEveryTransport(transport: Transport) async throws {
    let server = try TestServer { _, connection in
      try connection.beginChunks(headers: ["Content-Type": "text/event-stream"])
      try connection.sendChunk(
        "data: {\"text\":\"a\"}\n\nevent: error\ndata: \(Self.overloaded)\n\n")
      try connection.endChunks()
    }
    defer { server.stop() }
    let (client, request) = (try transport.client(server), APIRequest<Loose>.get("/"))
    #expect(await drain(client.stream(request)).error is ReportedError)
    #expect(try await drain(client.open(request).stream(Loose.self)).error is ReportedError)
    #expect(try await drain(client.open(request).events).elements.last?.name == "error")
  }

  @Test(arguments: Coders.allCases) func aMemberThatIsReadOrIsNoErrorPasses(coders: Coders) async {
    let event = "data: \(Self.overloaded)\n\n"
    #expect(await drain(client(event, coders).stream(APIRequest<Aware>.get("/"))).error == nil)
    #expect(await drain(client(event, coders).stream(APIRequest<JSONValue>.get("/"))).error == nil)
    let harmless = ["null", "false", "0", "[]"].map { "data: {\"error\":\($0)}\n\n" }.joined()
    #expect(
      await drain(client(harmless, coders).stream(APIRequest<Loose>.get("/"))).elements.count == 4)
  }

  @Test(arguments: Coders.allCases) func aLineIsJudgedAsABody(coders: Coders) async {
    let lines = "{\"text\":\"a\",\"error\":\"of this row\"}\n{\"error\":\"Out of memory\"}\n"
    let (elements, error) = await drain(client(lines, coders).stream(APIRequest<Loose>.get("/")))
    #expect(elements == [Loose(text: "a")] && (error as? ReportedError)?.message == "Out of memory")
  }

  @Test(
    arguments: Coders.allCases,
    [overloaded, #"{"error":7}"#, #" {"ok":false,"error":true}"#, #"{"text":null,"error":"x"}"#])
  func aBodyOfWhichNothingIsReadThrows(coders: Coders, body: String) async throws {
    let client = client(body, coders)
    let error = await #expect(throws: ReportedError.self) {
      try await client.send(APIRequest<Loose>.get("/"))
    }
    #expect(try error?.json == Coders.discern.decode(JSONValue.self, body))
    await #expect(throws: ReportedError.self) { try await client.send(APIRequest<Loose?>.get("/")) }
    await #expect(throws: ReportedError.self) {
      try await client.send(APIRequest<NoContent>.post("/"))
    }
    #expect(await drain(client.pages(APIRequest<Loose>.get("/"))).error is ReportedError)
    await #expect(throws: DecodingFailure.self) { try await client.send(.item) }

    #expect(try await client.send(APIRequest<Aware>.get("/")).value.error != nil)
    #expect(try await client.send(APIRequest<[String: JSONValue]>.get("/")).value["error"] != nil)
    #expect(try await client.send(APIRequest<APIResult<Loose>>.get("/")).value == .unknown)
    #expect(try await client.send(APIRequest<RawBody>.get("/")).value.data == Data(body.utf8))
  }

  @Test(arguments: [
    #"{"text":"a","error":"x"}"#, #"{"error":null}"#, #"{"error":false}"#, #"{"error":0}"#,
    #"{"error":""}"#,
  ])
  func otherBodiesAreValues(body: String) async throws {
    #expect(try await client(body, .discern).send(APIRequest<Loose>.get("/")).status == 200)
  }

  @Test(arguments: [
    (#"{"message":"b","error":{"message":"a"}}"#, "a"), (#"{"detail":"b","message":"a"}"#, "a"),
    (#"{"error":"b","error_description":"a"}"#, "a"), (#"{"title":"b","error":"a"}"#, "a"),
    (#"{"detail":[],"title":"a"}"#, "a"), ("<html>", nil), ("{}", nil),
  ])
  func aStatusErrorHasItsMessageAndURL(body: String, message: String?) async {
    let error = await #expect(throws: HTTPStatusError.self) {
      try await client(body, .discern, status: 400).send(APIRequest<Item>.get("/a?b=1"))
    }
    #expect(error?.message == message && error?.url?.absoluteString == "https://example.com/a?b=1")
    #expect(
      error?.description == "GET https://example.com/a: the server answered 400 Bad Request"
        + (message.map { ": \($0)" } ?? ""))
  }

  @Test(arguments: Coders.allCases) func eventsMayBePlainText(coders: Coders) async {
    let body =
      "data: Do\n\ndata:  \n\ndata:\n\ndata: 12\n\ndata: \"x\"\n\nevent: error\ndata: Busy\n\n"
    let (texts, error) = await drain(client(body, coders).stream(APIRequest<String>.get("/")))
    #expect(texts == ["Do", " ", "12", "x"] && error is ReportedError)
  }
}
