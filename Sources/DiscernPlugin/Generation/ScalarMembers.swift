/// Writes `allCases`, `rawValue` and `init(rawValue:)` for a scalar union that lists their protocols.
struct ScalarMembers {
  let type: CodableType
  let union: Union

  private var known: [Union.Case] { union.cases.filter { !$0.isOtherwise } }
  private var otherwise: Union.Case? { union.cases.first(where: \.isOtherwise) }

  var code: Code {
    (lacks("allCases", of: "CaseIterable") ? allCases : Code())
      + (lacks("rawValue", of: "RawRepresentable") ? rawValue : Code())
  }

  private func lists(_ name: String) -> Bool {
    type.declaration.inheritedTypes.contains { $0.name == name }
  }

  /// Whether the type lists a protocol, and its body does not declare the member.
  private func lacks(_ member: String, of name: String) -> Bool {
    lists(name)
      && !type.declaration.members.contains {
        $0.keyword.text != "case" && $0.tokens.first?.text == member
      }
  }

  private func forEach(_ cases: [Union.Case], _ line: (Union.Case) -> String) -> Code {
    Code(conditional: cases.map { ($0.condition, Code(line($0))) })
  }

  private var allCases: Code {
    // An array's literal can hold no `#if`.
    let body: Code =
      known.allSatisfy { $0.condition.expression == nil }
      ? Code("[\(known.map { "Self.\($0.name.text)" }.commaSeparated)]")
      : Code("var all: [Self] = []") + forEach(known) { "all.append(Self.\($0.name.text))" }
        + Code("return all")
    return type.namingMembers(Code("\(type.access)static var allCases: [Self]", body: body))
  }

  /// The type that holds all tags and what `@Otherwise` keeps. Nil if the enum has a raw type of its
  /// own, or if an `@Otherwise` with no payload would have no value.
  private var rawType: String? {
    guard !lists("String"), !lists("Int") else { return nil }
    let tags: [_UnionTag] = known.flatMap(\.tags).map(\.value)
    let hasStrings: Bool = tags.allSatisfy { if case .string = $0 { true } else { false } }
    let hasIntegers: Bool = tags.allSatisfy { if case .integer = $0 { true } else { false } }
    guard let kept: String = otherwise?.types.first?.last?.text else {
      if hasStrings { return "Swift.String" }
      return otherwise != nil ? nil : hasIntegers ? "Swift.Int" : "JSONValue"
    }
    if kept == "JSONValue" { return kept }
    let integers: [String] = ["Int", "Int16", "Int32", "Int64", "UInt", "UInt32", "UInt64"]
    return (hasStrings && kept == "String") || (hasIntegers && integers.contains(kept))
      ? "Swift." + kept : nil
  }

  private var rawValue: Code {
    guard let rawType else { return Code() }
    let keeps: Bool = otherwise?.types.isEmpty == false
    let values: Code = forEach(union.cases) { element in
      element.isOtherwise && keeps
        ? "case .\(element.name.text)(let value): return value"
        : "case .\(element.name.text): return \(element.tags.first?.value.literal ?? element.name.name.quoted)"
    }
    let cases: Code = forEach(known) {
      "case \($0.tags.map(\.value.literal).commaSeparated): self = .\($0.name.text)"
    }
    let fallback: String? = otherwise.map { element in
      guard case .value(let label) = element.payload else { return "self = .\(element.name.text)" }
      return "self = .\(element.name.text)(\(label.map { "\($0.text): " } ?? "")rawValue)"
    }
    return Code("\(type.access)typealias RawValue = \(rawType)")
      + type.namingMembers(
        Code(
          "\(type.access)var rawValue: \(rawType)", body: Code("switch self {") + values + Code("}")
        ))
      + type.namingMembers(
        Code(
          "\(type.access)init?(rawValue: \(rawType))",
          body: Code("switch rawValue {") + cases
            + Code("default: \(fallback ?? "return nil")", "}")))
  }
}
