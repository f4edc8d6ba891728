/// Finds clusters that should share one type: the same kind of object at several places, or nested
/// inside itself.
struct ClusterMatcher {
  /// The key that says what objects are, whether or not it has made them a union, and its values.
  private struct Discriminator {
    let key: String
    let role: KeyRole
    let tags: [Tag]
  }

  /// A key in the index of clusters, which saves comparing every cluster with every other.
  private enum IndexKey: Hashable {
    case keys(UInt64)
    case key(String)
    case tag(key: String, value: Tag, isUnion: Bool)
  }

  private static let candidatesPerIndexKey: Int = 12
  /// Words that suggest that a key holds more of what its owner is.
  private static let recursiveWords: Set<String> = [
    "child", "children", "parent", "replies", "reply", "next", "previous", "left", "right",
    "nested",
    "quoted", "cause", "nodes", "kids", "branches",
  ]

  private let clustering: Clustering
  private var discriminators: [ObjectIdentifier: Discriminator] = [:]
  private var representatives: [IndexKey: [Cluster]] = [:]
  private var verdicts: [[ObjectIdentifier]: Bool] = [:]

  init(clustering: Clustering) { self.clustering = clustering }

  /// The pairs to join. A cluster that has a match is not offered as a match to others. Otherwise a
  /// chain of small differences could join clusters that have nothing in common.
  mutating func pairs(among all: [Cluster]) -> [(Cluster, Cluster)] {
    let clusters: [Cluster] = all.filter { $0.layout.isNominal && !$0.marks.contains(.eventNames) }
    for cluster in clusters {
      discriminators[ObjectIdentifier(cluster)] = Self.discriminator(of: cluster)
    }
    let unions: [Cluster] = clusters.filter { $0.layout.tagKey != nil }
    var pairs: [(Cluster, Cluster)] = []
    for cluster in unions.sorted(by: { $0.profile.count > $1.profile.count })
      + clusters.filter({ $0.layout.tagKey == nil })
    {
      let indexKeys: [IndexKey] = indexKeys(of: cluster)
      if let match: Cluster = enclosingMatch(of: cluster)
        ?? match(of: cluster, indexKeys: indexKeys)
      {
        pairs.append((match, cluster))
        continue
      }
      for indexKey in indexKeys
      where representatives[indexKey, default: []].count < Self.candidatesPerIndexKey {
        if case .tag(_, _, isUnion: true) = indexKey, cluster.layout.tagKey == nil { continue }
        representatives[indexKey, default: []].append(cluster)
      }
    }
    return pairs
  }

  private static func discriminator(of cluster: Cluster) -> Discriminator? {
    let profile: Profile = cluster.profile
    let member: Profile.Member? =
      cluster.layout.tagKey.flatMap { profile[$0] }
      ?? profile.members.filter { $0.role >= .likely && $0.holdsTags && $0.count == profile.count }
      .max { $0.role < $1.role }
    guard let member else { return nil }
    return profile.groups(by: member.key).map {
      Discriminator(key: member.key, role: member.role, tags: $0.map(\.tag).filter(\.isValue))
    }
  }

  private func indexKeys(of cluster: Cluster) -> [IndexKey] {
    var indexKeys: [IndexKey] = []
    if let discriminator: Discriminator = discriminators[ObjectIdentifier(cluster)] {
      for isUnion in [true, false] {
        indexKeys += discriminator.tags.map {
          .tag(key: discriminator.key, value: $0, isUnion: isUnion)
        }
      }
    }
    let members: [Profile.Member] = cluster.profile.members
    return indexKeys + [.keys(members.reduce(0) { $0 &+ $1.keyHash })]
      + members.prefix(16).map { .key($0.key) }
  }

  private mutating func match(of cluster: Cluster, indexKeys: [IndexKey]) -> Cluster? {
    var tried: Set<ObjectIdentifier> = []
    for indexKey in indexKeys {
      for other in representatives[indexKey] ?? []
      where tried.insert(ObjectIdentifier(other)).inserted {
        if sharesCases(cluster, other) || resembles(cluster, other) { return other }
      }
    }
    return nil
  }

  /// The cluster around this one that it is another instance of.
  private mutating func enclosingMatch(of cluster: Cluster) -> Cluster? {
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
      // `{id, name, owner: {id, name}}` is not recursive. Recursion needs the same key again, a
      // name such as `children`, or more shared keys than unrelated objects have.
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
    guard let mine: Discriminator = discriminators[ObjectIdentifier(cluster)],
      mine.role >= .certain,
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
    guard let mine: Discriminator = discriminators[ObjectIdentifier(cluster)],
      let theirs: Discriminator = discriminators[ObjectIdentifier(other)], mine.key == theirs.key
    else { return false }
    let shared: [Tag] = mine.tags.filter(Set(theirs.tags).contains)
    let isSameName: Bool = cluster.name != nil && cluster.name == other.name
    let isEnough: Bool
    if shared.isEmpty {
      // `{"type":"card","card":…}` here and `{"type":"bank","bank":…}` there are cases of one union.
      return isSameName
        && [(mine, cluster), (theirs, other)].allSatisfy { discriminator, side in
          discriminator.tags.allSatisfy { $0.text.map(side.profile.has) ?? false }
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

  /// Whether the names end in the same word, as `message` and `edited_message` do.
  private func haveRelatedNames(_ first: Cluster, _ second: Cluster) -> Bool {
    guard let one: String = first.name, let other: String = second.name else { return false }
    return Words(one).singular.parts.last == Words(other).singular.parts.last
  }

  /// Whether the clusters have different values under `object`, such as `"refund"` and `"charge"`.
  private func haveDifferentSubjects(_ first: Cluster, _ second: Cluster) -> Bool {
    guard let one: Discriminator = discriminators[ObjectIdentifier(first)],
      let other: Discriminator = discriminators[ObjectIdentifier(second)]
    else { return false }
    return one.key == "object" && other.key == "object"
      && Set(one.tags).isDisjoint(with: other.tags)
  }

  /// Whether the shared keys hold the same types. Up to `faults` keys may differ, or else one in
  /// ten.
  private mutating func fieldsAgree(
    _ first: Profile, _ second: Profile, depth: Int, faults: Int? = nil
  ) -> Bool {
    var allowed: Int = faults ?? first.sharedKeyCount(with: second) / 10
    for member in first.members {
      guard let place: ValueSet = second[member.key]?.place else { continue }
      if !valuesAgree(member.place, place, depth: depth) { allowed -= 1 }
      if allowed < 0 { return false }
    }
    return true
  }

  private mutating func valuesAgree(_ first: ValueSet, _ second: ValueSet, depth: Int) -> Bool {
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
