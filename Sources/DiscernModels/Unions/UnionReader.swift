import DiscernJSON

/// The case that a union's tag selected, and the way to its payload. For generated code.
public struct _UnionReader {
  /// Where the payload is.
  enum Content {
    /// In the union's own value, beside the tag under `tagKey` if there is one.
    case whole(tagKey: String?)
    case member(_Input)
    case missing(path: [String])
    /// No case fits, for this reason.
    case unknown(String)
  }

  /// The number that the layout gives the case, or -1 for `@Otherwise`.
  public let caseNumber: Int
  @usableFromInline let input: _Input
  let content: Content
  /// Whether the payload is the union's own object, beside a tag.
  @usableFromInline let isBesideTag: Bool

  @inline(__always) init(caseNumber: Int, input: _Input, content: Content) {
    self.caseNumber = caseNumber
    self.input = input
    self.content = content
    if case .whole(tagKey: .some) = content { isBesideTag = true } else { isBesideTag = false }
  }

  /// Finds the case of the value at `input`, and lets `make` build it.
  @inlinable public static func decode<Union>(
    _ type: Union.Type, from input: _Input, layout: @autoclosure () -> _UnionLayout,
    _ make: (_UnionReader) throws -> Union
  ) throws -> Union {
    if let reader: _UnionReader = try selectingCase(of: type, in: input, layout: layout) {
      return try make(reader)
    }
    return try decodeUntagged(from: input, layout: layout, make)
  }

  /// The case that the tag selects, or nil if the union has no tags.
  @usableFromInline static func selectingCase(
    of type: Any.Type, in input: _Input, layout: () -> _UnionLayout
  ) throws -> _UnionReader? {
    try _UnionLayout.cached(for: type, make: layout)._withUnsafeGuaranteedRef { layout in
      if let key: String = layout.plainTagKey,
        let number: Int = input.knownTag(forKey: key, in: layout.stringTags)
      {
        return _UnionReader(caseNumber: number, input: input, content: .whole(tagKey: key))
      }
      if case .untagged = layout.form { return nil }
      return try layout.selectCase(of: type, in: input)
    }
  }

  @usableFromInline static func decodeUntagged<Union>(
    from input: _Input, layout: () -> _UnionLayout, _ make: (_UnionReader) throws -> Union
  ) throws -> Union {
    let layout: _UnionLayout = _UnionLayout.cached(for: Union.self, make: layout)
      .takeUnretainedValue()
    return try UntaggedDecoding.decode(from: input, layout: layout, make)
  }

  /// The payload of a case that has one unlabelled value.
  @inlinable public func payload<Payload: _DirectDecodable>() throws -> Payload {
    isBesideTag && Payload._traits.rawValue == 0 ? try Payload(_from: input) : try anyPayload()
  }

  /// The payload of a case that has one unlabelled value of any type.
  @_disfavoredOverload
  public func payload<Payload: Decodable>() throws -> Payload { try anyPayload() }

  /// Makes the compiler ask for `Decodable`, where it would ask for `_DirectDecodable`.
  @available(*, unavailable, message: "the type of this payload must be Decodable")
  public func payload<Payload>() throws -> Payload { fatalError() }

  @usableFromInline func anyPayload<Payload: Decodable>() throws -> Payload {
    switch content {
    case .member(let member): return try member.decode()
    case .missing(let path):
      guard let absent: Payload = absentValue(of: Payload.self) else { throw try missing(path) }
      return absent
    case .whole(let tagKey?) where input.claims == nil && seesClaims(Payload.self):
      return try input.with(claims: KeyClaims([tagKey])).decode()
    case .whole(tagKey: .some): return try input.decodeObject()
    case .whole, .unknown: return try input.decode()
    }
  }

  /// The reader for a case whose values have labels.
  public func fields() throws -> _RecordReader {
    switch content {
    case .member(let member): try _RecordReader(member)
    case .missing(let path): throw try missing(path)
    case .whole, .unknown: try _RecordReader(input)
    }
  }

  /// Accepts a case that has no payload. Without a tag, such a case stands for null.
  public func noPayload() throws {
    if case .whole(tagKey: nil) = content, try !input.isNull() {
      throw input.mismatch(Void.self, expected: "null")
    }
  }

  /// The whole value for `@Otherwise`, which is reported.
  public func otherwise<Payload: Decodable>() throws -> Payload {
    let payload: Payload = try (input.claims == nil ? input : input.with(claims: nil)).decode()
    try otherwiseWithoutPayload()
    return payload
  }

  /// Reports an unknown value that `@Otherwise` does not keep.
  public func otherwiseWithoutPayload() throws {
    if case .unknown(let reason) = content { input.report(.unknownTag, reason) }
  }

  /// The error for a case number that the generated code does not have.
  public func unlistedCase() -> any Error {
    input.limit("the union has no case number \(caseNumber)")
  }

  private func missing(_ path: [String]) throws -> DecodingError {
    var object = try ObjectReader(input)
    return try object.missing(path)
  }
}
