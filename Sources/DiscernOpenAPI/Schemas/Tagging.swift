import DiscernCodegen

/// The key that tells objects apart, from a discriminator or from their constant properties.
struct Tagging {
  /// The leaves that the same tags select. If there are several, they need a union of their own.
  struct Group {
    var tags: [Tag]
    var leaves: [Term]
  }

  let key: String
  private(set) var groups: [Group] = []
  /// How many of the leaves have the key.
  private var taggedCount: Int = 0

  /// The key that makes the most groups, or nil if none makes two.
  init?(_ leaves: [Term], _ reader: TermReader) throws(Remark) {
    let declared: [String] = leaves.flatMap { $0.discriminators.map(\.key) }.uniqued()
    for key in declared {
      for isLoose in [false, true] {
        guard let candidate = try Tagging(leaves, by: key, reader, readsNamesLoosely: isLoose)
        else { continue }
        self = candidate
        return
      }
    }
    var best: Tagging?
    let holders = leaves.flatMap { leaf in leaf.propertyKeys.map { (key: $0, leaf: leaf) } }
    for (key, holders) in holders.grouped(by: \.key) where !declared.contains(key) {
      // Most keys are ruled out here, without a pass over all the leaves.
      guard holders.count > 1, try reader.tags(of: holders[0].leaf, under: key) != nil,
        let candidate = try Tagging(leaves, by: key, reader)
      else { continue }
      if best.map({ candidate.rank > $0.rank }) ?? true { best = candidate }
    }
    guard let best else { return nil }
    self = best
  }

  private var rank: (Int, Int) { (taggedCount, groups.count) }

  private init?(
    _ leaves: [Term], by key: String, _ reader: TermReader, readsNamesLoosely: Bool = false
  ) throws(Remark) {
    self.key = key
    var owners: [Tag: Int] = [:]
    var untagged: [(leaf: Term, group: Int?)] = []
    for leaf in leaves {
      guard
        let tags: [Tag] = try reader.tags(
          of: leaf, under: key, readsNamesLoosely: readsNamesLoosely)
      else { return nil }
      guard let first: Tag = tags.first else {
        untagged.append((leaf, nil))
        continue
      }
      let index: Int = owners[first] ?? groups.count
      if index == groups.count {
        guard tags.allSatisfy({ owners.updateValue(index, forKey: $0) == nil }) else { return nil }
        groups.append(Group(tags: tags, leaves: []))
      }
      guard Set(groups[index].tags) == Set(tags) else { return nil }
      groups[index].leaves.append(leaf)
      taggedCount += 1
      let needsTag: Bool =
        leaf.required.contains(key) || leaf.mappedTags[key] != nil
        || leaf.schemas(ofProperty: key).isEmpty
      if !needsTag || leaf.fallbackKeys.contains(key) { untagged.append((leaf, index)) }
    }
    // Under a discriminator even one case is a union, since more may come.
    guard
      groups.count > 1
        || (groups.count == 1 && leaves.allSatisfy { $0.isNamed(under: key) }
          && groups[0].leaves.count == 1)
    else { return nil }
    // Where one alternative stands for a missing tag, no other does.
    if let fallback = untagged.first(where: { $0.leaf.fallbackKeys.contains(key) }) {
      untagged.removeAll { $0.group != nil && $0.group != fallback.group }
    }
    if untagged.count == 1, let index: Int = untagged[0].group {
      groups[index].tags.append(.absent)
    } else if !untagged.isEmpty {
      // Without the tag they are told apart by their shapes, and not by the same key again.
      groups.append(Group(tags: [.absent], leaves: untagged.map { $0.leaf.without(tag: key) }))
    }
  }
}

extension TermReader {
  /// The tags that select a leaf. There are none if it lacks the key, and nil if it takes any value there.
  ///
  /// - Parameter readsNamesLoosely: Whether a schema's name picks the listed value that spells it in
  ///   another style. That suits a list which all alternatives share.
  func tags(of leaf: Term, under key: String, readsNamesLoosely: Bool = false) throws(Remark)
    -> [Tag]?
  {
    guard !leaf.usedTagKeys.contains(key) else { return nil }
    let schemas: [Node] = leaf.schemas(ofProperty: key)
    let listed: [Tag]? = try listedTags(of: leaf, under: key)
    guard leaf.isNamed(under: key) else { return schemas.isEmpty ? [] : listed }
    // A mapping's keys are strings whatever the property's type is.
    let kinds = Set(try alternatives(of: term(of: schemas)).leaves.flatMap { $0.kinds ?? [] })
    func typed(_ text: String) -> Tag {
      guard !kinds.contains(.string) else { return .string(text) }
      return (kinds.contains(.boolean) ? Bool(text).map(Tag.bool) : nil)
        ?? (kinds.isDisjoint(with: [.integer, .number]) ? nil : Int(text).map(Tag.integer))
        ?? .string(text)
    }
    if let mapped: [String] = leaf.mappedTags[key] {
      return (mapped.map(typed) + (listed?.count == 1 && leaf.baseOf == nil ? listed ?? [] : []))
        .uniqued()
    }
    guard let name: String = leaf.impliedTags[key] else { return listed }
    guard let listed else { return [typed(name)] }
    if listed.contains(typed(name)) { return [typed(name)] }
    guard readsNamesLoosely else { return listed }
    let letters: String = Words(name).parts.joined()
    let alike: [Tag] = listed.filter { Words($0.spelling).parts.joined() == letters }
    return alike.count == 1 ? alike : listed
  }

  /// The values that a leaf's property lists, or nil if it takes others too.
  func listedTags(of leaf: Term, under key: String) throws(Remark) -> [Tag]? {
    let schemas: [Node] = leaf.schemas(ofProperty: key)
    if let known: [Tag]? = knownTags[schemas] { return known }
    let lists: [[Tag]?] = try alternatives(of: term(of: schemas)).leaves.map {
      $0.constants?.compactMap(\.value.tag)
    }
    let tags: [Tag]? =
      lists.isEmpty || lists.contains(nil) ? nil : lists.flatMap { $0 ?? [] }.uniqued()
    knownTags[schemas] = tags
    return tags
  }
}

extension Term {
  /// Whether a discriminator gives this alternative a tag.
  func isNamed(under key: String) -> Bool { mappedTags[key] != nil || impliedTags[key] != nil }
}

extension Tag {
  /// The tag as a key of a mapping.
  var spelling: String {
    switch self {
    case .string(let text): text
    case .integer(let value): String(value)
    case .bool(let value): String(value)
    case .null, .absent: ""
    }
  }
}
