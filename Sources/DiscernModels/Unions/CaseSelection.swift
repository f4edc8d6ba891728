import DiscernJSON

/// Finds the tag of a union's value, and the case that it selects.
extension UnionPlan {
  @inline(__always) func selectCase(in input: _Input) throws -> _UnionReader {
    if isPlainlyTagged, let key: KeyTable = tagKey,
      let number: Int = input.number(ofMember: key.view, among: stringTags),
      !cases[number].needsClaims
    {
      return reader(of: number, input, .besideTag)
    }
    if isScalar, let node: JSONNode = input.node, !input.isUnfinished,
      let number: Int = stringTags.number(of: node)
    {
      return reader(of: number, input, .apart)
    }
    return try selectCaseByForm(in: input)
  }

  @inline(__always) func reader(of number: Int, _ input: _Input, _ payload: _UnionReader.Payload)
    -> _UnionReader
  {
    _UnionReader(caseNumber: number, input: input, payload: payload, plan: PlanReference(self))
  }

  @inline(never) private func selectCaseByForm(in input: _Input) throws -> _UnionReader {
    try input.requireFinishedIfDroppable()
    return switch form {
    case .keyed: try selectByKey(in: input)
    case .keyedOrScalar: try input.kind == .object ? selectByKey(in: input) : selectByName(input)
    case .row: try selectByFirstElement(in: input)
    case .scalar, .untagged: try selectByValue(input)
    case .tagged, .adjacent, .namedByTag: try selectByMember(in: input)
    }
  }

  private func selectByValue(_ input: _Input) throws -> _UnionReader {
    let (exact, tag): (Int?, JSONValue?) = try readTag(input)
    // Reading `["a","b"]` as the case `a` would lose `b`. Only an `@Otherwise` can keep an array.
    guard tag?.kind != .array else {
      guard hasOtherwise else { throw notTag(input) }
      let unknown: _UnionReader = try unknown(tag, at: input, in: input)
      unknown.explanation?.errorWithoutPayload = { [self] in notTag(input) }
      return unknown
    }
    if let exact { return reader(of: exact, input, .apart) }
    guard repairsTags(in: input),
      let number: Int = try input.repairedScalar(where: { match($0) != nil }).flatMap(match)?.number
        ?? repairedTag(tag?.string, at: input, in: input)?.number
    else { return try unknown(tag, at: input, in: input) }
    return reader(of: number, input, .apart)
  }

  private func notTag(_ input: _Input) -> any Error {
    input.mismatch(type, expected: "a tag of \(type) (\(knownTags))")
  }

  /// With `@Otherwise` an unknown tag is no error, so the decoder's repairs leave it alone.
  private func repairsTags(in input: _Input) -> Bool {
    hasOtherwise ? input.mode.isLenientByWrapper : input.mode.isLenient
  }

  private func selectByFirstElement(in input: _Input) throws -> _UnionReader {
    guard let tagInput: _Input = try input.element(at: 0) else {
      throw input.violation(
        of: "a row that starts with a tag of \(type) (\(knownTags))", found: "an empty array")
    }
    let (exact, tag): (Int?, JSONValue?) = try readTag(tagInput)
    guard tag?.kind != .array,
      let number: Int = exact ?? repairedTag(tag?.string, at: tagInput, in: input)?.number
    else {
      return try unknown(tag, at: tagInput, in: input)
    }
    if !cases[number].hasPayload { try input.requireRow(of: 1...1) }
    return reader(of: number, input, .apart)
  }

  /// For a lenient union, the known tag that differs from `text` only in letter case.
  private func repairedTag(_ text: String?, at place: _Input, in input: _Input) -> (
    tag: String, number: Int
  )? {
    guard repairsTags(in: input), let text, let known = tagsInLowerCase[text.lowercased()] ?? nil
    else { return nil }
    place.report(
      .repaired, "read the tag \(text.quotedForMessage()) as \(known.tag.quotedForMessage())")
    return known
  }

  /// Selects a case of a `.keyedOrScalar` union from a bare string, such as `"auto"`.
  private func selectByName(_ input: _Input) throws -> _UnionReader {
    guard input.kind == .string else {
      throw input.mismatch(type, expected: "a string or an object")
    }
    let selected: _UnionReader = try selectByValue(input)
    let number: Int = selected.caseNumber
    guard number == _UnionDescription.otherwise || !cases[number].hasPayload else {
      throw input.mismatch(type, expected: "an object with the payload of \(name(of: number))")
    }
    return selected
  }

  private func selectByMember(in input: _Input) throws -> _UnionReader {
    var object = try ObjectReader(input)
    let tagInput: _Input? = try object.member(at: tagPath)
    if tagInput == nil { try input.requireFinished() }
    let (exact, tag): (Int?, JSONValue?) =
      try tagInput.map(readTag) ?? (caseNumber(for: .absent), nil)
    let repaired = exact == nil ? repairedTag(tag?.string, at: tagInput ?? input, in: input) : nil
    guard let number: Int = exact ?? repaired?.number else {
      guard let tagInput else {
        throw try input.missing(tagPath, "; it is the tag of \(type), one of \(knownTags)")
      }
      return try unknown(tag, at: tagInput, in: input)
    }
    let contentPath: [_PathStep]
    switch form {
    case .adjacent(_, let path): contentPath = path
    case .namedByTag:
      let value: JSONValue? = try tag ?? tagInput?.decode()
      if let repaired, let written: String = value?.string {
        contentPath = [.key(try object.member(written) == nil ? repaired.tag : written)]
      } else {
        contentPath = [.key(value.flatMap(match)?.tag.key ?? "")]
      }
    default:
      guard cases[number].needsClaims, !input.mode.claimsKeys else {
        return reader(of: number, input, .besideTag)
      }
      object = try ObjectReader(input.claimingKeys())
      _ = try object.member(at: tagPath)
      return reader(of: number, object.input, .besideTag)
    }
    if let content: _Input = try object.member(at: contentPath) ?? input.placeholder {
      return reader(of: number, content, .apart)
    }
    var missing: _UnionReader = reader(of: number, input, .missing)
    missing.explanation = Explanation(missingPath: contentPath)
    return missing
  }

  /// The case of a tag, and the tag itself unless it is a known string on a tape. No repair applies.
  private func readTag(_ input: _Input) throws -> (number: Int?, tag: JSONValue?) {
    try input.requireFinished()
    if let number: Int = input.node.flatMap(stringTags.number) { return (number, nil) }
    if !stringTags.isEmpty, let text: String = input.foreignString {
      return (stringTags[text], JSONValue(text))
    }
    guard input.kind != .object else { throw input.mismatch(String.self, expected: "a tag") }
    let tag = try JSONValue(_from: input)
    return (match(tag)?.number, tag)
  }

  private func selectByKey(in input: _Input) throws -> _UnionReader {
    var object = try ObjectReader(input)
    for candidate in description.cases {
      for tag in candidate.tags {
        guard let member: _Input = try object.member(tag.key, isWireName: candidate.isWireName),
          try cases[candidate.number].hasOptionalPayload || !member.isNull()
        else { continue }
        return reader(of: candidate.number, member, .apart)
      }
    }
    var written: [String] = []
    if repairsTags(in: input) {
      try object.forEachUnclaimed(keeping: false) { if try !$1.isNull() { written.append($0) } }
    }
    for key in written.sorted() where tagsInLowerCase[key.lowercased()] != nil {
      guard let member: _Input = try object.member(key),
        let number: Int = repairedTag(key, at: member, in: input)?.number
      else { continue }
      return reader(of: number, member, .apart)
    }
    return try otherwise(at: input, in: input) { [type] in
      var keys: [String] = []
      try object.forEachUnclaimed(keeping: false) { key, _ in
        if keys.count < 5 { keys.append(key.quotedForMessage()) }
      }
      let found: String = keys.isEmpty ? "" : " among \(keys.sorted().joined(separator: ", "))"
      return "no key with a value\(found) is a tag of \(type)"
    }
  }

  /// Selects by a tag that came outside the value, all of which is then the payload.
  func selectCase(named name: String, in input: _Input) throws -> _UnionReader {
    guard let number: Int = stringTags[name] ?? repairedTag(name, at: input, in: input)?.number
    else {
      return try unknown(JSONValue(name), at: input, in: input)
    }
    return reader(of: number, input, .apart)
  }

  private func unknown(_ tag: JSONValue?, at place: _Input, in input: _Input) throws -> _UnionReader
  {
    guard let tag, !tag.isNull else { throw notTag(place) }
    return try otherwise(at: place, in: input) { [type] in
      let phrase: String =
        tag.array.map { "[\($0.prefix(5).map(\.phrase).joined(separator: ", "))]" } ?? tag.phrase
      return "unknown tag \(place.codingPath.leadsToCredential ? .mask : phrase) for \(type)"
    }
  }

  /// Selects the `@Otherwise` case, or throws at `place` if there is none.
  func otherwise(at place: _Input, in input: _Input, reason: @escaping () throws -> String) throws
    -> _UnionReader
  {
    try place.requireFinished()
    guard hasOtherwise else {
      throw try place.failure("\(try reason()); the known tags are \(knownTags)")
    }
    try input.checkStack()
    input.exemptKeys()
    if input.isTraced, place.position != input.position { input.trace(tag: place) }
    let mode: ValueMode = input.mode.dividesKeys ? input.mode : input.mode.unshared
    var unknown: _UnionReader = reader(of: _UnionDescription.otherwise, input.with(mode), .apart)
    unknown.explanation = Explanation(reason: reason)
    return unknown
  }
}

/// Why a union has no payload or no case. The message is built only if it is needed.
final class Explanation {
  let missingPath: [_PathStep]
  let reason: () throws -> String
  /// Set if the value is an array. That is an error, unless `@Otherwise` has a payload to keep it in.
  var errorWithoutPayload: (() -> any Error)?

  init(missingPath: [_PathStep] = [], reason: @escaping () throws -> String = { "" }) {
    self.missingPath = missingPath
    self.reason = reason
  }
}
