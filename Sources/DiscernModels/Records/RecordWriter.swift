import DiscernJSON

/// Writes the properties of a record into one object, each by its number. For generated code.
///
/// The record's own properties come first, with paths that start alike next to each other. Then
/// come flattened values, then extras.
public struct _RecordWriter {
  /// In a class, since a container's size is unknown at compile time, which would make this slow.
  private final class ContainerBox {
    let container: KeyedEncodingContainer<PathKey>

    init(_ container: KeyedEncodingContainer<PathKey>) { self.container = container }
  }

  /// The record's object, or the innermost open step of a path.
  @usableFromInline var output: _Output
  @usableFromInline let keys: KeyTable.View
  /// How many steps of the path of `lastPath` are open.
  @usableFromInline var openStepCount: Int = 0
  @usableFromInline let shared: SharedObjectWriter?
  private let planReference: PlanReference<RecordPlan>
  private var lastPath: Int = 0
  /// The last element of an array that was left out, and for which null cannot stand.
  private var absentElement: Int?
  private var hasEndedOwnFields: Bool = false
  private var box: ContainerBox?

  var plan: RecordPlan { planReference.value }

  /// Writes a property. Nil is left out, unless a missing key would read back as a default.
  @inlinable @inline(never)
  public mutating func encode<Value: _DirectEncodable>(
    _ value: Value, _ number: Int, keepingNull: Bool = false
  ) throws {
    if value._isNil && !(keepingNull && Value._writesNilAsNull) {
      if shared != nil && !Value._writesNilAsNull { noteAbsent(number) }
      return
    }
    if openStepCount == 0, let place: _Output = try output.beginMember(number, in: keys) {
      try value._append(to: place)
    } else {
      try encodeByPath(value, number)
    }
  }

  /// Writes a property of any type.
  public mutating func encode<Value: Encodable>(
    _ value: Value, _ number: Int, keepingNull: Bool = false
  ) throws {
    if !keepingNull && encodesAsNil(value) { return }
    if openStepCount == 0, let place: _Output = try output.beginMember(number, in: keys) {
      try place.append(value)
    } else {
      try encodeByPath(value, number)
    }
  }

  /// Makes the compiler say what is missing, where it would only list the overloads.
  @available(*, unavailable, message: "the type of this property or label must be Encodable")
  public mutating func encode<Value>(_ value: Value, _ number: Int, keepingNull: Bool = false)
    throws
  {}

  /// Writes a value's members into this same object. What is there already wins over them.
  @inlinable public mutating func flatten<Value: _DirectEncodable>(_ value: Value, _ number: Int)
    throws
  {
    let start: Int = try beginPart()
    guard !value._isNil else { return noteNil(number) }
    try value._encode(to: output)
    try endFlattened(from: start)
  }

  /// Writes the members of a value of any type into this same object.
  public mutating func flatten<Value: Encodable>(_ value: Value, _ number: Int) throws {
    let start: Int = try beginPart()
    guard !encodesAsNil(value) else { return noteNil(number) }
    try output.encode(value)
    try endFlattened(from: start)
  }

  /// Writes the members that nothing else has written and no property reads, in the order of their keys.
  public mutating func extras(_ extras: [String: JSONValue]) throws {
    guard !extras.isEmpty else { return }
    let start: Int = try beginPart()
    let ownNames: Set<String> =
      output.convertsKeys
      ? Set(plan.ownedPaths(in: output).compactMap { $0.count == 1 ? $0.first?.key : nil })
      : plan.ownNames
    for (key, value) in extras.sorted(by: { $0.key < $1.key }) where !ownNames.contains(key) {
      try output.encode(value, forKey: key)
    }
    try shared?.merge(from: start, in: output, winner: .earlier)
  }

  /// Ends the record.
  @inlinable public mutating func finish() throws { if shared != nil { try finishShared() } }

  @usableFromInline mutating func finishShared() throws {
    try endOwnFields()
    try shared?.finish(output)
  }

  @usableFromInline mutating func beginPart() throws -> Int {
    try endOwnFields()
    return output.memberCount
  }

  @usableFromInline func endFlattened(from start: Int) throws {
    if planReference.read(\.flattenedMayCollide) || output.hasCustomKeyStrategy {
      try shared?.merge(from: start, in: output, winner: .earlier)
    }
  }

  /// A flattened value that is nil still owns its keys, so that a kept copy does not bring it back.
  @usableFromInline func noteNil(_ number: Int) {
    if let record: RecordPlan = plan.signRecords[number] {
      output.note(.record(PlanReference(record)))
    }
  }

  // MARK: - Paths

  @usableFromInline mutating func encodeByPath<Value: Encodable>(_ value: Value, _ number: Int)
    throws
  {
    let key: _Key = plan.key(number)
    guard let last: _PathStep = key.writtenPath.last else { return }
    try openSteps(to: number)
    try output.encode(value, at: last, isWireName: key.isWireName)
  }

  @usableFromInline mutating func noteAbsent(_ number: Int) {
    if plan.key(number).writtenPath.last?.index != nil { absentElement = number }
  }

  private var pathsMayCollide: Bool {
    plan.pathsMayCollide || (plan.hasPaths && output.hasCustomKeyStrategy)
  }

  /// Makes the object or array that holds a property the innermost open one.
  mutating func openSteps(to number: Int) throws {
    let path: [_PathStep] = plan.key(number).writtenPath
    guard path.count > 1 || openStepCount > 0 else { return }
    if let absent: [_PathStep] = absentElement.map({ plan.key($0).writtenPath }),
      path.count >= absent.count, path.starts(with: absent.dropLast())
    {
      throw output.failure(
        "\(absent.phrase) is Patch.absent, but only the end of an array can be left out")
    }
    // Paths that may collide are written apart, and merged when all are there.
    let open = pathsMayCollide ? [] : plan.key(lastPath).writtenPath.prefix(openStepCount)
    try closeSteps(keeping: zip(open, path.dropLast()).prefix { $0 == $1 }.count)
    lastPath = number
    while openStepCount < path.count - 1 {
      output = try output.opening(path[openStepCount], as: path[openStepCount + 1].parentShape)
      openStepCount += 1
    }
  }

  private mutating func closeSteps(keeping count: Int) throws {
    while openStepCount > count {
      output = try output.closing(keepingEmpty: false)
      openStepCount -= 1
    }
  }

  @inline(__always) private mutating func endOwnFields() throws {
    guard !hasEndedOwnFields else { return }
    hasEndedOwnFields = true
    guard planReference.read(\.hasPaths) else { return }
    try closeSteps(keeping: 0)
    if pathsMayCollide { try shared?.mergeEachMember(in: output) }
  }

  /// A keyed container for the innermost open object.
  mutating func cachedContainer() -> KeyedEncodingContainer<PathKey>? {
    guard openStepCount == 0 else { return output.container() }
    if box == nil { box = output.container().map(ContainerBox.init) }
    return box?.container
  }
}

// These call the memberwise initializer, since one that sets each property ends by copying them all.
extension _RecordWriter {
  /// Begins the object of the record `type` at `output`.
  public init(_ output: __shared _Output, _ type: any _Described.Type) throws {
    try self.init(output, plan: RecordPlan.of(type, output.caches))
  }

  @inline(__always) init(_ place: __shared _Output, plan: PlanReference<RecordPlan>) throws {
    guard let editor: ObjectEditor = place.editor, !plan.read(\.sharesObject)
    else {
      try self.init(sharedOrForeign: place, plan: plan)
      return
    }
    let keys: KeyTable.View = try plan.read {
      try editor.beginObject(with: $0.writtenKeys, note: Note.record(plan).stored)
    }
    self.init(output: place, keys: keys, shared: nil, planReference: plan)
  }

  @inline(never) private init(
    sharedOrForeign place: __shared _Output, plan: PlanReference<RecordPlan>
  )
    throws
  {
    var output: _Output = place
    let shared: SharedObjectWriter? =
      plan.read(\.sharesObject) ? try SharedObjectWriter(&output) : nil
    let keys: KeyTable.View = try plan.read {
      if let editor: ObjectEditor = output.editor {
        return try editor.beginObject(with: $0.writtenKeys, note: Note.record(plan).stored)
      }
      try output.beginObject()
      output.note(.record(plan))
      return $0.writtenKeys.view
    }
    self.init(output: output, keys: keys, shared: shared, planReference: plan)
  }

  private init(
    output: _Output, keys: KeyTable.View, shared: SharedObjectWriter?,
    planReference: PlanReference<RecordPlan>
  ) {
    self.output = output
    self.keys = keys
    self.shared = shared
    self.planReference = planReference
  }
}
