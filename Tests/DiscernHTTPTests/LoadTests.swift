import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite(.serialized, .timeLimit(.minutes(10))) struct LoadTests {
  @Test(arguments: Transport.allCases)
  func cancellationMayComeAtAnyMoment(transport: Transport) async throws {
    let server: TestServer = try mixedServer()
    defer { server.stop() }
    let client: APIClient = try transport.client(server)
    try await raceCancellations(300, by: client)
    #expect(try await client.send(.item).value == Item(id: 1))
  }

  #if os(Linux)
    /// Runs in a process of its own, so that no other test's sockets are counted.
    @Test(
      .enabled(if: ProcessInfo.processInfo.environment["DISCERN_SOAK"] == "1", "set DISCERN_SOAK=1")
    )
    func heavyUseLeavesDescriptorsAndMemoryFlat() async {
      await #expect(processExitsWith: .success) {
        let server: TestServer = try mixedServer()
        let client: APIClient = try Transport.curl.client(server)
        try await raceCancellations(2000, by: client)
        try await sendAtOnce(300, by: client)
        let descriptors: Int = try ProcessUsage.descriptorCount()
        let memory: Int = try ProcessUsage.residentBytes()

        try await raceCancellations(20_000, by: client)
        try await sendAtOnce(300, by: client)
        #expect(try await eventually { server.openConnectionCount <= 32 })
        #expect(try ProcessUsage.descriptorCount() <= min(descriptors + 64, 100))
        #expect(try ProcessUsage.residentBytes() < memory + (12 << 20))
        server.stop()
      }
    }

    /// Runs in a process of its own, since it changes the environment.
    @Test func theProxyVariablesAreHonoured() async {
      await #expect(processExitsWith: .success) {
        let proxy: TestServer = try TestServer(body: Data("1".utf8))
        let origin: TestServer = try TestServer(body: Data("2".utf8))
        let client: APIClient = try Transport.curl.client(origin)
        setenv("http_proxy", proxy.baseURL.absoluteString, 1)
        setenv("no_proxy", "example.invalid", 1)
        #expect(try await client.send(.get("/a")).value == 1)
        #expect(proxy.requests.map(\.target) == [origin.url("/a").absoluteString])
        setenv("no_proxy", "127.0.0.1", 1)
        #expect(try await client.send(.get("/a")).value == 2)
        for server: TestServer in [proxy, origin] { server.stop() }
      }
    }
  #endif
}

/// Answers at once, after a redirect, in chunks, or only when `/together` has 300 requests waiting.
private func mixedServer() throws -> TestServer {
  let waiting: Locked<Int> = Locked(0)
  return try TestServer(recordsRequests: false) { request, connection in
    switch request.path {
    case "/1":
      try connection.respond(status: 302, headers: ["Location": "/"])
    case "/2":
      try connection.beginChunks()
      for part: String in ["{\"id\"", ":1}"] { try connection.sendChunk(part) }
      try connection.endChunks()
    case "/together":
      let round: Int = (waiting.increment() + 299) / 300
      while waiting.current < round * 300 { connection.pause(seconds: 0.05) }
      fallthrough
    default:
      try connection.respond(body: #"{"id":1}"#)
    }
  }
}

/// Cancels each request after up to two milliseconds. It must end in its value or in cancellation.
private func raceCancellations(_ count: Int, by client: APIClient) async throws {
  let workers: Int = 10
  try await withThrowingTaskGroup(of: Void.self) { group in
    for worker: Int in 0..<workers {
      group.addTask {
        var random: SeededGenerator = SeededGenerator(seed: UInt64(worker))
        for index: Int in 0..<count / workers {
          let task: Task<Item, any Error> = Task {
            try await client.send(.get("/\(index % 3)")).value
          }
          try await Task.sleep(for: .microseconds(Int.random(in: 0...2000, using: &random)))
          task.cancel()
          do {
            let item: Item = try await task.value
            #expect(item == Item(id: 1))
          } catch is CancellationError {}
        }
      }
    }
    try await group.waitForAll()
  }
}

private func sendAtOnce(_ count: Int, by client: APIClient) async throws {
  let tasks: [Task<Item, any Error>] = (0..<count).map { _ in
    Task { try await client.send(.get("/together")).value }
  }
  for task: Task<Item, any Error> in tasks { #expect(try await task.value == Item(id: 1)) }
}
