import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct FlattenTests {
  @Record struct Beside<Inner: Equatable>: Equatable {
    let id: Int
    @Flatten let inner: Inner
  }

  @Record struct Open<Inner: Equatable>: Equatable {
    @Extras var rest: [String: JSONValue] = [:]
    @Flatten let inner: Inner
    let id: Int
  }

  struct Plain: Codable, Equatable {
    let pageSize: Int
    var next: String?
  }

  @Record struct Direct: Equatable {
    let pageSize: Int
    var next: String?
  }

  @Test(arguments: Coders.allCases) func sharesTheObject(coders: Coders) throws {
    let json = #"{"pageSize":2,"id":1}"#
    try coders.expect(Beside(id: 1, inner: Plain(pageSize: 2)), is: json)
    try coders.expect(Beside(id: 1, inner: Direct(pageSize: 2)), is: json)
    try coders.expect(Beside(id: 1, inner: Beside(id: 1, inner: Plain(pageSize: 2))), is: json)
    coders.expectFailure([Beside<Plain>].self, #"[{"id":1}]"#, at: "$[0].pageSize")
    coders.expectRefusalToWrite(Beside(id: 1, inner: [1]))
    coders.expectRefusalToWrite(Beside(id: 1, inner: 2))
  }

  @Test(arguments: Coders.allCases) func anOptionalIsNilWithoutItsKeys(coders: Coders) throws {
    try coders.expect(Beside<Plain?>(id: 1, inner: nil), is: #"{"id":1}"#)
    try coders.expect(Beside<Direct?>(id: 1, inner: nil), is: #"{"id":1}"#)
    try coders.expect(
      Beside<Plain?>(id: 1, inner: Plain(pageSize: 2)), is: #"{"id":1,"pageSize":2}"#)
    coders.expectFailure(Beside<Plain?>.self, #"{"id":1,"pageSize":"x"}"#, at: "$.pageSize")
  }

  @Test(arguments: Coders.allCases) func anyOfItsKeysMakesAnOptionalRequired(coders: Coders) {
    let json = #"{"id":1,"next":"b"}"#
    coders.expectFailure(Beside<Plain?>.self, json, at: "$.pageSize")
    coders.expectFailure(Beside<Direct?>.self, json, at: "$.pageSize")
    coders.expectFailure(Beside<Beside<Direct?>?>.self, json, at: "$.pageSize")
  }

  @Record struct Logged<Inner: Equatable>: Equatable {
    let sport: String
    @Flatten let inner: Inner
  }

  @Test(arguments: Coders.allCases) func aPropertyCannotTurnAUnionIntoAnotherCase(coders: Coders)
    throws
  {
    let kept: Workout = .other(["sport": "ski"])
    try coders.expect(
      Logged(sport: "run", inner: Workout.run(km: 4)), is: #"{"sport":"run","detail":{"km":4}}"#)
    try coders.expect(Logged(sport: "ski", inner: kept), is: #"{"sport":"ski"}"#)
    coders.expectRefusalToWrite(Logged(sport: "rest", inner: Workout.run(km: 4)))
    coders.expectRefusalToWrite(Logged(sport: "ski", inner: Workout.rest))
    coders.expectRefusalToWrite(Logged(sport: "rest", inner: kept))
    coders.expectRefusalToWrite(
      Logged(sport: "rest", inner: Beside(id: 1, inner: Workout.run(km: 4))))
  }

  @Test(arguments: Coders.allCases) func soIsAnOptionalUnion(coders: Coders) throws {
    typealias Either = UntaggedUnionTests.Either<Plain, Direct>
    try coders.expect(Beside<Workout?>(id: 1, inner: nil), is: #"{"id":1}"#)
    try coders.expect(Beside<UnionFormTests.Hook?>(id: 1, inner: nil), is: #"{"id":1}"#)
    try coders.expect(Beside<Either?>(id: 1, inner: nil), is: #"{"id":1}"#)
    coders.expectFailure(Beside<Workout?>.self, #"{"id":1,"sport":"run"}"#, at: "$.detail")
    coders.expectFailure(Beside<UnionFormTests.Hook?>.self, #"{"id":1,"count":"x"}"#, at: "$.count")
    coders.expectFailure(Beside<Either?>.self, #"{"id":1,"pageSize":"x"}"#, at: "$")
    coders.expectFailure(Beside<[Int]?>.self, #"{"id":1}"#, at: "$")
  }

  @Test(arguments: Coders.allCases) func extrasTakeWhatNothingKnows(coders: Coders) throws {
    let json = #"{"x":null,"pageSize":2,"id":1,"y":{"id":[1]}}"#
    let rest: [String: JSONValue] = try coders.decode(
      [String: JSONValue].self, #"{"x":null,"y":{"id":[1]}}"#)
    try coders.expect(Open(rest: rest, inner: Plain(pageSize: 2), id: 1), is: json)
    try coders.expect(Open(rest: rest, inner: Direct(pageSize: 2), id: 1), is: json)
    #expect(
      try coders.decode(Open<Plain>.self, #"{"id":1,"pageSize":2,"next":null,"id":2}"#).rest == [:])
    let converted = #"{"id":1,"page_size":2,"new_key":3}"#
    #expect(try coders.decodeConvertingKeys(Open<Plain>.self, converted).rest == ["new_key": 3])
    #expect(try coders.decodeConvertingKeys(Open<Direct>.self, converted).rest == ["new_key": 3])
  }

  @Record struct Rest: Equatable { @Extras var rest: [String: JSONValue] }

  @Record struct Renamed: Equatable {
    @WireKey("new", "old") let value: Int
    let version: Int = 1
    @Extras var rest: [String: JSONValue]
  }

  @Test(arguments: Coders.allCases) func extrasKnowEveryKeyOfTheRecord(coders: Coders) throws {
    #expect(try coders.decode(Beside<Rest>.self, #"{"id":1,"x":2}"#).inner.rest == ["x": 2])
    #expect(
      try coders.decode(Renamed.self, #"{"new":1,"old":2,"version":1,"x":3}"#).rest == ["x": 3])
  }

  @Test(arguments: Coders.allCases) func theRecordsOwnPropertyWins(coders: Coders) throws {
    try coders.expectWriting(
      Open(rest: ["id": 9, "pageSize": 9], inner: Beside(id: 8, inner: Plain(pageSize: 2)), id: 1),
      gives: #"{"id":1,"pageSize":2}"#)
  }

  @Union(tag: "sport", content: "detail")
  enum Workout: Equatable {
    case run(km: Int)
    case rest
    @Otherwise case other(JSONValue)
  }

  @Record struct Session: Equatable {
    let sport: String
    @Flatten let workout: Workout
    @Extras var rest: [String: JSONValue]
  }

  @Test(arguments: Coders.allCases) func aUnionSeesItsSiblingTag(coders: Coders) throws {
    try coders.expect(
      Session(sport: "run", workout: .run(km: 4), rest: ["x": 1]),
      is: #"{"detail":{"km":4},"x":1,"sport":"run"}"#)
    try coders.expect(Open(inner: Workout.rest, id: 1), is: #"{"id":1,"sport":"rest"}"#)
    let unknown = #"{"sport":"swim","detail":{"m":5},"x":1}"#
    try coders.expectWriting(coders.decode(Session.self, unknown), gives: unknown)
  }

  @Union(tag: ["meta", "kind"], content: "body")
  enum Body: Equatable {
    case count(n: Int)
  }

  @Record struct Packet: Equatable {
    @WireKey(["meta", "id"]) let id: Int
    @Flatten let body: Body
  }

  @Test(arguments: Coders.allCases) func pathsIntoOneObjectMerge(coders: Coders) throws {
    try coders.expect(
      Packet(id: 7, body: .count(n: 1)), is: #"{"body":{"n":1},"meta":{"id":7,"kind":"count"}}"#)
  }

  @Union(tag: "type")
  enum Tagged: Equatable {
    case rest(Rest)
    case nested(child: Rest)
  }

  @Test(arguments: Coders.allCases) func extrasNeverHoldAnEnclosingTag(coders: Coders) throws {
    try coders.expect(Tagged.rest(Rest(rest: ["x": 1])), is: #"{"type":"rest","x":1}"#)
    try coders.expect(
      Tagged.nested(child: Rest(rest: ["type": 1])), is: #"{"type":"nested","child":{"type":1}}"#)
  }

  @Test(arguments: Coders.allCases) func extrasKeepWhatALosingCaseRead(coders: Coders) throws {
    typealias Either = UntaggedUnionTests.Either<UntaggedUnionTests.Full, Plain>
    let open: Open<Either> = try coders.decode(Open.self, #"{"id":1,"email":5,"pageSize":2}"#)
    #expect(open == Open(rest: ["email": 5], inner: .second(Plain(pageSize: 2)), id: 1))
  }

  struct WidgetKind: TypeExtractor {
    typealias ObjectType = Widget
    let kind: String
  }

  protocol Widget: Polymorphic where Extractor == WidgetKind {}

  @Record struct Clock: Widget {
    static var typeExtractor: WidgetKind { WidgetKind(kind: "clock") }
    @Extras var rest: [String: JSONValue]
  }

  @Union(tag: "slot") enum Slot: Decodable { case top(Polymorph<WidgetKind, any Widget>) }

  @Test(arguments: Coders.allCases) func extrasOfAProtocolValueHoldNeitherTag(coders: Coders) throws
  {
    let decoder: JSONDecoder = coders.decoder()
    decoder.set(types: [Clock.self], for: WidgetKind.self)
    let alone = Data(#"{"kind":"clock","n":1}"#.utf8)
    let clock: any Widget = try decoder.decode(Polymorph<WidgetKind, any Widget>.self, from: alone)
      .wrappedValue
    #expect((clock as? Clock)?.rest == ["n": 1])
    switch try decoder.decode(Slot.self, from: Data(#"{"slot":"top","kind":"clock","n":1}"#.utf8)) {
    case .top(let widget): #expect((widget.wrappedValue as? Clock)?.rest == ["n": 1])
    }
  }

  @Record struct Cursor: Equatable { @WireKey(["meta", "next"]) let next: String }
  @Record struct LooseCursor: Equatable { @WireKey(["meta", "next"]) let next: String? }

  struct PlainCursor: Codable, Equatable {
    struct Meta: Codable, Equatable { let next: String }

    let meta: Meta
  }

  @Record struct Page<Inner: Equatable>: Equatable {
    @WireKey(["meta", "id"]) let id: Int
    @Flatten let inner: Inner?
  }

  @Test(arguments: Coders.allCases) func aSharedStepIsNoKeyOfAnOptional(coders: Coders) throws {
    let (bare, full) = (#"{"meta":{"id":1}}"#, #"{"meta":{"id":1,"next":"b"}}"#)
    try coders.expect(Page<Cursor>(id: 1, inner: nil), is: bare)
    try coders.expect(Page<LooseCursor>(id: 1, inner: nil), is: bare)
    try coders.expect(Page<PlainCursor>(id: 1, inner: nil), is: bare)
    try coders.expect(Page<Body>(id: 1, inner: nil), is: bare)
    try coders.expect(Page(id: 1, inner: Cursor(next: "b")), is: full)
    try coders.expect(Page(id: 1, inner: PlainCursor(meta: .init(next: "b"))), is: full)
    coders.expectFailure(Page<Cursor>.self, #"{"meta":{"id":1,"next":2}}"#, at: "$.meta.next")
  }

  @Record struct Pair<First: Equatable, Second: Equatable>: Equatable {
    @Flatten let first: First?
    @Flatten let second: Second?
  }

  @Test(arguments: Coders.allCases) func norIsAKeyThatAnotherPartReads(coders: Coders) throws {
    try coders.expect(Beside<Beside<Plain>?>(id: 1, inner: nil), is: #"{"id":1}"#)
    typealias Both = Pair<Beside<Plain>, Beside<Cursor>>
    try coders.expect(
      Both(first: nil, second: Beside(id: 1, inner: Cursor(next: "b"))),
      is: #"{"id":1,"meta":{"next":"b"}}"#)
    coders.expectFailure(Both.self, #"{"id":1}"#, at: "$.pageSize")
    try coders.expect(Pair<Base, PlainBase>(first: nil, second: nil), is: "{}")
  }

  @Record struct Base: Equatable { var owner: String? }
  struct PlainBase: Codable, Equatable { var group: String? }

  @Record struct Address: Equatable {
    let zipCode: String
    let cityName: String
  }

  struct PlainAddress: Codable, Equatable {
    let zipCode: String
    let cityName: String
  }

  @Test(arguments: Coders.allCases) func anOptionalsKeysCountUnderAKeyStrategy(coders: Coders)
    throws
  {
    let json = #"{"id":1,"city_name":"Oslo"}"#
    #expect(throws: DecodingError.self) {
      try coders.decodeConvertingKeys(Beside<Address?>.self, json)
    }
    #expect(throws: DecodingError.self) {
      try coders.decodeConvertingKeys(Beside<PlainAddress?>.self, json)
    }
    #expect(
      try coders.decodeConvertingKeys(Beside<Address?>.self, #"{"id":1,"a_b":2}"#).inner == nil)
  }

  @Test(arguments: Coders.allCases) func claimsHoldForAnyNumberOfMembers(coders: Coders) throws {
    let rest = Dictionary(uniqueKeysWithValues: (0..<300).map { ("k\($0)", JSONValue($0)) })
    let value = Open(rest: rest, inner: Direct(pageSize: 2, next: "b"), id: 1)
    #expect(try coders.decode(Open<Direct>.self, coders.encode(value)) == value)
  }

  /// Falls back to another value when one cannot be written.
  struct Careful: Encodable, Equatable {
    enum Key: CodingKey { case ratio }

    func encode(to encoder: any Encoder) throws {
      var object = encoder.container(keyedBy: Key.self)
      do { try object.encode(Double.nan, forKey: .ratio) } catch {
        try object.encode(0, forKey: .ratio)
      }
    }
  }

  @Test func aFlattenedValueMayCatchAnErrorAndGoOn() throws {
    try Coders.discern.expectWriting(Beside(id: 1, inner: Careful()), gives: #"{"id":1,"ratio":0}"#)
  }
}
