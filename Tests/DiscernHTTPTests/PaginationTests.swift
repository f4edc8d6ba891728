import DiscernHTTP
import Testing

@Suite struct PaginationTests {
  private func linking(_ links: String...) -> StubTransport {
    StubTransport(
      answers: links.map { .success((200, ["Link": $0], "1")) } + [.success((200, [:], "2"))])
  }

  @Test(arguments: [
    #"<?page=2>; rel="next""#, "<https://api.example.com/v1/a?page=2>;REL=Next",
    #"</v1/a?ids=1,2>; rel="prev", <a?page=2>; rel = "last next""#,
    #"</x>; title="a, <b>; rel=next \" c"; rel=first, <?page=2>; type=x; rel=next"#,
  ])
  func theNextLinkIsFollowed(link: String) async {
    let stub: StubTransport = linking(link)
    var client: APIClient = .stubbed(stub)
    client.headers["X-Key"] = "k"
    let (pages, error) = await drain(client.pages(APIRequest<Int>.get("/a", query: ["page": 1])))
    #expect(pages.map(\.value) == [1, 2])
    #expect(error == nil)
    #expect(stub.requests.last?.url.absoluteString == "https://api.example.com/v1/a?page=2")
    #expect(stub.requests.last?.headers["X-Key"] == "k")
  }

  @Test(arguments: ["</b>; rel=nextish", "</b>; rel=prev; rel=next", "</b", "rel=next", ""])
  func otherLinksEndThePages(link: String) async {
    #expect(
      await drain(APIClient.stubbed(linking(link)).pages(APIRequest<Int>.get("/"))).elements.count
        == 1)
  }

  @Test func aPageIsFetchedOnlyWhenAskedFor() async throws {
    let stub: StubTransport = linking("</b>; rel=next")
    for try await _ in APIClient.stubbed(stub).pages(APIRequest<Int>.get("/")) { break }
    #expect(stub.requests.count == 1)
  }

  @Test(arguments: [
    ("<?page=2>", "https://api.example.com/a?api_key=k&page=2"),
    ("</b?api_key=own>", "https://api.example.com/b?api_key=own"),
    ("<https://example.org/b>", "https://example.org/b"),
  ])
  func aLinkKeepsTheBasesQueryWithinTheOrigin(link: String, expected: String) async {
    let stub = linking("\(link); rel=next")
    let client = APIClient(
      baseURL: URL(string: "https://api.example.com?api_key=k"), transport: stub)
    _ = await drain(client.pages(APIRequest<Int>.get("/a")))
    #expect(stub.requests.last?.url.absoluteString == expected)
  }

  @Test func aCursorThatStaysGoesOnUntilAPageRepeats() async {
    struct Page: Decodable { let hit: Int }
    let stub = StubTransport(
      answers: [1, 2, 3, 4, 4].enumerated().map {
        .success((200, [:], #"{"hit":\#($1),"took":\#($0)}"#))
      })
    let request = APIRequest<Page>.get("/", query: ["scroll_id": "same"])
    let (pages, error) = await drain(APIClient.stubbed(stub).pages(request) { _ in request })
    #expect(pages.map(\.value.hit) == [1, 2, 3, 4] && stub.requests.count == 5)
    #expect((error as? URLError)?.code == .httpTooManyRedirects)
  }

  @Test func aCursorDoesNotGetTheNextUsersToken() async throws {
    let (stub, tokens) = (StubTransport(json: "1"), BearerAuthenticator(token: "ada") { "" })
    var client = APIClient.stubbed(stub)
    client.interceptors = [tokens]
    var pages = client.pages(APIRequest<Int>.get("/")) { _ in .get("/2") }.makeAsyncIterator()
    _ = try await pages.next()
    await tokens.setToken("bob")
    #expect(await urlErrorCode { try await pages.next() as Any } == .userAuthenticationRequired)
    #expect(stub.requests.count == 1)
  }

  @Test func aLinkToAnotherOriginGetsNoSecret() async {
    let stub: StubTransport = linking("<https://example.org/b>; rel=next")
    var client: APIClient = .stubbed(stub)
    client.headers["X-Key"] = "k"
    _ = await drain(client.pages(APIRequest<Int>.get("/")))
    #expect(stub.requests.map { $0.headers["X-Key"] } == ["k", nil])
  }

  @Test(arguments: [
    ("</v1/a>; rel=next", URLError.Code.httpTooManyRedirects),
    ("<data:,1>; rel=next", .unsupportedURL),
  ])
  func aBadLinkIsAnErrorAfterItsPage(link: String, code: URLError.Code) async {
    let (pages, error) = await drain(
      APIClient.stubbed(linking(link)).pages(APIRequest<Int>.get("/a")))
    #expect(pages.count == 1)
    #expect((error as? URLError)?.code == code)
  }
}
