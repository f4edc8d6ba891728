import DiscernJSON

/// The keys by which an optional flattened value shows that it is there.
struct Presence {
  struct Sign {
    let path: [_PathStep]
    var isWireName: Bool = true
    var allowsNull: Bool = true
    /// A tag counts even if a property of the record reads it too.
    var isTag: Bool = false
  }

  private(set) var signs: [Sign] = []
  /// Whether a key that nobody knows is a sign too.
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
    var others = Presence()
    others.add(record.fields)
    for (other, type, _) in record.flattened {
      _Description(of: type).walk(Self.parts) { other == number ? add($0) : others.add($0) }
    }
    (pathsOfOthers, hasOpaqueOthers) = (Set(others.signs.map(\.path)), others.isOpaque)
  }

  private init() {}

  /// The payloads behind a tag give no signs of their own.
  private static func parts(of description: _Description) -> [Any.Type] {
    guard case .union(let union) = description else { return description.typesInSameObject }
    return untaggedCases(of: union).compactMap(\.type)
  }

  private static func untaggedCases(of union: _UnionDescription) -> [_UnionDescription.Case] {
    guard union.sharesObjectWithPayloads else { return [] }
    return union.cases.filter { $0.tags.isEmpty || $0.tags.contains(.absent) }
  }

  private mutating func add(_ fields: [_RecordDescription.Field]) {
    signs += fields.flatMap { field in
      field.key.paths.map { Sign(path: $0, isWireName: field.key.isWireName) }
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
    if union.tagPath.isEmpty {
      takesAnyKey = takesAnyKey || union.hasOtherwise
    } else {
      signs.append(Sign(path: union.tagPath, isTag: true))
    }
    for element in Self.untaggedCases(of: union) { add(element.fields?.fields ?? []) }
    for element in union.cases where !union.sharesObjectWithPayloads {
      signs += element.tags.filter { union.tagPath.isEmpty || $0 == .absent }.map {
        Sign(
          path: union.contentPath(for: $0), isWireName: element.isWireName,
          allowsNull: element.type.map(isOptional) == true)
      }
    }
  }
}

extension _RecordReader {
  /// Reads a value from this same object. An optional is nil when none of its keys is there.
  @inlinable
  public mutating func flattened<Value: _DirectDecodable>(_ number: Int) throws -> Value {
    guard Value._absent == nil, !careful.mayContain(number) else { return try anyFlattened(number) }
    return try Value(_from: object.input)
  }

  /// Reads a value of any type from this same object.
  @_disfavoredOverload
  public mutating func flattened<Value: Decodable>(_ number: Int) throws -> Value {
    try anyFlattened(number)
  }

  @usableFromInline mutating func anyFlattened<Value: Decodable>(_ number: Int) throws -> Value {
    try listingFailures(of: number) { try $0.readFlattened(Value.self, number) }
  }

  mutating func readFlattened<Value: Decodable>(_: Value.Type, _ number: Int) throws -> Value {
    guard let absent: Value = absentValue(of: Value.self) else { return try object.input.decode() }
    return try flattened(number, unless: absent)
  }

  /// Throws the error of an optional flattened value, if nothing else has read one of its keys.
  @inlinable public func endFlattened() throws { if hasScratch { try settleDoubts() } }

  @usableFromInline func settleDoubts() throws {
    guard let marks: KeyMarks = object.input.marks else { return }
    for doubt in scratch?.doubts ?? [] where !doubt.members.allSatisfy(marks.isClaimed) {
      throw doubt.error
    }
  }

  private mutating func flattened<Value: Decodable>(_ number: Int, unless absent: Value) throws
    -> Value
  {
    guard let presence: Presence = plan.presences[number] else { return try object.input.decode() }
    if object.input.isUnfinished { return try unfinishedFlattened(presence) ?? absent }
    let hasSign: Bool =
      try presence.signs.contains(where: shows) || (presence.takesAnyKey && hasUnclaimedKey())
    guard hasSign || presence.isOpaque else { return absent }

    let trial = Trial(object.input)
    defer { trial.end() }
    let firstNote: Int = trial.marks.knownKeys.count
    let mode: ValueMode = trial.input.mode.explaining
    let result = Result<Value, any Error> {
      try trial.input.with(presence.isOpaque ? mode.notingKnownKeys : mode).decode()
    }
    let effects: Trial.Effects = trial.rollBack()
    let knownKeys = Array(trial.marks.knownKeys[firstNote...])
    if !object.input.mode.notesKnownKeys { trial.marks.knownKeys.removeSubrange(firstNote...) }
    lazy var knownNames = Result {
      try object.names().filter { name in knownKeys.contains { $0(name) } }
    }

    switch result {
    case .success(let value):
      guard
        try hasSign || effects.tally.hasMembers || knownKeys.isEmpty || !knownNames.get().isEmpty
      else { return absent }
      trial.replay(effects)
      return value
    case .failure(let error):
      var isMissingKey = false
      if case DecodingError.keyNotFound = error { isMissingKey = true }
      let shown: [Presence.Sign] = try presence.signs.filter(shows)
      guard !error.endsDecoding, presence.isModel || isMissingKey,
        !shown.contains(where: {
          $0.isTag || ($0.path.count > 1 && !presence.pathsOfOthers.contains($0.path))
        })
      else { throw error }
      // Reading its keys shows which of them nobody has claimed. A later value may still do so.
      var reader = try ObjectReader(trial.input)
      for sign in shown where sign.path.count == 1 {
        _ = try reader.member(at: sign.path, isWireName: sign.isWireName)
      }
      for name in try knownNames.get() { _ = try reader.member(name, isWireName: false) }
      let members: [Int] = trial.rollBack().tally.takenMembers
      madeScratch().doubts.append(
        (members + (presence.isModel ? [] : effects.tally.takenMembers), error))
      return absent
    }
  }

  /// The value, once a key that nothing else reads shows that it is there. Until then, any key of
  /// the object may turn out to be its own.
  private func unfinishedFlattened<Value: Decodable>(_ presence: Presence) throws -> Value? {
    let isThere: Bool = try presence.signs.contains { sign in
      let isOwn: Bool = !presence.hasOpaqueOthers && !presence.pathsOfOthers.contains(sign.path)
      return try (sign.isTag || isOwn) && ifReady { try shows(sign) } == true
    }
    if isThere {
      let value: Value = try object.input.decode()
      if Mirror(reflecting: value).children.count == 1 { return value }
    }
    object.input.claimAllKeys()
    return nil
  }

  private func shows(_ sign: Presence.Sign) throws -> Bool {
    var reader = try ObjectReader(object.input.with(object.input.mode.unmarked.quiet))
    do {
      guard let member: _Input = try reader.member(at: sign.path, isWireName: sign.isWireName)
      else { return false }
      return try sign.allowsNull || !member.isNull()
    } catch  where !error.endsDecoding {
      // Something else stands where the path needs an object, and reading the value says so.
      return true
    }
  }

  private func hasUnclaimedKey() throws -> Bool {
    let trial = Trial(object.input)
    defer { trial.end() }
    var reader = try ObjectReader(trial.input)
    var isFound = false
    try reader.forEachUnclaimed { _, _ in isFound = true }
    trial.rollBack()
    return isFound
  }
}
