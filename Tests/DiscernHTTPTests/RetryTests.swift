import DiscernHTTP
import Testing

@Suite struct RetryTests {
  private let clock: TestClock = TestClock()

  private func failingOnce(_ status: Int, _ headers: HTTPHeaders = [:]) -> StubTransport {
    StubTransport(answers: [.success((status, headers, "")), .success((200, [:], #"{"id":1}"#))])
  }

  @Test(arguments: [408, 429, 502, 503, 504])
  func aPassingStatusIsRetried(status: Int) async throws {
    #expect(try await APIClient.stubbed(failingOnce(status)).send(.item).value == Item(id: 1))
  }

  @Test(arguments: [400, 401, 404, 500, 501])
  func otherStatusesAreNot(status: Int) async {
    await #expect(throws: HTTPStatusError.self) {
      try await APIClient.stubbed(failingOnce(status)).send(.item)
    }
  }

  @Test(arguments: [
    (URLError.Code.networkConnectionLost, 3), (.cannotConnectToHost, 3), (.timedOut, 1),
    (.serverCertificateUntrusted, 1),
  ])
  func onlyNetworkFaultsAreRetried(code: URLError.Code, attempts: Int) async {
    let stub = StubTransport(answers: [.failure(URLError(code))])
    #expect(await urlErrorCode { try await APIClient.stubbed(stub).send(.item) } == code)
    #expect(stub.requests.count == attempts)
  }

  @Test func aShortBodyIsRetried() async throws {
    let stub = StubTransport(answers: [
      .success((200, ["Content-Length": "3"], "12")), .success((200, [:], "123")),
    ])
    #expect(try await APIClient.stubbed(stub).send(.get("/")).value == 123)
  }

  @Test(
    arguments: [
      ("POST", nil, 1), ("PATCH", nil, 1), ("PUT", nil, 3), ("delete", nil, 3), ("POST", true, 3),
      ("GET", false, 1),
    ] as [(String, Bool?, Int)])
  func onlyIdempotentRequestsAreRetried(method: String, marked: Bool?, attempts: Int) async {
    let stub = StubTransport(status: 503, json: "busy")
    var request: APIRequest<Item> = APIRequest(method: method, path: "/")
    request.isIdempotent = marked
    let error: HTTPStatusError? = await #expect(throws: HTTPStatusError.self) {
      try await APIClient.stubbed(stub).send(request)
    }
    #expect(error?.body == Data("busy".utf8))
    #expect(stub.requests.count == attempts)
  }

  @Test func waitsDoubleWithJitterUpToTheCap() async {
    var client: APIClient = .stubbed(StubTransport(status: 503, json: ""))
    client.retry = RetryPolicy(
      maxAttempts: 80, initialDelay: .seconds(1), maxDelay: .seconds(8), clock: clock)
    await #expect(throws: HTTPStatusError.self) { try await client.send(.item) }
    let ceilings: [Int] = [1, 2, 4] + repeatElement(8, count: 76)
    #expect(clock.sleeps.current.count == ceilings.count)
    for (wait, ceiling) in zip(clock.sleeps.current, ceilings) {
      #expect((Duration.seconds(ceiling) / 2...Duration.seconds(ceiling)).contains(wait))
    }
    #expect(Set(clock.sleeps.current).count > 70)
  }

  @Test(arguments: [
    "7", "Sun, 06 Nov 1994 08:49:44 GMT", "Sunday, 06-Nov-94 08:49:44 GMT",
    "Sun Nov  6 08:49:44 1994",
  ])
  func retryAfterIsHonoured(value: String) async throws {
    let headers: HTTPHeaders = ["Retry-After": value, "Date": "Sun, 06 Nov 1994 08:49:37 GMT"]
    try await APIClient.stubbed(failingOnce(429, headers), clock: clock).send(.item)
    #expect(clock.sleeps.current == [.seconds(7)])
  }

  @Test(arguments: ["soon", "-5", "", "nan", "1e9", "Sun, 06 Nov 1994 08:49:44 GMT"])
  func anUnreadableOrPastRetryAfterIsAShortWait(value: String) async throws {
    try await APIClient.stubbed(failingOnce(503, ["Retry-After": value]), clock: clock).send(.item)
    #expect(clock.sleeps.current.map { $0 <= .milliseconds(250) } == [true])
  }

  @Test(arguments: ["61", String(repeating: "9", count: 400), "Fri, 31 Dec 9999 23:59:59 GMT"])
  func aWaitPastTheCapIsNotMade(value: String) async {
    let client: APIClient = .stubbed(failingOnce(429, ["Retry-After": value]), clock: clock)
    await #expect(throws: HTTPStatusError.self) { try await client.send(.item) }
    #expect(clock.sleeps.current.isEmpty)
  }

  @Test func aWaitPastTheDeadlineIsNotMade() async {
    var client: APIClient = .stubbed(failingOnce(429, ["Retry-After": "700"]))
    (client.retry.maxDelay, client.deadline) = (.seconds(800), .seconds(600))
    await #expect(throws: HTTPStatusError.self) { try await client.send(.item) }
  }

  @Test func cancellingEndsTheWait() async throws {
    let stub: StubTransport = failingOnce(503, ["Retry-After": "60"])
    var client: APIClient = .stubbed(stub)
    client.retry = RetryPolicy()
    let task: Task<Item, any Error> = Task { [client] in try await client.send(.item).value }
    #expect(try await eventually { stub.requests.count == 1 })
    task.cancel()
    await #expect(throws: CancellationError.self) { try await task.value }
  }

  @Test func extremeSettingsDoNotTrap() async throws {
    var client: APIClient = .stubbed(failingOnce(503))
    (client.timeout, client.deadline) = (.seconds(Int64.max), .seconds(Int64.max))
    (client.maxResponseBytes, client.retry.initialDelay) = (.max, .seconds(Int64.max))
    #expect(try await client.send(.item).value == Item(id: 1))
    #expect(await drain(client.stream(.item)).elements == [Item(id: 1)])
    client.maxResponseBytes = .min
    #expect(await urlErrorCode { try await client.send(.item) } == .dataLengthExceedsMaximum)
  }
}
