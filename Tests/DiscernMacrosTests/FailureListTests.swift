import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct FailureListTests {
  enum Role: String, Codable { case admin }

  struct Plain: Codable {
    let a: Int
    let b: Int
  }

  @Record struct Address {
    let city: String
    @Check(.length(5...5)) let zip: String
  }

  @Union(tag: "type") enum Contact {
    case post(Address)
    case phone(prefix: Int, number: Int)
  }

  @Record(.array) struct Point { let x, y: Int }

  @Record(unknownKeys: .reject) struct Signup: Validating {
    struct Same: Error {}

    @Check(.length(1...)) let name: String
    let role: Role?
    var age = 18
    @WireKey(["meta", "id"]) let id: Int?
    let contacts: [Contact]?
    let scores: [String: Int]?
    let plain: Plain?
    @Lossy var tags: [Int] = []
    @Embedded var inside: Address?
    let point: Point?

    func validate() throws { if name == "same" { throw Same() } }
  }

  @Record struct Flat {
    let id: Int
    @Flatten let address: Address
  }

  private func paths<Value: Decodable>(
    _ type: Value.Type, _ json: String, by decoder: DiscernDecoder = DiscernDecoder()
  ) -> [String] {
    decoder.failures(type, in: Data(json.utf8)).map(\.path)
  }

  @Test func isEmptyIfItDecodes() {
    #expect(paths(Signup.self, #"{"name":"a","tags":["x"]}"#) == [])
  }

  @Test func givesEachInDocumentOrder() {
    let json = #"""
      {"point": ["", ""], "extra": 1,
       "contacts": [{"type": "post", "zip": "1"}, {"type": "fax"},
         {"type": "phone", "number": "", "prefix": ""}],
       "scores": {"é": "", "b": 1, "c": null}, "plain": {}, "tags": ["x"],
       "inside": "{\"zip\":1}", "meta": 5, "age": "", "role": "king", "name": ""}
      """#
    let failures = DiscernDecoder().failures(Signup.self, in: Data(json.utf8))
    #expect(
      failures.map { "\($0.path) \($0.line ?? 0):\($0.column ?? 0)" } == [
        "$.point[0] 1:12", "$.point[1] 1:16", "$.extra 1:30", "$.contacts[0].city 2:15",
        "$.contacts[0].zip 2:39", "$.contacts[1].type 2:54", "$.contacts[2].number 3:32",
        "$.contacts[2].prefix 3:46", "$.scores.é 4:18", "$.scores.c 4:35", "$.plain.a 4:51",
        "$.inside.city 5:12", "$.inside.zip 5:12", "$.meta 5:35", "$.age 5:45", "$.role 5:57",
        "$.name 5:73",
      ])
    #expect(failures.last?.reason == #"expected .length(1...), found "" of length 0"#)
    #expect(failures.first?.description.hasSuffix("^") == true)
  }

  @Test func goesOnInFlattenedValuesAndAfterValidate() {
    #expect(paths(Flat.self, #"{"zip":1,"id":""}"#) == ["$.city", "$.zip", "$.id"])
    #expect(paths([Signup].self, #"[{"name":"same"},{},3]"#) == ["$[0]", "$[1].name", "$[2]"])
    #expect(paths([Plain].self, #"[{},{"a":1}]"#) == ["$[0].a", "$[1].b"])
  }

  @Test func listsTheDecodersUnknownKeys() {
    let decoder = DiscernDecoder()
    decoder.unknownKeys = .reject
    #expect(
      paths([Address].self, #"[{"x":1,"city":{"y":1},"zip":"12345","z":1}]"#, by: decoder)
        == ["$[0].x", "$[0].city", "$[0].z"])
  }

  @Test func stopsAtTheFirstHundred() {
    let many = Array(repeating: #"{"type":1}"#, count: 5000).joined(separator: ",")
    let found = paths(Signup.self, #"{"point":0,"contacts":[\#(many)],"name":""}"#)
    #expect(found.count == 100 && found.first == "$.point" && found.last == "$.contacts[98].type")
  }

  @Test func badSyntaxIsOneFailure() {
    let failures = DiscernDecoder().failures(Signup.self, in: Data("{\"name\":1,\n]".utf8))
    #expect(failures.map(\.line) == [2])
  }
}
