import Foundation
import Testing

@Suite struct ConventionTests {
  @Test func version() async throws {
    #expect(
      try await Sandbox().run("--version") == .init(status: 0, output: "1.0.0\n", messages: ""))
  }

  @Test(arguments: [
    (["--help"], "Commands:"), (["infer", "-h"], "--access LEVEL"), (["help", "diff"], "--json"),
    (["check", "missing.json", "--help"], "check INPUT..."),
  ])
  func helpHasExamples(arguments: [String], topic: String) async throws {
    let outcome: Sandbox.Outcome = try await Sandbox().run(arguments)
    #expect(outcome.status == 0 && outcome.messages.isEmpty)
    #expect(outcome.output.contains(topic) && outcome.output.contains("Examples:\n  discern-cli "))
  }

  @Test(arguments: [
    ([], "expected a command"), (["infre", "a.json"], "did you mean 'infer'?"),
    (["infer", "a.json", "--nmae", "X"], "did you mean '--name'?"),
    (["infer", "a.json", "--out=x"], "did you mean '--output'?"), (["infer"], "expected an input"),
    (["infer", "a.json", "--name"], "needs a value"),
    (["infer", "a.json", "--name", "--tag", "t"], "needs a value"),
    (["infer", "a.json", "--name", "my feed"], "try '--name MyFeed'"),
    (["infer", "a.json", "--name", "A", "-n", "B"], "given twice"),
    (["infer", "a.json", "--access", "pubic"], "did you mean 'public'?"),
    (["infer", "a.json", "--json"], "'infer' has no option '--json'"),
    (["infer", "a.json", "-o", "./a.json"], "would overwrite the input"),
    (["infer", "-", "-"], "only once"), (["diff", "a.json"], "expected two inputs"),
    (["check", "a.json", "-H", "Bearer hunter2"], "--header 'Name: value'"),
  ])
  func aWrongCallExitsWith2(arguments: [String], message: String) async throws {
    let outcome: Sandbox.Outcome = try await Sandbox(["a.json": "{}"]).run(arguments)
    #expect(outcome.status == 2 && outcome.output.isEmpty)
    #expect(outcome.messages.contains(message) && !outcome.messages.contains("hunter2"))
  }

  @Test func outputGoesToAFileThroughALink() async throws {
    let sandbox = try Sandbox(["a.json": #"{"a":1}"#, "real.swift": "old"])
    let outcome: Sandbox.Outcome = try await sandbox.shell(
      #"ln -s real.swift link.swift && "$TOOL" infer a.json --name=Feed -o link.swift && ls"#)
    #expect(outcome == .init(status: 0, output: "a.json\nlink.swift\nreal.swift\n", messages: ""))
    #expect(try sandbox.read("real.swift").contains("struct Feed"))
  }

  @Test func anOutputThatCannotBeWrittenIsAnError() async throws {
    let outcome: Sandbox.Outcome = try await Sandbox(["a.json": "1"]).run(
      "infer", "a.json", "-o", "no/A.swift")
    #expect(outcome.status == 1)
    #expect(outcome.messages == "no/A.swift: error: cannot write: No such file or directory\n")
  }

  @Test func aClosedPipeIsNoError() async throws {
    let keys: String = (0..<900).map {
      #""\#(String(repeating: "long key ", count: 9))\#($0)":\#($0 % 2 == 0 ? "1" : "true")"#
    }.joined(separator: ",")
    let outcome: Sandbox.Outcome = try await Sandbox(["a.json": "{\(keys)}"]).shell(
      #"{ "$TOOL" infer a.json; echo $? >&2; } | head -n 1"#)
    #expect(outcome == .init(status: 0, output: "import Discern\n", messages: "0\n"))
  }

  #if os(Linux)
    /// util-linux's `script` gives a command a terminal.
    @Test(.enabled(if: FileManager.default.isExecutableFile(atPath: "/usr/bin/script")))
    func colourAndProgressAreForTerminals() async throws {
      let large: String = "\"" + String(repeating: "a", count: 5_000_000) + "\""
      let sandbox = try Sandbox(["large.json": large, "bad.json": "{"])
      let check = #""$TOOL" check large.json bad.json"#
      let terminal: String = try await sandbox.shell("script -qc '\(check)' /dev/null").output
      #expect(
        terminal.contains("\u{1B}[1;31merror:") && terminal.contains("Reading large.json: 4 MB"))
      let plain: String = try await sandbox.shell("NO_COLOR=1 script -qc '\(check)' /dev/null")
        .output
      #expect(plain.contains("error:") && !plain.contains("\u{1B}"))
      let piped: String = try await sandbox.shell(check).messages
      #expect(piped.hasPrefix("bad.json:1:2: error:"))
    }
  #endif
}
