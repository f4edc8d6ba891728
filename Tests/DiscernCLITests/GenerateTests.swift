import DiscernOpenAPI
import Foundation
import Testing

@Suite(.timeLimit(.minutes(5))) struct GenerateTests {
  private static let tests = URL(fileURLWithPath: #filePath).deletingLastPathComponent()
    .deletingLastPathComponent()
  private static let library = tests.appendingPathComponent("GeneratedClients/library.json").path
  private static let needsYAML: Comment = "libyaml is not installed"

  private func generate(_ sandbox: Sandbox, _ spec: String, _ options: String...) async throws
    -> Sandbox.Outcome
  {
    try await sandbox.run(["generate", spec, "--name", "API", "--output", "out"] + options)
  }

  private func files(_ sandbox: Sandbox) -> [String] {
    ((try? FileManager.default.contentsOfDirectory(atPath: sandbox.folder.path + "/out")) ?? [])
      .sorted()
  }

  private func source(_ sandbox: Sandbox) throws -> String {
    try files(sandbox).map { try sandbox.read("out/\($0)") }.joined()
  }

  private func source(of spec: String, named name: String = "spec.json") async throws -> String {
    let sandbox = try Sandbox([name: spec])
    let outcome = try await generate(sandbox, name)
    try #require(outcome.status == 0, "\(outcome)")
    return try source(sandbox)
  }

  @Test(
    arguments: ["library.json", "depot.json", "shop.json"]
      + (YAMLParser.isAvailable ? ["workshop.yaml"] : []))
  func theClientsOfTheTestsAreUpToDate(spec: String) async throws {
    let name = String(spec.prefix { $0 != "." }).capitalized
    let outcome = try await Sandbox().run(
      [
        "generate", Self.tests.path + "/GeneratedClients/\(spec)", "--name", name, "--output",
        Self.tests.path + "/DiscernGeneratedTests/\(name)", "--check",
      ] + (name == "Shop" ? ["--format", "uuid=UUID"] : []))
    #expect(outcome == Sandbox.Outcome(status: 0, output: "", messages: ""))
  }

  @Test func itTouchesOnlyItsOwnFiles() async throws {
    let sandbox = try Sandbox(["out/Mine.swift": "mine"])
    #expect(
      try await generate(sandbox, Self.library, "--check").status == 1
        && files(sandbox) == ["Mine.swift"])
    #expect(
      try await generate(sandbox, Self.library).status == 0
        && files(sandbox).contains("API+Books.swift"))
    #expect(
      try await generate(sandbox, Self.library, "--only", "loans", "--check").messages.contains(
        "API+Books.swift: error: out of date"))
    #expect(try await generate(sandbox, Self.library, "--only", "loans").status == 0)
    #expect(files(sandbox) == ["API+Loans.swift", "API+Models.swift", "API.swift", "Mine.swift"])

    try sandbox.write(Data("mine too".utf8), to: "out/API+Scans.swift")
    let before = try source(sandbox)
    #expect(
      try await generate(sandbox, Self.library).messages.contains(
        "API+Scans.swift: error: this file was not generated"))
    #expect(
      try await generate(sandbox, Self.library, "--only", "books", "--index", "no/index.json")
        .status == 1)
    #expect(try source(sandbox) == before)
  }

  @Test func optionsSteerIt() async throws {
    let sandbox = try Sandbox()
    let outcome = try await generate(
      sandbox, Self.library, "--only", "books/search", "--only", "isbn", "--rename", "book=Volume",
      "--rename", "BookPlace=Spot",
      "--cautious", "--index", "index.json")

    #expect(outcome.messages.hasSuffix("1 operation in 3 files, with 0 notes.\n"))
    let text = try source(sandbox)
    #expect(
      text.contains("struct Spot:") && text.contains("var title: String?")
        && !text.contains("enum Change"))
    let index = try DiscernDecoder().decode(
      JSONValue.self, from: Data(sandbox.read("index.json").utf8))
    #expect(
      index["#/components/schemas/book"] == "API.Volume"
        && index["#/components/schemas/isbn"] == "API.Isbn")
    #expect(
      index["#/paths/~1books/get/responses/200/content/application~1json/schema"] == "[API.Volume]")
    for option in ["--only=nothing", "--rename=Nothing=A", "--rename=book=String"] {
      #expect(try await generate(sandbox, Self.library, option).status != 0)
    }
  }

  @Test(arguments: [
    (#"{"swagger":"1.2"}"#, "spec.json: error: #/swagger: only Swagger 2.0 and OpenAPI 3"),
    ("{\n\"type\": }", "spec.json:2:9: error: expected a value"), (#"{"id":1}"#, "use 'infer'"),
    (##"{"items":{"$ref":"#/$defs/a"}}"##, ##"#/items: $ref "#/$defs/a" points to nothing"##),
    (
      ##"{"$defs":{"a":{"$ref":"#/$defs/b"},"b":{"$ref":"#/$defs/a"}}}"##,
      "#/$defs/a: the references lead back here"
    ),
    (#"{"$ref":"https://example.com/a.json"}"#, "is a URL, and nothing is fetched"),
    (#"{"$ref":"../secret.json"}"#, "leads out of the spec's folder"),
    (#"{"$ref":"link.json"}"#, "leads out of the spec's folder"),
    (#"{"$ref":"none.json"}"#, "names no file"),
    (#"{"$ref":"bad.json"}"#, "api/bad.json:1:2: error:"),
  ])
  func aBadSpecIsRefusedWithItsPlace(spec: String, message: String) async throws {
    let sandbox = try Sandbox([
      "api/spec.json": spec, "api/bad.json": "{]", "secret.json": #"{"type":"string"}"#,
    ])
    _ = try await sandbox.shell("ln -s ../secret.json api/link.json")
    let outcome = try await generate(sandbox, "api/spec.json")
    #expect(
      outcome.status == 1 && outcome.messages.contains(message) && files(sandbox).isEmpty,
      "\(outcome)")
  }

  @Test func expansionHasLimits() async throws {
    let chain =
      (0..<70).map { ##""a\##($0)":{"allOf":[{"$ref":"#/$defs/a\##($0 + 1)"}]}"## } + [#""a70":{}"#]
    let choices = (0..<20).map {
      #"{"oneOf":[{"properties":{"a\#($0)":{}}},{"properties":{"b\#($0)":{}}}]}"#
    }
    for (spec, limit) in [
      (#"{"$defs":{\#(chain.joined(separator: ","))}}"#, "more than 64"),
      (#"{"allOf":[\#(choices.joined(separator: ","))]}"#, "more than 5000 alternatives"),
    ] {
      #expect(
        try await generate(Sandbox(["spec.json": spec]), "spec.json").messages.contains(limit))
    }
  }

  @Test func aChoiceMayHaveAsManyAlternativesAsTheLimitSays() async throws {
    func spec(_ count: Int) -> String {
      let branches = (0..<count).map { #"{"required":["k\#($0)"],"properties":{"k\#($0)":{}}}"# }
      return #"{"oneOf":[\#(branches.joined(separator: ","))]}"#
    }
    #expect(try await source(of: spec(5000)).contains("case k4999("))
    let outcome = try await generate(Sandbox(["spec.json": spec(5001)]), "spec.json")
    #expect(
      outcome.status == 0
        && outcome.messages.contains("JSONValue, since oneOf and anyOf make more than 5000"))
  }

  @Test func aPayloadsOnlyTagIsItsDefault() async throws {
    let object = #"{"required":["by"],"properties":{"by":{"type":"string"}}}"#
    let text = try await source(
      of: ##"""
        {"oneOf":[{"$ref":"#/$defs/Card"},{"$ref":"#/$defs/Bank"},{"$ref":"#/$defs/Cash"}],
        "discriminator":{"propertyName":"by","mapping":{"card":"Card","sepa":"#/$defs/Bank","ach":"Bank"}},
        "$defs":{"Card":\##(object),"Bank":\##(object),"Cash":\##(object)}}
        """##)
    #expect(
      text.contains(#"init(by: String = "card","#) && text.contains(#"init(by: String = "Cash","#))
    #expect(text.components(separatedBy: "init(").count == 3 && text.contains("case ach(Bank)"))
  }

  @Test func aSlipInASpecGetsANote() async throws {
    let spec = #"""
      {"openapi":"3.1.0","paths":{"/a/{a_id}":{"get":{"parameters":[
      {"in":"path","name":"aId"},{"in":"query","name":"q","schema":{"type":"float"}}]}}}}
      """#
    let messages = try await generate(Sandbox(["spec.json": spec]), "spec.json").messages
    #expect(messages.contains(#"skipped the parameter "aId", which the path has not"#))
    #expect(messages.contains(#""float" is no type of JSON Schema"#))
  }

  @Test func aFaultNamesTheCommandOrFlagThatFits() async throws {
    let sandbox = try Sandbox(["a.json": "{}\n{}\n{\"a\n", "spec.yaml": "openapi: 3.1.0\n"])
    #expect(try await generate(sandbox, "a.json").messages.contains("use 'infer'"))
    #expect(try await sandbox.run("infer", "spec.yaml").messages.contains("use 'generate'"))
    #expect(try await sandbox.run("infer", "a.json").messages.contains("pass --skip-bad"))
  }

  @Test func anOddSchemaBecomesJSONValueWithANote() async throws {
    let spec = ##"""
      {"properties":{"a":{"not":{"type":"string"}},"b":7,"c":{"type":"string","allOf":[{"type":"integer"}]},"d":{"$ref":"#/$defs/list"},
      "e":{"$ref":"#/$defs/loop"},"f":{"type":"integer"}},
      "$defs":{"list":{"items":{"$ref":"#/$defs/list"}},"loop":{"oneOf":[{"$ref":"#/$defs/loop"}]}}}
      """##
    let sandbox = try Sandbox(["spec.json": spec])
    let outcome = try await generate(sandbox, "spec.json")
    #expect(
      outcome.status == 0
        && outcome.messages.contains(
          "JSONValue, since the schema has no one type (3 places: ")
    )
    let text = try source(sandbox)
    #expect(
      ["a", "b", "c", "e"].allSatisfy { text.contains("var \($0): JSONValue?") }
        && text.contains("var f: Int?"))
  }

  @Test(arguments: [
    (
      #"{"required":["v"],"properties":{"v":{"type":"string","enum":[2]}}}"#,
      #"init(v: String = "2","#
    ),
    (#"{"required":["v"],"properties":{"v":{"type":"boolean","enum":["true"]}}}"#, "var v: Bool\n"),
    (#"{"required":["other"],"properties":{"a":{"type":"string"}}}"#, "@Extras"),
    (#"{"properties":{"a":{"type":"string"}},"if":{},"then":{"properties":{"b":{}}}}"#, "@Extras"),
    (#"{"items":[{"type":"string"}]}"#, "typealias Root = [String]"),
    (#"{"type":"integer","format":"uint64"}"#, "typealias Root = UInt64"),
    (
      #"{"type":"object","anyOf":[{"required":["a"]},{"required":["b"]}]}"#,
      "typealias Root = [String: JSONValue]"
    ),
    (
      #"{"properties":{"o":{"type":"object"}},"oneOf":[{"properties":{"o":{"properties":{"p":{"type":"string"}}}}},{}]}"#,
      "var p: String?"
    ),
    (
      ##"{"$defs":{"a":{"discriminator":{"propertyName":"t"},"properties":{"t":{}}},"b":{"allOf":[{"$ref":"#/$defs/a"}],"required":["t"]}}}"##,
      "case b(B)\n    @When(.absent) case plain(ABase)\n    @Otherwise"
    ),
  ])
  func nothingThatASchemaDeclaresIsLost(spec: String, expected: String) async throws {
    let text = try await source(of: spec)
    #expect(text.contains(expected), "\(text)")
  }

  @Test func filesBesideTheSpecAreFollowed() async throws {
    let sandbox = try Sandbox([
      "spec.json": #"{"title":"Order","properties":{"to":{"$ref":"parts/postal%20address.json"}}}"#,
      "parts/postal address.json":
        ##"{"properties":{"country":{"$ref":"common.json#/definitions/land"},"next":{"$ref":"../spec.json"}}}"##,
      "parts/common.json": #"{"definitions":{"land":{"enum":["no","se"]}}}"#,
    ])
    #expect(try await generate(sandbox, "spec.json").status == 0)
    let text = try source(sandbox)
    #expect(
      ["var to: PostalAddress?", "var country: Land?", "var next: Order?"].allSatisfy(text.contains)
    )
  }

  @Test func noTextBecomesCodeOrAnotherFile() async throws {
    let text = try await source(
      of: #"""
        {"openapi":"3.0.0","servers":[{"url":"https://a.example/\"+x"}],"paths":{"/a\"\\(x)":{"get":{"tags":["../up"],
        "summary":"one\rlet two\u2028let three","parameters":[{"in":"query","name":"\"\\(y)"}]}}}}
        """#)
    #expect(
      text.contains(#"path: "/a\"\\(x)""#) && text.contains(#"addQuery("\"\\(y)""#)
        && !text.contains("a.example"))
    #expect(
      text.contains("/// let two\n") && text.contains("/// let three\n")
        && text.contains("static let up = "))
  }

  private static let yaml = """
    $defs:
      base: &base
        type: object
        description: |
          Two
          lines.
      answer:
        <<: *base
        required: [200]
        properties:
          200: {enum: [n, off, 2025-03-01, "7"]}
          code: {enum: [0x10, +2]}

    """

  @Test(.enabled(if: YAMLParser.isAvailable, needsYAML)) func yamlIsReadByTheCoreRules()
    async throws
  {
    let text = try await source(of: Self.yaml, named: "spec.yaml")
    let lines = [
      "case n\n", "case off\n", #""2025-03-01""#, #"@When("7")"#, "@When(16)", "@When(2)",
      "/// Two\n  /// lines.\n  @Record",
    ]
    for line in lines { #expect(text.contains(line), "\(text)") }
    #expect(
      try await source(of: "\u{FEFF}" + Self.yaml.replacing("\n", with: "\r\n"), named: "spec.yaml")
        == text)
  }

  @Test(
    .enabled(if: YAMLParser.isAvailable, needsYAML),
    arguments: [
      ("a: 1\n b: 2", "spec.yaml:2:3: error: this is not valid YAML"),
      ("a: *b", "spec.yaml:1:4: error: the alias"),
      ("a: 1\n---\nb: 2", "a second document"), ("", "empty"),
      (String(repeating: "[", count: 600), "limit of 512"),
      (
        (["a0: &a0 [1, 1]"] + (1..<40).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1)]" }).joined(
          separator: "\n"), "the aliases stand for more"
      ),
    ])
  func badYAMLIsRefusedWithItsPlace(spec: String, message: String) async throws {
    let outcome = try await generate(Sandbox(["spec.yaml": spec]), "spec.yaml")
    #expect(outcome.status == 1 && outcome.messages.contains(message), "\(outcome)")
  }

  @Test func withoutLibYAMLItSaysWhatToDo() async throws {
    let outcome = try await Sandbox(["spec.yaml": Self.yaml]).shell(
      #"DISCERN_LIBYAML=none "$TOOL" generate spec.yaml -n API -o out"#)
    #expect(outcome.status == 1 && outcome.messages.contains("or pass the spec as JSON"))
  }
}
