import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct UntaggedUnionTests {
  @Union(.untagged)
  enum Identifier: Equatable {
    case number(Int)
    case text(String)
  }

  @Union(.untagged)
  enum Either<First: Equatable, Second: Equatable>: Equatable {
    case first(First)
    case second(Second)
  }

  struct Brief: Codable, Equatable { let id: Int }
  struct Loose: Codable, Equatable { var name: String? }
  @Record struct Full: Equatable {
    let id: Int
    let email: String
  }

  @Test(arguments: Coders.allCases) func picksByKindOfValue(coders: Coders) throws {
    try coders.expect([Identifier.number(1), .text("1")], is: #"[1,"1"]"#)
    try coders.expect([Either<Int, Double>.first(1), .second(1.5)], is: "[1,1.5]")
    try coders.expect(
      [Either<String, Brief>.first("a"), .second(Brief(id: 1))], is: #"["a",{"id":1}]"#)
    try coders.expect(Either<URL, [Int]>.second([1]), is: "[1]")
  }

  @Union(.untagged)
  enum FullLast: Equatable {
    case loose(Loose)
    case brief(Brief)
    case full(Full)
  }

  @Union(.untagged)
  enum FullFirst: Equatable {
    case full(id: Int, email: String)
    case brief(id: Int)
    case loose(name: String?)
  }

  @Test(arguments: Coders.allCases) func picksTheBestFit(coders: Coders) throws {
    let json = #"[{"id":1,"email":"a@example.com"},{"id":1},{}]"#
    try coders.expect(
      [FullLast.full(Full(id: 1, email: "a@example.com")), .brief(Brief(id: 1)), .loose(Loose())],
      is: json)
    try coders.expect(
      [FullFirst.full(id: 1, email: "a@example.com"), .brief(id: 1), .loose(name: nil)], is: json)
    #expect(
      try coders.decode(Either<Brief, Brief>.self, #"{"id":1,"x":2}"#) == .first(Brief(id: 1)))
  }

  @Record struct Open: Equatable { @Extras var rest: [String: JSONValue] }

  @Test(arguments: Coders.allCases) func keysTakenWholesaleCountAsUnread(coders: Coders) throws {
    let json = #"{"id":1,"x":2}"#
    #expect(try coders.decode(Either<[String: Int], Brief>.self, json) == .second(Brief(id: 1)))
    #expect(try coders.decode(Either<JSONValue, Brief>.self, json) == .second(Brief(id: 1)))
    #expect(try coders.decode(Either<Open, Brief>.self, json) == .second(Brief(id: 1)))
  }

  @Test(arguments: Coders.allCases) func anInnerUnionCountsOnlyItsWinnersKeys(coders: Coders) throws
  {
    struct Named: Codable, Equatable {
      let id: Int
      let name: String
    }
    let json = #"{"id":1,"name":"a","email":5}"#
    #expect(
      try coders.decode(Either<Either<Full, Brief>, Named>.self, json)
        == .second(Named(id: 1, name: "a")))
  }

  @Test(arguments: Coders.allCases) func givesEachCasesReason(coders: Coders) {
    coders.expectFailure(
      [Either<Brief, [Int]>].self, #"[{"id":"x"}]"#, at: "$[0]", saying: "first", "second", "id",
      "Int")
  }

  @Record struct Repairing: Equatable { @Lenient var id: Int }
  struct Textual: Codable, Equatable { let id: String }

  @Test(arguments: Coders.allCases) func aCleanCaseBeatsARepairedOne(coders: Coders) throws {
    let json = #"{"id":"1"}"#
    #expect(try coders.decode(Either<Repairing, Textual>.self, json) == .second(Textual(id: "1")))
    #expect(try coders.issues(Either<Repairing, Textual>.self, json) == [])
    #expect(try coders.decode(Either<Brief, Repairing>.self, json) == .second(Repairing(id: 1)))
    #expect(try coders.issues(Either<Repairing, Repairing>.self, json) == ["repaired $.id"])
  }

  @Test func aCleanCaseBeatsGlobalRepairs() throws {
    let decoder = DiscernDecoder()
    decoder.repairs = [.lenient, .lossy]
    #expect(
      try decoder.decode([Identifier].self, from: Data(#"["12",12]"#.utf8)) == [
        .text("12"), .number(12),
      ])
  }

  @Union(.untagged)
  enum Setting: Equatable {
    case off
    case level(Int)
    @Otherwise case other(JSONValue)
  }

  @Test(arguments: Coders.allCases) func noPayloadIsNull(coders: Coders) throws {
    try coders.expect([Setting.off, .level(1), .other("x")], is: #"[null,1,"x"]"#)
    #expect(try coders.issues([Setting].self, #"[null,1,"x"]"#) == ["unknownTag $[2]"])
  }

  @Union(.untagged)
  indirect enum Chain: Equatable {
    case left(next: Chain, left: Int)
    case right(next: Chain, right: Int)
    case end(Int)
  }

  @Record struct Holder { @Lossy var chains: [Chain] }

  private func chain(depth: Int, end: String) -> String {
    String(repeating: #"{"right":1,"next":"#, count: depth) + end
      + String(repeating: "}", count: depth)
  }

  @Test(.timeLimit(.minutes(5)), arguments: Coders.allCases)
  func nestedAttemptsTakeNoExponentialTime(coders: Coders) async throws {
    let (isExpected, bad) = await onThread(kilobytes: 8192) {
      let expected: Chain = (0..<40).reduce(.end(0)) { inner, _ in .right(next: inner, right: 1) }
      return (
        Result { try coders.decode(Chain.self, chain(depth: 40, end: "0")) == expected },
        coders.failure(Chain.self, chain(depth: 40, end: "true"))
      )
    }
    #expect(try isExpected.get())
    #expect(String(describing: try #require(bad).underlying).count < 20_000)
  }

  @Record struct Link { @Flatten let step: Step }

  @Union(.untagged)
  indirect enum Step {
    case left(next: Link, left: Int)
    case right(next: Link, right: Int)
    case end(end: Int)
  }

  @Test(.timeLimit(.minutes(5)), arguments: Coders.allCases)
  func norDoAttemptsOnASharedObject(coders: Coders) async throws {
    let json: String = chain(depth: 30, end: #"{"end":0}"#)
    let (written, bad) = await onThread(kilobytes: 8192) {
      (
        Result { try coders.encode(coders.decode(Link.self, json)) },
        coders.failure(Link.self, chain(depth: 30, end: "{}"))
      )
    }
    #expect(
      try Coders.discern.decode(JSONValue.self, written.get())
        == Coders.discern.decode(JSONValue.self, json))
    #expect(bad?.reason.contains("fits no case") == true)
  }

  @Test func aLimitIsNotSwallowed() {
    let decoder = DiscernDecoder()
    decoder.limits.maxDepth = 8
    let json = Data(#"{"chains":[\#(chain(depth: 9, end: "0"))]}"#.utf8)
    #expect(throws: DecodingError.self) { try decoder.decode(Holder.self, from: json) }
    #expect(throws: DecodingError.self) { try decoder.decode(Setting.self, from: json) }
  }

  @Union(.untagged)
  indirect enum Endless {
    case again(Endless)
    @Otherwise case other(JSONValue)
  }

  @Union(tag: "type")
  indirect enum Circular {
    case again(Circular)
    case end
  }

  @Test(arguments: Coders.allCases) func aUnionOfItselfEndsInAnError(coders: Coders) {
    #expect(throws: DecodingError.self) { try coders.decode(Endless.self, "1") }
    #expect(throws: DecodingError.self) { try coders.decode(Circular.self, #"{"type":"again"}"#) }
  }

  struct PlainA: Codable, Equatable { var a: String? }
  struct PlainB: Codable, Equatable { var b: String? }
  @Record struct DirectA: Equatable { var a: String? }
  @Record struct DirectB: Equatable { var b: String? }
  @Record struct Around<Inner: Equatable>: Equatable { let inner: Inner }

  /// Reads its one element with an unkeyed container.
  struct First<Element: Codable & Equatable>: Codable, Equatable {
    let element: Element

    init(from decoder: any Decoder) throws {
      var container = try decoder.unkeyedContainer()
      element = try container.decode(Element.self)
    }

    func encode(to encoder: any Encoder) throws { try [element].encode(to: encoder) }
  }

  private func expectSecond<A: Codable & Equatable, B: Codable & Equatable>(
    _: A.Type, _: B.Type, _ json: String, _ coders: Coders,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    try coders.expect(
      Either<A, B>.second(coders.decode(B.self, json)), is: json, sourceLocation: sourceLocation)
  }

  @Test(arguments: Coders.allCases) func unreadKeysCountAtEveryDepth(coders: Coders) throws {
    try expectSecond([PlainA].self, [PlainB].self, #"[{"b":"1"}]"#, coders)
    try expectSecond([[DirectA?]].self, [[DirectB?]].self, #"[[null,{"b":"1"}]]"#, coders)
    try expectSecond([String: PlainA].self, [String: DirectB].self, #"{"k":{"b":"1"}}"#, coders)
    try expectSecond(Around<PlainA>.self, Around<PlainB>.self, #"{"inner":{"b":"1"}}"#, coders)
    try expectSecond(First<PlainA>.self, First<PlainB>.self, #"[{"b":"1"}]"#, coders)
    try expectSecond(
      [Either<DirectA, PlainA>].self, [Either<DirectA, PlainB>].self, #"[{"b":"1"}]"#, coders)
    try expectSecond(JSONValue.self, [PlainB].self, #"[{"b":"1"}]"#, coders)
  }

  @Test(arguments: Coders.allCases) func inATieTheCaseThatKeepsTheKeysWins(coders: Coders) throws {
    let json = #"{"k":"v"}"#
    try expectSecond(PlainA.self, [String: String].self, json, coders)
    try expectSecond(DirectA.self, JSONValue.self, json, coders)
    try expectSecond([DirectA].self, [Open].self, "[\(json)]", coders)
    #expect(try coders.decode(Either<[String: String], JSONValue>.self, json) == .first(["k": "v"]))
    #expect(try coders.decode(Either<PlainA, JSONValue>.self, "{}") == .first(PlainA()))
  }

  @Test(arguments: Coders.allCases) func aStringMayStandForAFloat(coders: Coders) throws {
    let decoder = coders.decoder()
    decoder.nonConformingFloatDecodingStrategy = .convertFromString(
      positiveInfinity: "+Inf", negativeInfinity: "-Inf", nan: "NaN")
    #expect(
      try decoder.decode([Either<Double, String>].self, from: Data(#"["-Inf","a",1]"#.utf8))
        == [.first(-.infinity), .second("a"), .first(1)])
  }

  @Union(.untagged)
  indirect enum Tree: Equatable {
    case number(Double)
    case full(Full)
    case text(String)
    case list([Tree])
  }

  @Test(.timeLimit(.minutes(5)), arguments: Coders.allCases)
  func manyValuesDeepDownDecode(coders: Coders) async {
    let leaves = Array(repeating: #""a",1"#, count: 2000).joined(separator: ",")
    let json = String(repeating: "[", count: 200) + leaves + String(repeating: "]", count: 200)
    let written = await onThread(kilobytes: 16_384) {
      try? coders.encode(coders.decode(Tree.self, json))
    }
    #expect(written == json)
  }

  struct Outcome: Decodable, Equatable {
    var path: [String]?

    init(from decoder: any Decoder) {
      do { _ = try Full(from: decoder) } catch DecodingError.keyNotFound(let key, _) {
        path = (decoder.codingPath + [key]).map(\.stringValue)
      } catch {}
    }
  }

  @Test(arguments: Coders.allCases) func aModelsOwnCodeGetsRealErrors(coders: Coders) throws {
    let value = try coders.decode(Either<Full, Around<Outcome>>.self, #"{"inner":{"id":1}}"#)
    guard case .second(let around) = value else { throw CancellationError() }
    #expect(around.inner.path == ["inner", "email"])
  }
}
