import Foundation
import Testing

@Suite struct SteeringFlagTests {
  @Test func diffJudgesByTheSteeredModels() async throws {
    let sandbox = try Sandbox(["old": #"{"a":1,"by":{"x":1}}"#, "new": #"{"by":{"y":1}}"#])
    #expect(try await sandbox.run("diff", "old", "new", "--optional", "a").status == 1)
    #expect(
      try await sandbox.run("diff", "old", "new", "--optional", "a", "--map", "$.by").status == 0)
    #expect(try await sandbox.run("diff", "old", "new", "--cautious").status == 0)
    let unmatched = try await sandbox.run("diff", "old", "new", "--map", "b")
    #expect(
      unmatched.status == 2 && unmatched.messages.contains("--map 'b' matches no key or path"))
  }

  @Test func aTypeCanBeRenamed() async throws {
    let sandbox = try Sandbox(["a": #"{"by":{"x":1}}"#])
    #expect(
      try await sandbox.run("infer", "a", "--rename", "RootBy=Author").output.contains(
        "let by: Author")
    )
    let unmatched = try await sandbox.run("infer", "a", "--rename", "Bye=Author")
    #expect(unmatched.status == 1 && unmatched.output.isEmpty && unmatched.messages.contains("Bye"))
  }

  @Test func aTagWithNoEffectSomewhereSaysSo() async throws {
    let sandbox = try Sandbox(["a": #"{"p":[{"k":"a","x":1},{"k":"b"}],"q":[{"k":1.5,"z":1}]}"#])
    #expect(
      try await sandbox.run("infer", "a", "--tag", "k").messages.contains(
        "--tag has no effect at $.q[].k"))
  }

  @Test func quietCheckPrintsOnlyErrors() async throws {
    let sandbox = try Sandbox(["in/a.json": "{}", "in/notes.md": "# Notes", "b.json": "{"])
    #expect(
      try await sandbox.run("check", "in", "--quiet") == .init(status: 0, output: "", messages: ""))
    let outcome = try await sandbox.run("check", "-q", "in", "b.json")
    #expect(
      outcome.status == 1 && outcome.output.isEmpty && outcome.messages.hasPrefix("b.json:1:"))
  }

  #if os(Linux)
    @Test(.enabled(if: FileManager.default.isExecutableFile(atPath: "/usr/bin/script")))
    func aTerminalIsToldOfDoubtsAndTheirFlags() async throws {
      let sandbox = try Sandbox(["a": "{\"op\":\"a\",\"x\":1}\n{\"op\":\"b\",\"y\":1}"])
      #expect(try await sandbox.run("infer", "a").messages.isEmpty)
      let shown = try await sandbox.shell(#"script -qc '"$TOOL" infer a -o A.swift' /dev/null"#)
        .output
      #expect(shown.contains("$.op was taken for a tag; if it is data, pass --no-tag '$.op'"))
      #expect(try await !sandbox.run("infer", "a", "--no-tag", "$.op").output.contains("@Union"))
    }
  #endif
}
