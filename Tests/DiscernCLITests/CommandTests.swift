import Foundation
import Testing

@Suite struct CommandTests {
  private let samples: [String: String] = [
    "old/a.json": #"[{"type":"text","body":"a"},{"type":"image","size":1}]"#,
    "more.json":
      #"[{"type":"text","body":"a","lang":"en"},{"type":"image","size":1},{"type":"poll"}]"#,
    "broken.json": #"[{"type":"text","body":null},{"type":"image","size":1}]"#, "bad.json": "[",
  ]

  @Test func diffPassesWhatTheModelsSurvive() async throws {
    let sandbox = try Sandbox(samples)
    let expected = """
                $[].type: new tag "poll"
                $[](type="text").lang: new field (String)
      2 changes, the old models still fit.

      """
    #expect(
      try await sandbox.run("diff", "old", "more.json")
        == .init(status: 0, output: expected, messages: ""))
    #expect(try await sandbox.run("diff", "old", "old/a.json").output == "No changes in shape.\n")
  }

  @Test func diffFailsOnWhatBreaks() async throws {
    let expected: String = "breaking  $[](type=\"text\").body: became null\n1 change, 1 breaking.\n"
    #expect(
      try await Sandbox(samples).run("diff", "old", "broken.json")
        == .init(status: 1, output: expected, messages: ""))
  }

  @Test func diffTellsBadInputFromABreakingChange() async throws {
    let outcome: Sandbox.Outcome = try await Sandbox(samples).run("diff", "old", "bad.json")
    #expect(outcome.status == 2 && outcome.messages.hasPrefix("bad.json:1:2: error: "))
  }

  @Test func diffSpeaksJSON() async throws {
    struct Report: Decodable {
      struct Change: Decodable, Equatable {
        let path: String
        let kind: String
        let breaking: Bool
      }
      let breaking: Bool
      let changes: [Change]
    }
    let outcome: Sandbox.Outcome = try await Sandbox(samples).run(
      "diff", "old", "broken.json", "--json")
    let report: Report = try JSONDecoder().decode(Report.self, from: Data(outcome.output.utf8))
    #expect(outcome.status == 1 && report.breaking)
    #expect(
      report.changes == [.init(path: #"$[](type="text").body"#, kind: "becameNull", breaking: true)]
    )
  }

  @Test func checkGoesOnAfterErrors() async throws {
    let sandbox = try Sandbox([
      "a.jsonl": "{'a':1}\n{}\n{\"a\":NaN}\n", "b.jsonl": "1\n2\n",
    ])
    let outcome: Sandbox.Outcome = try await sandbox.run("check", "a.jsonl", "none.json", "b.jsonl")
    let expected = """
      a.jsonl:1:2: error: found single quotes; JSON needs double quotes
        {'a':1}
         ^
      a.jsonl:3:6: error: NaN is not a JSON number
        {"a":NaN}
             ^
      none.json: error: cannot read: No such file or directory

      """
    #expect(
      outcome
        == .init(status: 1, output: "b.jsonl: valid JSON Lines, 2 samples\n", messages: expected))
    #expect(try await sandbox.run("check", "b.jsonl").status == 0)
  }

  @Test func checkStopsAFloodOfErrors() async throws {
    let outcome: Sandbox.Outcome = try await Sandbox([
      "a": "{}\n" + String(repeating: "x\n", count: 99)
    ]).run("check", "a")
    #expect(
      outcome.status == 1 && outcome.messages.hasSuffix("a: error: stopped after 20 errors\n"))
  }

  @Test func inferTakesItsOptions() async throws {
    let sandbox = try Sandbox(["-a": "{\"level\":\"info\"}\n{\"level\":\"warn\"}"])
    let outcome: Sandbox.Outcome = try await sandbox.run(
      "infer", "--tag", "level", "--access", "public", "-n", "Text", "--", "-a")
    #expect(
      outcome.output.contains("@Union(tag: \"level\")\npublic enum Text: Hashable, Sendable {"))
    #expect(outcome.status == 0 && outcome.messages.contains("warning: 'Text' hides"))
  }

  @Test func checkGoesOnAfterAMissingFile() async throws {
    let outcome: Sandbox.Outcome = try await Sandbox(samples).run("check", "none.json", "bad.json")
    #expect(outcome.status == 1 && outcome.messages.hasPrefix("none.json: error: "))
    #expect(outcome.messages.contains("bad.json:1:2: error: "))
  }
}
