import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct RecordTests {
  @Record(names: .snakeCase)
  struct Event: Equatable {
    let eventID: Int
    @WireKey(["actor", "login"], "user") let author: String
    @WireKey(["actor", "id"]) var authorID: Int?
    var retryCount: Int = 0
    var limit: Int? = 10
    var note: String?
  }

  @Test(arguments: Coders.allCases) func codesKeysAndPaths(coders: Coders) throws {
    try coders.expect(
      Event(eventID: 1, author: "a", authorID: 2, retryCount: 3, limit: 4, note: "n"),
      is: #"{"note":"n","actor":{"id":2,"login":"a"},"event_id":1,"retry_count":3,"limit":4}"#)
    coders.expectFailure(Event.self, #"{"user":"a"}"#, at: "$.event_id")
    coders.expectFailure(Event.self, #"{"event_id":null,"user":"a"}"#, at: "$.event_id")
    coders.expectFailure([Event].self, "[[]]", at: "$[0]")
  }

  @Test(arguments: Coders.allCases) func triesAlternativesInOrder(coders: Coders) throws {
    for members: String in [
      #""user":"a""#, #""user":"b","actor":{"login":"a"}"#, #""actor":{},"user":"a""#,
      #""actor":null,"user":"a""#, #""actor":{"login":null},"user":"a""#,
    ] {
      #expect(try coders.decode(Event.self, #"{"event_id":1,\#(members)}"#).author == "a")
    }
    coders.expectFailure(Event.self, #"{"event_id":1,"actor":{}}"#, at: "$.actor.login")
    coders.expectFailure(
      Event.self, #"{"event_id":1,"actor":{"login":1},"user":"a"}"#, at: "$.actor.login")
    coders.expectFailure(Event.self, #"{"event_id":1,"actor":7,"user":"a"}"#, at: "$.actor")
  }

  @Test(arguments: Coders.allCases) func defaultsCoverAbsentAndNull(coders: Coders) throws {
    let bare = Event(eventID: 1, author: "a")
    #expect(try coders.decode(Event.self, #"{"event_id":1,"user":"a"}"#) == bare)
    #expect(try coders.decode(Event.self, #"{"event_id":1,"user":"a","retry_count":null}"#) == bare)
    try coders.expect(
      Event(eventID: 1, author: "a", limit: nil),
      is: #"{"event_id":1,"actor":{"login":"a"},"retry_count":0,"limit":null}"#)
    coders.expectFailure(
      Event.self, #"{"event_id":1,"user":"a","retry_count":"3"}"#, at: "$.retry_count")
  }

  @Test(arguments: Coders.allCases) func theFirstOfTwoEqualKeysWins(coders: Coders) throws {
    let json = #"{"note":"a","user":"a","event_id":1,"note":"b","event_id":2,"user":"b"}"#
    #expect(try coders.decode(Event.self, json) == Event(eventID: 1, author: "a", note: "a"))
  }

  @Record struct Mixed: Equatable {
    let firstName: String
    @WireKey("last_name") let family: String
    @WireKey("zipCode") var zip: Int?
  }

  @Test(arguments: Coders.allCases) func onlySwiftNamesMeetTheKeyStrategy(coders: Coders) throws {
    let json = #"{"first_name":"a","last_name":"b"}"#
    #expect(try coders.decodeConvertingKeys(Mixed.self, json) == Mixed(firstName: "a", family: "b"))
    try coders.expectWriting(
      Mixed(firstName: "a", family: "b"), gives: json, keys: .convertToSnakeCase)
  }

  @Record struct Clashing {
    let userName: String
    @WireKey("user_name") let login: String
  }

  @Test func discernsCodersSpareWireNames() throws {
    let json = #"{"first_name":"a","last_name":"b","zip_code":1}"#
    #expect(try Coders.discern.decodeConvertingKeys(Mixed.self, json).zip == nil)
    try Coders.discern.expectWriting(
      Mixed(firstName: "a", family: "b", zip: 1),
      gives: #"{"first_name":"a","last_name":"b","zipCode":1}"#, keys: .convertToSnakeCase)
    try Coders.discern.expectWriting(
      Clashing(userName: "a", login: "a"), gives: #"{"user_name":"a"}"#, keys: .convertToSnakeCase)
  }

  @Test func discernsEncoderKeepsTheDeclaredOrder() throws {
    let data: Data = try DiscernEncoder().encode(Event(eventID: 1, author: "a", authorID: 2))
    #expect(
      String(decoding: data, as: UTF8.self)
        == #"{"event_id":1,"actor":{"login":"a","id":2},"retry_count":0,"limit":10}"#)
  }

  @Record struct Odd: Equatable {
    @WireKey("") let empty: Int
    @WireKey("a\"b\\c\n") let escaped: Int
    @WireKey("größe/✓") let wide: Int
  }

  @Test(arguments: Coders.allCases) func aKeyMayBeAnyText(coders: Coders) throws {
    try coders.expect(Odd(empty: 1, escaped: 2, wide: 3), is: #"{"":1,"a\"b\\c\n":2,"größe/✓":3}"#)
  }

  @Record struct Special: Equatable {
    let when: Date
    let blob: Data
    let link: URL?
    let price: Decimal
    let byName: [String: Date]
    let byNumber: [Int: String]
  }

  @Test(arguments: Coders.allCases) func keepsTheCodersSpecialTypes(coders: Coders) throws {
    let date = Date(timeIntervalSinceReferenceDate: 5)
    try coders.expect(
      Special(
        when: date, blob: Data([1]), link: URL(string: "a:b"), price: Decimal(11) / 10,
        byName: ["a": date], byNumber: [1: "a"]),
      is:
        #"{"when":5,"blob":"AQ==","link":"a:b","price":1.1,"byName":{"a":5},"byNumber":{"1":"a"}}"#)
  }

  @Test func worksInPropertyLists() throws {
    struct All: Codable, Equatable {
      var event: Event = Event(eventID: 1, author: "a", authorID: 2, limit: nil)
      var special: Special = Special(
        when: Date(timeIntervalSince1970: 5), blob: Data([1]), link: URL(string: "a:b"), price: 2,
        byName: ["a": Date(timeIntervalSince1970: 6)], byNumber: [1: "a"])
      var session: FlattenTests.Session = FlattenTests.Session(
        sport: "run", workout: .run(km: 4), rest: ["x": [1, "a"]])
    }
    struct Stamped: Codable, Equatable {
      let inner: FlattenTests.Beside<Special>
    }
    let all = All()
    #expect(
      try PropertyListDecoder().decode(All.self, from: PropertyListEncoder().encode(all)) == all)
    let stamped = Stamped(inner: FlattenTests.Beside(id: 1, inner: all.special))
    let data: Data = try PropertyListEncoder().encode(stamped)
    #expect(try PropertyListDecoder().decode(Stamped.self, from: data) == stamped)
  }

  // swift-format-ignore: IdentifiersMustBeASCII
  @Record struct Escaped: Equatable {
    @WireKey("a/b") let slash: Int
    @WireKey("\"\\\n") let marks: Int
    let `say "é"`: Int
  }

  @Test func keysAreEscapedAsValuesAre() throws {
    let value = Escaped(slash: 1, marks: 2, `say "é"`: 3)
    let text: String = try DiscernEncoder().text(of: value)
    #expect(text == #"{"a\/b":1,"\"\\\n":2,"say \"é\"":3}"#)
    #expect(try Coders.discern.decode(Escaped.self, text) == value)
  }

  @Record struct Outer: Equatable {
    struct Inner: Codable, Equatable {
      let size: Int

      init(from decoder: any Decoder) throws {
        size = try decoder.container(keyedBy: CodingKeys.self).decode(Int.self, forKey: .size)
      }
    }

    let inner: Inner
  }

  @Test(arguments: Coders.allCases) func aNestedTypeKeepsItsOwnCodingKeys(coders: Coders) throws {
    #expect(try coders.decode(Outer.self, #"{"inner":{"size":2}}"#).inner.size == 2)
  }

  // swift-format-ignore: NeverUseImplicitlyUnwrappedOptionals
  @Record struct Optionals: Equatable {
    let constant: Int?
    var variable: String?
    let unwrapped: Int!
    let plain: Outer.Inner?
    let nested: [Int?]??
  }

  @Test(arguments: Coders.allCases) func everyKindOfOptionalMayBeAbsent(coders: Coders) throws {
    let empty = Optionals(constant: nil, unwrapped: nil, plain: nil, nested: nil)
    #expect(try coders.decode(Optionals.self, "{}") == empty)
    #expect(
      try coders.decode(
        Optionals.self, #"{"variable":"a","unwrapped":2,"plain":null,"nested":[null]}"#)
        == Optionals(constant: nil, variable: "a", unwrapped: 2, plain: nil, nested: [nil]))
  }
}
