import DiscernModels
import DiscernTestSupport
import Testing

@Suite struct ToleranceTests {
  private struct Person: Codable, Hashable { let id: Int }

  /// Checks that `json` gives `expected` with issues at `paths`, under the wrapper on both decoders
  /// and under `repairs`.
  private func expectLenient<Value: Decodable & Equatable>(
    _ json: String, _ expected: Value, at paths: [String] = ["$"],
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let decoder = DiscernDecoder()
    decoder.repairs = .lenient
    let outcomes: [(value: Value, issues: [DecodingIssue])] =
      try Coders.allCases.map { try $0.report(Lenient<Value>.self, json) }.map {
        ($0.value.wrappedValue, $0.issues)
      }
      + [decoder.decodeWithReport(Value.self, from: json.data)]
    for (value, issues) in outcomes {
      #expect(value == expected, sourceLocation: sourceLocation)
      #expect(
        issues.map(\.path) == paths && issues.allSatisfy { $0.kind == .repaired }, "\(issues)",
        sourceLocation: sourceLocation)
    }
  }

  @Test func lenientRepairsAndReports() throws {
    enum Level: Int, Decodable { case high = 2 }
    try expectLenient(#"["12",12]"#, [12, 12], at: ["$[0]"])
    try expectLenient(#""2.5""#, 2.5)
    try expectLenient(#""19.99""#, Decimal(1999) / 100)
    try expectLenient("9007199254740993", "9007199254740993")
    try expectLenient(
      #"[0,1,"true","false",true]"#, [false, true, true, false, true],
      at: ["$[0]", "$[1]", "$[2]", "$[3]"])
    try expectLenient(#""""#, URL?.none)
    try expectLenient("[]", Person?.none)
    try expectLenient(#""""#, [String]?.none)
    try expectLenient(#""""#, String?.some(""), at: [])
    try expectLenient("[]", [Int]?.some([]), at: [])
    try expectLenient("[]", [String: Int]())
    try expectLenient(#"{"10":"c","2":"b","0":"a"}"#, ["a", "b", "c"])
    try expectLenient(#"{"id":1}"#, [Person(id: 1)])
    try expectLenient(#""7""#, Set([7]), at: ["$", "$"])
    try expectLenient(#"{"a":"1"}"#, ["a": 1], at: ["$.a"])
    try expectLenient(#""2""#, Level.high)
    for date in [#""2025-03-01T10:00:00Z""#, #""1740823200""#] {
      try expectLenient(date, Date(timeIntervalSince1970: 1_740_823_200))
    }
    for coders in Coders.allCases {
      let (date, issues) = try coders.report(Lenient<Date>.self, "1740823200")
      #expect(date.wrappedValue.timeIntervalSince1970 == 1_740_823_200 && issues.count == 1)
    }
  }

  @Test(arguments: Coders.allCases) func lenientNeverInventsAValue(coders: Coders) {
    for json in [#""12x""#, "2.5", #""2.5""#, #""""#, #"" 1""#, #""0x1""#, "true", "null", "[1]"] {
      #expect(coders.failure(Lenient<Int>.self, json) != nil, "\(json)")
    }
    #expect(coders.failure(Lenient<Double>.self, #""nan""#) != nil)
    #expect(coders.failure(Lenient<Bool>.self, "2") != nil)
    #expect(coders.failure(Lenient<String>.self, "true") != nil)
    #expect(coders.failure(Lenient<[Int]>.self, "null") != nil)
    #expect(coders.failure(Lenient<Date>.self, "1740823200000") != nil)
    #expect(
      coders.failure([String: Lenient<[Person]>].self, #"{"to":[{"id":1},{"id":"1"}]}"#)?.path
        == "$.to[1].id")
  }

  private struct Page: Codable, Equatable {
    @Lossy var people: [Person]
    @Lossy var tags: Set<Int>?
    @Lossy var scores: [String: Int]?
    @Lossy var owner: Person?
    @Lossy @Lenient var counts: [Int]?
    @Lossy @ISO8601 var dates: [Date]?
  }

  @Test(arguments: Coders.allCases) func lossyDropsAndReportsWithoutValues(coders: Coders) throws {
    let json = """
      {"code":0,"data":{"people":[{"id":1},{"id":"secret"},null,{"id":2.5}],"tags":[1,"secret"],"scores":{"a b":"secret","c":1},
       "owner":"secret","counts":["1","secret"],"dates":["secret","1970-01-02"]}}
      """
    let (result, issues): (APIResult<Page>, [DecodingIssue]) = try coders.report(
      APIResult<Page>.self, json)
    let expected = Page(
      people: [Person(id: 1)], tags: [1], scores: ["c": 1], counts: [1],
      dates: [Date(timeIntervalSince1970: 86_400)])
    #expect(result == .success(expected))
    #expect(
      issues.map(\.path)
        == [
          "people[1]", "people[2]", "people[3]", "tags[1]", #"scores["a b"]"#, "owner", "counts[0]",
          "counts[1]", "dates[0]",
        ].map { "$.data.\($0)" })
    #expect(issues.count { $0.kind == .dropped } == 8)
    #expect(!issues.contains { $0.message.contains("secret") || $0.message.contains("2.5") })
    #expect(try coders.decode(Page.self, coders.encode(expected)) == expected)
  }

  @Test(arguments: Coders.allCases) func wrappedOptionalsMayBeMissingAndAreLeftOut(coders: Coders)
    throws
  {
    #expect(
      try coders.encode(coders.decode(Page.self, #"{"people":[],"owner":null}"#))
        == #"{"people":[]}"#)
    #expect(coders.failure(Page.self, "{}")?.path == "$.people")
    #expect(coders.failure(Page.self, #"{"people":5}"#)?.path == "$.people")
  }

  @Test(arguments: Coders.allCases) func lossyNeverSwallowsBadSyntax(coders: Coders) {
    #expect(coders.failure(Lossy<[Int]>.self, "[1,01]") != nil)
    #expect(coders.failure(Lossy<[String]>.self, #"["\x"]"#) != nil)
  }

  @Test(arguments: Coders.allCases) func theReportIsCapped(coders: Coders) throws {
    let (value, issues): (Lossy<[Int]>, [DecodingIssue]) = try coders.report(
      Lossy<[Int]>.self, "[\(String(repeating: "true,", count: 3000))1]")
    #expect(value.wrappedValue == [1] && issues.count == 1001 && issues[999].path == "$[999]")
    #expect(issues.last?.message == "2000 more issues are not listed")
  }

  @Test(arguments: Coders.allCases) func reportsAreInWireSpellingAndOmitWhatWasDropped(
    coders: Coders
  ) throws {
    struct Row: Decodable {
      @Lenient var itemCount: Int
      let name: String
    }
    let decoder: JSONDecoder = coders.decoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    let json = #"[{"item_count":"1"},{"item_count":"2","name":""}]"#
    #expect(
      try decoder.decodeWithReport(Lossy<[Row]>.self, from: json.data).issues.map(\.path) == [
        "$[0]", "$[1].item_count",
      ])
  }

  @Test func repairsReachModelsThatCannotBeEdited() throws {
    enum Colour: String, Decodable, CodingKeyRepresentable { case red }
    struct Foreign: Decodable {
      let rows: [[Person]]
      let note: URL?
      let byColour: [Colour: Int]
    }
    let decoder = DiscernDecoder()
    decoder.repairs = [.lenient, .lossy]
    let (value, issues): (Foreign, [DecodingIssue]) = try decoder.decodeWithReport(
      Foreign.self,
      from: #"{"rows":[[{"id":"1"},{}]],"note":"","byColour":{"red":1,"teal":2}}"#.data)
    #expect(value.rows == [[Person(id: 1)]] && value.note == nil && value.byColour == [.red: 1])
    #expect(issues.map(\.path) == ["$.rows[0][0].id", "$.rows[0][1]", "$.note", "$.byColour.teal"])
  }

  @Test(arguments: Coders.allCases) func dateWrappersOverrideTheStrategy(coders: Coders) throws {
    struct Times: Codable, Equatable {
      @ISO8601 var iso: Date
      @UnixTime var seconds: [Date]
      @UnixMilliseconds var milliseconds: Date?
      @Lenient var lenient: Date
      @Lenient @UnixMilliseconds var quoted: Date
    }
    let json: String =
      #"{"iso":"2025-03-01T10:00:00.123Z","lenient":"2025-03-01T10:00:00Z","milliseconds":1740823200123,"quoted":"5","seconds":[0.1,1740823200]}"#
    let times: Times = try coders.decode(Times.self, json)
    #expect(times.iso == times.milliseconds && times.lenient == times.seconds[1])
    #expect(try coders.encode(times) == json.replacingOccurrences(of: "\"5\"", with: "5"))
    #expect(
      try PropertyListDecoder().decode(Times.self, from: PropertyListEncoder().encode(times))
        == times)
  }

  @Test func halfASurrogatePairIsAnErrorForEveryLenientTypeButString() {
    let json = #""\uDDef""#
    #expect(Coders.discern.failure(Lenient<String>.self, json) == nil)
    #expect(Coders.discern.failure(Lenient<Date>.self, json)?.path == "$")
    #expect(Coders.discern.failure(Lenient<Int>.self, json)?.path == "$")
    #expect(Coders.discern.failure(Lenient<JSONValue>.self, json)?.path == "$")
  }

  @Test(arguments: Coders.allCases) func aYearOrADayInDigitsIsNoCountOfSeconds(coders: Coders)
    throws
  {
    #expect(coders.failure([Lenient<Date>].self, #"["2025"]"#)?.path == "$[0]")
    #expect(coders.failure([Lenient<Date>].self, #"["20250301"]"#)?.path == "$[0]")
    #expect(
      try coders.decode(Lenient<Date>.self, #""1740823200""#).wrappedValue.timeIntervalSince1970
        == 1_740_823_200)
  }

  @Test func aDropNamesThePlaceInsideItsElement() throws {
    #expect(
      try Coders.discern.report(Lossy<[Person]>.self, #"[{"id":"x"},5]"#).issues.map(\.description)
        == [
          "$[0]: dropped: at .id: expected Int, found a string",
          "$[1]: dropped: expected an object, found a number",
        ])
  }

  @Test func propertyListsHaveAReportToo() throws {
    let data: Data = try PropertyListEncoder().encode([1, "x"] as JSONValue)
    let (value, issues): (Lossy<[Int]>, [DecodingIssue]) = try PropertyListDecoder()
      .decodeWithReport(Lossy<[Int]>.self, from: data)
    #expect(value.wrappedValue == [1] && issues.map(\.path) == ["$[1]"])
  }

  /// Reads JSON inside a string with a decoder of its own.
  struct Packed: Decodable {
    static let key = CodingUserInfoKey(rawValue: "inner")

    let numbers: [Int]

    init(from decoder: any Decoder) throws {
      let inner = Self.key.flatMap { decoder.userInfo[$0] as? JSONDecoder } ?? JSONDecoder()
      let text = try String(from: decoder)
      numbers = try inner.decode(Lossy<[Int]>.self, from: Data(text.utf8)).wrappedValue
    }
  }

  @Test(arguments: Coders.allCases, [nil] + Coders.allCases)
  func aReportHoldsOnlyItsOwnCall(outer: Coders, inner: Coders?) throws {
    let decoder = outer.decoder()
    let key = try #require(Packed.key)
    decoder.userInfo[key] = inner?.decoder() ?? decoder
    defer { decoder.userInfo = [:] }
    let (value, issues) = try decoder.decodeWithReport(
      Lossy<[Packed]>.self, from: Data(#"["[1,true]",2,"[null]"]"#.utf8))
    #expect(value.wrappedValue.map(\.numbers) == [[1], []])
    #expect(issues.map(\.path) == ["$[1]"])
  }
}
