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
    (ArrayStyle.repeated, "ids=1&ids=2%2C3"), (.brackets, "ids%5B%5D=1&ids%5B%5D=2%2C3"),
    (.indexed, "ids%5B0%5D=1&ids%5B1%5D=2%2C3"), (.commas, "ids=1,2%2C3"),
  ])
  func aValueIsAQueryOrAForm(style: ArrayStyle, ids: String) async throws {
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

  @Test func whatCannotBeSpelledIsRefused() async {
    await #expect(throws: EncodingError.self) { try await sent(.get("/", parameters: [1])) }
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
