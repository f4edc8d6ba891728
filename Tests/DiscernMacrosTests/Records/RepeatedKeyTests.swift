import DiscernMacros
import DiscernTestSupport
import Testing

/// The first of two equal keys wins, and the second is never dropped in silence.
@Suite struct RepeatedKeyTests {
  struct Plain: Codable { let a: Int }
  @Record struct Direct { let a: Int }
  @Record struct Open { @Extras var rest: [String: JSONValue] }
  @Record(unknownKeys: .reject) struct Strict { let a: Int }
  @Record struct Call { @Embedded var arguments: Direct }
  @Union(tag: "a") enum Tagged { @When(1) case one }

  private func rejection(_ type: (some Decodable).Type, _ json: String) -> String? {
    let decoder = DiscernDecoder()
    decoder.unknownKeys = .reject
    return decoder.failure(type, Data(json.utf8)).map { "\($0.path): \($0.reason)" }
  }

  @Test(arguments: Coders.allCases) func isReportedWhateverReadsIt(coders: Coders) throws {
    func expectIssue<Value: Decodable>(_: Value.Type) throws {
      #expect(try coders.issues([Value].self, #"[{"a":1},{"a":1,"a":2}]"#) == ["dropped $[1].a"])
      #expect(rejection(Value.self, #"{"a":1,"a":2}"#) == "$.a: the key comes twice")
    }
    try expectIssue(Plain.self)
    try expectIssue(Direct.self)
    try expectIssue(Open.self)
    try expectIssue(Tagged.self)
    try expectIssue(JSONValue.self)
    try expectIssue([String: Int].self)
    #expect(
      try coders.issues(Call.self, #"{"arguments":"{\"a\":1,\"a\":2}"}"#)
        == ["dropped $.arguments.a"])
  }

  @Test(arguments: Coders.allCases) func alsoInAnotherSpelling(coders: Coders) throws {
    for json in [#"{"\u00e9":1,"e\u0301":2}"#, #"{"é":1,"\u00e9":2}"#] {
      let (value, issues) = try coders.report([String: Int].self, json)
      #expect(value == ["é": 1] && issues.map(\.kind) == [.dropped])
      #expect(rejection([String: Int].self, json) != nil)
    }
    let many = (0..<300).map { "\"k\($0 % 299)\":1" }.joined(separator: ",")
    #expect(try coders.issues(JSONValue.self, "{\(many)}") == ["dropped $.k0"])
  }

  @Test func alsoWhenOnlyTheDictionarysKeysAreEqual() throws {
    let json = #"{"1":"a","01":"b"}"#
    let (value, issues) = try Coders.discern.report([Int: String].self, json)
    #expect(
      value == [1: "a"] && issues.map(\.description) == [#"$["01"]: dropped: the key comes twice"#])
    #expect(rejection([Int: String].self, json) == #"$["01"]: the key comes twice"#)
    #expect(try Coders.discern.issues([Int: String].self, #"{"1":"a","1":"b"}"#).count == 1)
    #expect(try Coders.discern.issues([Double: Int].self, "[1.5,1,1.5,2]") == ["dropped $"])
  }

  @Test func aRecordThatRejectsKeysRejectsIt() {
    Coders.discern.expectFailure(
      Strict.self, #"{"a":1,"a":2}"#, at: "$.a", saying: "comes twice", "column 12")
  }

  @Test func failuresListsEachOnce() {
    let decoder = DiscernDecoder()
    decoder.unknownKeys = .reject
    let json = Data(#"[{"a":1,"a":2},{"a":"x","b":1},{"a":1,"a":2}]"#.utf8)
    #expect(
      decoder.failures([Direct].self, in: json).map(\.path)
        == ["$[0].a", "$[1].a", "$[1].b", "$[2].a"])
  }
}
