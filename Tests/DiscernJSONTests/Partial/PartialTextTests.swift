import DiscernJSON
import DiscernTestSupport
import Testing

/// How text that arrives in pieces is scanned.
@Suite struct PartialTextTests {
  private func snapshots(of text: String) throws -> [JSONValue] {
    var partial = PartialDecoder<JSONValue>()
    var seen: [JSONValue] = []
    for byte in text.utf8 {
      try partial.append(Data([byte]))
      if let value = try partial.current(), value != seen.last { seen.append(value) }
    }
    return seen
  }

  @Test func aStringGrowsByWholeScalars() throws {
    #expect(try snapshots(of: #""é\n\ud83d\ude00😀""#) == ["", "é", "é\n", "é\n😀", "é\n😀😀"])
    #expect(try snapshots(of: #""\\ud83d"#).last == #"\ud83d"#)
  }

  @Test func otherScalarsAndKeysAppearWhenComplete() throws {
    #expect(try snapshots(of: "[12.5e1,true ,-3") == [[], [125], [125, true]])
    #expect(try snapshots(of: #"{"ab":null,"cd":1"#) == [[:], ["ab": .null]])
    #expect(try snapshots(of: "12") == [])
  }

  @Test func aNumberAtTheRootEndsWithTheText() throws {
    var partial = PartialDecoder<Int>()
    try partial.append("12")
    #expect(try partial.current() == nil && partial.finish() == 12)
  }

  @Test func aByteOrderMarkIsSkipped() throws {
    #expect(try snapshots(of: "\u{FEFF}\r\n[1]") == [[], [1]])
  }

  @Test func anotherEncodingIsNamed() throws {
    var partial = PartialDecoder<[Int]>()
    let error = #expect(throws: DecodingError.self) {
      try partial.append(#require("[1]".data(using: .utf16)))
    }
    #expect("\(error as Any)".contains("UTF-16"))
  }

  /// The last byte of each is the first that no text could make JSON of.
  @Test(arguments: [
    "x", "[1 2", "[01", "[-0.5e+x", "[1.,", "[-]", "{1", #"{"a"1"#, #"{"a":}"#, "[tx", "[nulll",
    "[,",
    #"["\q"#, #"["\u12g"#, "[\"a\n", "[]]", "{} {", "[1}", "`", "1,",
  ])
  func badSyntaxThrowsFromTheAppendThatBringsIt(text: String) throws {
    var partial = PartialDecoder<JSONValue>()
    for byte in text.utf8.dropLast() { try partial.append(Data([byte])) }
    let before = try partial.current()
    let error = try #require(throws: DecodingError.self) {
      try partial.append(String(text.suffix(1)))
    }
    let failure = DecodingFailure(error, in: partial.data)
    #expect(failure.line == 1 && failure.column != nil && !failure.reason.contains("truncated"))
    #expect(failure.description == Coders.discern.failure(JSONValue.self, text)?.description)
    #expect(throws: DecodingError.self) { try partial.append("]") }
    #expect(throws: DecodingError.self) { try partial.finish() }
    #expect(try before == nil || partial.current() != nil)
  }

  @Test(
    arguments: [
      [0xC0], [0xFF], [0x80], [0xE0, 0x80], [0xED, 0xA0], [0xF4, 0x90], [0xE2, 0x82, 0x41],
    ] as [[UInt8]])
  func invalidUTF8ThrowsAtOnce(bytes: [UInt8]) throws {
    var partial = PartialDecoder<String>()
    try partial.append(Data([0x22] + bytes.dropLast()))
    #expect(throws: DecodingError.self) { try partial.append(Data(bytes.suffix(1))) }
  }

  @Test func anErrorHasItsLineAndColumn() throws {
    var partial = PartialDecoder<JSONValue>()
    try partial.append("{\n  \"a\": [1,\n")
    let error = try #require(throws: DecodingError.self) { try partial.append("   oops]") }
    #expect(
      DecodingFailure(error, in: partial.data).localizedDescription
        == "$.a[1]: expected a value, found 'oops' (line 3, column 4)")
  }

  @Test func aCodeBlockIsNamed() {
    #expect(
      Coders.discern.failure(JSONValue.self, "```json\n{}\n```")?.reason
        == "expected JSON, got a Markdown code block")
  }

  @Test func aCutAnswerThrowsFromFinish() throws {
    var partial = PartialDecoder<[String]>()
    try partial.append(#"["a","b"#)
    let error = try #require(throws: DecodingError.self) { try partial.finish() }
    #expect(DecodingFailure(error, in: partial.data).reason.contains("truncated"))
    try partial.append(#""]"#)
    #expect(try partial.finish() == ["a", "b"])
  }

  @Test func theDecodersLimitsHold() throws {
    let decoder = DiscernDecoder()
    decoder.limits = JSONLimits(maxDepth: 3, maxBytes: 8)
    var deep = PartialDecoder<JSONValue>(using: decoder)
    try deep.append("[[[")
    #expect(throws: DecodingError.self) { try deep.append("[") }
    var long = PartialDecoder<String>(using: decoder)
    try long.append("\"1234567")
    #expect(throws: DecodingError.self) { try long.append("8") }
    #expect(long.data.count == 8)
  }

  @Test func aCopyGoesOnByItself() throws {
    var one = PartialDecoder<[Int]>()
    try one.append("[1,")
    var other = one
    try one.append("2]")
    try other.append("3,4]")
    #expect(try one.current() == [1, 2] && other.current() == [1, 3, 4])
  }

  /// The scan in pieces and the scan of a whole text agree on what is JSON, and on its value.
  @Test func randomTextsInRandomPiecesAgreeWithDecode() throws {
    let words = [
      "[", "]", "{", "}", ",", ":", "\"", #""k":"#, #""é\u00e9""#, "\\", "0", "12", "-", ".5", "e3",
      "true", "null", " ", "\n    ", "[1,]", #"{"a":{"b":[]},}"#, #""0123456789abcdefghij""#,
    ]
    var random = SeededGenerator(seed: 13)
    var valid = 0
    for _ in 0..<4000 {
      let inner = (0..<Int.random(in: 0...4, using: &random)).compactMap { _ in
        words.randomElement(using: &random)
      }
      let data = Data("[\(inner.joined())]".utf8)
      let whole = try? DiscernDecoder().decode(JSONValue.self, from: data)
      var (partial, rest) = (PartialDecoder<JSONValue>(), data[...])
      let snapshot: JSONValue?? = try? {
        while !rest.isEmpty {
          let piece = rest.prefix(Int.random(in: 1...5, using: &random))
          rest = rest.dropFirst(piece.count)
          try partial.append(piece)
          _ = try partial.current()
        }
        return try partial.current()
      }()
      let failure = DiscernDecoder().failure(JSONValue.self, data)
      if failure?.reason.contains("truncated") == true {
        #expect(snapshot != nil, "\(inner)")
      } else {
        #expect(snapshot.flatMap { $0 } == whole, "\(inner)")
      }
      if whole != nil { valid += 1 }
    }
    #expect(valid > 1000)
  }
}
