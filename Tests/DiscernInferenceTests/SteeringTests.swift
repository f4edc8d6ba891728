import DiscernInference
import Testing

@Suite struct SteeringTests {
  private let messages: String = """
    {"type":"text","body":"a","at":{"x":1},"from":{"x":1,"y":2}}
    {"type":"image","width":1,"at":{"x":2},"from":{"x":1,"y":2}}
    """

  @Test(arguments: ["type", "$.type", "$"])
  func aTagCanBeRuledOut(locator: String) throws {
    let source = try infer(messages) { $0.nonTags = [Locator(locator)] }
    #expect(!source.contains("@Union") && source.contains("let body: String?"))
  }

  @Test func aKeyCountsEverywhereAndAPathOnce() throws {
    func optionals(_ locator: String) throws -> Int {
      try infer(messages) { $0.optionals = [Locator(locator)] }.components(separatedBy: "x: Int?")
        .count - 1
    }
    #expect(try optionals("x") == 2)
    #expect(try optionals("$.from.x") == 1)
    #expect(
      try infer(messages) { $0.optionals = [Locator(#"$(type="text").body"#)] }.contains(
        "body: String?"))
  }

  @Test func everyPathThatDiffPrintsCanBeSteered() throws {
    let old =
      #"{"a b":[{"x":1}],"by":{"11":{"x":1},"22":{"x":1},"33":{"x":2}},"u":[{"type":"p","x":1},{"type":"q","y":1}]}"#
    let paths = try diff(old, old.replacingOccurrences(of: #""x""#, with: #""z""#))
      .filter { $0.hasPrefix("!") }.map { String($0.dropFirst().prefix { $0 != ":" }) }
    #expect(paths.count == 3)
    #expect(try !infer(old) { $0.optionals = paths.map(Locator.init(_:)) }.contains(/x: Int[^?]/))
  }

  @Test func anObjectCanBeMadeADictionary() throws {
    #expect(try infer(messages) { $0.maps = [Locator("from")] }.contains("from: [String: Int]"))
  }

  @Test func aFlagThatMatchesNothingSaysSo() {
    #expect(throws: InferenceError.unmatched(flag: "--optional", "$.at.y")) {
      try infer(messages) { $0.optionals = [Locator("$.at.y")] }
    }
    #expect(throws: InferenceError.unmatched(flag: "--no-tag", "kind")) {
      try infer(messages) { $0.nonTags = [Locator("kind")] }
    }
    #expect(throws: InferenceError.unmatched(flag: "--tag", "$.nope")) {
      try infer(messages) { $0.tags = [Locator("$.nope")] }
    }
    #expect(throws: InferenceError.noObjects("body")) {
      try infer(messages) { $0.maps = [Locator("body")] }
    }
  }

  @Test(arguments: ["$", "$.xs[]", "$.xs[][1]", "type", "$.type"])
  func onlyAPropertyCanBeOptional(locator: String) {
    #expect(throws: InferenceError.noProperty(locator)) {
      try infer(messages + "\n" + #"{"type":"list","xs":[[1,"a"]]}"#) {
        $0.optionals = [Locator(locator)]
      }
    }
  }

  @Test func aPathMayEndInAnEscapedKey() throws {
    let samples = #"{"a\"\\b":"p","x":1}"# + "\n" + #"{"a\"\\b":"q","y":1}"#
    #expect(try infer(samples) { $0.tags = [Locator(#"$["a\"\\b"]"#)] }.contains("@Union(tag:"))
  }

  @Test(arguments: [("4.0", "5", "@When(4)"), (#"["b","null"]"#, #""c""#, "case b(")])
  func aForcedTagTakesOddSpellings(first: String, second: String, expected: String) throws {
    let source = try infer("{\"k\":\(first),\"x\":1}\n{\"k\":\(second),\"y\":1}", tags: ["k"])
    #expect(source.contains(#"@Union(tag: "k")"#) && source.contains(expected), "\(source)")
  }

  @Test func cautionKeepsTagsAndKindsOnly() throws {
    let source = try infer(
      #"{"type":"a","id":1,"w":2,"link":"https://a.example"}"# + "\n" + #"{"type":"b","v":[1,"x"]}"#
    ) { $0.isCautious = true }
    for expected in [#"@Union(tag: "type")"#, "id: Int64?", "w: Double?", "link: String?"] {
      #expect(source.contains(expected), "\(source)")
    }
    #expect(source.components(separatedBy: "@Otherwise").count == 3)
  }

  @Test func cautionExpectsTheKindsThatAKeyHasElsewhere() throws {
    let samples = lines(4) {
      #"{"post":{"to":\#(["1", "[1]", #""a""#][$0 % 3])},"like":{"by":"b","to":[true]}}"#
    }
    #expect(try infer(samples).contains("let to: [Bool]"))
    let source = try infer(samples) { $0.isCautious = true }
    #expect(
      source.contains("  case string(String)\n  case array([Bool])\n  @Otherwise"), "\(source)")
    #expect(source.contains("let by: String?"))
  }

  @Test func enumsAreOpenAndOnlyOnRequest() throws {
    let samples = lines(40) { #"{"level":"\#(["low", "very_high"][$0 % 2])","note":"n\#($0)"}"# }
    #expect(try !infer(samples).contains("low"))
    let source = try infer(samples) { $0.makesEnums = true }
    #expect(source.contains("  case low\n  case veryHigh\n  @Otherwise case unknown(String)"))
    #expect(source.contains("let note: String"))
  }

  @Test func rowsDaysAndEmbeddedJSONAreTyped() throws {
    let source = try Model(sample("ticks.jsonl")).source(name: "Root")
    for expected in [
      "let day: CalendarDay", "@Record(.array)", "@Embedded var call: Call",
      "let spaced: String", "let at: Int64",
    ] {
      #expect(source.contains(expected))
    }
  }
}
