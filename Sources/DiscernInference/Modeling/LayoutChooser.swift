/// Decides whether objects are dictionaries, records or a union, and of which form.
struct LayoutChooser {
  let tagFinder: TagFinder
  /// Whether the objects at a place are already known to be of one type.
  let isOneType: (Place) -> Bool

  /// The layout of objects that are the values of `key`.
  func layout(of profile: Profile, under key: String?) -> Layout {
    if profile.hasTwinKeys { return .opaque }
    let evidence = DictionaryEvidence(profile)
    let isForced: Bool =
      !evidence.hasUnnamedKeys && profile.members.contains { $0.role == .forced && $0.holdsTags }
    if !isForced, evidence.isCertain(under: key) { return .dictionary(profile.values) }
    if evidence.hasUnnamedKeys {
      return .record(slots(evidence.named, of: profile), hasExtras: true)
    }
    if let union: Layout = taggedUnion(of: profile, excluding: [], depth: 0) { return union }
    if evidence.isLikely { return .dictionary(profile.values) }
    return untaggedUnion(of: profile) ?? .record(slots(profile.members, of: profile))
  }

  private func slots(_ members: [Profile.Member], of profile: Profile) -> [Layout.Slot] {
    members.map { Layout.Slot(key: $0.key, place: $0.place, isRequired: $0.count == profile.count) }
  }

  private func untaggedUnion(of profile: Profile) -> Layout? {
    guard let split = KeyFamilies(profile) else { return nil }
    if split.isChoiceOfKeys {
      let choices: [Layout.Slot] = split.families.flatMap { slots($0.own, of: $0.profile) }
      let union: Layout = .union(.keyed, choices.map { (.string($0.key), .value($0)) })
      return split.common.isEmpty
        ? union : .record(slots(split.common, of: profile), flattened: union)
    }
    guard split.areDistinctShapes else { return nil }
    let cases: [(tag: Tag, body: Layout.Body)] = split.families.map { family in
      let record: Layout = .record(slots(family.profile.members, of: family.profile))
      return (family.required.first.map { .string($0.key) } ?? .absent, .object(record))
    }
    return .union(.shape, cases)
  }

  /// - Parameters:
  ///   - profile: The objects.
  ///   - taken: The keys that enclosing types read, their tags among them.
  ///   - depth: The number of enclosing unions that read the same object.
  private func taggedUnion(of profile: Profile, excluding taken: Set<String>, depth: Int)
    -> Layout?
  {
    guard depth < 3,
      let division: Division = tagFinder.division(of: profile, excluding: taken)
    else { return nil }
    let innerTags: Set<String> = Set(
      division.groups.compactMap { group in
        let key: String? = tagFinder.division(of: group, excluding: taken.union([division.key]))?
          .key
        return key.flatMap { group[$0]?.role.isTagName == true ? $0 : nil }
      })
    let rest: [Profile.Member] = profile.members.filter {
      $0.key != division.key && !taken.contains($0.key) && !innerTags.contains($0.key)
    }
    let shared: [Profile.Member] = sharedMembers(among: rest, in: division)
    let notOwn: Set<String> = taken.union(shared.map(\.key) + [division.key])
    let own: [[Layout.Slot]] = division.groups.map { group in
      slots(group.members.filter { !notOwn.contains($0.key) }, of: group)
    }
    let form: UnionForm =
      innerTags.isEmpty ? self.form(of: division, own: own) : .inline(tag: division.key)
    let isInline: Bool = form == .inline(tag: division.key)
    // A few shared keys read better repeated in each case than in a record around the union.
    let repeatsShared: Bool =
      isInline && shared.count < 4 && (shared.count < 2 || shared.count * own.count < 8)

    let cases: [(tag: Tag, body: Layout.Body)] = division.groups.indices.map { index in
      let (tag, group): (Tag, Profile) = (division.tags[index], division.groups[index])
      guard isInline else { return (tag, own[index].first.map { .value($0) } ?? .empty) }
      let excluded: Set<String> = repeatsShared ? taken.union([division.key]) : notOwn
      let inner: Layout? = taggedUnion(
        of: group, excluding: excluded, depth: depth + 1)
      if let inner { return (tag, .object(inner)) }
      let fields: [Layout.Slot] = group.members.filter { !excluded.contains($0.key) }.map {
        member in
        let place: Place = shared.first { $0.key == member.key }?.place ?? member.place
        return Layout.Slot(key: member.key, place: place, isRequired: member.count == group.count)
      }
      return (tag, fields.isEmpty ? .empty : .object(.record(fields)))
    }
    let union: Layout = .union(form, cases)
    if shared.isEmpty || repeatsShared { return union }
    return .record(slots(shared, of: profile), flattened: union)
  }

  /// The keys that mean the same whatever the tag.
  private func sharedMembers(among members: [Profile.Member], in division: Division)
    -> [Profile.Member]
  {
    let features: [String: [Contrast.Feature]] = Dictionary(
      grouping: division.contrast.features, by: \.key)
    guard division.groups.count > 1 else { return [] }
    return members.filter { member in
      if division.tags.contains(.string(member.key)) { return false }
      let holders: Int = division.groups.count { $0.has(member.key) }
      return (features[member.key] ?? []).allSatisfy { feature in
        if feature.isInValue { return !feature.spread.isTelling || isOneType(member.place) }
        // A key that comes and goes within the cases is optional in all of them.
        let cells: [Spread.Cell] = feature.spread.cells.filter { $0.total > 1 && !$0.isNever }
        let mixed: Int = cells.count { !$0.isAlways }
        let isNoise: Bool = mixed * 2 > cells.count && (mixed > 1 || holders > 3)
        return holders == division.groups.count || (isNoise && feature.spread.logOdds < -0.5)
      }
    }
  }

  private func form(of division: Division, own: [[Layout.Slot]]) -> UnionForm {
    let payloads: [(tag: Tag, slots: [Layout.Slot])] = zip(division.tags, own).filter {
      !$0.1.isEmpty
    }
    // Only a property can say how to read a date.
    let holdsDates: Bool = own.joined().contains { slot in
      slot.place.traits.contains(.string) && !slot.place.traits.contains(.inexactDate)
    }
    guard payloads.count > 1, payloads.allSatisfy({ $0.slots.count == 1 }), !holdsDates else {
      return .inline(tag: division.key)
    }
    if division.tags.allSatisfy({ $0.text != nil }),
      payloads.allSatisfy({ $0.tag.text == $0.slots.first?.key })
    {
      return .namedByTag(tag: division.key)
    }
    let keys: Set<String> = Set(own.joined().map(\.key))
    let values: Traits = Place(own.joined().flatMap(\.place.shapes)).traits
    let isPayload: Bool = !values.isOneKind || !values.isDisjoint(with: [.array, .object])
    guard keys.count == 1, isPayload, let key: String = keys.first else {
      return .inline(tag: division.key)
    }
    return .content(tag: division.key, key: key)
  }
}
