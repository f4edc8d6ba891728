import SwiftSyntax

/// What the macros need to know of a declaration, as lines that two parsers can be compared by.
struct Outline: Equatable {
  private(set) var lines: [String] = []

  private mutating func add(_ parts: String?...) {
    lines.append(parts.map { $0 ?? "-" }.joined(separator: " | "))
  }
}

// MARK: From the plugin's parser

extension Outline {
  init(_ declaration: Declaration) throws(Diagnostic) {
    func text(_ tokens: Tokens) -> String { tokens.verbatim }
    add(declaration.name, declaration.genericParameters.joined(separator: ","))
    add(declaration.inheritedTypes.map(\.name).joined(separator: ","))
    for member: Member in declaration.members {
      let attributes: String = member.attributes.map { text($0.tokens) }.joined(separator: " ")
      let condition: String? = member.condition.expression?.filter { !"() ".contains($0) }
      add("member", condition, attributes)
      for property: Property in try member.storedProperties() {
        add(
          member.keyword.text, property.name.text, text(property.type),
          property.initialValue.map(text))
      }
      for element: EnumCase in try member.cases() {
        add("case", element.name.text, element.rawValue.map(text))
        for value: EnumCase.Value in element.values {
          add("value", value.label?.text, text(value.type), value.defaultValue.map(text))
        }
      }
    }
  }
}

// MARK: From SwiftParser

extension Outline {
  init(_ node: some DeclGroupSyntax & NamedDeclSyntax & WithGenericParametersSyntax) {
    let parameters: [String] = (node.genericParameterClause?.parameters ?? [])
      .filter { $0.specifier == nil }.map(\.name.text)
    add(node.name.text, parameters.joined(separator: ","))
    let inherited: [String] = (node.inheritanceClause?.inheritedTypes ?? [])
      .flatMap { Self.names(in: $0.type) }
    add(inherited.joined(separator: ","))
    add(node.memberBlock.members, under: [])
  }

  private static func names(in type: TypeSyntax) -> [String] {
    switch type.as(TypeSyntaxEnum.self) {
    case .attributedType(let type): names(in: type.baseType)
    case .compositionType(let type): type.elements.flatMap { names(in: $0.type) }
    case .suppressedType(let type): names(in: type.type)
    case .memberType(let type): [type.name.text]
    case .identifierType(let type): [type.name.text]
    default: [type.trimmedDescription]
    }
  }

  private mutating func add(_ members: MemberBlockItemListSyntax, under tests: [String]) {
    for member: DeclSyntax in members.map(\.decl) {
      if let block: IfConfigDeclSyntax = member.as(IfConfigDeclSyntax.self) {
        add(block, under: tests)
        continue
      }
      let attributes: [String] = Self.attributes(
        in: member.asProtocol((any WithAttributesSyntax).self)?.attributes ?? [])
      add(
        "member", tests.isEmpty ? nil : tests.joined(separator: "&&"),
        attributes.joined(separator: " "))
      if let variable: VariableDeclSyntax = member.as(VariableDeclSyntax.self) { add(variable) }
      for element: EnumCaseElementSyntax in member.as(EnumCaseDeclSyntax.self)?.elements ?? [] {
        add("case", element.name.text, element.rawValue?.value.trimmedDescription)
        for value: EnumCaseParameterSyntax in element.parameterClause?.parameters ?? [] {
          let label: String? = value.firstName?.text
          add(
            "value", label == "_" ? nil : label, value.type.trimmedDescription,
            value.defaultValue?.value.trimmedDescription)
        }
      }
    }
  }

  private static func attributes(in list: AttributeListSyntax) -> [String] {
    list.flatMap { element in
      guard case .ifConfigDecl(let block) = element else { return [element.trimmedDescription] }
      return block.clauses.flatMap {
        attributes(in: $0.elements?.as(AttributeListSyntax.self) ?? [])
      }
    }
  }

  private mutating func add(_ block: IfConfigDeclSyntax, under tests: [String]) {
    var failed: [String] = []
    for clause: IfConfigClauseSyntax in block.clauses {
      let test: String? = clause.condition?.tokens(viewMode: .sourceAccurate).map(\.text).joined()
        .filter { !"() ".contains($0) }
      if case .decls(let members) = clause.elements {
        add(members, under: tests + failed + (test.map { [$0] } ?? []))
      }
      failed.append("!\(test ?? "")")
    }
  }

  private mutating func add(_ variable: VariableDeclSyntax) {
    if variable.modifiers.contains(where: { ["static", "lazy"].contains($0.name.text) }) { return }
    for binding: PatternBindingSyntax in variable.bindings {
      if let block: AccessorBlockSyntax = binding.accessorBlock {
        guard case .accessors(let accessors) = block.accessors,
          ["willSet", "didSet"].contains(accessors.first?.accessorSpecifier.text)
        else { continue }
      }
      add(
        variable.bindingSpecifier.text, binding.pattern.trimmedDescription,
        binding.typeAnnotation?.type.trimmedDescription ?? "",
        binding.initializer?.value.trimmedDescription)
    }
  }
}
