import DiscernMacros
import DiscernTestSupport
import Testing

/// The tag is written exactly once, and a payload that cannot stand beside it is refused.
@Suite struct TagWritingTests {
  @Union(tag: "op")
  enum Command<Payload> {
    @When("move", "shift") case move(Payload)
  }

  struct Plain<Op: Codable>: Codable {
    let dx: Int
    let op: Op?
  }

  @Record struct Direct<Op> {
    let dx: Int
    let op: Op?
  }

  @Test(arguments: Coders.allCases, [nil, "move", "shift"])
  func thePayloadsOwnTagStands(coders: Coders, op: String?) throws {
    let json = #"{"op":"\#(op ?? "move")","dx":3}"#
    try coders.expectWriting(Command.move(Plain(dx: 3, op: op)), gives: json)
    try coders.expectWriting(Command.move(Direct(dx: 3, op: op)), gives: json)
    var members: [String: JSONValue] = ["dx": 3]
    members["op"] = op.map { JSONValue(stringLiteral: $0) }
    try coders.expectWriting(Command.move(members), gives: json)
  }

  @Test(arguments: Coders.allCases) func refusesAnotherTag(coders: Coders) {
    coders.expectRefusalToWrite(Command.move(Plain(dx: 3, op: "jump")))
    coders.expectRefusalToWrite(Command.move(Direct(dx: 3, op: "jump")))
    coders.expectRefusalToWrite(Command.move(Direct(dx: 3, op: 1)))
    coders.expectRefusalToWrite(Command.move(["op": ["a": 1]]))
  }

  @Test(arguments: Coders.allCases) func refusesAPayloadThatIsNoObject(coders: Coders) {
    coders.expectRefusalToWrite(Command.move(1))
    coders.expectRefusalToWrite(Command.move("a"))
    coders.expectRefusalToWrite(Command.move([1]))
    coders.expectRefusalToWrite(Command.move(Date()))
    coders.expectRefusalToWrite(Command<JSONValue>.move([1, 2]))
  }

  struct Empty: Codable {}

  struct Silent: Encodable {
    func encode(to encoder: any Encoder) {}
  }

  @Test(arguments: Coders.allCases) func anEmptyPayloadLeavesTheTag(coders: Coders) throws {
    try coders.expectWriting(Command.move(Empty()), gives: #"{"op":"move"}"#)
    try coders.expectWriting(Command.move(Silent()), gives: #"{"op":"move"}"#)
    try coders.expectWriting(Command.move([String: Int]()), gives: #"{"op":"move"}"#)
  }

  struct Stamp: Codable {
    let sentAt: Date
    let blob: Data
    let price: Decimal
    let link: URL?
    let byName: [String: Double]
  }

  @Test(arguments: Coders.allCases) func thePayloadKeepsTheCodersStrategies(coders: Coders) throws {
    let encoder: JSONEncoder = coders.encoder()
    encoder.dateEncodingStrategy = .secondsSince1970
    encoder.keyEncodingStrategy = .convertToSnakeCase
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    let stamp = Stamp(
      sentAt: Date(timeIntervalSince1970: 5), blob: Data([1]), price: Decimal(11) / 10,
      link: URL(string: "a:b/c"), byName: ["aB": 0.5])
    #expect(
      try encoder.text(of: Command.move(stamp))
        == #"{"blob":"AQ==","by_name":{"aB":0.5},"link":"a:b/c","op":"move","price":1.1,"sent_at":5}"#
    )
  }

  @Union(tag: "item_kind", names: .snakeCase)
  enum Item: Equatable {
    case giftCard(Card)
    case coupon(percentOff: Int)
    @Otherwise case other(JSONValue)
  }

  struct Card: Codable, Equatable { let faceValue: Int }

  @Test(arguments: Coders.allCases) func findsTheTagUnderAKeyStrategy(coders: Coders) throws {
    let json: String =
      #"[{"item_kind":"gift_card","face_value":5},{"percent_off":9,"item_kind":"coupon"},"#
      + #"{"item_kind":"new_thing","unit_price":1}]"#
    let items: [Item] = [
      .giftCard(Card(faceValue: 5)), .coupon(percentOff: 9),
      .other(["item_kind": "new_thing", "unit_price": 1]),
    ]
    #expect(try coders.decodeConvertingKeys([Item].self, json) == items)
    try coders.expectWriting(items, gives: json, keys: .convertToSnakeCase)
  }

  struct AnyKey: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }
    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  @Test(arguments: Coders.allCases) func findsTheTagUnderACustomStrategy(coders: Coders) throws {
    let decoder: JSONDecoder = coders.decoder()
    decoder.keyDecodingStrategy = .custom { path in
      AnyKey(stringValue: path.last?.stringValue == "FV" ? "faceValue" : "other")
    }
    let json = Data(#"{"item_kind":"gift_card","FV":5}"#.utf8)
    #expect(try decoder.decode(Item.self, from: json) == .giftCard(Card(faceValue: 5)))
  }

  struct Echo: Codable, Equatable { let itemKind: String }

  @Union(tag: "item_kind")
  enum Echoing: Equatable {
    case echo(Echo)
  }

  @Test(arguments: Coders.allCases) func seesATagThatAStrategySpells(coders: Coders) throws {
    let json = #"{"item_kind":"echo"}"#
    #expect(try coders.decodeConvertingKeys(Echoing.self, json) == .echo(Echo(itemKind: "echo")))
    try coders.expectWriting(
      Echoing.echo(Echo(itemKind: "echo")), gives: json, keys: .convertToSnakeCase)
  }

  @Test func refusesAnotherTagThatAStrategySpells() {
    let encoder = DiscernEncoder()
    encoder.keyEncodingStrategy = .convertToSnakeCase
    #expect(throws: EncodingError.self) { try encoder.encode(Echoing.echo(Echo(itemKind: "x"))) }
  }
}
