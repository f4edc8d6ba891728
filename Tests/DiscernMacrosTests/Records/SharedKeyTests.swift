import DiscernMacros
import DiscernTestSupport
import Testing

/// What is written when several parts of one object have a say in a key.
@Suite struct SharedKeyTests {
  @Record struct First { var a = 1 }
  @Record struct Second { var a = 2 }

  struct Both: Encodable {
    func encode(to encoder: any Encoder) throws {
      try First().encode(to: encoder)
      try Second().encode(to: encoder)
    }
  }

  @Record struct AroundBoth: Encodable {
    var id = 0
    @Flatten var both = Both()
  }

  @Union(tag: "type")
  enum TaggedBoth: Encodable { case both(Both) }

  @Union(.keyed)
  enum Content: Equatable {
    @When("text", "body") case text(String)
    case image(String)
    @Otherwise case unknown(JSONValue)
  }

  @Record struct Captioned: Equatable {
    var text: String?
    var body: String?
    @Flatten var content: Content
    @Extras var rest: [String: JSONValue] = [:]
  }

  @Union(tag: "type")
  enum Event: Equatable {
    case known
    @Otherwise case unknown(JSONValue)
  }

  @Union(tag: "kind", content: "detail")
  enum Mark: Equatable { case size(Int?) }

  @Union(.keyed)
  enum Attachment: Equatable {
    case text(String)
    case image(String)
  }

  @Record struct Marked: Equatable {
    @Flatten var event: Event
    @Flatten var mark: Mark?
    @Flatten var content: Attachment?
  }

  @Record struct Renamed {
    @WireKey("name", "user_name") var name: String?
    @Extras var rest: [String: JSONValue]
  }

  @Union(tag: "type")
  enum Holder { case first(First?) }

  @Union(.untagged)
  enum Bare { case nothing }

  @Record struct AroundBare { @Flatten var bare: Bare }

  @Test(arguments: Coders.allCases) func forwardingTwiceWritesAKeyOnce(coders: Coders) throws {
    try coders.expectWriting(AroundBoth(), gives: #"{"id":0,"a":2}"#)
    try coders.expectWriting(TaggedBoth.both(Both()), gives: #"{"type":"both","a":2}"#)
  }

  @Test(arguments: Coders.allCases) func noKeyMayChangeAKeyedCase(coders: Coders) throws {
    coders.expectRefusalToWrite(Captioned(text: "a", content: .image("u")))
    coders.expectRefusalToWrite(Captioned(body: "a", content: .image("u")))
    coders.expectRefusalToWrite(Captioned(text: "a", content: .unknown(["poll": 1])))
    try coders.expectWriting(
      Captioned(content: .unknown(["poll": 1, "image": .null])), gives: #"{"poll":1,"image":null}"#)
    try coders.expect(Captioned(content: .image("u")), is: #"{"image":"u"}"#)
    try coders.expect(
      Captioned(text: "a", content: .text("a"), rest: ["image": "u"]),
      is: #"{"text":"a","image":"u"}"#)
  }

  @Test(arguments: Coders.allCases) func aKeptCopyGivesWayToAnEditedUnion(coders: Coders) throws {
    var marked = try coders.decode(Marked.self, #"{"type":"new","kind":"size","detail":4}"#)
    marked.mark = .size(nil)
    try coders.expectWriting(marked, gives: #"{"type":"new","kind":"size"}"#)
  }

  @Test(arguments: Coders.allCases) func norDoesItBringBackAnOldCase(coders: Coders) throws {
    var marked = try coders.decode(Marked.self, #"{"type":"new","kind":"size","text":"a"}"#)
    (marked.mark, marked.content) = (nil, .image("u"))
    try coders.expectWriting(marked, gives: #"{"type":"new","image":"u"}"#)
    marked.content = nil
    try coders.expectWriting(marked, gives: #"{"type":"new"}"#)
  }

  @Test(arguments: Coders.allCases) func aNilPropertyOwnsItsAlternatives(coders: Coders) throws {
    for keys: JSONEncoder.KeyEncodingStrategy in [.useDefaultKeys, .convertToSnakeCase] {
      try coders.expectWriting(Renamed(rest: ["user_name": "old"]), gives: "{}", keys: keys)
    }
  }

  @Test(arguments: Coders.allCases) func aNullInASharedObjectNamesItsCase(coders: Coders) {
    let values: [(any Encodable, String)] = [
      (Holder.first(nil), "Holder.first"), (AroundBare(bare: .nothing), "Bare.nothing"),
    ]
    for (value, name) in values {
      let error = #expect(throws: EncodingError.self) { try coders.encode(value) }
      #expect(error.map { "\($0)" }?.contains("\(name) is null") == true)
    }
  }
}
