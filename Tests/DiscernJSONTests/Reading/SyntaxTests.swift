import DiscernJSON
import DiscernTestSupport
import Testing

@Suite struct SyntaxTests {
  private struct Empty: Decodable {}

  @Test(arguments: [
    ("{\"a\":1 // note\n}", "comment", "$", 1, 8),
    ("{'a':1}", "single quotes", "$", 1, 2),
    ("{\"a\":[1,\n  NaN]}", "NaN", "$.a[1]", 2, 3),
    ("{\"a\":-Infinity}", "Infinity", "$.a", 1, 7),
    ("{\"a\":{\"b\":\"x", "truncated", "$.a.b", 1, 13),
    ("{\"a\":tru", "truncated", "$.a", 1, 6),
    ("[[1],[2", "truncated", "$[1]", 1, 8),
    ("\n<h1>Back soon</h1>", "expected JSON, got HTML", "$", 2, 1),
    ("data: {}\n\n", "got an event stream; read it as a stream", "$", 1, 1),
    ("{}\r\n{}", "JSON Lines", "$", 2, 1),
    (" ", "empty", "$", 1, 2),
    ("{\"é\":01}", "leading zero", "$.é", 1, 6),
    ("{\"a\":\"\\x\"}", "escape", "$.a", 1, 7),
    ("{\"a\":\"x\ny\"}", "line break", "$.a", 1, 8),
    ("{“a”:1}", "typographic", "$", 1, 2),
    ("{\"a\":1 \"b\":2}", "expected ',' or '}'", "$", 1, 8),
    ("{\"a\":True}", "'True'", "$.a", 1, 6),
  ])
  func namesTheCause(json: String, cause: String, path: String, line: Int, column: Int) throws {
    for coders in Coders.allCases {
      guard let failure: DecodingFailure = coders.failure(Empty.self, json) else {
        // Foundation does not check the values that a model skips.
        #expect(coders == .foundation)
        continue
      }
      #expect(failure.reason.contains(cause))
      #expect(failure.path == path)
      #expect([failure.line, failure.column] == [line, column])
    }
  }

  @Test(
    arguments: [
      [0xE9], [0xC0, 0xAF], [0xED, 0xA0, 0x80], [0xF4, 0x90, 0x80, 0x80], [0xE2, 0x82], [0x80],
      [0xE0, 0x9F, 0xBF], [0xF0, 0x8F, 0xBF, 0xBF],
    ] as [[UInt8]])
  func refusesInvalidUTF8AtEveryOffset(bytes: [UInt8]) {
    for padding in 0..<20 {
      let data = Data(
        "{\"a\":\"\(String(repeating: "x", count: padding))".utf8 + bytes + "\"}".utf8)
      let failure: DecodingFailure? = DiscernDecoder().failure(Empty.self, data)
      #expect(failure?.reason.contains("invalid UTF-8") == true)
      #expect(failure?.column == padding + 7)
    }
  }

  @Test(arguments: [
    String.Encoding.utf8, .utf16BigEndian, .utf16LittleEndian, .utf32BigEndian, .utf32LittleEndian,
  ])
  func readsEveryUnicodeEncoding(encoding: String.Encoding) throws {
    for mark in ["", "\u{FEFF}"] {
      let data: Data = try #require("\(mark)[\"é😀\",\r\n]".data(using: encoding))
      #expect(try DiscernDecoder().decode([String].self, from: data) == ["é😀"])
      #expect(
        try DiscernDecoder().decode(Int.self, from: #require("\(mark)7".data(using: encoding))) == 7
      )
      #expect(DiscernDecoder().failure([Int].self, data)?.column == 2)
      #expect(
        DiscernDecoder().failure([String].self, data.dropLast())?.reason.contains("truncated")
          == true)
    }
  }

  @Test func everyPrefixOfADocumentIsCalledTruncated() {
    let data = Data(#"{"a":[true,false,null,-1.5e+3,"é😀\u00e9\n"],"b":{}}"#.utf8)
    for length in 1..<data.count {
      let reason: String? = DiscernDecoder().failure(Empty.self, data.prefix(length))?.reason
      #expect(reason?.contains("truncated") == true, "\(length)")
    }
  }

  @Test func stringsRoundTripWithAnEscapeAtEveryOffset() throws {
    for special in ["\"", "\\", "/", "\n", "\u{0}", "\u{1F}", "\u{7F}", "é", "😀", "\u{2028}"] {
      for length in 0..<26 {
        let text: String =
          String(repeating: "a", count: length) + special
          + String(repeating: "b", count: length % 11)
        let data: Data = try DiscernEncoder().encode([text: text])
        #expect(try data == JSONEncoder().encode([text: text]))
        #expect(try DiscernDecoder().decode([String: String].self, from: data) == [text: text])
      }
    }
  }

  @Test func halfASurrogatePairIsAnErrorOnlyWhenItIsRead() throws {
    #expect(try Coders.discern.decode(String.self, #""\ud83d\ude00""#) == "😀")
    #expect(Coders.discern.failure(Empty.self, #"{"a":"\ud83d"}"#) == nil)
    #expect(Coders.discern.failure([String: String].self, #"{"a":"\ud83d"}"#)?.path == "$.a")
    #expect(
      Coders.discern.failure([String: Int].self, #"{"\ude00":1}"#)?.reason.contains("surrogate")
        == true)
  }
}
