/// Estimates what unseen samples will hold, from how much the given samples vary.
///
/// A key that was in all of three objects may still be missing from a fourth. The estimator learns
/// how often that happens from the kinds of object that were seen many times. So the keys of a
/// regular API stay required, and those of an irregular one become optional.
struct Estimator {
  /// For each number of observations: how many keys were present that often in a row (`held`), and
  /// how many of those were missing the next time (`broke`).
  private struct Tally {
    var held: [Double] = Array(repeating: 0, count: Estimator.enough)
    var broke: [Double] = Array(repeating: 0, count: Estimator.enough)

    mutating func add(having: Int, of total: Int) {
      var chance: Double = 1
      for seen in 1..<max(1, min(total, having + 1, Estimator.enough)) {
        chance *= Double(having - seen + 1) / Double(total - seen + 1)
        held[seen] += chance
        broke[seen] += chance * Double(total - having) / Double(total - seen)
      }
    }
  }

  /// A key that was present this many times is required.
  private static let enough: Int = 32
  /// The chance of being missing from the next object at which a key is optional.
  private static let tolerance: Double = 0.02
  /// The prior: a pseudo-count of keys that never went missing, so that a few samples are trusted.
  private static let steadyKeys: Double = 40
  /// Last words of keys whose numbers are whole by nature.
  private static let countingWords: Set<String> = [
    "code", "count", "id", "ids", "index", "number", "page", "port", "status", "year",
  ]

  let isCautious: Bool
  /// The objects of one sample tend to agree, so where there are many samples, those are counted.
  private let countsSamples: Bool
  private var overall: Tally = Tally()
  private var byKey: [String: Tally] = [:]
  private var keysWithFractions: Set<String> = []
  /// The kinds of value under each key that has several kinds in one place.
  private var mixedKinds: [String: Traits] = [:]

  init(slots: [Layout.Slot], countsSamples: Bool, isCautious: Bool) {
    self.isCautious = isCautious
    self.countsSamples = countsSamples
    for slot in slots {
      var values: ValueSet = slot.place
      while values.traits.kinds == .array { values = values.elements }
      if values.traits.contains(.floatSpelling) { keysWithFractions.insert(slot.key) }
      let kinds: Traits = slot.place.traits.kinds
      if Traits.everyKind.count(where: kinds.contains) > 1 {
        mixedKinds[slot.key, default: []].formUnion(kinds)
      }
      let total: Int = observations(of: slot)
      guard total > 1, !slot.place.traits.kinds.isEmpty else { continue }
      // How often a value was null is not known.
      let share: Double = slot.share / (slot.place.traits.contains(.null) ? 2 : 1)
      let having: Int = share == 1 ? total : min(max(Int(share * Double(total)), 1), total - 1)
      overall.add(having: having, of: total)
      byKey[slot.key, default: Tally()].add(having: having, of: total)
    }
  }

  /// The number of independent times that the slot's objects were seen.
  func observations(of slot: Layout.Slot) -> Int {
    countsSamples ? min(slot.objectCount, slot.sampleCount) : slot.objectCount
  }

  /// Whether the key can be relied on to have a value.
  func requires(_ slot: Layout.Slot) -> Bool {
    guard slot.share == 1, !slot.place.traits.contains(.null), !isCautious,
      !slot.place.marks.contains(.optional)
    else { return false }
    let seen: Int = observations(of: slot)
    guard seen < Self.enough else { return true }
    let usual: Double = overall.broke[seen] / (overall.held[seen] + Self.steadyKeys)
    // What the same key does in other objects counts for most.
    let own: Tally = byKey[slot.key] ?? Tally()
    let weight: Double = countsSamples ? 1 : Self.steadyKeys
    return (own.broke[seen] + usual * weight) / (own.held[seen] + weight) < Self.tolerance
  }

  /// The kinds of value that may well follow, besides those seen: a key that is one value or a list
  /// of them elsewhere, or an id or an object, may be so here too.
  func expectedKinds(in slot: Layout.Slot) -> Traits {
    guard isCautious, Double(observations(of: slot)) * slot.share < Double(Self.enough) else {
      return []
    }
    return mixedKinds[slot.key]?.subtracting(slot.place.traits) ?? []
  }

  /// Whether whole numbers may well be followed by fractions.
  func expectsFractions(in slot: Layout.Slot) -> Bool {
    let isFew: Bool = observations(of: slot) < Self.enough
    let isSuggested: Bool = keysWithFractions.contains(slot.key)
    guard isCautious ? isFew || isSuggested : isFew && isSuggested && countsSamples else {
      return false
    }
    return Words(slot.key).parts.last.map(Self.countingWords.contains) != true
  }
}
