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
        // A sanitizer's own records grow with every thread that the server starts.
        let isSanitized: Bool = dlsym(nil, "__sanitizer_print_stack_trace") != nil
        #expect(try isSanitized || ProcessUsage.residentBytes() < memory + (12 << 20))
        server.stop()
      }
    }
  #endif
}

/// Answers at once, after a redirect, in chunks, or only when `/together` has 300 requests waiting.
private func mixedServer() throws -> TestServer {
  let waiting: Locked<Int> = Locked(0)
  return try TestServer(recordsRequests: false) { request, connection in
    let id: String = request.headers["x-id"] ?? "1"
    switch request.path {
    case "/1":
      try connection.respond(status: 302, headers: ["Location": "/"])
    case "/2":
      try connection.beginChunks()
      for part: String in ["{\"id\"", ":\(id)}"] { try connection.sendChunk(part) }
      try connection.endChunks()
    case "/together":
      let round: Int = (waiting.increment() + 299) / 300
      while waiting.current < round * 300 { connection.pause(seconds: 0.05) }
      fallthrough
    default:
      try connection.respond(body: "{\"id\":\(id)}")
    }
  }
}

/// Cancels each request after up to two milliseconds. It ends in its own value or is cancelled.
private func raceCancellations(_ count: Int, by client: APIClient) async throws {
  let workers = 10
  try await withThrowingTaskGroup(of: Void.self) { group in
    for worker: Int in 0..<workers {
      group.addTask {
        var random = SeededGenerator(seed: UInt64(worker))
        for index: Int in 0..<count / workers {
          let task: Task<Item, any Error> = Task {
            try await client.send(.get("/\(index % 3)", headers: ["X-ID": "\(index)"])).value
          }
          try await Task.sleep(for: .microseconds(Int.random(in: 0...2000, using: &random)))
          task.cancel()
          do {
            let item: Item = try await task.value
            #expect(item == Item(id: index))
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
