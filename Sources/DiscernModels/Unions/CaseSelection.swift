import DiscernJSON

/// Finds the tag of a union's value, and the case that it selects.
extension _UnionLayout {
  func selectCase(of type: Any.Type, in input: _Input) throws -> _UnionReader {
    switch form {
    case .keyed: return try selectByKey(of: type, in: input)
    case .scalar, .untagged:
      let (exact, tag): (Int?, JSONValue?) = try readTag(input)
      guard
        let number: Int = try exact
          ?? input.repairedTag(where: { match($0) != nil }).flatMap(match)?.number
      else {
        return try unknown(tag, at: input, of: type, in: input)
      }
      return _UnionReader(caseNumber: number, input: input, content: .member(input))
    case .tagged, .adjacent, .namedByTag: return try selectByMember(of: type, in: input)
    }
  }

  private func selectByMember(of type: Any.Type, in input: _Input) throws -> _UnionReader {
    var object = try ObjectReader(input)
    let tagInput: _Input? = try object.member(at: tagPath)
    let (number, tag): (Int?, JSONValue?) =
      try tagInput.map(readTag) ?? (caseNumber(for: .absent), nil)
    guard let number else {
      guard let tagInput else {
        throw try object.missing(tagPath, "; it is the tag of \(type), one of \(knownTags)")
      }
      return try unknown(tag, at: tagInput, of: type, in: input)
    }
    let contentPath: [String]
    switch form {
    case .adjacent(_, let path): contentPath = path
    case .namedByTag:
      let value: JSONValue? = try tag ?? tagInput?.decode()
      contentPath = [value.flatMap(match)?.tag.key ?? ""]
    default:
      return _UnionReader(caseNumber: number, input: input, content: .whole(tagKey: tagPath.first))
    }
    let content: _UnionReader.Content =
      try object.member(at: contentPath).map { .member($0) } ?? .missing(path: contentPath)
    return _UnionReader(caseNumber: number, input: input, content: content)
  }

  /// The case of a tag, and the tag itself unless it is a known string on a tape. No repair applies.
  private func readTag(_ input: _Input) throws -> (number: Int?, tag: JSONValue?) {
    if let number: Int = input.node.flatMap(stringTags.number) { return (number, nil) }
    if !stringTags.isEmpty, let text: String = input.foreignString {
      return (stringTags[text], JSONValue(text))
    }
    guard input.kind != .object else { throw input.mismatch(String.self, expected: "a tag") }
    let tag = try JSONValue(_from: input)
    return (match(tag)?.number, tag)
  }

  private func selectByKey(of type: Any.Type, in input: _Input) throws -> _UnionReader {
    if let tag: String = input.outsideTag {
      let body: _Input = input.with(outsideTag: nil)
      guard let number: Int = stringTags[tag] else {
        return try unknown(JSONValue(tag), at: body, of: type, in: body)
      }
      return _UnionReader(caseNumber: number, input: body, content: .member(body))
    }
    var object = try ObjectReader(input)
    for candidate in cases {
      for tag in candidate.tags {
        guard let member: _Input = try object.member(tag.key, isWireName: candidate.isWireName),
          try candidate.hasOptionalPayload || !member.isNull()
        else { continue }
        return _UnionReader(caseNumber: candidate.number, input: input, content: .member(member))
      }
    }
    var keys: [String] = []
    try object.forEachUnclaimed { key, _ in
      if keys.count < 5 { keys.append(key.quotedForMessage()) }
    }
    let found: String = keys.isEmpty ? "" : " among \(keys.sorted().joined(separator: ", "))"
    return try otherwise("no key with a value\(found) is a tag of \(type)", at: input, in: input)
  }

  private func unknown(
    _ tag: JSONValue?, at place: _Input, of type: Any.Type, in input: _Input
  ) throws -> _UnionReader {
    guard let tag, !tag.isNull else {
      throw place.mismatch(type, expected: "a tag of \(type) (\(knownTags))")
    }
    let phrase: String =
      tag.array.map { "[\($0.prefix(5).map(\.phrase).joined(separator: ", "))]" } ?? tag.phrase
    return try otherwise("unknown tag \(phrase) for \(type)", at: place, in: input)
  }

  private func otherwise(_ reason: String, at place: _Input, in input: _Input) throws
    -> _UnionReader
  {
    guard hasOtherwise else {
      throw DecodingCause("\(reason); the known tags are \(knownTags)").error(at: place.codingPath)
    }
    return _UnionReader(
      caseNumber: _UnionLayout.otherwiseNumber, input: input, content: .unknown(reason))
  }
}
