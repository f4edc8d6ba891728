import DiscernHTTP
import DiscernTestSupport
import Testing

/// What every transport must do with a server that behaves.
@Suite(.timeLimit(.minutes(5))) struct TransportContractTests {
  @Test(arguments: Transport.allCases, ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"])
  func aRequestArrivesAsItWasWritten(transport: Transport, method: String) async throws {
    let server = try TestServer(
      status: 201, headers: ["X-Answer": "yes"], body: Data(#"{"id":1}"#.utf8))
    defer { server.stop() }
    let bytes: Data = method == "GET" ? Data() : Data([0, 255, 13, 10, 0])
    let response: APIResponse<Item> = try await transport.client(server).send(
      APIRequest(
        method: method, path: "/a/\("b/c é")", query: ["q": "1+1 &"],
        headers: ["X-Ask": "why", "X-Empty": ""], body: bytes.isEmpty ? nil : .raw(bytes)))
    #expect(response.value == Item(id: 1))
    #expect(response.status == 201)
    #expect(response.headers["x-ANSWER"] == "yes")
    let received: ServerRequest = try #require(server.requests.first)
    #expect(received.method == method)
    #expect(received.target == "/a/b%2Fc%20%C3%A9?q=1%2B1%20%26")
    #expect(received.headers["x-ask"] == "why")
    #expect(received.headers["x-empty"] == "")
    #expect(received.headers["user-agent"] != nil)
    #expect(received.body == bytes)
  }

  @Test(arguments: Transport.allCases)
  func bodiesMayBeEmptyOrLarge(transport: Transport) async throws {
    let server: TestServer = try TestServer { try $1.respond(body: $0.body) }
    defer { server.stop() }
    let client: APIClient = try transport.client(server)
    #expect(try await client.send(APIRequest<Item?>.post("/")).value == nil)
    #expect(server.requests.first?.headers["content-length"] == "0")
    let text = String(repeating: "0123456789", count: 300_000)
    #expect(try await client.send(APIRequest<String>.put("/", body: text)).value == text)
    #expect(server.requests.last?.headers["expect"] == nil)
  }

  @Test(arguments: Transport.allCases)
  func headWaitsForNoBody(transport: Transport) async throws {
    let server: TestServer = try TestServer {
      try $1.send("HTTP/1.1 200 OK\r\nContent-Length: 999999999999\r\n\r\n")
    }
    defer { server.stop() }
    let response: APIResponse<NoContent> = try await transport.client(server).send(.head("/"))
    #expect(response.headers["Content-Length"] == "999999999999")
  }

  @Test func aResponseOutlivesItsTransport() async throws {
    let server = try TestServer(body: Data("1".utf8))
    defer { server.stop() }
    for _ in 0..<20 {
      let response: TransportResponse = try await URLSessionTransport().send(
        .init(url: server.url()))
      #expect(try await response.nextChunk() == Data("1".utf8))
    }
  }

  @Test(arguments: Transport.allCases)
  func gzipIsUndoneAndThenMeasured(transport: Transport) async throws {
    let body: Data = gzip(#"{"id":1} "#, runs: 4000)
    let server = try TestServer(headers: ["Content-Encoding": "gzip"], body: body)
    defer { server.stop() }
    var client: APIClient = try transport.client(server)
    #expect(try await client.send(.item).body.count == 9 + 4000 * 258)
    client.maxResponseBytes = body.count * 10
    #expect(await urlErrorCode { try await client.send(.item) } == .dataLengthExceedsMaximum)
  }

  @Test(arguments: Transport.allCases)
  func aChallengeIsAStatusErrorWithItsBody(transport: Transport) async throws {
    let server = try TestServer(
      status: 401, headers: ["WWW-Authenticate": #"Basic realm="x""#], body: Data("who?".utf8))
    defer { server.stop() }
    let error: HTTPStatusError? = await #expect(throws: HTTPStatusError.self) {
      try await transport.client(server).send(.item)
    }
    #expect(error?.status == 401)
    #expect(error?.body == Data("who?".utf8))
    #expect(server.requests.count == 1)
  }

  @Test(arguments: Transport.allCases)
  func redirectsAreLeftToTheClient(transport: Transport) async throws {
    let other: TestServer = try TestServer { try $1.respond(body: $0.body) }
    let server: TestServer = try TestServer { request, connection in
      let target: String = request.path == "/a/b" ? "c?x=1" : other.url("/d").absoluteString
      try connection.respond(status: 307, headers: ["Location": target], body: "moved")
    }
    defer { for each: TestServer in [server, other] { each.stop() } }
    var client: APIClient = try transport.client(server)
    client.headers["Authorization"] = "secret"
    let response: APIResponse<Item> = try await client.send(.post("/a/b", body: Item(id: 4)))
    #expect(response.value == Item(id: 4))
    #expect(response.url == other.url("/d"))
    #expect(server.requests.map(\.target) == ["/a/b", "/a/c?x=1"])
    #expect(server.requests.map { $0.headers["authorization"] } == ["secret", "secret"])
    #expect(other.requests.map { $0.headers["authorization"] } == [nil])
  }

  @Test(arguments: Transport.allCases)
  func openStreamsBlockNoRequest(transport: Transport) async throws {
    let server: TestServer = try TestServer { _, connection in
      try connection.beginChunks()
      try connection.sendChunk("1\n")
      try connection.stall()
    }
    defer { server.stop() }
    let client: APIClient = try transport.client(server)
    var open: [DecodedSequence<Int>.AsyncIterator] = []
    for _ in 0..<10 {
      var iterator: DecodedSequence<Int>.AsyncIterator = client.stream(.get("/"))
        .makeAsyncIterator()
      #expect(try await iterator.next() == 1)
      open.append(iterator)
    }
    #expect(server.openConnectionCount == open.count)
    open = []
    let areClosed: Bool = try await eventually { server.openConnectionCount == 0 }
    withKnownIssue("URLSession on Linux may keep a connection open", isIntermittent: true) {
      #expect(areClosed)
    } when: {
      !Transport.exceptLinuxURLSession.contains(transport)
    }
  }

  @Test(arguments: Transport.exceptLinuxURLSession)
  func aSlowReaderSlowsTheServer(transport: Transport) async throws {
    let sent: Locked<Int> = Locked(0)
    let line = Data("\"\(String(repeating: "x", count: 1 << 20))\"\n".utf8)
    let server: TestServer = try TestServer { _, connection in
      try connection.beginChunks()
      while sent.increment() <= 64 { try connection.sendChunk(line) }
      try connection.endChunks()
    }
    defer { server.stop() }
    var client: APIClient = try transport.client(server)
    client.maxResponseBytes = 2 << 20
    let body: ResponseBody = try await client.open(APIRequest<RawBody>.get("/")).body
    try await Task.sleep(for: .milliseconds(500))
    #expect(sent.current < 48)
    var total = 0
    while let chunk: Data = try await body.next() { total += chunk.count }
    #expect(total == 64 * line.count)
    #expect(server.requests.count == 1)
  }

  @Test(arguments: Transport.exceptLinuxURLSession)
  func trailersAndInterimResponsesAreNoHeaders(transport: Transport) async throws {
    let server: TestServer = try TestServer { _, connection in
      try connection.send("HTTP/1.1 103 Early Hints\r\nX-Early: 1\r\n\r\n")
      try connection.beginChunks(headers: ["Trailer": "X-Sum"])
      try connection.sendChunk(#"{"id":1}"#)
      try connection.send("0\r\nX-Sum: 1\r\n\r\n")
    }
    defer { server.stop() }
    let response: APIResponse<Item> = try await transport.client(server).send(.item)
    #expect(response.value == Item(id: 1))
    #expect(response.status == 200)
    #expect(response.headers["X-Early"] == nil)
  }

  @Test(arguments: Transport.exceptLinuxURLSession)
  func headersMayBeLatin1FoldedOrRepeated(transport: Transport) async throws {
    let head: String =
      "HTTP/1.1 200 OK\r\nX-Name: caf\u{E9}\r\nX-Long: a\r\n b\r\nX-Two: 1\r\nx-two: 2\r\n"
    let bytes: Data = try #require((head + "Content-Length: 1\r\n\r\n7").data(using: .isoLatin1))
    let server: TestServer = try TestServer { try $1.send(bytes) }
    defer { server.stop() }
    let response: APIResponse<Int> = try await transport.client(server).send(.get("/"))
    #expect(response.value == 7)
    #expect(response.headers["X-Name"] == "café")
    #expect(response.headers["X-Long"] == "a b")
    #expect(response.headers["X-Two"] == "1, 2")
  }

  @Test(arguments: Transport.allCases)
  func progressCountsUpToTheLength(transport: Transport) async throws {
    let body = Data((String(repeating: " ", count: 1 << 20) + "1").utf8)
    let server = try TestServer(body: body)
    defer { server.stop() }
    let steps: Locked<[DownloadProgress]> = Locked([])
    var request: APIRequest<Int> = .get("/")
    request.onProgress = { step in steps.withValue { $0.append(step) } }
    try await transport.client(server).send(request)
    let received: [Int64] = steps.current.map(\.receivedBytes)
    #expect(received == received.sorted())
    #expect(received.last == Int64(body.count))
    #expect(steps.current.allSatisfy { $0.expectedBytes == Int64(body.count) })
  }
}
