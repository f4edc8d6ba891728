import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct UnknownKeyTests {
  struct Plain: Codable { let a: Int }

  @Record(unknownKeys: .reject) struct Config {
    let port: Int
    let version = 1
    @WireKey(["tls", "on"], "secure") let isSecure: Bool?
    @Flatten let plain: Plain?
  }

  @Record(names: .snakeCase, unknownKeys: .report) struct Noted { let userID: Int }
  @Record(unknownKeys: .ignore) struct Relaxed { let a: Int }
  @Record(unknownKeys: .reject) struct Empty {}

  @Union(tag: "type") enum Tagged {
    case config(Config)
    @Otherwise case other
  }

  @Union(.untagged) enum Either {
    case plain([Plain])
    case text([String])
    case config(Config)
  }

  @Record(unknownKeys: .reject) struct Wrapping { @Flatten let tagged: Tagged }

  @Record struct Open {
    @Extras var rest: [String: JSONValue]
    @Lossy var lossy: [Plain] = []
    @Embedded var inside: Plain?
    let either: Either?
    let tagged: Tagged?
    let relaxed: Relaxed?
    let byName: [String: Plain]?
  }

  @Test(arguments: Coders.allCases) func aRecordRejectsThem(_ coders: Coders) throws {
    let known = #""port":1,"version":{"x":1},"tls":{"on":true},"secure":false,"a":2"#
    #expect(try coders.decode(Config.self, "{\(known)}").port == 1)
    #expect(coders.failure(Tagged.self, #"{"type":"config",\#(known)}"#) == nil)
    #expect(coders.failure(Wrapping.self, #"{"type":"new","b":1}"#) == nil)
    coders.expectFailure(Config.self, #"{"port":1,"prot":2}"#, at: "$.prot", saying: "unknown")
    coders.expectFailure(Wrapping.self, #"{"type":"config","port":1,"b":1}"#, at: "$.b")
    coders.expectFailure(Empty.self, #"{"b":1}"#, at: "$.b")
  }

  @Test(arguments: Coders.allCases) func aRecordReportsThem(_ coders: Coders) throws {
    #expect(
      try coders.issues([Noted].self, #"[{"a":1,"user_id":1,"b":{"c":1}}]"#) == [
        "dropped $[0].a", "dropped $[0].b",
      ])
  }

  private func unknown<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> [String] {
    let decoder = DiscernDecoder()
    decoder.unknownKeys = .report
    return try decoder.decodeWithReport(type, from: Data(json.utf8)).issues
      .filter { $0.kind == .dropped && $0.message.contains("unknown") }.map(\.path)
  }

  @Test func theDecoderReportsThemAtEveryDepth() throws {
    #expect(
      try unknown([Plain].self, #"[{"x":{"y":1},"a":1},{"a":2,"z":0}]"#) == ["$[0].x", "$[1].z"])
    #expect(try unknown(Noted.self, #"{"user_id":1,"x":1}"#) == ["$.x"])
    #expect(try unknown(JSONValue.self, #"{"a":[{"b":1}]}"#) == [])
    #expect(
      try unknown(APIResult<NoContent>.self, #"{"code":0,"message":"","data":{"a":1}}"#) == [])
    let json = #"""
      {"kept": {"x": 1}, "lossy": [{"x": 1}, {"a": 1, "y": 1}], "inside": "{\"a\":1,\"i\":1}",
       "either": [{"a": 1, "e": 1}], "tagged": {"type": "new", "x": 1}, "relaxed": {"a": 1, "x": 1},
       "byName": {"k": {"a": 1, "n": 1}}}
      """#
    #expect(
      try unknown(Open.self, json) == [
        "$.inside.i", "$.lossy[1].y", "$.either[0].e", "$.byName.k.n",
      ])
  }

  @Test func theDecoderRejectsThem() {
    struct Named: Decodable { let userName: String }
    let decoder = DiscernDecoder()
    decoder.unknownKeys = .reject
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    #expect(decoder.failure(Named.self, Data(#"{"user_name":"a"}"#.utf8)) == nil)
    let failure = decoder.failure([Named].self, Data(#"[{"user_name":"a","user_age":1}]"#.utf8))
    #expect(
      failure?.localizedDescription == "$[0].user_age: the key is unknown (line 1, column 30)")
  }
}
