import DiscernJSON
import DiscernTestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) final class FileStreamTests: Sendable {
  private struct Row: Decodable, Equatable {
    let qty: Int
  }

  private let folder: URL = FileManager.default.temporaryDirectory
    .appendingPathComponent("strëams \(UUID())")

  init() throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(at: folder) }

  private func file(_ text: String, named name: String = "data") throws -> URL {
    let url: URL = folder.appendingPathComponent(name)
    try Data(text.utf8).write(to: url)
    return url
  }

  private func drain<Element>(_ sequence: DecodedSequence<Element>) async -> (
    elements: [Element], failure: DecodingFailure?
  ) {
    var elements: [Element] = []
    do {
      for try await element in sequence { elements.append(element) }
      return (elements, nil)
    } catch {
      #expect(error is DecodingFailure)
      return (elements, error as? DecodingFailure)
    }
  }

  @Test(
    arguments: Coders.allCases, [("", "\n", ""), ("[", ",", "]"), ("data:", "\r\n\r\ndata: ", "")])
  func aFileOfManyChunksIsReadInOrder(coders: Coders, frame: (String, String, String)) async throws
  {
    let padding = String(repeating: "é", count: 100)
    let rows: [String] = (0..<3000).map { "{\"note\":\"\(padding)\",\"qty\":\($0)}" }
    let url: URL = try file(frame.0 + rows.joined(separator: frame.1) + frame.2)
    let (elements, failure) = await drain(coders.decoder().stream(Row.self, contentsOf: url))
    #expect(elements.map(\.qty) == Array(0..<3000))
    #expect(failure == nil)
  }

  @Test(arguments: ["", " \n", "[]", "\u{FEFF}"])
  func aFileWithNoElementsIsEmpty(text: String) async throws {
    let (elements, failure) = await drain(
      DiscernDecoder().stream(Row.self, contentsOf: try file(text)))
    #expect(elements.isEmpty)
    #expect(failure == nil)
  }

  @Test(
    arguments: Coders.allCases,
    [
      ("{\"qty\":1}\n\n {\"qty\":\"x\"}\n", 3, 9), ("[{\"qty\":1}, {\"qty\":\"x\"}]", 1, 20),
      ("[{\"qty\":1}, {\n\"qty\":\"x\"}]", 2, 7),
      ("data: {\"qty\":1}\n\ndata: {\"qty\":\"x\"}\n\n", 3, 14),
    ])
  func aBadElementIsPlacedInTheFile(coders: Coders, input: (String, Int, Int)) async throws {
    let (elements, failure) = await drain(
      coders.decoder().stream(Row.self, contentsOf: try file(input.0)))
    #expect(elements == [Row(qty: 1)])
    #expect(failure?.path == "$[1].qty")
    #expect(failure?.line == input.1)
    #expect(failure?.column == input.2)
  }

  @Test(arguments: Coders.allCases)
  func badElementsCanBeSkippedWithAReport(coders: Coders) async throws {
    let url: URL = try file("{\"qty\":1}\n{\"qty\":\n{}\n{\"qty\":3,,}\n{\"qty\":4}")
    let skipped: Locked<[Int?]> = Locked([])
    let rows: DecodedSequence<Row> = coders.decoder().stream(Row.self, contentsOf: url)
      .skippingBadElements { failure in skipped.withValue { $0.append(failure.line) } }
    let (elements, failure) = await drain(rows.withDetails())
    #expect(elements.map(\.value.qty) == [1, 4])
    #expect(elements.map(\.index) == [0, 4])
    #expect(skipped.withValue { $0 } == [2, 3, 4])
    #expect(failure == nil)
  }

  @Test(arguments: [
    ("1\n[[[1]]]\n2", "nest"), ("1\n\"0123456789\"\n2", "limit of 10 bytes"), ("[1,2", "cut off"),
  ])
  func skippingSwallowsNoLimitAndNoCut(text: String, cause: String) async throws {
    let decoder = DiscernDecoder()
    decoder.limits = JSONLimits(maxDepth: 2, maxBytes: 10)
    let (elements, failure) = await drain(
      decoder.stream(JSONValue.self, contentsOf: try file(text)).skippingBadElements { _ in })
    #expect(elements == [1])
    #expect(failure?.localizedDescription.contains(cause) == true, "\(failure as Any)")
  }

  @Test func detailsHoldEachElementsOwnIssues() async throws {
    let decoder = DiscernDecoder()
    decoder.repairs = .lenient
    let url: URL = try file("event: a\nid: 1\ndata: {\"qty\":1}\n\ndata: {\"qty\":\"2\"}\n\n")
    let elements: [StreamElement<Row>] = await drain(
      decoder.stream(Row.self, contentsOf: url).withDetails()
    ).elements
    #expect(elements.map { $0.issues.map(\.path) } == [[], ["$[1].qty"]])
    #expect(elements.map(\.event) == ["a", "message"])
    #expect(elements.map(\.id) == ["1", "1"])
    #expect(elements.map(\.line) == [3, 5])
  }

  @Test func joinedAndDamagedFilesLoseOnlyTheirBadLines() async throws {
    let long = String(repeating: " ", count: 10_000)
    let url: URL = try file("1\n\u{FEFF}2\n\0\0\03\n4\(long)\n5")
    let numbers: DecodedSequence<Int> = DiscernDecoder().stream(Int.self, contentsOf: url)
    #expect(await drain(numbers).failure?.line == 3)
    #expect(await drain(numbers.skippingBadElements { _ in }).elements == [1, 2, 4, 5])
  }

  @Test func nullIsAnElementOfAnOptionalType() async throws {
    let url: URL = try file("[1,null,2]")
    #expect(
      await drain(DiscernDecoder().stream(Int?.self, contentsOf: url)).elements == [1, nil, 2])
  }

  @Test(arguments: [("a.json", StreamFormat.jsonLines), ("a.JSONL", nil), ("a.ndjson", nil)])
  func linesOfArraysNeedAHint(name: String, format: StreamFormat?) async throws {
    let url: URL = try file("[1]\n[2,3]\n", named: name)
    let rows: DecodedSequence<[Int]> = DiscernDecoder().stream(
      [Int].self, contentsOf: url, format: format)
    #expect(await drain(rows).elements == [[1], [2, 3]])
  }

  @Test func aDecoderMayOutliveItsElement() async throws {
    struct Deferred: Decodable {
      let decoder: any Decoder
      init(from decoder: any Decoder) { self.decoder = decoder }
    }
    let url: URL = try file("{\"qty\":1}\n{\"a\":[0],\"qty\":2}\n{\"qty\":3}")
    let kept: [Deferred] = await drain(DiscernDecoder().stream(Deferred.self, contentsOf: url))
      .elements
    #expect(try kept.map { try Row(from: $0.decoder).qty } == [1, 2, 3])
  }

  @Test func aMissingFileIsAnError() async {
    let url: URL = folder.appendingPathComponent("none")
    await #expect(throws: CocoaError.self) {
      for try await _ in DiscernDecoder().stream(Row.self, contentsOf: url) {}
    }
  }

  @Test func aPipeDeliversEachElementAtOnce() async throws {
    let pipe = Pipe()
    let url = URL(fileURLWithPath: "/dev/fd/\(pipe.fileHandleForReading.fileDescriptor)")
    var iterator: DecodedSequence<Int>.AsyncIterator = DiscernDecoder().stream(
      Int.self, contentsOf: url
    ).makeAsyncIterator()
    for number: Int in 1...2 {
      try pipe.fileHandleForWriting.write(contentsOf: Data("\(number)\n".utf8))
      #expect(try await iterator.next() == number)
    }
    try pipe.fileHandleForWriting.close()
  }

  @Test func cancellingEndsTheLoop() async throws {
    let numbers: DecodedSequence<Int> = DiscernDecoder().stream(
      Int.self, contentsOf: try file("1\n2\n"))
    let task: Task<Void, any Error> = Task {
      for try await _ in numbers { withUnsafeCurrentTask { $0?.cancel() } }
    }
    await #expect(throws: CancellationError.self) { try await task.value }
  }

  @Test(arguments: [
    ("<html>\n", "HTML"),
    ("event: error\ndata: busy\n\n", "in the event \"error\""),
  ])
  func aFailureSaysWhatTheElementWas(text: String, hint: String) async throws {
    let failure: DecodingFailure? = await drain(
      DiscernDecoder().stream(Row.self, contentsOf: try file(text))
    ).failure
    #expect(failure?.reason.contains(hint) == true)
  }
}
