import DiscernOpenAPI
import Testing

/// Overlays, `--format`, `--rename` and the `x-swift-` keys.
@Suite(.timeLimit(.minutes(5))) struct CorrectionTests {
  private let spec = ##"""
    {"openapi":"3.1.0","paths":{"/a":{"get":{"operationId":"read","parameters":[
    {"in":"query","name":"one","x-n":1},{"in":"query","name":"two","x-n":2},{"in":"header","name":"three"}],
    "responses":{"200":{"content":{"application/json":{"schema":{"$ref":"#/components/schemas/Cup"}}}}}}}},
    "components":{"schemas":{"Cup":{"required":["size"],"properties":{"size":{"type":"integer"},"by":{"type":"string","format":"email"}}}}}}
    """##

  private func generate(_ actions: String...) async throws -> Generated {
    let overlay = "{\"overlay\":\"1.0.0\",\"actions\":[\n\(actions.joined(separator: ",\n"))]}"
    return try await Generated(spec, beside: ["fix.json": overlay], ["--overlay", "fix.json"])
  }

  @Test(arguments: [
    ("$.paths['/a'].get.parameters[0]", ["two", "three"]), ("$..parameters[-1]", ["one", "two"]),
    ("$.paths.*.*.parameters[0, 2]", ["two"]), ("$..parameters[*]", []),
    ("$..[?(@.in == 'query')]", ["three"]), ("$..parameters[?@.x-n]", ["three"]),
    ("$..parameters[?!@['x-n'] || @.x-n >= 2.0]", ["one"]),
    ("$..parameters[?@.x-n < 3 && (@.name != 'one')]", ["one", "three"]),
  ])
  func aTargetSelects(target: String, left: [String]) async throws {
    let source = try await generate(#"{"target":"\#(target)","remove":true}"#).source
    #expect(source.contains("func read("))
    #expect(["one", "two", "three"].filter { source.contains("\($0): String?") } == left)
  }

  @Test func updatesMergeAppendAndCopyInOrder() async throws {
    let source = try await generate(
      #"{"target":"$..Cup","update":{"required":["by"],"properties":{"size":{"type":"number"}}}}"#,
      #"{"target":"$..parameters","update":{"in":"query","name":"four"}}"#,
      #"{"target":"$.components.schemas","update":{"Mug":{}}}"#,
      #"{"target":"$..Mug","copy":"$..Cup"}"#
    ).source
    for text in ["var size: Double\n", "var by: String\n", "four: String?", "struct Mug"] {
      #expect(source.contains(text), "\(source)")
    }
  }

  @Test(arguments: [
    (#"{"target":"$.none","remove":true}"#, "matches nothing"),
    (#"{"target":"$..parameters[0:1]","remove":true}"#, "a slice is not supported"),
    (#"{"target":"$..[?length(@) > 1]","remove":true}"#, #"the function "length""#),
    (#"{"target":"$..[?@.name =~ /a/]","remove":true}"#, "a regular expression"),
    (#"{"target":"$.paths./a","remove":true}"#, "not valid JSONPath"),
    (#"{"target":"$[?\#(String(repeating: "(", count: 40))","remove":true}"#, "limit of 32"),
    (#"{"target":"$","remove":true}"#, "cannot be removed"),
    (#"{"target":"$.paths","updates":{}}"#, "none of target"),
    (#"{"target":"$.paths","update":1}"#, "cannot update"),
    (#"{"target":"$..Cup","update":{"x-swift-type":"A; let b"}}"#, "not the name of a type"),
    (#"{"target":"$..size","update":{"x-swift-name":"a()"}}"#, "no Swift name"),
    (#"{"target":"$..Cup","update":{"x-swift-name":"String"}}"#, "is taken"),
    (##"{"target":"$..size","update":{"$ref":"#/none"}}"##, "points to nothing"),
    (#"{"target":"$..get","update":{"x-paging":{"style":"odd"}}}"#, "expected false, or a 'style'"),
  ])
  func aMistakeIsAnErrorAtItsLine(action: String, message: String) async throws {
    let result = try await generate(#"{"target":"$","update":{"info":{}}}"#, action)
    #expect(
      result.status == 1 && result.messages.hasPrefix("fix.json:3: error:")
        && result.messages.contains(message), "\(result.messages)")
  }

  @Test(.enabled(if: YAMLParser.isAvailable)) func overlaysInYAMLApplyInOrder() async throws {
    let first = "overlay: 1.0.0\nactions:\n  - target: $..by\n    update: {enum: [007, b]}\n"
    let second = "overlay: 1.1.0\nactions:\n  - target: $..by.enum[1]\n    update: c\n"
    let files = ["1.yaml": first, "2.yaml": second]
    let source = try await Generated(spec, beside: files, ["--overlay=1.yaml", "--overlay=2.yaml"])
      .source
    #expect(source.contains(#"@When("007")"#) && source.contains("case c\n"))
    let reversed = try await Generated(spec, beside: files, ["--overlay=2.yaml"])
    #expect(reversed.messages.hasPrefix("2.yaml:3: error:"))
  }

  @Test func anOverlayHasLimitsOnItsWork() async throws {
    func run(_ count: Int, _ action: String) async throws -> Generated {
      let list = Array(repeating: "[]", count: count).joined(separator: ",")
      return try await Generated(
        #"{"openapi":"3.1.0","x-list":[\#(list)]}"#,
        beside: ["fix.json": #"{"overlay":"1.0.0","actions":[\#(action)]}"#], ["--overlay=fix.json"]
      )
    }
    // Each element is compared with all of the list, so 2,240 of them take 5.03 million steps.
    let query = #"{"target":"$.x-list[?$.x-list != @]","remove":true}"#
    #expect(try await run(2240, query).messages.contains("visits more than 5000000 values"))
    let copy = #"{"target":"$.x-list[*]","copy":"$.x-list"}"#
    #expect(try await run(2240, copy).messages.contains("writes more than 5000000 values"))
  }

  @Test func namesAndTypesCanBeGiven() async throws {
    let result = try await generate(
      #"{"target":"$..Cup","update":{"x-swift-name":"Mug"}}"#,
      #"{"target":"$..size","update":{"x-swift-name":"volume","x-swift-type":"Units.Litres"}}"#,
      #"{"target":"$..get","update":{"x-swift-name":"fetch"}}"#,
      #"{"target":"$..parameters[0]","update":{"x-swift-name":"first"}}"#)
    for text in [
      #"@WireKey("size") var volume: Units.Litres"#, "func fetch(", "first: String?",
      "APIRequest<Mug>",
    ] {
      #expect(result.source.contains(text), "\(result.source)")
    }
    #expect(result.messages.hasSuffix("with 0 notes.\n"))
    let source = try await Generated(spec, ["--rename", "read=load", "--format", "email=Address"])
      .source
    #expect(source.contains("func load(") && source.contains("var by: Address?"))
    for option in ["--rename=none=load", "--format=email=[A]", "--overlay=none.json"] {
      #expect(try await Generated(spec, [option]).status != 0)
    }
  }
}
