import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct TaggedUnionTests {
  struct Text: Codable, Equatable { let text: String }
  @Record struct Image: Equatable { let width: Int }

  @Union(tag: "type")
  enum Media: Equatable {
    case text(Text)
    @When("image", "photo") case image(Image)
    case move(dx: Int, dy: Int?)
    case zoom(by: Double = 2, limit: Int? = 8)
    case ping
    @Otherwise case unknown(JSONValue)
  }

  @Test(arguments: Coders.allCases) func codesEachKindOfPayload(coders: Coders) throws {
    try coders.expect(Media.text(Text(text: "a")), is: #"{"type":"text","text":"a"}"#)
    try coders.expect(Media.image(Image(width: 3)), is: #"{"width":3,"type":"image"}"#)
    try coders.expect(Media.move(dx: 1, dy: 2), is: #"{"dx":1,"type":"move","dy":2}"#)
    try coders.expect(Media.move(dx: 1, dy: nil), is: #"{"type":"move","dx":1}"#)
    try coders.expect(Media.ping, is: #"{"type":"ping"}"#)
    #expect(
      try coders.decode(Media.self, #"{"type":"photo","width":3}"#) == .image(Image(width: 3)))
    #expect(try coders.decode(Media.self, #"{"t\u0079pe":"p\u0069ng","at":1}"#) == .ping)
    #expect(try coders.decode(Media.self, #"{"type":"ping","type":"text"}"#) == .ping)
  }

  @Test(arguments: Coders.allCases) func aLabelTakesItsDefault(coders: Coders) throws {
    #expect(try coders.decode(Media.self, #"{"type":"zoom"}"#) == .zoom())
    #expect(try coders.decode(Media.self, #"{"type":"zoom","by":null}"#) == .zoom())
    try coders.expect(Media.zoom(by: 3, limit: nil), is: #"{"type":"zoom","by":3,"limit":null}"#)
    coders.expectFailure(Media.self, #"{"type":"zoom","by":"x"}"#, at: "$.by")
  }

  @Test(arguments: Coders.allCases) func keepsAndReportsAnUnknownTag(coders: Coders) throws {
    let json = #"[{"type":"text","text":"a"},{"type":"place","id":9007199254740993}]"#
    let media: [Media] = try coders.decode([Media].self, json)
    #expect(media.last == .unknown(["type": "place", "id": 9_007_199_254_740_993]))
    #expect(try coders.issues([Media].self, json) == ["unknownTag $[1]"])
    try coders.expectWriting(media, gives: json)
  }

  @Test(arguments: Coders.allCases) func otherwiseHidesNoOtherFault(coders: Coders) {
    coders.expectFailure(Media.self, #"{"type":"text","text":5}"#, at: "$.text")
    coders.expectFailure(Media.self, #"{"type":"move"}"#, at: "$.dx")
    coders.expectFailure([Media].self, #"[{"text":"a"}]"#, at: "$[0].type")
    coders.expectFailure([Media].self, #"["ping"]"#, at: "$[0]")
    coders.expectFailure([Media].self, "[null]", at: "$[0]")
  }

  @Union(tag: "v")
  enum Version: Equatable {
    @When(1) case one
    @When("1") case text
    @When(true) case yes
    @When(false) case no(why: String)
    @When(2, -2) case two(names: [String])
    @When(.null) case null
    @When(.absent) case absent(w: Int)
  }

  @Test(arguments: Coders.allCases) func tellsKindsOfTagApart(coders: Coders) throws {
    try coders.expect(
      [Version.one, .text, .yes, .no(why: "quota"), .two(names: ["a"]), .null, .absent(w: 1)],
      is: #"[{"v":1},{"v":"1"},{"v":true},{"v":false,"why":"quota"},{"v":2,"names":["a"]},"#
        + #"{"v":null},{"w":1}]"#)
    #expect(try coders.decode(Version.self, #"{"v":-2,"names":[]}"#) == .two(names: []))
    #expect(try coders.decode(Version.self, #"{"v":1.0}"#) == .one)
    for tag: String in ["0", "1.5", #""true""#, "{}", "[]", "1e400", "99999999999999999999"] {
      #expect(throws: DecodingError.self) {
        try coders.decode(Version.self, #"{"v":\#(tag),"w":1}"#)
      }
    }
  }

  @Union(tag: "kind")
  enum Shape: Equatable {
    @When(.absent) case box(w: Int)
    case disc(r: Int)
  }

  @Test(arguments: Coders.allCases) func namesAnUnknownTagAndTheKnownOnes(coders: Coders) throws {
    try coders.expect([Shape.box(w: 1), .disc(r: 2)], is: #"[{"w":1},{"kind":"disc","r":2}]"#)
    coders.expectFailure(
      [Shape].self, #"[{"w":1},{"kind":"dsic","r":2}]"#, at: "$[1].kind", saying: "dsic", "disc")
    coders.expectFailure(Shape.self, #"{"kind":null,"w":1}"#, at: "$.kind", saying: "null")
  }

  @Test(arguments: Coders.allCases) func anArrayTagSelectsItsFirstKnownEntry(coders: Coders) throws
  {
    #expect(try coders.decode(Media.self, #"{"type":["new",{},7,"ping","text"]}"#) == .ping)
    #expect(try coders.issues(Media.self, #"{"type":["new"]}"#) == ["unknownTag $"])
  }

  @Union(tag: "type")
  enum Message: Equatable {
    case message(Subtype)
    case hello
  }

  @Union(tag: "subtype", names: .snakeCase)
  enum Subtype: Equatable {
    @When(.absent) case plain(text: String)
    case channelJoin(userID: Int)
    @Otherwise case other(JSONValue)
  }

  @Test(arguments: Coders.allCases) func aPayloadMayBeAUnion(coders: Coders) throws {
    try coders.expect(
      [
        Message.message(.plain(text: "a")), .message(.channelJoin(userID: 1)),
        .message(.other(["type": "message", "subtype": "x"])),
      ],
      is:
        #"[{"type":"message","text":"a"},{"subtype":"channel_join","user_id":1,"type":"message"},"#
        + #"{"type":"message","subtype":"x"}]"#)
  }

  @Union(tag: "op")
  indirect enum Tree<Leaf: Equatable>: Equatable {
    case leaf(value: Leaf)
    case pair(left: Tree, right: Tree)
  }

  @Test(arguments: Coders.allCases) func mayBeGenericAndRecursive(coders: Coders) throws {
    let json: String =
      #"{"op":"pair","left":{"op":"leaf","value":1},"right":{"op":"leaf","value":2}}"#
    try coders.expect(Tree<Int>.pair(left: .leaf(value: 1), right: .leaf(value: 2)), is: json)
    coders.expectFailure(Tree<String>.self, json, at: "$.left.value")
  }

  @Union(tag: "type")
  enum Forgetful: Equatable {
    case ping
    @Otherwise case unknown
  }

  @Test(arguments: Coders.allCases) func aCaseThatKeptNothingIsNotWritten(coders: Coders) throws {
    #expect(try coders.decode(Forgetful.self, #"{"type":"x"}"#) == .unknown)
    #expect(try coders.issues(Forgetful.self, #"{"type":"x"}"#) == ["unknownTag $"])
    coders.expectRefusalToWrite(Forgetful.unknown)
  }
}
