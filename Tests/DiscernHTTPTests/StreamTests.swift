import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct StreamTests {
  @Test(
    arguments: Transport.allCases,
    [["1\n", "2\n"], ["[1,", "2]"], ["data: 1\n\n", "data: 2\r\r"]])
  func anElementArrivesBeforeTheNextIsSent(transport: Transport, chunks: [String]) async throws {
    let gate = DispatchSemaphore(value: 0)
    let server: TestServer = try TestServer { _, connection in
      try connection.beginChunks()
      for chunk: String in chunks {
        try connection.sendChunk(chunk)
        gate.wait()
      }
      try connection.endChunks()
    }
    defer { server.stop() }
    var received: [Int] = []
    for try await number in try transport.client(server).stream(APIRequest<Int>.get("/")) {
      received.append(number)
      gate.signal()
    }
    #expect(received == [1, 2])
  }

  @Test(arguments: Transport.allCases, ["break", "done", "bad element"])
  func theConnectionClosesWithTheLoop(transport: Transport, ending: String) async throws {
    let server: TestServer = try TestServer { _, connection in
      try connection.beginChunks()
      try connection.sendChunk("data: 1\n\ndata: \(ending == "done" ? "[DONE]" : "x")\n\n")
      try connection.stall()
    }
    defer { server.stop() }
    let stream: DecodedSequence<Int> = try transport.client(server).stream(.get("/"))
    if ending == "break" {
      for try await _ in stream { break }
    } else {
      let (elements, error) = await drain(stream)
      #expect(elements == [1])
      #expect((error == nil) == (ending == "done"))
    }
    #expect(try await eventually { server.openConnectionCount == 0 })
    #expect(server.connectionCount == 1)
  }

  @Test(arguments: Transport.allCases, ["1\n", "[1,", "data: 1\n\n", "1\n23"])
  func aCutIsAnErrorAndRepeatsNothing(transport: Transport, text: String) async throws {
    let server: TestServer = try TestServer { _, connection in
      try connection.beginChunks()
      try connection.sendChunk(text)
      connection.close()
    }
    defer { server.stop() }
    var client: APIClient = try transport.client(server)
    client.retry = RetryPolicy(clock: TestClock())
    let (elements, error) = await drain(client.stream(APIRequest<Int>.get("/")))
    #expect(elements == [1])
    #expect(error is URLError)
    #expect(server.requests.count == 1)
  }

  @Test(arguments: Transport.allCases, ["\"", "[\"", "data: \"", ":", " "])
  func anEndlessLineIsRefused(transport: Transport, opening: String) async throws {
    let server: TestServer = try TestServer { _, connection in
      try connection.beginChunks()
      try connection.sendChunk(opening)
      while true {
        try connection.sendChunk(Data(repeating: 0x20, count: 5000))
        connection.pause(seconds: 0.001)
      }
    }
    defer { server.stop() }
    var client: APIClient = try transport.client(server)
    client.maxResponseBytes = 20_000
    let stream: DecodedSequence<String> = client.stream(.get("/")).skippingBadElements { _ in }
    #expect(await (drain(stream).error as? URLError)?.code == .dataLengthExceedsMaximum)
  }

  @Test func eventsSurviveASplitAtEveryByte() async {
    let bytes = Data(
      ": hi\r\n\r\ndata:{\"t\":\r\ndata: \"é\u{2028}\"}\r\n\r\ndata: {\"t\":\"b\"}\n\ndata: [DONE]\n\n"
        .utf8)
    for split: Int in bytes.indices {
      let pieces: Locked<[Data]> = Locked([bytes[split...], bytes[..<split]])
      let client: APIClient = .stubbed(
        StubTransport { _ in TransportResponse { pieces.withValue { $0.popLast() } } })
      let (elements, error) = await drain(client.stream(APIRequest<[String: String]>.get("/")))
      #expect(elements == [["t": "é\u{2028}"], ["t": "b"]])
      #expect(error == nil)
    }
  }

  @Test func aStreamIsRetriedUntilItsFirstElement() async {
    let stub = StubTransport(answers: [
      .success((503, [:], "")), .success((200, ["Content-Length": "9"], "12")),
      .success((200, [:], "123\n")),
    ])
    #expect(await drain(APIClient.stubbed(stub).stream(APIRequest<Int>.get("/"))).elements == [123])
  }

  @Test func aBadStatusKeepsItsBody() async {
    let stub = StubTransport(status: 503, json: "1\n")
    let (elements, error) = await drain(APIClient.stubbed(stub).stream(APIRequest<Int>.post("/")))
    #expect(elements.isEmpty)
    #expect((error as? HTTPStatusError)?.body == Data("1\n".utf8))
    #expect(stub.requests.count == 1)
  }

  @Test(arguments: ["<html>\n<p>Log in</p>", "[1,2", "data: 1\n\ndata: [2\n"])
  func aCompleteResponseWithBrokenContentIsAnError(body: String) async {
    let stub = StubTransport(
      headers: ["Content-Type": "text/event-stream"], json: body)
    let (elements, error) = await drain(APIClient.stubbed(stub).stream(APIRequest<Int>.get("/")))
    #expect(elements == (body.hasPrefix("<") ? [] : [1]))
    #expect(body.hasPrefix("data") ? error is URLError : error is DecodingFailure)
  }

  @Test func theContentTypeTellsLinesOfArrays() async {
    let stub = StubTransport(
      headers: ["Content-Type": "Application/X-NDJSON; charset=utf-8"], json: "[1]\n[2]\n")
    let stream: DecodedSequence<[Int]> = APIClient.stubbed(stub).stream(.get("/"))
    #expect(await drain(stream).elements == [[1], [2]])
  }

  /// The stream of a body that comes one byte at a time.
  private func trickling(_ text: String) -> DecodedSequence<Item> {
    let stub = StubTransport { _ in
      let rest = Locked(Array(text.utf8)[...])
      return TransportResponse { rest.withValue { $0.popFirst() }.map { Data([$0]) } }
    }
    return APIClient.stubbed(stub).stream(.item)
  }

  @Test(arguments: [
    "{\"error\":{\"code\":503}}\n", "error: {\"code\":503}\n\ndata: [DONE]\n\n",
    "{\n  \"code\": 503\n}\n",
    "[{\"code\":503}]", "<h1>503</h1>\n", "Error 503 from upstream\n\n", "{\n  \"code\": 503",
  ])
  func anErrorInPlaceOfAnEventIsShown(rest: String) async throws {
    let (elements, error) = await drain(
      trickling("data: {\"id\":1}\n\n" + rest).skippingBadElements { _ in })
    let failure = try #require(error as? DecodingFailure)
    #expect(elements == [Item(id: 1)] && failure.line == 3 && failure.reason.contains("503"))
    #expect(failure.body?.range(of: Data("503".utf8)) != nil)
  }

  @Test func anErrorMayComeFirstOrInsideAnEvent() async {
    let (elements, error) = await drain(trickling("data: {\"id\":1}\n{\"error\":1}\n"))
    #expect(elements == [Item(id: 1)] && error is DecodingFailure)
    let stub = StubTransport(headers: ["Content-Type": "text/event-stream"], json: #"{"error":1}"#)
    #expect(
      await drain(APIClient.stubbed(stub).stream(APIRequest<JSONValue>.get("/"))).error
        is DecodingFailure)
  }

  @Test func anUnknownFieldIsReported() async {
    let (elements, _) = await drain(
      trickling(": hi\nping: 1\n\ndata: {\"id\":1}\n\ndata: {\"id\":2}\n\n").withDetails())
    #expect(
      elements.map { $0.issues.map(\.description) } == [
        [#"$[0]: dropped: the stream's field "ping" is unknown"#], [],
      ])
  }

  @Test func aLastEventCountsIfItsJSONIsWhole() async {
    for ending in ["\n", ""] {
      let (elements, error) = await drain(trickling("data: {\"id\":1}" + ending))
      #expect(elements == [Item(id: 1)] && error == nil)
    }
    for cut in ["data: {\"id\":1\n", "data: 12"] {
      #expect(await (drain(trickling(cut)).error as? URLError)?.code == .networkConnectionLost)
    }
  }

  @Test(arguments: [
    #"{"id":1}{"id":2} {"id":3}"#,
    "{\n  \"id\": 1\n}\n{\"id\":2}\n{\r\n\"id\": 3,\r\n\r\n\t\"a\": [\r\n\t]\r\n}",
    "\u{1E}{\"id\":1}\n\u{1E}{\n \"id\":2}\n\u{1E}{\"id\":3}\n",
  ])
  func documentsMayFollowOneAnother(text: String) async {
    let (elements, error) = await drain(trickling(text))
    #expect(elements.map(\.id) == [1, 2, 3] && error == nil)
  }

  @Test func aLineThatWasCutSpoilsNoOther() async {
    let lines = Locked([Int?]())
    let text = "{\"id\":\n{\n  \"id\": 1\n}{\"id\":\"a\n\u{1E}{\"id\":[\u{1E}{\"id\":2}"
    let stream = trickling(text).skippingBadElements { failure in
      lines.withValue { $0.append(failure.line) }
    }
    #expect(await drain(stream).elements.map(\.id) == [1, 2])
    #expect(lines.current == [1, 4, 5])
  }
}
