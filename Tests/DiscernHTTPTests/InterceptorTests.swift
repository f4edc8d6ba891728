import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct InterceptorTests {
  private struct Stamp: RequestInterceptor {
    let name: String
    let statuses: Locked<[Int]> = Locked([])

    func intercept(_ request: TransportRequest, next: any HTTPTransport) async throws
      -> TransportResponse
    {
      var stamped: TransportRequest = request
      stamped.headers.add("X-Via", name)
      let response: TransportResponse = try await next.send(stamped)
      statuses.withValue { $0.append(response.status) }
      return response
    }
  }

  private struct Refused: Error {}

  /// Accepts only the token `new`, and gives it out at `/token`.
  private let stub: StubTransport = StubTransport { request in
    if request.url.lastPathComponent == "token" { return .init(body: Data(#""new""#.utf8)) }
    let isValid: Bool = request.headers["Authorization"] == "Bearer new"
    return TransportResponse(status: isValid ? 200 : 401, body: Data(#"{"id":1}"#.utf8))
  }

  private func client(
    token: String? = "old", refresh: @escaping @Sendable () async throws -> String
  ) -> APIClient {
    var client: APIClient = .stubbed(stub)
    client.interceptors = [BearerAuthenticator(token: token, refresh: refresh)]
    return client
  }

  private func sendMany(_ count: Int, by client: APIClient) -> [Task<Item, any Error>] {
    (0..<count).map { _ in Task { try await client.send(.item).value } }
  }

  @Test func interceptorsSeeEachAttemptInOrder() async throws {
    let stub = StubTransport(answers: [
      .success((503, [:], "")), .success((200, [:], #"{"id":1}"#)),
    ])
    let outer = Stamp(name: "outer")
    var client: APIClient = .stubbed(stub)
    client.interceptors = [outer, Stamp(name: "inner")]
    try await client.send(.item)
    #expect(stub.requests.map { $0.headers["X-Via"] } == ["outer, inner", "outer, inner"])
    #expect(outer.statuses.current == [503, 200])
  }

  @Test func whatAnInterceptorAddsIsChecked() async {
    var client: APIClient = .stubbed(stub)
    client.interceptors = [Stamp(name: "a\r\nb")]
    #expect(await urlErrorCode { try await client.send(.item) } == .badURL)
  }

  @Test(arguments: ["old", nil])
  func manyRequestsShareOneRefresh(token: String?) async throws {
    let refreshes: Locked<Int> = Locked(0)
    let client: APIClient = client(token: token) {
      refreshes.increment()
      try await Task.sleep(for: .milliseconds(20))
      return "new"
    }
    for task: Task<Item, any Error> in sendMany(100, by: client) {
      #expect(try await task.value == Item(id: 1))
    }
    #expect(refreshes.current == 1)
  }

  @Test func aSecondRefusalIsTheAnswer() async {
    let error: HTTPStatusError? = await #expect(throws: HTTPStatusError.self) {
      try await client { "wrong" }.send(.item)
    }
    #expect(error?.status == 401)
    #expect(stub.requests.count == 2)
  }

  @Test func aFailedRefreshIsThrownAndTriedAgainLater() async throws {
    let refreshes: Locked<Int> = Locked(0)
    let client: APIClient = client {
      guard refreshes.increment() > 1 else { throw Refused() }
      return "new"
    }
    await #expect(throws: Refused.self) { try await client.send(.item) }
    #expect(try await client.send(.item).value == Item(id: 1))
  }

  @Test func cancellingOneRequestLeavesTheRefreshToTheOthers() async throws {
    let gate: Promise<String> = Promise()
    let refreshes: Locked<Int> = Locked(0)
    let client: APIClient = client {
      refreshes.increment()
      return try await gate.value()
    }
    let first: Task<Item, any Error> = sendMany(1, by: client)[0]
    #expect(try await eventually { refreshes.current == 1 })
    let second: Task<Item, any Error> = sendMany(1, by: client)[0]
    first.cancel()
    await #expect(throws: CancellationError.self) { try await first.value }
    gate.resolve(.success("new"))
    #expect(try await second.value == Item(id: 1))
    #expect(refreshes.current == 1)
  }

  @Test func theRefreshMayUseTheSameClient() async throws {
    let shared: Locked<APIClient> = Locked(.stubbed(stub))
    let client: APIClient = client { try await shared.current.send(.post("/token")).value }
    shared.withValue { $0 = client }
    #expect(try await client.send(.item).value == Item(id: 1))
    #expect(stub.requests.map { $0.headers["Authorization"] } == ["Bearer old", nil, "Bearer new"])
  }

  private struct Reader: RequestInterceptor {
    let chunks: Int
    var replacement: String?

    func intercept(_ request: TransportRequest, next: any HTTPTransport) async throws
      -> TransportResponse
    {
      let response = try await next.send(request)
      for _ in 0..<chunks { _ = try await response.nextChunk() }
      return replacement.map { TransportResponse(headers: response.headers, body: Data($0.utf8)) }
        ?? response
    }
  }

  @Test(arguments: Transport.allCases, [1, 1000])
  func anInterceptorMayReadTheBody(transport: Transport, chunks: Int) async throws {
    let numbers = Array(0..<100_000)
    let server = try TestServer(body: DiscernEncoder().encode(numbers))
    defer { server.stop() }
    var client = try transport.client(server)
    client.interceptors = [Reader(chunks: chunks), Reader(chunks: 1)]
    #expect(try await client.send(APIRequest<[Int]>.get("/")).value == numbers)
    client.interceptors = [Reader(chunks: chunks, replacement: "[7]")]
    #expect(try await client.send(APIRequest<[Int]>.get("/")).value == [7])
  }

  @Test func itsReadingIsUnderTheTimeOut() async throws {
    var client = APIClient.stubbed(
      StubTransport { _ in
        TransportResponse {
          try await Task.sleep(for: .seconds(600))
          return nil
        }
      })
    (client.interceptors, client.timeout) = ([Reader(chunks: 1)], .milliseconds(50))
    #expect(await urlErrorCode { try await client.send(.item) } == .timedOut)
  }

  @Test func aFixtureAnswersAnyNumberOfRequests() async throws {
    let fixture = TransportResponse(body: Data(#"{"id":1}"#.utf8))
    let client = APIClient.stubbed(StubTransport { _ in fixture })
    for _ in 0..<2 { #expect(try await client.send(.item).value == Item(id: 1)) }
  }
}
