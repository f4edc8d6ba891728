import DiscernHTTP
import DiscernTestSupport
import Testing

/// What every transport must do with a server that does not behave.
@Suite(.timeLimit(.minutes(5))) struct TransportFaultTests {
  /// The error's code when a server sends some bytes and hangs up.
  private func code(afterCutting bytes: String, on transport: Transport) async throws -> URLError
    .Code?
  {
    let server: TestServer = try TestServer { _, connection in
      try connection.send(bytes)
      connection.close()
    }
    defer { server.stop() }
    return await urlErrorCode { try await transport.client(server).send(APIRequest<Int?>.get("/")) }
  }

  @Test(
    arguments: Transport.exceptLinuxURLSession,
    ["", "HTTP/1.1 200 OK\r\n", "HTTP/1.1 200 OK\r\nContent-Ty", "HTTP/1.1 100 Continue\r\n\r\n"])
  func aCutInTheHeadersIsALostConnection(transport: Transport, bytes: String) async throws {
    #expect(try await code(afterCutting: bytes, on: transport) == .networkConnectionLost)
  }

  @Test(
    arguments: Transport.allCases,
    ["Content-Length: 3\r\n\r\n12", "Transfer-Encoding: chunked\r\n\r\n2\r\n12\r\n"])
  func aCutBodyIsNoSuccessThoughItDecodes(transport: Transport, rest: String) async throws {
    #expect(try await code(afterCutting: "HTTP/1.1 200 OK\r\n" + rest, on: transport) != nil)
  }

  @Test(arguments: Transport.allCases)
  func anAnswerThatIsNotHTTPIsAnError(transport: Transport) async throws {
    #expect(try await code(afterCutting: "SSH-2.0-OpenSSH\r\n", on: transport) != nil)
  }

  @Test(arguments: Transport.allCases, ["", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n1"])
  func aStallTimesOutAndHangsUp(transport: Transport, bytes: String) async throws {
    let server: TestServer = try TestServer { _, connection in
      try connection.send(bytes)
      try connection.stall()
    }
    defer { server.stop() }
    var client: APIClient = try transport.client(server)
    client.timeout = .milliseconds(300)
    #expect(await urlErrorCode { try await client.send(.item) } == .timedOut)
    #expect(try await eventually { server.openConnectionCount == 0 })
  }

  @Test(arguments: Transport.allCases, [true, false])
  func aBodyPastTheCapIsRefused(transport: Transport, isAnnounced: Bool) async throws {
    let server: TestServer = try TestServer { _, connection in
      if isAnnounced {
        try connection.send("HTTP/1.1 200 OK\r\nContent-Length: 100001\r\n\r\n ")
        return try connection.stall()
      }
      try connection.beginChunks()
      while true {
        try connection.sendChunk(Data(repeating: 0x20, count: 30_000))
        connection.pause(seconds: 0.001)
      }
    }
    defer { server.stop() }
    var client: APIClient = try transport.client(server)
    client.maxResponseBytes = 100_000
    #expect(await urlErrorCode { try await client.send(.item) } == .dataLengthExceedsMaximum)
    #expect(try await eventually { server.openConnectionCount == 0 })
  }

  @Test(arguments: Transport.allCases)
  func endlessHeadersAreRefused(transport: Transport) async throws {
    let server: TestServer = try TestServer { _, connection in
      try connection.send("HTTP/1.1 200 OK\r\n")
      while true { try connection.send("X-More: \(String(repeating: "x", count: 9000))\r\n") }
    }
    defer { server.stop() }
    #expect(await urlErrorCode { try await transport.client(server).send(.item) } != nil)
  }

  #if os(Linux)
    @Test func libcurlTakesHeadersUpToTheLimit() async throws {
      let server: TestServer = try TestServer { request, connection in
        let line = "X-More: \(String(repeating: "x", count: 1014))\r\n"
        let count = request.target == "/past" ? 256 : 255
        try connection.send("HTTP/1.1 200 OK\r\n" + String(repeating: line, count: count))
        try connection.send("Content-Length: 8\r\n\r\n{\"id\":1}")
      }
      defer { server.stop() }
      let client = try Transport.curl.client(server)
      #expect(try await client.send(.item).value == Item(id: 1))
      let code = await urlErrorCode { try await client.send(APIRequest<Item>.get("/past")) }
      #expect(code == .dataLengthExceedsMaximum && server.requests.count == 2)
    }
  #endif

  @Test(arguments: Transport.exceptLinuxURLSession, [nil, Item(id: 1)])
  func aPostIsNotSentAgainOnAReusedConnection(transport: Transport, body: Item?) async throws {
    let server: TestServer = try TestServer { request, connection in
      if request.method == "POST" { connection.close() } else { try connection.respond(body: "1") }
    }
    defer { server.stop() }
    var client: APIClient = try transport.client(server)
    client.retry = RetryPolicy(clock: TestClock())
    try await client.send(APIRequest<Int>.get("/"))
    let post: APIRequest<Int> = .post("/", body: body.map { RequestBody.json($0) })
    #expect(await urlErrorCode { try await client.send(post) } == .networkConnectionLost)
    #expect(server.requests.map(\.method) == ["GET", "POST"])
  }

  @Test(arguments: Transport.allCases)
  func noErrorHoldsACredentialOrAQuery(transport: Transport) async throws {
    let server: TestServer = try TestServer { request, connection in
      switch request.path {
      case "/loop": try connection.respond(status: 302, headers: ["Location": request.target])
      case "/cut": connection.close()
      case "/stall": try connection.stall()
      default: try connection.respond(status: 403, body: "\(request.target) is no key")
      }
    }
    defer { server.stop() }
    var client: APIClient = try transport.client(server)
    client.baseURL = URL(string: "http://me:SECRET@127.0.0.1:\(server.baseURL.port ?? 0)")
    client.headers["Authorization"] = "Bearer SECRET"
    for path: String in ["loop", "cut", "refuse", "stall"] {
      if path == "stall" { client.timeout = .milliseconds(100) }
      let error: (any Error)? = await #expect(throws: (any Error).self) {
        try await client.send(APIRequest<Item>.get("/\(path)", query: ["key": "SECRET"]))
      }
      let thrown: any Error = try #require(error)
      let texts: [String] = ["\(thrown)", String(reflecting: thrown), thrown.localizedDescription]
      #expect(texts.allSatisfy { !$0.contains("SECRET") && $0.contains("/\(path)") }, "\(texts)")
    }
  }

  @Test(arguments: Transport.allCases, ["", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n1"])
  func cancellingEndsTheWaitAndHangsUp(transport: Transport, bytes: String) async throws {
    let server: TestServer = try TestServer { _, connection in
      try connection.send(bytes)
      try connection.stall()
    }
    defer { server.stop() }
    let client: APIClient = try transport.client(server)
    let task: Task<Item, any Error> = Task { try await client.send(.item).value }
    #expect(try await eventually { server.requests.count == 1 })
    task.cancel()
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try await eventually { server.openConnectionCount == 0 })
  }

  /// libcurl 8.22 takes a connection that was used within the last second for open.
  @Test(arguments: Transport.exceptLinuxURLSession) func aPostAvoidsAConnectionThatWasJustClosed(
    transport: Transport
  ) async throws {
    let server = try TestServer { _, connection in
      try connection.respond(body: "1")
      connection.close()
    }
    defer { server.stop() }
    for _ in 0..<6 {
      #expect(
        try await transport.client(server).send(APIRequest<Int>.post("/", body: [1])).value == 1)
      #expect(try await eventually { server.openConnectionCount == 0 })
    }
    #expect(server.requests.count == 6)
  }
}
