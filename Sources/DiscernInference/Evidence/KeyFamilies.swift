/// Objects without a tag, divided into families that share no key but those that all objects have.
struct KeyFamilies {
  struct Family {
    let profile: Profile
    /// The keys that no other family has.
    let own: [Profile.Member]
    /// Those of them that every object of the family has.
    var required: [Profile.Member] { own.filter { $0.count == profile.count } }
  }

  /// The keys that every object has.
  let common: [Profile.Member]
  let families: [Family]
  private let objectCount: Int

  /// Nil unless there are several families, each with a key by which its objects can be known.
  init?(_ profile: Profile) {
    objectCount = profile.count
    common = profile.members.filter { $0.count == profile.count }
    let commonKeys: Set<String> = Set(common.map(\.key))
    var groups: [(keys: Set<String>, variants: [Variant])] = []
    for variant in profile.variants {
      let keys: Set<String> = Set(variant.fields.map(\.key)).subtracting(commonKeys)
      guard !keys.isEmpty, groups.count <= 64 else { return nil }
      let touched: [Int] = groups.indices.filter { !groups[$0].keys.isDisjoint(with: keys) }
      guard let first: Int = touched.first else {
        groups.append((keys, [variant]))
        continue
      }
      groups[first].keys.formUnion(keys)
      groups[first].variants.append(variant)
      for index in touched.dropFirst().reversed() {
        let absorbed: (keys: Set<String>, variants: [Variant]) = groups.remove(at: index)
        groups[first].keys.formUnion(absorbed.keys)
        groups[first].variants += absorbed.variants
      }
    }
    guard groups.count > 1 else { return nil }
    families = groups.map { group in
      let family = Profile(group.variants)
      return Family(profile: family, own: family.members.filter { group.keys.contains($0.key) })
    }
    if families.contains(where: \.required.isEmpty) { return nil }
  }

  /// Whether there are so many objects that independent keys would have met in one of them.
  var areRepeated: Bool { objectCount >= min(families.count * 4, 10) }

  /// Whether each object has exactly one key from a choice, as in `{"id":1,"message":{…}}` and
  /// `{"id":2,"poll":{…}}`.
  var isChoiceOfKeys: Bool {
    let values: [Traits] = families.flatMap(\.own).map(\.place.traits)
    guard values.count == families.count, !values.contains(where: { $0.contains(.null) }) else {
      return false
    }
    if values.allSatisfy({ $0.kinds == .object }) {
      return common.isEmpty || (common.count <= 3 && (objectCount > 3 || families.count > 2))
    }
    return common.isEmpty && Set(values.map(\.kinds)).count > 1
  }

  /// Whether the families have more to tell them apart than they have in common. A single key, or
  /// keys that each hold an object of their own, are parts that come and go.
  var areDistinctShapes: Bool {
    families.count <= 12
      && families.allSatisfy { family in
        family.required.count > max(common.count, 1)
          && family.required.contains { $0.place.traits.kinds != .object }
      }
  }
}
