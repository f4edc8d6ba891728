import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct RowTests {
  enum Side: String, Codable { case buy }

  @Record(.array) struct Candle: Equatable {
    let time: Int
    let open: Double
    let note: String?
  }

  @Record(.array) struct Trade: Equatable {
    let side: Side?
    @UnixTime var time: Date
    @Lenient @Check(.range(0...)) var price: Double
    var size = 1
    var limit: Int? = 5
  }

  @Record(.array) struct Edits: Equatable {
    let first: Patch<Int>
    let second: Patch<Int>
  }

  @Union(tag: 0, names: .snakeCase)
  enum Frame: Equatable {
    case chat(room: String, text: String)
    case ping
    case lastCandle(Candle)
    @When(2) case event(String, [Int], limit: Int = 3, String?)
    @Otherwise case unknown(JSONValue)
  }

  @Union(tag: 0) enum Closed { case ping }

  @Union(.untagged) enum Either: Equatable {
    case candle(Candle)
    case frame(Frame)
    case text(String)
  }

  @Record struct Flat { @Flatten let candle: Candle }

  @Test(arguments: Coders.allCases) func aRecordIsItsPropertiesInOrder(_ coders: Coders) throws {
    try coders.expect(Candle(time: 1, open: 2.5, note: nil), is: "[1,2.5]")
    try coders.expect([Candle(time: 1, open: 2.5, note: "a")], is: #"[[1,2.5,"a"]]"#)
    #expect(try coders.decode(Candle.self, "[1,2.5,null]").note == nil)
    let time = Date(timeIntervalSince1970: 9)
    try coders.expect(Trade(side: nil, time: time, price: 2, limit: nil), is: "[null,9,2,1,null]")
    #expect(
      try coders.decode(Trade.self, #"["buy",9,"2"]"#) == Trade(side: .buy, time: time, price: 2))
    try coders.expect(Edits(first: .null, second: .absent), is: "[null]")
    coders.expectRefusalToWrite(Edits(first: .absent, second: .value(1)))
  }

  @Test(arguments: Coders.allCases) func aWrongLengthSaysSo(_ coders: Coders) {
    coders.expectFailure(
      [Candle].self, "[[1]]", at: "$[0]", saying: "too short", "2 to 3 elements, found 1")
    coders.expectFailure(Candle.self, #"[1,2,"a",4]"#, at: "$", saying: "too long", "found 4")
    coders.expectFailure(Candle.self, #"[1,"a"]"#, at: "$[1]", saying: "expected Double")
    coders.expectFailure(Candle.self, "{}", at: "$", saying: "expected an array")
    coders.expectFailure(Trade.self, "[null,1,-1]", at: "$[2]", saying: ".range(0.0...)")
    coders.expectFailure(Trade.self, #"["sell",1,1]"#, at: "$[0]")
    coders.expectFailure(Frame.self, #"["chat","a"]"#, at: "$", saying: "too short", "3 elements")
    coders.expectFailure(Frame.self, #"["ping",1]"#, at: "$", saying: "too long", "1 element,")
    coders.expectFailure(Frame.self, #"["chat","a",1]"#, at: "$[2]")
    coders.expectFailure(Frame.self, "[]", at: "$", saying: "an empty array")
    coders.expectFailure(Closed.self, #"["pong"]"#, at: "$[0]", saying: "unknown tag")
  }

  @Test(arguments: Coders.allCases) func aUnionStartsWithItsTag(_ coders: Coders) throws {
    try coders.expect(Frame.chat(room: "a", text: "hi"), is: #"["chat","a","hi"]"#)
    try coders.expect(Frame.ping, is: #"["ping"]"#)
    try coders.expect(
      Frame.lastCandle(Candle(time: 1, open: 2, note: nil)), is: #"["last_candle",[1,2]]"#)
    try coders.expect(Frame.event("s", [1], limit: 4, "x"), is: #"[2,"s",[1],4,"x"]"#)
    #expect(try coders.decode(Frame.self, #"[2,"s",[]]"#) == .event("s", [], nil))
    try coders.expect(Frame.unknown(["new", 1]), is: #"["new",1]"#)
    #expect(try coders.issues([Frame].self, #"[["new"]]"#) == ["unknownTag $[0]"])
  }

  @Test(arguments: Coders.allCases) func composes(_ coders: Coders) throws {
    try coders.expect(
      [Either.candle(Candle(time: 1, open: 2, note: nil)), .frame(.ping), .text("a")],
      is: #"[[1,2],["ping"],"a"]"#)
    coders.expectRefusalToWrite(Flat(candle: Candle(time: 1, open: 2, note: nil)))
    coders.expectFailure(Flat.self, "{}", at: "$", saying: "expected an array")
  }

  @Test func worksInAPropertyList() throws {
    let frames = [
      Frame.chat(room: "a", text: "b"), .lastCandle(Candle(time: 1, open: 2, note: nil)),
    ]
    #expect(
      try PropertyListDecoder().decode([Frame].self, from: PropertyListEncoder().encode(frames))
        == frames)
  }
}
