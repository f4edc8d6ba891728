import Discern
import DiscernTestSupport
import DiscernTesting
import Testing

@Suite struct StubTests {
  @Record struct Order: Equatable {
    var id: Int
    var placedAt: Date = Date(timeIntervalSince1970: 1_700_000_000)
  }

  @Record struct Problem: Equatable { var reason: String }

  @Record struct Page {
    var data: [Order]
    var next: String?
  }

  @Union(.keyed) enum Event: Equatable {
    case placed(Order)
    case failed(Problem)
  }

  let stub: StubTransport = StubTransport()
  let base: URL? = URL(string: "https://api.example.com/v1")
  var client: APIClient { APIClient(baseURL: base, transport: stub) }

  func order(_ id: Int) -> APIRequest<Order> { .get("/orders/\(id)") }

  @Test func theLatestAnswerForTheMethodPathAndQueryWins() async throws {
    try stub.answer(order(7), with: Order(id: 1))
    try stub.answer(order(7), with: Order(id: 7))
    try stub.answer(APIRequest<Order>.delete("/orders/7"), with: Order(id: 2))
    try stub.answer(
      APIRequest<Order>.get("/orders/7", query: ["a": 1, "b": "x y"]), with: Order(id: 3))
    #expect(try await client.send(order(7)).value == Order(id: 7))
    #expect(try await client.send(APIRequest<Order>.delete("/orders/7")).value.id == 2)
    var reordered = order(7)
    reordered.query = [URLQueryItem(name: "b", value: "x y"), URLQueryItem(name: "a", value: "1")]
    #expect(try await client.send(reordered).value.id == 3)
    #expect(stub.requests.count == 3)
  }

  @Test func anAnswerWithTheSameBodyGoesFirst() async throws {
    func search(_ word: String) -> APIRequest<Order> {
      .post("/search", body: Problem(reason: word))
    }
    try stub.answer(search("a"), with: Order(id: 1))
    try stub.answer(search("b"), with: Order(id: 2))
    try stub.answer(APIRequest<Order>.get("/orders/\("")"), with: Order(id: 3))
    #expect(try await client.send(search("a")).value.id == 1)
    #expect(try await client.send(search("c")).value.id == 2)
  }

  @Test func anErrorHasItsStatusAndBody() async throws {
    try stub.answer(order(8), status: 404, with: Problem(reason: "gone"))
    stub.answer(APIRequest<NoContent>.delete("/orders/8"), status: 204)
    let error = await #expect(throws: HTTPStatusError.self) { try await client.send(order(8)) }
    #expect(error?.status == 404)
    #expect(error?.body == Data(#"{"reason":"gone"}"#.utf8))
    #expect(try await client.send(APIRequest<NoContent>.delete("/orders/8")).status == 204)
  }

  @Test func anUnansweredRequestShowsTheNearestAnswer() async throws {
    let none = await #expect(throws: UnansweredRequest.self) { try await client.send(order(9)) }
    #expect(none?.description == "no answer for GET /v1/orders/9; the stub has none")
    try stub.answer(order(7), with: Order(id: 7))
    try stub.answer(APIRequest<Order>.get("/users"), with: Order(id: 7))
    let error = await #expect(throws: UnansweredRequest.self) {
      try await client.send(
        APIRequest<Order>.get("/orders/7", query: ["api_key": "s3cret", "x": 1]))
    }
    #expect(
      error?.description
        == "no answer for GET /v1/orders/7?api_key=•••&x=1; the nearest is for GET /v1/orders/7")
    #expect(stub.requests.count == 2)
  }

  @Test func aCredentialInTheQueryNeedsNoAnswerOfItsOwn() async throws {
    var client = client
    client.credentials = [APICredential(scheme: "key", query: "key", value: "s3cret")]
    try stub.answer(order(7), with: Order(id: 7))
    #expect(try await client.send(order(7)).value.id == 7)
    #expect(stub.requests.first?.url.query == "key=s3cret")
  }

  @Test(arguments: Coders.allCases, 0..<4)
  func datesAreWrittenAsTheClientReadsThem(coders: Coders, strategy: Int) async throws {
    let decoder = coders.decoder()
    decoder.dateDecodingStrategy =
      [.deferredToDate, .secondsSince1970, .millisecondsSince1970, .iso8601][strategy]
    try stub.answer(order(7), with: Order(id: 7))
    let client = APIClient(baseURL: base, decoder: decoder, transport: stub)
    #expect(try await client.send(order(7)).value == Order(id: 7))
  }

  @Test(arguments: [nil, StreamFormat.serverSentEvents, .jsonLines, .array])
  func aStreamGetsItsElements(format: StreamFormat?) async throws {
    let events = [Event.placed(Order(id: 1)), .failed(Problem(reason: "a\nb"))]
    try stub.answer(APIRequest<Event>.get("/events"), with: events)
    try stub.answer(APIRequest<String>.get("/words"), with: ["a", "b\nc"])
    let stream = client.stream(APIRequest<Event>.get("/events"), format: format)
    #expect(try await stream.reduce(into: []) { $0.append($1) } == events)
    let words = client.stream(APIRequest<String>.get("/words"), format: format)
    #expect(try await words.reduce(into: []) { $0.append($1) } == ["a", "b\nc"])
  }

  @Test func aUnionOfStatusesGetsItsStatus() async throws {
    var request = APIRequest<Event>.get("/job")
    request.responseTags = [200: "placed", 202: "failed"]
    try stub.answer(request, with: .failed(Problem(reason: "later")))
    let response = try await client.send(request)
    #expect(response.status == 202)
    #expect(response.value == .failed(Problem(reason: "later")))
  }

  @Test func itemsGoThroughTheAnsweredPages() async throws {
    try stub.answer(APIRequest<Page>.get("/orders"), with: Page(data: [Order(id: 1)], next: "b"))
    try stub.answer(
      APIRequest<Page>.get("/orders", query: ["after": "b"]), with: Page(data: [Order(id: 2)]))
    let items = client.items(
      APIRequest<Page>.get("/orders"), at: \.data, paging: .cursor("after", next: \.next))
    #expect(try await items.reduce(into: []) { $0.append($1.id) } == [1, 2])
  }
}
