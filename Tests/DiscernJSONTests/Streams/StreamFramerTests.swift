import DiscernJSON
import DiscernTestSupport
import Testing

/// What a framer makes of some bytes.
private struct Framed: Equatable {
  var frames: [StreamFrame] = []
  var error: FramingError?
  var format: StreamFormat?

  var texts: [String] { frames.map { String(decoding: $0.data, as: UTF8.self) } }

  init(_ pieces: [Data], by fresh: StreamFramer, finishes: Bool = true) {
    var framer: StreamFramer = fresh
    do {
      for piece: Data in pieces {
        framer.push(piece)
        while let frame: StreamFrame = try framer.next() { frames.append(frame) }
      }
      if finishes { framer.finish() }
      while let frame: StreamFrame = try framer.next() { frames.append(frame) }
    } catch {
      self.error = error
    }
    format = framer.format
  }
}

/// Frames the bytes whole, and checks that every split in two, and single bytes, give the same,
/// also when whole elements are scanned in one step.
private func frame(
  _ data: Data, by framer: StreamFramer = StreamFramer(),
  sourceLocation: SourceLocation = #_sourceLocation
) -> Framed {
  let whole = Framed([data], by: framer)
  let splits: [[Data]] =
    data.indices.map { [data[..<$0], data[$0...]] } + [data.map { Data([$0]) }]
  var scanning = framer
  scanning.scanLimits = JSONLimits(maxDepth: 3)
  let differing: [Data]? = splits.first {
    Framed($0, by: framer) != whole || Framed($0, by: scanning) != whole
  }
  #expect(differing == nil, "\(Array(data))", sourceLocation: sourceLocation)
  return whole
}

private func frame(
  _ text: String, by framer: StreamFramer = StreamFramer(),
  sourceLocation: SourceLocation = #_sourceLocation
) -> Framed {
  frame(Data(text.utf8), by: framer, sourceLocation: sourceLocation)
}

@Suite struct StreamFramerTests {
  @Test(arguments: ["\n", "\r\n", "\r"])
  func linesEndInAnyWay(ending: String) {
    let framed: Framed = frame(
      ["{\"a\":1}", "", " \t", "\"é\u{2028}\"", "3"].joined(separator: ending))
    #expect(framed.format == .jsonLines)
    #expect(framed.texts == ["{\"a\":1}", "\"é\u{2028}\"", "3"])
    #expect(framed.frames.map(\.line) == [1, 4, 5])
    #expect(framed.frames.map(\.number) == [1, 2, 3])
  }

  @Test func arrayElementsKeepTheirPlaces() {
    let framed: Framed = frame(
      #" [ {"k":"]}\"\\","né€😀 long enough":[[],{}]}, "a,]" ,-1.5e3,"# + "\n\t[1,\n  2],null,\n] \n"
    )
    #expect(
      framed.texts == [
        #"{"k":"]}\"\\","né€😀 long enough":[[],{}]}"#, #""a,]""#, "-1.5e3", "[1,\n  2]", "null",
      ])
    #expect(framed.frames.map(\.line) == [1, 1, 1, 2, 3])
    #expect(framed.frames.map(\.column) == [4, 47, 54, 2, 6])
    #expect(framed.error == nil)
  }

  @Test(arguments: [
    ("[1,2", ["1"], "cut off"), ("[{},", ["{}"], "cut off"), ("[{}", ["{}"], "cut off"),
    ("[1 2]", ["1"], "expected ',' or ']'"), ("[1,,2]", ["1"], "expected an element"),
    ("[1]\n[2]", ["1"], ".jsonLines"), ("[1,\"a\n\"]", ["1"], "string is not closed"),
    ("{}", [], "expected an array"), ("<html>", [], "HTML"), (" ", [], "no content"),
  ])
  func brokenArraysNameTheCause(text: String, before: [String], cause: String) {
    let framed: Framed = frame(text, by: StreamFramer(format: .array))
    #expect(framed.texts == before)
    #expect(framed.error?.message.contains(cause) == true, "\(framed)")
    #expect(framed.error?.number == before.count + 1)
  }

  @Test func wholeElementsComeWithTheirTapes() {
    let long = String(repeating: "é😀", count: 9)
    let text = "[{\"\(long)\":1} , [\n\"\(long)\",\r\n\t\"é\"],3,[[[[]]]],{\"a\":x},{}]"
    #expect(
      frame(text).frames.map { [$0.line, $0.column] } == [
        [1, 2], [1, 29], [3, 7], [3, 9], [3, 18], [3, 26],
      ])
    var framer = StreamFramer()
    framer.scanLimits = JSONLimits(maxDepth: 3)
    let scanned = [text, "{\"a\":1}{}\n{\r\"a\":1}\n"].map {
      Framed([Data($0.utf8)], by: framer).frames.map { $0.document != nil }
    }
    #expect(scanned == [[true, true, false, false, false, true], [true, true, false]])
  }

  @Test func eventsFollowTheStandard() {
    let framed: Framed = frame(
      "\u{FEFF}: hi\r\n\r\ndata:{\"t\":\r\ndata: \"é\"}\r\n\r\nevent: a\nid: 7\nDATA: no\ndata:  1\n\n"
        + "event: lost\n\nid: x\0\nretry: 1s\ndata: 2\rdata\r\rid\ndata: 3\n\ndata:\n\n"
        + "data: [DONE]\n\ndata: 4\n\n")
    #expect(framed.texts == ["{\"t\":\n\"é\"}", " 1", "2\n", "3"])
    #expect(framed.frames.map(\.event) == ["message", "a", "message", "message"])
    #expect(framed.frames.map(\.id) == [nil, "7", "7", nil])
    #expect(framed.frames.map(\.line) == [3, 9, 15, 19])
    #expect(framed.error == nil)
  }

  @Test func theLastEventMustShowThatItIsWholeOnlyOnAConnection() {
    var connection = StreamFramer()
    connection.requiresClosedEvents = true
    #expect(frame("data: 1\n\ndata: 2").texts == ["1", "2"])
    #expect(frame("data: 1\n\ndata: 2", by: connection).texts == ["1"])
    #expect(frame("data: 1\n\ndata: 2", by: connection).error?.kind == .truncated)
    #expect(frame("data: 1\n\ndata: [DONE]", by: connection).error == nil)
  }

  @Test(arguments: [
    "1\n", "{}", "1\r", "[{}", "[\"a\"", "[[1]", "[1,", "data:1\n\n", "data:1\r\r", "data:1\r\n\r",
  ])
  func anElementIsReadyAtItsLastByte(text: String) {
    let data = Data(text.utf8)
    #expect(Framed([data], by: StreamFramer(), finishes: false).frames.count == 1)
    #expect(Framed([data.dropLast()], by: StreamFramer(), finishes: false).frames.isEmpty)
  }

  @Test(
    arguments: [
      ("error: quota", nil, .jsonLines), ("\nid: 1\n", nil, .serverSentEvents),
      ("[1]", nil, .array),
      ("[1]", .jsonLines, .jsonLines), ("[\n1]", .jsonLines, .array),
      ("{}", .serverSentEvents, .jsonLines),
      ("da", nil, .jsonLines),
      ("x: 1\n", .serverSentEvents, .serverSentEvents), ("<p>", .serverSentEvents, .jsonLines),
    ] as [(String, StreamFormat?, StreamFormat)])
  func theContentTellsTheFormat(text: String, declared: StreamFormat?, expected: StreamFormat) {
    #expect(frame(text, by: StreamFramer(declared: declared)).format == expected)
  }

  @Test(
    arguments: [.utf8, .utf16BigEndian, .utf16LittleEndian, .utf32BigEndian, .utf32LittleEndian]
      as [String.Encoding], ["", "\u{FEFF}"])
  func everyEncodingGivesUTF8(encoding: String.Encoding, mark: String) throws {
    let data: Data = try #require("\(mark)\"é😀\"\r\n2".data(using: encoding))
    #expect(frame(data).texts == ["\"é😀\"", "2"])
  }

  @Test(arguments: [([0x00, 0xDC, 0x31, 0x00], "not valid UTF-16"), ([0x3D, 0xD8], "cut off")])
  func badUTF16ComesAfterTheGoodElements(tail: [Int], cause: String) {
    let framed: Framed = frame(Data([0xFF, 0xFE, 0x31, 0, 0x0A, 0] + tail.map { UInt8($0) }))
    #expect(framed.texts == ["1"])
    #expect(framed.error?.message.contains(cause) == true)
    #expect(framed.error?.line == 2)
  }

  @Test(arguments: [
    "1234\n12345\n", "[1234,12345]", "data: 1234\n\ndata: 12\ndata: 45\n\n",
    "data: 1234\n\n: an endless comment",
  ])
  func theLimitIsForOneElement(text: String) {
    let framed: Framed = frame(text, by: StreamFramer(maxElementBytes: 4))
    #expect(framed.texts == ["1234"])
    #expect(framed.error?.kind == .tooLarge)
  }

  @Test func randomBytesFrameTheSameHoweverTheyAreSplit() {
    var random = SeededGenerator(seed: 5)
    let words: [String] = [
      "[", "]", "{", "}", "\"", "\\", ",", "\n", "\r", " ", "1", "é", "data:", "id:", "event:",
      "abcd|fgh", "ÛÝ", "[DONE]", "\0", "\n\n",
    ]
    let formats: [StreamFormat?] = [nil, .array, .serverSentEvents]
    for round: Int in 0..<300 {
      let opening: String = round % 3 == 1 ? "[[" : ""
      let text: String = (0..<20).compactMap { _ in words.randomElement(using: &random) }.joined()
      let limit: Int = round.isMultiple(of: 4) ? 12 : .max
      _ = frame(
        opening + text, by: StreamFramer(format: formats[round % 3], maxElementBytes: limit))
    }
  }

  @Test(.enabled(if: PublicData.isAvailable))
  func aRecordedStreamSurvivesEverySplit() throws {
    let framed: Framed = frame(try PublicData.contents("real/anthropic-thinking-tool.sse"))
    #expect(framed.frames.count == 13)
    for event: StreamFrame in framed.frames {
      let value: JSONValue = try DiscernDecoder().decode(JSONValue.self, from: event.data)
      #expect(value["type"]?.string == event.event)
    }
  }

  @Test(
    .enabled(if: PublicData.isAvailable), arguments: ["github_events", "github-issues-webhooks"])
  func aRealArrayGivesItsOwnElements(name: String) throws {
    let data: Data = try PublicData.contents("real/\(name).json")
    let pieces: [Data] = stride(from: 0, to: data.count, by: 1021).map { data[$0...].prefix(1021) }
    let decoder = DiscernDecoder()
    let elements: [JSONValue] = try Framed(pieces, by: StreamFramer()).frames.map {
      try decoder.decode(JSONValue.self, from: $0.data)
    }
    #expect(try elements == decoder.decode([JSONValue].self, from: data))
  }

  @Test func aRecordSeparatorEndsAnUnindentedDocument() {
    let framed = frame(Data("{\n\"a\":1,\u{1E}{}".utf8))
    #expect(framed.texts == ["{\n\"a\":1,", "{}"])
  }
}
