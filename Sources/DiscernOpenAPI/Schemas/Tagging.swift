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
    var seen: Set<String> = []
    let declared: [String] = leaves.flatMap {
      $0.mappedTags.keys.sorted() + $0.impliedTags.keys.sorted()
    }
    var holders: [String: [Term]] = [:]
    for leaf in leaves {
      for key in leaf.propertyKeys { holders[key, default: []].append(leaf) }
    }
    var best: Tagging?
    for (position, key) in (declared + leaves.flatMap(\.propertyKeys)).enumerated()
    where seen.insert(key).inserted {
      let isDeclared: Bool = position < declared.count
      // Most keys are ruled out here, without a pass over all the leaves.
      if !isDeclared {
        guard let holders: [Term] = holders[key], holders.count > 1,
          try Self.tags(of: holders[0], under: key, reader) != nil
        else { continue }
      }
      guard let candidate = try Tagging(leaves, by: key, reader) else { continue }
      if isDeclared {
        best = candidate
        break
      }
      if best.map({ candidate.rank > $0.rank }) ?? true { best = candidate }
    }
    guard let best else { return nil }
    self = best
  }

  private var rank: (Int, Int) { (taggedCount, groups.count) }

  private init?(_ leaves: [Term], by key: String, _ reader: TermReader) throws(Remark) {
    self.key = key
    var owners: [Tag: Int] = [:]
    var untagged: [(leaf: Term, group: Int?)] = []
    for leaf in leaves {
      guard let tags: [Tag] = try Self.tags(of: leaf, under: key, reader) else { return nil }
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
      let isDiscriminator: Bool =
        leaf.mappedTags[key] != nil || leaf.schemas(ofProperty: key).isEmpty
      if !leaf.required.contains(key), !isDiscriminator { untagged.append((leaf, index)) }
    }
    guard
      groups.count > 1
        || (leaves.count == 1 && leaves[0].impliedTags[key] != nil && !groups.isEmpty)
    else { return nil }
    if untagged.count == 1, let index: Int = untagged[0].group {
      groups[index].tags.append(.absent)
    } else if !untagged.isEmpty {
      // Without the tag they are told apart by their shapes, and not by the same key again.
      groups.append(Group(tags: [.absent], leaves: untagged.map { $0.leaf.without(tag: key) }))
    }
  }

  /// None if the leaf lacks the key, and nil if it takes any value there.
  private static func tags(of leaf: Term, under key: String, _ reader: TermReader) throws(Remark)
    -> [Tag]?
  {
    guard !leaf.spentTags.contains(key) else { return nil }
    let schemas: [Node] = leaf.schemas(ofProperty: key)
    let (values, _): ([Term], Bool) =
      schemas.isEmpty ? ([], false) : try reader.leaves(of: reader.term(of: schemas))
    let lists: [[Tag]?] = values.map { $0.constants?.compactMap(\.value.tag) }
    var seen: Set<Tag> = []
    let constants: [Tag]? =
      values.isEmpty || lists.contains(nil)
      ? nil : lists.flatMap { $0 ?? [] }.filter { seen.insert($0).inserted }
    let declared: [Tag]? = (leaf.mappedTags[key] ?? leaf.impliedTags[key].map { [$0] })?.map(
      Tag.string)
    if let declared, declared.allSatisfy({ constants?.contains($0) ?? true }) { return declared }
    return schemas.isEmpty ? [] : constants
  }
}

extension Term {
  func without(tag key: String) -> Term {
    var term: Term = self
    term.spentTags.insert(key)
    return term
  }
}
