import DiscernHTTP
import DiscernTestSupport
import Testing

/// No text of an error shows what stood under a credential's name.
@Suite struct MaskingTests {
  private static let marker = "Zq7MARKERx9"
  private static let names = [
    "api_key", "apikey", "access_token", "jwt", "authorization", "secret", "password", "x-api-key",
    "client_secret", "session", "passwd", "refreshToken",
  ]

  private enum Role: String, Decodable { case admin }

  /// Walks down to every scalar, and reads it as `Leaf`.
  private struct Tree<Leaf: Decodable>: Decodable {
    init(from decoder: any Decoder) throws {
      let container = try decoder.singleValueContainer()
      let json = try container.decode(JSONValue.self)
      if json.array != nil {
        _ = try container.decode([Tree].self)
      } else if json.object != nil {
        _ = try container.decode([String: Tree].self)
      } else {
        _ = try container.decode(Leaf.self)
      }
    }
  }

  private func name(_ random: inout SeededGenerator) -> String {
    (Self.names.randomElement(using: &random) ?? "").map {
      Bool.random(using: &random) ? $0.uppercased() : String($0)
    }.joined()
  }

  /// The marker at some depth under a credential's name, at some depth and beside other values.
  private func document(_ random: inout SeededGenerator) -> String {
    func nest(_ text: String, _ random: inout SeededGenerator) -> String {
      (0..<Int.random(in: 0...3, using: &random)).reduce(text) { inner, _ in
        [
          "[\(inner)]", "{\"value\":\(inner)}", "{\"n\":\"x\",\"v\": \(inner),\"m\":\"y\"}",
          "{\"padding that is longer than an excerpt is wide\":\n\(inner)}",
        ].randomElement(using: &random) ?? inner
      }
    }
    let value = nest("\"\(Self.marker)\"", &random)
    let member = "\"\(name(&random))\":\(value)"
    let object =
      [
        "{\(member)}", "{\"id\":\"x\",\(member)}", "{\(member),\"id\":\"x\"}",
        "{\"url\":\"/a?\(name(&random))=\(Self.marker)\"}",
        "{\"json\":\"{\\\"\(name(&random))\\\":\\\"\(Self.marker)\\\"}\"}",
      ].randomElement(using: &random) ?? ""
    return nest(object, &random)
  }

  private func texts(of value: Any) -> String {
    var text = "\(value) \(String(reflecting: value))"
    dump(value, to: &text)
    if let error = value as? any Error { text += error.localizedDescription }
    if let failure = value as? DecodingFailure {
      text += failure.reason + texts(of: failure.underlying)
    }
    return text
  }

  private func expectMasked(
    _ value: Any?, _ input: String, at place: SourceLocation = #_sourceLocation
  ) {
    let text = value.map(texts) ?? "no error: MARKER"
    #expect(!text.contains("MARKER"), "\(input) gave \(text)", sourceLocation: place)
  }

  @Test(arguments: Coders.allCases) func inBodies(coders: Coders) async {
    var random = SeededGenerator(seed: 1)
    func check<Leaf: Decodable & Sendable>(_: Leaf.Type, _ json: String) async {
      let client = APIClient(decoder: coders.decoder(), transport: StubTransport(json: json))
      let request = APIRequest<Tree<Leaf>>.get("https://example.com")
      expectMasked(
        await #expect(throws: DecodingFailure.self) { try await client.send(request) }, json)
      let data = Data(json.utf8)
      expectMasked(coders.decoder().failure(Tree<Leaf>.self, data), json)
      guard coders == .discern else { return }
      expectMasked(
        #expect(throws: DecodingError.self) { try coders.decode(Tree<Leaf>.self, json) }, json)
      expectMasked(DiscernDecoder().failures(Tree<Leaf>.self, in: data).first, json)
    }
    for _ in 0..<80 {
      let json = document(&random)
      await check(Int.self, json)
      await check(Role.self, json)
      await check(ISO8601<Date>.self, json)
    }
  }

  @Test func inBrokenBodies() async {
    var random = SeededGenerator(seed: 2)
    for _ in 0..<300 {
      var json = Array(document(&random))
      let marks = json.indices.filter { "\",".contains(json[$0]) }
      if Bool.random(using: &random), let index = marks.randomElement(using: &random) {
        var stray = json
        stray.insert("]}[,:\"".randomElement(using: &random) ?? "]", at: index)
        if let failure = Coders.discern.failure(JSONValue.self, String(stray)) {
          expectMasked(failure, String(stray))
        }
        json.remove(at: index)
      } else {
        json.removeLast(Int.random(in: 1..<8, using: &random))
      }
      let text = String(json)
      expectMasked(Coders.discern.failure(JSONValue.self, text) ?? "valid" as Any, text)
      let client = APIClient.stubbed(StubTransport(json: "data: 1\n\n\(text)\n\n"))
      expectMasked(
        await drain(client.stream(APIRequest<Int>.get("/"))).error ?? "none" as Any, text)
    }
  }

  @Test func inWhatAServerRepeats() async throws {
    var random = SeededGenerator(seed: 3)
    for round in 0..<60 {
      let (name, marker) = (name(&random), Self.marker)
      var request = APIRequest<NoContent>.post("/")
      var body = #"{"error":{"message":"Wrong value \#(marker) given"}}"#
      var interceptors: [any RequestInterceptor] = []
      switch round % 9 {
      case 0: request.headers[name] = "Bearer \(marker)"
      case 1: request.addQuery(name, marker)
      case 2: request.body = .json(["login": [name: marker]])
      case 3: request.body = .form([name: marker, "user": "a"])
      case 4: interceptors = [BearerAuthenticator(token: marker) { marker }]
      case 5: request.body = .multipart([.field(name, marker)])
      case 6: request.headers["Authorization"] = "Token realm=a, token=\"\(marker)\""
      case 7:
        request.headers["Authorization"] = "Basic " + Data("a:\(marker)".utf8).base64EncodedString()
      default: body = #"{"title":"x","status":1,"error":{"data":\#(document(&random))}}"#
      }
      for status in [200, 403] {
        var client = APIClient.stubbed(
          StubTransport(status: status, headers: [name: marker], json: body))
        client.interceptors = interceptors
        let error = await #expect(throws: (any Error).self) { try await client.send(request) }
        expectMasked(error, body)
        expectMasked((error as? HTTPStatusError)?.problem as Any, body)
        #expect(round % 9 == 8 || "\(error as Any)".contains("Wrong value ••• given"))
      }
    }
  }

  @Test(arguments: [
    #"{"id":"bad key Zq7MARKERx9"}"#, "error: bad Zq7MARKERx9\n\n",
    "data: 1\n\nerror: Zq7MARKERx9\n\n",
  ])
  func inAFailureOfWhatAServerRepeats(body: String) async {
    var client = APIClient.stubbed(StubTransport(json: body))
    client.headers["Authorization"] = "Bearer \(Self.marker)"
    expectMasked(await #expect(throws: DecodingFailure.self) { try await client.send(.item) }, body)
    expectMasked(await drain(client.stream(APIRequest<Int>.get("/"))).error, body)
  }

  @Test(arguments: [
    "user[password]=MARKER", "token[0]=MARKER", "password=a,MARKER", "<token>MARKER</token>",
    #"["pg://a:MARKER@h"]"#, #"["?key=/MARKER"]"#, #"{"db_pass":"MARKER"}"#,
    #"{"token":]"MARKER"}"#,
    #"{"password": MARKER}"#, #"["Authorization: Bearer MARKER"]"#,
  ])
  func inOtherSpellings(text: String) { expectMasked(Coders.discern.failure(Int.self, text), text) }

  @Test(arguments: [
    "max_tokens: 5000 > 4096, which is the maximum",
    "Invalid value for 'max_tokens': must be at least 1",
    "Cannot sort by price", "Invalid token provided. See https://auth.example.com:8080/keys",
  ])
  func anOrdinaryMessageStaysWhole(message: String) async {
    let client = APIClient.stubbed(StubTransport(status: 400, json: #"{"message":"\#(message)"}"#))
    let error = await #expect(throws: HTTPStatusError.self) {
      try await client.send(APIRequest<Item>.get("/", query: ["sort_key": "price"]))
    }
    #expect(error?.description.hasSuffix(message) == true)
  }

  @Test func inPagesThatAreUnderWay() async throws {
    let stub = StubTransport(headers: ["Link": "<?api_key=MARKER&page=2>; rel=next"], json: "1")
    let request = APIRequest<Int>.get("/", query: ["api_key": "MARKER"])
    var links = APIClient.stubbed(stub).pages(request).makeAsyncIterator()
    var cursors = APIClient.stubbed(stub).pages(request) { _ in request }.makeAsyncIterator()
    expectMasked([try await links.next(), try await cursors.next(), links, cursors] as [Any?], "")
  }

  @Test func theRestOfAnExcerptStays() {
    let failure = Coders.discern.failure(
      [String: Int].self, #"{"author":"Ada","API_KEY":"abcdefgh"}"#)
    #expect(
      failure?.description == """
        $.author: expected Int, found "Ada" (line 1, column 11)
          {"author":"Ada","API_KEY":"•••"}
                    ^
        """)
  }
}
