import Foundation
import Testing

@testable import DiscernPlugin

/// Expands the `@Union` or `@Record` at the start of `source`, as the compiler would ask for it.
func expansion(
  of source: String, within enclosing: [String] = [], missing: String = "Decodable, Encodable"
) -> Expansion {
  Expansion(
    of: MacroUse(
      implementation: source.hasPrefix("@Union") ? "UnionMacro" : "RecordMacro",
      attribute: SourceText(source), declaration: SourceText(source), extendedType: nil,
      missingConformances: SourceText("struct Placeholder: \(missing) {}"),
      enclosingDeclarations: enclosing.map { SourceText($0) }))
}

/// The generated lines without their indentation. The declaration must have no mistakes.
func generatedLines(
  _ source: String, within enclosing: [String] = [], missing: String = "Decodable, Encodable",
  sourceLocation: SourceLocation = #_sourceLocation
) throws -> [String] {
  let result: Expansion = expansion(of: source, within: enclosing, missing: missing)
  #expect(result.diagnostics == [], sourceLocation: sourceLocation)
  return try #require(result.source, sourceLocation: sourceLocation).split(separator: "\n")
    .map { $0.trimmingCharacters(in: .whitespaces) }
}

/// The headers of the generated extensions for each direction.
func headers(
  _ source: String, within enclosing: [String] = [], missing: String = "Decodable, Encodable"
) throws -> [String] {
  try generatedLines(source, within: enclosing, missing: missing)
    .filter { $0.contains("extension ") && !$0.contains("_Described") }
}

/// Parses a declaration that must be a type.
func declaration(_ source: String) throws -> Declaration {
  let parsed: Declaration? = try Declaration(parsing: SourceText(source))
  return try #require(parsed)
}
