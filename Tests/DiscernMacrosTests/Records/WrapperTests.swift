import DiscernMacros
import DiscernTestSupport
import Testing

/// A wrapper of another library, which allows a missing key through a container overload.
@propertyWrapper
struct ZeroIfMissing: Codable, Equatable {
  var wrappedValue: Int

  init(wrappedValue: Int) { self.wrappedValue = wrappedValue }
  init(from decoder: any Decoder) throws { wrappedValue = try Int(from: decoder) }
  func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}

extension KeyedDecodingContainer {
  func decode(_ type: ZeroIfMissing.Type, forKey key: Key) throws -> ZeroIfMissing {
    try decodeIfPresent(type, forKey: key) ?? ZeroIfMissing(wrappedValue: 0)
  }
}

extension KeyedEncodingContainer {
  mutating func encode(_ value: ZeroIfMissing, forKey key: Key) throws {
    if value.wrappedValue != 0 { try encode(value.wrappedValue, forKey: key) }
  }
}

struct CardKind: TypeExtractor, Codable, Hashable {
  typealias ObjectType = Card
  let kind: String
}

protocol Card: Polymorphic where Extractor == CardKind {}

@Suite struct WrapperTests {
  @Record struct Person: Equatable { let id: Int }

  @Record(names: .snakeCase)
  struct Post: Equatable {
    @Lenient var viewCount: Int
    @Lenient var icon: URL?
    @Lenient var to: [Person] = []
    @Lossy var tags: [String] = ["new"]
    @Lossy @WireKey(["stats", "rank"]) var rank: Int?
    @Lossy @Lenient var scores: [Int]?
    @Lenient var limit: Int? = 10
  }

  @Test(arguments: Coders.allCases) func repairsAndReports(coders: Coders) throws {
    let json = """
      {"view_count":"12","icon":"","to":{"id":1},"tags":["a",1],"stats":{"rank":"x"},"limit":"3"}
      """
    #expect(
      try coders.decode(Post.self, json)
        == Post(viewCount: 12, to: [Person(id: 1)], tags: ["a"], limit: 3))
    #expect(
      try coders.issues(Post.self, json) == [
        "repaired $.view_count", "repaired $.icon", "repaired $.to", "dropped $.tags[1]",
        "dropped $.stats.rank", "repaired $.limit",
      ])
    #expect(
      try coders.decode(Post.self, #"{"view_count":1,"scores":["1","x",3]}"#).scores == [1, 3])
  }

  @Test(arguments: Coders.allCases) func inventsNothing(coders: Coders) {
    coders.expectFailure(Post.self, #"{"view_count":"12x"}"#, at: "$.view_count")
    coders.expectFailure(Post.self, #"{"view_count":2.5}"#, at: "$.view_count")
    coders.expectFailure(
      Post.self, #"{"view_count":1,"to":[{"id":1},{"id":"x"}]}"#, at: "$.to[1].id")
    coders.expectFailure(Lossy<[String]>.self, "7", at: "$")
    coders.expectFailure(Post.self, "{}", at: "$.view_count")
  }

  @Test(arguments: Coders.allCases) func wrappersTakeDefaultsAndLeaveOutNil(coders: Coders) throws {
    #expect(try coders.decode(Post.self, #"{"view_count":1}"#) == Post(viewCount: 1))
    #expect(
      try coders.decode(Post.self, #"{"view_count":1,"tags":null,"to":null}"#) == Post(viewCount: 1)
    )
    #expect(try coders.issues(Post.self, #"{"view_count":1,"tags":null,"icon":null}"#) == [])
    try coders.expect(
      Post(viewCount: 1, limit: nil), is: #"{"view_count":1,"to":[],"tags":["new"],"limit":null}"#)
  }

  @Record struct Times: Equatable {
    @ISO8601 var created: Date
    @UnixTime var seen: Date?
    @UnixMilliseconds var edits: [Date]
  }

  @Test(arguments: Coders.allCases) func eachDateHasItsFormat(coders: Coders) throws {
    let date = Date(timeIntervalSince1970: 60)
    try coders.expect(
      Times(created: date, seen: date, edits: [date]),
      is: #"{"created":"1970-01-01T00:01:00Z","seen":60,"edits":[60000]}"#)
    try coders.expect(
      Times(created: date, seen: nil, edits: []),
      is: #"{"created":"1970-01-01T00:01:00Z","edits":[]}"#)
    coders.expectFailure(Times.self, #"{"created":"2025-02-30","edits":[]}"#, at: "$.created")
  }

  @Record struct Foreign: Equatable {
    @ZeroIfMissing var someCount: Int
    @WireKey(["a", "b"], "c_d") @ZeroIfMissing var deep: Int
    @ZeroIfMissing var preset: Int = 5
  }

  @Test(arguments: Coders.allCases) func otherWrappersKeepTheirOverloads(coders: Coders) throws {
    try coders.expect(Foreign(someCount: 0, deep: 0), is: #"{"preset":5}"#)
    try coders.expect(
      Foreign(someCount: 1, deep: 2, preset: 3), is: #"{"someCount":1,"a":{"b":2},"preset":3}"#)
    #expect(
      try coders.decodeConvertingKeys(Foreign.self, #"{"some_count":1,"c_d":2,"preset":null}"#)
        == Foreign(someCount: 1, deep: 2))
    coders.expectFailure(Foreign.self, #"{"a":{"b":"x"}}"#, at: "$.a.b")
  }

  @Record struct Banner: Card, Equatable {
    static var typeExtractor: CardKind { CardKind(kind: "banner") }
    var title: String = "none"
  }

  @Record struct Screen {
    @Polymorph<CardKind, [any Card]> var cards: [any Card]
    @WireKey("top_card") @Polymorph<CardKind, (any Card)?> var top: (any Card)?
  }

  @Test(arguments: Coders.allCases) func holdsProtocolValues(coders: Coders) throws {
    let decoder: JSONDecoder = coders.decoder()
    decoder.set(types: [Banner.self], for: CardKind.self, unknown: .skip)
    let json = Data(#"{"cards":[{"kind":"new"},{"kind":"banner"}]}"#.utf8)
    let (screen, issues): (Screen, [DecodingIssue]) = try decoder.decodeWithReport(
      Screen.self, from: json)
    #expect(screen.cards as? [Banner] == [Banner()])
    #expect(screen.top == nil)
    #expect(issues.map(\.path) == ["$.cards[0]"])
    try coders.expectWriting(screen, gives: #"{"cards":[{"kind":"banner","title":"none"}]}"#)
  }

  @Record struct Feed { @Lossy var media: [TaggedUnionTests.Shape] }

  @Test(arguments: Coders.allCases) func manyBadElementsGiveACappedReport(coders: Coders) throws {
    let json = #"{"media":[\#(String(repeating: #"{"kind":"x"},"#, count: 3000)){"w":1}]}"#
    #expect(try coders.decode(Feed.self, json).media == [.box(w: 1)])
    #expect(try coders.issues(Feed.self, json).count == 1001)
  }
}
