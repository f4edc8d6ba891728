import Testing

@testable import DiscernPlugin

@Suite struct DeclarationParserTests {
  private func storedNames(_ body: String) throws -> [String] {
    try declaration("struct S {\n\(body)\n}").members.flatMap { try $0.storedProperties() }
      .map(\.name.name)
  }

  /// Each body declares the stored properties `a` and `b`, and no others.
  @Test(arguments: [
    "let a: Int; let b: Int",
    "var a, b: Int",
    "let a: Int\r\nlet b: Int\r",
    "let\u{A0}a: Int /* x\n */ let b: Int",
    "var a = Dictionary<String, [Int]>(), b = 2",
    "var a = x < y, b = z > w",
    "var a = x < y\nvar b: Array<Set<Int>>",
    "/* /* let x = 1 */ let y = 1 */ let a = 1 // let z = \"\nlet b = 1",
    #"let a = "\("\(f(")"))") } \" let x"; let b = 1"#,
    ##"let a = #"\("#; let b = #"\#(f("}"))"#"##,
    ##"let a = #"""#; let b = """##,
    "let a = \"\"\"\n \" \"\" \\\"\"\"\n let x = \\(f(\n// )\n1))\n \"\"\"\nlet b = 1",
    #"let a = /[{"(]\//; let b = #/ "}/#"#,
    "let a = [1].reduce(1, /) / 2; let b = 1/2 + 3/4",
    "static func /(l: S, r: S) -> Int { 1/2 }; let a = 1; let b = 1",
    "static func < (l: S, r: S) -> Bool { true }\nlet a = 1\nlet b: Set<Int>",
    "var a = 1 { didSet { } }\nvar b: Int { @inline(never) willSet(new) { } }",
    "var a = make { 1 }\nvar b: Int = { 1 }()",
    "var x: Int { 1 }\nvar y: Int\n{ get { 1 } set { } }\nlet a, b: Int",
    "static let x = 1\nlazy var y = 2\nweak var a: C?\nprivate(set) public var b: Int",
    "nonisolated(unsafe) var a: Int?\npackage var b: Int!\nindirect enum E { case x }",
    "let a:\n@Sendable (Int) ->\n@Sendable () -> Void\n@Lossy var b: [Int]",
    "let a =\nopen\nlet b = 1 +\npackage",
    "var a = 1...\n@Lossy var b: Box<Int>\n@inlinable func f() {}",
    "var a = list\n.map { $0 }\n#if DEBUG\n.sorted()\n#endif\nvar b = 1",
    "#if A &&\nB\nlet a = 1\n#else\nlet b = #line\n#endif\n#warning(\"x\")",
    "struct N { let x: Int }\nlet `a`: N\ninit<T>(x: T) where T == Int { let y = 1 }\nlet b: N",
    "subscript(x: Int) -> Int { 1 }\ntypealias T = Int\nactor X {}\nlet a = 1.5e-3\nlet b = \\S.a",
  ])
  func findsTheStoredProperties(body: String) throws {
    #expect(try storedNames(body) == ["a", "b"])
  }

  @Test func readsCases() throws {
    let cases: [EnumCase] = try declaration(
      """
      enum E {
        case a, `default`(Result<A, B>), c(x: [A: B] = [:], _ y: (A, B) -> C),
          open
        indirect case e(E)
        func f() { switch self { case .a: break } }
      }
      """
    ).members.flatMap { try $0.cases() }
    #expect(cases.map(\.name.name) == ["a", "default", "c", "open", "e"])
    #expect(cases[1].values.map(\.type.spelling) == ["Result<A, B>"])
    #expect(cases[2].values.map(\.label?.name) == ["x", nil])
    #expect(cases[2].values.map(\.type.spelling) == ["[A: B]", "(A, B) -> C"])
    #expect(cases[2].values.map(\.defaultValue?.spelling) == ["[:]", nil])
  }

  @Test func readsTheHeader() throws {
    let parsed: Declaration = try declaration(
      """
      /// Text.
      @Record
      #if os(iOS)
      @MainActor
      #endif
      public nonisolated struct `Page`<A: P & Q<Int>, each B>: Swift.Codable, @unchecked Sendable
      where A.ID == Int {}
      """)
    #expect(parsed.attributes.map(\.name) == ["Record", "MainActor"])
    #expect(parsed.modifiers.map(\.text) == ["public", "nonisolated"])
    #expect(parsed.name == "`Page`")
    #expect(parsed.genericParameters == ["A"])
    #expect(parsed.inheritedTypes.map(\.name) == ["Codable", "Sendable"])
  }

  @Test(arguments: [("(", ")"), ("{ [", "] }"), ("A<", ">"), ("\"\\(", ")\""), ("/* ", " */")])
  func takesAnyDepth(opener: String, closer: String) throws {
    let nested: String =
      String(repeating: opener, count: 20_000) + String(repeating: closer, count: 20_000)
    #expect(try storedNames("let a = x \(nested)\nlet b = 1") == ["a", "b"])
  }

  @Test func answersEveryDamagedDeclaration() {
    let sources: [String] = [
      ##"@Union(tag: ["a", #"b"#]) enum E<T>: P { @When("\u{e9}", -1) case a(x: T = "\(1)"), b }"##,
      "@Record struct S {\n#if A\n@L<A> var `a` = /x/ { didSet {} }\n#else\n/* c */\n#endif\n}",
    ]
    for source: String in sources {
      for index: String.Index in source.indices {
        let before: Substring = source[..<index]
        for damaged: Substring in [before, source[index...], before + source[index...].dropFirst()]
        {
          let result: Expansion = expansion(of: String(damaged))
          #expect((result.source == nil) == !result.diagnostics.isEmpty)
          #expect(result.diagnostics.allSatisfy { (0...damaged.utf8.count).contains($0.offset) })
        }
      }
    }
  }
}
