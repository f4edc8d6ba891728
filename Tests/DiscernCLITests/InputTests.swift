import DiscernTestSupport
import Foundation
import Testing

@Suite struct InputTests {
  private static let first: String = #"{"type":"text","größe":"é"}"#
  private static let second: String = #"{"type":"image","width":1}"#

  private func clean() async throws -> Sandbox.Outcome {
    let outcome: Sandbox.Outcome = try await Sandbox(["a": "\(Self.first)\n\(Self.second)\n"]).run(
      "infer", "a")
    #expect(outcome.status == 0 && outcome.output.contains("case image(width: Int)"))
    return outcome
  }

  @Test(
    arguments: [
      "\(first)\n\(second)", "\u{FEFF}\r\n\(first)\r\n\r\n  \(second)\r\n\r\n",
      "\(first)\r\(second)", "\(first)\(second)",
      "\(first)\n\(second)".replacingOccurrences(of: ",", with: ",\n  "),
      "HTTP/1.1 302 Found\r\nlocation: /b\r\n\r\nHTTP/2 200 \r\nx: y\r\n\r\n\(first)HTTP/2 200\r\n\r\n\(second)\ntrailer: z\n",
      "HTTP/1.1 200 OK\nx: y\n\ndata: \(first)\n\ndata: \(second)\n\n",
      ": hi\n\nevent: a\ndata: \(first)\n\ndata: \(second)\n\ndata: [DONE]\n\n",
      "data:\(first)\r\n\r\ndata:\(second)",
    ], [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
  func aFileAsPeopleSaveItReadsLikeACleanOne(text: String, encoding: String.Encoding) async throws {
    let sandbox = try Sandbox()
    try sandbox.write(#require(text.data(using: encoding)), to: "réponse 1.txt")
    #expect(try await sandbox.run("infer", "réponse 1.txt") == clean())
  }

  @Test func filesFoldersAndStandardInputAreMerged() async throws {
    let sandbox = try Sandbox([
      "in/a.json": Self.first.replacingOccurrences(of: ",", with: ",\r\n"),
      "in/deeper/b": Self.second,
      "in/.hidden.json": "x", "in/notes.md": "# Notes",
    ])
    let expected: Sandbox.Outcome = try await clean()
    #expect(try await sandbox.shell(#""$TOOL" infer in/a.json - < in/deeper/b"#) == expected)
    let outcome: Sandbox.Outcome = try await sandbox.run("infer", "in")
    #expect(outcome.output == expected.output)
    #expect(outcome.messages == "in/notes.md: note: skipped: not JSON\n")
  }

  @Test(arguments: [
    ("[1]\n[2.5]\n", "[Double]"), ("[1,\n2]\n", "[Int]"), ("1\n2", "Int"),
    ("[\r\n1,\r\n2\r\n]", "[Int]"), ("[\n]", "[JSONValue]"), ("[1][2.5]", "[Double]"),
    ("[\n  1\n]\n[\n  2.5\n]", "[Double]"),
  ])
  func contentTellsADocumentFromLines(text: String, type: String) async throws {
    #expect(
      try await Sandbox(["a": text]).run("infer", "a").output.hasSuffix(
        "typealias Root = \(type)\n"))
  }

  @Test(
    arguments: [
      ("", "a:1:1: error: expected JSON, but the document is empty"),
      ("<!DOCTYPE html>\n<html>\n", "a:1:1: error: expected JSON, got HTML"),
      ("{\n  // why\n  \"a\": 1\n}", "a:2:3: error: found a comment"),
      ("{\n  \"a\": [1,\n", "a:3:1: error: the document is truncated"),
      ("{\"a\":1}\n\n{\"a\":\"é", "a:3:8: error: the document is truncated"),
      ("data: {}\n\ndata: {\"a\":x}\n\n", "a:3:12: error: expected a value"),
      (": only a comment\n\n", "a:1:1: error: the event stream has no event"),
      ("1 2", "a:1:3: error: a second document starts here; give each a line"),
      (#"["\ud83d"]"#, "a:1:2: error: the string has a \\u escape for half"),
      (String(repeating: "[", count: 600), "a:1:513: error: arrays and objects are nested deeper"),
    ], ["infer", "check"])
  func badInputNamesCauseAndPlace(input: (text: String, message: String), command: String)
    async throws
  {
    let sandbox = try Sandbox(["a": input.text, "A.swift": "kept"])
    let outcome: Sandbox.Outcome = try await sandbox.run(
      [command, "a"] + (command == "infer" ? ["-o", "A.swift"] : []))
    #expect(outcome.status == 1 && outcome.output.isEmpty)
    #expect(outcome.messages.hasPrefix(input.message), "\(outcome.messages)")
    #expect(outcome.messages.components(separatedBy: "error:").count == 2)
    #expect(try sandbox.read("A.swift") == "kept")
  }

  @Test func endlessNestingIsRefusedWithoutWaitingForTheEnd() async throws {
    let outcome: Sandbox.Outcome = try await Sandbox().shell(
      #"yes '[' 2>/dev/null | "$TOOL" infer -"#)
    #expect(
      outcome.status == 1 && outcome.messages.hasPrefix("<stdin>:513:1: error: arrays and objects"))
  }

  @Test func aLargeDocumentOnManyLinesIsRead() async throws {
    let text: String =
      "[\n" + String(repeating: "\"\(String(repeating: "é", count: 500))\",\n", count: 1500)
      + "\"\"]"
    #expect(try await Sandbox(["a": text]).run("infer", "a").output.hasSuffix("= [String]\n"))
  }

  @Test func whatIsMissingIsNamed() async throws {
    let sandbox = try Sandbox(["empty/.keep": "", "a.json": "{}"])
    #expect(
      try await sandbox.run("infer", "b.json").messages
        == "b.json: error: cannot read: No such file or directory\n")
    #expect(
      try await sandbox.run("infer", "empty").messages
        == "empty: error: the folder holds no JSON files\n")
    #expect(
      try await sandbox.run("infer", "a.json", "--tag", "kind").messages.contains(
        "\"kind\" cannot be a tag"))
  }

  @Test func aURLIsFetchedWithItsHeaders() async throws {
    let server: TestServer = try TestServer { request, connection in
      guard request.headers["authorization"] == "Bearer a:b" else {
        return try connection.respond(status: 403, body: "no")
      }
      try connection.respond(body: "data: \(Self.first)\n\ndata: \(Self.second)\n\n")
    }
    defer { server.stop() }
    let url: String = server.url("/events?key=hunter2").absoluteString
    #expect(
      try await Sandbox().run("infer", url, "--header", "Authorization: Bearer a:b") == clean())

    let refused: Sandbox.Outcome = try await Sandbox().run("infer", url)
    #expect(refused.status == 1 && refused.messages.contains("/events: error: "))
    #expect(refused.messages.contains("403") && !refused.messages.contains("hunter2"))
  }

  @Test func aBodyThatIsCutOffIsAnError() async throws {
    let server: TestServer = try TestServer { _, connection in
      try connection.beginChunks()
      try connection.sendChunk(Self.first + "\n")
      connection.close()
    }
    defer { server.stop() }
    let outcome: Sandbox.Outcome = try await Sandbox().run("infer", server.url().absoluteString)
    #expect(outcome.status == 1 && outcome.output.isEmpty && outcome.messages.contains("error: "))
  }
}
