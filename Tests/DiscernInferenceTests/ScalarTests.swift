import DiscernJSON
import DiscernTestSupport
import Testing

@Suite struct ScalarTests {
  @Test(arguments: [
    ("1", "-2", "Int"), ("9223372036854775807", "-9223372036854775808", "Int64"),
    ("2147483647", "-2147483648", "Int"), ("2147483648", "1", "Int64"),
    ("-2147483649", "1", "Int64"),
    ("1", "9223372036854775808", "UInt64"), ("-1", "9223372036854775808", "Decimal"),
    ("1", "18446744073709551616", "Decimal"), ("1", "2.5", "Double"), ("1.0", "2", "Double"),
    ("-0", "1", "Double"), ("0.30000000000000004", "5e-324", "Double"),
    ("0.1", "0.30000000000000005", "Decimal"), ("0.5", "9007199254740993", "Decimal"),
    ("1.500000000000000000000000", "1", "Double"), ("1e400", "1", "JSONValue"),
    ("1e300", "0.1234567890123456789", "JSONValue"), ("1e99999999999999999999", "1", "JSONValue"),
  ])
  func numbersKeepEveryDigit(first: String, second: String, type: String) throws {
    #expect(try inferredType(of: first, second) == type)
    #expect(try inferredType(of: second, first) == type)
  }

  @Test(arguments: [
    ("2025-03-01T10:00:00Z", "Date"), ("2025-03-01 10:00:00.123456+01", "Date"),
    ("2025-03-01T10:00:00.120000000Z", "Date"), ("2025-03-01T10:00:00.123456789Z", "String"),
    ("2025-03-01", "CalendarDay"), ("2025-02-30", "String"), ("2025-03-01T10:00:00", "String"),
    ("2025-02-30T10:00:00Z", "String"),
    ("2016-12-31T23:59:60Z", "String"), ("9999-12-31T23:59:59.999999Z", "String"),
    ("https://example.com:8080/a%20b?c=d#e", "URL"), (#"http:\/\/example.com"#, "URL"),
    ("https://example.com/{id}", "String"), ("https://example.com/a b", "String"),
    ("https://example.com/100%", "String"), ("https://", "String"), ("/relative", "String"),
  ])
  func stringsBecomeWhatWritesThemBack(text: String, type: String) throws {
    #expect(try inferredType(of: "\"\(text)\"") == type)
    #expect(try inferredType(of: "\"\(text)\"", #""""#) == "String")
  }

  @Test func everyInferredURLSurvivesFoundation() throws {
    var generator: SeededGenerator = SeededGenerator(seed: 3)
    let pieces: [String] = "a B 9 - . .. / // ? # % %2f %zz : :80 @ [ ] ~ + & é xn--".split(
      separator: " "
    ).map(String.init)
    var urls: Int = 0
    for _ in 0..<600 {
      let text: String =
        "https://h" + (0..<4).compactMap { _ in pieces.randomElement(using: &generator) }.joined()
      guard try inferredType(of: "\"\(text)\"") == "URL" else { continue }
      urls += 1
      #expect(URL(string: text)?.absoluteString == text)
    }
    #expect(urls > 50)
  }

  @Test func nullAndAbsenceMakeOptionals() throws {
    #expect(try inferredType(of: "1", "null") == "Int?")
    #expect(try inferredType(of: "[1,null]") == "[Int?]")
    #expect(try infer("{\"a\":1,\"b\":2}\n{\"a\":1}").contains("let b: Int?"))
  }

  @Test func noEvidenceGivesJSONValue() throws {
    #expect(try inferredType(of: "null") == "JSONValue?")
    #expect(try inferredType(of: "[]") == "[JSONValue]")
    #expect(try inferredType(of: "{}") == "[String: JSONValue]")
    #expect(try inferredType(of: "1", "true", "\"a\"", "[]") == "JSONValue")
  }

  @Test func twoKindsMakeAnUntaggedUnion() throws {
    let source: String = try infer("{\"id\":1}\n{\"id\":\"a\"}")
    #expect(
      source.contains(
        "@Union(.untagged)\nenum IntOrString {\n  case int(Int)\n  case string(String)\n}"))
  }

  @Test func datesStayStringsWhereNoWrapperReachesThem() throws {
    let date: String = #""2025-03-01T10:00:00Z""#
    #expect(try infer(#"{"x":[\#(date)]}"#).contains("@ISO8601 var x: [Date]"))
    #expect(try inferredType(of: "[[\(date)]]") == "[[String]]")
    #expect(try infer(date).contains("typealias Root = String"))
  }

  @Test func theFirstOfTwoEqualKeysWins() throws {
    #expect(try infer(#"{"a":1,"\u0061":"x"}"#).contains("struct Root {\n  let a: Int\n}"))
  }

  @Test func halfACharacterIsRefusedWhereverItStands() {
    #expect(throws: DecodingError.self) { try infer(#"["plain","\ud83d"]"#) }
  }
}
