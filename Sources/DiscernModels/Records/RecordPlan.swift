import DiscernJSON

/// What coders work out from a record's description, once for each thread.
@usableFromInline
final class RecordPlan {
  let description: _RecordDescription
  /// By number.
  let fields: [_RecordDescription.Field?]
  /// By number, the keys that need no more than a look-up, and those that are written at once.
  let readKeys: KeyTable
  let writtenKeys: KeyTable
  /// Those of `readKeys`, one pointer nearer.
  let readView: KeyTable.View

  /// By number.
  let rules: [FieldRules]
  /// The properties that have rules, without and with a decoder that is lenient throughout.
  let fieldsWithRules: FieldSet
  let fieldsWithLenientRules: FieldSet
  /// For a row, how many elements it may have.
  let rowLength: ClosedRange<Int>?

  /// Whether the keys that are read must be claimed.
  let needsClaims: Bool
  /// Whether reading takes more than opening an object.
  var isUnusual: Bool { needsClaims || rowLength != nil }
  /// Whether writing needs a `SharedObjectWriter`.
  let sharesObject: Bool
  /// Whether a flattened value may write a key that is there already.
  let flattenedMayCollide: Bool
  /// Whether a path goes through a key that also has a value of its own.
  let pathsMayCollide: Bool
  let hasPaths: Bool
  /// The keys and alternatives that are in the object itself, as no strategy has changed them.
  let ownNames: Set<String>
  /// By number, how to tell whether each optional flattened value is there.
  let presences: [Int: Presence]
  /// By number, for each of them, a record of the keys that would show it to be there.
  private(set) lazy var signRecords: [Int: RecordPlan] = presences.mapValues { presence in
    let record = _RecordDescription()
    for (number, sign) in presence.signs.enumerated() {
      let key = _Key(paths: [sign.path], isWireName: sign.isWireName)
      record.add(number, key, type: JSONValue.self, hasDefault: false)
    }
    return RecordPlan(record)
  }

  @inline(__always) static func of(_ type: any _Described.Type, _ caches: ThreadCaches)
    -> PlanReference<RecordPlan>
  {
    caches.plan(for: type) {
      guard case .record(let record) = type._modelDescription else { return RecordPlan(.init()) }
      return RecordPlan(record)
    }
  }

  init(_ record: _RecordDescription) {
    description = record
    var fields: [_RecordDescription.Field?] = Array(
      repeating: nil, count: (record.fields.map(\.number).max() ?? -1) + 1)
    for field in record.fields { fields[field.number] = field }
    self.fields = fields
    func table(where isQuick: (_Key) -> Bool) -> KeyTable {
      KeyTable(
        fields.map { field in
          guard let key: _Key = field?.key, isQuick(key) else { return nil }
          return key.writtenName.map { ($0, key.isWireName) }
        })
    }
    readKeys =
      record.rowStart == nil
      ? table { $0.paths.count == 1 }
      : KeyTable(indexes: fields.map { $0?.key.writtenPath.first?.index })
    readView = readKeys.view
    writtenKeys = table { _ in true }
    let rules: [FieldRules] = fields.map { $0.map(FieldRules.init) ?? FieldRules() }
    self.rules = rules
    fieldsWithRules = FieldSet(rules.indices.filter { rules[$0].apply(isLenient: false) })
    fieldsWithLenientRules = FieldSet(rules.indices.filter { rules[$0].apply(isLenient: true) })
    rowLength = record.rowLength

    let keys: [_Key] = record.fields.map(\.key)
    let paths: [_Key] = keys.filter { $0.writtenName == nil }
    ownNames = Set(keys.flatMap(\.paths).compactMap { $0.count == 1 ? $0.first?.key : nil })
    hasPaths = !paths.isEmpty
    pathsMayCollide =
      Footprint(keys: paths).mayCollide(
        with: Footprint(keys: keys.filter { $0.writtenName != nil }))
      || paths.contains { one in
        paths.contains { $0 != one && $0.writtenPath.starts(with: one.writtenPath) }
      }
    sharesObject = record.sharesObject

    let parts: [Footprint] =
      [Footprint(keys: keys)] + record.flattened.map { Footprint(of: _Description(of: $0.type)) }
    flattenedMayCollide = parts.indices.contains {
      parts[..<$0].contains(where: parts[$0].mayCollide)
    }
    let optionals = record.flattened.filter { isOptional($0.type) }
    needsClaims =
      record.hasExtras || record.unknownKeys != nil || !optionals.isEmpty
      || parts.contains { $0.needsClaims || $0.isOpaque }
    presences = Dictionary(
      optionals.map { ($0.number, Presence(ofFlattened: $0.number, in: record)) }
    ) { first, _ in first }
  }

  func key(_ number: Int) -> _Key { fields[number]?.key ?? .paths([]) }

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
}

extension _RecordDescription {
  /// Whether it has paths, flattened values or extras.
  var sharesObject: Bool {
    hasExtras || !flattened.isEmpty || fields.contains { $0.key.writtenName == nil }
  }
}
