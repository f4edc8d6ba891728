import DiscernJSON

/// Reads the properties of a record from one object or row, each by its number. For generated code.
///
/// A property may be asked for only once. Overloads for `_DirectDecodable` let the compiler call a
/// property's reader with no look-up.
public struct _RecordReader {
  /// Calls `decode` on a keyed container, so that a program's overloads for a type apply.
  public typealias Overload<Value, Result> = (
    KeyedDecodingContainer<_PathKey>, Value.Type, _OverloadKey
  ) throws -> Result

  /// What only some records need.
  final class Scratch {
    var container: KeyedDecodingContainer<PathKey>?
    /// The optional flattened values that did not decode, with the members that they knew.
    var doubts: [(members: [Int], error: any Error)] = []
    /// While failures are listed, the properties that have been read.
    var done: Set<Int> = []
  }

  @usableFromInline var object: ObjectReader
  @usableFromInline let keys: KeyTable.View
  /// The properties that take more than decoding their type.
  @usableFromInline let careful: FieldSet
  @usableFromInline let planReference: PlanReference<RecordPlan>

  var scratch: Scratch? { object.attachment.map { unsafeDowncast($0, to: Scratch.self) } }
  @usableFromInline var hasScratch: Bool { object.attachment != nil }

  var plan: RecordPlan { planReference.value }

  /// Reads a property. A missing key is an error, unless the type is optional.
  @inlinable @inline(never)
  public mutating func decode<Value: _DirectDecodable>(_ number: Int) throws -> Value {
    switch object.find(number, in: keys) {
    case .found(let value):
      guard _slowPath(careful.mayContain(number)) else { return try Value(_from: _Input(value)) }
      return try decodeByRules(number, from: _Input(value))
    case .absent: if let absent: Value = Value._absent { return absent }
    case .undecided: break
    }
    return try decodeDirectlyByPath(number)
  }

  /// Reads a property of any type.
  @_disfavoredOverload
  public mutating func decode<Value: Decodable>(_ number: Int) throws -> Value {
    guard !careful.mayContain(number) else { return try decodeByPath(number) }
    guard let member: _Input = try member(number) else { return try absent(number) }
    return try member.decode()
  }

  /// Makes the compiler ask for `Decodable`, where it would ask for `_DirectDecodable`.
  @available(*, unavailable, message: "the type of this property or label must be Decodable")
  public mutating func decode<Value>(_ number: Int) throws -> Value { fatalError() }

  /// Reads a property that has a default, which stands when the key is absent or null. A type
  /// that has a value for a missing key, such as an optional, reads the null itself.
  @inlinable @inline(never)
  public mutating func update<Value: _DirectDecodable>(_ value: inout Value, _ number: Int) throws {
    switch object.find(number, in: keys) {
    case .found(let member):
      if member.isNull && Value._absent == nil { return }
      guard _slowPath(careful.mayContain(number)) else {
        value = try Value(_from: _Input(member))
        return
      }
      try updateByRules(&value, number, from: _Input(member))
    case .absent: break
    case .undecided: try updateByPath(&value, number)
    }
  }

  /// Reads a property of any type that has a default.
  @_disfavoredOverload
  public mutating func update<Value: Decodable>(_ value: inout Value, _ number: Int) throws {
    guard !careful.mayContain(number) else { return try updateByPath(&value, number) }
    try update(&value, number, from: member(number))
  }

  /// Notes the key of a constant, which is known but not read.
  public mutating func skip(_ number: Int) throws {
    if object.input.mode.marksKeys { try member(number)?.excuseKeys() }
  }

  /// Reports or rejects the keys that nothing has read, as the record asks.
  public func settleUnknownKeys() throws {
    guard let policy: DiscernDecoder.UnknownKeys = plan.description.unknownKeys else { return }
    try object.input.settleUnreadKeys(policy)
  }

  /// The members that nothing has read.
  public mutating func extras() throws -> [String: JSONValue] {
    var extras: [String: JSONValue] = [:]
    try object.forEachUnclaimed { extras[$0] = try JSONValue(_from: $1) }
    return extras
  }

  @inlinable @inline(never)
  mutating func decodeByRules<Value: _DirectDecodable>(_ number: Int, from member: __shared _Input)
    throws -> Value
  {
    guard let checks: CheckList = onlyChecks(of: number, member) else {
      return try decodeDirectlyByPath(number)
    }
    var value = try Value(_from: member)
    try checks.run(on: &value, from: member)
    return value
  }

  @usableFromInline func onlyChecks(of number: Int, _ member: __shared _Input) -> CheckList? {
    planReference.read { $0.rules[number].onlyChecks(in: member.mode) }
  }

  @usableFromInline
  mutating func updateByRules<Value: Decodable>(
    _ value: inout Value, _ number: Int, from member: __shared _Input
  ) throws {
    try listingFailures(of: number) { try $0.update(&value, number, from: member) }
  }

  /// This is the way of each property in another decoder, so it keeps the stack short.
  @usableFromInline mutating func decodeDirectlyByPath<Value: _DirectDecodable>(_ number: Int)
    throws -> Value
  {
    guard !careful.mayContain(number) else { return try decodeByPath(number) }
    guard let member: _Input = try memberByPath(number) else { return try absent(number) }
    return try Value(_from: member)
  }

  @inline(never) private mutating func decodeByPath<Value: Decodable>(_ number: Int) throws -> Value
  {
    try listingFailures(of: number) { reader in
      guard let member: _Input = try reader.memberByPath(number),
        let value: Value = try reader.plan.rules[number].read(member)
      else { return try reader.absent(number) }
      return value
    }
  }

  @usableFromInline mutating func updateByPath<Value: Decodable>(
    _ value: inout Value, _ number: Int
  )
    throws
  {
    try listingFailures(of: number) { try $0.update(&value, number, from: $0.memberByPath(number)) }
  }

  func update<Value: Decodable>(_ value: inout Value, _ number: Int, from member: _Input?) throws {
    guard let member, try !member.isNull() || absentValue(of: Value.self) != nil,
      let read: Value = try plan.rules[number].read(member)
    else { return }
    value = read
  }

  mutating func member(_ number: Int) throws -> _Input? {
    switch object.find(number, in: keys) {
    case .found(let value): _Input(value)
    case .absent: nil
    case .undecided: try memberByPath(number)
    }
  }

  @inline(never) mutating func memberByPath(_ number: Int) throws -> _Input? {
    try object.member(for: plan.key(number), isLenient: plan.rules[number].isLenient)
  }

  @inline(never) func absent<Value: Decodable>(_ number: Int) throws -> Value {
    if let absent: Value = absentValue(of: Value.self) { return absent }
    let error: any Error = try missing(number)
    guard error is NotReady, let placeholder: _Input = object.input.placeholder else { throw error }
    return try placeholder.decode()
  }

  @inline(never) func missing(_ number: Int) throws -> any Error {
    let key: _Key = plan.key(number)
    if key.paths.count > 1, object.input.isUnfinished { return NotReady() }
    guard !key.isWireName, let name: String = key.writtenName else {
      return try object.input.missing(key.writtenPath)
    }
    return object.input.missing(PathKey(stringValue: name))
  }

  mutating func madeScratch() -> Scratch {
    let made: Scratch = scratch ?? Scratch()
    object.attachment = made
    return made
  }
}

// A reader that a function returns is copied into its variable, which costs as much as reading two
// properties. So it is put together by inlined code, and completed in place if it is unusual.
extension _RecordReader {
  /// What a reader is made of, which is small enough to be returned in registers.
  @usableFromInline struct Parts {
    @usableFromInline let keys: KeyTable.View
    @usableFromInline let end: UInt32
    @usableFromInline let careful: FieldSet
    @usableFromInline let plan: PlanReference<RecordPlan>

    @usableFromInline init(_ input: __shared _Input, _ type: any _Described.Type) {
      self.init(
        input,
        plan: input.plan(for: type).map(PlanReference.init(erased:))
          ?? RecordPlan.of(type, input.caches))
    }

    @inline(__always) init(_ input: __shared _Input, plan: PlanReference<RecordPlan>) {
      self.plan = plan
      keys = plan.read(\.readView)
      let isUnusual: Bool = plan.read(\.isUnusual) || input.mode.notesKnownKeys
      end = isUnusual ? 0 : UInt32(truncatingIfNeeded: input.plainEnd(for: keys))
      careful =
        input.mode.listsFailures
        ? .all : plan.read { input.mode.isLenient ? $0.fieldsWithLenientRules : $0.fieldsWithRules }
    }
  }

  /// Prepares to read the record `type` from `input`. `open` must follow.
  @inlinable @inline(__always) public init(_ input: __shared _Input, _ type: any _Described.Type) {
    self.init(input, parts: Parts(input, type))
  }

  @inlinable @inline(__always) init(_ input: __shared _Input, parts: Parts) {
    object = ObjectReader(input, end: Int(truncatingIfNeeded: parts.end))
    keys = parts.keys
    careful = parts.careful
    planReference = parts.plan
  }

  /// A reader that is open.
  @inline(__always) init(_ input: __shared _Input, plan: PlanReference<RecordPlan>) throws {
    self.init(input, parts: Parts(input, plan: plan))
    try open(input)
  }

  /// Opens the object or the row, or throws if the value is none.
  @inlinable @inline(__always) public mutating func open(_ input: __shared _Input) throws {
    if _slowPath(!object.isOpen) { try openSlowly(input) }
  }

  @usableFromInline mutating func openSlowly(_ input: __shared _Input) throws {
    object =
      planReference.read(\.isUnusual) || input.mode.notesKnownKeys
      ? try Self.openUnusual(input, keys: keys, plan: planReference)
      : try ObjectReader(input, keys: keys)
  }

  @inline(never) private static func openUnusual(
    _ input: __shared _Input, keys: KeyTable.View, plan: PlanReference<RecordPlan>
  ) throws -> ObjectReader {
    if let length: ClosedRange<Int> = plan.read({ $0.rowLength }) {
      try input.requireRow(of: length)
      return try ObjectReader(array: input)
    }
    if input.mode.notesKnownKeys {
      input.marks?.knownKeys.append(plan.value.ownNames.contains)
    }
    return try ObjectReader(input.claimingKeys(), keys: keys)
  }
}

extension _Input {
  /// Throws unless the value is an array of this length.
  func requireRow(of length: ClosedRange<Int>) throws {
    let count: Int = try elementCount()
    try requireFinishedIfDroppable()
    guard !length.contains(count), !(isUnfinished && count < length.lowerBound) else { return }
    let least: String = length.count == 1 ? "" : "\(length.lowerBound) to "
    throw unlessQuiet {
      DecodingCause(
        "the row is too \(count < length.lowerBound ? "short" : "long"): expected "
          + "\(least)\(length.upperBound) element\(length == 1...1 ? "" : "s"), found \(count)"
      ).error(at: codingPath)
    }
  }
}
