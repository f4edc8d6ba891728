// swift-format-ignore-file
// These declarations are written in the ways that people write them, not in the project's style.

import DiscernMacros
import DiscernTestSupport
import Testing

@Record private struct FilePrivate: Equatable { private(set) var a = 1; private var b = [String: Int]() }

/// Names that the generated code uses too.
public enum Shadowing {
  struct Decoder {}; struct Encoder {}; struct Error {}; struct Decodable {}; struct Encodable {}

  @usableFromInline @Record struct Inlined { let a: Int }

  enum Sibling { static let seven = 7 }

  @Union(.keyed) public enum Only<Value> { case one(value: Value, count: Int = 1) }

  @Record public struct Locals: Equatable {
    public let fields, input, output: Int
    let `self`: Int, `default`: Int, `two words`: Int
    @Lenient var `class`: Int
  }

  @Union(tag: "t") package enum Labels: Equatable {
    static let fields = Sibling.seven
    case near(at: Int = Sibling.seven)
    case `default`(union: Int, fields: Int = fields, `in`: Int, `inout`: Int), none, some(value0: Int)
  }
}

@Suite struct DeclarationStyleTests {
  @Test(arguments: Coders.allCases) func namesClashWithNothing(coders: Coders) throws {
    let locals = #"{"fields":1,"input":2,"output":3,"self":4,"default":5,"two words":6,"class":7}"#
    try coders.expectWriting(coders.decode(Shadowing.Locals.self, locals), gives: locals)
    #expect(
      try coders.decode(Shadowing.Labels.self, #"{"t":"default","union":1,"in":2,"inout":3}"#)
        == .default(union: 1, fields: 7, in: 2, `inout`: 3))
    try coders.expect([Shadowing.Labels.none, .some(value0: 1)], is: #"[{"t":"none"},{"t":"some","value0":1}]"#)
    #expect(try coders.decode(Shadowing.Labels.self, #"{"t":"near"}"#) == .near(at: 7))
    try coders.expectWriting(
      coders.decode(Shadowing.Only<Int>.self, #"{"one":{"value":2}}"#), gives: #"{"one":{"value":2,"count":1}}"#)
    try coders.expectWriting(Shadowing.Inlined(a: 1), gives: #"{"a":1}"#)
    try coders.expect(FilePrivate(), is: #"{"a":1,"b":{}}"#)
  }

  @Record fileprivate struct Busy: Equatable {
    static let shared = "}"
    /* let hidden: Int /* nested */ */
    var x, y: Int
    let version = 2
    var observed = 0 { didSet { x += 100 } }
    var sum: Int { x + y }
    lazy var cached = "\(x) \("\"")"
    var forced: Int!
    #if os(Windows)
    let absent: NoSuchType
    #else
    let present: Bool
    #endif
    func encode(to count: Int) {}
  }

  @Test(arguments: Coders.allCases) func codesWhatSynthesisWould(coders: Coders) throws {
    let busy = try coders.decode(Busy.self, #"{"x":1,"y":2,"version":9,"observed":3,"present":true}"#)
    #expect(busy == Busy(x: 1, y: 2, observed: 3, present: true))
    try coders.expectWriting(busy, gives: #"{"x":1,"y":2,"version":2,"observed":3,"present":true}"#)
  }

  @Record struct Nothing: Equatable {}

  @Record struct NothingHere: Equatable {
    #if os(Windows)
    let a: Int
    #endif
  }

  @Union(.scalar) enum Platform: String, CaseIterable {
    #if os(Windows)
    @When("native") case windows
    #else
    @When("native") case unix
    #endif
    case web
  }

  @Test(arguments: Coders.allCases) func followsConditions(coders: Coders) throws {
    try coders.expect(Nothing(), is: "{}")
    try coders.expect(NothingHere(), is: "{}")
    try coders.expect([Platform.unix, .web], is: #"["native","web"]"#)
    coders.expectFailure(Nothing.self, "1", at: "$")
  }

  struct ReadOnly: Decodable, Equatable {}
  struct WriteOnly: Encodable {}
  @Record struct Reading: Decodable { let a: ReadOnly }
  @Union(.keyed) enum Writing: Encodable { case a(WriteOnly) }
  @Record struct Page<Item, Marker> { let items: [Item] }

  struct Outer<Value: Identifiable> {
    @Record struct Reference { let id: Value.ID }
  }
  struct Thing: Identifiable { let id: Int }

  @Test(arguments: Coders.allCases) func eachDirectionStandsAlone(coders: Coders) throws {
    #expect(try coders.decode(Reading.self, #"{"a":{}}"#).a == ReadOnly())
    try coders.expectWriting(Writing.a(WriteOnly()), gives: #"{"a":{}}"#)
    #expect(try coders.decode(Page<ReadOnly, Thing>.self, #"{"items":[{}]}"#).items.count == 1)
    try coders.expectWriting(Page<WriteOnly, Thing>(items: [WriteOnly()]), gives: #"{"items":[{}]}"#)
    #expect(try coders.decode(Outer<Thing>.Reference.self, #"{"id":1}"#).id == 1)
  }

  @Record struct Aging { @available(*, deprecated) var old = 1 }

  @Union(.scalar) enum Fading {
    @available(*, deprecated, message: "Use new.") case old
    case new
  }

  @available(macOS 13, iOS 16, *)
  @MainActor @Record struct Isolated { var a = 1 }

  @Test(arguments: Coders.allCases) func attributesCauseNoWarning(coders: Coders) throws {
    try coders.expectWriting(coders.decode(Aging.self, #"{"old":2}"#), gives: #"{"old":2}"#)
    try coders.expectWriting(coders.decode(Fading.self, #""old""#), gives: #""old""#)
    try coders.expectWriting(coders.decode(Isolated.self, #"{"a":2}"#), gives: #"{"a":2}"#)
  }
}
