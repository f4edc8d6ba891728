import DiscernJSON

/// The case of a union that a value selected, and the way to its payload. For generated code.
public struct _UnionReader {
  /// Where the payload is.
  @usableFromInline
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
  @usableFromInline let input: _Input
  @usableFromInline let payload: Payload
  let plan: PlanReference<UnionPlan>
  var explanation: Explanation?

  /// The payload of a case that has one unlabelled value.
  @inlinable public func value<Value: _DirectDecodable>() throws -> Value {
    if case .missing = payload { try anyValue() } else { try Value(_from: input) }
  }

  /// The payload of a case that has one unlabelled value of any type.
  @_disfavoredOverload
  public func value<Value: Decodable>() throws -> Value { try anyValue() }

  /// Makes the compiler ask for `Decodable`, where it would ask for `_DirectDecodable`.
  @available(*, unavailable, message: "the type of this payload must be Decodable")
  public func value<Value>() throws -> Value { fatalError() }

  @usableFromInline func anyValue<Value: Decodable>() throws -> Value {
    switch payload {
    case .besideTag: return try input.decodeObject()
    case .apart, .untagged: return try input.decode()
    case .missing:
      guard let absent: Value = absentValue(of: Value.self) else { throw try missingPayload() }
      return absent
    }
  }

  /// The reader for a case whose values have labels.
  public func fields() throws -> _RecordReader {
    guard payload != .missing else { throw try missingPayload() }
    let fields: PlanReference<RecordPlan>? = plan.read {
      $0.cases[caseNumber].fields.map(PlanReference.init)
    }
    guard let fields else { throw unlistedCase() }
    return try _RecordReader(input, plan: fields)
  }

  /// Accepts a case that has no payload. Without a tag, such a case stands for null.
  public func noPayload() throws {
    if payload == .untagged, try !input.isNull() {
      throw input.mismatch(Void.self, expected: "null")
    }
  }

  /// The whole value for `@Otherwise`, which is reported.
  public func otherwise<Value: Decodable>() throws -> Value {
    let value: Value = try input.decode()
    try otherwiseWithoutPayload()
    return value
  }

  /// Reports an unknown value that `@Otherwise` does not keep.
  public func otherwiseWithoutPayload() throws {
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

extension _UnionReader {
  /// Finds the case that the tag of the value at `input` selects.
  public init(_ input: __shared _Input, _ type: any _Described.Type) throws {
    self = try UnionPlan.of(type, input.caches).read {
      try $0.selectCase(in: input)
    }
  }

  /// How a keyed union decodes when its tag comes outside the value. `make` builds the case.
  public static func named<Union: _Described>(_ make: @escaping (_UnionReader) throws -> Union)
    -> _NamedDecoding<Union>
  {
    _NamedDecoding(
      knows: { UnionPlan.of(Union.self, .current).value.stringTags[$0] != nil },
      decode: { input, name in
        let plan: UnionPlan = UnionPlan.of(Union.self, input.caches).value
        let value: Union = try make(plan.selectCase(named: name, in: input))
        try input._validate(generic: value)
        return value
      })
  }
}
