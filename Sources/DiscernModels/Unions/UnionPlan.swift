import DiscernJSON

/// How a union's case is selected and written. Each thread works it out once from the description.
final class UnionPlan {
  /// What the coders need to know about one case.
  struct Case {
    var writtenTag: _UnionTag = .absent
    var isWireName: Bool = true
    var hasPayload: Bool = false
    var hasOptionalPayload: Bool = false
    /// Whether a payload beside the tag must be told that the tag's key is claimed.
    var needsClaims: Bool = false
    /// Whether the payload may write the key that the tag stands under.
    var mayCollide: Bool = false
    /// Whether the payload is a record that writes only its own properties, none of them the tag.
    var isPlainRecord: Bool = false
    var fields: RecordPlan?
  }

  let type: Any.Type
  let description: _UnionDescription
  let form: _UnionForm
  let hasOtherwise: Bool
  let sharesObjectWithPayloads: Bool
  /// By number.
  let cases: [Case]
  let tagPath: [_PathStep]
  /// The paths that the union writes to. They are stored because a leak detector does not see the
  /// content's path in `form`, where its pointer also holds the enum's case.
  let paths: [[_PathStep]]
  /// A table that has only the tag's key. Nil if the tag is deeper inside, or has no key.
  let tagKey: KeyTable?
  /// Whether the tag has one key and the payload stands beside it, which is the commonest form.
  let isPlainlyTagged: Bool
  let stringTags: StringTable
  /// The tags that the cases write, where those are strings. By number.
  let writtenTags: KeyTable
  let isUntagged: Bool
  let isScalar: Bool
  private let otherTags: [_UnionTag: Int]
  /// The string tags by their lowercased text. The value is nil where two cases have the same text.
  private(set) lazy var tagsInLowerCase: [String: (tag: String, number: Int)?] = Dictionary(
    description.cases.flatMap { element in
      element.tags.compactMap { $0.text }.map { ($0.lowercased(), ($0, element.number)) }
    }
  ) { $0?.number == $1?.number ? $0 : nil }
  /// For a scalar union, the values of the dictionary keys that have been read as known tags.
  var knownKeys: [String: Any] = [:]
  /// For an untagged union.
  let candidates: Candidates?

  /// What each case takes of the keys that are left over, by number.
  private lazy var shares: [Int: LeftoverShare] = Dictionary(
    description.cases.map { ($0.number, $0.payload.map { LeftoverShare(of: $0) } ?? .nothing) }
  ) { first, _ in first }

  @inline(__always) static func of(_ type: any _Described.Type, _ caches: ThreadCaches)
    -> PlanReference<UnionPlan>
  {
    caches.plan(for: type) { UnionPlan(type._modelDescription, of: type, caches) }
  }

  /// The thread's plan, or one of its own for a description that takes the place of the type's.
  static func of(
    _ type: any _Described.Type, _ description: _Description?, _ caches: ThreadCaches
  ) -> UnionPlan {
    description.map { UnionPlan($0, of: type, caches) } ?? of(type, caches).value
  }

  private init(_ described: _Description, of type: Any.Type, _ caches: ThreadCaches) {
    let union: _UnionDescription =
      if case .union(let union) = described { union } else { .init(.scalar) }
    self.type = type
    (description, form, tagPath) = (union, union.form, union.form.tagPath)
    paths = [tagPath, form.contentPath(for: .absent)]
    (hasOtherwise, sharesObjectWithPayloads) = (
      union.hasOtherwise, union.form.sharesObjectWithPayloads
    )
    let key: String? = _Key.paths([tagPath]).writtenName
    tagKey = key.map { KeyTable([($0, true)]) }
    isPlainlyTagged = key != nil && union.form.sharesObjectWithPayloads

    let tags: [(tag: _UnionTag, number: Int)] = union.cases.flatMap { element in
      element.tags.map { ($0, element.number) }
    }
    stringTags = StringTable(
      tags.compactMap { tag, number in tag.text.map { ($0, number) } })
    otherTags = Dictionary(tags.filter { $0.tag.text == nil }) { first, _ in first }

    var cases = Array(repeating: Case(), count: (union.cases.map(\.number).max() ?? -1) + 1)
    for element in union.cases { cases[element.number] = Case(element, of: union, caches) }
    self.cases = cases
    writtenTags = KeyTable(cases.map { $0.writtenTag.text.map { ($0, true) } })
    (isUntagged, isScalar) = (form == .untagged, form == .scalar)
    candidates = isUntagged ? Candidates(union) : nil
  }

  /// A key that selects a case of a keyed union.
  typealias Rival = (key: String, number: Int, allowsNull: Bool)

  /// The keys of the earlier cases of a keyed union. If one of them is in the object too, the case
  /// `number` does not read back.
  func rivalKeys(of number: Int, in output: _Output) -> [Rival] {
    guard form.isKeyed else { return [] }
    return description.cases.prefix { $0.number != number }.flatMap { element in
      element.tags.map { tag in
        (
          element.isWireName ? tag.key : output.wireName(for: PathKey(stringValue: tag.key)),
          element.number, cases[element.number].hasOptionalPayload
        )
      }
    }
  }

  /// The places beside the tag that decide how the case `number` reads back.
  func ownedPaths(of number: Int, in output: _Output) -> [[_PathStep]] {
    guard number != _UnionDescription.otherwise, !sharesObjectWithPayloads else { return [] }
    if form.isKeyed { return rivalKeys(of: number, in: output).map { [.key($0.key)] } }
    return cases[number].hasPayload ? [form.contentPath(for: cases[number].writtenTag)] : []
  }

  func share(of number: Int) -> LeftoverShare {
    guard number != _UnionDescription.otherwise else { return description.otherwiseShare }
    return sharesObjectWithPayloads ? shares[number] ?? .nothing : .nothing
  }

  func caseNumber(for tag: _UnionTag) -> Int? {
    if case .string(let text) = tag { stringTags[text] } else { otherTags[tag] }
  }

  /// The known tag that equals `value`, with its case. For an array, the first element that is one.
  func match(_ value: JSONValue) -> (tag: _UnionTag, number: Int)? {
    for entry in value.array ?? [value] {
      if let tag = _UnionTag(entry), let number: Int = caseNumber(for: tag) { return (tag, number) }
    }
    return nil
  }

  /// A case as a message names it.
  func name(of number: Int) -> String {
    description.cases.first { $0.number == number }.map { "\(type).\($0.name)" }
      ?? "the @Otherwise case of \(type)"
  }

  /// The tags as a message lists them.
  var knownTags: String {
    let all: [String] = description.cases.flatMap(\.tags).map(\.phrase)
    let rest: String = all.count > 50 ? " and \(all.count - 50) more" : ""
    return all.isEmpty ? "none" : all.prefix(50).joined(separator: ", ") + rest
  }
}

extension UnionPlan.Case {
  fileprivate init(
    _ element: _UnionDescription.Case, of union: _UnionDescription, _ caches: ThreadCaches
  ) {
    writtenTag = element.tags.first ?? .absent
    isWireName = element.isWireName
    hasPayload = element.type != nil || element.fields != nil
    hasOptionalPayload = element.type.map(isOptional) == true
    fields = element.fields.map { RecordPlan($0, caches) }
    guard !union.form.tagPath.isEmpty, let payload: _Description = element.payload else { return }
    let footprint: Footprint =
      union.form.sharesObjectWithPayloads
      ? Footprint(of: payload)
      : Footprint(keys: [.paths([union.form.contentPath(for: writtenTag)])])
    needsClaims = footprint.needsClaims
    mayCollide = footprint.mayCollide(with: Footprint(keys: [.paths([union.form.tagPath])]))
    guard case .record(let record) = payload, union.form.sharesObjectWithPayloads else { return }
    isPlainRecord = !mayCollide && record.rowStart == nil && !record.sharesObject
  }
}
