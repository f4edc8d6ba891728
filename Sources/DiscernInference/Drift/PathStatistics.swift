import DiscernJSON

/// What the samples hold at each path of a model. Each case of a union has its own path, all
/// entries of a dictionary share one, and a recursive type uses its outermost path.
struct PathStatistics {
  struct Entry {
    /// What the model has here, or nil if it does not know the key.
    var expected: ValueType?
    var isRequired: Bool = false
    var allowsNull: Bool = true
    var traits: Traits = []
    /// For a key: the path of its objects, and how many of them have it.
    var owner: String?
    var presence: Int = 0
    /// For a tag: the values that it had.
    var tags: [Tag] = []
    /// For a row: its length, if some arrays are no such rows.
    var missedRowLength: Int?
  }

  /// In the order of the model.
  private(set) var paths: [String] = []
  private(set) var entries: [String: Entry] = [:]
  private(set) var objectCounts: [String: Int] = [:]

  private let model: Model
  private var openPaths: [Int: String] = [:]

  init(of summary: Summary, by inference: Inference) {
    model = inference.model
    visit(summary.root(byEventName: inference.readsEventNames), as: model.root, at: "$")
  }

  private mutating func update(_ path: String, _ change: (inout Entry) -> Void) {
    if entries[path] == nil { paths.append(path) }
    change(&entries[path, default: Entry()])
  }

  private mutating func visit(_ place: ValueSet, as type: ValueType, at path: String) {
    update(path) { entry in
      entry.expected = type
      entry.allowsNull = type.isOptional || type == .json
      entry.traits.formUnion(place.traits)
    }
    for option in model.options(of: type) {
      if let row: Record = model.row(option) {
        if place.traits.contains(.array) { visit(place, as: row, at: path) }
        continue
      }
      switch option {
      case .array(let element) where place.traits.contains(.array):
        visit(place.elements, as: element, at: path + "[]")
      case .dictionary(let value) where place.traits.contains(.object):
        visit(Profile(place.variants).values, as: value, at: path + ".*")
      case .declared(let index) where place.traits.contains(.object):
        let outer: String? = openPaths[index]
        openPaths[index] = outer ?? path
        visit(Profile(place.variants), as: index, at: outer ?? path, known: nil)
        openPaths[index] = outer
      default:
        break
      }
    }
  }

  private mutating func visit(_ arrays: ValueSet, as row: Record, at path: String) {
    guard let columns: [Traits] = arrays.columns?.traits, columns.count == row.properties.count
    else {
      return update(path) { $0.missedRowLength = row.properties.count }
    }
    for (index, property) in row.properties.enumerated() {
      visit(arrays.column(with: columns[index]), as: property.type, at: "\(path)[\(index)]")
    }
  }

  /// - Parameters:
  ///   - objects: The objects at `path`.
  ///   - index: The declaration that reads them.
  ///   - path: Their path, with any cases.
  ///   - known: The keys that an enclosing type has read. Nil if there is no such type.
  private mutating func visit(
    _ objects: Profile, as index: Int, at path: String, known: Set<String>?
  ) {
    if known == nil { objectCounts[path, default: 0] += objects.count }
    var known: Set<String> = known ?? []
    switch model.declarations[index] {
    case .record(let record):
      for property in record.properties {
        visit(
          key: property.key, of: objects, as: property.type, at: path,
          isEmbedded: property.isEmbedded)
        known.insert(property.key)
      }
      if let union: Int = record.flattened {
        visit(objects, as: union, at: path, known: known)
      } else if !record.hasExtras {
        noteUnknownKeys(of: objects, at: path, known: known)
      }
    case .union(let union):
      if let tagKey: String = union.form.tagKey {
        visit(objects, as: union, tagKey: tagKey, at: path, known: known)
      } else if union.form == .keyed {
        for unionCase in union.cases {
          guard let key: String = unionCase.tag.text, let type: ValueType = unionCase.payload else {
            continue
          }
          visit(key: key, of: objects, as: .optional(type), at: path)
          known.insert(key)
        }
        noteUnknownKeys(of: objects, at: path, known: known)
      } else {
        visit(objects, asBestFitOf: union, at: path)
      }
    }
  }

  private mutating func visit(
    _ objects: Profile, as union: Union, tagKey: String, at path: String, known: Set<String>
  ) {
    var tagPath: String = path + JSONPath.step(key: tagKey)
    let cases: [Tag] = union.cases.map(\.tag)
    let groups: [Tag?: [Variant]] = Dictionary(grouping: objects.variants) { $0.tag(for: tagKey) }
    let tags: [Tag] = objects.variants.compactMap { $0.tag(for: tagKey) }.filter(\.isValue)
    // Any value is a tag, thanks to `@Otherwise`, but null and none need cases of their own.
    func require(_ entry: inout Entry) {
      (entry.allowsNull, entry.isRequired) = (cases.contains(.null), !cases.contains(.absent))
    }
    // A record around the union has read an object that holds more than the tag.
    let isRead: Bool = known.contains(tagKey)
    if !isRead { visit(key: tagKey, of: objects, as: .json, at: path) }
    update(tagPath, require)
    if let innerKey: String = union.innerTagKey {
      if !isRead {
        let holders = Profile(objects[tagKey]?.place.variants ?? [])
        objectCounts[tagPath, default: 0] += holders.count
        visit(key: innerKey, of: holders, as: .json, at: tagPath)
      }
      tagPath += JSONPath.step(key: innerKey)
    }
    update(tagPath) { entry in
      require(&entry)
      var seen: Set<Tag> = Set(entry.tags)
      entry.tags += tags.filter { seen.insert($0).inserted }
    }

    for unionCase in union.cases {
      guard let group: Profile = groups[unionCase.tag].map(Profile.init) else { continue }
      let casePath: String = path + unionCase.tag.step(under: tagKey, innerKey: union.innerTagKey)
      objectCounts[casePath, default: 0] += group.count
      var known: Set<String> = known.union([tagKey])
      if let payload: ValueType = unionCase.payload {
        if let key: String = union.form.contentKey(for: unionCase.tag) {
          visit(key: key, of: group, as: payload, at: casePath)
          known.insert(key)
        } else if let index: Int = payload.declaration {
          visit(group, as: index, at: casePath, known: known)
          continue
        }
      }
      noteUnknownKeys(of: group, at: casePath, known: known)
    }
  }

  private mutating func visit(_ objects: Profile, asBestFitOf union: Union, at path: String) {
    let records: [(tag: Tag, index: Int, keys: Set<String>)] = union.cases.compactMap { unionCase in
      guard let index: Int = unionCase.payload?.declaration,
        case .record(let record) = model.declarations[index]
      else { return nil }
      return (unionCase.tag, index, Set(record.properties.map(\.key)))
    }
    let groups: [Int?: [Variant]] = Dictionary(grouping: objects.variants) { variant in
      let scores: [Int] = records.map { record in
        variant.fields.count { record.keys.contains($0.key) }
      }
      return scores.indices.max { scores[$0] < scores[$1] }
    }
    for (position, record) in records.enumerated() {
      guard let variants: [Variant] = groups[position] else { continue }
      visit(
        Profile(variants), as: record.index, at: path + record.tag.step(under: nil), known: nil)
    }
  }

  private mutating func visit(
    key: String, of objects: Profile, as type: ValueType, at owner: String, isEmbedded: Bool = false
  ) {
    let path: String = owner + JSONPath.step(key: key)
    update(path) { entry in
      entry.owner = owner
      entry.isRequired = !type.isOptional
      entry.presence += objects[key]?.count ?? 0
    }
    let place: ValueSet = objects[key]?.place ?? ValueSet()
    visit(isEmbedded ? place.unpacked ?? place : place, as: type, at: path)
  }

  private mutating func noteUnknownKeys(of objects: Profile, at owner: String, known: Set<String>) {
    for member in objects.members where !known.contains(member.key) {
      update(owner + JSONPath.step(key: member.key)) { entry in
        entry.owner = owner
        entry.presence += member.count
        entry.traits.formUnion(member.place.traits)
      }
    }
  }
}

extension Model {
  /// The types that a value may be read as: several for a union of JSON kinds, otherwise one.
  func options(of type: ValueType) -> [ValueType] {
    guard let index: Int = type.unwrapped.declaration, case .union(let union) = declarations[index]
    else { return [type.unwrapped] }
    switch union.form {
    case .untagged where union.isByKind:
      return union.cases.compactMap(\.payload) + (union.isOpen ? [.json] : [])
    case .scalar: return [.string]
    default: return [type.unwrapped]
    }
  }

  /// The row that a type is.
  func row(_ type: ValueType) -> Record? {
    guard let index: Int = type.declaration, case .record(let record) = declarations[index],
      record.isRow
    else { return nil }
    return record
  }
}
