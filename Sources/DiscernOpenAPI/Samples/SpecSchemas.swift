import DiscernSchema

/// Reads the schemas of a spec into the form that a `Sampler` works on.
///
/// It divides a schema into alternatives as the generator does, so that both mean the same by a
/// sloppy spec.
final class SpecSchemas {
  /// What tells two branches apart. Uses of one definition share its branch.
  private struct Identity: Hashable {
    let atoms: [Schema]
    let declaring: [Schema]
    let kind: Term.Kind?
    let tags: [ForcedTag]
  }

  /// The values that a discriminator gives one alternative under its key.
  struct ForcedTag: Hashable {
    let key: String
    let values: [JSONValue]
    let isRequired: Bool
  }

  private static let constraints: Set<String> = [
    "enum", "const", "format", "pattern", "minLength", "maxLength", "contentEncoding",
    "contentSchema", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
    "items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", "minItems",
    "maxItems", "uniqueItems", "properties", "required", "additionalProperties",
    "patternProperties", "unevaluatedProperties", "propertyNames", "minProperties", "maxProperties",
    "not", "if", "dependentRequired", "dependentSchemas", "dependencies",
  ]

  let sampler: Sampler = Sampler(triesEdges: true)
  let reader: TermReader
  /// What the responses are made of.
  let received: OrdinaryUses
  private var schemas: [[Node]: SampleSchema] = [:]
  private var branches: [Identity: [Branch]] = [:]
  private let nullability: Nullability

  init(_ reader: TermReader) {
    self.reader = reader
    received = OrdinaryUses(reader.files, isCautious: true)
    nullability = Nullability(reader.files)
  }

  /// The values that fit all of `nodes`. A schema that cannot be read gives a refusal.
  func schema(of nodes: [Node], key: String = "") -> SampleSchema {
    guard !nodes.isEmpty else { return sampler.anything }
    if let known: SampleSchema = schemas[nodes] { return known }
    let schema: SampleSchema
    do {
      let term: Term = try reader.term(of: nodes)
      let alternatives: Alternatives = try reader.alternatives(of: term)
      if let exceededLimit: String = alternatives.exceededLimit {
        throw Remark(exceededLimit, at: nodes[0])
      }
      let mayBeNull: Bool =
        alternatives.isNullable || alternatives.leaves.contains { $0.kinds == nil }
      schema = sampler.schema(
        key: key, takesNull: try mayBeNull && nullability.allowsNull(in: nodes),
        isExclusive: term.atoms.contains { $0.choices.contains { $0.place.key == "oneOf" } },
        examples: Self.examples(in: term.atoms)
      ) { [unowned self] in
        alternatives.leaves.flatMap { branches(of: $0, in: term, key: key) }
      }
    } catch {
      schema = sampler.schema { [Self.refusal(for: error)] }
    }
    schemas[nodes] = schema
    return schema
  }

  private static func constrains(_ atom: Schema) -> Bool {
    atom.constants != nil || atom.json.keys?.contains(where: constraints.contains) == true
  }

  private static func examples(in atoms: [Schema]) -> [JSONValue] {
    atoms.reversed().flatMap { atom in
      (atom.json["examples"]?.array ?? []) + ["example", "x-example"].compactMap { atom.json[$0] }
    }
  }

  private static func refusal(for error: any Error) -> Branch {
    Branch(.refused(Refusal((error as? Remark)?.message ?? "\(error)")))
  }

  /// The schemas around a leaf may have constraints that make no difference to its type.
  private func branches(of leaf: Term, in whole: Term, key: String) -> [Branch] {
    let atoms: [Schema] = (whole.atoms + leaf.atoms).uniqued().filter {
      Self.constrains($0) || !$0.choices.isEmpty
    }
    do {
      let conditions: Conditions = try conditions(of: atoms, in: leaf)
      let own: [Schema] = atoms.filter { Self.constrains($0) || conditions.owners.contains($0) }
      let kind: Term.Kind? = leaf.kinds?.count == 1 ? leaf.kinds?.first : nil
      let identity = Identity(
        atoms: own, declaring: own.filter(leaf.atoms.contains), kind: kind,
        tags: try forcedTags(of: leaf))
      if let known: [Branch] = branches[identity] { return known }
      let made: [Branch] = try branches(identity, of: leaf, under: conditions, key: key)
      branches[identity] = made
      return made
    } catch {
      return [Self.refusal(for: error)]
    }
  }

  private func branches(
    _ identity: Identity, of leaf: Term, under conditions: Conditions, key: String
  ) throws(Remark) -> [Branch] {
    if let constants: [Schema.Constant] = leaf.constants {
      let values: [JSONValue] = constants.map(\.value)
      return [Branch(.constants(Constants(values)), rules: conditions.rules)]
    }
    guard identity.kind != nil || !identity.atoms.isEmpty else { return [Branch(.anything)] }
    let kinds: [Term.Kind] =
      identity.kind.map { [$0] } ?? [.string, .number, .boolean, .array, .object]
    var all: [Branch] = []
    for kind in kinds {
      func shape(adding more: [Schema]) throws(Remark) -> Branch.Shape {
        let term = Term(atoms: (identity.atoms + more).uniqued())
        switch kind {
        case .boolean: return .constants(Constants([false, true]))
        case .integer, .number: return .number(term.numberRules(isWhole: kind == .integer))
        case .array: return .array(try arrayRules(of: term, key: key))
        case .string:
          let contents: [Node] = term.all("contentSchema")
          return contents.isEmpty ? .text(term.textRules) : .embedded(schema(of: contents))
        case .object:
          let declaring = Term(atoms: (identity.declaring + more).uniqued())
          return .object(
            try objectRules(of: term, declaredBy: declaring, tags: identity.tags, key: key))
        }
      }
      let ways: [Branch] = try conditions.ways.map { way throws(Remark) in
        Branch(try shape(adding: way), rules: conditions.rules)
      }
      if kind != .object, kind != .boolean, !conditions.owners.isEmpty {
        all += ways
      } else {
        let refinements: [Branch] = kind == .object ? ways : []
        all.append(Branch(try shape(adding: []), rules: conditions.rules, refinements: refinements))
      }
    }
    return all
  }

  private func forcedTags(of leaf: Term) throws(Remark) -> [ForcedTag] {
    var all: [ForcedTag] = []
    for key in leaf.discriminators.map(\.key).uniqued() where leaf.isNamed(under: key) {
      let tags: [Tag] = try reader.tags(of: leaf, under: key, readsNamesLoosely: true) ?? []
      let values: [JSONValue] = tags.compactMap(\.value)
      all.append(ForcedTag(key: key, values: values, isRequired: !leaf.fallbackKeys.contains(key)))
    }
    return all
  }
}
