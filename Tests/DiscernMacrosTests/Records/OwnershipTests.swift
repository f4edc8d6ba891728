import DiscernMacros
import DiscernTestSupport
import Testing

/// Each key of a shared object has one owner, so nothing is lost, and each edit reaches the JSON.
@Suite struct OwnershipTests {
  @Record struct Event {
    @WireKey(["actor", "login"]) var login: String?
    @WireKey(["choices", 1, "text"]) var text: String?
    @WireKey(["box", 1]) var top: Int?
    @Extras var rest: [String: JSONValue]
  }

  @Test(
    arguments: Coders.allCases,
    [
      #"{"actor":{"login":"a","id":7}}"#, #"{"actor":{"id":7}}"#, #"{"actor":{}}"#,
      #"{"choices":[1,{"text":"a","n":2},[3]]}"#, #"{"choices":[null,{"text":"a"},null]}"#,
      #"{"choices":[{"text":"b"}]}"#, #"{"choices":[]}"#, #"{"box":[1,2,3],"x":{"y":1}}"#,
    ])
  func whatAPathLeavesIsWrittenBack(coders: Coders, json: String) throws {
    try coders.expectWriting(coders.decode(Event.self, json), gives: json)
  }

  @Test(arguments: Coders.allCases) func extrasHoldOnlyWhatPathsLeave(coders: Coders) throws {
    let bare = #"{"actor":{"login":"a"},"choices":[null,{"text":"b"}],"box":[null,2]}"#
    #expect(try coders.decode(Event.self, bare).rest == [:])
    var event = try coders.decode(Event.self, #"{"actor":{"login":"a","id":7},"box":[1,2,3]}"#)
    #expect(event.rest == ["actor": ["id": 7], "box": [1, .null, 3]])
    (event.login, event.top) = (nil, 9)
    try coders.expectWriting(event, gives: #"{"actor":{"id":7},"box":[1,9,3]}"#)
    (event.rest["box"], event.rest["actor"]) = (nil, ["login": "stale", "id": 8])
    try coders.expectWriting(event, gives: #"{"actor":{"id":8},"box":[null,9]}"#)
  }

  @Record struct Visit {
    @WireKey(["actor", "home", "city"], ["city", "name"]) var city: String?
    @Extras var rest: [String: JSONValue]
  }

  @Record struct Open<Inner> {
    @WireKey(["meta", "id"]) var id: Int?
    @Flatten var inner: Inner
    @Extras var rest: [String: JSONValue]
  }

  @Record struct Beside<First, Second> {
    @Flatten var first: First
    @Flatten var second: Second
  }

  @Record struct Cursor { @WireKey(["meta", "page", "next"]) var next: String }
  @Record struct Offset { @WireKey(["meta", "page", "at"]) var at: Int }
  @Record struct Rest { @Extras var rest: [String: JSONValue] }

  @Union(tag: ["meta", "kind"]) enum Tagged { case rest(Rest) }

  @Union(.untagged) enum Paging {
    case offset(Offset)
    case cursor(Cursor)
  }

  struct Whole: Codable {
    struct Meta: Codable { var note: String? }

    var meta: Meta
  }

  @Test(arguments: Coders.allCases) func soIsWhatThePathsOfOtherPartsLeave(coders: Coders) throws {
    let json = #"{"meta":{"id":1,"kind":"rest","page":{"at":"x","next":"b"}},"z":1}"#
    func expectWhole(_ type: (some Codable).Type) throws {
      try coders.expectWriting(coders.decode(type, json), gives: json)
    }
    try expectWhole(Open<Cursor>.self)
    try expectWhole(Open<Cursor?>.self)
    try expectWhole(Open<Paging>.self)
    try expectWhole(Open<Tagged>.self)
    try expectWhole(Tagged.self)
    try expectWhole(Beside<[String: JSONValue], Cursor>.self)
    #expect(
      try coders.decode(Open<Paging>.self, json).rest
        == ["meta": ["kind": "rest", "page": ["at": "x"]], "z": 1])
    #expect(try coders.decode(Open<Whole>.self, #"{"meta":{"id":1,"note":"a"}}"#).rest == [:])
  }

  @Union(tag: "type", content: "data") enum Kind: Equatable {
    case known(Int)
    @Otherwise case unknown(JSONValue)
  }

  @Union(tag: "sort") enum Sort {
    case person(Person)
    @Otherwise case unknown(JSONValue)
  }

  @Union(tag: "type") enum Typed {
    case known
    @Otherwise case unknown(Rest)
  }

  struct Person: Codable { var ssn: String? }

  @Test(arguments: Coders.allCases) func aKeyRemovedFromExtrasStaysAway(coders: Coders) throws {
    let json = #"{"data":[1],"ssn":"1","type":"new","x":2}"#
    var open = try coders.decode(Open<Kind>.self, json)
    #expect(open.inner == .unknown(["type": "new", "data": [1]]))
    try coders.expectWriting(open, gives: json)
    open.rest["ssn"] = nil
    try coders.expectWriting(open, gives: #"{"data":[1],"type":"new","x":2}"#)
    let typed = try coders.decode(Open<Typed>.self, json)
    #expect(typed.rest == [:])
    try coders.expectWriting(typed, gives: json)
  }

  @Test(arguments: Coders.allCases) func soDoesOneOfAPlainValue(coders: Coders) throws {
    let (json, without) = (#"{"ssn":"1","type":"new","x":2}"#, #"{"type":"new","x":2}"#)
    var before = try coders.decode(Beside<Person?, Kind>.self, json)
    var after = try coders.decode(Beside<Kind, Person>.self, json)
    try coders.expectWriting(after, gives: json)
    (before.first, after.second.ssn) = (nil, nil)
    try coders.expectWriting(before, gives: without)
    try coders.expectWriting(after, gives: without)

    var unions = try coders.decode(
      Beside<Kind, Sort>.self, #"{"sort":"person","ssn":"1","type":"new"}"#)
    unions.second = .person(Person())
    try coders.expectWriting(unions, gives: #"{"sort":"person","type":"new"}"#)
  }

  @Test(arguments: Coders.allCases) func twoUnknownCasesShareTheObject(coders: Coders) throws {
    let json = #"{"data":1,"sort":"odd","type":"new","x":2}"#
    let both = try coders.decode(Beside<Kind, Sort>.self, json)
    #expect(both.first == .unknown(["type": "new", "data": 1]))
    try coders.expectWriting(both, gives: json)
  }

  @Test(arguments: Coders.allCases) func theOutermostExtrasOwnTheKeys(coders: Coders) throws {
    var open = try coders.decode(Open<Open<Rest>>.self, #"{"a":1,"b":2}"#)
    #expect(
      open.rest == ["a": 1, "b": 2] && open.inner.rest == [:] && open.inner.inner.rest == [:])
    (open.rest["a"], open.rest["b"], open.inner.rest["c"]) = (nil, 3, 4)
    try coders.expectWriting(open, gives: #"{"b":3,"c":4}"#)
  }

  @Record struct Named<Others>: Equatable where Others: Equatable {
    var name: String?
    @WireKey(["meta", "at"]) var at: Int?
    @Flatten var others: Others
  }

  @Record struct Titled: Equatable {
    var title: String?
    @WireKey(["meta", "id"]) var id: Int?
    @Extras var rest: [String: JSONValue]
  }

  @Record(unknownKeys: .reject) struct Strict { var name: String? }

  @Union(.untagged) enum Either {
    case cursor(Cursor)
    case titled(Titled)
  }

  @Test(arguments: Coders.allCases) func twoPartsThatMayTakeLeftoversHoldNoKeyTwice(coders: Coders)
    throws
  {
    let json = #"{"meta":{"at":1,"id":2,"z":3},"name":"a","title":"b","x":4}"#
    func expectOneOwner<First: Codable, Others: Codable & Equatable>(
      _: First.Type, _: Others.Type
    ) throws {
      var both = try coders.decode(Beside<First, Named<Others>?>.self, json)
      try coders.expectWriting(both, gives: json)
      both.second?.name = nil
      both.second?.at = 9
      try coders.expectWriting(both, gives: #"{"meta":{"at":9,"id":2,"z":3},"title":"b","x":4}"#)
    }
    try expectOneOwner(Titled?.self, Titled?.self)
    try expectOneOwner(Rest?.self, [String: JSONValue].self)
    try expectOneOwner(Either.self, [String: JSONValue].self)
    try expectOneOwner([String: JSONValue]?.self, [String: JSONValue].self)
    try expectOneOwner(Beside<Person, Titled?>.self, JSONValue.self)
  }

  @Test(arguments: Coders.allCases) func norDoTwoThatSurelyTakeThem(coders: Coders) throws {
    let json = #"{"name":"a","title":"b","type":"new","x":4}"#
    func expectOneOwner<First: Codable>(_: First.Type) throws {
      var both = try coders.decode(Beside<First, Named<[String: JSONValue]>>.self, json)
      try coders.expectWriting(both, gives: json)
      both.second.name = nil
      try coders.expectWriting(both, gives: #"{"title":"b","type":"new","x":4}"#)
    }
    try expectOneOwner([String: JSONValue].self)
    try expectOneOwner(Typed.self)
    var strict = try coders.decode(Beside<Rest, Strict>.self, json)
    strict.second.name = "c"
    try coders.expectWriting(strict, gives: #"{"name":"c","title":"b","type":"new","x":4}"#)
  }

  @Test(arguments: Coders.allCases) func aLaterUnionStillChoosesByItsKeys(coders: Coders) throws {
    let json = #"{"meta":{"page":{"next":"n"}},"title":"b","x":4}"#
    let both = try coders.decode(Beside<Rest?, Either>.self, json)
    guard case .cursor = both.second else { throw CocoaError(.coderInvalidValue) }
    #expect(both.first?.rest == ["title": "b", "x": 4])
  }

  @Test(arguments: Coders.allCases) func anAlternativePathHasItsOwnerToo(coders: Coders) throws {
    var visit = try coders.decode(Visit.self, #"{"actor":{"id":7},"city":{"name":"b","size":2}}"#)
    #expect(visit.city == "b" && visit.rest == ["actor": ["id": 7], "city": ["size": 2]])
    visit.city = nil
    try coders.expectWriting(visit, gives: #"{"actor":{"id":7},"city":{"size":2}}"#)
    let converted = try coders.decodeConvertingKeys(
      Visit.self, #"{"actor":{"home":{"city":"a"},"user_id":7},"sent_at":1}"#)
    #expect(converted.city == "a" && converted.rest == ["actor": ["user_id": 7], "sent_at": 1])
  }

  @Test(arguments: Coders.allCases) func extrasNeverHoldTheKeysOfALaterPart(coders: Coders) throws {
    var both = try coders.decode(Beside<Rest, Person>.self, #"{"ssn":"1","x":2}"#)
    #expect(both.first.rest == ["x": 2])
    both.second.ssn = "2"
    try coders.expectWriting(both, gives: #"{"ssn":"2","x":2}"#)
    let counts = try coders.decode(Open<[String: Int]>.self, #"{"x":2}"#)
    #expect(counts.inner == ["x": 2] && counts.rest == [:])
  }
}
