import Discern
import DiscernTestSupport
import Testing

/// An event's name as the tag of a union.
@Suite struct KeyedEventStreamTests {
  @Union(.keyed)
  enum Strict: Equatable {
    case count(Int)
    case ping
  }

  @Union(.keyed)
  enum Open: Equatable {
    case count(Int)
    @Otherwise case other(JSONValue)
  }

  @Union(.keyed)
  enum Chat: Equatable {
    case message([String: Int])
    case count(Int)
  }

  @Union(tag: "type")
  enum Tagged: Equatable {
    case start
  }

  private func events<Event: Decodable>(_ text: String, _ coders: Coders) async throws -> [Event] {
    let client = APIClient(
      decoder: coders.decoder(), transport: StubTransport(json: text))
    var events: [Event] = []
    for try await event in client.stream(APIRequest<Event>.get("https://api.example.com")) {
      events.append(event)
    }
    return events
  }

  @Test(arguments: Coders.allCases)
  func theNameSelectsTheCase(coders: Coders) async throws {
    let text = "event: count\ndata: 1\n\nevent: ping\ndata:\n\ndata:\n\n"
    #expect(try await events(text, coders) == [Strict.count(1), .ping])
    #expect(try await events("event: new\ndata: 2\n\n", coders) == [Open.other(2)])
    await #expect(throws: DecodingFailure.self) {
      try await events("event: count\ndata: {\"count\":1}\n\n", coders) as [Open]
    }
  }

  @Test(arguments: Coders.allCases)
  func anUnnamedEventIsAMessageOrHoldsItsTag(coders: Coders) async throws {
    let text: String = "data: {\"count\":1}\n\n"
    #expect(try await events(text, coders) == [Chat.message(["count": 1])])
    #expect(try await events(text, coders) == [Strict.count(1)])
    #expect(try await events(text, coders) == [Open.count(1)])
    #expect(try await events(text, coders) as [Open?] == [.count(1)])
  }

  @Test(arguments: Coders.allCases)
  func otherModelsIgnoreNamesAndEmptyEvents(coders: Coders) async throws {
    let text: String = "event: ping\ndata:\n\nevent: any\ndata: {\"type\":\"start\"}\n\n"
    #expect(try await events(text, coders) == [Tagged.start])
  }

  @Union(.keyed) enum KeyedAware: Equatable { case error(message: String) }

  @Union(tag: "type") enum TaggedAware: Equatable { case error(message: String) }

  @Union(tag: "type") enum TaggedOpen: Equatable {
    case start
    @Otherwise case other(JSONValue)
  }

  @Test(arguments: Coders.allCases) func anErrorEventNeedsACaseOfItsOwn(coders: Coders) async throws
  {
    let text = "event: error\ndata: {\"type\":\"error\",\"message\":\"Busy\"}\n\n"
    #expect(try await events(text, coders) == [KeyedAware.error(message: "Busy")])
    #expect(try await events(text, coders) == [TaggedAware.error(message: "Busy")])
    await #expect(throws: ReportedError.self) { try await events(text, coders) as [Open] }
    await #expect(throws: ReportedError.self) { try await events(text, coders) as [Strict] }
    await #expect(throws: ReportedError.self) { try await events(text, coders) as [TaggedOpen] }
    await #expect(throws: ReportedError.self) {
      try await events("data: {\"type\":\"error\",\"error\":{}}\n\n", coders) as [TaggedOpen]
    }
  }

  @Test(arguments: Coders.allCases) func aStatusMayChooseTheCase(coders: Coders) async throws {
    var request = APIRequest<Strict>.get("https://api.example.com")
    request.responseTags = [202: "ping", 0: "count"]
    for (status, expected) in [(202, Strict.ping), (201, .count(1))] {
      let client = APIClient(
        decoder: coders.decoder(), transport: StubTransport(status: status, json: "1"))
      #expect(try await client.send(request).value == expected)
    }
  }

  @Union(.keyed) enum Timeline: Equatable {
    case delete(String)
    case count(Int)
    case ping
  }

  @Test func dataMayBeText() async throws {
    let text =
      "event: delete\ndata: 01HQ\n\nevent: delete\ndata: 12\n\nevent: delete\ndata: \"a\"\n\n"
      + "event: ping\ndata: keep-alive\n\nevent: count\ndata: many\n\n"
    let client = APIClient(
      baseURL: URL(string: "https://example.com"), transport: StubTransport(json: text))
    var events: [Timeline] = []
    let failure = await #expect(throws: DecodingFailure.self) {
      for try await event in client.stream(APIRequest<Timeline>.get("/")) { events.append(event) }
    }
    #expect(
      events == [.delete("01HQ"), .delete("12"), .delete("a"), .ping] && failure?.path == "$[4]")
  }
}
