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
  func nestedAttemptsTakeNoExponentialTime(coders: Coders) throws {
    let expected: Chain = (0..<40).reduce(.end(0)) { inner, _ in .right(next: inner, right: 1) }
    #expect(try coders.decode(Chain.self, chain(depth: 40, end: "0")) == expected)
    let error: DecodingError? = #expect(throws: DecodingError.self) {
      try coders.decode(Chain.self, chain(depth: 40, end: "true"))
    }
    #expect(String(describing: error).count < 20_000)
  }

  @Record struct Link { @Flatten let step: Step }

  @Union(.untagged)
  indirect enum Step {
    case left(next: Link, left: Int)
    case right(next: Link, right: Int)
    case end(end: Int)
  }

  @Test(.timeLimit(.minutes(5)), arguments: Coders.allCases)
  func norDoAttemptsOnASharedObject(coders: Coders) throws {
    let json: String = chain(depth: 30, end: #"{"end":0}"#)
    try coders.expectWriting(coders.decode(Link.self, json), gives: json)
    #expect(coders.failure(Link.self, chain(depth: 30, end: "{}")) != nil)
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
}
