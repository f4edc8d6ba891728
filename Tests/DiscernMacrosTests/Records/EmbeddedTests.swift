import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct EmbeddedTests {
  @Record struct Arguments: Equatable {
    let cityName: String
    @Lossy var days: [Int] = []
  }

  @Record struct Call: Equatable { @Embedded var arguments: Arguments }

  struct PlainCall: Codable, Equatable {
    @Embedded var list: [Int]?
    @Embedded var patch: Patch<Int> = .absent
  }

  @Record struct Stacked: Equatable {
    @Lossy @Embedded var outer: [Int]?
    @Embedded @Lossy var inner: [Int]?
    @Lenient @Embedded var blank: Arguments?
    @Embedded @ISO8601Day var days: [Date] = []
    @Embedded @Lossy var fallback = 7
  }

  @Record struct Nest: Equatable { @Embedded @Boxed var inner: Nest? }

  @Test(arguments: Coders.allCases) func readsAndWritesAString(_ coders: Coders) throws {
    try coders.expect(
      Call(arguments: Arguments(cityName: "a/\"", days: [1])),
      is: #"{"arguments":"{\"cityName\":\"a/\\\"\",\"days\":[1]}"}"#)
    try coders.expect(PlainCall(), is: "{}")
    try coders.expect(PlainCall(list: [1], patch: .null), is: #"{"list":"[1]","patch":null}"#)
    try coders.expect(PlainCall(patch: .value(2)), is: #"{"patch":"2"}"#)
    #expect(try coders.decode(PlainCall.self, #"{"list":null}"#) == PlainCall())
  }

  @Test(arguments: Coders.allCases) func pathsGoOnIntoIt(_ coders: Coders) throws {
    coders.expectFailure(
      [Call].self, #"[{"arguments":"{\"cityName\":5}"}]"#, at: "$[0].arguments.cityName",
      saying: "expected String, found 5", "line 1, column 15")
    coders.expectFailure(
      Call.self, #"{"arguments":"{}"}"#, at: "$.arguments.cityName", saying: "missing")
    coders.expectFailure(
      Call.self, #"{"arguments":"{\"a\" 1}"}"#, at: "$.arguments", saying: "no valid JSON",
      "column 6")
    coders.expectFailure(Call.self, #"{"arguments":{}}"#, at: "$.arguments", saying: "an object")
    #expect(
      try coders.issues(Call.self, #"{"arguments":"{\"cityName\":\"\",\"days\":[1,null]}"}"#)
        == ["dropped $.arguments.days[1]"])
  }

  @Test(arguments: Coders.allCases) func stacksInEitherOrder(_ coders: Coders) throws {
    let json = #"{"outer":"[","inner":"[","blank":"","days":"[\"1970-01-02\"]","fallback":"x"}"#
    #expect(
      try coders.decode(Stacked.self, json) == Stacked(days: [Date(timeIntervalSince1970: 86_400)]))
    #expect(
      try coders.issues(Stacked.self, json)
        == ["dropped $.outer", "dropped $.inner", "repaired $.blank", "dropped $.fallback"])
  }

  @Test func takesTheStrategiesOfDiscernsCoders() throws {
    let (decoder, encoder) = (DiscernDecoder(), DiscernEncoder())
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    encoder.keyEncodingStrategy = .convertToSnakeCase
    encoder.outputFormatting = .prettyPrinted
    let call = Call(arguments: Arguments(cityName: "a"))
    #expect(try encoder.text(of: call).contains(#""{\"city_name\":\"a\",\"days\":[]}""#))
    #expect(try decoder.decode(Call.self, from: encoder.encode(call)) == call)
  }

  @Test func countsTowardTheLimits() throws {
    let nest = Nest(inner: Nest(inner: Nest()))
    let data = try DiscernEncoder().encode(nest)
    let (decoder, encoder) = (DiscernDecoder(), DiscernEncoder())
    (decoder.limits.maxDepth, encoder.limits.maxDepth) = (3, 3)
    #expect(try decoder.decode(Nest.self, from: encoder.encode(nest)) == nest)
    (decoder.limits.maxDepth, encoder.limits.maxDepth) = (2, 2)
    #expect(decoder.failure(Nest.self, data)?.path == "$.inner.inner")
    #expect(throws: EncodingError.self) { try encoder.encode(nest) }
    decoder.limits = JSONLimits(maxBytes: data.count + 5)
    #expect(decoder.failure(Nest.self, data)?.reason.contains("limit") == true)
    decoder.limits = JSONLimits(maxDepth: 2)
    #expect(decoder.failure(Stacked.self, Data(#"{"outer":"[[1]]"}"#.utf8))?.path == "$.outer")
  }

  @Test(arguments: Coders.allCases) func anEncodingErrorHasTheWholePath(_ coders: Coders) {
    struct Holder: Encodable { @Embedded var values: [Double] }
    let error = #expect(throws: EncodingError.self) {
      try coders.encode(Holder(values: [1, .nan]))
    }
    guard case .invalidValue(_, let context) = error else { return }
    #expect(context.codingPath.map(\.stringValue) == ["values", "Index 1"])
  }
}
