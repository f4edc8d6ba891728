import DiscernJSON

extension RecordReader {
  /// Reads the flattened values. Where several could take the keys that are left over, those that
  /// take none come first, and only the last of the others gets them.
  mutating func readParts() throws {
    guard input.mode.dividesKeys else {
      for part in plan.parts { try read(part, from: input) }
      return
    }
    var parts: [(part: FlattenedPart, share: LeftoverShare)] = try plan.parts.map {
      ($0, plan.parts.count == 1 ? .possibly : try $0.share(of: input))
    }
    // A record with `unknownKeys:` comes last, or it would take later parts' keys for unknown.
    parts.sort {
      ($0.part.footprint.judgesKeys ? 1 : 0, $0.share) < (
        $1.part.footprint.judgesKeys ? 1 : 0, $1.share
      )
    }
    let hasExtras: Bool = plan.description.extras?.isRead == true
    let owner: Int = hasExtras ? parts.count : parts.lastIndex { $0.share.isSure } ?? 0
    for (index, (part, share)) in parts.enumerated() {
      let object: _Input = index < owner ? input.with(input.mode.reservingLeftovers) : input
      if share == .nothing || index == parts.count - 1 || input.mode.hidesLeftovers {
        try read(part, from: object)
      } else {
        try read(part, from: object, before: parts[(index + 1)...].map(\.part))
      }
    }
  }

  /// Reads a part that may take the leftover keys, such as a dictionary, before other parts.
  ///
  /// It must not take the keys that the later parts name. A trial of those parts finds them, and they
  /// stay claimed while this part is read.
  @inline(never) private mutating func read(
    _ part: FlattenedPart, from object: _Input, before later: [FlattenedPart]
  ) throws {
    let own = Trial(input)
    defer { own.end() }
    try claimNamedKeys(of: [part], in: own)
    let others = Trial(own.input)
    try claimNamedKeys(of: later, in: others)
    let held: Trial.Effects = others.rollBack()
    try own.holdingClaims(of: held, after: own.rollBack()) { try read(part, from: object) }
  }

  private func claimNamedKeys(of parts: [FlattenedPart], in trial: Trial) throws {
    let object: _Input = trial.input.with(trial.input.mode.quiet.deferringChecks.hidingLeftovers)
    for part in parts {
      defer { fields.clear(part.field.number) }
      do {
        var reader = try RecordReader(plan, object, fields, isWalked: true)
        try reader.read(part, from: object)
      } catch  where error.isBadOrUnfinishedValue {
        // The part is read again after this, and its error is thrown then.
      }
    }
  }

  /// Reads a value from this same object. An optional is nil when none of its keys is there.
  private mutating func read(_ part: FlattenedPart, from object: _Input) throws {
    guard part.field.isRead, let decoder: PlanReference<_ValueDecoder> = part.decoder else {
      return
    }
    do {
      if let identifiers: IdentifyingKeys = part.identifiers, let type = part.field.decodable {
        return try readOptional(type, part.field.number, identifiers, from: object)
      }
      try fields.fill(part.field.number) { target in
        try decoder.read { try $0.decode(object, into: target) }
        return true
      }
    } catch  where object.mode.listsFailures {
      // The list of failures ends for this object, since the keys that the part has are unknown.
      try object.listingFailure { _ in throw error }
    }
  }

  @inline(never) private mutating func readOptional<Value: Decodable>(
    _: Value.Type, _ number: Int, _ identifiers: IdentifyingKeys, from object: _Input
  ) throws {
    guard let absent: Value = absentValue(of: Value.self) else {
      return fields.put(try object.decode() as Value, number)
    }
    let value: Value = try read(identifiers, from: object, unless: absent)
    fields.put(value, number)
  }

  /// Throws the error of an optional flattened value, if nothing else has read one of its keys.
  func throwDeferredErrors() throws {
    guard let marks: KeyMarks = input.marks else { return }
    for (members, error) in scratch?.deferredErrors ?? [] where !members.allSatisfy(marks.isClaimed)
    {
      throw error
    }
  }

  private mutating func read<Value: Decodable>(
    _ identifiers: IdentifyingKeys, from object: _Input, unless absent: Value
  ) throws -> Value {
    if input.isUnfinished { return try unfinishedFlattened(identifiers, from: object) ?? absent }
    let hasKey: Bool =
      try identifiers.keys.contains(where: isPresent)
      || (identifiers.takesAnyKey && hasUnclaimedKey())
    guard hasKey || identifiers.isOpaque else { return absent }

    let trial = Trial(object)
    defer { trial.end() }
    let firstNote: Int = trial.marks.knownKeys.count
    let mode: ValueMode = trial.input.mode.explaining
    let result = Result<Value, any Error> {
      try trial.input.with(identifiers.isOpaque ? mode.notingKnownKeys : mode).decode()
    }
    let effects: Trial.Effects = trial.rollBack()
    let knownKeys = Array(trial.marks.knownKeys[firstNote...])
    if !input.mode.notesKnownKeys { trial.marks.knownKeys.removeSubrange(firstNote...) }
    lazy var knownNames = Result<[String], any Error> {
      var reader = try ObjectReader(object)
      return try reader.names().filter { name in knownKeys.contains { $0(name) } }
    }

    switch result {
    case .success(let value):
      guard
        try hasKey || effects.hasMembers || knownKeys.isEmpty || !knownNames.get().isEmpty
      else { return absent }
      trial.replay(effects)
      return value
    case .failure(let error):
      var isMissingKey = false
      if case DecodingError.keyNotFound = error { isMissingKey = true }
      let shown: [IdentifyingKeys.Key] = try identifiers.keys.filter(isPresent)
      guard !error.endsDecoding, identifiers.isModel || isMissingKey,
        !shown.contains(where: {
          $0.isTag || ($0.path.count > 1 && !identifiers.pathsOfOthers.contains($0.path))
        })
      else { throw error }
      // The error counts only if no other part reads the keys that are there. A later part may
      // still do that, so the error waits until all are read.
      var reader = try ObjectReader(trial.input)
      for identifier in shown where identifier.path.count == 1 {
        _ = try reader.member(at: identifier.path, isWireName: identifier.isWireName)
      }
      for name in try knownNames.get() { _ = try reader.member(name, isWireName: false) }
      let members: [Int] = trial.rollBack().takenMembers
      madeScratch().deferredErrors.append(
        (members + (identifiers.isModel ? [] : effects.takenMembers), error))
      return absent
    }
  }

  func isPresent(_ identifier: IdentifyingKeys.Key) throws -> Bool {
    var reader = try ObjectReader(input.with(input.mode.unmarked.quiet))
    do {
      guard
        let member: _Input = try reader.member(
          at: identifier.path, isWireName: identifier.isWireName)
      else { return false }
      return try identifier.allowsNull || !member.isNull()
    } catch  where !error.endsDecoding {
      // Something else stands where the path needs an object, and reading the value says so.
      return true
    }
  }

  private func hasUnclaimedKey() throws -> Bool {
    let trial = Trial(input)
    defer { trial.end() }
    var reader = try ObjectReader(trial.input)
    var isFound = false
    try reader.forEachUnclaimed { _, _ in isFound = true }
    trial.rollBack()
    return isFound
  }
}
