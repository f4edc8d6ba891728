import DiscernCodegen

/// Collects what a check finds, and makes one mismatch of all that has one cause.
struct Findings {
  private struct Cause: Hashable {
    let kind: Mismatch.Kind
    let owner: Owner
    /// Whether the spec has the key at all.
    let isInSpec: Bool
    /// A missing key and null both ask for an optional.
    let lacksValue: Bool
    /// Wrong values have one cause if they are at one place or of one kind.
    var path: String?
    var valueKind: JSONKind?
  }

  private struct Finding {
    let kind: Mismatch.Kind
    let path: String
    let example: JSONValue
    let reason: String
    /// What the spec allows there. It is empty if the spec has no such key.
    var values: [String]
    /// The keys that the spec has beside it, and the one that the model reads.
    let keys: (listed: [String], read: String?)
  }

  private static let mostValuesShown: Int = 10

  private var found: [Finding] = []
  private var indexes: [Cause: Int] = [:]
  /// The properties whose key one of their objects lacks, in order.
  private var unlisted: [(owner: Owner, finding: Finding)] = []
  /// The properties that some object has a key for, or that are in a mismatch already.
  private var explained: Set<Owner> = []

  var mismatches: [Mismatch] {
    var seen: Set<Owner> = explained
    let neverSent: [Finding] = unlisted.filter { seen.insert($0.owner).inserted }.map(\.finding)
    return (found + neverSent).map {
      Mismatch(
        kind: $0.kind, path: $0.path, example: $0.example, description: Self.description(of: $0))
    }
  }

  mutating func add(_ fault: Trace.Fault, at places: [Place], of owner: Owner, example: JSONValue) {
    guard let place: Place = places.last else { return }
    let cause = Cause(
      kind: fault.kind, owner: owner, isInSpec: place.schema != nil,
      lacksValue: place.value?.isNull != false)
    var (byPath, byKind): (Cause, Cause) = (cause, cause)
    (byPath.path, byKind.valueKind) = (places.spelling, cause.lacksValue ? nil : place.value?.kind)
    let values: [String] =
      place.value.map { [$0.description.shortenedForMessage(limit: 60)] }
      ?? (place.path.last?.key == nil
        ? ["a shorter array"] : place.schema == nil ? [] : ["a missing key"])
    explained.insert(Owner(reader: owner.reader, key: owner.key))
    if let index: Int = indexes[byPath] ?? indexes[byKind] {
      indexes[byKind] = indexes[byKind] ?? index
      // Of the values that were made up, the first is enough to show.
      guard cause.lacksValue || place.isListed, indexes[byPath] == index else { return }
      found[index].values += values.filter { !found[index].values.contains($0) }
      return
    }
    (indexes[byPath], indexes[byKind]) = (found.count, found.count)
    found.append(
      Finding(
        kind: fault.kind, path: places.spelling, example: example, reason: fault.reason,
        values: values, keys: (place.siblings, place.path.last?.key)))
  }

  mutating func addSent(_ owner: Owner) { explained.insert(owner) }

  /// A type may stand for several schemas, so this counts only if none of them has the key.
  mutating func addUnlisted(
    _ owner: Owner, at places: @autoclosure () -> [Place], example: JSONValue
  ) {
    guard !explained.contains(owner) else { return }
    let places: [Place] = places()
    let first: Place? = places.first { $0.schema == nil } ?? places.last
    let finding = Finding(
      kind: .neverSent, path: places.spelling, example: example, reason: "", values: [],
      keys: (first?.siblings ?? [], first?.path.last?.key))
    unlisted.append((owner, finding))
  }

  private static func description(of finding: Finding) -> String {
    let outcome: String =
      switch finding.kind {
      case .fails: "decoding fails: \(finding.reason)"
      case .loses: "the model drops a value: \(finding.reason)"
      case .unknownTag: "the model has no case for that: \(finding.reason)"
      case .neverSent: "the model reads it"
      }
    guard !finding.values.isEmpty else {
      let like: String? = finding.keys.read.flatMap {
        Suggestion.similar(to: $0, among: finding.keys.listed)
      }
      return "\(finding.path): the spec has no such key, but \(outcome)"
        + (like.map { "; the spec has \($0.quotedForMessage())" } ?? "")
    }
    var values: [String] = Array(finding.values.prefix(mostValuesShown))
    if finding.values.count > values.count {
      values.append("\(finding.values.count - values.count) more")
    }
    let list: String =
      [values.dropLast().joined(separator: ", "), values.last ?? ""].filter { !$0.isEmpty }
      .joined(separator: " or ")
    return "\(finding.path): the spec allows \(list), but \(outcome)"
  }
}
