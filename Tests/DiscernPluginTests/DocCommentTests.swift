import Testing

@testable import DiscernPlugin

@Suite struct DocCommentTests {
  @Test(arguments: [
    ("/// One.\n  /// Two.\n", #""One.\u{A}Two.""#), ("/** One. */", #""One.""#),
    ("/**\r\n * One.\r\n *\r\n * Two.\r\n */", #""One.\u{A}\u{A}Two.""#),
    ("/**\n  Either:\n  * this\n*/", #""Either:\u{A}* this""#),
    ("// No.\n/// Yes.\n/* No. */", #""Yes.""#), (#"/// "\(a)" */"# + "\n", #""\"\\(a)\" */""#),
    ("//// No.\n", nil), ("/**/", nil), ("///\n", nil), ("/* /// No. */", nil),
  ])
  func aCommentBecomesALiteral(comment: String, literal: String?) throws {
    let lines = try generatedLines("@Record @Documented struct S {\n\(comment) public let a: Int }")
    #expect(
      lines.first { $0.contains("documentation") }
        == literal.map { "fields.record.documentation.members[0] = \($0)" })
  }

  @Test(arguments: [
    ("@Documented @Record struct S {}", true), ("@Union(.scalar) @Documented enum E {}", true),
    ("@Documented struct S {}", false), ("@Documented var a: Int", false),
  ])
  func documentedNeedsAModel(source: String, isAccepted: Bool) {
    let result = Expansion(
      of: MacroUse(
        implementation: "DocumentedMacro", attribute: SourceText("@Documented"),
        declaration: SourceText(source), extendedType: nil, missingConformances: nil,
        enclosingDeclarations: []))
    #expect(result.diagnostics.isEmpty == isAccepted)
  }
}
