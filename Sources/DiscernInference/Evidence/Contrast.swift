import DiscernJSON

/// How groups of objects differ in shape: in their keys, in the kinds of their values, and in the
/// shapes of their payloads. Null against a value is no difference.
struct Contrast {
  /// Something that some objects have and others lack.
  struct Feature {
    /// The key of the compared objects that it is under.
    let key: String
    /// Whether it is about the key's value, and not its presence.
    let isInValue: Bool
    let table: ContingencyTable
  }

  /// The objects of one group at one place, and how many independent observations they are.
  private struct Sample<Content> {
    let group: Int
    let weight: Int
    let content: Content
  }

  private(set) var features: [Feature] = []
  private let tagKeys: Set<String>
  private let groupCount: Int

  /// Compares groups that were told apart by `tagKeys`, counting each as `weights` observations.
  init(groups: [Profile], weights: [Int], tagKeys: Set<String>) {
    self.tagKeys = tagKeys
    groupCount = groups.count
    let samples: [Sample<Profile>] = groups.indices.map {
      Sample(group: $0, weight: weights[$0], content: groups[$0])
    }
    compareObjects(samples, under: nil, depth: 0)
  }

  /// The features that the group seems to predict.
  var predictive: [Feature] { features.filter(\.table.isPredictive) }

  /// The log odds that the groups really differ in shape. Features that always occur together count
  /// once, and a feature that is independent of the groups counts only slightly against.
  var support: Double {
    var seen: Set<[ContingencyTable.Cell]> = []
    return features.lazy.map(\.table).reduce(0) { sum, table in
      guard seen.insert(table.cells).inserted else { return sum }
      let odds: Double = table.logOdds
      return sum + max(-0.4, odds > 30 ? odds : log((1 + exp(odds)) / 2))
    }
  }

  /// The number of different shapes among the groups, at least 1.
  var shapeCount: Int {
    var shapes: [[Int]] = Array(repeating: [], count: groupCount)
    for (index, feature) in predictive.enumerated() {
      for group in feature.table.having { shapes[group].append(index) }
    }
    return max(1, Set(shapes).count)
  }

  /// Whether two groups each have something that the other lacks.
  var isMutual: Bool {
    let tables: [ContingencyTable] = predictive.prefix(200).map(\.table)
    return tables.contains { first in
      tables.contains { second in
        !first.having.isDisjoint(with: second.lacking)
          && !first.lacking.isDisjoint(with: second.having)
      }
    }
  }

  private mutating func compareObjects(_ samples: [Sample<Profile>], under top: String?, depth: Int)
  {
    var keys: [String] = []
    var holders: [String: Int] = [:]
    for member in samples.lazy.flatMap(\.content.members) {
      if depth == 0, tagKeys.contains(member.key) { continue }
      if holders[member.key] == nil { keys.append(member.key) }
      holders[member.key, default: 0] += 1
    }
    // Values that share most keys are one entity with optional fields, not different payloads.
    let common: Int = holders.values.count { $0 == samples.count }
    let countsKeys: Bool = depth == 0 || common * 10 < keys.count * 7
    let descends: Bool = depth == 0 || (depth == 1 && keys.count <= 3)

    for key in keys {
      var cells: [ContingencyTable.Cell] = []
      var values: [Sample<ValueSet>] = []
      for sample in samples {
        let member: Profile.Member? = sample.content[key]
        let cell = ContingencyTable.Cell(
          group: sample.group, share: member?.count ?? 0, of: sample.content.count,
          weight: sample.weight)
        cells.append(cell)
        if let place: ValueSet = member?.place {
          values.append(Sample(group: sample.group, weight: cell.having, content: place))
        }
      }
      if countsKeys { note(cells, key: top ?? key, isInValue: depth > 0) }
      if countsKeys || descends {
        compareValues(values, under: top ?? key, objectDepth: descends ? depth + 1 : nil)
      }
    }
  }

  private mutating func compareValues(
    _ all: [Sample<ValueSet>], under key: String, objectDepth: Int?
  ) {
    let samples: [Sample<ValueSet>] = all.filter { !$0.content.traits.kinds.isEmpty }
    guard samples.count > 1 else { return }
    for kind in Traits.everyKind where samples.contains(where: { $0.content.traits.contains(kind) })
    {
      let cells: [ContingencyTable.Cell] = samples.map { sample in
        let traits: Traits = sample.content.traits
        let halves: Int = !traits.contains(kind) ? 0 : traits.isOneKind ? 2 : 1
        return ContingencyTable.Cell(
          group: sample.group, share: halves, of: 2, weight: sample.weight)
      }
      note(cells, key: key, isInValue: true)
    }
    compareValues(
      samples.map { Sample(group: $0.group, weight: $0.weight, content: $0.content.elements) },
      under: key, objectDepth: objectDepth)

    guard let depth: Int = objectDepth else { return }
    let objects: [Sample<Profile>] = samples.filter { $0.content.traits.contains(.object) }.map {
      Sample(group: $0.group, weight: $0.weight, content: Profile($0.content.variants))
    }
    guard objects.count > 1 else { return }
    let pooled = Profile(objects.flatMap(\.content.variants))
    if DictionaryEvidence(pooled).isCertain(under: depth == 1 ? key : nil) { return }
    if depth == 1, explainsItself(pooled) { return }
    compareObjects(objects, under: key, depth: depth)
  }

  /// Whether the values have their own tag. Their shape is then no evidence for their owner's tag.
  private func explainsItself(_ values: Profile) -> Bool {
    values.members.contains { member in
      member.role >= .likely && member.holdsTags && member.count == values.count
        && (member.fingerprint == nil || tagKeys.contains(member.key))
    }
  }

  private mutating func note(_ cells: [ContingencyTable.Cell], key: String, isInValue: Bool) {
    guard cells.contains(where: { !$0.isAlways }) else { return }
    features.append(Feature(key: key, isInValue: isInValue, table: ContingencyTable(cells)))
  }
}
