import Testing

@Suite struct DriftTests {
  @Test(arguments: [
    (#"{"a":1}"#, #"{"a":2}"#, []),
    (#"{"a":1}"#, #"{"a":1,"b":"x"}"#, ["$.b: new field (String)"]),
    (#"{"a":1,"b":2}"#, #"{"a":1}"#, ["!$.b: field is gone"]),
    ("{\"a\":1,\"b\":2}\n{\"a\":1}", #"{"a":1}"#, ["$.b: field is gone"]),
    (#"{"a":1,"b":2}"#, "{\"a\":1,\"b\":2}\n{\"a\":1}", ["!$.b: field is sometimes missing"]),
    (#"{"a":1}"#, #"{"a":null}"#, ["!$.a: became null"]),
    ("{\"a\":1,\"b\":2}\n{\"a\":1}", #"{"a":1,"b":null}"#, ["$.b: became null"]),
    (#"{"a":1}"#, #"{"a":"1"}"#, ["!$.a: changed from Int to String"]),
    (#"{"a":1}"#, #"{"a":1.5}"#, ["!$.a: changed from Int to Double"]),
    (#"{"a":1}"#, #"{"a":1.0}"#, ["$.a: changed from Int to Double"]),
    (#"{"a":1.5}"#, #"{"a":1}"#, []),
    (#"{"a":null}"#, #"{"a":1}"#, ["$.a: changed from null to Int"]),
    (#"{"a":"2025-03-01T10:00:00Z"}"#, #"{"a":"soon"}"#, ["!$.a: changed from Date to String"]),
    (#"{"a":"https://example.com"}"#, #"{"a":""}"#, ["!$.a: changed from URL to String"]),
    (#"{"a":[{"b":1}]}"#, #"{"a":[]}"#, []),
    (#"{"a":[{"b":1}]}"#, #"{"a":{"b":1}}"#, ["!$.a: changed from array to object"]),
    (#"{"a":[1]}"#, #"{"a":[null]}"#, ["!$.a[]: became null"]),
    (#"{"1":{"n":1}}"#, #"{"2":{"n":true}}"#, ["!$.*.n: changed from Int to Bool"]),
    (#"[1,"a"]"#, #"["b"]"#, []),
    (#"{"a.b":1}"#, #"{"c":1}"#, [#"!$["a.b"]: field is gone"#, "$.c: new field (Int)"]),
  ])
  func fields(old: String, new: String, changes: [String]) throws {
    #expect(try diff(old, new) == changes)
  }

  private let old: String = #"[{"type":"text","body":"a"},{"type":"image","url":"u","size":1}]"#

  @Test func aNewTagFallsToOtherwise() throws {
    let changes: [String] = try diff(old, #"[{"type":"text","body":"a"},{"type":"poll","x":1}]"#)
    #expect(changes == [#"$[].type: new tag "poll""#, #"$[].type: tag "image" is gone"#])
  }

  @Test func aChangeInsideACaseNamesTheCase() throws {
    let changes: [String] = try diff(old, #"[{"type":"text","body":1},{"type":"image","url":"u"}]"#)
    #expect(
      changes == [
        #"!$[](type="text").body: changed from String to Int"#,
        #"!$[](type="image").size: field is gone"#,
      ])
  }

  @Test func aMissingOrNullTagBreaks() throws {
    #expect(try diff(old, #"[{"body":"a"}]"#).first == "!$[].type: field is gone")
    #expect(try diff(old, #"[{"type":null}]"#).first == "!$[].type: became null")
  }

  @Test func aTypeInsideItselfIsReportedOnce() throws {
    let changes: [String] = try diff(
      #"{"n":1,"children":[{"n":2,"children":[]}]}"#,
      #"{"n":1,"children":[{"n":2,"children":[{"n":"3","children":[{"n":"4","children":[]}]}]}]}"#)
    #expect(changes == ["!$.n: changed from Int to Int or String"])
  }

  @Test func whatBreaksIsJudgedByTheSharedType() throws {
    let changes: [String] = try diff(
      #"{"owner":{"id":1,"mail":"a"},"editor":{"id":2,"mail":null}}"#,
      #"{"owner":{"id":1,"mail":null},"editor":{"id":2,"mail":null}}"#)
    #expect(changes == ["$.owner.mail: became null"])
  }

  @Test func anUntaggedObjectIsComparedWithItsBestFit() throws {
    let shapes = #"[{"title":"a","pages":1},{"lat":1,"lng":2}]"#
    #expect(try diff(shapes, #"[{"lat":3,"lng":4},{"title":"b","pages":2}]"#) == [])
    let changes: [String] = try diff(shapes, #"[{"title":"a","pages":"1"},{"lat":1,"lng":2}]"#)
    #expect(changes == [#"!$[](with "title").pages: changed from Int to String"#])
  }
}
