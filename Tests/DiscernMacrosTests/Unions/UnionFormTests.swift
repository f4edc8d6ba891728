import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct UnionFormTests {
  @Union(tag: "sport", content: "detail")
  enum Workout: Equatable {
    case run(km: Int)
    case laps([Int])
    case note(String?)
    case rest
    @Otherwise case other(JSONValue)
  }

  @Test(arguments: Coders.allCases) func contentStandsBesideTheTag(coders: Coders) throws {
    try coders.expect(
      [Workout.run(km: 4), .rest, .laps([1]), .other(["sport": "swim", "detail": 1])],
      is: #"[{"detail":{"km":4},"sport":"run"},{"sport":"rest"},{"sport":"laps","detail":[1]},"#
        + #"{"sport":"swim","detail":1}]"#)
    try coders.expect(Workout.note(nil), is: #"{"sport":"note"}"#)
    #expect(try coders.decode(Workout.self, #"{"sport":"note","detail":null}"#) == .note(nil))
    #expect(try coders.decode(Workout.self, #"{"sport":"rest","detail":{}}"#) == .rest)
    coders.expectFailure(Workout.self, #"{"sport":"laps"}"#, at: "$.detail")
    coders.expectFailure(Workout.self, #"{"sport":"run","detail":{"km":"x"}}"#, at: "$.detail.km")
  }

  @Union(tag: ["meta", "kind"], content: ["meta", "a.b"])
  enum Deep: Equatable {
    case count(Int)
  }

  @Union(tag: ["meta", "kind"])
  enum Inner: Equatable {
    case sized(meta: [String: JSONValue], n: Int)
    @When(.absent) case bare(n: Int)
  }

  @Test(arguments: Coders.allCases) func anArrayIsAPathAndAStringOneKey(coders: Coders) throws {
    try coders.expect(Deep.count(1), is: #"{"meta":{"kind":"count","a.b":1}}"#)
    coders.expectFailure(Deep.self, #"{"meta":{"kind":"count","a.b":[]}}"#, at: #"$.meta["a.b"]"#)
    coders.expectFailure(Deep.self, #"{"meta":{}}"#, at: "$.meta.kind")
    coders.expectFailure(Deep.self, #"{"meta":1}"#, at: "$.meta")
    try coders.expect(Inner.bare(n: 1), is: #"{"n":1}"#)
    try coders.expectWriting(
      Inner.sized(meta: ["id": 7], n: 1), gives: #"{"meta":{"kind":"sized","id":7},"n":1}"#)
  }

  @Union(tag: "type", content: .namedByTag, names: .snakeCase)
  enum Block: Equatable {
    case toDo(isDone: Bool)
    @When("text", "paragraph") case text(String)
    case divider
  }

  @Test(arguments: Coders.allCases) func theTagMayNameTheContent(coders: Coders) throws {
    try coders.expect(
      [Block.toDo(isDone: true), .text("a")],
      is: #"[{"type":"to_do","to_do":{"is_done":true}},{"text":"a","type":"text"}]"#)
    #expect(try coders.decode(Block.self, #"{"type":"paragraph","paragraph":"a"}"#) == .text("a"))
    #expect(try coders.decode(Block.self, #"{"type":"divider","divider":{}}"#) == .divider)
    #expect(try coders.decode(Block.self, #"{"type":"divider"}"#) == .divider)
    coders.expectFailure(Block.self, #"{"type":"to_do","text":"a"}"#, at: "$.to_do")
  }

  @Union(.keyed)
  enum Update: Equatable {
    case message(text: String)
    @When("poll", "quiz") case poll(Int)
    case editedPost(String?)
    case ping
    @Otherwise case other(JSONValue)
  }

  @Test(arguments: Coders.allCases) func aKeySelectsTheCase(coders: Coders) throws {
    try coders.expect(
      [Update.message(text: "a"), .poll(1), .editedPost(nil), .ping, .other(["new": 1])],
      is: #"[{"message":{"text":"a"}},{"poll":1},{"editedPost":null},{"ping":{}},{"new":1}]"#)
    let several = #"[{"id":1,"poll":1,"message":{"text":"a"}},{"message":null,"quiz":2}]"#
    #expect(try coders.decode([Update].self, several) == [.message(text: "a"), .poll(2)])
    #expect(try coders.issues([Update].self, #"[{"poll":null},{}]"#).count == 2)
    #expect(
      try coders.decodeConvertingKeys(Update.self, #"{"edited_post":"a"}"#) == .editedPost("a"))
    try coders.expectWriting(
      Update.editedPost("a"), gives: #"{"edited_post":"a"}"#, keys: .convertToSnakeCase)
    coders.expectFailure(Update.self, #"{"quiz":"x"}"#, at: "$.quiz")
  }

  @Union(.keyed)
  enum Hook: Equatable {
    case push(commits: Int)
    case count(Int)
    case ping
  }

  @Test(arguments: Coders.allCases) func aTagMayComeFromOutside(coders: Coders) throws {
    func read<Value: Decodable>(_ json: String, tag: String) throws -> Value {
      try coders.decoder().decode(Value.self, from: Data(json.utf8), tag: tag)
    }
    #expect(try read(#"{"commits":2,"count":1}"#, tag: "push") == Hook.push(commits: 2))
    #expect(try read("3", tag: "count") == Hook.count(3))
    #expect(try read(#"{"zen":"a"}"#, tag: "ping") == Hook.ping)
    #expect(try read(#"{"poll":1}"#, tag: "new") == Update.other(["poll": 1]))
    #expect(throws: DecodingError.self) { try read(#"{"count":1}"#, tag: "new") as Hook }
    coders.expectFailure(Hook.self, #"{"new":1}"#, at: "$", saying: "push", "count", "ping")
  }

  @Union(.keyed)
  enum Outer: Equatable {
    case hook(Hook)
  }

  @Test(arguments: Coders.allCases) func anOutsideTagIsUsedOnce(coders: Coders) throws {
    let json = Data(#"{"count":1}"#.utf8)
    #expect(try coders.decoder().decode(Outer.self, from: json, tag: "hook") == .hook(.count(1)))
  }

  @Union(.scalar, names: .screamingSnakeCase)
  enum Status: Hashable {
    case inProgress
    @When("DONE", "closed") case done
    @When(.null) case unset
    @Otherwise case other(String)
  }

  @Union(.scalar)
  enum Level: Equatable {
    @When(0) case low
    @Otherwise case other(Int)
  }

  @Test(arguments: Coders.allCases) func aScalarIsItsOwnTag(coders: Coders) throws {
    let json = #"["IN_PROGRESS","DONE",null,"NEW"]"#
    try coders.expect([Status.inProgress, .done, .unset, .other("NEW")], is: json)
    #expect(try coders.issues([Status].self, json) == ["unknownTag $[3]"])
    #expect(try coders.decode(Status.self, #""closed""#) == .done)
    try coders.expect([Level.low, .other(7)], is: "[0,7]")
    coders.expectFailure([Status].self, "[1]", at: "$[0]")
    coders.expectFailure([Level].self, #"["0"]"#, at: "$[0]")
  }

  @Test func worksInPropertyLists() throws {
    struct All: Codable, Equatable {
      var media: [TaggedUnionTests.Media] = [
        .text(.init(text: "a")), .move(dx: 1, dy: nil), .ping, .unknown(["type": "x", "n": 1]),
      ]
      var versions: [TaggedUnionTests.Version] = [.one, .yes, .text, .absent(w: 1)]
      var workouts: [Workout] = [.run(km: 4), .rest, .laps([1])]
      var deep: Deep = .count(1)
      var blocks: [Block] = [.toDo(isDone: true), .divider]
      var updates: [Update] = [.message(text: "a"), .poll(1), .ping]
      var statuses: [Status] = [.done, .other("NEW")]
      var ids: [UntaggedUnionTests.Identifier] = [.number(1), .text("1")]
    }
    let data: Data = try PropertyListEncoder().encode(All())
    #expect(try PropertyListDecoder().decode(All.self, from: data) == All())
  }

  @Union(.scalar)
  enum Volume: Equatable {
    @When(1) case low
    @When("2") case high
    @When(false) case off
    @Otherwise case other(Int)
  }

  @Test(arguments: Coders.allCases) func aLenientScalarIsRepairedIntoAKnownTag(coders: Coders)
    throws
  {
    let (levels, issues): (Lenient<[Volume]>, [DecodingIssue]) = try coders.report(
      Lenient<[Volume]>.self, #"[1,"1",2,"false",3]"#)
    #expect(levels.wrappedValue == [.low, .low, .high, .off, .other(3)])
    #expect(issues.map(\.kind) == [.repaired, .repaired, .repaired, .unknownTag])
    #expect(try coders.decode(Volume.self, "2") == .other(2))
  }
}
