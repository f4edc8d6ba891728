/// Makes declarations out of the pieces that are hardest to tell apart.
struct DeclarationGenerator {
  private var random: SeededGenerator

  init(seed: UInt64) { random = SeededGenerator(seed: seed) }

  mutating func declaration() -> String {
    let isEnum: Bool = Bool.random(using: &random)
    let header: [String] = [
      pick("", "@available(iOS 17, *)\n", "@MainActor "), pick("", "public ", "nonisolated "),
      isEnum ? "enum " : "struct ", pick("A", "`Type`", "Größe"),
      pick("", "<T>", "<T: P & Q<Int>, U>", "<each T>", "<let n: Int, T>"),
      pick("", ": Swift.Codable", ": @unchecked Sendable, P & Q", ": nonisolated P, ~Copyable"),
      pick("", " where T: P, T.A == [Int]"),
    ]
    return "\(header.joined()) {\n\(members(isEnum: isEnum, depth: 2))}"
  }

  private mutating func pick(_ choices: String...) -> String {
    choices[Int.random(in: choices.indices, using: &random)]
  }

  private mutating func list(_ element: (inout Self) -> String) -> String {
    (0..<Int.random(in: 1...3, using: &random)).map { _ in element(&self) }
      .joined(separator: "," + gap())
  }

  private mutating func gap() -> String {
    pick(" ", " ", " ", " ", "\n  ", "\r\n", " /* } /* \" */ */ ", " // var x = (\n")
  }

  private mutating func name() -> String {
    pick("a", "b2", "_c", "`default`", "`two words`", "open", "package", "lazy", "actor", "größe")
  }

  private mutating func members(isEnum: Bool, depth: Int) -> String {
    (0..<Int.random(in: 0...6, using: &random)).map { _ in
      if depth > 0, Int.random(in: 0..<8, using: &random) == 0 {
        let tests: [String] = [
          pick("#if A", "#if os(iOS) || !B // c", "#if swift(<9) &&\n canImport(C)"),
          pick("#elseif compiler(>=6)", "#else"),
        ]
        return "\n" + tests.map { "\($0)\n\(members(isEnum: isEnum, depth: depth - 1))\n" }.joined()
          + "#endif\n"
      }
      return member(isEnum: isEnum) + pick("\n", "\n", "; ", " // case x\n", "\r\n\t")
    }.joined()
  }

  private mutating func member(isEnum: Bool) -> String {
    let attributes: String = pick(
      "", "", "@Lossy ", "@When(\")\", -1)\n", "@M.W<[A], B>(x: { $0 }) @Other ")
    if Int.random(in: 0..<4, using: &random) == 0 {
      return attributes
        + pick(
          "func f<T>(_ x: T) throws ->\(gap())\(type(2)) where T: P { let y = \(expression(2)) }",
          "static func < (a: A, b: A) -> Bool { a < b }", "static func /(a: A, b: A) { a/b }",
          "var computed: \(type(2))\(gap()){ \(expression(2)) }", "init?(x: Int) { }",
          "static let shared = \(expression(2))", "typealias B = \(type(2))",
          "var both: Int { get { 1 } nonmutating set { } }", "indirect enum B { case x(B) }")
    }
    if isEnum {
      return attributes + pick("", "indirect ") + "case "
        + list { $0.name() + $0.pick("", " = \"x\"", "(\($0.list { $0.associatedValue() }))") }
    }
    let start: String = attributes + pick("", "private(set) ", "package ", "nonisolated(unsafe) ")
    return start
      + pick(
        "let " + list { $0.binding() }, "var " + list { $0.binding() },
        "var \(binding()) { didSet { } }")
  }

  private mutating func binding() -> String {
    let annotation: String = ":" + gap() + type(3)
    let value: String = " =" + gap() + expression(3)
    return name() + pick(annotation, value, annotation + value)
  }

  private mutating func associatedValue() -> String {
    pick("", "\(name()): ", "_ x: ") + type(2) + pick("", "", " = \(expression(2))")
  }

  private mutating func type(_ depth: Int) -> String {
    guard depth > 0 else { return pick("Int", "A.B", "T?", "Self", "(any P & Q)") }
    let (a, b): (String, String) = (type(depth - 1), type(0))
    return pick(
      a, b, "[\(a)]", "[\(b): \(a)]?", "Pair<\(b),\(gap())\(a)>", "(x: \(a), y: \(b))",
      "Box<\(a)>!",
      "@Sendable (\(b)) async ->\(gap())\(a)")
  }

  private mutating func expression(_ depth: Int) -> String {
    guard depth > 0 else {
      return pick(
        "1", "-0x1p-2", "nil", ".none", "open", "\\A.b", "#line", #""a\"}, var""#,
        ##"#"\(" \#(1)"#"##, "#/[}\"]/#", "f(/[({]\\//)", "\"\"\"\n  \" case } \\\n  x\n  \"\"\"")
    }
    let (a, b): (String, String) = (expression(depth - 1), expression(0))
    return pick(
      a, "[\(a), \(b)]", "f(x: \(a))\(gap()).g { $0 }", "Pair<\(type(1)), Int>(\(a))", "x < y",
      "x > y", "\(b) +\(gap())\(a)", "\(b)\n  ?? \(a)", "x ? \(a) : \(b)", "x/2", "(1...)",
      "{ let y = \(a); return y }()", "\"\\(f(\"\\(x / 2))\")))\"", "x as? \(type(1))")
  }
}
