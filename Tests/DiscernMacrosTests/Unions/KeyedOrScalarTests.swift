import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct KeyedOrScalarTests {
  @Union(.keyedOrScalar)
  enum Mode: Equatable {
    @When("auto", "default") case auto
    case fixed(size: Int)
    case named(String)
  }

  @Union(.keyedOrScalar, names: .snakeCase)
  enum Open: Equatable {
    case notSet
    @Otherwise case unknown(JSONValue)
  }

  @Union(.untagged)
  enum Setting: Equatable {
    case mode(Mode)
    case text(String)
  }

  @Record struct Window: Equatable {
    let id: Int
    @Flatten let mode: Mode
  }

  @Test(arguments: Coders.allCases) func aCaseWithNoPayloadIsAString(coders: Coders) throws {
    try coders.expect(
      [Mode.auto, .fixed(size: 3), .named("a")], is: #"["auto",{"fixed":{"size":3}},{"named":"a"}]"#
    )
    #expect(try coders.decode([Mode].self, #"["default",{"auto":{}}]"#) == [.auto, .auto])
    try coders.expect([Setting.mode(.auto), .text("fixed")], is: #"["auto","fixed"]"#)
  }

  @Test(arguments: Coders.allCases) func flattenedItIsAKey(coders: Coders) throws {
    try coders.expect(Window(id: 1, mode: .auto), is: #"{"id":1,"auto":{}}"#)
  }

  @Test(arguments: Coders.allCases) func unknownTagsAreKeptInEitherForm(coders: Coders) throws {
    let json = #"["not_set","new",{"new":1}]"#
    try coders.expect([Open.notSet, .unknown("new"), .unknown(["new": 1])], is: json)
    #expect(try coders.issues([Open].self, json) == ["unknownTag $[1]", "unknownTag $[2]"])
  }

  @Test(arguments: Coders.allCases) func errorsSayWhatIsMissing(coders: Coders) {
    coders.expectFailure([Mode].self, #"["fixed"]"#, at: "$[0]", saying: "payload of Mode.fixed")
    coders.expectFailure([Mode].self, #"["other"]"#, at: "$[0]", saying: #""other""#, #""auto""#)
    coders.expectFailure([Mode].self, "[1]", at: "$[0]", saying: "a string or an object")
  }
}
