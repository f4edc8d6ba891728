import DiscernJSON

/// Objects divided by the value of a key.
struct Partition {
  let key: String
  /// The key of the tag itself, if `key` holds an object around it.
  let innerKey: String?
  let tags: [Tag]
  /// The objects of each tag.
  let groups: [Profile]
  let contrast: Contrast
}

/// Finds the key whose value predicts the shape of objects.
struct TagFinder {
  /// Whether a forced key makes a union where it has only one value.
  var acceptsSingleValue: Bool = false
  /// Whether there are many samples. Some of their objects then look like a union by chance, so a
  /// real union must show its cases more than once.
  var expectsRepeats: Bool = false

  /// Last words of keys that name a state, which is data and not a tag.
  private static let stateWords: Set<String> = ["phase", "stage", "state", "status"]
  /// The values with which such a key is a tag after all, between a result and an error.
  private static let outcomes: Set<String> = ["error", "fail", "failure", "ok", "success"]

  /// The tag of these objects and the tags within its cases.
  static func provenKeys(in profile: Profile) -> Set<String> {
    guard let outer: Partition = TagFinder().partition(of: profile, excluding: []) else {
      return []
    }
    let inner: [Partition] = outer.groups.compactMap {
      TagFinder().partition(of: $0, excluding: [outer.key])
    }
    return Set(inner.map(\.key) + [outer.key])
  }

  /// The best-supported partition of the objects, by a key that is not yet `used`.
  func partition(of profile: Profile, excluding used: Set<String>) -> Partition? {
    let candidates: [Profile.Member] = profile.members.filter { member in
      // An optional key is a tag only if its name says so, as `subtype` and `method` do.
      member.holdsTags && !used.contains(member.key)
        && (member.count == profile.count || member.role >= .likely) && !member.isRuledOut
    }
    var best: (partition: Partition, rank: Rank)?
    for member in candidates {
      guard let partition: Partition = divide(profile, by: member, used: used),
        let rank: Rank = rank(partition, by: member, in: profile, rivals: candidates.count)
      else { continue }
      if best.map({ $0.rank < rank }) ?? true { best = (partition, rank) }
    }
    return best?.partition
  }

  /// The key that comes nearest to being a tag of objects that have none, if one comes near.
  func nearMiss(in profile: Profile) -> Profile.Member? {
    profile.members.filter { member in
      guard member.holdsTags, member.count == profile.count, !member.isRuledOut,
        let partition: Partition = divide(profile, by: member, used: [])
      else { return false }
      let contrast: Contrast = partition.contrast
      return !contrast.predictive.isEmpty
        && (member.role >= .likely || (contrast.isMutual && contrast.support > 3))
    }.max { $0.role < $1.role }
  }

  /// Forced, then nearly always there, then naming the payload, then by name, then by support.
  private typealias Rank = (Int, Int, Int, KeyRole, Double)

  private func divide(_ profile: Profile, by member: Profile.Member, used: Set<String>)
    -> Partition?
  {
    guard let groups: [(tag: Tag, variants: [Variant])] = profile.groups(by: member.key) else {
      return nil
    }
    // With numbers, `t` is a time and not a type.
    if member.key == "t", member.role != .forced, groups.allSatisfy({ $0.tag.text == nil }) {
      return nil
    }
    if member.innerKey != nil, member.count < profile.count { return nil }
    let tags: [Tag] = groups.map(\.tag)
    let values: Int = tags.count(where: \.isValue)
    guard values >= 1, values <= VariantLimiter.maxTags else { return nil }
    let profiles: [Profile] = groups.map { Profile($0.variants) }
    let mayStandAlone: Bool =
      member.role == .forced
      ? groups.count > 1 || acceptsSingleValue
      : groups.count > 1 && Self.isSubtype(member.key)
    guard values > 1 || mayStandAlone || namesPayload(tags, profiles, under: member) else {
      return nil
    }
    guard member.role == .forced || !Self.areData(tags, under: member) else { return nil }

    // If each value occurs in different samples, the key may only identify the sample.
    let spans: [Int] = profiles.map(\.samples.nonzeroBitCount)
    let keepsToSamples: Bool = spans.reduce(0, +) * 4 <= profile.samples.nonzeroBitCount * 5
    let weights: [Int] = zip(profiles, spans).map { group, span in
      member.role.isTagName
        ? group.count : min(independentCount(group), keepsToSamples ? span : .max)
    }
    let repeats: Bool = weights.reduce(0, +) * 2 >= groups.count * 3
    guard member.role.isTagName || repeats || namesPayload(tags, profiles, under: member) else {
      return nil
    }
    return Partition(
      key: member.key, innerKey: member.innerKey, tags: tags, groups: profiles,
      contrast: Contrast(groups: profiles, weights: weights, tagKeys: used.union([member.key])))
  }

  /// Nil if the evidence falls short of what a key of that name needs.
  private func rank(
    _ partition: Partition, by member: Profile.Member, in profile: Profile, rivals: Int
  ) -> Rank? {
    let support: Double = partition.contrast.support
    let namesPayload: Bool = namesPayload(partition.tags, partition.groups, under: member)
    let isComplete: Bool = partition.tags.allSatisfy(\.isValue)
    let tagged: Int = zip(partition.tags, partition.groups).reduce(0) {
      $0 + ($1.0.isValue ? $1.1.count : 0)
    }
    let isUsual: Bool = tagged * 10 >= profile.count * 9
    let rank: Rank = (
      member.role == .forced ? 1 : 0, isUsual ? 1 : 0, namesPayload ? 1 : 0, member.role, support
    )
    if member.role == .forced || namesPayload { return rank }

    // The key's values must predict the shape. That the key is present at all is not enough.
    let isSubtype: Bool = Self.isSubtype(member.key)
    let tables: [ContingencyTable] = partition.contrast.predictive.map(\.table)
    let predictive: Int = tables.count
    let valuesMatter: Bool = tables.contains { table in
      [table.having, table.lacking].allSatisfy {
        $0.contains { isSubtype || partition.tags[$0].isValue }
      }
    }
    guard valuesMatter else { return nil }
    // One more field among thirty makes an optional, not another kind of thing.
    let common: Int = profile.members.count { $0.count == profile.count } - 1
    let extent = Double(predictive) / Double(max(1, common))
    let isMutual: Bool = partition.contrast.isMutual
    // If several values add the same fields and several do not, the objects differ only in detail.
    if !isMutual, common > 1, support < 4,
      tables.allSatisfy({ $0.having.count > 1 && $0.lacking.count > 1 })
    {
      return nil
    }
    if expectsRepeats, !isSubtype, !isMutual || !isComplete, support < 2 { return nil }
    if !isMutual, support < 2, Self.areReferences(profile) { return nil }
    // A key with many values for few shapes holds names, not tags.
    let valuesPerShape: Int = partition.tags.count / partition.contrast.shapeCount
    if member.role < .qualified, valuesPerShape > (member.role.isTagName ? 6 : 2) { return nil }
    if expectsRepeats, !isMutual, valuesPerShape > 2 { return nil }
    let isSupported: Bool
    switch member.role {
    case .certain where isComplete:
      // Among many kinds that share next to nothing, one kind's optional fields prove little.
      let isDiverse: Bool = extent >= 1 && partition.tags.count >= 4
      isSupported = extent >= 0.1 && support >= (isMutual ? -2 : isDiverse ? -1 : -0.2)
    case .qualified where isComplete:
      isSupported = extent >= 0.2 && support >= (isMutual ? -1 : -0.2)
    case .certain, .qualified, .likely, .outcome, .holder:
      isSupported = extent >= 0.25 && support >= (isMutual ? -1 : extent >= 1 ? 0.3 : 2)
    case .ordinary:
      // Optionals would explain the same, so nearly every value needs a shape of its own. Values
      // with a capital are more often names, and have to decide most of the object.
      let areNames: Bool = partition.tags.contains { $0.text?.first?.isUppercase == true }
      isSupported =
        isMutual && partition.tags.count * 2 <= partition.contrast.shapeCount * 3
        && extent >= (areNames ? 1.5 : 0.5) && support >= 1 + log(Double(rivals)) / 2
    case .unlikely:
      let isInPayload: Bool = partition.contrast.predictive.allSatisfy(\.isInValue)
      isSupported = isMutual && extent >= 1 && isInPayload && support >= 3
    case .never, .forced:
      isSupported = false
    }
    return isSupported ? rank : nil
  }

  /// Whether values are media types, versions, paths, ids or states: data, whatever they predict.
  private static func areData(_ tags: [Tag], under member: Profile.Member) -> Bool {
    let texts: [String] = tags.compactMap(\.text)
    if texts.count(where: KeyPattern.isMediaType) * 2 > texts.count { return true }
    let identifiers: [String] = texts.filter(KeyPattern.isIdentifier(text:))
    if member.role.isTagName {
      return identifiers.count { !namesKind($0, under: member.role) } * 2 > texts.count
    }
    if !identifiers.isEmpty || texts.contains(where: { $0.contains(":") }) { return true }
    return Words(member.key).parts.last.map(stateWords.contains) == true
      && !texts.allSatisfy { outcomes.contains($0.lowercased()) }
  }

  /// `tools/call` is a method, and under a key like `type` a URL is a type, unless it leads to one thing.
  private static func namesKind(_ text: String, under role: KeyRole) -> Bool {
    let steps: [Substring] = text.split(separator: "/")
    guard steps.count > 1, !text.contains("?"), role >= .qualified || !text.contains("://") else {
      return false
    }
    return steps.last.map { !KeyPattern.isIdentifier(text: String($0)) } ?? false
  }

  /// Whether the objects only point to something, whose kind and name they give.
  private static func areReferences(_ profile: Profile) -> Bool {
    profile["kind"] != nil && profile["name"]?.count == profile.count
      && profile.members.allSatisfy { $0.place.traits.isDisjoint(with: [.array, .object]) }
  }

  /// Whether a key refines another tag, so that its absence is a case like any other.
  private static func isSubtype(_ key: String) -> Bool { key.lowercased().hasPrefix("sub") }

  /// Whether most tags name a key that only their own objects have: `{"type":"text","text":…}`.
  /// One such tag is enough under a key like `type`.
  private func namesPayload(_ tags: [Tag], _ groups: [Profile], under member: Profile.Member)
    -> Bool
  {
    let named: Int = zip(tags, groups).count { tag, group in
      guard let key: String = tag.text, key != member.key, group[key]?.count == group.count else {
        return false
      }
      return groups.count { $0.has(key) } == 1
    }
    return named >= (member.role >= .qualified ? 1 : 2) && named * 2 > tags.count
  }

  /// The number of independent observations in a group. Copies of one object, such as the same user
  /// in fifty messages, count once.
  private func independentCount(_ group: Profile) -> Int {
    let scalars: [Profile.Member] = group.members.filter {
      $0.place.traits.isDisjoint(with: [.array, .object])
    }
    let hasOneID: Bool = scalars.contains { $0.key == "id" && $0.fingerprint != nil }
    let isCopies: Bool = scalars.count > 1 && scalars.allSatisfy { $0.fingerprint != nil }
    return hasOneID || (isCopies && scalars.count == group.members.count) ? 1 : group.count
  }
}
