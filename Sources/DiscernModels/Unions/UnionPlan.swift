import DiscernJSON

/// What coders work out from a union's description, once for each thread.
final class UnionPlan {
  typealias Tag = _UnionDescription.Tag

  /// What coding one case needs at hand.
  struct Case {
    var writtenTag: Tag = .absent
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
  let form: _UnionDescription.Form
  let hasOtherwise: Bool
  let sharesObjectWithPayloads: Bool
  /// By number.
  let cases: [Case]
  let tagPath: [_PathStep]
  /// The tag's key as the only one, if the tag is in the object itself.
  let tagKey: KeyTable?
  /// Whether the tag has one key and the payload stands beside it, which is the commonest form.
  let isPlainlyTagged: Bool
  let stringTags: StringTable
  /// The tags that the cases write, where those are strings. By number.
  let writtenTags: KeyTable
  let isUntagged: Bool
  private let otherTags: [Tag: Int]
  /// The string tags by their lower case. One that stands for two cases has nil.
  private(set) lazy var tagsInLowerCase: [String: (tag: String, number: Int)?] = Dictionary(
    description.cases.flatMap { element in
      element.tags.compactMap { $0.value?.string }.map { ($0.lowercased(), ($0, element.number)) }
    }
  ) { $0?.number == $1?.number ? $0 : nil }
  /// For a scalar union, the values of the dictionary keys that have been read as known tags.
  var knownKeys: [String: Any] = [:]
  /// For an untagged union.
  let candidates: Candidates?

  @inline(__always) static func of(_ type: any _Described.Type, _ caches: ThreadCaches)
    -> PlanReference<UnionPlan>
  {
    caches.plan(for: type) {
      guard case .union(let union) = type._modelDescription else {
        return UnionPlan(.init(.scalar), of: type)
      }
      return UnionPlan(union, of: type)
    }
  }

  private init(_ union: _UnionDescription, of type: Any.Type) {
    self.type = type
    (description, form, tagPath) = (union, union.form, union.tagPath)
    (hasOtherwise, sharesObjectWithPayloads) = (union.hasOtherwise, union.sharesObjectWithPayloads)
    let key: String? = _Key.paths([tagPath]).writtenName
    tagKey = key.map { KeyTable([($0, true)]) }
    isPlainlyTagged = key != nil && union.sharesObjectWithPayloads

    let tags: [(tag: Tag, number: Int)] = union.cases.flatMap { element in
      element.tags.map { ($0, element.number) }
    }
    stringTags = StringTable(
      tags.compactMap { tag, number in tag.value?.string.map { ($0, number) } })
    otherTags = Dictionary(tags.filter { $0.tag.value?.string == nil }) { first, _ in first }

    var cases = Array(repeating: Case(), count: (union.cases.map(\.number).max() ?? -1) + 1)
    for element in union.cases { cases[element.number] = Case(element, of: union) }
    self.cases = cases
    writtenTags = KeyTable(cases.map { $0.writtenTag.value?.string.map { ($0, true) } })
    if case .untagged = form { isUntagged = true } else { isUntagged = false }
    candidates = isUntagged ? Candidates(union) : nil
  }

  /// The paths that the union writes to.
  var paths: [[_PathStep]] { [tagPath, description.contentPath(for: .absent)] }

  /// A key that selects a case of a keyed union.
  typealias Rival = (key: String, number: Int, allowsNull: Bool)

  /// The keys that are looked for before the case `number` is selected.
  func rivalKeys(of number: Int, in output: _Output) -> [Rival] {
    guard description.isKeyed else { return [] }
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
    if description.isKeyed { return rivalKeys(of: number, in: output).map { [.key($0.key)] } }
    return cases[number].hasPayload ? [description.contentPath(for: cases[number].writtenTag)] : []
  }

  func caseNumber(for tag: Tag) -> Int? {
    if case .string(let text) = tag { stringTags[text] } else { otherTags[tag] }
  }

  /// The tag that a value is, with its case. An array is its first known entry.
  func match(_ value: JSONValue) -> (tag: Tag, number: Int)? {
    for entry in value.array ?? [value] {
      if let tag = Tag(entry), let number: Int = caseNumber(for: tag) { return (tag, number) }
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
  fileprivate init(_ element: _UnionDescription.Case, of union: _UnionDescription) {
    writtenTag = element.tags.first ?? .absent
    isWireName = element.isWireName
    hasPayload = element.type != nil || element.fields != nil
    hasOptionalPayload = element.type.map(isOptional) == true
    fields = element.fields.map(RecordPlan.init)
    guard !union.tagPath.isEmpty, let payload: _Description = element.payload else { return }
    let footprint: Footprint =
      union.sharesObjectWithPayloads
      ? Footprint(of: payload) : Footprint(keys: [.paths([union.contentPath(for: writtenTag)])])
    needsClaims = footprint.needsClaims
    mayCollide = footprint.mayCollide(with: Footprint(keys: [.paths([union.tagPath])]))
    guard case .record(let record) = payload, union.sharesObjectWithPayloads else { return }
    isPlainRecord = !mayCollide && record.rowStart == nil && !record.sharesObject
  }
}
