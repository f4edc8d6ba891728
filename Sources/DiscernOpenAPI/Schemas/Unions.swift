extension Translator {
  /// The type of a term that has several leaves.
  func union(of leaves: [Term], for term: Term, at site: Site) throws(Remark) -> ValueType {
    guard leaves.allSatisfy({ $0.kinds != nil }) else {
      return anyValue(for: term, because: "one alternative takes any value")
    }
    let schema: Node? = reader.name(of: term)
    if Set(leaves.map(\.kinds)).count == 1,
      let scalar: ValueType = try scalar(for: leaves, named: schema, at: site, least: 2)
    {
      return scalar
    }
    let kinds = Set(leaves.flatMap { $0.kinds ?? [] })
    if kinds == [.integer, .number] { return .double }
    return try union(of: leaves, keyedBy: [term], named: schema, at: site)
  }

  /// One type for the bodies of several statuses.
  func either(_ types: [ValueType], at site: Site) -> ValueType {
    var seen: Set<ValueType> = []
    let distinct: [ValueType] = types.map(\.unwrapped).filter { seen.insert($0).inserted }
    var type: ValueType = distinct.first ?? .json
    if distinct.count > 1 {
      let cases: [Union.Case] = distinct.map { type in
        let name: String? = type.declaration.flatMap { sources[$0].schema?.name } ?? type.scalarName
        return Union.Case(
          tag: .string(Words(naming: name ?? "other", filler: "value").camelCase()), payload: type)
      }
      type = declare([], named: nil, at: site) { _ in .union(Union(form: .shape, cases: cases)) }
    }
    return types.contains(where: \.isOptional) ? type.optional : type
  }

  private func union(of leaves: [Term], keyedBy terms: [Term], named schema: Node?, at site: Site)
    throws(Remark) -> ValueType
  {
    let tagging: Tagging? =
      leaves.allSatisfy { $0.kinds == [.object] } ? try Tagging(leaves, reader) : nil
    guard tagging != nil || leaves.count > 1 else { return try type(ofLeaf: leaves[0], at: site) }
    return declare(terms, isUnion: true, named: schema, at: site) {
      [unowned self] index throws(Remark) in
      let inner = Site(owner: .declaration(index), words: Words(parts: []), purpose: site.purpose)
      var union: Union =
        if let tagging { try tagged(tagging, at: inner) } else { try untagged(leaves, at: inner) }
      union.mayInlinePayloads = false
      return .union(union)
    }
  }

  /// One type for leaves of one scalar kind. An open enum holds the values of a free string too.
  private func scalar(for leaves: [Term], named schema: Node?, at site: Site, least: Int)
    throws(Remark) -> ValueType?
  {
    guard leaves.allSatisfy({ $0.kinds?.isDisjoint(with: [.array, .object]) == true }) else {
      return nil
    }
    let free: [Term] = leaves.filter { $0.constants == nil }
    if let type: ValueType = enumeration(
      of: leaves, named: schema, at: site, least: free.isEmpty ? least : 2)
    {
      return type
    }
    let types: [ValueType] = try (free.isEmpty ? leaves : free).map { leaf throws(Remark) in
      try type(ofLeaf: leaf, at: site)
    }
    let isOne: Bool = Set(types).count == 1 && free.count == leaves.count
    return isOne || types.contains(.file)
      ? types.first { isOne || $0 == .file }
      : types.contains(.int64) ? .int64 : types[0].withoutDates
  }

  private func tagged(_ tagging: Tagging, at site: Site) throws(Remark) -> Union {
    var cases: [Union.Case] = []
    for group in tagging.groups {
      var unionCase = Union.Case(tag: group.tags[0])
      unionCase.alternatives = Array(group.tags.dropFirst())
      let named: Node? = group.leaves.count == 1 ? reader.name(of: group.leaves[0]) : nil
      unionCase.title =
        named?.name ?? (group.leaves.count == 1 ? group.leaves[0].last("title")?.json.string : nil)
      var site: Site = site
      site.words = Words(naming: group.tags[0].text ?? unionCase.title ?? "other", filler: "case")
      let isBare: Bool =
        named == nil && group.leaves.count == 1 && group.tags.count == 1
        && group.leaves[0].properties.map(\.key) == [tagging.key]
        && group.leaves[0].last("additionalProperties")?.json ?? false == false
      if group.leaves.count > 1 {
        let leaves: [Term] = group.leaves.map { $0.without(tag: tagging.key) }
        unionCase.payload = try union(of: leaves, keyedBy: leaves, named: nil, at: site)
      } else if !isBare {
        unionCase.payload = try type(ofLeaf: group.leaves[0], at: site)
      }
      cases.append(unionCase)
    }
    return Union(form: .inline(tag: tagging.key), cases: cases)
  }

  private func untagged(_ leaves: [Term], at site: Site) throws(Remark) -> Union {
    var cases: [Union.Case] = []
    var payloads: Set<ValueType> = []
    func add(_ type: ValueType, _ name: String) {
      guard payloads.insert(type.withoutDates).inserted else { return }
      cases.append(
        Union.Case(
          tag: .string(Words(naming: name, filler: "value").camelCase()), payload: type.withoutDates
        ))
    }
    func place(_ name: String) -> Site {
      Site(owner: site.owner, words: Words(naming: name, filler: "value"), purpose: site.purpose)
    }
    let objects: [Term] = leaves.filter { $0.kinds == [.object] }
    let isTagged: Bool = try Tagging(objects.count > 1 ? objects : [], reader) != nil
    if isTagged {
      add(try union(of: objects, keyedBy: objects, named: nil, at: place("object")), "object")
    }
    var requirers: [String: Int] = [:]
    for key in objects.flatMap(\.required) { requirers[key, default: 0] += 1 }
    for leaf in leaves where leaf.kinds == [.array] || (leaf.kinds == [.object] && !isTagged) {
      let name: String =
        reader.name(of: leaf)?.name ?? leaf.last("title")?.json.string
        ?? word(for: leaf, requirers: objects.count > 1 ? requirers : [:])
      let type: ValueType = try type(
        ofLeaf: leaf, at: place(leaf.kinds == [.array] && name == "array" ? "items" : name))
      add(type, name)
    }
    // An enum would take an array for its first known element, so scalars come last.
    let scalars: [Term] = leaves.filter { $0.kinds != [.array] && $0.kinds != [.object] }
    var seen: Set<Set<Term.Kind>?> = []
    for kinds in scalars.map(\.kinds).sorted(by: { $0 != [.number] && $1 == [.number] })
    where seen.insert(kinds).inserted {
      let group: [Term] = scalars.filter { $0.kinds == kinds }
      let schema: Node? = group.count == 1 ? reader.name(of: group[0]) : nil
      let type: ValueType =
        try scalar(for: group, named: schema, at: place("value"), least: 1) ?? .json
      add(type, type == .file ? "file" : type.withoutDates.scalarName ?? schema?.name ?? "value")
    }
    return Union(form: .shape, cases: cases)
  }

  /// An object is called after a key that it alone requires.
  private func word(for leaf: Term, requirers: [String: Int]) -> String {
    guard leaf.kinds == [.object] else { return "array" }
    let required: Set<String> = leaf.required
    return leaf.propertyKeys.first { required.contains($0) && requirers[$0] == 1 } ?? "object"
  }
}
