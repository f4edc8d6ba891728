import DiscernMacros
import DiscernTestSupport
import Testing

/// A flattened `@Otherwise` keeps the whole object, the record's own keys among the rest.
@Suite struct KeptValueTests {
  @Union(tag: "t")
  enum Kind: Equatable {
    case known(size: Int)
    case nested(Subkind)
    @Otherwise case unknown(JSONValue)
  }

  @Union(tag: ["meta", "kind"])
  enum Subkind: Equatable {
    case known
    @Otherwise case unknown(JSONValue)
  }

  @Record struct Base: Equatable { var owner: String? }

  @Record struct Item: Equatable {
    var note: String?
    var t: String?
    @WireKey("new", "old") var renamed: Int?
    @WireKey(["meta", "id"]) var id: Int?
    @Flatten var kind: Kind
    @Flatten var base: Base
    @Extras var rest: [String: JSONValue]
  }

  @Record struct Outer: Equatable {
    var title: String?
    @Flatten var item: Item
  }

  @Test(arguments: Coders.allCases, ["new", "nested"])
  func editsWinOverTheKeptCopy(coders: Coders, tag: String) throws {
    let json = """
      {"k":1,"meta":{"id":7,"kind":"z","x":1},"new":2,"note":"a","owner":"b","t":"\(tag)","title":"c"}
      """
    var value: Outer = try coders.decode(Outer.self, json)
    #expect(try coders.encode(value) == json)

    (value.item.base.owner, value.item.rest["k"], value.item.id) = ("B", 2, 8)
    #expect(
      try coders.encode(value)
        == #"{"k":2,"meta":{"id":8,"kind":"z","x":1},"new":2,"note":"a","owner":"B","t":"\#(tag)","title":"c"}"#
    )

    (value.title, value.item.note, value.item.t, value.item.base.owner) = (nil, nil, nil, nil)
    (value.item.renamed, value.item.id) = (nil, nil)
    #expect(try coders.encode(value) == #"{"k":2,"meta":{"kind":"z","x":1},"t":"\#(tag)"}"#)
  }

  @Test(arguments: Coders.allCases) func anAlternativeKeyDoesNotComeBack(coders: Coders) throws {
    var item: Item = try coders.decode(Item.self, #"{"old":1,"t":"z"}"#)
    #expect(try coders.encode(item) == #"{"new":1,"t":"z"}"#)
    item.renamed = nil
    #expect(try coders.encode(item) == #"{"t":"z"}"#)
  }

  @Union(.keyed)
  enum Keyed: Equatable {
    case count(Int)
    @Otherwise case unknown(JSONValue)
  }

  @Record struct Update: Equatable {
    let id: Int
    @Flatten var change: Keyed?
  }

  @Test(arguments: Coders.allCases) func withNoKeyLeftAnOptionalKeepsNothing(coders: Coders) throws
  {
    let (bare, issues): (Update, [DecodingIssue]) = try coders.report(Update.self, #"{"id":1}"#)
    #expect(bare.change == nil && issues.isEmpty)
    #expect(try coders.decode(Update.self, #"{"id":1,"count":2}"#).change == .count(2))
    #expect(
      try coders.decode(Update.self, #"{"id":1,"z":2}"#).change == .unknown(["id": 1, "z": 2]))
  }

  @Record struct Owned: Equatable {
    @Flatten var kind: Kind
    @Flatten var base: Base?
  }

  @Test(arguments: Coders.allCases) func aFlattenedRecordThatIsNilDoesNotComeBack(coders: Coders)
    throws
  {
    var value = try coders.decode(Owned.self, #"{"owner":"a","t":"z"}"#)
    value.base = nil
    #expect(try coders.encode(value) == #"{"t":"z"}"#)
  }
}
