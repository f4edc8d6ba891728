import DiscernHTTP
import DiscernTestSupport
import Testing

@Suite struct ParameterTests {
  private struct Filter: Encodable, Sendable {
    struct Line: Encodable { let unitPrice: Decimal }

    var searchText = "a&b=c +"
    var ids = ["1", "2,3"]
    var since: Date? = Date(timeIntervalSince1970: 5)
    var absent: Int?
    var cleared: Patch<Int> = .null
    var meta = ["k&": true]
    var lines = [Line(unitPrice: 1.5)]
    var none: [Int] = []
  }

  private func sent(_ request: APIRequest<NoContent>) async throws -> TransportRequest {
    let stub = StubTransport(json: "")
    let encoder = DiscernEncoder()
    encoder.keyEncodingStrategy = .convertToSnakeCase
    encoder.dateEncodingStrategy = .secondsSince1970
    try await APIClient(
      baseURL: URL(string: "https://example.com"), encoder: encoder, transport: stub
    ).send(request)
    return try #require(stub.requests.last)
  }

  @Test(arguments: [
    (ParameterStyle.repeated, "ids=1&ids=2%2C3"), (.brackets, "ids%5B%5D=1&ids%5B%5D=2%2C3"),
    (.indexed, "ids%5B0%5D=1&ids%5B1%5D=2%2C3"), (.commas, "ids=1,2%2C3"),
  ])
  func aValueIsAQueryOrAForm(style: ParameterStyle, ids: String) async throws {
    let expected =
      "search_text=a%26b%3Dc%20%2B&\(ids)&since=5&cleared=&meta%5Bk%26%5D=true&lines%5B0%5D%5Bunit_price%5D=1.5"
    var get = APIRequest<NoContent>.get("/?v=1", parameters: Filter())
    var post = APIRequest<NoContent>.post("/", body: .form(encoding: Filter()))
    (get.arrayStyle, post.arrayStyle) = (style, style)
    #expect(try await sent(get).url.query == "v=1&" + expected)
    let form = try await sent(post)
    #expect(
      form.body == Data(expected.utf8)
        && form.headers["Content-Type"] == "application/x-www-form-urlencoded")
  }

  private struct Page: Encodable {
    var page = 2
    var sort = ["id", "a,b"]
  }

  private struct Point: Encodable { let x = 1, y = 2 }

  @Test func eachValueHasItsOwnStyle() async throws {
    var request = APIRequest<NoContent>.get(
      "/\(Point(), named: "p", explode: true)/\([1, 2], named: "m", style: .matrix, explode: true)")
    request.addQuery("paging", Page())
    request.addQuery("flat", Point(), explode: false)
    request.addQuery("tabs", [1, 2], style: .tabDelimited)
    request.addQuery("deep", Page(), style: .deepObject)
    request.addQuery("json", Point(), style: .json)
    request.addQuery("path", "a/b&c+#", allowReserved: true)
    request.addQuery("exact", JSONValue(number: "1.50"))
    request.addQuery("day", CalendarDay(year: 2025, month: 3, day: 1))
    request.addCookie("id", "a=/ ;")
    request.addCookie("n", [1, 2], explode: false)
    request.headers["Cookie"] = "own=1"
    let wire = try await sent(request)
    #expect(
      wire.url.absoluteString == "https://example.com/x=1,y=2/;m=1;m=2?page=2&sort=id&sort=a%2Cb"
        + "&flat=x,1,y,2&tabs=1%092&deep%5Bpage%5D=2&deep%5Bsort%5D%5B%5D=id&deep%5Bsort%5D%5B%5D=a%2Cb"
        + "&json=%7B%22x%22%3A1%2C%22y%22%3A2%7D&path=a/b%26c%2B%23&exact=1.50&day=2025-03-01")
    #expect(wire.headers["Cookie"] == "own=1; id=a=/%20%3B; n=1,2")
  }

  @Test func soHasEachFieldAndPart() async throws {
    struct Order: Encodable {
      var tags = ["a", "b"]
      var ids = [1, 2]
      var meta = Point()
      var note = "hi"
    }
    let fields: [String: ParameterEncoding] = [
      "tags": .init(style: .pipeDelimited), "ids": .init(contentType: "application/json"),
      "meta": .init(explode: true), "note": .init(contentType: "text/markdown"),
    ]
    #expect(
      try await sent(.post("/", body: .form(encoding: Order(), fields: fields))).body
        == Data("tags=a%7Cb&ids=%5B1%2C2%5D&x=1&y=2&note=hi".utf8))
    #expect(
      try await parts(.multipart(encoding: Order(), fields: fields)) == [
        #""tags"||a|b"#, #""ids"|Content-Type: application/json||[1,2]"#, #""x"||1"#, #""y"||2"#,
        #""note"|Content-Type: text/markdown||hi"#,
      ])
  }

  /// Each part from its name on, with `|` for a line break.
  private func parts(_ body: RequestBody) async throws -> [String] {
    let text = String(
      decoding: try #require(try await sent(.post("/", body: body)).body), as: UTF8.self)
    return text.components(separatedBy: "form-data; name=").dropFirst().map {
      $0.components(separatedBy: "\r\n--discern-")[0].replacingOccurrences(of: "\r\n", with: "|")
    }
  }

  @Test func filesAreFoundAmongManyProperties() async throws {
    struct Upload: Encodable {
      let files: [MultipartFile]
      let cover: MultipartFile?
      let points: [Point]
    }
    let file = MultipartFile(Data("a".utf8), filename: "a.png")
    let upload = Upload(
      files: Array(repeating: file, count: 3000), cover: file,
      points: Array(repeating: Point(), count: 3000))
    let all = try await parts(
      .multipart(encoding: upload, fields: ["cover": .init(contentType: "image/png")]))
    #expect(
      all.count == 6001 && all[3000] == #""cover"; filename="a.png"|Content-Type: image/png||a"#)
    #expect(all.last == #""points"|Content-Type: application/json||{"x":1,"y":2}"#)
    for body in [
      RequestBody.multipart(encoding: ["a": ["b": file]]), .form(encoding: upload), .json(upload),
    ] {
      await #expect(throws: EncodingError.self) { try await sent(.post("/", body: body)) }
    }
  }

  @Test func parametersAddUp() async throws {
    var request = APIRequest<NoContent>.get(
      "/", query: ["q": "a b"[...], "ids": [1, 2], "none": nil])
    request.addQuery("first", 1)
    request.setParameters(Page(page: 1, sort: ["gone"]))
    request.setParameters(["a": 1, "b": 1])
    request.setParameters(Page(sort: []))
    request.setParameters(["b": 2])
    request.addHeader("X-Tag", Date())
    request.headers["X-Tag"] = nil
    request.addHeader("X-Tag", "a")
    request.addHeader("x-tag", ["b", "c"])
    let wire = try await sent(request)
    #expect(wire.url.query == "q=a%20b&ids=1&ids=2&first=1&a=1&page=2&b=2")
    #expect(wire.headers["X-Tag"] == "a, b,c")
  }

  @Test(
    arguments: [nil, .deferredToDate, .secondsSince1970] as [JSONEncoder.DateEncodingStrategy?])
  func datesFollowOneRule(strategy: JSONEncoder.DateEncodingStrategy?) async throws {
    struct Span: Encodable {
      let at: Date
      @UnixMilliseconds var wrapped: Date
      @Embedded var inner: [Date]
    }
    let date = Date(timeIntervalSince1970: 1_740_819_600)
    let span = Span(at: date, wrapped: date, inner: [date])
    let (stub, encoder) = (StubTransport(json: ""), JSONEncoder())
    encoder.dateEncodingStrategy = strategy ?? .deferredToDate
    let client = APIClient(encoder: strategy == nil ? nil : encoder, transport: stub)
    var request = APIRequest<NoContent>.post(
      "https://example.com/\(date)", body: .form(encoding: span), query: ["q": date])
    request.addQuery("added", date)
    request.addHeader("X-At", date)
    try await client.send(request)
    request.body = .multipart(encoding: span)
    try await client.send(request)

    var (text, json) = ("2025-03-01T09:00:00Z", #""2025-03-01T09:00:00Z""#)
    if case .secondsSince1970 = strategy { (text, json) = ("1740819600", "1740819600") }
    let (form, multipart) = (stub.requests[0], stub.requests[1])
    #expect(
      form.url.absoluteString.removingPercentEncoding
        == "https://example.com/\(text)?q=\(text)&added=\(text)")
    #expect(form.headers["X-At"] == text)
    #expect(
      String(decoding: form.body ?? Data(), as: UTF8.self).removingPercentEncoding
        == "at=\(text)&wrapped=1740819600000&inner=[\(json)]")
    #expect(multipart.body?.range(of: Data("\"at\"\r\n\r\n\(text)\r\n".utf8)) != nil)
  }

  @Test func theDefaultCodersUseISO8601() async throws {
    let date = Date(timeIntervalSince1970: 1_740_819_600.5)
    let echo = StubTransport { TransportResponse(body: $0.body ?? Data()) }
    let response = try await APIClient.stubbed(echo).send(
      APIRequest<[Date]>.post("/", body: [date]))
    #expect(response.value == [date] && response.body == Data(#"["2025-03-01T09:00:00.5Z"]"#.utf8))
    let failure = await #expect(throws: DecodingFailure.self) {
      try await APIClient.stubbed(echo).send(APIRequest<[Date]>.post("/", body: [1_740_819_600]))
    }
    #expect(failure?.reason.contains("@UnixTime") == true)
  }

  @Test(arguments: [ParameterStyle.spaceDelimited, .pipeDelimited])
  func anElementThatWouldBeSplitIsRefused(style: ParameterStyle) async {
    var request = APIRequest<NoContent>.get("/")
    request.addQuery("a", ["b |c", "d"], style: style)
    await #expect(throws: EncodingError.self) { try await sent(request) }
  }

  @Test func whatCannotBeSpelledIsRefused() async {
    await #expect(throws: EncodingError.self) { try await sent(.get("/", parameters: [1])) }
    await #expect(throws: EncodingError.self) { try await sent(.get("/", query: ["a": ()])) }
    await #expect(throws: EncodingError.self) {
      try await sent(.get("/", parameters: ["a": Double.nan]))
    }
    await #expect(throws: EncodingError.self) {
      try await sent(.get("/", parameters: ["a": ["b][admin": 1]]))
    }
  }

  @Test func aLiteralBodyMayHoldVariables() async throws {
    let (name, seed, date) = ("m", Int?.none, Date(timeIntervalSince1970: 5))
    let request = APIRequest<NoContent>.post(
      "/",
      body: [
        "model": name, "stream": true, "seed": seed, "madeAt": date, "item": Item(id: 1),
        "messages": [["role": "user", "n": 2, "content": name]],
      ])
    let json = try DiscernDecoder().decode(
      JSONValue.self, from: #require(try await sent(request).body))
    #expect(json.keys?.first == "model")
    #expect(
      json == [
        "model": "m", "stream": true, "seed": .null, "madeAt": 5, "item": ["id": 1],
        "messages": [["role": "user", "n": 2, "content": "m"]],
      ])
    await #expect(throws: EncodingError.self) {
      try await sent(.put("/", body: ["a": name, "b": ()]))
    }
  }
}
