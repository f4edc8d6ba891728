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

extension UnionPlan {
  /// Decodes an untagged union as the case that fits the value best. `make` builds a case.
  func bestFit<Union>(for input: __shared _Input, _ make: (_UnionReader) throws -> Union) throws
    -> Union
  {
    try input.checkStack()
    try input.requireFinished()
    let kind: JSONKind? = input.exclusiveKind
    guard let only: Int = onlyCandidate(for: input, ofKind: kind) else {
      return try choose(for: input, kind: kind, after: nil, make)
    }
    do {
      return try make(reader(of: only, input, .untagged))
    } catch {
      return try choose(for: input, kind: kind, after: (only, error), make)
    }
  }

  /// The case to decode without a trial, if it is the only one that takes this kind of value.
  private func onlyCandidate(for input: __shared _Input, ofKind kind: JSONKind?) -> Int? {
    guard !hasOtherwise, let numbers: [Int] = candidates?.numbers(for: input, ofKind: kind) else {
      return nil
    }
    return numbers.count == 1 ? numbers[0] : nil
  }

  @inline(never) private func choose<Union>(
    for input: _Input, kind: JSONKind?, after refusal: (number: Int, error: any Error)?,
    _ make: (_UnionReader) throws -> Union
  ) throws -> Union {
    var search = BestFit<Union>(input, plan: self, kind: kind)
    guard let refusal else { return try search.decode(make) }
    if refusal.error is FailuresListed || refusal.error.endsDecoding || input.mode.isQuiet {
      throw refusal.error
    }
    return try search.explain(knowing: refusal, make)
  }
}

/// Tries the cases of an untagged union on one value, and picks the one that fits best.
///
/// The first round builds no error messages. If every case fails, a second round gets their reasons.
private struct BestFit<Union> {
  private struct Fit {
    let value: Union
    let effects: Trial.Effects

    var counts: ReadCounts { effects.counts }

    /// The lowest wins. A fit that has issues is ranked only against others that have some.
    var rank: (Int, Int, Int, Int, Int) {
      (-counts.read, -counts.kept, -counts.embeddedKeys, counts.rounded, effects.issues.count)
    }

    /// Whether this fit takes no key of an object that the other one reads.
    func ignoresObject(readBy other: Fit) -> Bool {
      counts.objects < other.counts.objects || (counts.keys == 0 && other.counts.keys > 0)
        || (counts.embeddedDocuments > 0 && counts.embeddedKeys == 0
          && other.counts.embeddedKeys > 0)
    }
  }

  private let original: _Input
  private let plan: UnionPlan
  private let kind: JSONKind?
  private let issueMark: IssueLog.Mark
  /// Nil if nothing has to be counted: there is one candidate, or the value is a simple scalar.
  private var trial: Trial?
  private var refusals: [(number: Int, error: any Error)] = []
  /// In a traced call, the case that has read the most keys before it failed.
  private var nearest: (error: any Error, effects: Trial.Effects?)?

  init(_ input: _Input, plan: UnionPlan, kind: JSONKind?) {
    (original, issueMark) = (input, input.issueMark)
    self.plan = plan
    self.kind = kind
  }

  private var input: _Input { trial?.input ?? original }

  mutating func decode(_ make: (_UnionReader) throws -> Union) throws -> Union {
    let numbers: [Int] = plan.candidates?.numbers(for: original, ofKind: kind) ?? []
    guard numbers.count > 1 || original.mode.marksKeys, original.mayBeReadInPart(as: kind)
    else {
      return try accept(fit(among: numbers, make))
    }
    let trial = Trial(original)
    defer { trial.end() }
    self.trial = trial
    return try accept(
      trial.isOutermost
        ? fit(among: numbers, make) : rememberedFit(among: numbers, in: trial.marks.memo, make))
  }

  /// Goes on after the only candidate has failed, to give the reasons of all cases.
  mutating func explain(
    knowing refusal: (number: Int, error: any Error), _ make: (_UnionReader) throws -> Union
  ) throws -> Union {
    refusals = [refusal]
    if input.isTraced, kind == .object || kind == .array { nearest = (refusal.error, nil) }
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
      guard !original.mode.isQuiet else { throw QuietFailure() }
      return try explainedFit(make)
    }
    if input.isTraced {
      _ = try best(among: numbers, mode: input.mode.explaining, make)
      traceNearest()
    }
    let result = Result { try make(plan.otherwise(at: input, in: input) { Self.summary }) }
    let effects: Trial.Effects = rollBack()
    return Fit(value: try result.get(), effects: effects)
  }

  private mutating func explainedFit(_ make: (_UnionReader) throws -> Union) throws -> Fit {
    let untried: [Int] = plan.candidates?.all.filter { $0 != refusals.first?.number } ?? []
    guard let best: Fit = try best(among: untried, mode: input.mode.explaining, make) else {
      traceNearest()
      throw noFit()
    }
    return best
  }

  private mutating func best(
    among numbers: [Int], mode: ValueMode, _ make: (_UnionReader) throws -> Union
  ) throws -> Fit? {
    let keyCount: Int? = trial == nil ? 0 : original.node?.keyCount
    var (clean, withIssues): (Fit?, Fit?)
    for number in numbers {
      do {
        let value: Union = try make(plan.reader(of: number, input.with(mode), .untagged))
        let fit = Fit(value: value, effects: rollBack())
        guard fit.effects.issues.count == 0 else {
          if withIssues.map({ fit.rank < $0.rank }) ?? true { withIssues = fit }
          continue
        }
        let counts: ReadCounts = fit.counts
        if clean.map({ fit.rank < $0.rank }) ?? true { clean = fit }
        if counts.read == keyCount && counts.rounded == 0 && counts.embeddedDocuments == 0 {
          return clean
        }
      } catch {
        let effects: Trial.Effects = rollBack()
        if error.endsDecoding { throw error }
        if !mode.isQuiet, input.isTraced,
          effects.counts.read > nearest?.effects?.counts.read ?? 0
        {
          nearest = (error, effects)
        }
        if !mode.isQuiet { refusals.append((number, error)) }
      }
    }
    guard let clean, let withIssues else { return clean ?? withIssues }
    return clean.ignoresObject(readBy: withIssues) ? withIssues : clean
  }

  private func traceNearest() {
    guard let nearest else { return }
    if let effects: Trial.Effects = nearest.effects { original.restoreTrace(of: effects.issues) }
    original.trace(cause: nearest.error, isOfUnion: true)
  }

  private func rollBack() -> Trial.Effects {
    trial?.rollBack() ?? Trial.Effects(issues: original.takeIssues(since: issueMark))
  }

  // MARK: - Unions inside unions

  /// The fit of a union inside another trial, which may have met this value before.
  private mutating func rememberedFit(
    among numbers: [Int], in memo: TrialMemo, _ make: (_UnionReader) throws -> Union
  ) throws -> Fit {
    let key = TrialMemo.Key(
      type: ObjectIdentifier(Union.self), position: input.position, mode: input.mode.explaining,
      claimed: input.claimedMembers)
    switch memo.results[key].flatMap({ $0 as? Result<Fit, any Error> }) {
    // A failure that was remembered without its reason is of no use to an error message.
    case .failure(is QuietFailure)? where !original.mode.isQuiet: break
    case let known?: return try known.get()
    case nil: break
    }
    let trialCount: Int = memo.trialCount
    let result = Result { try fit(among: numbers, make) }
    // A union with no other inside it is cheap to decode again.
    if memo.trialCount != trialCount { memo.results[key] = result }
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
    let cause = DecodingCause(
      message { $0.path.leadsToCredential ? $0.safeMessage : $0.message() },
      safeMessage: message(\.safeMessage))
    return .typeMismatch(Union.self, cause.context(at: path))
  }
}

extension _Input {
  /// Whether two cases that both decode this value may keep different amounts of it. A float may round
  /// a long number, and a string may hold JSON.
  fileprivate func mayBeReadInPart(as kind: JSONKind?) -> Bool {
    switch kind {
    case .null, .bool: false
    case .number: node.map { $0.bytes.count > Float.exactDigits } ?? true
    case .string: node.map { $0.bytes.first.map("{[\\ ".utf8.contains) == true } ?? true
    case .array, .object, nil: true
    }
  }
}
