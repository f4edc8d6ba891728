import DiscernJSON

/// What reading a property takes besides decoding its type: its checks, and a default that stands
/// in for a bad or blank value.
struct FieldRules {
  private(set) var isLenient: Bool = false
  private var isLossy: Bool = false
  private var hasDefault: Bool = false
  private var checks: CheckList?

  /// No rules.
  init() {}

  init(_ field: _RecordDescription.Field) {
    (hasDefault, checks) = (field.hasDefault, field.checks)
    // `@Lossy` and `@Lenient` work by themselves, unless a default, a check or a path is involved.
    guard hasDefault || checks != nil || !field.isFoundByWalk else { return }
    let effects: [_WrapperEffect] = _Description.wrapperEffects(of: field.type)
    (isLenient, isLossy) = (effects.contains(.lenient), effects.contains(.lossy))
  }

  /// Whether a wrapper may put the default or nil in the place of a value.
  var replacesValues: Bool { (isLossy && checks != nil) || (hasDefault && (isLossy || isLenient)) }

  /// Whether `read` does more with a member than decode it.
  func apply(to member: _Input) -> Bool {
    checks != nil || (hasDefault && (isLossy || isLenient || member.mode.isLenient))
  }

  /// The property's value, or nil if its default stands. `Value` is the type in its description.
  func read<Value: Decodable>(_ member: _Input) throws -> Value? {
    func checked(_ member: _Input) throws -> Value {
      var value: Value = try member.decode()
      try withUnsafeMutablePointer(to: &value) {
        try checks?.run(at: $0, of: Value.self, from: member)
      }
      return value
    }
    guard apply(to: member) else { return try member.decode() as Value }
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
