import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct IndexPathTests {
  @Record struct Completion: Equatable {
    @WireKey(["choices", 0, "text"], "text") let text: String
    @WireKey(["choices", 0, "score"]) var score: Int?
  }

  @Record struct Corners: Equatable {
    @WireKey(["box", 3]) let bottom: Int
    let name: String
    @WireKey(["box", 1]) let top: Int?
  }

  @Test(arguments: Coders.allCases) func anIntegerIsAnIndex(coders: Coders) throws {
    try coders.expect(
      Completion(text: "a", score: 1), is: #"{"choices":[{"text":"a","score":1}]}"#)
    #expect(try coders.decode(Completion.self, #"{"choices":[{"text":"a"},7]}"#).text == "a")
    #expect(try coders.decode(Completion.self, #"{"choices":[],"text":"b"}"#).text == "b")
  }

  @Test(arguments: Coders.allCases) func otherElementsAreWrittenAsNull(coders: Coders) throws {
    try coders.expect(
      Corners(bottom: 4, name: "a", top: 2), is: #"{"box":[null,2,null,4],"name":"a"}"#)
    try coders.expect(
      Corners(bottom: 4, name: "a", top: nil), is: #"{"box":[null,null,null,4],"name":"a"}"#)
  }

  @Test(arguments: Coders.allCases) func errorsFollowThePath(coders: Coders) {
    coders.expectFailure(Completion.self, #"{"choices":[]}"#, at: "$.choices[0]")
    coders.expectFailure(Completion.self, #"{"choices":{}}"#, at: "$.choices", saying: "array")
    coders.expectFailure(Completion.self, #"{"choices":[{"text":1}]}"#, at: "$.choices[0].text")
  }

  @Record struct Edits {
    @WireKey(["v", 0]) var first: Patch<Int> = .absent
    @WireKey(["v", 1]) var second: Patch<Int> = .absent
  }

  @Record struct Shortcut {
    @WireKey(["v", 1]) var second: Int
    var v: [Int]
  }

  @Test(arguments: Coders.allCases) func nullDoesNotStandForAnAbsentPatch(_ coders: Coders) throws {
    try coders.expectWriting(Edits(first: .value(1)), gives: #"{"v":[1]}"#)
    coders.expectRefusalToWrite(Edits(second: .value(2)))
  }

  @Test(arguments: Coders.allCases) func theLaterPropertyWins(_ coders: Coders) throws {
    try coders.expectWriting(Shortcut(second: 9, v: [1, 2]), gives: #"{"v":[1,2]}"#)
  }
}
