import DiscernJSON

/// The cases of an untagged union that can take each kind of value.
struct Candidates {
  let all: [Int]
  /// By the kind's raw value.
  private let byKind: [[Int]]
  /// For a string that the decoder may read as a float. Nil if that makes no difference.
  private let forNonFiniteNumber: [Int]?

  init(_ union: _UnionDescription) {
    let accepted = union.cases.map { (number: $0.number, by: AcceptedKinds(of: $0.payload)) }
    all = accepted.map(\.number)
    byKind = JSONKind.allCases.map { kind in
      accepted.filter { $0.by.kinds.contains(kind) }.map(\.number)
    }
    let either: [Int] = accepted.filter { $0.by.kinds.contains(.string) || $0.by.hasFloat }.map(
      \.number)
    forNonFiniteNumber = either == byKind[JSONKind.string.rawValue] ? nil : either
  }

  @inline(__always) func numbers(for input: _Input, ofKind kind: JSONKind?) -> [Int] {
    guard let kind, !input.mode.isLenient, !input.mode.dropsOptional else { return all }
    if kind == .string, let forNonFiniteNumber, input.mayBeNonFiniteNumber {
      return forNonFiniteNumber
    }
    return byKind[kind.rawValue]
  }
}

extension _UnionReader {
  /// Decodes an untagged union as the case that fits the value best. `make` builds a case.
  @inlinable public static func bestFit<Union: _Described>(
    for input: __shared _Input, _ make: (_UnionReader) throws -> Union
  ) throws -> Union {
    var kind: Int?
    guard let only = try _UnionReader(onlyCandidateFor: input, Union.self, kind: &kind) else {
      return try choose(for: input, kind: kind, after: nil, make)
    }
    do {
      return try make(only)
    } catch {
      return try choose(for: input, kind: kind, after: (only.caseNumber, error), make)
    }
  }

  /// The one case that the value's kind leaves, if there is no other that could win instead.
  @usableFromInline
  init?(onlyCandidateFor input: __shared _Input, _ type: any _Described.Type, kind: inout Int?)
    throws
  {
    try input.checkStack()
    try input.requireFinished()
    let found: JSONKind? = input.exclusiveKind
    kind = found?.rawValue
    let only: _UnionReader? = UnionPlan.of(type, input.caches).read { plan in
      guard let numbers: [Int] = plan.candidates?.numbers(for: input, ofKind: found),
        numbers.count == 1, !plan.hasOtherwise
      else { return nil }
      return plan.reader(of: numbers[0], input, .untagged)
    }
    guard let only else { return nil }
    self = only
  }

  @usableFromInline static func choose<Union: _Described>(
    for input: _Input, kind: Int?, after refusal: (number: Int, error: any Error)?,
    _ make: (_UnionReader) throws -> Union
  ) throws -> Union {
    let plan: UnionPlan = UnionPlan.of(Union.self, input.caches).value
    var search = BestFit<Union>(input, plan: plan, kind: kind.flatMap(JSONKind.init))
    guard let refusal else { return try search.decode(make) }
    if refusal.error is FailuresListed || refusal.error.endsDecoding || input.mode.isQuiet {
      throw refusal.error
    }
    return try search.explain(knowing: refusal, make)
  }
}

/// Tries the cases of an untagged union on one value, and picks the one that fits best.
///
/// The cases are tried quietly. Only if all lose are they tried again, to learn why.
private struct BestFit<Union> {
  /// Less is better: whether a case has issues, minus the keys that it reads, minus the others that
  /// it keeps, and its issues.
  private typealias Rank = (Int, Int, Int, Int)

  private struct Fit {
    let value: Union
    let effects: Trial.Effects
  }

  private let original: _Input
  private let plan: UnionPlan
  private let kind: JSONKind?
  private let issueMark: IssueLog.Mark
  /// Nil if the keys that a case reads make no difference.
  private var trial: Trial?
  private var refusals: [(number: Int, error: any Error)] = []

  init(_ input: _Input, plan: UnionPlan, kind: JSONKind?) {
    (original, issueMark) = (input, input.issueMark)
    self.plan = plan
    self.kind = kind
  }

  private var input: _Input { trial?.input ?? original }

  mutating func decode(_ make: (_UnionReader) throws -> Union) throws -> Union {
    let numbers: [Int] = plan.candidates?.numbers(for: original, ofKind: kind) ?? []
    let mayHaveKeys: Bool = kind == nil || kind == .object || kind == .array
    guard mayHaveKeys, numbers.count > 1 || original.mode.marksKeys else {
      return try accept(fit(among: numbers, make))
    }
    let trial = Trial(original)
    defer { trial.end() }
    self.trial = trial
    return try accept(
      trial.isOutermost ? fit(among: numbers, make) : rememberedFit(among: numbers, make))
  }

  /// Goes on after the only candidate has failed, to give the reasons of all cases.
  mutating func explain(
    knowing refusal: (number: Int, error: any Error), _ make: (_UnionReader) throws -> Union
  ) throws -> Union {
    refusals = [refusal]
    return try accept(explainedFit(make))
  }

  private func accept(_ fit: Fit) -> Union {
    if let trial { trial.replay(fit.effects) } else { original.restore(fit.effects.issues) }
    return fit.value
  }

  private mutating func fit(among numbers: [Int], _ make: (_UnionReader) throws -> Union) throws
    -> Fit
  {
    if let best: Fit = try best(among: numbers, mode: input.mode.quiet, make) { return best }
    guard plan.hasOtherwise else {
      guard !original.mode.isQuiet else { throw Mismatch() }
      return try explainedFit(make)
    }
    let result = Result { try make(plan.otherwise(at: input, in: input) { Self.summary }) }
    let effects: Trial.Effects = rollBack()
    return Fit(value: try result.get(), effects: effects)
  }

  private mutating func explainedFit(_ make: (_UnionReader) throws -> Union) throws -> Fit {
    let untried: [Int] = plan.candidates?.all.filter { $0 != refusals.first?.number } ?? []
    guard let best: Fit = try best(among: untried, mode: input.mode.explaining, make) else {
      throw noFit()
    }
    return best
  }

  private mutating func best(
    among numbers: [Int], mode: ValueMode, _ make: (_UnionReader) throws -> Union
  ) throws -> Fit? {
    let keyCount: Int? = trial == nil ? 0 : original.node?.keyCount
    var best: (fit: Fit, rank: Rank)?
    for number in numbers {
      do {
        let value: Union = try make(plan.reader(of: number, input.with(mode), .untagged))
        let effects: Trial.Effects = rollBack()
        let issueCount: Int = effects.issues.count
        let rank: Rank = (min(issueCount, 1), -effects.tally.read, -effects.tally.kept, issueCount)
        if best.map({ rank < $0.rank }) ?? true {
          best = (Fit(value: value, effects: effects), rank)
        }
        if issueCount == 0 && effects.tally.read == keyCount { break }
      } catch {
        _ = rollBack()
        if error.endsDecoding { throw error }
        if !mode.isQuiet { refusals.append((number, error)) }
      }
    }
    return best?.fit
  }

  private func rollBack() -> Trial.Effects {
    trial?.rollBack()
      ?? Trial.Effects(tally: KeyMarks.Tally(), issues: original.takeIssues(since: issueMark))
  }

  // MARK: - Unions inside unions

  /// Each case decodes the whole value, so unions inside unions would take exponential time. The
  /// outcome of an inner one is therefore remembered until the outermost trial ends.
  private mutating func rememberedFit(among numbers: [Int], _ make: (_UnionReader) throws -> Union)
    throws -> Fit
  {
    guard let trial else { return try fit(among: numbers, make) }
    let key = Outcomes.Key(
      type: ObjectIdentifier(Union.self), position: input.position, mode: input.mode.explaining,
      claimed: input.claimedMembers)
    if let known = (trial.marks.memo as? Outcomes)?.results[key] as? Result<Fit, any Error> {
      if case .failure(is Mismatch) = known, !original.mode.isQuiet {
      } else {
        return try known.get()
      }
    }
    let result = Result { try fit(among: numbers, make) }
    // A union with no other inside it is cheap to decode again.
    if trial.hasInnerTrial {
      let outcomes: Outcomes = trial.marks.memo as? Outcomes ?? Outcomes()
      outcomes.results[key] = result
      trial.marks.memo = outcomes
    }
    return try result.get()
  }

  // MARK: - Errors

  private static var summary: String { "the value fits no case of \(Union.self)" }

  /// Each reason is cut short, since it may hold the reasons of the unions inside.
  private func noFit() -> DecodingError {
    let path: [any CodingKey] = original.codingPath
    let reasons: [(lead: String, details: ErrorDetails)] = plan.description.cases.compactMap {
      element in
      guard let refusal = refusals.first(where: { $0.number == element.number }) else { return nil }
      let details = ErrorDetails(refusal.error, at: path)
      return (element.name + (original.place(of: details).map { " at \($0)" } ?? ""), details)
    }
    func message(_ reason: (ErrorDetails) -> String) -> String {
      let all: [String] = reasons.map { "\($0): \(reason($1))".shortenedForMessage(limit: 400) }
      return "\(Self.summary) (\(all.joined(separator: "; ")))"
    }
    let cause = DecodingCause(message { $0.message() }, safeMessage: message(\.safeMessage))
    return .typeMismatch(Union.self, cause.context(at: path))
  }
}

/// What became of the inner unions of one trial.
private final class Outcomes {
  struct Key: Hashable {
    let type: ObjectIdentifier
    let position: Int
    let mode: ValueMode
    /// The members that others have read, if the union shares its object.
    let claimed: [Int]
  }

  var results: [Key: Any] = [:]
}
