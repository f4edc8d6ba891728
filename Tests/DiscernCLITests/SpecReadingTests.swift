import DiscernOpenAPI
import DiscernTestSupport
import Foundation
import Testing

/// What `generate` says about a spec, and how it finds the spec's parts.
@Suite(.timeLimit(.minutes(5))) struct SpecReadingTests {
  private static let needsYAML: Comment = "libyaml is not installed"

  private func generate(_ files: [String: String], _ spec: String, _ options: [String] = [])
    async throws
    -> (status: Int32, messages: String, source: String)
  {
    let sandbox = try Sandbox(files)
    let outcome = try await sandbox.run(["generate", spec, "-n", "API", "-o", "out"] + options)
    return (outcome.status, outcome.messages, try await sandbox.shell("cat out/*").output)
  }

  private func generate(_ spec: String, _ options: String...) async throws -> (
    status: Int32, messages: String, source: String
  ) {
    try await generate(["spec.json": spec], "spec.json", options)
  }

  private func spec(path: String = "/a", _ operation: String) -> String {
    #"{"openapi":"3.1.0","paths":{"\#(path)":{"post":{\#(operation)}},"/b":{"get":{"operationId":"other"}}}}"#
  }

  // MARK: - Notes

  @Test(arguments: [
    (#""callbacks":{"a":{}}"#, #"post/callbacks: skipped "callbacks""#),
    (#""requestbody":{"a":1}"#, #"skipped "requestbody""#),
    (#""parameters":"id""#, #"skipped "parameters""#),
    (#""responses":{"ok":{"description":""}}"#, #"skipped "ok""#),
    (#""responses":{"200":{"schema":{"type":"string"}}}"#, #"200/schema: skipped "schema""#),
    (#""parameters":[{"in":"query","name":"a","required":"yes"}]"#, #"skipped "required""#),
    (
      #""parameters":[{"in":"query","name":"a","schema":{"type":"string","items":{"type":"string"}}}]"#,
      #"skipped "items""#
    ),
    (#""parameters":[{"in":"header","name":"Accept"}]"#, "a header that the client sets"),
    (#""parameters":[{"in":"header","name":"A\r\nB: c"}]"#, "whose name no header can hold"),
    (
      #""requestBody":{"content":{"text/plain\r\nB: c":{}}}"#,
      "a media type that no header can hold"
    ),
    (
      #""requestBody":{"content":{"application/xml":{"schema":{"type":"object"}}}}"#, "bytes, since"
    ),
    (
      #""requestBody":{"content":{"application/json":{"schema":{"properties":{"a":{"type":"string","required":true}}}}}}"#,
      #"a/required: skipped "required""#
    ),
    (
      #""parameters":[{"in":"query","name":"a","schema":{"type":["integer","String"]}}]"#,
      #"skipped "type""#
    ),
    (#""servers":[{"url":"https://{tenant}.example.com"}]"#, "set request.server"),
  ])
  func whatIsNotUsedGetsANote(operation: String, note: String) async throws {
    let (status, messages, source) = try await generate(spec(operation))
    #expect(
      status == 0 && messages.contains(note) && messages.contains("with 1 note."), "\(messages)")
    #expect(source.contains("func other()") && !source.contains("B: c"))
  }

  @Test func annotationsGetNoNote() async throws {
    let operation = #"""
      "summary":"","externalDocs":{"url":""},"x-mine":{"a":1},"security":[],"parameters":[{"in":"query",
      "name":"a","example":1,"schema":{"type":"integer","minimum":1,"default":2,"format":"odd"}}]
      """#
    let (status, messages, _) = try await generate(spec(operation), "--strict")
    #expect(status == 0 && messages.hasSuffix("with 0 notes.\n"))
  }

  @Test func notesOfOneKindAreOneLine() async throws {
    let properties = (0..<30).map {
      #""p\#($0)":{"type":"string","not":{"const":""},"odd\#($0)":1}"#
    }
    let schema = #"{"properties":{\#(properties.joined(separator: ","))}}"#
    let brief = try await generate(schema).messages
    #expect(
      brief.contains(#"skipped "not" (30 places: #/properties/p0/not, #/properties/p1/not, "#))
    #expect(brief.split(separator: "\n").count == 20 && brief.hasSuffix("with 60 notes.\n"))
    #expect(try await generate(schema, "--verbose").messages.split(separator: "\n").count == 61)
    let strict = try await generate(schema, "--strict")
    #expect(
      strict.status == 1 && strict.source.isEmpty && strict.messages.contains(#"skipped "not""#))
  }

  @Test func onlyWhatIsKeptGetsNotes() async throws {
    let outcome = try await generate(spec(#""callbacks":{"a":{}}"#), "--only", "other", "--strict")
    #expect(outcome.status == 0)
  }

  @Test(arguments: ["/a/../b", "/a/%2E%2e/b", #"/a\\..\\b"#, "a", "https://example.com/a"])
  func aPathThatLeavesTheBaseIsSkipped(path: String) async throws {
    let (status, messages, source) = try await generate(spec(path: path, #""operationId":"odd""#))
    #expect(status == 0 && messages.contains("skipped a path"))
    #expect(source.contains("func other()") && !source.contains("odd"))
  }

  // MARK: - References

  @Test func aReferenceMayStandAnywhere() async throws {
    let files = [
      "spec.json":
        ##"{"openapi":"3.0.0","paths":{"$ref":"paths.json"},"components":{"schemas":{"$ref":"all.json"}}}"##,
      "paths.json": ##"{"/a":{"get":{"$ref":"get.json","operationId":"read"}}}"##,
      "get.json":
        ##"{"parameters":{"$ref":"#/x-list"},"responses":{"$ref":"#/x-answers"},"x-list":[{"in":"query","name":"q"}],"x-answers":{"200":{"content":{"application/json":{"schema":{"$ref":"spec.json#/components/schemas/Cup"}}}}}}"##,
      "all.json": ##"{"Cup":{"$ref":"mug.json"}}"##,
      "mug.json": ##"{"properties":{"$ref":"#/x-own"},"x-own":{"size":{"type":"integer"}}}"##,
    ]
    let (status, messages, source) = try await generate(files, "spec.json", ["--strict"])
    #expect(status == 0, "\(messages)")
    #expect(
      source.contains("func read(q: String? = nil) -> APIRequest<Cup>")
        && source.contains("var size: Int?"))
  }

  @Test func rootWidensWhereReferencesMayLead() async throws {
    let files = [
      "a/api/spec.json": #"{"properties":{"price":{"$ref":"../money.json"}}}"#,
      "a/money.json": #"{"properties":{"cents":{"type":"integer"},"odd":{}}}"#,
      "a/api/far.json": #"{"$ref":"../../secret.json"}"#, "secret.json": #"{"type":"string"}"#,
    ]
    #expect(try await generate(files, "a/api/spec.json").messages.contains("pass --root"))
    let wide = try await generate(files, "a/api/spec.json", ["--root", "a"])
    #expect(
      wide.source.contains("var price: Money?")
        && wide.messages.contains("a/api/../money.json: note"))
    #expect(try await generate(files, "a/api/far.json", ["--root", "a"]).status == 1)
  }

  @Test func aBundleIsReadByItsIdentifiers() async throws {
    let (status, messages, source) = try await generate(
      ##"""
      {"$id":"https://example.com/schemas/customer","properties":{"home":{"$ref":"/schemas/address"},"pin":{"$ref":"#pin"},
      "deep":{"properties":{"code":{"$anchor":"pin","type":"integer"}}}},
      "$defs":{"state":{"type":"boolean"},"Address":{"$id":"address","properties":{"state":{"$ref":"#/$defs/state"},"by":{"$ref":"customer"}},
      "$defs":{"state":{"type":"string"}}}}}
      """##)
    #expect(status == 0, "\(messages)")
    for line in ["var home: Address?", "var pin: Int?", "var state: String?", "var by: Root?"] {
      #expect(source.contains(line), "\(source)")
    }
  }

  @Test func aSpecIsReadFromAURLThatLeadsToNoOther() async throws {
    let server = try TestServer { request, connection in
      let text =
        request.path == "/spec"
        ? #"{"openapi":"3.0.0","servers":[{"url":"/v1"}]}"# : #"{"items":{"$ref":"other.json"}}"#
      try connection.respond(body: Data(text.utf8))
    }
    defer { server.stop() }
    let whole = try await generate(
      [:], server.url("/spec?key=hunter2").absoluteString, ["-H", "X-Key: a"])
    #expect(
      whole.source.contains(#"URL(string: "\#(server.url("/v1"))")"#)
        && !whole.source.contains("hunter2"))
    let split = try await generate(["other.json": "{}"], server.url("/split").absoluteString)
    #expect(split.status == 1 && split.messages.contains("nothing is fetched"))
    #expect(
      server.requests.map(\.path) == ["/spec", "/split"]
        && server.requests[0].headers["x-key"] == "a")
  }

  // MARK: - Bad and large specs

  @Test func aRepeatedKeyIsAnErrorInJSON() async throws {
    let outcome = try await generate("{\"properties\":{\"a\":{},\n\"a\":{}}}")
    #expect(
      outcome.status == 1 && outcome.messages.hasPrefix("spec.json:2:")
        && outcome.messages.contains("twice"), "\(outcome)")
  }

  @Test(
    .enabled(if: YAMLParser.isAvailable, needsYAML),
    arguments: [
      ("paths:\n  /a: {}\n  /a: {}\n", #"spec.yaml:3:3: error: the key "/a" comes twice"#),
      ("```yaml\npaths: {}\n```\n", "a Markdown code block"),
      ("swagger:\u{A0}2.0\npaths: {}\n", "a no-break space"),
      ("a: {<<: [1]}\n", "'<<' can merge only mappings"),
      ("a: {200: 1, \"200\": 2}\n", "comes twice"),
      (
        "paths:\n\t/a: {}\n",
        "spec.yaml:2:1: error: this is not valid YAML: this line is indented with a tab"
      ),
    ])
  func aSlipInYAMLIsNamed(spec: String, message: String) async throws {
    let outcome = try await generate(["spec.yaml": spec], "spec.yaml")
    #expect(outcome.status == 1 && outcome.messages.contains(message), "\(outcome)")
  }

  @Test(.enabled(if: YAMLParser.isAvailable, needsYAML))
  func aMergeKeyInQuotesIsAnOrdinaryKey() async throws {
    let spec = #"properties: {<<: {b: {type: integer}}, "<<": {type: string}}"#
    let source = try await generate(["spec.yaml": spec], "spec.yaml", ["--strict"]).source
    #expect(source.contains(#"@WireKey("<<") var lessLess: String?"#), "\(source)")
    #expect(source.contains("var b: Int?"))
  }

  @Test(arguments: [0x0E33, 0x0D4E] as [UInt32])
  func aLetterThatJoinsAQuoteIsEscaped(code: UInt32) async throws {
    let letter = String(try #require(Unicode.Scalar(code)))
    let escape = "\\u{\(String(code, radix: 16, uppercase: true))}"
    let long = String(repeating: "a", count: 100) + ":b"
    let source = try await generate(
      spec(path: "/{id}\(letter)", #""parameters":[{"in":"query","name":"\#(letter + long)"}]"#)
    ).source
    #expect(source.contains(#"path: "/\(id)\#(escape)""#), "\(source)")
    #expect(source.contains(#""\#(escape + long)","#))
  }

  @Test(arguments: ["CaseIterable", "RawRepresentable"])
  func aSchemaHidesNoProtocolOfAnEnum(name: String) async throws {
    let source = try await generate(#"{"$defs":{"\#(name)":{"enum":["a","b"]}}}"#).source
    #expect(source.contains("enum \(name)Model:"))
  }

  @Test func onlyTheStartOfALongChainIsPastTheLimit() async throws {
    let chain = (0..<40).map {
      ##""S\##($0)":{"allOf":[{"$ref":"#/$defs/S\##($0 + 1)"}],"properties":{"p\##($0)":{"type":"string"}}}"##
    }
    let (_, messages, source) = try await generate(
      #"{"$defs":{\#(chain.joined(separator: ",")),"S40":{"properties":{"end":{"type":"string"}}}}}"#
    )
    #expect(messages.contains("lead through each other (8 places: #/$defs/S0, "), "\(messages)")
    #expect(source.contains("typealias S7 = JSONValue") && source.contains("struct S8:"))
    #expect(source.components(separatedBy: "var end: String?").count - 1 == 33)
  }

  @Test func thousandsOfNamesMayClash() async throws {
    let paths = (0..<3000).map { #""/\#($0)":{"get":{"operationId":"same"}}"# }
    let source = try await generate(
      #"{"openapi":"3.0.0","paths":{\#(paths.joined(separator: ","))}}"#
    ).source
    #expect(source.contains("func sameGet0()") && source.contains("func sameGet2999()"))
  }

  @Test func manySubtypesMayEachHoldTheirBase() async throws {
    let base = ##"{"$ref":"#/$defs/Base"}"##
    let subtypes = (0..<400).map {
      #""S\#($0)":{"allOf":[\#(base)],"properties":{"next":{"allOf":[\#(base)],"nullable":true}}}"#
    }
    let source = try await generate(
      #"{"$defs":{"Base":{"discriminator":{"propertyName":"t"},"properties":{"t":{"type":"string"}}},\#(subtypes.joined(separator: ","))}}"#
    ).source
    #expect(
      source.contains("case s399(S399)") && source.components(separatedBy: "@Union").count == 2)
  }
}
