import DiscernJSON

extension RecordPlan {
  /// Fills the slot of each property that is read, unless its default stands. If it throws, all
  /// slots are empty.
  @inline(__always) func fill(_ fields: _Fields, from input: __shared _Input) throws {
    do {
      guard readsOnlyProperties, input.mode.readsPlainly else {
        return try readUnusual(input, into: fields)
      }
      let next: Int? = try table.walkAndRead(input, into: fields)
      guard next != table.count else { return }
      try readProperties(from: next ?? 0, of: input, into: fields, isWalked: next != nil)
    } catch {
      table.clear(fields)
      throw error
    }
  }

  /// Not inlined, since a `RecordReader` would enlarge the stack frame of every recursive record.
  @inline(never) private func readProperties(
    from first: Int, of input: __shared _Input, into fields: _Fields, isWalked: Bool
  ) throws {
    var reader = try RecordReader(self, input, fields, isWalked: isWalked)
    try reader.readProperties(from: first)
  }

  @inline(never) private func readUnusual(_ input: __shared _Input, into fields: _Fields) throws {
    var object: _Input = input
    let walk: FieldTable.Walk
    if let rowLength {
      try input.requireRow(of: rowLength)
      walk = try table.walk(row: input, from: description.rowStart ?? 0, into: fields)
    } else {
      if input.isTraced { input.traceLookups(ofRecord: description) }
      if input.mode.notesKnownKeys { input.marks?.knownKeys.append(ownNames.contains) }
      walk = try table.walk(input, into: fields)
      if needsClaims || input.mode.notesKnownKeys || (extrasNumber != nil && walk.mayLeaveMembers) {
        object = input.claimingKeys()
      }
      if dividesKeys { object = object.with(object.mode.dividingKeys) }
      if walk.isDone, object.mode.marksKeys { table.markMembers(of: object, in: fields) }
    }
    var reader = try RecordReader(self, object, fields, isWalked: walk.isDone)
    let failures: Int = object.mode.listsFailures ? object.failureCount : 0
    try reader.readProperties(from: 0)
    if !parts.isEmpty { try reader.readParts() }
    guard object.mode.listsFailures else {
      return try reader.readRest(hasAny: walk.mayLeaveMembers)
    }
    try object.listingFailure { _ in try reader.readRest(hasAny: walk.mayLeaveMembers) }
    try object.throwIfFailed(since: failures)
  }
}

extension FieldTable.Walk {
  fileprivate var isDone: Bool { if case .impossible = self { false } else { true } }
  fileprivate var mayLeaveMembers: Bool { if case .allOwned = self { false } else { true } }
}

/// Reads what a record's table leaves to it: paths, rules, overloads, flattened values and extras, and
/// all properties of a value that could not be walked.
struct RecordReader {
  /// State that few records need. It is a class because a container's size is unknown at compile time,
  /// which would make the reader slow to copy.
  final class Scratch {
    var container: KeyedDecodingContainer<PathKey>?
    /// The errors of optional flattened values, with the members that made each seem present. An error
    /// is thrown at the end, unless other parts have claimed all of those members.
    var deferredErrors: [(members: [Int], error: any Error)] = []
  }

  let plan: RecordPlan
  let input: _Input
  let fields: _Fields
  /// Whether the table has walked the value, so that `fields` knows where each simple property is.
  private let isWalked: Bool
  private var object: ObjectReader?
  private(set) var scratch: Scratch?

  @inline(__always)
  init(_ plan: RecordPlan, _ input: __shared _Input, _ fields: _Fields, isWalked: Bool) throws {
    (self.plan, self.input, self.fields, self.isWalked) = (plan, input, fields, isWalked)
    if !isWalked { try open() }
  }

  @inline(never) private mutating func open() throws {
    object = plan.rowLength == nil ? try ObjectReader(input) : ObjectReader(array: input)
  }

  mutating func madeScratch() -> Scratch {
    let made: Scratch = scratch ?? Scratch()
    scratch = made
    return made
  }

  @inline(__always) mutating func readProperties(from first: Int) throws {
    let usesTable: Bool = isWalked && !input.mode.listsFailures
    var number: Int = first
    while true {
      if usesTable { number = try plan.table.read(from: number, of: input, into: fields) }
      guard number < plan.table.count else { return }
      if let property: PropertyReader = plan.reader(of: number) {
        if input.mode.listsFailures {
          try listFailure(of: property)
        } else if property.decoder != nil || input.mode.marksKeys {
          try read(property, from: member(of: property))
        }
      }
      number += 1
    }
  }

  /// Puts the members that nothing has read into `@Extras`, or reports or rejects them.
  mutating func readRest(hasAny: Bool) throws {
    if scratch != nil { try throwDeferredErrors() }
    if let number: Int = plan.extrasNumber, plan.description.extras?.isRead == true {
      let isOwner: Bool = hasAny && !input.mode.reservesLeftovers
      let members: [JSONValue.Member] = isOwner ? try Leftovers.take(from: input) : []
      fields.put(extras: members.isEmpty ? [:] : Dictionary(members) { first, _ in first }, number)
    }
    if let policy: DiscernDecoder.UnknownKeys = plan.description.unknownKeys {
      try input.settleUnreadKeys(policy)
    }
  }

  // MARK: - One property

  @inline(never) private mutating func member(of property: PropertyReader) throws -> _Input? {
    if isWalked, property.field.isFoundByWalk {
      return plan.table.member(property.field.number, of: input, in: fields)
    }
    if object == nil { try open() }
    let (key, isLenient): (_Key, Bool) = (property.field.key, property.rules.isLenient)
    return key.paths.count > 1 && input.isUnfinished
      ? try object?.member(ofUnfinished: key, isLenient: isLenient)
      : try object?.member(for: key, isLenient: isLenient)
  }

  @inline(never) private mutating func listFailure(of property: PropertyReader) throws {
    guard property.decoder != nil || input.mode.marksKeys else { return }
    do {
      guard let member: _Input = try member(of: property) else {
        return try read(property, from: nil)
      }
      try member.listingFailure { try read(property, from: $0) }
    } catch {
      try input.list(error)
    }
  }

  @inline(__always) private mutating func read(_ property: PropertyReader, from member: _Input?)
    throws
  {
    // A constant is not read, but its key and the keys inside its value do not count as unknown.
    guard property.decoder != nil else { return member?.exemptKeys() ?? () }
    if property.call != nil, try readThroughContainer(property, from: member) { return }
    guard let member else { return try readAbsent(property) }
    if property.field.hasDefault, !property.hasAbsentValue, try member.isNull() { return }
    guard !member.isUnfinished else { return try read(property, fromUnfinished: member) }
    guard !property.rules.apply(to: member) else { return try readByRules(property, from: member) }
    try decode(property, from: member)
  }

  @inline(__always) private func decode(_ property: PropertyReader, from member: _Input) throws {
    try fields.fill(property.field.number) { target in
      try property.decoder?.read { try $0.decode(member, into: target) } != nil
    }
  }

  @inline(never) func readByRules(_ property: PropertyReader, from member: _Input) throws {
    func read<Value: Decodable>(_: Value.Type) throws -> Bool {
      guard let value: Value = try property.rules.read(member) else { return false }
      fields.put(value, property.field.number)
      return true
    }
    if let type: any Decodable.Type = property.field.decodable, try read(type) { return }
    try readAbsent(property)
  }

  @inline(never) private func readAbsent(_ property: PropertyReader) throws {
    guard !fillAsAbsent(property) else { return }
    let error: any Error = try missing(property.field.key)
    guard error is NotReady, let placeholder: _Input = input.placeholder else { throw error }
    try decode(property, from: placeholder)
  }

  /// Leaves a property its default, or gives it nil. It gives false if the property is required.
  func fillAsAbsent(_ property: PropertyReader) -> Bool {
    property.field.hasDefault
      || fields.fill(property.field.number) { property.decoder?.value.storeAbsent(in: $0) == true }
  }

  private func missing(_ key: _Key) throws -> any Error {
    if key.paths.count > 1, input.isUnfinished { return NotReady() }
    guard !key.isWireName, let name: String = key.writtenName else {
      return try input.missing(key.writtenPath)
    }
    return input.missing(PathKey(stringValue: name))
  }

  // MARK: - Overloads of the keyed containers

  /// Reads a property as synthesized `Codable` would, or gives false if the usual rules apply to it.
  @inline(never)
  private mutating func readThroughContainer(_ property: PropertyReader, from member: _Input?)
    throws -> Bool
  {
    guard let call: DecodingCall = property.call else { return false }
    // The macro could not see that the type is an optional, whose key may be missing.
    if !call.isOptional, property.hasAbsentValue { return false }
    guard property.field.hasDefault else {
      try fill(property, from: member, by: call)
      return true
    }
    guard let member else { return true }
    if let wrapped: Any.Type = property.field.wrappedType {
      if try member.isNull(), !_Description(of: wrapped).takesNull { return true }
    } else if !call.isOptional {
      if try member.isNull() {
        guard !input.isUnfinished, tellsNullFromAbsent(property, by: call) else { return true }
      } else if member.mode.isLenient, member.isEmptyString {
        return false
      }
    }
    _ = try ifReady { try fill(property, from: member, by: call) }
    return true
  }

  /// Whether the overload accepts a missing key, and so may give null a meaning of its own. An error
  /// here only means that it does not.
  private func tellsNullFromAbsent(_ property: PropertyReader, by call: DecodingCall) -> Bool {
    defer { fields.clear(property.field.number) }
    return
      (try? fields.fill(property.field.number) { try run(call, for: property, on: nil, into: $0) })
      == true
  }

  private mutating func fill(
    _ property: PropertyReader, from member: _Input?, by call: DecodingCall
  )
    throws
  {
    let number: Int = property.field.number
    if let memo: RawValueMemo = property.memo, isWalked {
      try fields.fill(number) { target in
        try memo.learn(from: member, of: input, into: target) {
          _ = try run(call, for: property, on: member, into: target)
        }
        return true
      }
    } else if property.field.key.isSingleKey, let name: String = property.field.key.writtenName,
      let container = scratch?.container ?? input.plainContainer
    {
      madeScratch().container = container
      try fields.fill(number) {
        try call.run(container, PathKey(name), $0)
        return true
      }
    } else {
      try fields.fill(number) { try run(call, for: property, on: member, into: $0) }
    }
    guard let member, let checks: CheckList = property.field.checks else { return }
    do {
      try checks.run(at: fields.address(of: number), of: property.field.type, from: member)
    } catch {
      fields.clear(number)
      throw error
    }
  }

  /// Runs the call on a container that has `member` under the property's key.
  private func run(
    _ call: DecodingCall, for property: PropertyReader, on member: _Input?,
    into target: UnsafeMutableRawPointer
  ) throws -> Bool {
    let key: PathKey = property.field.key.writtenPath.last?.codingKey ?? PathKey("")
    let container: KeyedDecodingContainer<PathKey> = input.container(
      holding: member, forKey: key, showsOthers: isWalked && property.field.key.isSingleKey)
    do {
      try call.run(container, key, target)
      return true
    } catch DecodingError.keyNotFound where member == nil {
      throw try missing(property.field.key)
    }
  }
}

extension _Input {
  /// Throws unless the value is an array of this length.
  func requireRow(of length: ClosedRange<Int>) throws {
    let count: Int = try elementCount()
    try requireFinishedIfDroppable()
    guard !length.contains(count), !(isUnfinished && count < length.lowerBound) else { return }
    let least: String = length.count == 1 ? "" : "\(length.lowerBound) to "
    throw failure(
      "the row is too \(count < length.lowerBound ? "short" : "long"): expected "
        + "\(least)\(length.upperBound) element\(length == 1...1 ? "" : "s"), found \(count)")
  }
}
