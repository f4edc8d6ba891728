import DiscernJSON

/// `values` is the address that the table's offsets count from.
extension RecordPlan {
  /// Writes the record into its place, which may be an object that others have begun.
  func write(_ values: UnsafeRawPointer, to output: __shared _Output) throws {
    writesOnlyProperties
      ? try writeProperties(values, to: output, shared: nil) : try writeUnusual(values, to: output)
  }

  /// Writes the record behind a key or comma of Discern's writer.
  @inline(__always) func append(_ values: UnsafeRawPointer, to output: __shared _Output) throws {
    guard writesOnlyProperties else {
      return try output.asOpenValue { try write(values, to: output) }
    }
    let next: Int = try table.appendObject(of: values, to: output)
    guard next < table.count else { return }
    try resume(from: next, of: values, in: output, shared: nil)
    try output.editor?.closeChild(keepingEmpty: true)
  }

  /// Begins the object or goes on with it, and writes the properties that have a key.
  @inline(__always) private func writeProperties(
    _ values: UnsafeRawPointer, to output: __shared _Output, shared: SharedObjectWriter?
  ) throws {
    let note: Note = .record(PlanReference(self))
    var next = 0
    if let editor: ObjectEditor = output.editor {
      if hasPaths {
        try editor.beginObject(note: note.stored)
      } else {
        next = try table.writeObject(of: values, with: editor, note: note.stored)
      }
    } else {
      try output.beginObject()
      output.note(note)
    }
    if next < table.count { try resume(from: next, of: values, in: output, shared: shared) }
  }

  @inline(never) private func resume(
    from first: Int, of values: UnsafeRawPointer, in output: _Output, shared: SharedObjectWriter?
  ) throws {
    var writer = RecordWriter(self, values, output, shared: shared)
    try writer.writeProperties(from: first)
  }

  @inline(never) private func writeUnusual(_ values: UnsafeRawPointer, to place: _Output) throws {
    guard rowLength == nil else {
      try place.beginArray()
      return try writeElements(values, to: place)
    }
    var output: _Output = place
    let shared = try SharedObjectWriter(&output)
    try writeProperties(values, to: output, shared: shared)
    for index in parts.indices {
      try PlanReference(parts[index]).read { try flatten($0, of: values, in: output, by: shared) }
    }
    if let extrasNumber {
      try (values + table.offset(of: extrasNumber)).lend(as: [String: JSONValue].self) {
        if !$0.isEmpty { try write(extras: $0, in: output, by: shared) }
      }
    }
    try shared.finish(output)
  }

  /// Writes a value's members into this same object. What is there already wins over them.
  private func flatten(
    _ part: FlattenedPart, of values: UnsafeRawPointer, in output: __shared _Output,
    by shared: SharedObjectWriter
  ) throws {
    guard let encoder: PlanReference<_ValueEncoder> = part.encoder else { return }
    let (start, value): (Int, UnsafeRawPointer) = (
      output.memberCount, values + table.offset(of: part.field.number)
    )
    guard !encoder.read({ $0.isNil(at: value) }) else {
      // A nil part still owns its keys. Otherwise an `@Otherwise` would write its old copy of them.
      if let record: RecordPlan = part.keyRecord { output.note(.record(PlanReference(record))) }
      return
    }
    try encoder.read { try $0.encode(at: value, to: output) }
    if flattenedMayCollide || output.hasCustomKeyStrategy {
      try shared.merge(from: start, in: output, winner: .earlier)
    }
  }

  /// Writes what nothing else has written and no property reads, in the order of the keys.
  @inline(never) private func write(
    extras: [String: JSONValue], in output: _Output, by shared: SharedObjectWriter
  ) throws {
    let start: Int = output.memberCount
    let names: Set<String> =
      output.convertsKeys
      ? Set(ownedPaths(in: output).compactMap { $0.count == 1 ? $0.first?.key : nil }) : ownNames
    var members: [Draft.Child] = extras.filter { !names.contains($0.key) }
      .sorted { $0.key < $1.key }.map { ($0, $1) }
    for field in description.fields where !field.key.isSingleKey {
      for path in field.key.paths { members = try members.removing(path[...], in: output) }
    }
    try output.append(members)
    try shared.merge(from: start, in: output, winner: .earlier)
  }
}

/// Writes what a record's table leaves to it: paths, overloads, and all properties in another
/// encoder.
private struct RecordWriter {
  /// In a class, since a container's size is unknown at compile time, which would make this slow.
  private final class ContainerBox {
    let container: KeyedEncodingContainer<PathKey>

    init(_ container: KeyedEncodingContainer<PathKey>) { self.container = container }
  }

  private let plan: RecordPlan
  private let values: UnsafeRawPointer
  /// The record's object, or the innermost open step of a path.
  private var output: _Output
  private let keys: KeyTable.View
  private let shared: SharedObjectWriter?
  /// The path that was written last, and how many of its steps are open.
  private var lastPath: [_PathStep] = []
  private var openStepCount: Int = 0
  /// The path of the last array element that was `Patch.absent`, for which null would be wrong.
  private var absentElement: [_PathStep]?
  private var box: ContainerBox?

  @inline(__always) init(
    _ plan: RecordPlan, _ values: UnsafeRawPointer, _ output: _Output, shared: SharedObjectWriter?
  ) {
    (self.plan, self.values, self.output, self.shared) = (plan, values, output, shared)
    keys = output.editor?.view(of: plan.table.keys) ?? plan.table.keys.view
  }

  mutating func writeProperties(from first: Int) throws {
    guard !plan.hasPaths else {
      for number in plan.writingOrder { try write(number) }
      try closeSteps(keeping: 0)
      if pathsMayCollide { try shared?.mergeEachMember(in: output) }
      return
    }
    var number: Int = first
    while true {
      number = try plan.table.write(from: number, of: values, keys: keys, to: output)
      guard number < plan.table.count else { return }
      try write(number)
      number += 1
    }
  }

  /// Writes a property. Nil is left out, unless a missing key would read back as a default.
  private mutating func write(_ number: Int) throws {
    guard let property: PropertyWriter = plan.writer(of: number) else { return }
    let (encoder, value): (_ValueEncoder, UnsafeRawPointer) = (
      property.encoder.value, values + property.offset
    )
    let isNil: Bool = encoder.isNil(at: value)
    // A call that is not for an optional gets no nil: the macro could not see that the type is one.
    if let call: EncodingCall = property.call,
      !isNil || (call.isOptional && !property.field.keepsNull)
    {
      return try write(property, by: call)
    }
    if isNil && !(property.field.keepsNull && encoder.writesNilAsNull) {
      let path: [_PathStep] = property.field.key.writtenPath
      if path.last?.index != nil && !encoder.writesNilAsNull { absentElement = path }
      return
    }
    if openStepCount == 0, let place: _Output = try output.beginMember(number, in: keys) {
      return try encoder.write(at: value, to: place)
    }
    try writeByPath(property.type, at: value, under: property.field.key)
  }

  private mutating func writeByPath<Value: Encodable>(
    _: Value.Type, at value: UnsafeRawPointer, under key: _Key
  ) throws {
    guard let last: _PathStep = key.writtenPath.last else { return }
    try openSteps(to: key.writtenPath)
    try value.lend(as: Value.self) { [output] in
      try output.encode($0, at: last, isWireName: key.isWireName)
    }
  }

  @inline(never) private mutating func write(_ property: PropertyWriter, by call: EncodingCall)
    throws
  {
    let (key, value): (_Key, UnsafeRawPointer) = (property.field.key, values + property.offset)
    try openSteps(to: key.writtenPath)
    guard let name: String = key.writtenPath.last?.key, var container = cachedContainer() else {
      return
    }
    func run() throws { try call.run(&container, PathKey(name, isWireName: key.isWireName), value) }
    guard let memo: RawValueMemo = property.memo else { return try run() }
    try memo.learn(writing: value, as: property.field.number, in: keys, to: output, run)
  }

  /// A keyed container for the innermost open object.
  private mutating func cachedContainer() -> KeyedEncodingContainer<PathKey>? {
    guard openStepCount == 0 else { return output.container() }
    if box == nil { box = output.container().map(ContainerBox.init) }
    return box?.container
  }

  // MARK: - Paths

  private var pathsMayCollide: Bool { plan.pathsMayCollide || output.hasCustomKeyStrategy }

  /// Makes the object or array that holds a property the innermost open one.
  private mutating func openSteps(to path: [_PathStep]) throws {
    guard path.count > 1 || openStepCount > 0 else { return }
    if let absent: [_PathStep] = absentElement, path.count >= absent.count,
      path.starts(with: absent.dropLast())
    {
      throw output.failure(
        "\(absent.phrase) is Patch.absent, but only the end of an array can be left out")
    }
    // Paths that may collide are written apart, and merged when all are there.
    let open: ArraySlice<_PathStep> = pathsMayCollide ? [] : lastPath.prefix(openStepCount)
    try closeSteps(keeping: zip(open, path.dropLast()).prefix { $0 == $1 }.count)
    lastPath = path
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
}
