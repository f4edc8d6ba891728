/// Limits the number of variants at one place, by choosing the keys whose values still distinguish
/// them.
struct VariantLimiter {
  /// The number of variants at which they are first merged.
  static let usualLimit: Int = 256
  /// The most values that a tag can have.
  static let maxTags: Int = 1000

  /// Keys with ordinary names count only if they are listed here.
  private var kept: [UInt64] = []
  /// Keys that are named like tags count unless they are listed here.
  private var dropped: [UInt64] = []
  /// Whether objects with different keys stay apart, because they fall into a few families.
  let countsKeys: Bool
  /// The number of variants at which they are merged again.
  fileprivate(set) var limit: Int = usualLimit

  /// Keeps the keys that the evidence so far shows to be tags, and those that may still prove to be.
  fileprivate init(variants: [Variant], previous: VariantLimiter?, room: Int) {
    dropped = previous?.dropped ?? []
    var values: [UInt64: Set<Tag?>] = [:]
    var candidates: [Field] = []
    for field in variants.lazy.flatMap(\.fields) where !field.isIdentifier {
      guard field.tag != nil, previous?.counts(field.keyHash, role: field.role) ?? true else {
        continue
      }
      if values[field.keyHash] == nil { candidates.append(field) }
      values[field.keyHash, default: []].insert(field.tag)
    }

    let keySets: Set<UInt64> = Set(variants.map(Self.keyTerms))
    let profile = Profile(variants)
    countsKeys =
      (previous?.countsKeys ?? true) && keySets.count <= room
      && (keySets.count == 1 || KeyFamilies(profile) != nil)

    let proven: Set<String> = TagFinder.provenKeys(in: profile)
    var combinations = 1
    func valueCount(_ field: Field) -> Int { values[field.keyHash]?.count ?? 1 }
    for field in candidates.sorted(by: { ($1.role, valueCount($0)) < ($0.role, valueCount($1)) }) {
      let count: Int = valueCount(field)
      let isKept: Bool
      if proven.contains(field.key) || field.role == .forced {
        isKept = count <= Self.maxTags
      } else if field.role.isTagName {
        isKept = combinations * count <= room
        if isKept { combinations *= count }
      } else {
        // In sorted samples a tag has one value for a long time.
        isKept = count == 1 && variants.allSatisfy { $0.tag(for: field.key) == field.tag }
      }
      if field.role.isTagName, !isKept { dropped.append(field.keyHash) }
      if !field.role.isTagName, isKept { kept.append(field.keyHash) }
    }
  }

  func counts(_ keyHash: UInt64, role: KeyRole) -> Bool {
    role.isTagName ? !dropped.contains(keyHash) : kept.contains(keyHash)
  }

  /// The signature that the objects of `variant` have from now on.
  func sign(_ variant: Variant) -> UInt64 {
    variant.fields.reduce(countsKeys ? Self.keyTerms(of: variant) : 0) { signature, field in
      guard field.tag != nil, let value: UInt64 = field.fingerprint,
        counts(field.keyHash, role: field.role)
      else { return signature }
      return signature &+ Self.term(key: field.keyHash, value: value)
    }
  }

  private static func keyTerms(of variant: Variant) -> UInt64 {
    variant.fields.reduce(0) { $0 &+ term(key: $1.keyHash) }
  }

  /// What one member adds to a signature. Terms are summed, so the order of keys does not matter.
  static func term(key: UInt64, value: UInt64 = .max) -> UInt64 {
    let mixed: UInt64 = (key ^ (value &* 0x9E37_79B9_7F4A_7C15)) &* 0xBF58_476D_1CE4_E5B9
    return mixed ^ (mixed >> 29)
  }
}

extension Shape {
  /// Merges the variants that differ only in keys that are no tags.
  ///
  /// - Parameter room: How many combinations of values the unproven keys may make.
  func limitVariants(room: Int) {
    limiter = VariantLimiter(variants: variants, previous: limiter, room: room)
    regroup()
    limiter?.limit = max(VariantLimiter.usualLimit, variants.count * 2)
  }

  /// Merges variants at every place from here down that has more than `limit`, and stops recording
  /// keys where they keep changing.
  func compact(limit: Int) {
    if variants.count > limit { limitVariants(room: limit) }
    for variant in variants where variant.fields.count > max(64, limit * 4) {
      let members: Int = variant.fields.reduce(0) { $0 + $1.count }
      if members * 8 < variant.fields.count * variant.count { variant.stopNotingKeys() }
    }
    for child in children { child.compact(limit: limit) }
  }
}
