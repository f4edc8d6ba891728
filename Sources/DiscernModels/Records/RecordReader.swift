import DiscernJSON

/// Reads the properties of a record from one object, each by its number. For generated code.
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
  }

  @usableFromInline var object: ObjectReader
  @usableFromInline let keys: KeyTable.View
  private let planReference: PlanReference<RecordPlan>
  var scratch: Scratch?

  @usableFromInline var hasScratch: Bool { scratch != nil }

  var plan: RecordPlan { planReference.value }

  /// Reads a property. A missing key is an error, unless the type is optional.
  @inlinable @inline(never)
  public mutating func decode<Value: _DirectDecodable>(_ number: Int) throws -> Value {
    switch object.find(number, in: keys) {
    case .found(let value): return try Value(_from: _Input(value))
    case .absent: if let absent: Value = Value._absent { return absent }
    case .undecided: break
    }
    return try decodeByPath(number)
  }

  /// Reads a property of any type.
  @_disfavoredOverload
  public mutating func decode<Value: Decodable>(_ number: Int) throws -> Value {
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
      if !member.isNull || Value._absent != nil { value = try Value(_from: _Input(member)) }
    case .absent: break
    case .undecided: try update(&value, from: memberByPath(number))
    }
  }

  /// Reads a property of any type that has a default.
  @_disfavoredOverload
  public mutating func update<Value: Decodable>(_ value: inout Value, _ number: Int) throws {
    try update(&value, from: member(number))
  }

  /// Notes the key of a constant, which is known but not read.
  public mutating func skip(_ number: Int) throws {
    if object.input.mode.marksKeys { _ = try member(number) }
  }

  /// The members that nothing has read.
  public mutating func extras() throws -> [String: JSONValue] {
    var extras: [String: JSONValue] = [:]
    try object.forEachUnclaimed { extras[$0] = try JSONValue(_from: $1) }
    return extras
  }

  @usableFromInline
  func update<Value: Decodable>(_ value: inout Value, from member: _Input?) throws {
    guard let member, try !member.isNull() || absentValue(of: Value.self) != nil else { return }
    value = try member.decode()
  }

  mutating func member(_ number: Int) throws -> _Input? {
    switch object.find(number, in: keys) {
    case .found(let value): _Input(value)
    case .absent: nil
    case .undecided: try memberByPath(number)
    }
  }

  @usableFromInline mutating func memberByPath(_ number: Int) throws -> _Input? {
    try object.member(for: plan.key(number))
  }

  @usableFromInline mutating func decodeByPath<Value: Decodable>(_ number: Int) throws -> Value {
    guard let member: _Input = try memberByPath(number) else { return try absent(number) }
    return try member.decode()
  }

  private func absent<Value: Decodable>(_ number: Int) throws -> Value {
    guard let absent: Value = absentValue(of: Value.self) else { throw try missing(number) }
    return absent
  }

  @inline(never) func missing(_ number: Int) throws -> any Error {
    let key: _Key = plan.key(number)
    guard !key.isWireName, let name: String = key.writtenName else {
      return try object.input.missing(key.writtenPath)
    }
    return object.input.missing(PathKey(stringValue: name))
  }

  mutating func madeScratch() -> Scratch {
    let made: Scratch = scratch ?? Scratch()
    scratch = made
    return made
  }
}

// These call the memberwise initializer, since one that sets each property ends by copying them all.
extension _RecordReader {
  /// Opens the object at `input` for the record `type`.
  public init(_ input: __shared _Input, _ type: any _Described.Type) throws {
    try self.init(input, plan: RecordPlan.of(type, input.caches))
  }

  @inline(__always) init(_ input: __shared _Input, plan: PlanReference<RecordPlan>) throws {
    let (keys, needsClaims): (KeyTable.View, Bool) = plan.read {
      ($0.readKeys.view, $0.needsClaims)
    }
    self.init(
      object: needsClaims || input.mode.notesKnownKeys
        ? try Self.openShared(input, keys: keys, plan: plan) : try ObjectReader(input, keys: keys),
      keys: keys, planReference: plan)
  }

  @inline(never) private static func openShared(
    _ input: __shared _Input, keys: KeyTable.View, plan: PlanReference<RecordPlan>
  ) throws -> ObjectReader {
    if input.mode.notesKnownKeys {
      input.marks?.knownKeys.append(plan.value.ownNames.contains)
    }
    return try ObjectReader(input.claimingKeys(), keys: keys)
  }
}
