import DiscernJSON

/// The case of a union that a value selected, and the way to its payload. For generated code.
public struct _UnionReader {
  /// Where the payload is.
  enum Payload {
    /// In the union's own object, beside the tag.
    case besideTag
    /// In a value of its own.
    case apart
    /// It is the union's own value, which has no tag.
    case untagged
    /// Nowhere, though the form has a place for it.
    case missing
  }

  /// The number that the description gives the case, or -1 for `@Otherwise`.
  public let caseNumber: Int
  /// The payload, or if that is missing, the union's own value.
  let input: _Input
  let payload: Payload
  let plan: PlanReference<UnionPlan>
  var explanation: Explanation?

  /// The payload of a case that has one unlabelled value.
  @inline(never) public func value<Value: Decodable>() throws -> Value { try anyValue() }

  /// The body of `value()`, which its overloads for records with constants call too.
  @inline(__always) func anyValue<Value: Decodable>() throws -> Value {
    switch payload {
    case .besideTag: return try input.decodeObject()
    case .apart, .untagged: return try input.decode()
    case .missing: return try absentPayload()
    }
  }

  @inline(never) private func absentPayload<Value: Decodable>() throws -> Value {
    guard let absent: Value = absentValue(of: Value.self) else { throw try missingPayload() }
    return absent
  }

  /// Reads the values of a case that has labels, and lets `make` move them into the case.
  @inline(never) public func fields<Union>(_ make: (_Fields) -> Union) throws -> Union {
    guard payload != .missing else { throw try missingPayload() }
    let fields: PlanReference<RecordPlan>? = plan.read {
      $0.cases[caseNumber].fields.map(PlanReference.init)
    }
    guard let fields else { throw unlistedCase() }
    return try fields.read { try $0.read(input, make) }
  }

  /// Accepts a case that has no payload. Without a tag, such a case stands for null.
  public func noPayload() throws {
    if payload == .untagged, try !input.isNull() {
      throw input.mismatch(Void.self, expected: "null")
    }
  }

  /// Reads the payload of `@Otherwise`, and reports the unknown tag. The payload gets the whole value,
  /// unless other parts of the object could also take its keys.
  @inline(never) public func otherwise<Value: Decodable>() throws -> Value {
    let value: Value = input.mode.dividesKeys ? try ownPart() : try input.decode()
    try reportUnknown()
    return value
  }

  /// The tag, the content, and those of the other keys that no other part takes.
  private func ownPart<Value: Decodable>() throws -> Value {
    let union: UnionPlan = plan.value
    var object = try ObjectReader(input)
    guard Value.self == JSONValue.self || Value.self == [String: JSONValue].self else {
      // A type of the program's own has to see the tag, which it will write back.
      let unreserved: _Input = input.with(input.mode.unreserved)
      guard let marks: KeyMarks = input.marks, let key: String = union.tagPath.first?.key,
        let tag: _Input = try marks.findingStep({ try object.member(key) })
      else { return try unreserved.decode() }
      return try marks.withoutClaim(on: tag) { try unreserved.decode() }
    }
    let tag: JSONValue? = try object.member(at: union.tagPath)?.decode()
    let contentPath: [_PathStep] =
      union.tagPath.isEmpty
      ? [] : union.form.contentPath(for: tag.flatMap(_UnionTag.init) ?? .absent)
    let content: JSONValue? = try object.member(at: contentPath)?.decode()
    var kept = JSONValue(
      members: input.mode.reservesLeftovers ? [] : try Leftovers.take(from: input))
    if let content { kept.set(content, at: contentPath[...]) }
    if let tag { kept.set(tag, at: union.tagPath[...]) }
    guard let value = kept as? Value ?? kept.object as? Value else { return try input.decode() }
    return value
  }

  /// Reports an unknown value that `@Otherwise` does not keep.
  public func otherwiseWithoutPayload() throws {
    if let refusal: any Error = explanation?.errorWithoutPayload?() { throw refusal }
    try reportUnknown()
  }

  private func reportUnknown() throws {
    try input.report(.unknownTag, explanation?.reason() ?? "")
  }

  /// The error for a case number that the generated code does not have.
  public func unlistedCase() -> any Error {
    input.fatal(.misuse, "the union has no case number \(caseNumber)")
  }

  private func missingPayload() throws -> any Error {
    try input.missing(explanation?.missingPath ?? [])
  }
}

extension JSONValue {
  /// Sets the value at a path of keys, and makes the objects on the way.
  fileprivate mutating func set(_ value: JSONValue, at path: ArraySlice<_PathStep>) {
    guard let key: String = path.first?.key else {
      self = value
      return
    }
    var member: JSONValue = self[key] ?? [:]
    member.set(value, at: path.dropFirst())
    self[key] = .some(member)
  }
}
