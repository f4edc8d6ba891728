import DiscernJSON

/// What reading a property takes besides decoding its type: its checks, and a default that stands
/// in for a bad or blank value.
struct FieldRules {
  private(set) var isLenient: Bool = false
  private var isLossy: Bool = false
  private var hasDefault: Bool = false
  /// The description keeps them alive.
  private var checks: PlanReference<CheckList>?

  /// No rules.
  init() {}

  init(_ field: _RecordDescription.Field) {
    let effects: [_WrapperEffect] = _Description.wrapperEffects(of: field.type)
    (isLenient, isLossy) = (effects.contains(.lenient), effects.contains(.lossy))
    hasDefault = field.hasDefault
    checks = field.checks.map(PlanReference.init)
  }

  func apply(isLenient all: Bool) -> Bool {
    checks != nil || (hasDefault && (isLossy || isLenient || all))
  }

  /// The checks, if they are all that a value in this mode needs.
  func onlyChecks(in mode: ValueMode) -> CheckList? {
    isLossy || isLenient || mode.isLenient || mode.listsFailures ? nil : checks?.value
  }

  /// `Value` is the type that the description has for the property.
  @inline(__always) func check<Value>(_ value: inout Value, from member: _Input) throws {
    try checks?.value.run(on: &value, from: member)
  }

  /// The property's value, or nil if its default stands.
  func read<Value: Decodable>(_ member: _Input) throws -> Value? {
    guard member.isUnfinished, hasDefault || absentValue(of: Value.self) != nil else {
      return try readByRules(member)
    }
    return try ifReady { try readByRules(member) } ?? nil
  }

  private func readByRules<Value: Decodable>(_ member: _Input) throws -> Value? {
    func checked(_ member: _Input) throws -> Value {
      var value: Value = try member.decode()
      try check(&value, from: member)
      return value
    }
    guard apply(isLenient: member.mode.isLenient) else { return try member.decode() as Value }
    // An optional has a value of its own for what is bad or blank.
    let absent: Value? = absentValue(of: Value.self)
    if hasDefault, absent == nil, isLenient || member.mode.isLenient, member.isEmptyString {
      return try member.readBlank(checked)
    }
    guard isLossy, hasDefault || absent != nil else { return try checked(member) }
    return try member.with(member.mode.lossy).droppingIfBad(checked) ?? absent
  }
}

extension _Input {
  /// Reads `""` if the type takes it with no repair, and otherwise reports that the default stands.
  fileprivate func readBlank<Value>(_ read: (_Input) throws -> Value) throws -> Value? {
    let mark: IssueLog.Mark = issueMark
    let result = Result { try read(with(mode.quiet)) }
    let isRepaired: Bool = takeIssues(since: mark).count > 0
    switch result {
    case .success(let value) where !isRepaired: return value
    case .failure(let error) where error.endsDecoding: throw error
    default:
      report(.repaired, "read an empty string as the default")
      return nil
    }
  }
}

/// Numbers of properties, as bits. Of more than 64, it may hold some that were not put in.
@usableFromInline
struct FieldSet {
  static var all: FieldSet { FieldSet(bits: .max) }

  @usableFromInline let bits: UInt64

  @inlinable @inline(__always) func mayContain(_ number: Int) -> Bool {
    bits &>> UInt64(truncatingIfNeeded: number) & 1 != 0
  }
}

extension FieldSet {
  init(_ numbers: [Int]) { bits = numbers.reduce(0) { $0 | 1 &<< UInt64(truncatingIfNeeded: $1) } }
}
