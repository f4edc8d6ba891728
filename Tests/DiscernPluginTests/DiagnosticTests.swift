import Testing

@testable import DiscernPlugin

/// In each source, `‸` stands where an error belongs.
@Suite struct DiagnosticTests {
  private func expect(_ marked: String, saying texts: [String]) {
    let parts: [Substring] = marked.split(separator: "‸", omittingEmptySubsequences: false)
    let offsets: [Int] = parts.indices.dropFirst().map { parts[..<$0].joined().utf8.count }
    let result: Expansion = expansion(of: parts.joined())
    #expect(result.source == nil)
    #expect(result.diagnostics.map(\.offset) == offsets)
    for (diagnostic, text): (Diagnostic, String) in zip(result.diagnostics, texts) {
      #expect(diagnostic.message.contains(text))
    }
  }

  @Test(arguments: [
    (#"‸@Union(tag: "t") struct S {}"#, "use @Record"),
    (#"‸@Union(tag: "t") func f() {}"#, "needs an enum"),
    (#"‸@Union enum E { case a }"#, "say where the tag is"),
    (#"@Union(‸form) enum E { case a }"#, "say where the tag is"),
    (#"@Union(tag: ‸key) enum E { case a }"#, "string literal"),
    (#"@Union(tag: ["é", ‸"\(key)"]) enum E { case a }"#, "string literal"),
    (#"@Union(tag: ‸["a"] + rest) enum E { case a }"#, "string literal"),
    (#"@Union(tag: ["a", ‸0]) enum E { case a }"#, "only the path of a @WireKey"),
    (#"@Union(.keyedOrScalar) enum E { @When(‸1) case a }"#, "write a string"),
    (#"@Union(tag: ‸[]) enum E { case a }"#, "at least one key"),
    (#"@Union(tag: "t", content: ‸"t") enum E { case a }"#, "another key"),
    (#"@Union(tag: "t", names: ‸style) enum E { case a }"#, ".snakeCase"),
    (#"@Union(tag: "t") ‸enum E {}"#, "at least one case"),
    (#"@Union(tag: "t") enum E { case a; @When(‸"a") case b }"#, #""a" already selects 'a'"#),
    (#"@Union(tag: "t") enum E { @When(1, ‸0x1) case a }"#, "1 already selects 'a'"),
    (#"@Union(.scalar, names: .snakeCase) enum E { case aB, ‸a_b }"#, "already selects 'aB'"),
    (#"@Union(.keyed) enum E { @Otherwise case a; @Otherwise case ‸b }"#, "keep one @Otherwise"),
    (#"@Union(tag: "t") enum E { @When(‸Tags.a) case a }"#, "cannot evaluate"),
    (#"@Union(tag: "t") enum E { @When(‸1.5) case a }"#, "cannot evaluate"),
    (#"@Union(tag: "t") enum E { @When(‸9223372036854775808) case a }"#, "64-bit"),
    (#"@Union(tag: "t") enum E { ‸@When() case a }"#, "needs a tag"),
    (#"@Union(tag: "t") enum E { ‸@When("x") case a, b }"#, "a line of its own"),
    (#"@Union(tag: "t") enum E { case a; ‸@When("x") func f() {} }"#, "belongs on one case"),
    (#"@Union(tag: "t") enum E { @When("x") ‸@Otherwise case a }"#, "cannot be combined"),
    (#"@Union(tag: "t") enum E { @When("x") ‸@When("y") case a }"#, "merge the two"),
    (#"@Union(tag: "t") enum E { case a(x: Int, ‸t: Int) }"#, "the tag already has the key"),
    (#"@Union(tag: "a_b", names: .snakeCase) enum E { case a(‸aB: Int) }"#, "rename this label"),
    (#"@Union(tag: ["d", "t"], content: "d") enum E { case a(‸t: Int) }"#, "the tag already"),
    (#"@Union(.keyed, names: .snakeCase) enum E { case a(aB: A, ‸a_b: B) }"#, "another label"),
    (#"@Union(tag: "t") enum E { case a(‸Int, Int) }"#, "label every value"),
    (#"@Union(tag: "t") enum E { case a(x: Int, _ y: ‸Int) }"#, "label every value"),
    (#"@Union(tag: "t") enum E { @Otherwise case ‸a(String, JSONValue) }"#, "one payload"),
    (#"@Union(.scalar) enum E { case ‸a(Int) }"#, "remove the payload"),
    (#"@Union(.scalar) enum E { @When(‸.absent) case a }"#, "make the property optional"),
    (#"@Union(.scalar) enum E: String { case a = ‸"A" }"#, #"write @When("A")"#),
    (#"@Union(.keyed) enum E { @When(‸1) case a }"#, "write a string"),
    (#"@Union(.untagged) enum E { @When(‸"a") case a(Int) }"#, "remove @When"),
    (#"@Union(tag: "t", content: .namedByTag) enum E { @When(‸1) case a(A) }"#, "write a string"),
    (#"@Union(tag: "t", content: .namedByTag) enum E { case ‸t(A) }"#, "another tag"),
    (#"@Union(.keyed) enum E { @available(*, unavailable) case ‸a }"#, "unavailable"),
    ("@Union(tag: ‸1) enum E { case a }", "@Union(tag: 0)"),
    ("@Union(tag: 0) enum E { @When(‸.absent) case a }", "cannot be absent"),
    (#"@Union(.keyed) enum E { case a ‸b }"#, "does not understand 'b'"),
    ("@Union(.keyed) enum E {\n#if A\ncase a\n#endif\n#if B\ncase ‸a\n#endif\n}", "already"),
  ])
  func refusesAMisusedUnion(source: String, text: String) { expect(source, saying: [text]) }

  @Test(arguments: [
    ("‸@Record enum E {}", "use @Union"),
    ("@Record ‸class C {}", "make it final"),
    ("‸@Record actor A {}", "a struct or a final class"),
    ("@Record @Observable final class C { ‸@Lossy var a: Int? }", "add @ObservationIgnored"),
    ("@Record @Observable final class C { ‸@Ignored var a = 1 }", "@WireKey(nil)"),
    ("@Record struct S { @Ignored var ‸a: Int }", "a default"),
    ("@Record struct S { @Ignored ‸@WireKey(\"b\") var a = 1 }", "cannot be combined"),
    ("@Record struct S { @WireKey(nil) let ‸a: Int? }", "a default"),
    ("@Record(.array) struct S { ‸@Flatten let a: A }", "a row has no keys"),
    ("@Record(unknownKeys: .reject) struct S { ‸@Extras var a: A }", "no key unknown"),
    ("@Record(unknownKeys: ‸policy) struct S {}", ".ignore or .report or .reject"),
    ("@Record struct S { ‸@Check(.count(1...)) @Flatten let a: A }", "read from a key"),
    ("@Record struct S { ‸@Check(.range(1...)) let a = 1 }", "read from a key"),
    ("@Record struct S { @Check(‸.range(5...1)) let a: Int }", "swap its bounds"),
    ("@Record struct S { @Check(‸.range(0.5 ..< -1_0)) let a: Double }", "swap its bounds"),
    ("@Record struct S { @Check(‸rule) let a: Int }", "@MyApp.Check"),
    ("@Record struct S { let ‸(a, b): (Int, Int) }", "by its name"),
    (#"@Record struct S { let a: Int; @WireKey("a") let ‸b: Int }"#, #"both have the key "a""#),
    ("@Record(names: .snakeCase) struct S { let aB: A, ‸a_b: B }", "'a_b' and 'aB'"),
    (#"@Record struct S { @WireKey([‸0, "a"]) let a: Int }"#, "starts with a key"),
    (#"@Record struct S { @WireKey(["a", ‸-1]) let a: Int }"#, "from 0 to 9999"),
    (#"@Record struct S { @WireKey(["a", ‸10_000]) let a: Int }"#, "from 0 to 9999"),
    (
      #"@Record struct S { @WireKey(["a", 0]) let a: Int; @WireKey(["a", "b"]) let ‸b: Int }"#,
      #"whether "a" is an array"#
    ),
    (#"@Record struct S { @WireKey("a", ‸key) let a: Int }"#, "string literal"),
    ("@Record struct S { @WireKey(‸\"\"\"\na\n\"\"\") let a: Int }", "one-line"),
    (#"@Record struct S { ‸@WireKey let a: Int }"#, "needs a key"),
    (#"@Record struct S { ‸@WireKey("x") var a: Int { 1 } }"#, "stored instance property"),
    (#"@Record struct S { ‸@WireKey("x") static var a = 1 }"#, "stored instance property"),
    (#"@Record struct S { ‸@WireKey("x") var a, b: Int }"#, "a line of its own"),
    (#"@Record struct S { @WireKey("x") ‸@Flatten var a: A }"#, "cannot be combined"),
    ("@Record struct S { @Flatten ‸@Lossy var a: A? }", "the wrapper @Lossy"),
    ("@Record struct S { @Extras var a: A; @Extras var ‸b: A }", "keep one @Extras"),
    ("@Record struct S { ‸enum CodingKeys: CodingKey {} }", "use @WireKey"),
    ("@Record struct S { ‸init(from d: any Decoder) throws {} }", "list only 'Encodable'"),
    ("@Record struct S { ‸func encode(to e: Encoder) throws {} }", "list only 'Decodable'"),
    ("@Record struct S { ‸#fields(3) }", "move it to an extension"),
    ("@Record struct S {\n#if A\n@Lossy\n#endif\n‸var a: [A] }", "in each branch"),
    ("@Record struct S { ‸future var a: A }", "does not understand 'future'"),
    ("@Record struct S {\n‸#if A\nlet a: A }", "has no '#endif'"),
    ("@Record struct S { let a = (1‸] }", "closes nothing"),
    ("@Record struct S { ‸/* /* */ }", "never closed"),
  ])
  func refusesAMisusedRecord(source: String, text: String) { expect(source, saying: [text]) }

  @Test func reportsAllMistakesTogether() {
    expect(
      #"@Union(tag: "t") enum E { case a(‸t: A); case b; @When(‸"b") case c; case d(‸A, B) }"#,
      saying: ["rename this label", "already selects", "label every value"])
  }

  @Test func offersToWidenANestedPrivateType() {
    let result: Expansion = expansion(of: "@Record private struct S {}", within: ["enum Outer {}"])
    #expect(result.diagnostics.map(\.fixIt?.range) == [8..<15])
    #expect(result.diagnostics.first?.fixIt?.replacement == "fileprivate")
    #expect(expansion(of: "@Record private struct S {}").diagnostics == [])
    #expect(expansion(of: "@Record struct S {}", within: ["private enum A {}"]).diagnostics == [])
  }

  @Test(arguments: [
    ("@WireKey(\"a\")", "@Record struct S {}", true), ("@WireKey(\"a\")", "struct S {}", false),
    ("@When(1)", "@Discern.Union(.scalar) enum E {}", true), ("@Flatten", "func f() {}", false),
    ("@Otherwise", "@Record struct S {}", false),
  ])
  func aMarkerNeedsItsMacro(marker: String, enclosing: String, isAccepted: Bool) {
    let result: Expansion = Expansion(
      of: MacroUse(
        implementation: "MarkerMacro", attribute: SourceText(marker, offset: 40),
        declaration: SourceText("var a: Int"), extendedType: nil, missingConformances: nil,
        enclosingDeclarations: [SourceText(enclosing)]))
    #expect(result.source == (isAccepted ? "" : nil))
    #expect(result.diagnostics.map(\.offset) == (isAccepted ? [] : [40]))
  }
}
