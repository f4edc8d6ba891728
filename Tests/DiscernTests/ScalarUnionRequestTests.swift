import Discern
import Testing

/// A scalar union is spelled in a request as it is in a body.
@Suite struct ScalarUnionRequestTests {
  @Union(.scalar, names: .snakeCase) enum Raw: String { case followersOnly }

  @Union(.scalar, names: .kebabCase)
  enum Described: CustomStringConvertible {
    case followersOnly

    var description: String { "Followers only" }
  }

  @Union(.scalar)
  enum Bare {
    @When("a/b") case slash
    @When(7) case seven
    @Otherwise case other(String)
  }

  @Union(.scalar) enum Lost { @Otherwise case other }

  private func sent(_ request: APIRequest<NoContent>) async throws -> TransportRequest? {
    let stub = StubTransport(json: "{}")
    try await APIClient(baseURL: URL(string: "https://example.com"), transport: stub).send(request)
    return stub.requests.last
  }

  @Test func inAPath() async throws {
    func generic(_ value: some RawRepresentable<String>) -> APIPath { "/\(value)" }
    let path: APIPath =
      "/\(Raw.followersOnly)/\(Described.followersOnly)/\(Bare.slash)/\(Bare.seven)/\(Bare.other("x y"))"
    #expect(
      try await sent(.get(path))?.url.absoluteString
        == "https://example.com/followers_only/followers-only/a%2Fb/7/x%20y")
    #expect(try await sent(.get(generic(Raw.followersOnly)))?.url.path == "/followers_only")
  }

  @Test func inAQueryAndAForm() async throws {
    let request = APIRequest<NoContent>.post(
      "/", body: .form(["a": Raw.followersOnly, "b": 1]),
      query: ["raw": Raw.followersOnly, "seven": Bare.seven, "none": nil, "page": 2, "q": "a b"])
    let wire = try #require(try await sent(request))
    #expect(wire.url.query == "page=2&q=a%20b&raw=followers_only&seven=7")
    #expect(wire.body == Data("a=followers_only&b=1".utf8))
    #expect(
      try await sent(.get("/", query: ["d": Described.followersOnly]))?.url.query
        == "d=followers-only")
  }

  @Record struct Search {
    var pageSize = 2
    @WireKey("sortBy") var order = Raw.followersOnly
    @Flatten var filter = Filter.byOwner(ownerName: "a")
    @WireKey(["outerKey", "innerKey"]) var nested = true
  }

  @Union(tag: "filterKind") enum Filter { case byOwner(ownerName: String) }

  @Test func aRecordHasTheKeysThatItHasInJSON() async throws {
    let (stub, encoder) = (StubTransport(json: "{}"), DiscernEncoder())
    encoder.keyEncodingStrategy = .convertToSnakeCase
    try await APIClient(encoder: encoder, transport: stub).send(
      APIRequest<NoContent>.get("https://example.com", parameters: Search()))
    let json = try JSONValue(encoding: Search(), using: encoder)
    #expect(
      stub.requests.first?.url.query?.split(separator: "&").map {
        String($0.prefix { !"=%".contains($0) })
      }
        == json.keys)
    #expect(
      Set(json.keys ?? []) == ["page_size", "sortBy", "filterKind", "owner_name", "outerKey"])
  }

  @Test func aValueThatWasNotKeptIsNotSent() async {
    await #expect(throws: URLError.self) { try await sent(.get("/s?state=\(Lost.other)")) }
    await #expect(throws: URLError.self) { try await sent(.get("/", query: ["a": Lost.other])) }
    await #expect(throws: URLError.self) {
      try await sent(.post("/", body: .form(["a": Lost.other])))
    }
  }
}
