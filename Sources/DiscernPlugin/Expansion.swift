/// One use of a macro, as the compiler describes it.
struct MacroUse {
  /// The type that `#externalMacro` names: `UnionMacro`, `RecordMacro`, `DocumentedMacro` or `MarkerMacro`.
  let implementation: String
  let attribute: SourceText
  let declaration: SourceText
  /// The full name of the type to extend.
  let extendedType: String?
  /// A placeholder type that inherits from the protocols which the extended type still lacks.
  let missingConformances: SourceText?
  /// The declarations around this one, innermost first and without their members.
  let enclosingDeclarations: [SourceText]?
  /// Whether the compiler asks for the members to add, and not for the extensions.
  var addsMembers: Bool = false
}

/// What a use of a macro turns into: it is parsed, then validated, then source is generated.
struct Expansion {
  /// The generated source, or nil when there are mistakes.
  let source: String?
  let diagnostics: [Diagnostic]

  init(of use: MacroUse) {
    let mistakes = Diagnostics()
    let generated: String? = mistakes.attempt { () throws(Diagnostic) in
      try Self.generate(use, mistakes)
    }
    guard !use.addsMembers else {
      // The mistakes are shown once, with the extensions.
      (source, diagnostics) = (mistakes.all.isEmpty ? generated : "", [])
      return
    }
    source = mistakes.all.isEmpty ? generated : nil
    diagnostics = mistakes.all.sorted { $0.offset < $1.offset }
  }

  private static func generate(
    _ use: MacroUse, _ diagnostics: Diagnostics
  ) throws(Diagnostic) -> String {
    let attribute = try Attribute(parsing: use.attribute)
    var enclosing: [Declaration?] = []
    for text: SourceText in use.enclosingDeclarations ?? [] {
      enclosing.append(try Declaration(parsing: text))
    }
    if use.implementation == "MarkerMacro" {
      // `@Observable` copies a marker to the property's storage, which comes with no type around it.
      var tokens: Tokens = try Lexer.tokens(of: use.declaration)
      let isCopy: Bool = try Attribute.list(taking: &tokens).last?.name == "ObservationIgnored"
      if use.enclosingDeclarations != nil && !(isCopy && enclosing.isEmpty) {
        try Marker.checkPlacement(of: attribute, in: enclosing.first ?? nil)
      }
      return ""
    }
    if use.implementation == "DocumentedMacro" {
      let attributes: [Attribute] = try Declaration(parsing: use.declaration)?.attributes ?? []
      if attributes.contains(where: { ["Record", "Union"].contains($0.ownName) }) { return "" }
      throw Diagnostic(
        "@Documented has no effect here; use it on a type marked @Record or @Union, or name a "
          + "wrapper of your own with its module, as in @MyApp.Documented", at: attribute.start)
    }

    let isUnion: Bool = use.implementation == "UnionMacro"
    let declaration: Declaration = try CodableType.requireKind(
      of: try Declaration(parsing: use.declaration), isUnion: isUnion, attribute: attribute)
    if use.addsMembers && !declaration.isClass { return "" }
    var missing: [InheritedType] = []
    if let text: SourceText = use.missingConformances {
      missing = try Declaration(parsing: text)?.inheritedTypes ?? []
    }
    let type = CodableType(
      declaration, named: use.extendedType ?? declaration.name, macro: attribute,
      enclosing: enclosing.compactMap { $0 }, missing: missing, diagnostics)
    if isUnion {
      let union = try Union(declaration, macro: attribute, diagnostics)
      return UnionGenerator(type: type, union: union).source
    }
    let record = try Record(declaration, macro: attribute, diagnostics)
    let generator = RecordGenerator(type: type, record: record)
    return use.addsMembers ? generator.members : generator.source
  }
}
