import DiscernJSON

/// The guesses that could well be wrong, each with the flag that reverses it.
struct GuessNotes {
  /// A key that is required after fewer observations than this gets a note.
  private static let few: Int = 3

  private(set) var guesses: [String] = []
  /// The places where a key that the user has named as a tag cannot be one.
  private(set) var ignoredTagWarnings: [String] = []

  private let clustering: Clustering
  private let estimator: Estimator
  private var pending: [(place: ValueSet, path: String)]
  private var rarelySeenKeys: [String] = []

  init(_ clustering: Clustering, estimator: Estimator) {
    (self.clustering, self.estimator) = (clustering, estimator)
    pending = [(clustering.root, "$")]
    var seen: Set<ObjectIdentifier> = []
    var next = 0
    while next < pending.count {
      let (place, path): (ValueSet, String) = pending[next]
      next += 1
      guard Traits.everyKind.count(where: place.traits.contains) <= ModelBuilder.maxKinds else {
        continue
      }
      if !place.elements.shapes.isEmpty,
        place.elements.shapes.contains(where: { seen.insert(ObjectIdentifier($0)).inserted })
      {
        pending.append((place.elements, path + "[]"))
      }
      guard let cluster: Cluster = clustering.cluster(at: place),
        seen.insert(ObjectIdentifier(cluster)).inserted
      else { continue }
      review(cluster, at: path)
      visit(cluster.layout, of: cluster, at: path)
    }
    guard let first: String = rarelySeenKeys.first else { return }
    let others: String = rarelySeenKeys.count > 1 ? " (and \(rarelySeenKeys.count - 1) more)" : ""
    guesses.append(
      "\(first)\(others) is required on the evidence of only one or two objects; "
        + "if it may be missing, pass --optional \(Self.quoted(first)), or --cautious for all")
  }

  private mutating func review(_ cluster: Cluster, at path: String) {
    let profile: Profile = cluster.profile
    for member in profile.members where member.role == .forced && !member.holdsTags {
      ignoredTagWarnings.append(
        "--tag has no effect at \(path + JSONPath.step(key: member.key)), which has values that are "
          + "no short strings, whole numbers or booleans")
    }
    guard case .record(_, flattened: nil, hasExtras: false) = cluster.layout else { return }
    if let member: Profile.Member = TagFinder().nearMiss(in: profile) {
      let key: String = path + JSONPath.step(key: member.key)
      guesses.append("\(key) was taken for data; if it is a tag, pass --tag \(Self.quoted(key))")
    } else if DictionaryEvidence(profile).isConceivable {
      guesses.append(
        "\(path) was taken for a record; if its keys are data, pass --map \(Self.quoted(path))")
    }
  }

  private mutating func visit(_ layout: Layout, of cluster: Cluster, at path: String) {
    switch layout {
    case .opaque: break
    case .dictionary(let values): pending.append((values, path + ".*"))
    case .record(let slots, let flattened, _):
      for slot in slots { visit(slot, at: path) }
      if let flattened { visit(flattened, of: cluster, at: path) }
    case .union(let form, let innerKey, let cases):
      review(form, caseCount: cases.count, of: cluster, at: path)
      for (tag, body) in cases {
        let inner: String =
          form == .keyed ? path : path + tag.step(under: form.tagKey, innerKey: innerKey)
        switch body {
        case .empty: break
        case .value(let slot): pending.append((slot.place, inner + JSONPath.step(key: slot.key)))
        case .object(let layout): visit(layout, of: cluster, at: inner)
        }
      }
    }
  }

  private mutating func visit(_ slot: Layout.Slot, at owner: String) {
    let path: String = owner + JSONPath.step(key: slot.key)
    pending.append((slot.place, path))
    if estimator.observations(of: slot) < Self.few, estimator.requires(slot) {
      rarelySeenKeys.append(path)
    }
  }

  private mutating func review(
    _ form: UnionForm, caseCount: Int, of cluster: Cluster, at path: String
  ) {
    guard let member: Profile.Member = form.tagKey.flatMap({ cluster.profile[$0] }) else {
      guard !cluster.marks.contains(.eventNames) else { return }
      return guesses.append(
        "\(path) was taken for a union; if its keys can come together, pass --no-tag \(Self.quoted(path))"
      )
    }
    let isSure: Bool =
      member.role >= .qualified || (member.role.isTagName && member.count >= caseCount * Self.few)
    guard !isSure else { return }
    let key: String = path + JSONPath.step(key: member.key)
    guesses.append("\(key) was taken for a tag; if it is data, pass --no-tag \(Self.quoted(key))")
  }

  /// A path as one word of a shell.
  private static func quoted(_ path: String) -> String {
    "'\(path.replacingOccurrences(of: "'", with: #"'\''"#))'"
  }
}
