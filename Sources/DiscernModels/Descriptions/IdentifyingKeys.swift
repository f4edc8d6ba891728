import DiscernJSON

/// The keys by which an optional flattened value shows that it is there.
struct IdentifyingKeys {
  struct Key {
    let path: [_PathStep]
    var isWireName: Bool = true
    var allowsNull: Bool = true
    /// A tag counts even if a property of the record reads it too.
    var isTag: Bool = false
  }

  private(set) var keys: [Key] = []
  /// Whether a key that nobody knows shows it too.
  private(set) var takesAnyKey: Bool = false
  /// Whether a part of it has code of its own, and so must be tried to learn its keys.
  private(set) var isOpaque: Bool = false
  /// Whether the type is a record or a union, any of whose errors may only mean that it is not there.
  private(set) var isModel: Bool = false
  /// The paths that the rest of the record reads.
  private(set) var pathsOfOthers: Set<[_PathStep]> = []
  /// Whether the rest of the record has code of its own, which may read any key.
  private(set) var hasOpaqueOthers: Bool = false

  init(ofFlattened number: Int, in record: _RecordDescription) {
    var others = IdentifyingKeys()
    others.add(record.fields)
    for field in record.flattened {
      _Description(of: field.type).walk(Self.parts) {
        field.number == number ? add($0) : others.add($0)
      }
    }
    (pathsOfOthers, hasOpaqueOthers) = (Set(others.keys.map(\.path)), others.isOpaque)
  }

  private init() {}

  /// The payloads behind a tag add no keys, since the tag alone shows that the value is there.
  private static func parts(of description: _Description) -> [Any.Type] {
    guard case .union(let union) = description else { return description.typesInSameObject }
    return untaggedCases(of: union).compactMap(\.type)
  }

  private static func untaggedCases(of union: _UnionDescription) -> [_UnionDescription.Case] {
    guard union.form.sharesObjectWithPayloads else { return [] }
    return union.cases.filter { $0.tags.isEmpty || $0.tags.contains(.absent) }
  }

  private mutating func add(_ fields: [_RecordDescription.Field]) {
    keys += fields.flatMap { field in
      field.key.paths.map { Key(path: $0, isWireName: field.key.isWireName) }
    }
  }

  private mutating func add(_ description: _Description) {
    switch description {
    case .optional, .wrapper: break
    case .record(let record):
      add(record.fields)
      (isModel, takesAnyKey) = (true, takesAnyKey || record.hasExtras)
    case .union(let union): add(union)
    case .dictionary: takesAnyKey = true
    default: isOpaque = true
    }
  }

  private mutating func add(_ union: _UnionDescription) {
    isModel = true
    if union.form.tagPath.isEmpty {
      takesAnyKey = takesAnyKey || union.hasOtherwise
    } else {
      keys.append(Key(path: union.form.tagPath, isTag: true))
    }
    for element in Self.untaggedCases(of: union) { add(element.fields?.fields ?? []) }
    for element in union.cases where !union.form.sharesObjectWithPayloads {
      keys += element.tags.filter { union.form.tagPath.isEmpty || $0 == .absent }.map {
        Key(
          path: union.form.contentPath(for: $0), isWireName: element.isWireName,
          allowsNull: element.type.map(isOptional) == true)
      }
    }
  }
}
