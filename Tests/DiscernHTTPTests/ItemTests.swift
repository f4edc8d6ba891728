import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite(.timeLimit(.minutes(2))) struct ItemTests {
  private struct Order: Codable, Identifiable { let id: Int }

  private struct Page: Codable {
    var orders: [Order]?
    var next: String?
    var hasMore: Bool?
    var total: Int?
    var requestID: UUID? = UUID()

    init(_ ids: some Sequence<Int>, next: String? = nil, hasMore: Bool? = nil, total: Int? = nil) {
      (orders, self.next, self.hasMore, self.total) = (ids.map(Order.init), next, hasMore, total)
    }
  }

  private static func parameter(of request: TransportRequest) -> String? {
    URLComponents(url: request.url, resolvingAgainstBaseURL: true)?.queryItems?
      .first { $0.name == "p" }?.value
  }

  /// The ids of all items, from a server that answers the value of the parameter `p`.
  private func ids(
    _ paging: Paging<Page>, query: APIRequest<Page>.Query = [:],
    from answer: @escaping @Sendable (String?) -> Page
  ) async -> (ids: [Int], error: URLError.Code?, requests: [TransportRequest]) {
    let stub = StubTransport { request in
      TransportResponse(body: try DiscernEncoder().encode(answer(Self.parameter(of: request))))
    }
    let (orders, error) = await drain(
      APIClient.stubbed(stub).items(
        APIRequest<Page>.get("/", query: query), at: \.orders, paging: paging))
    return (orders.map(\.id), error.map { ($0 as? URLError)?.code ?? .unknown }, stub.requests)
  }

  @Test func aCursorGoesOnPastAnEmptyPage() async {
    let result = await ids(.cursor("p", next: \.next), query: ["limit": 2, "p": "a"]) {
      ["a": Page([1, 2], next: "b&+"), "b&+": Page([], next: "c")][$0] ?? Page([3], next: "")
    }
    #expect(result.ids == [1, 2, 3] && result.error == nil)
    #expect(
      result.requests.map(\.url.query) == ["limit=2&p=a", "limit=2&p=b%26%2B", "limit=2&p=c"])
  }

  @Test(arguments: [nil, 3]) func anOffsetCountsWhatHasCome(start: Int?) async {
    let result = await ids(.offset("p"), query: ["limit": 50, "p": start]) {
      Page((0..<8).dropFirst(Int($0 ?? "") ?? 0).prefix(3))
    }
    #expect(result.ids == Array((start ?? 0)..<8) && result.error == nil)
  }

  @Test func anOffsetMayStartAtOne() async {
    let result = await ids(.offset("p", from: 1)) {
      Page((1...5).dropFirst((Int($0 ?? "") ?? 1) - 1).prefix(2))
    }
    #expect(
      result.ids == [1, 2, 3, 4, 5]
        && result.requests.map(\.url.query) == [nil, "p=3", "p=5", "p=6"])
  }

  @Test func aPageThatHasChangedIsStillTheSamePage() async {
    struct File: Decodable, Identifiable {
      let id: Int
      let url: String
    }
    let stub = StubTransport(
      answers: [#"[{"id":1,"url":"a"}]"#, #"[{"id":1,"url":"b"}]"#, #"[{"id":2,"url":"c"}]"#, "[]"]
        .map { .success((200, [:], $0)) })
    let (files, error) = await drain(
      APIClient.stubbed(stub).items(APIRequest<[File]>.get("/"), paging: .pageNumber("p")))
    #expect(files.map(\.id) == [1, 2] && error == nil)
  }

  @Test func aTotalSavesTheLastRequest() async {
    let result = await ids(.offset("p").upToTotal(\.total)) {
      Page((0..<4).dropFirst(Int($0 ?? "") ?? 0).prefix(2), total: 4)
    }
    #expect(result.ids == [0, 1, 2, 3] && result.requests.count == 2)
  }

  @Test(arguments: [0, 1], [nil, 0]) func pagesCountFromZeroOrOne(first: Int, start: Int?) async {
    let result = await ids(.pageNumber("p"), query: ["p": start]) {
      Page((0..<5).dropFirst(2 * max(0, (Int($0 ?? "") ?? 0) - first)).prefix(2))
    }
    #expect(result.ids == [0, 1, 2, 3, 4] && result.error == nil)
  }

  @Test(arguments: 0..<4) func aServerThatIgnoresTheParameterIsAnError(style: Int) async {
    let styles: [Paging<Page>] = [
      .offset("p"), .pageNumber("p"), .cursor("p", next: \.requestID), .afterLastItem("p"),
    ]
    let result = await ids(styles[style]) { _ in Page([1, 2]) }
    #expect(result.ids == [1, 2] && result.error == .badServerResponse)
  }

  @Test func anItemThatWasPushedToTheNextPageComesOnce() async {
    let result = await ids(.offset("p")) {
      [nil: Page([5, 4]), "2": Page([4, 3])][$0] ?? Page([])
    }
    #expect(result.ids == [5, 4, 3] && result.error == nil)
  }

  /// What `read` gives for each item of these pages. The items themselves are not kept.
  private func values<Element: Decodable, Value>(
    in pages: String..., read: (Element) -> Value
  ) async throws -> [Value] {
    let stub = StubTransport(answers: (pages + ["[]"]).map { .success((200, [:], $0)) })
    var values: [Value] = []
    let request = APIRequest<[Element]>.get("/")
    for try await item in APIClient.stubbed(stub).items(request, paging: .offset("p")) {
      values.append(read(item))
    }
    return values
  }

  @Test func itemsThatHashAlikeAllCome() async throws {
    struct Row: Decodable, Identifiable, Hashable {
      let id: Int
      func hash(into hasher: inout Hasher) {}
    }
    let ids = try await values(in: #"[{"id":1}]"#, #"[{"id":1},{"id":2}]"#) { (row: Row) in row.id }
    #expect(ids == [1, 2])
  }

  @Test func objectsThatHashByAddressAllCome() async throws {
    final class Row: NSObject, Decodable, Identifiable {
      let number: Int
      override var hash: Int { 0 }  // As when each object gets the address of an earlier one.
    }
    let numbers = try await values(in: #"[{"number":1}]"#, #"[{"number":2}]"#) { (row: Row) in
      row.number
    }
    #expect(numbers == [1, 2])
  }

  @Test func inheritedPropertiesTellItemsApart() async throws {
    class Base: Decodable { let number: Int }
    final class Row: Base {}
    let numbers = try await values(in: #"[{"number":1}]"#, #"[{"number":2}]"#) { (row: Row) in
      row.number
    }
    #expect(numbers == [1, 2])
  }

  @Test func theKeysOfADictionaryTellItemsApart() async throws {
    struct Row: Decodable { let votes: [String: Int] }
    let votes = try await values(in: #"[{"votes":{"a":1,"b":2}}]"#, #"[{"votes":{"a":2,"b":1}}]"#) {
      (row: Row) in row.votes["a"]
    }
    #expect(votes == [1, 2])
  }

  @Test func equalItemsWithoutAnIDAllCome() async throws {
    struct Row: Decodable, Identifiable { let id: Int? }
    let ids = try await values(in: #"[{"id":1},{}]"#, #"[{},{"id":2}]"#) { (row: Row) in row.id }
    #expect(ids == [1, nil, nil, 2])
  }

  @Test func theLastItemLeadsOnWhileThereIsMore() async {
    let paging = Paging<Page>.afterLastItem("p").whileTrue(\.hasMore)
    let whole = await ids(paging) {
      $0 == "2" ? Page([3], hasMore: false) : Page([1, 2], hasMore: true)
    }
    #expect(whole.ids == [1, 2, 3] && whole.requests.count == 2)
    let stuck = await ids(paging) { Page($0 == nil ? [1] : [], hasMore: true) }
    #expect(stuck.ids == [1] && stuck.error == .badServerResponse)
  }

  @Test func aCursorMayGoInTheBody() async throws {
    let stub = StubTransport(answers: [
      .success((200, [:], #"{"orders":[{"id":1}],"next":"b"}"#)), .success((200, [:], "{}")),
    ])
    var request = APIRequest<Page>.post("/", body: ["q": "x"])
    request.paging = .cursor("after", next: \.next).inBody
    #expect(await drain(APIClient.stubbed(stub).items(request, at: \.orders)).elements.count == 1)
    #expect(stub.requests.last?.body == Data(#"{"q":"x","after":"b"}"#.utf8))
  }

  @Test func aNextURLTakesNoCredentialToAnotherOrigin() async {
    let stub = StubTransport(
      answers: ["/b", "https://example.org/c", ""].enumerated().map {
        .success((200, [:], #"{"orders":[{"id":\#($0)}],"next":"\#($1)"}"#))
      })
    var client = APIClient.stubbed(stub)
    client.credentials = [APICredential(scheme: "key", query: "k", value: "s")]
    _ = await drain(
      client.items(APIRequest<Page>.get("/a"), at: \.orders, paging: .nextURL(\.next)))
    #expect(
      stub.requests.map(\.url.absoluteString) == [
        "https://api.example.com/v1/a?k=s", "https://api.example.com/b?k=s",
        "https://example.org/c",
      ])
  }

  @Test(arguments: Transport.allCases) func linksAreTheDefaultAndAreFetchedWhenNeeded(
    transport: Transport
  )
    async throws
  {
    let server = try TestServer { request, connection in
      let isFirst = request.target == "/"
      try connection.respond(
        headers: isFirst ? ["Link": "</2>; rel=next"] : [:], body: isFirst ? "[1,1]" : "[1]")
    }
    defer { server.stop() }
    var items = try transport.client(server).items(APIRequest<[Int]>.get("/")).makeAsyncIterator()
    #expect(try await [items.next(), items.next()] == [1, 1] && server.requests.count == 1)
    #expect(try await [items.next(), items.next()] == [1, nil] && server.requests.count == 2)
  }

  @Test func pagingThatIsNotKnownIsRefused() async {
    let result = await ids(.unrecognized) { _ in Page([1]) }
    #expect(result.error == .unsupportedURL && result.requests.isEmpty)
  }
}
