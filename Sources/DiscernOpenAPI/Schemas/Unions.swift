import DiscernCodegen

extension Translator {
  /// The type of a term that has several leaves.
  func union(of leaves: [Term], for term: Term, at site: Site) throws(Remark) -> ValueType {
    if site.purpose == .part, leaves.allSatisfy(\.isBinary) { return .file }
    guard leaves.allSatisfy({ $0.kinds != nil }) else {
      return anyValue(for: term, because: "one alternative takes any value")
    }
    for leaf in leaves { account(for: leaf.atoms) }
    if let number: ValueType = Term.numberOrString(leaves) { return number }
    let schema: Node? = reader.name(of: term)
    if Set(leaves.map(\.kinds)).count == 1,
      let scalar: ValueType = try scalar(for: leaves, named: schema, at: site, least: 2)
    {
      return scalar
    }
    if Set(leaves.flatMap { $0.kinds ?? [] }) == [.integer, .number] {
      let types = Set(leaves.map(\.numberType))
      if types.isSubset(of: [.int, .double]) { return .double }
      if !types.contains(.double), !types.contains(.json) { return .decimal }
    }
    return try union(of: leaves, keyedBy: [term], named: schema, at: site)
  }

  /// A union whose case is chosen by a name from outside the value: a status or an event's.
  func keyedUnion(_ cases: [Union.Case], isOpen: Bool, at site: Site) -> ValueType {
    declare([], named: nil, at: site) { _ in
      var union = Union(form: .keyed, cases: cases)
      (union.isOpen, union.mayInlinePayloads) = (isOpen, false)
      return .union(union)
    }
  }

  /// One type for values that nothing but their shapes tell apart.
  func either(_ types: [ValueType], at site: Site) -> ValueType {
    let distinct: [ValueType] = types.uniqued()
    guard distinct.count > 1 else { return distinct.first ?? .json }
    let cases: [Union.Case] = distinct.map {
      Union.Case(
        tag: .string(caseName(for: $0) ?? $0.scalarName?.lowercased() ?? "value"), payload: $0)
    }
    return declare([], named: nil, at: site) { _ in .union(Union(form: .untagged, cases: cases)) }
  }

  /// What to call a case whose payload is a named schema.
  func caseName(for type: ValueType) -> String? {
    type.declaration.flatMap { sources[$0].schema }.map {
      Words(naming: $0.name, filler: "value").camelCase()
    }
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
      // Tags keep the cases apart, but for one that has none.
      sources[index].isInclusive =
        leaves.contains(where: \.isInclusive)
        && tagging?.groups.contains { $0.tags == [.absent] } != false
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
    if site.purpose == .part, free.contains(where: \.isBinary) {
      guard leaves.count > 1, !leaves.allSatisfy(\.isBinary) else { return .file }
      return nil
    }
    if let type: ValueType = enumeration(
      of: leaves, named: schema, at: site, least: free.isEmpty ? least : 2)
    {
      return type
    }
    var types = Set(try leaves.map { leaf throws(Remark) in try type(ofLeaf: leaf, at: site) })
    guard types.count > 1 else { return types.first }
    if leaves.allSatisfy({ $0.kinds == [.boolean] }) { return .bool }
    if leaves.allSatisfy({ $0.kinds?.isSubset(of: [.integer, .number]) == true }) {
      types = Set(leaves.map(\.numberType))
      if types.count == 1 { return types.first }
    }
    if types.isSuperset(of: [.uint64, .int64]) || types.isSuperset(of: [.uint64, .int]) {
      return .decimal
    }
    return [.json, .decimal, .double, .int64].first(where: types.contains) ?? .string
  }

  private func tagged(_ tagging: Tagging, at site: Site) throws(Remark) -> Union {
    var cases: [Union.Case] = []
    for group in tagging.groups {
      let leaves: [Term] = group.leaves.uniqued(by: \.key)
      let (leaf, isOne): (Term, Bool) = (leaves[0], leaves.count == 1)
      let named: Node? = isOne ? reader.name(of: leaf) : nil
      let title: String? = named?.name ?? (isOne ? leaf.text("title") : nil)
      let isBase: Bool = isOne && leaf.baseOf?.key == tagging.key
      var site: Site = site
      site.words = Words(
        naming: isBase ? "base" : group.tags[0].text ?? title ?? "other", filler: "case")
      let payload: ValueType
      if isOne {
        payload = try type(ofLeaf: leaf, at: home(ofCase: leaf, usedAt: site))
        if let index: Int = payload.declaration, named == nil, group.tags.count == 1 {
          sources[index].hasOnlyTag = leaf.properties.map(\.key) == [tagging.key]
        }
      } else {
        let inner: [Term] = leaves.map { $0.without(tag: tagging.key) }
        payload = try union(of: inner, keyedBy: inner, named: nil, at: site)
      }
      // Each entry of a mapping is a case, since the payload need not have a property for the tag.
      let values: [Tag] = leaf.mappedTags[tagging.key] == nil ? [] : group.tags.filter(\.isValue)
      let separate = Set(values.dropFirst())
      for tags in [group.tags.filter { !separate.contains($0) }] + values.dropFirst().map({ [$0] })
      {
        var unionCase = Union.Case(tag: tags[0], payload: payload)
        unionCase.alternatives = Array(tags.dropFirst())
        unionCase.title = separate.isEmpty ? title : nil
        cases.append(unionCase)
      }
    }
    return Union(form: .tagged([.key(tagging.key)]), cases: cases)
  }

  private func untagged(_ leaves: [Term], at site: Site) throws(Remark) -> Union {
    var cases: [Union.Case] = []
    var payloads: Set<ValueType> = []
    func add(_ type: ValueType, _ name: String) {
      guard payloads.insert(type.asPayload).inserted else { return }
      cases.append(
        Union.Case(
          tag: .string(Words(naming: name, filler: "value").camelCase()),
          payload: type.asPayload))
    }
    func place(_ name: String) -> Site {
      Site(owner: site.owner, words: Words(naming: name, filler: "value"), purpose: site.purpose)
    }
    let objects: [Term] = leaves.filter { $0.kinds == [.object] }
    let isTagged: Bool = try Tagging(objects.count > 1 ? objects : [], reader) != nil
    if isTagged {
      add(try union(of: objects, keyedBy: objects, named: nil, at: place("object")), "object")
    } else if objects.count > 1,
      let discriminator: Discriminator = objects.lazy.flatMap(\.discriminators).first(where: {
        !objects[0].usedTagKeys.contains($0.key)
      })
    {
      notes.add(
        "skipped a discriminator that does not tell the alternatives apart; their shapes do",
        at: discriminator.node)
    }
    var requirementCounts: [String: Int] = [:]
    for key in objects.flatMap(\.required) { requirementCounts[key, default: 0] += 1 }
    for leaf in leaves where leaf.kinds == [.array] || (leaf.kinds == [.object] && !isTagged) {
      let name: String =
        reader.name(of: leaf)?.name ?? leaf.text("title")
        ?? word(for: leaf, requirementCounts: objects.count > 1 ? requirementCounts : [:])
      let own: Site = place(leaf.kinds == [.array] && name == "array" ? "items" : name)
      add(try type(ofLeaf: leaf, at: home(ofCase: leaf, usedAt: own)), name)
    }
    var scalars: [Term] = leaves.filter { $0.kinds != [.array] && $0.kinds != [.object] }
    if site.purpose == .part, scalars.contains(where: \.isBinary) {
      scalars.removeAll(where: \.isBinary)
      add(.file, "file")
    }
    // A `Double` reads whole numbers too, so it comes last.
    for (_, group) in scalars.grouped(by: \.kinds).sorted(by: {
      $0.key != [.number] && $1.key == [.number]
    }) {
      let schema: Node? = group.count == 1 ? reader.name(of: group[0]) : nil
      let own: Site = try home(ofCase: group[0], usedAt: place("value"))
      let type: ValueType = try scalar(for: group, named: schema, at: own, least: 1) ?? .json
      add(type, (type == .unixTime ? .int : type.asPayload).scalarName ?? schema?.name ?? "value")
    }
    return Union(form: .untagged, cases: cases)
  }

  /// An object is called after a key that it alone requires.
  private func word(for leaf: Term, requirementCounts: [String: Int]) -> String {
    guard leaf.kinds == [.object] else { return "array" }
    let required: Set<String> = leaf.required
    return leaf.propertyKeys.first { required.contains($0) && requirementCounts[$0] == 1 }
      ?? "object"
  }
}
