import Discern
import Observation
import Testing

// This target is compiled with default MainActor isolation, as a new app is.

private struct Caption: Codable, Equatable { let text: String }

@Union(tag: "type")
private enum Media: Equatable, Sendable {
  case caption(Caption)
  case move(dx: Int = 1)
  @Otherwise case unknown(JSONValue)
}

@Record
private struct Post: Equatable {
  @Lossy var media: [Media]
  @Flatten let caption: Caption
  @Extras var rest: [String: JSONValue]
}

@Union(.keyed)
private nonisolated enum Signal: Equatable {
  case level(Level)

  @Record struct Level: Equatable { let value: Int }
}

@Record
private struct Reading: nonisolated Codable {
  @Lenient var count: Int
  let signal: Signal
}

@Record
private struct Fault: Error { let code: Int }

private struct ToolKind: TypeExtractor {
  typealias ObjectType = Tool
  let kind: String
}

private nonisolated protocol Tool: Polymorphic where Extractor == ToolKind {}

@Record
private struct Pen: Tool {
  static var typeExtractor: ToolKind { ToolKind(kind: "pen") }
  @Lenient var width: Int
}

private nonisolated protocol Model: Codable, Sendable {}

@Union(.keyed)
private nonisolated enum Hook: Model {
  case signal(Signal)
}

@Suite struct MacroIsolationTests {
  @Test(arguments: [false, true]) func aPlainModelWorksOnTheMainActor(isDiscern: Bool) throws {
    let decoder: JSONDecoder = isDiscern ? DiscernDecoder() : JSONDecoder()
    let encoder: JSONEncoder = isDiscern ? DiscernEncoder() : JSONEncoder()
    let json: String =
      #"{"media":[{"type":"move"},{"type":"caption","text":"a"}],"text":"b","x":1}"#
    let post: Post = try decoder.decode(Post.self, from: Data(json.utf8))
    #expect(
      post
        == Post(
          media: [.move(dx: 1), .caption(Caption(text: "a"))], caption: Caption(text: "b"),
          rest: ["x": 1]))
    #expect(try decoder.decode(Post.self, from: encoder.encode(post)) == post)
  }

  @Test func aNonisolatedModelWorksOffTheMainActor() async throws {
    @concurrent func rewrite<Value: Codable & SendableMetatype>(_ type: Value.Type, _ json: String)
      async throws -> String
    {
      let value: Value = try DiscernDecoder().decode(type, from: Data(json.utf8))
      return String(decoding: try DiscernEncoder().encode(value), as: UTF8.self)
    }
    let json = #"{"count":1,"signal":{"level":{"value":2}}}"#
    #expect(try await rewrite(Reading.self, json) == json)
    let hook = #"{"signal":{"level":{"value":2}}}"#
    #expect(try await rewrite(Hook.self, hook) == hook)
    #expect(try await rewrite(Pen.self, #"{"width":"1"}"#) == #"{"width":1}"#)
    #expect(try await rewrite(Fault.self, #"{"code":1}"#) == #"{"code":1}"#)
  }

  @Test func aModelOfTheMainActorIsFetchedInOneLine() async throws {
    let url: URL = try #require(URL(string: "data:,%7B%22text%22:%22a%22,%22code%22:7%7D"))
    let caption = Caption(text: "a")
    #expect(try await URLSession.shared.decode(Caption.self, from: url) == caption)
    #expect(try await URLSession.shared.decode(Caption.self, for: URLRequest(url: url)) == caption)
    #expect(
      try await APIClient.shared.request(url: url, expecting: Caption.self) == .failure(7, ""))
  }
}

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@Record @Observable private final class Preferences {
  @Check(.length(1...)) var theme = "light"
}

private struct Search: Encodable { let page: Int }

@Suite struct ClientIsolationTests {
  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func modelsOfTheMainActorGoBothWays() async throws {
    let stub = StubTransport(json: #"{"theme":"dark"}"#)
    let client = APIClient(baseURL: URL(string: "https://example.com"), transport: stub)
    let first = APIRequest<Preferences>.get("/", parameters: Search(page: 1))
    var pages = client.pages(first) { _ in
      stub.requests.count == 1 ? .post("/", body: .form(encoding: Search(page: 2))) : nil
    }.makeAsyncIterator()
    while let page = try await pages.next() { #expect(page.value.theme == "dark") }
    #expect(
      stub.requests.map { $0.url.query ?? String(decoding: $0.body ?? Data(), as: UTF8.self) } == [
        "page=1", "page=2",
      ])
    #expect(try await client.open(first).decode(Preferences.self).theme == "dark")
    try await client.send(APIRequest<NoContent>.put("/", body: ["a": Search(page: 3), "b": true]))
    #expect(stub.requests.last?.body == Data(#"{"a":{"page":3},"b":true}"#.utf8))
  }
}
