/// Finds clusters that are the same thing at different places, or inside itself.
struct Kinship {
  /// The key that says what objects are, whether or not it has made them a union, and its values.
  private struct Label {
    let key: String
    let role: KeyRole
    let tags: [Tag]
  }

  /// What clusters are looked up by, so that each is compared with only a few.
  private enum Clue: Hashable {
    case keys(UInt64)
    case key(String)
    case tag(key: String, value: Tag, isUnion: Bool)
  }

  private static let candidatesPerClue: Int = 12
  /// Words that suggest that a key holds more of what its owner is.
  private static let recursiveWords: Set<String> = [
    "child", "children", "parent", "replies", "reply", "next", "previous", "left", "right",
    "nested",
    "quoted", "cause", "nodes", "kids", "branches",
  ]

  private let clustering: Clustering
  private var labels: [ObjectIdentifier: Label] = [:]
  private var leaders: [Clue: [Cluster]] = [:]
  private var verdicts: [[ObjectIdentifier]: Bool] = [:]

  init(clustering: Clustering) { self.clustering = clustering }

  /// The pairs to join. A cluster that has found its kin is no model for others, so that a chain
  /// of small differences does not join things that have nothing in common.
  mutating func pairs(among all: [Cluster]) -> [(Cluster, Cluster)] {
    let clusters: [Cluster] = all.filter { $0.layout.isNominal && !$0.marks.contains(.eventNames) }
    for cluster in clusters { labels[ObjectIdentifier(cluster)] = Self.label(of: cluster) }
    let unions: [Cluster] = clusters.filter { $0.layout.tagKey != nil }
    var pairs: [(Cluster, Cluster)] = []
    for cluster in unions.sorted(by: { $0.profile.count > $1.profile.count })
      + clusters.filter({ $0.layout.tagKey == nil })
    {
      let clues: [Clue] = clues(to: cluster)
      if let kin: Cluster = enclosingKin(of: cluster) ?? kin(of: cluster, clues: clues) {
        pairs.append((kin, cluster))
        continue
      }
      for clue in clues where leaders[clue, default: []].count < Self.candidatesPerClue {
        if case .tag(_, _, isUnion: true) = clue, cluster.layout.tagKey == nil { continue }
        leaders[clue, default: []].append(cluster)
      }
    }
    return pairs
  }

  private static func label(of cluster: Cluster) -> Label? {
    let profile: Profile = cluster.profile
    let member: Profile.Member? =
      cluster.layout.tagKey.flatMap { profile[$0] }
      ?? profile.members.filter { $0.role >= .likely && $0.holdsTags && $0.count == profile.count }
      .max { $0.role < $1.role }
    guard let member else { return nil }
    return profile.groups(by: member.key).map {
      Label(key: member.key, role: member.role, tags: $0.map(\.tag).filter(\.isValue))
    }
  }

  private func clues(to cluster: Cluster) -> [Clue] {
    var clues: [Clue] = []
    if let label: Label = labels[ObjectIdentifier(cluster)] {
      for isUnion in [true, false] {
        clues += label.tags.map { .tag(key: label.key, value: $0, isUnion: isUnion) }
      }
    }
    let members: [Profile.Member] = cluster.profile.members
    return clues + [.keys(members.reduce(0) { $0 &+ $1.keyHash })]
      + members.prefix(16).map { .key($0.key) }
  }

  private mutating func kin(of cluster: Cluster, clues: [Clue]) -> Cluster? {
    var tried: Set<ObjectIdentifier> = []
    for clue in clues {
      for other in leaders[clue] ?? [] where tried.insert(ObjectIdentifier(other)).inserted {
        if sharesCases(cluster, other) || resembles(cluster, other) { return other }
      }
    }
    return nil
  }

  /// The cluster around this one that it is another instance of.
  private mutating func enclosingKin(of cluster: Cluster) -> Cluster? {
    let inner: Profile = cluster.profile
    for (ancestor, key) in cluster.ancestors.prefix(8)
    where ancestor.layout.isNominal && !ancestor.marks.contains(.eventNames) {
      if isNode(cluster, of: ancestor) { return ancestor }
      guard let key, ancestor.layout.tagKey.map(inner.has) ?? true else { continue }
      let outer: Profile = ancestor.profile
      let shared: Int = inner.sharedKeyCount(with: outer)
      let overlap: Double = inner.overlap(with: outer)
      let isMostlyShared: Bool = shared * 4 >= inner.members.count * 3
      let words: [String] = Words(key).parts
      let isSuggestive: Bool =
        ancestor === cluster.owner
        && words.contains { Self.recursiveWords.contains($0) || $0.hasPrefix("sub") }
      // `{id, name, owner: {id, name}}` is no recursion: it takes the same key again, a telling
      // name, or more keys than unrelated things share.
      let continues: Bool =
        inner[key].map { member in
          let kinds: Traits = member.place.traits.kinds
          return shared >= 4 || kinds.isEmpty
            || !kinds.isDisjoint(with: outer[key]?.place.traits ?? [])
        } ?? false
      let isAlike: Bool =
        (continues && (overlap >= 0.5 || (isMostlyShared && shared > 1)))
        || (isSuggestive && isMostlyShared && (shared > 1 || overlap >= 0.5))
        || (shared >= 6 && overlap >= 0.7)
      // `{kind, data}` around a list and `{kind, data}` around its items only share an envelope.
      let depth: Int = ancestor === cluster.owner ? 0 : 1
      if isAlike, !haveDifferentSubjects(cluster, ancestor), fieldsAgree(inner, outer, depth: depth)
      {
        return ancestor
      }
    }
    return nil
  }

  /// Whether `cluster` holds further kinds of node of the syntax tree that `union` is.
  private func isNode(_ cluster: Cluster, of union: Cluster) -> Bool {
    guard let mine: Label = labels[ObjectIdentifier(cluster)], mine.role >= .certain,
      mine.key == union.layout.tagKey
    else { return false }
    let frame: [Profile.Member] = union.profile.members.filter { $0.count == union.profile.count }
    let namesClasses: Bool = mine.tags.allSatisfy { $0.text?.first?.isUppercase == true }
    return frame.allSatisfy { cluster.profile[$0.key]?.count == cluster.profile.count }
      && (frame.count > 2 || (namesClasses && union.isRecursive))
      && fieldKindsAgree(frame, cluster.profile)
  }

  private func fieldKindsAgree(_ members: [Profile.Member], _ profile: Profile) -> Bool {
    members.allSatisfy { profile[$0.key]?.place.traits.kinds == $0.place.traits.kinds }
  }

  /// Whether the objects of `cluster` are cases of the union, or the one case, that `other` is.
  private mutating func sharesCases(_ cluster: Cluster, _ other: Cluster) -> Bool {
    guard let mine: Label = labels[ObjectIdentifier(cluster)],
      let theirs: Label = labels[ObjectIdentifier(other)], mine.key == theirs.key
    else { return false }
    let shared: [Tag] = mine.tags.filter(Set(theirs.tags).contains)
    let isSameName: Bool = cluster.name != nil && cluster.name == other.name
    let isEnough: Bool
    if shared.isEmpty {
      // `{"type":"card","card":…}` here and `{"type":"bank","bank":…}` there are cases of one union.
      return isSameName
        && [(mine, cluster), (theirs, other)].allSatisfy { label, side in
          label.tags.allSatisfy { $0.text.map(side.profile.has) ?? false }
        }
    } else if other.layout.tagKey == nil {
      isEnough = mine.role >= .certain && cluster.profile.overlap(with: other.profile) > 0.6
    } else if isSameName || (mine.role >= .qualified && (other.isRecursive || cluster.isRecursive))
    {
      isEnough = true
    } else if mine.tags.count == 1 {
      isEnough = mine.role >= .certain && cluster.ancestors.contains { $0.cluster === other }
    } else {
      isEnough = shared.count > 1 && shared.count * 2 >= min(mine.tags.count, theirs.tags.count)
    }
    guard isEnough else { return false }
    return shared.prefix(3).allSatisfy { tag in
      let cases: [Profile] = [cluster, other].map { side in
        Profile(side.profile.variants.filter { $0.tag(for: mine.key) == tag })
      }
      let smaller: Int = min(cases[0].members.count, cases[1].members.count)
      if Self.isReference(cases[0], to: cases[1]) || Self.isReference(cases[1], to: cases[0]) {
        return false
      }
      return cases[0].sharedKeyCount(with: cases[1]) * 3 >= smaller * 2
        && (other.layout.tagKey != nil || fieldsAgree(cases[0], cases[1], depth: 0))
    }
  }

  /// Whether objects only point to the others, as `{kind, name}` does to `{kind, metadata, spec}`.
  private static func isReference(_ objects: Profile, to others: Profile) -> Bool {
    objects.members.allSatisfy { $0.place.traits.isDisjoint(with: [.array, .object]) }
      && objects.members.contains { $0.role <= .unlikely && $0.count == objects.count }
      && others.members.contains {
        $0.count == others.count && $0.place.traits.contains(.object) && !objects.has($0.key)
      }
  }

  /// Whether two clusters have the same keys, or so many of them that the rest are optional.
  private mutating func resembles(_ cluster: Cluster, _ other: Cluster) -> Bool {
    let (first, second): (Profile, Profile) = (cluster.profile, other.profile)
    let shared: Int = first.sharedKeyCount(with: second)
    let overlap: Double = first.overlap(with: second)
    let isSubset: Bool = shared == min(first.members.count, second.members.count)
    let isSameName: Bool = cluster.name != nil && cluster.name == other.name
    if overlap == 1 {
      return fieldsAgree(first, second, depth: 2, faults: shared < 7 ? 0 : shared / 4)
    }
    let isAlike: Bool =
      (shared >= 6 && overlap >= 0.8)
      || (isSameName && shared >= 2 && overlap >= (isSubset ? 0.4 : 0.6))
      || (shared >= (isSubset ? 3 : 4) && overlap >= 0.5 && haveRelatedNames(cluster, other))
    let areRivalPayloads: Bool =
      cluster.owner === other.owner && cluster.key == other.key && !isSameName
    return isAlike && !areRivalPayloads && !haveDifferentSubjects(cluster, other)
      && fieldsAgree(first, second, depth: 2)
  }

  /// As `message` and `edited_message` do.
  private func haveRelatedNames(_ first: Cluster, _ second: Cluster) -> Bool {
    guard let one: String = first.name, let other: String = second.name else { return false }
    return Words(one).singular.parts.last == Words(other).singular.parts.last
  }

  /// Whether each says of itself that it is one thing, and not the other's: `"object":"refund"`.
  private func haveDifferentSubjects(_ first: Cluster, _ second: Cluster) -> Bool {
    guard let one: Label = labels[ObjectIdentifier(first)],
      let other: Label = labels[ObjectIdentifier(second)]
    else { return false }
    return one.key == "object" && other.key == "object"
      && Set(one.tags).isDisjoint(with: other.tags)
  }

  /// Whether the keys that both have hold the same things, but for `faults` or else one in ten.
  private mutating func fieldsAgree(
    _ first: Profile, _ second: Profile, depth: Int, faults: Int? = nil
  ) -> Bool {
    var allowed: Int = faults ?? first.sharedKeyCount(with: second) / 10
    for member in first.members {
      guard let place: Place = second[member.key]?.place else { continue }
      if !valuesAgree(member.place, place, depth: depth) { allowed -= 1 }
      if allowed < 0 { return false }
    }
    return true
  }

  private mutating func valuesAgree(_ first: Place, _ second: Place, depth: Int) -> Bool {
    let (mine, theirs): (Traits, Traits) = (first.traits.kinds, second.traits.kinds)
    if mine.isEmpty || theirs.isEmpty { return true }
    // At depth 0, within one tree, a leaf may have "" or false where a branch has more.
    guard mine.isSubset(of: theirs) || theirs.isSubset(of: mine) else {
      return depth == 0 && mine.union(theirs).contains(.object)
    }
    guard depth > 0 else { return true }
    guard valuesAgree(first.elements, second.elements, depth: depth) else { return false }
    guard let one: Cluster = clustering.cluster(at: first),
      let other: Cluster = clustering.cluster(at: second), one !== other,
      !one.profile.members.isEmpty, !other.profile.members.isEmpty
    else { return true }
    if case .dictionary(let values) = one.layout, case .dictionary(let others) = other.layout {
      return valuesAgree(values, others, depth: depth - 1)
    }

    let pair: [ObjectIdentifier] = [ObjectIdentifier(one), ObjectIdentifier(other)]
    if let known: Bool = verdicts[pair] { return known }
    let smaller: Int = min(one.profile.members.count, other.profile.members.count)
    let verdict: Bool =
      one.profile.sharedKeyCount(with: other.profile) * 3 >= smaller * 2
      && !haveDifferentSubjects(one, other)
      && fieldsAgree(one.profile, other.profile, depth: depth - 1)
    verdicts[pair] = verdict
    return verdict
  }
}
