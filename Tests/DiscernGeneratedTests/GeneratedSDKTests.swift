import Discern
import Testing

/// The type that `shop.json` names in `x-swift-type`.
struct Money: Codable, Hashable, Sendable, RawRepresentable {
  let rawValue: String
}

/// Uses the client in `Shop`, which is generated from `GeneratedClients/shop.json` with `--format uuid=UUID`.
@Suite(.timeLimit(.minutes(5))) struct GeneratedSDKTests {
  private let cart = "e621e1f8-c36c-495a-93fc-0c247a3e6e5f"

  /// Answers with one text after another.
  private func stub(_ answers: String...) -> StubTransport {
    let queue = Queue(answers)
    return StubTransport { _ in TransportResponse(body: Data(await queue.next().utf8)) }
  }

  private func all<Page, Item>(_ items: APIItems<Page, Item>) async throws -> [Item] {
    var all: [Item] = []
    for try await item in items { all.append(item) }
    return all
  }

  private func body(of request: TransportRequest) -> String {
    String(decoding: request.body ?? Data(), as: UTF8.self)
  }

  @Test func anOperationSendsTheFirstAlternativeThatIsComplete() async throws {
    let stub = StubTransport(json: #"{"id":1}"#)
    let partial = Shop.client(.apiKey("k"), .basicAuth(user: "a", password: "b"), transport: stub)
    let whole = Shop.client(
      .apiKey("k"), .session("s"), .queryKey("q"), .oauth("t"), transport: stub)
    try await partial.send(Shop.orders.get(id: 1))
    try await whole.send(Shop.orders.get(id: 1))
    try await whole.send(Shop.events())
    try await whole.send(Shop.getCart(cart: UUID()))
    #expect(
      stub.requests.map {
        [$0.headers["Authorization"], $0.headers["X-Key"], $0.headers["Cookie"], $0.url.query]
      }
        == [
          ["Basic YTpi", nil, nil, nil], [nil, "k", "sid=s", nil], [nil, nil, nil, nil],
          [nil, nil, nil, "key=q"],
        ])
    #expect(
      stub.requests[0].name == "orders_get" && stub.requests[0].url.host == "live.example.com")
  }

  @Test func clientCredentialsFetchAToken() async throws {
    let stub = stub(#"{"access_token":"t"}"#, #"{"id":1}"#)
    let credential = Shop.SecurityCredential.oauth(clientID: "app", clientSecret: "hunter2")
    try await Shop.client(credential, transport: stub).send(Shop.orders.get(id: 1))
    #expect(stub.requests[0].url.absoluteString == "https://live.example.com/token")
    #expect(body(of: stub.requests[0]) == "grant_type=client_credentials&scope=orders")
    #expect(stub.requests[1].headers["Authorization"] == "Bearer t")
    var text = "\(credential) \(Shop.SecurityCredential.apiKey("hunter2"))"
    dump(credential, to: &text)
    #expect(!text.contains("hunter2"))
  }

  @Test func itemsFollowEachKindOfPage() async throws {
    let cursors = stub(
      #"{"orders":[{"id":1}],"meta":{"next_cursor":"c"}}"#, #"{"orders":[{"id":2}]}"#)
    let orders = Shop.client(transport: cursors).items(Shop.orders.list(limit: 1))
    #expect(try await all(orders).map(\.id) == [1, 2])
    #expect(cursors.requests.map(\.url.query) == ["limit=1", "limit=1&after=c"])

    let lasts = stub(
      #"{"data":[{"id":7}],"has_more":true}"#, #"{"data":[{"id":8}],"has_more":false}"#)
    #expect(try await all(Shop.client(transport: lasts).items(Shop.events())).map(\.id) == [7, 8])
    #expect(lasts.requests.map(\.url.query) == [nil, "starting_after=7"])

    let offsets = stub(#"{"words":["a","b"],"total":3}"#, #"{"words":["c"],"total":3}"#)
    #expect(try await all(Shop.client(transport: offsets).items(Shop.search())) == ["a", "b", "c"])
    #expect(offsets.requests.map(body) == ["", #"{"offset":2}"#])
  }

  @Test func itemsRefuseAListThatPagesInAnUnknownWay() async {
    let client = Shop.client(transport: stub(#"{"lines":["a"]}"#))
    await #expect(throws: URLError.self) { try await all(client.items(Shop.log())) }
  }

  @Test func anErrorHasTheTypeOfItsStatus() async {
    func value(_ status: Int, _ json: String) async -> (any Sendable)? {
      let client = Shop.client(transport: StubTransport(status: status, json: json))
      return await #expect(throws: HTTPStatusError.self) {
        try await client.send(Shop.orders.get(id: 7))
      }?.value
    }
    #expect(await value(404, #"{"reason":"gone"}"#) as? Shop.Problem == .init(reason: "gone"))
    #expect(await value(500, #"["down"]"#) as? [String] == ["down"])
    #expect(await value(400, #"{"reason":"gone"}"#) == nil)
  }

  @Test func serversHaveTheirVariables() async {
    #expect(Shop.server(stage: "test").absoluteString == "https://test.example.com/v1")
    #expect(Shop.servers.map(\.host) == ["live.example.com", "sandbox.example.com"])
    for stage in ["other.example/", "a@b", "a b"] {
      #expect(Shop.server(stage: stage).host == nil)
    }
    let client = Shop.client(server: Shop.server(stage: "a/"), transport: stub("{}"))
    await #expect(throws: URLError.self) { try await client.send(Shop.log()) }
  }

  @Test func defaultsAreSentAndAnIdempotencyKeyIsNew() async throws {
    let stub = stub()
    for key in [nil, nil, "mine"] {
      try await Shop.client(transport: stub).send(
        Shop.orders.create(body: .init(), idempotencyKey: key))
    }
    let keys = stub.requests.compactMap { $0.headers["Idempotency-Key"] }
    #expect(Set(keys).count == 3 && keys[2] == "mine" && stub.requests[0].isIdempotent)
    #expect(stub.requests[0].url.query == "api-version=2025-01")
    #expect(body(of: stub.requests[0]) == #"{"wrap":"none","count":1}"#)
  }

  @Test func uuidsAreLowerCaseAndUnixTimesWhole() async throws {
    let (id, date) = (try #require(UUID(uuidString: cart)), Date(timeIntervalSince1970: 60.7))
    let stub = stub()
    let client = Shop.client(transport: stub)
    try await client.send(Shop.getCart(cart: id, since: date, like: [id]))
    try await client.send(Shop.getCart(cart: id))
    let draft = Shop.Draft(
      wrap: Shop.Wrapping.paper, price: Money(rawValue: "1.50"), cart: id, due: date)
    try await client.send(Shop.orders.create(version: "2", body: draft))
    #expect(stub.requests[0].url.absoluteString.hasSuffix("/carts/\(cart)?since=60&like=\(cart)"))
    #expect(stub.requests[1].url.query == nil)
    #expect(body(of: stub.requests[2]).hasSuffix(#""amt":"1.50","cart":"\#(cart)","due":60}"#))
  }

  @Test func aStreamsFunctionAsksForAStream() async throws {
    let stub = StubTransport(headers: ["Content-Type": "text/event-stream"], json: "data: a\n\n")
    for try await word in Shop.client(transport: stub).stream(Shop.searchStream()) {
      #expect(word == "a")
    }
    #expect(stub.requests.map(body) == [#"{"stream":true}"#])
  }

  @Test func modelsSuitViews() throws {
    let json = Data(#"{"id":3,"created":60,"cart":"\#(cart)"}"#.utf8)
    for decoder in [DiscernDecoder(), JSONDecoder()] {
      let order = try decoder.decode(Shop.Order.self, from: json)
      #expect((order as any Identifiable).id as? Int == 3 && order.cart == UUID(uuidString: cart))
      #expect(order.created == Date(timeIntervalSince1970: 60))
      #expect(try decoder.decode(Shop.Order.self, from: Data(#"{"id":3}"#.utf8)) == .init(id: 3))
    }
    #expect(Shop.OrderStatus.allCases.map(\.rawValue) == ["in_progress", "done"])
    #expect(Shop.OrderStatus(rawValue: "in_progress") == .inProgress)
    #expect(Shop.OrderStatus(rawValue: "new") == .unknown("new"))
    #expect(Shop.OrderLevel.allCases.map(\.rawValue) == [1, "top"])
  }

  @Test func aUnionWrittenByHandListsItsCasesToo() {
    #expect(Priority.allCases == [.low, .high] && Priority(rawValue: 3) == .high)
    #expect(Priority.high.rawValue == 2 && Priority(rawValue: 4) == nil)
    #expect(Size.allCases == [.extraLarge] && Size(rawValue: "tiny") == .other)
    #expect(Size.extraLarge.rawValue == "extra-large")
  }
}

@Union(.scalar) private enum Priority: CaseIterable, RawRepresentable {
  @When(1) case low
  #if DEBUG || !DEBUG
    @When(2, 3) case high
  #endif
}

@Union(.scalar, names: .kebabCase) private enum Size: CaseIterable, RawRepresentable {
  case extraLarge
  @Otherwise case other
}

private actor Queue {
  private var answers: ArraySlice<String>

  init(_ answers: [String]) { self.answers = answers[...] }

  func next() -> String { answers.popFirst() ?? "" }
}
