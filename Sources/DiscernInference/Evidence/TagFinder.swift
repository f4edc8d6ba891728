import DiscernJSON

/// Objects divided by the value of a key.
struct Division {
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
  /// Whether there are many samples. Among their many places, some look like a union by chance, and
  /// a real one has had the opportunity to repeat itself.
  var expectsRepeats: Bool = false

  /// Last words of keys that say how far a thing has come, and not what it is.
  private static let stateWords: Set<String> = ["phase", "stage", "state", "status"]
  /// Their values where they do choose between a result and an error.
  private static let outcomes: Set<String> = ["error", "fail", "failure", "ok", "success"]

  /// The tag of these objects and the tags within its cases.
  static func provenKeys(in profile: Profile) -> Set<String> {
    guard let outer: Division = TagFinder().division(of: profile, excluding: []) else {
      return []
    }
    let inner: [Division] = outer.groups.compactMap {
      TagFinder().division(of: $0, excluding: [outer.key])
    }
    return Set(inner.map(\.key) + [outer.key])
  }

  /// The best division that the evidence bears out, by a key that is not yet `used`.
  func division(of profile: Profile, excluding used: Set<String>) -> Division? {
    let candidates: [Profile.Member] = profile.members.filter { member in
      // An optional key is a tag only if its name says so, as `subtype` and `method` do.
      member.holdsTags && !used.contains(member.key)
        && (member.count == profile.count || member.role >= .likely) && !member.isRuledOut
    }
    var best: (division: Division, rank: Rank)?
    for member in candidates {
      guard let division: Division = divide(profile, by: member, used: used),
        let rank: Rank = rank(division, by: member, in: profile, rivals: candidates.count)
      else { continue }
      if best.map({ $0.rank < rank }) ?? true { best = (division, rank) }
    }
    return best?.division
  }

  /// The key that comes nearest to being a tag of objects that have none, if one comes near.
  func nearMiss(in profile: Profile) -> Profile.Member? {
    profile.members.filter { member in
      guard member.holdsTags, member.count == profile.count, !member.isRuledOut,
        let division: Division = divide(profile, by: member, used: [])
      else { return false }
      let contrast: Contrast = division.contrast
      return !contrast.telling.isEmpty
        && (member.role >= .likely || (contrast.isMutual && contrast.support > 3))
    }.max { $0.role < $1.role }
  }

  /// Forced, then nearly always there, then naming the payload, then by name, then by support.
  private typealias Rank = (Int, Int, Int, KeyRole, Double)

  private func divide(_ profile: Profile, by member: Profile.Member, used: Set<String>) -> Division?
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
    guard values >= 1, values <= Separation.maxTags else { return nil }
    let profiles: [Profile] = groups.map { Profile($0.variants) }
    let mayStandAlone: Bool =
      member.role == .forced
      ? groups.count > 1 || acceptsSingleValue
      : groups.count > 1 && Self.isSubtype(member.key)
    guard values > 1 || mayStandAlone || namesPayload(tags, profiles, under: member) else {
      return nil
    }
    guard member.role == .forced || !Self.areData(tags, under: member) else { return nil }

    // Where each value keeps to samples of its own, it may only tell those samples apart.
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
    return Division(
      key: member.key, innerKey: member.innerKey, tags: tags, groups: profiles,
      contrast: Contrast(groups: profiles, weights: weights, tagKeys: used.union([member.key])))
  }

  /// Nil if the evidence falls short of what a key of that name needs.
  private func rank(
    _ division: Division, by member: Profile.Member, in profile: Profile, rivals: Int
  ) -> Rank? {
    let support: Double = division.contrast.support
    let namesPayload: Bool = namesPayload(division.tags, division.groups, under: member)
    let isComplete: Bool = division.tags.allSatisfy(\.isValue)
    let tagged: Int = zip(division.tags, division.groups).reduce(0) {
      $0 + ($1.0.isValue ? $1.1.count : 0)
    }
    let isUsual: Bool = tagged * 10 >= profile.count * 9
    let rank: Rank = (
      member.role == .forced ? 1 : 0, isUsual ? 1 : 0, namesPayload ? 1 : 0, member.role, support
    )
    if member.role == .forced || namesPayload { return rank }

    // That a key is there at all may go with other keys being there; its values have to matter.
    let isSubtype: Bool = Self.isSubtype(member.key)
    let spreads: [Spread] = division.contrast.telling.map(\.spread)
    let telling: Int = spreads.count
    let valuesMatter: Bool = spreads.contains { spread in
      [spread.having, spread.lacking].allSatisfy {
        $0.contains { isSubtype || division.tags[$0].isValue }
      }
    }
    guard valuesMatter else { return nil }
    // One more field among thirty makes an optional, not another kind of thing.
    let common: Int = profile.members.count { $0.count == profile.count } - 1
    let extent = Double(telling) / Double(max(1, common))
    let isMutual: Bool = division.contrast.isMutual
    // Several values with some more fields and several without are two degrees of detail.
    if !isMutual, common > 1, support < 4,
      spreads.allSatisfy({ $0.having.count > 1 && $0.lacking.count > 1 })
    {
      return nil
    }
    if expectsRepeats, !isSubtype, !isMutual || !isComplete, support < 2 { return nil }
    if !isMutual, support < 2, Self.areReferences(profile) { return nil }
    // Fifty values for three shapes are names of things, and not of kinds.
    let valuesPerShape: Int = division.tags.count / division.contrast.shapeCount
    if member.role < .qualified, valuesPerShape > (member.role.isTagName ? 6 : 2) { return nil }
    if expectsRepeats, !isMutual, valuesPerShape > 2 { return nil }
    let isBorneOut: Bool
    switch member.role {
    case .certain where isComplete:
      // Among many kinds that share next to nothing, one kind's optional fields prove little.
      let isDiverse: Bool = extent >= 1 && division.tags.count >= 4
      isBorneOut = extent >= 0.1 && support >= (isMutual ? -2 : isDiverse ? -1 : -0.2)
    case .qualified where isComplete:
      isBorneOut = extent >= 0.2 && support >= (isMutual ? -1 : -0.2)
    case .certain, .qualified, .likely, .outcome, .holder:
      isBorneOut = extent >= 0.25 && support >= (isMutual ? -1 : extent >= 1 ? 0.3 : 2)
    case .ordinary:
      // Optionals would explain the same, so nearly every value needs a shape of its own. Values
      // with a capital are more often names, and have to decide most of the object.
      let areNames: Bool = division.tags.contains { $0.text?.first?.isUppercase == true }
      isBorneOut =
        isMutual && division.tags.count * 2 <= division.contrast.shapeCount * 3
        && extent >= (areNames ? 1.5 : 0.5) && support >= 1 + log(Double(rivals)) / 2
    case .unlikely:
      let isInPayload: Bool = division.contrast.telling.allSatisfy(\.isInValue)
      isBorneOut = isMutual && extent >= 1 && isInPayload && support >= 3
    case .never, .forced:
      isBorneOut = false
    }
    return isBorneOut ? rank : nil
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

  /// The same user in fifty messages is one observation: its name predicts its shape only because
  /// it is the same user.
  private func independentCount(_ group: Profile) -> Int {
    let scalars: [Profile.Member] = group.members.filter {
      $0.place.traits.isDisjoint(with: [.array, .object])
    }
    let hasOneID: Bool = scalars.contains { $0.key == "id" && $0.fingerprint != nil }
    let isCopies: Bool = scalars.count > 1 && scalars.allSatisfy { $0.fingerprint != nil }
    return hasOneID || (isCopies && scalars.count == group.members.count) ? 1 : group.count
  }
}
