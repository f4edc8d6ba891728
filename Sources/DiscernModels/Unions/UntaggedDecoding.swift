import DiscernJSON

/// Picks the case of an untagged union that fits a value best.
///
/// Each case decodes the whole value, so unions inside unions would take exponential time. The
/// outcome of an inner union is therefore remembered until the outermost one ends.
final class UntaggedDecoding {
  private struct Key: Hashable {
    let type: ObjectIdentifier
    let mode: UInt8
    /// The keys that others have read, if the union shares its object.
    let claimed: Set<String>?
    /// A tape and a position on it, or in another decoder, a path.
    var document: ObjectIdentifier?
    var position: Int = 0
    var path: [String] = []
  }

  private struct Outcome {
    let result: Result<Any, any Error>
    let issues: IssueLog
    /// The keys that the union read from a shared object.
    let claims: KeyClaims?
    /// Held so that no other document can get the identifier in the key.
    let document: AnyObject?
  }

  private struct Fit<Union> {
    let value: Union
    let issues: IssueLog
    let claims: KeyClaims?
    /// Less is better: whether it has issues, the keys that it leaves unread, and its issues.
    let rank: (Int, Int, Int)
  }

  /// Another decoder's values are known only by their paths, which a document inside a string could
  /// repeat. So there, remembering starts this many unions deep, on paths that extend each other.
  private static let firstRememberedForeignDepth: Int = 3

  private var outcomes: [Key: Outcome] = [:]
  private var depth: Int = 0
  private var unionCount: Int = 0
  private var enclosingPath: [String] = []

  static func decode<Union>(
    from input: _Input, layout: _UnionLayout, _ make: (_UnionReader) throws -> Union
  ) throws -> Union {
    try input.checkStack()
    let thread: UnsafeMutablePointer<ThreadState> = ThreadState.current
    let outer: AnyObject? = thread.pointee.untaggedAttempts
    var shared: UntaggedDecoding = outer as? UntaggedDecoding ?? UntaggedDecoding()
    var key = Key(
      type: ObjectIdentifier(Union.self), mode: input.mode.identity, claimed: input.claims?.names)
    if let (document, position) = input.identity {
      (key.document, key.position) = (ObjectIdentifier(document), position)
    } else if shared.depth >= firstRememberedForeignDepth - 1 {
      key.path = input.codingPath.map(\.stringValue)
      if !key.path.starts(with: shared.enclosingPath) { shared = UntaggedDecoding() }
    }
    thread.pointee.untaggedAttempts = shared
    defer { thread.pointee.untaggedAttempts = outer }
    return try shared.remembering(key, for: input) { try bestFit(for: $0, layout: layout, make) }
  }

  private func remembering<Union>(
    _ key: Key, for input: _Input, _ decode: (_Input) throws -> Union
  ) throws -> Union {
    let remembers: Bool = depth >= (key.document == nil ? Self.firstRememberedForeignDepth : 1)
    unionCount += 1
    if remembers, let known: Outcome = outcomes[key] {
      if let claims: KeyClaims = known.claims { input.claims?.add(claims) }
      if let value = try known.result.get() as? Union {
        known.issues.restore()
        return value
      }
    }
    let (countBefore, pathBefore): (Int, [String]) = (unionCount, enclosingPath)
    (depth, enclosingPath) = (depth + 1, key.path)
    let mark: IssueLog.Mark = IssueLog.mark
    let claims: KeyClaims? = key.claimed.map(KeyClaims.init)
    let result: Result<Union, any Error> = Result {
      try decode(claims == nil ? input : input.with(claims: claims))
    }
    if let claims { input.claims?.add(claims) }
    (depth, enclosingPath) = (depth - 1, pathBefore)
    // A union with none inside is cheap to decode again.
    if remembers && unionCount > countBefore {
      let issues: IssueLog = IssueLog.takeBack(since: mark)
      issues.restore()
      outcomes[key] = Outcome(
        result: result.map { $0 }, issues: issues, claims: claims,
        document: input.identity?.document)
    }
    return try result.get()
  }

  private static func bestFit<Union>(
    for input: _Input, layout: _UnionLayout, _ make: (_UnionReader) throws -> Union
  ) throws -> Union {
    let isObject: Bool = input.kind == .object
    var best: Fit<Union>?
    var refusedClaims: [KeyClaims] = []
    var refusals: [(name: String, details: ErrorDetails)] = []
    for candidate in layout.cases {
      let claims: KeyClaims? = isObject ? KeyClaims(input.claims?.names ?? []) : nil
      let attempt: _Input = isObject ? input.with(claims: claims) : input
      let mark: IssueLog.Mark = IssueLog.mark
      do {
        let value: Union = try make(
          _UnionReader(caseNumber: candidate.number, input: attempt, content: .whole(tagKey: nil)))
        let issues: IssueLog = IssueLog.takeBack(since: mark)
        var object: ObjectReader? = isObject ? try ObjectReader(attempt) : nil
        let rank: (Int, Int, Int) = (
          min(issues.count, 1), try object?.unclaimedCount() ?? 0, issues.count
        )
        if best.map({ rank < $0.rank }) ?? true {
          best = Fit(value: value, issues: issues, claims: claims, rank: rank)
        }
        if rank == (0, 0, 0) { break }
      } catch {
        let details = ErrorDetails(error, at: input.codingPath)
        guard !details.isFatal else { throw error }
        IssueLog.takeBack(since: mark)
        refusals.append((candidate.name, details))
        if let claims, input.claims != nil { refusedClaims.append(claims) }
      }
    }
    if let best {
      best.issues.restore()
      if let claims: KeyClaims = best.claims { input.claims?.add(claims) }
      return best.value
    }
    let summary = "the value fits no case of \(Union.self)"
    guard layout.hasOtherwise else {
      // An optional @Flatten property must learn that some of its keys were there.
      for claims: KeyClaims in refusedClaims { input.claims?.add(claims) }
      throw noFit(summary, refusals, for: Union.self, at: input)
    }
    return try make(
      _UnionReader(
        caseNumber: _UnionLayout.otherwiseNumber, input: input, content: .unknown(summary)))
  }

  /// Each reason is cut short, since it may hold the reasons of the unions inside.
  private static func noFit(
    _ summary: String, _ refusals: [(name: String, details: ErrorDetails)], for type: Any.Type,
    at input: _Input
  ) -> DecodingError {
    let path: [any CodingKey] = input.codingPath
    func message(_ reason: (ErrorDetails) -> String) -> String {
      let reasons: [String] = refusals.map { name, details in
        "\(name)\(details.place(below: path).map { " at \($0)" } ?? ""): \(reason(details))"
          .shortenedForMessage(limit: 400)
      }
      return "\(summary) (\(reasons.joined(separator: "; ")))"
    }
    let cause = DecodingCause(
      message { $0.message() }, safeMessage: message(\.safeMessage))
    return .typeMismatch(type, cause.context(at: path))
  }
}
