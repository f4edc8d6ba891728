import DiscernMacros
import DiscernTestSupport
import Testing

/// What a snapshot shows of each kind of model.
@Suite struct PartialModelTests {
  private func current<Value: Decodable>(
    _: Value.Type, _ text: String, _ decoder: JSONDecoder = DiscernDecoder()
  ) throws -> Value? {
    var partial = PartialDecoder<Value>(using: decoder)
    try partial.append(text)
    return try partial.current()
  }

  enum Course: String, Codable { case main, mainCourse }

  struct Author: Codable, Equatable {
    var name = ""
    let links: [URL]
  }

  @Record struct Dish: Equatable {
    let title: String
    let steps: [String]
    let author: Author
    let scores: [String: Int]
    let course: Course?
    var servings = 2
    @ISO8601 var due: Date?
  }

  private static func dish(
    title: String = "", steps: [String] = [], links: [URL] = [], scores: [String: Int] = [:],
    course: Course? = nil, servings: Int = 2
  ) -> Dish {
    Dish(
      title: title, steps: steps, author: Author(links: links), scores: scores, course: course,
      servings: servings)
  }

  @Test(arguments: [
    ("{", dish()), (#"{"tit"#, dish()), (#"{"title":"#, dish()),
    (#"{"title":"Pan"#, dish(title: "Pan")),
    (#"{"steps":["a","b"#, dish(steps: ["a", "b"])),
    (#"{"servings":1"#, dish()), (#"{"servings":12,"#, dish(servings: 12)),
    (#"{"course":"main"#, dish()), (#"{"course":"main""#, dish(course: .main)),
    (#"{"due":"2025-03-01"#, dish()), (#"{"scores":{"a":1,"b":2"#, dish(scores: ["a": 1])),
    (#"{"author":{"links":["a:b","c:d"#, dish(links: [URL(string: "a:b")].compactMap { $0 })),
  ])
  func anOpenObjectShowsWhatIsSure(text: String, expected: Dish) throws {
    #expect(try current(Dish.self, text) == expected)
    #expect(try current(Dish.self, text, JSONDecoder()) == expected)
  }

  struct Item: Codable, Equatable {
    let name: String
    let grams: Int
  }

  @Record struct Shelf: Equatable {
    let items: [Item]
    let best: Item?
    var first: Item = Item(name: "none", grams: 0)
  }

  @Test func whatCannotDecodeYetIsLeftOut() throws {
    #expect(
      try current(Item.self, "") == nil && current(Item.self, #"{"name":"a","grams":1"#) == nil)
    let empty = Shelf(items: [], best: nil)
    for key in ["\"items\":[", "\"best\":", "\"first\":"] {
      #expect(try current(Shelf.self, "{\(key){\"name\":\"a\"") == empty)
    }
    #expect(try current(Shelf.self, #"{"items":[{"grams":1,"#)?.items == [Item(name: "", grams: 1)])
  }

  @Test(arguments: [
    (#"{"items":[{"name":"a"},"#, "$.items[0].grams"), (#"{"best":{"grams":"x","#, "$.best.grams"),
    (#"{"first":{"name":1,"#, "$.first.name"), (#"{"items":7,"#, "$.items"), ("{}", "$.items"),
  ])
  func aFinishedValueThatIsWrongThrows(text: String, path: String) throws {
    let error = try #require(throws: DecodingError.self) { try current(Shelf.self, text) }
    let failure = DecodingFailure(error, in: Data(text.utf8))
    #expect(failure.path == path && failure.line == 1 && failure.column != nil)
  }

  @Test func aFinishedEnumThatIsWrongThrowsInAPlainStruct() throws {
    struct Meal: Decodable { let course: Course }
    #expect(try current(Meal.self, #"{"course":"soup"#) == nil)
    #expect(throws: DecodingError.self) { try current(Meal.self, #"{"course":"soup""#) }
  }

  @Union(tag: "kind") enum Method: Equatable {
    case fry(note: String)
    case fryDeep
    @Otherwise case other(JSONValue)
  }

  @Union(tag: "kind", content: "data") enum Message: Equatable { case text(String) }

  @Union(.untagged) enum Either: Equatable {
    case text(String)
    case item(Item)
  }

  @Test func aUnionWaitsForItsTag() throws {
    #expect(try current(Method.self, #"{"note":"hot","kind":"fry"#) == nil)
    #expect(try current(Method.self, #"{"note":"hot","kind":"fry""#) == .fry(note: "hot"))
    #expect(try current(Method.self, #"{"kind":"fry","note":"h"#) == .fry(note: "h"))
    #expect(try current(Method.self, #"{"kind":"boil","#) == .other(["kind": "boil"]))
    #expect(try current(Message.self, #"{"kind":"text""#) == .text(""))
    #expect(try current([Either].self, #"["a",{"name":"b","grams":1,"#) == [.text("a")])
    #expect(try current([Either].self, #"["a","b"#) == [.text("a")])
  }

  @Record struct Signup: Equatable, Validating {
    @Check(.length(3...)) let name: String

    func validate() throws { if name == "root" { throw CancellationError() } }
  }

  @Test func checksWaitForFinish() throws {
    #expect(
      try current([Signup].self, #"[{"name":"a"},{"name":"root"},{"#)?.map(\.name) == [
        "a", "root", "",
      ])
    var partial = PartialDecoder<Signup>()
    try partial.append(#"{"name":"a"}"#)
    #expect(try partial.current() == Signup(name: "a"))
    #expect(throws: DecodingError.self) { try partial.finish() }
  }

  @Record struct Tolerant: Equatable {
    @Lossy var people: [Signup]?
    @Lossy var tags: [String] = []
  }

  @Test func whatMayBeDroppedWaitsUntilItIsClosed() throws {
    let text = #"{"people":[{"name":"a"},{"name":"abc"},{"name":"abcd""#
    #expect(try current(Tolerant.self, text)?.people == [Signup(name: "abc")])
    #expect(try current(Tolerant.self, #"{"tags":[1,"a","b"#)?.tags == ["a", "b"])
  }

  @Record struct Call: Equatable { @Embedded var arguments: Author }

  @Test func embeddedJSONGrows() throws {
    for (text, name) in [
      ("{", ""), (#"{"arguments":""#, ""), (#"{"arguments":"{\"name\":\"Os"#, "Os"),
    ] {
      #expect(try current(Call.self, text)?.arguments.name == name)
    }
  }

  @Test func theDecodersStrategiesApply() throws {
    struct Event: Decodable, Equatable {
      let eventName: String
      let startsAt: Date?
    }
    let decoder = DiscernDecoder()
    (decoder.keyDecodingStrategy, decoder.dateDecodingStrategy) = (
      .convertFromSnakeCase, .secondsSince1970
    )
    decoder.unknownKeys = .reject
    #expect(
      try current(Event.self, #"{"starts_at":5,"x":1,"event_name":"a"#, decoder)
        == Event(eventName: "a", startsAt: Date(timeIntervalSince1970: 5)))
  }

  @Test func anEnumWithCodeOfItsOwnWaitsUntilItIsClosed() throws {
    enum Shape: Decodable, Equatable {
      case circle, unknown

      init(from decoder: any Decoder) throws {
        let members = try decoder.singleValueContainer().decode([String: String].self)
        self = members["type"] == "circle" ? .circle : .unknown
      }
    }
    #expect(try current([Shape].self, #"[{"type":"circle"},{"type":"cir"#) == [.circle])
  }

  @Test func anEnvelopeWaitsForItsCode() throws {
    #expect(try current(APIResult<String>.self, #"{"data":"ab","code":"1"#) == nil)
    #expect(try current(APIResult<String>.self, #"{"code":0,"data":"ab"#) == .success("ab"))
    #expect(try current(APIResult<String>.self, #"{"code":7,"message":"no"#) == .failure(7, "no"))
  }

  protocol Card: Sendable { var text: String { get } }

  struct Kind: StringTypeExtractor {
    typealias ObjectType = Card
    enum CodingKeys: String, CodingKey { case value = "kind" }
    let value: String
    init(_ value: String) { self.value = value }
  }

  struct Note: Card, Polymorphic {
    static let typeExtractor: Kind = "note"
    let text: String
  }

  @Test func aProtocolValueWaitsForItsTag() throws {
    struct Screen: Decodable { @Polymorph<Kind, [any Card]> var cards }
    let decoder = DiscernDecoder()
    decoder.set(types: [Note.self], for: Kind.self)
    for (text, texts) in [
      ("{", []), (#"{"cards":[{"text":"a","#, []), (#"{"cards":[{"text":"a","kind":"note"#, []),
      (#"{"cards":[{"kind":"note","text":"a"#, ["a"]),
    ] {
      #expect(try current(Screen.self, text, decoder)?.cards.map(\.text) == texts)
    }
  }

  @Record(.array) struct Row: Equatable {
    let name: String
    var item: Item = Item(name: "none", grams: 0)
  }

  @Test func aRowFillsFromItsStart() throws {
    #expect(try current(Row.self, "[") == Row(name: ""))
    #expect(try current(Row.self, #"["a",{"name":"b""#) == Row(name: "a"))
  }

  @Test func aModelThatAlwaysHoldsItselfThrows() throws {
    final class Endless: Decodable { let next: Endless }
    #expect(throws: DecodingError.self) { try current(Endless.self, "{") }
  }

  @Record struct Grid: Equatable { @Lossy var rows: [[Int]] }

  /// A later bad element drops the whole row, since the document then decodes without repairs.
  @Test func theDecodersRepairsDoNotShowARowThatLossyMayDrop() throws {
    let decoder = DiscernDecoder()
    decoder.repairs = .lossy
    #expect(try current(Grid.self, #"{"rows":[[1],[2,"#, decoder)?.rows == [[1]])
    #expect(try current(Grid.self, #"{"rows":[[1],[2,"x"]]}"#, decoder)?.rows == [[1]])
  }

  @Test func anEarlierDropDoesNotShowAnElementThatRepairsMayDrop() throws {
    let decoder = DiscernDecoder()
    decoder.repairs = .lossy
    let start = #"[{"rows":["x"]},{"rows":[[1]]"#
    #expect(try current([Grid].self, start, decoder) == [Grid(rows: [])])
  }

  @Union(tag: ["meta", "kind"]) enum Action: Equatable {
    case star
    @Otherwise case unknown(JSONValue)
  }

  @Record struct Sender: Equatable { let login: String? }

  @Record struct Event: Equatable {
    @Flatten let action: Action
    @Flatten let sender: Sender
  }

  @Test func anUnknownCaseDoesNotHoldTheKeysOfALaterPart() throws {
    let event = try current(Event.self, #"{"login":"a","meta":{"kind":"new"},"#)
    #expect(event == Event(action: .unknown(["meta": ["kind": "new"]]), sender: Sender(login: "a")))
  }
}
