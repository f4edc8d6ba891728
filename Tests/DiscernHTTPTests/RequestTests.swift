import DiscernHTTP
import Testing

/// How an `APIRequest` becomes a URL, headers and a body.
@Suite struct RequestTests {
  private let stub: StubTransport = StubTransport(json: #"{"id":1}"#)

  private func sent(_ request: APIRequest<Item>, adjust: (inout APIClient) -> Void = { _ in })
    async throws -> TransportRequest
  {
    var client: APIClient = .stubbed(stub)
    adjust(&client)
    try await client.send(request)
    return try #require(stub.requests.last)
  }

  private enum Shelf: String { case top = "top shelf" }

  @Test(
    arguments: [
      ("/users/\("a/b?c#d")", "/v1/users/a%2Fb%3Fc%23d"), ("users/\(7)/", "/v1/users/7/"),
      ("/\("%2e%2e")/\("é")", "/v1/%252e%252e/%C3%A9"), ("", "/v1"),
      ("/\(Shelf.top)", "/v1/top%20shelf"),
      ("/a b/100%/%41:x", "/v1/a%20b/100%25/%41:x"),
      ("/s?q=\("a&b=c")&r=\("")", "/v1/s?q=a%26b%3Dc&r="),
      ("/\(UnixTime(wrappedValue: Date(timeIntervalSince1970: 5)))/\(["a", "b"])", "/v1/5/a,b"),
      ("/report\("")", "/v1/report"), ("/\("a").\("")/\(".")json", "/v1/a./.json"),
      ("/\(Date(timeIntervalSince1970: 0))", "/v1/1970-01-01T00%3A00%3A00Z"),
      ("/f/\("a/b c?/", named: "p", allowReserved: true)", "/v1/f/a/b%20c%3F/"),
      ("\("https://b.org/", named: "p", allowReserved: true)", "/v1/https%3A//b.org/"),
      ("//example.org/x", "/v1//example.org/x"), (APIPath(verbatim: "/a/b?c=d"), "/v1/a/b?c=d"),
    ] as [(APIPath, String)])
  func aPathIsAppendedAndItsValuesStayText(path: APIPath, expected: String) async throws {
    #expect(try await sent(.get(path)).url.absoluteString == "https://api.example.com" + expected)
  }

  @Test(arguments: ["", ".", ".."])
  func aSegmentThatWouldMoveThePathIsRefused(segment: String) async {
    #expect(await urlErrorCode { try await sent(.delete("/users/\(segment)")) } == .badURL)
    #expect(stub.requests.isEmpty)
  }

  @Test(
    arguments: [
      "/a/.\(".")", "/a/\("")\("")/b", "/a/\(".")\(".")?b", "/a/%2e\(".")",
      "/a/\("b/../c", named: "p", allowReserved: true)",
      "/a/\("/", named: "p", allowReserved: true)",
    ] as [APIPath])
  func soIsOneThatSeveralPiecesMake(path: APIPath) async {
    #expect(await urlErrorCode { try await sent(.delete(path)) } == .badURL)
  }

  @Test func aWholeURLMayBeInAnyCase() async throws {
    #expect(try await sent(.get("HTTPS://b.org/x")).url.absoluteString == "https://b.org/x")
  }

  @Test func aRequestMayHaveItsOwnServer() async throws {
    var request = APIRequest<Item>.get("/files")
    request.server = URL(string: "https://upload.example.com/v2")
    let wire = try await sent(request) { $0.headers["X-Key"] = "k" }
    #expect(
      wire.url.absoluteString == "https://upload.example.com/v2/files"
        && wire.headers["X-Key"] == "k")
    request.server = URL(string: "/upload")
    #expect(try await sent(request).url.absoluteString == "https://api.example.com/upload/files")
  }

  @Test func headersAreEqualWhateverTheirCase() {
    let (one, other) = (HTTPHeaders(["A": "1", "b": "2"]), HTTPHeaders(["a": "1", "B": "2"]))
    #expect(Set([one, other]).count == 1 && one != ["a": "1", "b": "3"])
  }

  @Test func queriesAreJoinedInOrder() async throws {
    let none: String? = nil
    var request: APIRequest<Item> = .get("/s?b=2", query: ["z": true, "page": 2, "gone": none])
    request.query += [URLQueryItem(name: "t[]", value: "+"), URLQueryItem(name: "t[]", value: nil)]
    let url: URL = try await sent(request) {
      $0.baseURL = URL(string: "https://api.example.com/v1/?a=1#top")
    }.url
    #expect(
      url.absoluteString == "https://api.example.com/v1/s?a=1&b=2&page=2&z=true&t%5B%5D=%2B&t%5B%5D"
    )
  }

  @Test func aPathNeedsABaseURL() async {
    #expect(await urlErrorCode { try await sent(.item) { $0.baseURL = nil } } == .badURL)
  }

  @Test func aRequestsHeadersReplaceTheClients() async throws {
    let headers: HTTPHeaders = try await sent(
      .get("/", headers: ["x-mode": "mine", "Content-Length": "99"])
    ) { $0.headers = ["X-MODE": "shared", "X-Key": "k", "accept": "application/vnd.api+json"] }
    .headers
    #expect(headers["X-Mode"] == "mine")
    #expect(headers["X-Key"] == "k")
    #expect(headers["Accept"] == "application/vnd.api+json")
    #expect(headers["Content-Length"] == nil)
  }

  @Test func theClientsHeadersStayWithItsBaseURL() async throws {
    let request: TransportRequest = try await sent(
      .get("https://other.example.com/x", headers: ["X-Own": "1"])
    ) { $0.headers["X-Key"] = "k" }
    #expect(request.headers == ["X-Own": "1", "Accept": "application/json"])
  }

  @Test(arguments: [
    ("X-A", "1\r\nX-B: SECRET"), ("X-A", "SECRET\n"), ("X-A", "SECRET\0"),
    ("X-A\r\nX-B: SECRET", "1"), ("X-A: SECRET", "1"), ("", "SECRET"),
  ])
  func aHeaderCannotBecomeTwo(name: String, value: String) async {
    let error: URLError? = await #expect(throws: URLError.self) {
      try await sent(.item) { $0.headers[name] = value }
    }
    #expect(error?.localizedDescription.contains("header") == true)
    #expect(!String(describing: error).contains("SECRET"))
    #expect(stub.requests.isEmpty)
  }

  @Test func aMethodCannotHoldARequestLine() async {
    let request: APIRequest<Item> = APIRequest(method: "GET / HTTP/1.1\r\n", path: "/")
    #expect(await urlErrorCode { try await sent(request) } == .badURL)
  }

  @Test func aJSONBodyIsWrittenByTheClientsEncoder() async throws {
    struct Note: Encodable { let noteText: String }
    let encoder = JSONEncoder()
    encoder.keyEncodingStrategy = .convertToSnakeCase
    let client = APIClient(
      baseURL: URL(string: "https://api.example.com"), encoder: encoder, transport: stub)
    try await client.send(APIRequest<NoContent>.patch("/", body: Note(noteText: "é")))
    #expect(stub.requests.first?.body == Data(#"{"note_text":"é"}"#.utf8))
    #expect(stub.requests.first?.headers["Content-Type"] == "application/json")
  }

  @Test func aFormKeepsItsTypeAndItsText() async throws {
    let request: TransportRequest = try await sent(
      .post("/", body: .form(["b": "1+1=2", "a": "é &"]))
    ) {
      $0.headers["Content-Type"] = "application/json"
    }
    #expect(request.body == Data("a=%C3%A9%20%26&b=1%2B1%3D2".utf8))
    #expect(request.headers["Content-Type"] == "application/x-www-form-urlencoded")
  }

  @Test func aBodyThatCannotBeEncodedIsNotSent() async {
    await #expect(throws: EncodingError.self) { try await sent(.post("/", body: [Double.nan])) }
    #expect(stub.requests.isEmpty)
  }

  @Test func dataIsSentAsItIsAndALiteralAsJSON() async throws {
    let bytes = Data(#"{"a":1}"#.utf8)
    #expect(try await sent(.post("/notes", body: bytes)).body == bytes)
    #expect(try await sent(.put("/notes", body: bytes)).body == bytes)
    #expect(try await sent(.patch("/notes", body: bytes)).body == bytes)
    #expect(
      try await sent(.put("/notes", body: ["b": 1, "a": "x"])).body
        == Data(#"{"b":1,"a":"x"}"#.utf8))
  }
}
