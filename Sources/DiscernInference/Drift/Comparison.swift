/// Compares new samples with old ones, and with the models that the old ones give.
package struct Comparison {
  package let inference: Inference
  private let old: PathStatistics

  /// Infers the models. The summary must not pool its trees.
  package init(old summary: Summary) throws {
    inference = try Inference(summary)
    old = PathStatistics(of: summary, by: inference)
  }

  private var model: Model { inference.model }

  /// An empty summary for the new samples, which keeps apart the cases that the models know.
  package func makeSummary() -> Summary {
    var steering = Steering()
    steering.tags = model.tagKeys.map(Locator.init(key:))
    return Summary(steering: steering)
  }

  /// The differences, in the order of the models.
  package func changes(in summary: Summary) -> [Change] {
    let new = PathStatistics(of: summary, by: inference)
    return new.paths.flatMap { path -> [Change] in
      guard let now: PathStatistics.Entry = new.entries[path] else { return [] }
      let before: PathStatistics.Entry = old.entries[path] ?? PathStatistics.Entry()
      var found: [Change] = valueChanges(from: before, to: now, at: path)
      if let owner: String = now.owner {
        let counts: (old: Int, new: Int) = (
          old.objectCounts[owner] ?? 0, new.objectCounts[owner] ?? 0
        )
        if let change: Change = presenceChange(from: before, to: now, among: counts, at: path) {
          // A new field is reported once with its type, unless that type also breaks the models.
          found = [change] + found.filter { change.kind != .fieldAdded || $0.breaking }
        }
        // Where the old samples had nothing, the models still have a type from another place.
        if counts.old == 0 { return found.filter { $0.breaking || now.expected == nil } }
      }
      return found + tagChanges(from: before, to: now, at: path)
    }
  }

  private func presenceChange(
    from before: PathStatistics.Entry, to now: PathStatistics.Entry,
    among objects: (old: Int, new: Int),
    at path: String
  ) -> Change? {
    if now.presence == 0, before.presence > 0 || now.isRequired {
      let type: String? = before.presence > 0 ? Self.describe(before.traits) : nil
      return Change(path: path, kind: .fieldRemoved, old: type, breaking: now.isRequired)
    }
    if now.presence > 0, now.presence < objects.new,
      now.isRequired || (before.presence > 0 && before.presence == objects.old)
    {
      return Change(path: path, kind: .becameOptional, breaking: now.isRequired)
    }
    guard now.presence > 0, before.presence == 0 else { return nil }
    return Change(path: path, kind: .fieldAdded, new: Self.describe(now.traits))
  }

  private func valueChanges(
    from before: PathStatistics.Entry, to now: PathStatistics.Entry, at path: String
  )
    -> [Change]
  {
    var changes: [Change] = []
    if now.traits.contains(.null), !before.traits.contains(.null) {
      changes.append(Change(path: path, kind: .becameNull, breaking: !now.allowsNull))
    }
    guard !now.traits.kinds.isEmpty else { return changes }
    if let length: Int = now.missedRowLength {
      let row = "row of \(length)"
      return changes + [
        Change(path: path, kind: .typeChanged, old: row, new: "array", breaking: true)
      ]
    }
    let breaks: Bool = now.expected.map { !accepts(now.traits, as: $0) } ?? false
    // A narrower type is no change, such as whole numbers in place of fractions.
    let was: String = Self.describe(before.traits)
    if breaks || was != Self.describe(before.traits.union(now.traits)) {
      let new: String = Self.describe(now.traits)
      changes.append(Change(path: path, kind: .typeChanged, old: was, new: new, breaking: breaks))
    }
    return changes
  }

  private func tagChanges(
    from before: PathStatistics.Entry, to now: PathStatistics.Entry, at path: String
  )
    -> [Change]
  {
    let (old, new): (Set<Tag>, Set<Tag>) = (Set(before.tags), Set(now.tags))
    let added: [Tag] = now.tags.filter { !old.contains($0) }
    let removed: [Tag] = before.tags.filter { !new.contains($0) }
    return added.map { Change(path: path, kind: .tagAdded, new: $0.spelling) }
      + removed.map { Change(path: path, kind: .tagRemoved, old: $0.spelling) }
  }

  /// Whether values with these traits decode as `type`, leaving aside null and what is inside them.
  private func accepts(_ traits: Traits, as type: ValueType) -> Bool {
    var accepted: Traits = []
    for option in model.options(of: type) {
      let (kind, faults): (Traits, Traits) =
        switch option {
        case .bool: (.bool, [])
        case .int, .int64: (.number, .notInt)
        case .uint64: (.number, .notUInt64)
        case .double: (.number, .notDouble)
        case .decimal: (.number, .notDecimal)
        case .string: (.string, [])
        case .date: (.string, .notDate)
        case .calendarDay: (.string, .notDay)
        case .url: (.string, .emptyString)
        case .array: (.array, [])
        case .declared where model.row(option) != nil: (.array, [])
        case .dictionary, .declared: (.object, [])
        case .json, .optional, .unixTime, .uuid, .custom, .numberOrString, .patch, .file:
          (traits.kinds, [])
        }
      if traits.isDisjoint(with: faults) { accepted.formUnion(kind) }
    }
    return traits.kinds.isSubset(of: accepted)
  }

  private static func describe(_ traits: Traits) -> String {
    let names: [String] = Traits.everyKind.filter(traits.contains).map { kind in
      if kind == .array || kind == .object { return kind == .array ? "array" : "object" }
      let type = ValueType(scalar: kind, traits: traits)
      return type == .calendarDay ? "day" : type.scalarName ?? "number"
    }
    if names.isEmpty { return traits.contains(.null) ? "null" : "nothing" }
    return names.joined(separator: " or ")
  }
}
