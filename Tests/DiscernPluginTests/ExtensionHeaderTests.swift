import Testing

@Suite struct ExtensionHeaderTests {
  @Test func generatesOnlyTheListedDirection() throws {
    #expect(
      try headers("@Record struct S: Swift.Decodable & Sendable {}", missing: "Encodable") == [
        "extension S: _DecoderProviding {"
      ])
    #expect(
      try headers("@Record struct S: Encodable {}", missing: "Decodable") == [
        "extension S: _EncoderProviding {"
      ])
  }

  @Test func repeatsNoConformanceThatAProtocolBrings() throws {
    #expect(
      try headers("@Record struct S: Card {}", missing: "Encodable") == [
        "extension S: _DecoderProviding {", "extension S: Swift.Encodable, _EncoderProviding {",
      ])
  }

  @Test(arguments: [
    ("<A, B: Hashable> { let a: [B: A?] }", ["A", "B"]),
    ("<Marker, A> { let a: A; var b: Marker? { nil } }", ["A"]),
    ("<A: Identifiable> where A.ID: Sendable { let id: A.ID }", ["A.ID"]),
    ("<A> { var all = [A]() }", ["A"]),
    ("<A, B> { typealias Rows = [Row]; struct Row { let a: A }; let rows: Rows }", ["A"]),
    ("<let count: Int, A> { let a: Vector<count, A> }", ["A"]),
  ])
  func constrainsTheParametersThatAreCoded(rest: String, constrained: [String]) throws {
    let clause: String = constrained.map { "\($0): Swift.Decodable" }.joined(separator: ", ")
    #expect(
      try headers("@Record struct S\(rest)").first
        == "extension S: Swift.Decodable, _DecoderProviding where \(clause) {")
  }

  @Test func constrainsTheParametersOfAnEnclosingType() throws {
    #expect(
      try headers("@Record struct S { let a: A }", within: ["enum Outer<A> {}"]).last
        == "extension S: Swift.Encodable, _EncoderProviding where A: Swift.Encodable {")
  }

  @Test func leavesAListedConformanceUnconditional() throws {
    #expect(
      try headers("@Record struct S<A>: Decodable { let id: ID<A> }", missing: "Encodable") == [
        "extension S: _DecoderProviding {"
      ])
  }

  @Test(arguments: [
    ("struct S", false), ("struct S: Sendable", false), ("nonisolated struct S", true),
    ("struct S: nonisolated Codable", true), ("struct S: Error", true),
    ("@MainActor struct S", true), ("@MainActor struct S: @MainActor Codable", false),
  ])
  func followsTheIsolationOfSynthesis(header: String, isNonisolated: Bool) throws {
    let all: [String] = try headers("@Record \(header) {}")
    #expect(all.map { $0.hasPrefix("nonisolated ") } == [isNonisolated, isNonisolated])
  }

  @Test(arguments: [
    ("public", "open class A {}", "public "), ("public", "package enum A {}", "package "),
    ("", "public extension A {}", "public "), ("public", "enum A {}", ""),
    ("@usableFromInline package", "public enum A {}", "@usableFromInline package "),
    ("", "public enum A {}", ""), ("fileprivate", "public extension A {}", ""),
  ])
  func givesWitnessesTheAccessOfTheType(modifier: String, outer: String, access: String) throws {
    let lines: [String] = try generatedLines("@Record \(modifier) struct S {}", within: [outer])
    #expect(lines.contains("\(access)init(from decoder: any Swift.Decoder) throws {"))
  }

  @Test func copiesAvailability() throws {
    let lines: [String] = try generatedLines(
      "@Record @available(*, deprecated) struct S {}",
      within: ["@available(iOS 17, *) extension Outer {}"])
    #expect(lines.prefix(2) == ["@available(*, deprecated)", "@available(iOS 17, *)"])
  }
}
