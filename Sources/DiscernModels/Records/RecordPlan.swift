import DiscernJSON

/// How a record is read and written. Each thread works it out once from the record's description.
///
/// Its `table` reads and writes the properties that are only a key with a value. The others go
/// through `RecordReader` and `RecordWriter`. What concerns a property's own type is looked up when
/// that property is first met, since a type may hold itself.
final class RecordPlan {
  typealias Field = _RecordDescription.Field

  let description: _RecordDescription
  let table: FieldTable
  /// For a row, how many elements it may have.
  let rowLength: ClosedRange<Int>?
  /// The `@Flatten` properties, in the order of their declaration.
  let parts: [FlattenedPart]
  let extrasNumber: Int?

  /// Whether the record is nothing but properties in an object, when reading and when writing.
  let readsOnlyProperties: Bool
  let writesOnlyProperties: Bool
  /// Whether the keys that are read must be claimed, even if none is left over.
  let needsClaims: Bool
  /// Whether more than one of its parts could take the keys that are left over.
  let dividesKeys: Bool
  /// Whether a flattened value may write a key that is there already.
  let flattenedMayCollide: Bool
  /// Whether a path goes through a key that also has a value of its own.
  let pathsMayCollide: Bool
  let hasPaths: Bool
  /// Whether every property can be written from where it stands in a value.
  let hasOffsets: Bool

  private let caches: ThreadCaches
  /// By number, the index among the description's fields.
  private let indexes: [Int?]
  @exclusivity(unchecked) private var readers: [PropertyReader?]
  @exclusivity(unchecked) private var writers: [PropertyWriter?]

  /// The top-level keys of the properties, with their alternatives, before any key strategy.
  private(set) lazy var ownNames: Set<String> = Set(
    description.fields.flatMap(\.key.paths).compactMap { $0.count == 1 ? $0.first?.key : nil })

  /// The numbers of the properties that have a key, with paths that start alike next to each other.
  private(set) lazy var writingOrder: [Int] = Self.groupedByPath(description.fields).map(\.number)

  static func of(_ type: any _Described.Type, _ caches: ThreadCaches) -> PlanReference<RecordPlan> {
    caches.plan(for: type) { RecordPlan(type._modelDescription, caches) }
  }

  convenience init(_ description: _Description, _ caches: ThreadCaches) {
    guard case .record(let record) = description else {
      self.init(_RecordDescription(), caches)
      return
    }
    self.init(record, caches)
  }

  init(_ record: _RecordDescription, _ caches: ThreadCaches) {
    (description, self.caches) = (record, caches)
    let count: Int = (record.allFields.map(\.number).max() ?? -1) + 1
    var entries = Array(repeating: FieldTable.Field(type: Void.self, offset: 0), count: count)
    var indexes = [Int?](repeating: nil, count: count)
    for field in record.allFields { entries[field.number] = FieldTable.Field(field) }
    for (index, field) in record.fields.enumerated() { indexes[field.number] = index }
    (table, self.indexes) = (FieldTable(entries), indexes)
    hasOffsets = table.hasOffsets
    (readers, writers) = (Array(repeating: nil, count: count), Array(repeating: nil, count: count))
    (rowLength, extrasNumber) = (record.rowLength, record.extras?.number)
    parts = record.flattened.map { FlattenedPart($0, in: record, caches) }

    let keys: [_Key] = record.fields.map(\.key)
    let paths: [_Key] = record.rowStart == nil ? keys.filter { $0.writtenName == nil } : []
    hasPaths = !paths.isEmpty
    pathsMayCollide =
      hasPaths && Self.mayCollide(paths, with: keys.filter { $0.writtenName != nil })
    let footprints: [Footprint] =
      parts.isEmpty ? [] : [Footprint(keys: keys)] + parts.map(\.footprint)
    flattenedMayCollide = footprints.indices.contains {
      footprints[..<$0].contains(where: footprints[$0].mayCollide)
    }
    dividesKeys =
      parts.count + (record.hasExtras ? 1 : 0) > 1 && footprints.contains(where: \.takesLeftovers)
    needsClaims =
      dividesKeys || record.unknownKeys != nil || parts.contains { $0.identifiers != nil }
      || footprints.contains { $0.needsClaims || $0.isOpaque }
      || (record.hasExtras && (!parts.isEmpty || keys.contains { !$0.isSingleKey }))
    readsOnlyProperties = rowLength == nil && !needsClaims && parts.isEmpty && !record.hasExtras
    writesOnlyProperties = rowLength == nil && !record.sharesObject
  }

  /// The reader of a property that has a key or an index, or nil for another number.
  func reader(of number: Int) -> PropertyReader? { readers[number] ?? makeReader(of: number) }

  @inline(never) private func makeReader(of number: Int) -> PropertyReader? {
    let made: PropertyReader? = indexes[number].map {
      PropertyReader(description.fields[$0], in: table, caches)
    }
    readers[number] = made
    return made
  }

  /// The writer of a property that has a key or an index, or nil for another number.
  func writer(of number: Int) -> PropertyWriter? { writers[number] ?? makeWriter(of: number) }

  @inline(never) private func makeWriter(of number: Int) -> PropertyWriter? {
    let made: PropertyWriter? = indexes[number].flatMap {
      PropertyWriter(description.fields[$0], in: table, caches)
    }
    writers[number] = made
    return made
  }

  /// The places that the record's properties are read from, as `output` spells them.
  func ownedPaths(in output: _Output) -> [[_PathStep]] {
    description.fields.flatMap { field -> [[_PathStep]] in
      guard !field.key.isWireName, let name: String = field.key.writtenName else {
        return field.key.paths
      }
      let wireName: String = output.wireName(for: PathKey(stringValue: name))
      // Under the snake case strategies `imageURL` is not read from `image_url`, so that is not its key.
      let isLost: Bool =
        wireName != name && wireName == KeyCase.toSnakeCase(name)
        && KeyCase.fromSnakeCase(wireName) != name
      return isLost ? [] : [[.key(wireName)]]
    }
  }

  private static func mayCollide(_ paths: [_Key], with others: [_Key]) -> Bool {
    Footprint(keys: paths).mayCollide(with: Footprint(keys: others))
      || paths.contains { one in
        paths.contains { $0 != one && $0.writtenPath.starts(with: one.writtenPath) }
      }
  }

  /// Orders the fields so that each nested object is written in one go: `a.x, b, a.y` becomes
  /// `a.x, a.y, b`. Indexes of an array are sorted.
  private static func groupedByPath(_ fields: [Field], depth: Int = 0) -> [Field] {
    guard fields.count > 1 else { return fields }
    var steps: [_PathStep?] = []
    var groups: [_PathStep?: [Field]] = [:]
    for field in fields {
      let step: _PathStep? = field.key.writtenPath.dropFirst(depth).first
      if groups[step] == nil { steps.append(step) }
      groups[step, default: []].append(field)
    }
    var indexes: ArraySlice<Int> = steps.compactMap { $0?.index }.sorted()[...]
    steps = steps.map { $0?.index == nil ? $0 : indexes.popFirst().map(_PathStep.index) }
    return steps.flatMap { step in
      step == nil ? groups[step] ?? [] : groupedByPath(groups[step] ?? [], depth: depth + 1)
    }
  }
}

extension FieldTable.Field {
  fileprivate init(_ field: _RecordDescription.Field) {
    self.init(type: field.type, offset: field.offset)
    key = field.key.writtenName.map { ($0, field.key.isWireName) }
    (isMember, isReadByKey) = (!field.key.paths.isEmpty, field.key.isSingleKey)
    hasRules = !field.isFoundByWalk || !field.isRead || field.checks != nil
    (hasDefault, keepsNull) = (field.hasDefault, field.keepsNull)
  }
}
