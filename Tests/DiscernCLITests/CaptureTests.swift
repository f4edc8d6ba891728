import DiscernJSON
import Testing

/// Samples as they come from a terminal, a browser or a log.
@Suite struct CaptureTests {
  private func archive(_ responses: [(path: String, status: Int, body: String)]) throws -> String {
    let entries: [JSONValue] = responses.map { path, status, body in
      [
        "request": [
          "url": JSONValue("https://user:hunter2@a.example\(path)?key=hunter2"),
          "headers": [["name": "Cookie", "value": "hunter2"]],
        ],
        "response": [
          "status": JSONValue(status),
          "content": [
            "mimeType": "application/json", "encoding": "base64",
            "text": JSONValue(Data(body.utf8).base64EncodedString()),
          ],
        ],
      ]
    }
    return String(
      decoding: try DiscernEncoder().encode(["log": ["entries": entries]]), as: UTF8.self)
  }

  @Test func aHARFileGivesItsMatchingResponses() async throws {
    let sandbox = try Sandbox([
      "a.har": archive([
        ("/users/1", 200, #"{"id":1}"#), ("/users/2", 304, #"{"id":2,"bio":""}"#),
        ("/users/3", 404, #"{"error":1}"#), ("/teams", 200, "[]"),
      ]),
      "a.jsonl": "{\"id\":1}\n{\"id\":2,\"bio\":\"\"}",
    ])
    let outcome = try await sandbox.run("infer", "a.har", "--har", "/users/")
    #expect(try await outcome.output == sandbox.run("infer", "a.jsonl").output)
    #expect(outcome.messages.contains("left out 1 that failed"))
    #expect(
      try await sandbox.run("diff", "a.har", "a.jsonl", "--har", "/users/").output
        == "No changes in shape.\n")
  }

  @Test(arguments: [
    ("infer a.har --har key=hunter2x", "  a.example/users\n"),
    ("infer a.har --har /bad", "a.har (response 2):1:"),
    ("infer a.har", "pass --har"), ("infer a.har --enums", "error: this is a HAR file"),
    ("infer a.har --tag value", "error: this is a HAR file"), ("infer noted", "pass --har"),
    ("check session", "session:1:1: error"), ("check late", "late:3:1: error"),
    ("infer moved", "status 302"),
    ("check cut", "truncated"), ("infer bare --har /", "expected a value"),
    ("check curl.txt", "curl.txt:4:6: error: expected a value"),
    ("infer curl.txt --skip-bad", "status 401"),
    ("infer plain.json --har /", "no input is a HAR file"),
  ])
  func nothingButBodiesIsShown(command: String, expected: String) async throws {
    let text = try archive([("/users", 200, "{}"), ("/bad", 200, "{hunter2}")])
    let sandbox = try Sandbox([
      "a.har": text, "cut": text.components(separatedBy: #"hunter2"}"#)[0] + "hunter2",
      "bare": text.replacingOccurrences(of: #""hunter2""#, with: "hunter2"), "plain.json": "{}",
      "noted": #"{"note":1,"# + text.dropFirst(),
      "session": "$ curl -u me:hunter2 a.example\n{}\n< Cookie: hunter2\n",
      "late": "{}\nHTTP/2 200\nset-cookie: hunter2\n\n{}",
      "moved": "HTTP/2 302\nlocation: /?hunter2\n\n{\"to\":1}HTTP/2 200\n\n{}",
      "curl.txt": "HTTP/2 401\r\nset-cookie: hunter2\r\n\r\n{\"a\":x}token: hunter2",
    ])
    let outcome = try await sandbox.run(command.components(separatedBy: " "))
    #expect(outcome.messages.contains(expected), "\(outcome.messages)")
    #expect(!(outcome.output + outcome.messages).contains("hunter2"))
  }

  @Test(arguments: [
    "data: {\"id\":", "data: {\"id\":tr", "data: {\"id\":\"a", "data: [DO", "event: cre", "da",
  ])
  func aCaptureCutInItsLastEventGetsANote(tail: String) async throws {
    let outcome = try await Sandbox(["a": "data: {\"id\":1}\n\n" + tail]).run("infer", "a")
    #expect(outcome.status == 0 && outcome.output.contains("let id: Int\n"))
    #expect(outcome.messages.contains("note: the capture ends inside its last event"))
  }

  @Test(arguments: [
    ("{\"a\":\n{\"a\":1}\nStarted\n{\"a\":2}\n{\"a\":3,\"b\":\"\\ud83d\"}", [1, 3, 5]),
    ("Started\nListening\n{\"a\":1}\n{\"a\":2}\n{\"a", [1, 2, 5]),
    ("{\"a\":1}\n{\n  \"b\": \"x\n  \"c\": [\n    {\"d\":1}\n  ]\n}\n{\"a\":2}", [3]),
    ("oops\n  {\"a\":1}\n{\"a\":}\n  {\"a\":2}", [1, 3]),
    ("{\"a\":1}\n{\n\"b\": x,\n\"c\": [\n{\n\"d\": 1\n},\n2\n]\n}\n{\"a\":2}", [3]),
    ("data: {\"a\":1}\n\ndata: oops\n\ndata: {\"a\":2}\n\n", [3]),
  ])
  func brokenLinesAreSkippedOnRequest(text: String, lines: [Int]) async throws {
    let sandbox = try Sandbox(["a": text])
    #expect(try await sandbox.run("infer", "a").status == 1)
    let outcome = try await sandbox.run("infer", "a", "--skip-bad")
    #expect(outcome.status == 0 && outcome.output.hasSuffix("Sendable {\n  let a: Int\n}\n"))
    #expect(
      outcome.messages.matches(of: /a:(\d+):\d+: warning: skipped/).map { Int($0.1) } == lines)
    #expect(outcome.messages.contains(/skipped \d broken samples?, and read 2\n/))
  }

  @Test(arguments: [
    "data: {\"a\":[1]}\n\ndata: [DONE]\n\ndata: {\"b\":1}\n\ndata: [DONE]\n\n",
    "data: {\"a\":[1]}\n\ndata: {\"b\":1}\n\ndata: [DONE]\n\nme at home $ ",
    "{\n\"a\": [\n1,\n2\n]\n}\n{\n\"b\": 1\n}\n",
    #"{"log":{"entries":[{"request":{"url":"/"},"response":{"status":200},"_eventSourceMessages":[{"data":"{\"a\":\n[1]}"},{"data":"{\"b\":1}"}]},"#
      + #"{"request":{"url":"/"},"response":{"status":200,"content":{"mimeType":"text/event-stream","text":": ping\n\n"}}}]}}"#,
  ])
  func everySampleOfACaptureIsRead(text: String) async throws {
    let flags = ["--no-tag", "$"] + (text.contains("log") ? ["--har", "/"] : [])
    let outcome = try await Sandbox(["a": text]).run(["infer", "a"] + flags)
    #expect(outcome.output.contains("  let a: [Int]?\n  let b: Int?\n"), "\(outcome.messages)")
    #expect(outcome.messages.contains("what follows [DONE]") == text.hasSuffix("$ "))
  }

  @Test func aCompressedFileIsNamedAsSuch() async throws {
    let sandbox = try Sandbox(["in/a.json": "{}"])
    let gzip = Data([0x1F, 0x8B, 8, 0, 0, 0])
    try sandbox.write(gzip, to: "in/b.json.gz")
    try sandbox.write(Data("HTTP/2 200\r\n\r\n".utf8) + gzip, to: "curl.txt")
    #expect(
      try await sandbox.run("infer", "in").messages.hasPrefix(
        "in/b.json.gz: note: skipped: compressed with gzip"))
    #expect(
      try await sandbox.run("check", "in/b.json.gz").messages.contains(
        "error: compressed with gzip"))
    #expect(
      try await sandbox.run("infer", "curl.txt").messages.contains("pass --compressed to curl"))
  }

  @Test(
    arguments: [("e.json", false), ("e.jsonl", true), ("e.ndjson", true), ("e.sse", true)],
    ["", " \n"])
  func allAgreeOnAnEmptyFile(file: (name: String, isValid: Bool), text: String) async throws {
    let sandbox = try Sandbox([file.name: text, "d/a.json": "{}", "d/\(file.name)": text])
    for command in [["check", file.name], ["infer", "d"], ["diff", "d", "d"]] {
      let outcome = try await sandbox.run(command)
      #expect((outcome.status == 0) == file.isValid)
      #expect(outcome.messages.contains("the document is empty") != file.isValid)
    }
    #expect(try await sandbox.run("infer", file.name).status == 1)
    var iterator = DiscernDecoder().stream(
      Int.self, contentsOf: sandbox.folder.appendingPathComponent(file.name)
    ).makeAsyncIterator()
    do {
      #expect(try await iterator.next() == nil && file.isValid)
    } catch {
      #expect(!file.isValid && "\(error)".contains("the document is empty"))
    }
  }
}
