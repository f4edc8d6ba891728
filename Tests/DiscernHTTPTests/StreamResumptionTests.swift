import DiscernHTTP
import Testing

@Suite struct StreamResumptionTests {
  private let clock: TestClock = TestClock()

  /// Sends each body and then loses the connection. After the last it answers 204.
  private func cutting(_ bodies: String...) -> StubTransport {
    let cut: HTTPHeaders = ["Content-Type": "text/event-stream", "Content-Length": "999999"]
    return StubTransport(
      answers: bodies.map { .success((200, cut, $0)) } + [.success((204, [:], ""))])
  }

  private func resume(_ stub: StubTransport) async -> (elements: [Int], error: (any Error)?) {
    var request: APIRequest<Int> = .get("/")
    request.maxReconnections = 2
    return await drain(APIClient.stubbed(stub, clock: clock).stream(request))
  }

  @Test func aStreamGoesOnAfterItsLastWholeEvent() async {
    let stub: StubTransport = cutting(
      "retry: 1500\nid: a\ndata: 1\n\nid: b\ndata: 2", "id: b\ndata: 22\n\n", "id: c\ndata: 3\n\n")
    let (elements, error) = await resume(stub)
    #expect(elements == [1, 22, 3])
    #expect(error == nil)
    #expect(stub.requests.map { $0.headers["Last-Event-ID"] } == [nil, "a", "b", "c"])
    #expect(clock.sleeps.current == Array(repeating: .milliseconds(1500), count: 3))
  }

  @Test(arguments: [
    "", "data: 3\n\n", "id: b\ndata: 2\n\ndata: 3\n\n",
    "id: a\ndata: 1\n\nid: b\ndata: 2\n\ndata: 3\n\n",
  ])
  func whatAServerSendsAgainIsNotRepeated(replay: String) async {
    let stub: StubTransport = cutting(
      "id: a\ndata: 1\n\nid: b\ndata: 2\n\ndata: 3\n\n", replay + "id: c\ndata: 3\n\ndata: 3\n\n")
    #expect(await resume(stub).elements == [1, 2, 3, 3, 3])
  }

  @Test func startingOverFromTooFarBackIsAnError() async {
    let long: String = (0..<5000).map { "id: \($0)\ndata: \($0)\n\n" }.joined()
    let (elements, error) = await resume(cutting(long, long))
    #expect(elements == Array(0..<5000))
    #expect((error as? URLError)?.code == .badServerResponse)
  }

  @Test(arguments: ["data: 1\n\n", "1\n"])
  func withoutAnIDThereIsNoResuming(body: String) async {
    let stub: StubTransport = cutting(body, body)
    let (elements, error) = await resume(stub)
    #expect(elements == [1])
    #expect((error as? URLError)?.code == .networkConnectionLost)
    #expect(stub.requests.count == 1)
  }

  @Test func fruitlessReconnectionsEnd() async {
    let stub: StubTransport = cutting("id: a\ndata: 1\n\n", "", ": hi\n", "id: b\ndata: 2\n\n")
    let (elements, error) = await resume(stub)
    #expect(elements == [1])
    #expect(error is URLError)
    #expect(stub.requests.count == 3)
  }

  @Test(arguments: [("data: [DONE]\n\n", 1), ("", 3)])
  func aPlainEndReconnectsUnlessItIsDone(ending: String, connections: Int) async {
    let stub = StubTransport(json: "id: a\ndata: 1\n\n" + ending)
    let (elements, error) = await resume(stub)
    #expect(elements == [1])
    #expect(error == nil)
    #expect(stub.requests.count == connections)
  }

  @Test func aPostIsNeverSentAgain() async {
    for stub in [cutting("id: a\ndata: 1\n\n"), StubTransport(json: "id: a\ndata: 1\n\n")] {
      var request = APIRequest<Int>.post("/")
      request.maxReconnections = 3
      #expect(await drain(APIClient.stubbed(stub).stream(request)).elements == [1])
      #expect(stub.requests.count == 1)
    }
  }

  @Test func aRefusalEndsTheStream() async {
    let stub = StubTransport(answers: [
      .success((200, [:], "id: a\ndata: 1\n\n")), .success((403, [:], "")),
    ])
    #expect(await (resume(stub).error as? HTTPStatusError)?.status == 403)
    #expect(stub.requests.count == 2)
  }
}
