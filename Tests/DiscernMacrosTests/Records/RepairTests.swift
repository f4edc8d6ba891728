import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct RepairTests {
  @Record struct Defaults: Equatable {
    @Lossy var count = 5
    @Lossy var list = [1]
    @Lossy var optional: Int? = 5
    @Lenient var size = 6
    @Lenient var name = "none"
    @Lenient var words = ["a"]
    @Boxed @Lossy var boxed = 7
  }

  @Record struct Meta: Equatable { var page = 1 }
  struct PlainMeta: Codable, Equatable { let page: Int? }

  @Record struct Response: Equatable {
    @Lenient var meta = Meta(page: 9)
    @Lenient var plain = PlainMeta(page: 9)
    @Lenient @WireKey(["links", "next"]) var next: String?
    @Lenient var flags: [Bool] = []
  }

  @Union(.scalar) enum Level: Equatable {
    case high
    @When("x") case lower
    @When("X") case upper
    @When("ab") case first
    @When("AB") case second
  }

  @Union(tag: "type") enum Tagged: Equatable { case textBlock }
  @Union(tag: "type", content: .namedByTag) enum Named: Equatable { case text(Int) }
  @Union(.keyed) enum Keyed: Equatable { case text(Int) }
  @Union(tag: 0) enum Row: Equatable { case ping }

  struct Loose<Value: Codable>: Codable { @Lenient var value: Value }

  @Test(arguments: Coders.allCases) func aDefaultStandsForABadOrBlankValue(_ coders: Coders) throws
  {
    let json = #"{"count":"x","list":3,"optional":"x","size":"","name":"","words":"","boxed":[]}"#
    #expect(try coders.decode(Defaults.self, json) == Defaults(optional: nil, name: ""))
    #expect(
      try coders.issues(Defaults.self, json) == [
        "dropped $.count", "dropped $.list", "dropped $.optional", "repaired $.size",
        "repaired $.words", "dropped $.boxed",
      ])
    #expect(try coders.issues(Defaults.self, #"{"count":null,"list":[2]}"#) == [])
    coders.expectFailure(Defaults.self, #"{"size":"x"}"#, at: "$.size")
  }

  @Test func theDecodersLenienceDoesTheSame() throws {
    let decoder = DiscernDecoder()
    decoder.repairs = .lenient
    let (metas, issues) = try decoder.decodeWithReport(
      [Meta].self, from: Data(#"[{"page":""},[]]"#.utf8))
    #expect(metas == [Meta(), Meta()] && issues.map(\.path) == ["$[0].page", "$[1]"])
  }

  @Test(arguments: Coders.allCases) func anEmptyArrayIsAnEmptyObject(_ coders: Coders) throws {
    let json = #"{"meta":[],"plain":[],"links":[],"flags":["yes","no"]}"#
    #expect(
      try coders.decode(Response.self, json)
        == Response(meta: Meta(), plain: PlainMeta(page: nil), flags: [true, false]))
    #expect(
      try coders.issues(Response.self, json)
        == ["meta", "plain", "links", "flags[0]", "flags[1]"].map { "repaired $.\($0)" })
    coders.expectFailure(Response.self, #"{"meta":[1]}"#, at: "$.meta")
    coders.expectFailure(Meta.self, "[]", at: "$")
  }

  @Test(arguments: Coders.allCases) func aTagMayHaveAnotherLetterCase(_ coders: Coders) throws {
    func expect<Value: Codable & Equatable>(_ json: String, is value: Value, at path: String) throws
    {
      let (loose, issues) = try coders.report(Loose<Value>.self, #"{"value":\#(json)}"#)
      #expect(loose.value == value && issues.map(\.path) == ["$.value" + path])
      #expect(coders.failure(Value.self, json) != nil)
    }
    try expect(#""HIGH""#, is: Level.high, at: "")
    try expect(#"{"type":"textblock"}"#, is: Tagged.textBlock, at: ".type")
    try expect(#"{"type":"TEXT","text":1}"#, is: Named.text(1), at: ".type")
    try expect(#"{"type":"TEXT","TEXT":1}"#, is: Named.text(1), at: ".type")
    try expect(#"{"Text":1}"#, is: Keyed.text(1), at: ".Text")
    try expect(#"["PING"]"#, is: Row.ping, at: "[0]")
    #expect(try coders.decode(Loose<Level>.self, #"{"value":"X"}"#).value == .upper)
    coders.expectFailure(
      Loose<Level>.self, #"{"value":"Ab"}"#, at: "$.value", saying: "unknown tag")
  }

  @Test func halfOfASurrogatePairIsReplaced() throws {
    let (loose, issues) = try Coders.discern.report(
      Loose<[String]>.self, #"{"value":["a\ud83d","\ude00\ud83d\ude00","\n"]}"#)
    #expect(loose.value == ["a\u{FFFD}", "\u{FFFD}😀", "\n"])
    #expect(issues.map(\.path) == ["$.value[0]", "$.value[1]"])
  }
}
