/// The branches of a schema's `oneOf` and `anyOf`, flattened into one list without null.
struct Alternatives {
  var leaves: [Term] = []
  var isNullable: Bool = false
  /// The limit that the schemas go past, if there are no leaves for that reason.
  var exceededLimit: String?
  /// The schemas of the branches that allow only null. They are in no leaf, but the audit needs them.
  var nullBranches: [Schema] = []
}

extension TermReader {
  private struct Identity: Hashable {
    let key: Term.Key
    let mappedTags: [String: [String]]
    let impliedTags: [String: String]
  }

  func alternatives(of term: Term) throws(Remark) -> Alternatives {
    guard term.exceededLimit == nil else { return Alternatives(exceededLimit: term.exceededLimit) }
    let choices: [Schema.Choice] = term.atoms.flatMap(\.choices)
    guard !choices.isEmpty else { return try expand(term) }
    // Each use of a large choice would otherwise expand it again.
    func matters(_ atom: Schema) -> Bool {
      atom.shapes || atom.refines || !atom.choices.isEmpty
        || choices.contains { $0.targets.contains(atom.node) }
    }
    var core = Term(atoms: term.atoms.filter(matters))
    if core.kinds != term.kinds {
      core.atoms = term.atoms.filter { matters($0) || $0.kinds != nil }
    }
    var result: Alternatives =
      if let known: Alternatives = knownAlternatives[core.atoms] { known } else { try expand(core) }
    if !isTaggingBase { knownAlternatives[core.atoms] = result }
    result.isNullable = result.isNullable || term.isNullable
    return result
  }

  private func expand(_ term: Term) throws(Remark) -> Alternatives {
    var result = Alternatives()
    var visits = 0
    try collect(term, within: [], into: &result, visits: &visits)
    guard result.exceededLimit == nil else {
      return Alternatives(exceededLimit: result.exceededLimit)
    }
    result.isNullable = result.isNullable || result.leaves.contains(where: \.isNullable)
    result.leaves.removeAll { $0.kinds?.isEmpty == true || $0.atoms.contains { $0.json == false } }
    guard result.leaves.count > 1 else { return result }
    var seen: Set<Identity> = []
    result.leaves = try withTagsOfBases(result.leaves).filter { leaf in
      let identity = Identity(
        key: leaf.key, mappedTags: leaf.mappedTags,
        impliedTags: leaf.impliedTags.filter { leaf.mappedTags[$0.key] == nil })
      return identity.key.places.isEmpty || seen.insert(identity).inserted
    }
    return result
  }

  private func collect(
    _ term: Term, within outer: [Node], into result: inout Alternatives, visits: inout Int
  ) throws(Remark) {
    if visits > Self.mostLeaves || outer.count > SpecFiles.mostDepth {
      result.exceededLimit =
        "oneOf and anyOf make more than \(Self.mostLeaves) alternatives, or \(SpecFiles.mostDepth) levels"
    }
    result.exceededLimit = result.exceededLimit ?? term.exceededLimit
    guard result.exceededLimit == nil else { return }
    var term: Term = term
    guard let (owner, choice) = try nextChoice(of: &term) else {
      guard let kinds: Set<Term.Kind> = term.kinds, kinds.count > 1, term.constants == nil else {
        return result.leaves.append(term)
      }
      for kind in Term.Kind.allCases where kinds.contains(kind) {
        term.narrowed = kind
        result.leaves.append(term)
      }
      return
    }
    term.isInclusive = term.isInclusive || choice.isInclusive
    term.discriminators += choice.discriminator.map { [$0] } ?? []
    for branch in choice.branches where result.exceededLimit == nil {
      let chain: [Node] = try files.chain(from: branch)
      guard !(outer + [owner.node]).contains(chain.last ?? branch) else { continue }
      let own: Term = try self.term(of: [branch])
      visits += 1
      if Schema.isNull((chain.last ?? branch).json) {
        result.isNullable = true
        result.nullBranches += own.atoms
        continue
      }
      var inner: Term = narrow(term, to: own, isOutermost: outer.isEmpty)
      noteTags(of: chain, under: choice.discriminator, in: &inner)
      if let key: String = choice.discriminator?.key,
        let definition: Node = chain.first(where: \.isDefinition)
      {
        inner.isCase = true
        // The outermost base has listed all descendants, so a subtype that repeats it is one case.
        for repeated in inner.atoms.flatMap(\.choices)
        where hierarchy.isSubtype(definition) && repeated.isOfSubtypes
          && repeated.discriminator?.key == key
        {
          inner.settled.insert(repeated.place)
        }
      }
      try collect(inner, within: outer + [owner.node], into: &result, visits: &visits)
    }
    guard let discriminator: Discriminator = choice.discriminator, !term.propertyKeys.isEmpty
    else { return }
    // A base that is a subtype itself has its tags from further up.
    let inherited: [String] =
      term.mappedTags[discriminator.key] ?? term.impliedTags[discriminator.key].map { [$0] } ?? []
    let listed: [String] =
      term.atoms.last { discriminator.tags[$0.node] != nil }.flatMap { discriminator.tags[$0.node] }
      ?? []
    let own: [String] = listed.isEmpty && choice.isOfSubtypes ? inherited : listed
    term.mappedTags[discriminator.key] = own + discriminator.staleEntries.map(\.key)
    term.baseOf = discriminator
    if choice.isOfSubtypes, discriminator.fallback == nil,
      !term.required.contains(discriminator.key)
    {
      term.fallbackKeys.insert(discriminator.key)
    }
    result.leaves.append(term)
  }

  /// Takes the next choice that still has to be made. It skips one that only says which keys are
  /// required, and that of a base whose subtype the term already is.
  private func nextChoice(of term: inout Term) throws(Remark) -> (Schema, Schema.Choice)? {
    for atom in term.atoms {
      for choice in atom.choices where term.settled.insert(choice.place).inserted {
        if let made: Schema = term.atoms.last(where: { choice.targets.contains($0.node) }) {
          // Subtypes that another choice lists are still told apart by their base's discriminator.
          if let inherited: Discriminator = choice.discriminator,
            !term.isNamed(under: inherited.key)
          {
            term.discriminators.append(inherited)
            noteTags(of: try files.chain(from: made.node), under: inherited, in: &term)
          }
          continue
        }
        if choice.discriminator == nil, try onlyRestrict(choice.branches, term) { continue }
        return (atom, choice)
      }
    }
    return nil
  }

  /// Whether branches add nothing to what a term declares, so that one record or one scalar holds them all.
  func onlyRestrict(_ branches: [Node], _ term: Term) throws(Remark) -> Bool {
    guard let kinds: Set<Term.Kind> = term.kinds else { return false }
    let keys = Set(term.propertyKeys)
    for branch in branches {
      let own: Term = try self.term(of: [branch])
      let isPlain: Bool = own.atoms.allSatisfy { atom in
        atom.json["$ref"] == nil && atom.choices.isEmpty
          && (!keys.isEmpty || !atom.shapes || atom.json.keys == ["required"])
          && (atom.json["additionalProperties"] ?? atom.json["patternProperties"] ?? false) == false
      }
      guard isPlain, !own.isNullable, own.kinds ?? kinds == kinds, own.peek("format") == nil,
        own.properties.allSatisfy({
          keys.contains($0.key) && !$0.schemas.contains(where: \.declaresMembers)
        })
      else { return false }
    }
    return true
  }

  /// Joins a branch with the schema around it. A named branch that already has all the properties of
  /// that schema is not joined with them, and so keeps its name.
  private func narrow(_ term: Term, to branch: Term, isOutermost: Bool) -> Term {
    let keys = Set(branch.propertyKeys)
    let isWhole: Bool =
      name(of: branch) != nil && !keys.isEmpty && term.propertyKeys.allSatisfy(keys.contains)
      && (term.peek("additionalProperties")?.json ?? false) == false
    // Specs write `type: object` above alternatives of any type, and mean the alternatives.
    let overrules: Bool =
      isOutermost && !term.atoms.contains(where: \.shapes) && term.declaredKinds == [.object]
      && branch.declaredKinds?.contains(.object) == false
    let own = Set(branch.atoms)
    let kept: [Schema] = term.atoms.filter { atom in
      if atom.choices.contains(where: { !term.settled.contains($0.place) }) {
        return !own.contains(atom)
      }
      if isWhole, atom.shapes { _ = ["properties", "additionalProperties"].map(atom.node.take) }
      return !own.contains(atom) && !(isWhole && atom.shapes) && !overrules
    }
    let whole: Term = Self.joined([Term(atoms: kept), branch])
    var inner: Term = term
    (inner.atoms, inner.exceededLimit) = (whole.atoms, whole.exceededLimit)
    return inner
  }

  private func noteTags(of chain: [Node], under own: Discriminator?, in term: inout Term) {
    if let own { term.mappedTags[own.key] = nil }
    for discriminator in term.discriminators {
      let tags: [String] = chain.lazy.compactMap { discriminator.tags[$0] }.first ?? []
      if !tags.isEmpty { term.mappedTags[discriminator.key] = tags }
      if discriminator.fallback.map(chain.contains) == true {
        term.fallbackKeys.insert(discriminator.key)
      }
    }
    guard let own, let definition: Node = chain.first(where: \.isDefinition) else { return }
    let json: JSONValue = (chain.last ?? definition).json
    if let tag: JSONValue = json["x-discriminator-value"] ?? json["x-ms-discriminator-value"],
      term.mappedTags[own.key] == nil
    {
      term.mappedTags[own.key] = [tag.string ?? tag.description]
    }
    term.impliedTags[own.key] = definition.name
  }

  /// Gives each base the tags that are listed and have no subtype. It leaves out a base that has none,
  /// unless that stands for a value with no tag.
  private func withTagsOfBases(_ leaves: [Term]) throws(Remark) -> [Term] {
    guard leaves.contains(where: { $0.baseOf != nil }) else { return leaves }
    guard !isTaggingBase else { return leaves.filter { $0.baseOf == nil } }
    isTaggingBase = true
    defer { isTaggingBase = false }
    var claimed: [String: Set<String>] = [:]
    for leaf in leaves where leaf.baseOf == nil {
      for key in leaf.discriminators.map(\.key) {
        let tags: [Tag] = try tags(of: leaf, under: key, readsNamesLoosely: true) ?? []
        claimed[key, default: []].formUnion(tags.map(\.spelling))
      }
    }
    var result: [Term] = []
    for var leaf in leaves {
      if let key: String = leaf.baseOf?.key {
        let listed: [String] = try listedTags(of: leaf, under: key)?.map(\.spelling) ?? []
        let own: [String] = ((leaf.mappedTags[key] ?? []) + listed).uniqued().filter {
          claimed[key]?.contains($0) != true
        }
        guard !own.isEmpty || leaf.fallbackKeys.contains(key) else { continue }
        leaf.mappedTags[key] = own
      }
      result.append(leaf)
    }
    return result
  }
}

extension Node {
  fileprivate var declaresMembers: Bool {
    ["properties", "$ref", "allOf", "contentSchema"].contains {
      json[$0] ?? json["items"]?[$0] != nil
    }
  }
}
