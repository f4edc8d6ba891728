import DiscernJSON
import DiscernTestSupport
import Testing

@Suite struct DecodingFailureTests {
  private struct Order: Decodable {
    struct Row: Decodable {
      let qty: Int
      let unitPrice: Double?
    }

    let rows: [Row]
  }

  @Test func saysWhereAndWhy() throws {
    let failure: DecodingFailure = try #require(
      Coders.discern.failure(Order.self, "{\"rows\": [\n  {\"qty\": 1},\n  {\"qty\":  2.5}]}"))
    #expect(
      failure.localizedDescription == "$.rows[1].qty: expected Int, found 2.5 (line 3, column 12)")
    #expect(
      failure.description
        == "\(failure.localizedDescription)\n    {\"qty\":  2.5}]}\n             ^")
    #expect(DecodingFailure(failure, in: Data()).line == 3)
  }

  @Test(
    arguments: Coders.allCases,
    [
      [#"{"rows":[{"qty":"7"}]}"#, #"$.rows[0].qty: expected Int, found "7" (line 1, column 17)"#],
      [#"{"rows":[{"qty":null}]}"#, "$.rows[0].qty: expected Int, found null (line 1, column 17)"],
      [#"{"rows":[{"é":1},{}]}"#, "$.rows[0].qty: the key is missing (line 1, column 10)"],
      [#"{"é😀":0,"rows":{}}"#, "$.rows: expected an array, found an object (line 1, column 16)"],
      [
        #"{"rows":[{"qty":1,"unit_price":true}]}"#,
        "$.rows[0].unit_price: expected Double, found true (line 1, column 32)",
      ],
    ])
  func explainsAnyDecodersError(coders: Coders, row: [String]) {
    let decoder: JSONDecoder = coders.decoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    #expect(decoder.failure(Order.self, Data(row[0].utf8))?.localizedDescription == row[1])
  }

  @Test func pathsAreInWireSpelling() {
    struct Named: Decodable { let firstName: String }
    let decoder = DiscernDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    #expect(
      decoder.failure([String: Named].self, Data(#"{"a.b":{}}"#.utf8))?.path
        == #"$["a.b"].first_name"#)
    #expect(decoder.failure([String: Int].self, Data(#"{"3":[]}"#.utf8))?.path == #"$["3"]"#)
    #expect(decoder.failure([String: Int].self, Data(#"{"\n\"":[]}"#.utf8))?.path == #"$["\n\""]"#)
  }

  @Test func theExcerptStaysShortAndInert() throws {
    let filler = String(repeating: "1,", count: 100_000)
    let failure: DecodingFailure = try #require(
      Coders.discern.failure([Int].self, "[\(filler)\"\u{9B}\u{202E}\",\(filler)1]"))
    #expect(failure.path == "$[100000]" && failure.column == 200_002)
    #expect(failure.description.count < 300)
    #expect(!failure.description.unicodeScalars.contains { $0 == "\u{9B}" || $0 == "\u{202E}" })
  }

  @Test func wrapsErrorsOfOtherKinds() {
    struct Refusal: LocalizedError { let errorDescription: String? = "not today" }
    let failure = DecodingFailure(Refusal(), in: Data("{}".utf8))
    #expect(failure.localizedDescription == "$: not today")
    #expect(Coders.foundation.failure([Int].self, "[2.5]")?.reason.contains("does not fit") == true)
  }
}
