/// Decides whether objects are dictionaries, records or a union, and of which form.
struct LayoutChooser {
  let tagFinder: TagFinder
  /// Whether a union needs a tag.
  let isCautious: Bool
  /// Whether the objects at a place are already known to be of one type.
  let isOneType: (ValueSet) -> Bool

  /// The layout of objects that are the values of `key`.
  func layout(of profile: Profile, under key: String?, marks: Marks) -> Layout {
    if profile.hasEquivalentKeys { return .opaque }
    if marks.contains(.map) { return .dictionary(profile.values) }
    if marks.contains(.eventNames) {
      return Self.keyedUnion(
        of: profile.variants.flatMap { variant in
          let event = Profile([variant])
          return slots(event.members, of: event)
        })
    }
    let evidence = DictionaryEvidence(profile)
    let isForced: Bool =
      !evidence.hasUnnamedKeys && profile.members.contains { $0.role == .forced && $0.holdsTags }
    if !isForced, evidence.isCertain(under: key) { return .dictionary(profile.values) }
    if evidence.hasUnnamedKeys {
      return .record(slots(evidence.named, of: profile), hasExtras: true)
    }
    if !marks.contains(.noTag),
      let union: Layout = taggedUnion(of: profile, excluding: [], depth: 0)
    {
      return union
    }
    if evidence.isLikely { return .dictionary(profile.values) }
    // An `extensions` object may combine any keys, and `--no-tag` or `--optional` asks for a
    // record.
    let needsTag: Bool =
      isCautious || marks.contains(.noTag) || key?.lowercased() == "extensions"
      || profile.members.contains { !$0.place.marks.isDisjoint(with: [.noTag, .optional]) }
    return (needsTag ? nil : untaggedUnion(of: profile))
      ?? .record(slots(profile.members, of: profile))
  }

  private func slots(_ members: [Profile.Member], of profile: Profile) -> [Layout.Slot] {
    members.map { Layout.Slot($0, of: profile) }
  }

  private static func keyedUnion(of choices: [Layout.Slot]) -> Layout {
    .union(.keyed, choices.map { (.string($0.key), .value($0)) })
  }

  private func untaggedUnion(of profile: Profile) -> Layout? {
    guard let split = KeyFamilies(profile) else { return nil }
    if tagFinder.expectsRepeats, !split.areRepeated { return nil }
    if split.isChoiceOfKeys {
      let union: Layout = Self.keyedUnion(
        of: split.families.flatMap { slots($0.own, of: $0.profile) })
      return split.common.isEmpty
        ? union : .record(slots(split.common, of: profile), flattened: union)
    }
    guard split.areDistinctShapes else { return nil }
    let cases: [(tag: Tag, body: Layout.Body)] = split.families.map { family in
      let record: Layout = .record(slots(family.profile.members, of: family.profile))
      return (family.required.first.map { .string($0.key) } ?? .absent, .object(record))
    }
    return .union(.untagged, cases)
  }

  /// - Parameters:
  ///   - profile: The objects.
  ///   - taken: The keys that enclosing types read, their tags among them.
  ///   - depth: The number of enclosing unions that read the same object.
  private func taggedUnion(of profile: Profile, excluding taken: Set<String>, depth: Int)
    -> Layout?
  {
    guard depth < 3,
      let partition: Partition = tagFinder.partition(of: profile, excluding: taken)
    else { return nil }
    let innerTags: Set<String> = Set(
      partition.groups.compactMap { group in
        let key: String? = tagFinder.partition(of: group, excluding: taken.union([partition.key]))?
          .key
        return key.flatMap { group[$0]?.role.isTagName == true ? $0 : nil }
      })
    let rest: [Profile.Member] = profile.members.filter {
      $0.key != partition.key && !taken.contains($0.key) && !innerTags.contains($0.key)
    }
    // What stands beside a tag inside an object is kept by a record around the union.
    let holder: [Profile.Member] = profile.members.filter {
      $0.key == partition.key && Profile($0.place.variants).members.count > 1
    }
    let shared: [Profile.Member] = holder + sharedMembers(among: rest, in: partition)
    let notOwn: Set<String> = taken.union(shared.map(\.key) + [partition.key])
    let own: [[Layout.Slot]] = partition.groups.map { group in
      slots(group.members.filter { !notOwn.contains($0.key) }, of: group)
    }
    // A tag that comes as an array is kept by its payload.
    let keepsTag: [Bool] = partition.groups.map {
      $0[partition.key]?.place.traits.contains(.array) == true
    }
    let form: UnionForm =
      innerTags.isEmpty && !keepsTag.contains(true)
      ? self.form(of: partition, own: own) : .tagged([.key(partition.key)])
    let isInline: Bool = form == .tagged([.key(partition.key)])
    // A few shared keys read better repeated in each case than in a record around the union.
    let repeatsShared: Bool =
      isInline && holder.isEmpty && shared.count < 4
      && (shared.count < 2 || shared.count * own.count < 8)

    let cases: [(tag: Tag, body: Layout.Body)] = partition.groups.indices.map { index in
      let (tag, group): (Tag, Profile) = (partition.tags[index], partition.groups[index])
      guard isInline else { return (tag, own[index].first.map { .value($0) } ?? .empty) }
      var excluded: Set<String> = repeatsShared ? taken.union([partition.key]) : notOwn
      if keepsTag[index] {
        excluded.remove(partition.key)
      } else if let inner: Layout = taggedUnion(of: group, excluding: excluded, depth: depth + 1) {
        return (tag, .object(inner))
      }
      let fields: [Layout.Slot] = group.members.filter { !excluded.contains($0.key) }.map {
        member in
        // A key that all cases share gets one type, inferred from the values of every case.
        guard let common: Profile.Member = shared.first(where: { $0.key == member.key }) else {
          return Layout.Slot(member, of: group)
        }
        return common.count == profile.count
          ? Layout.Slot(common, of: profile) : Layout.Slot(member, of: group, place: common.place)
      }
      return (tag, fields.isEmpty ? .empty : .object(.record(fields)))
    }
    let union: Layout = .union(form, innerKey: partition.innerKey, cases)
    if shared.isEmpty || repeatsShared { return union }
    return .record(slots(shared, of: profile), flattened: union)
  }

  /// The keys that mean the same whatever the tag.
  private func sharedMembers(among members: [Profile.Member], in partition: Partition)
    -> [Profile.Member]
  {
    let features: [String: [Contrast.Feature]] = Dictionary(
      grouping: partition.contrast.features, by: \.key)
    guard partition.groups.count > 1 else { return [] }
    return members.filter { member in
      if partition.tags.contains(.string(member.key)) { return false }
      let holders: Int = partition.groups.count { $0.has(member.key) }
      return (features[member.key] ?? []).allSatisfy { feature in
        if feature.isInValue { return !feature.table.isPredictive || isOneType(member.place) }
        // A key that comes and goes within the cases is optional in all of them.
        let cells: [ContingencyTable.Cell] = feature.table.cells.filter {
          $0.total > 1 && !$0.isNever
        }
        let mixed: Int = cells.count { !$0.isAlways }
        let isNoise: Bool = mixed * 2 > cells.count && (mixed > 1 || holders > 3)
        return holders == partition.groups.count || (isNoise && feature.table.logOdds < -0.5)
      }
    }
  }

  private func form(of partition: Partition, own: [[Layout.Slot]]) -> UnionForm {
    let payloads: [(tag: Tag, slots: [Layout.Slot])] = zip(partition.tags, own).filter {
      !$0.1.isEmpty
    }
    // Only a property can say how to read a date.
    let holdsDates: Bool = own.joined().contains { slot in
      slot.place.traits.contains(.string)
        && ValueType(scalar: .string, traits: slot.place.traits) == .date
    }
    guard !payloads.isEmpty, payloads.allSatisfy({ $0.slots.count == 1 }), !holdsDates else {
      return .tagged([.key(partition.key)])
    }
    if partition.tags.allSatisfy({ $0.text != nil }), payloads.count > 1 || own.count == 1,
      payloads.allSatisfy({ $0.tag.text == $0.slots.first?.key })
    {
      return .namedByTag([.key(partition.key)])
    }
    let keys: Set<String> = Set(own.joined().map(\.key))
    let values: Traits = ValueSet(own.joined().flatMap(\.place.shapes)).traits
    let isPayload: Bool = !values.isOneKind || !values.isDisjoint(with: [.array, .object])
    guard payloads.count > 1, keys.count == 1, isPayload, let key: String = keys.first else {
      return .tagged([.key(partition.key)])
    }
    return .adjacent(tag: [.key(partition.key)], content: [.key(key)])
  }
}
