import DiscernJSON

/// Writes one case of a union with its tag, exactly once. For generated code.
public struct _UnionWriter {
  private let type: Any.Type
  @usableFromInline let output: _Output
  private let cachedLayout: Unmanaged<_UnionLayout>

  private var layout: _UnionLayout { cachedLayout.takeUnretainedValue() }

  /// Prepares to write a value of the union `type`.
  public init(_ type: Any.Type, to output: _Output, layout: @autoclosure () -> _UnionLayout) {
    self.type = type
    self.output = output
    cachedLayout = _UnionLayout.cached(for: type, make: layout)
  }

  /// Writes a case that has one unlabelled value.
  @inlinable public func encode<Payload: _DirectEncodable>(_ caseNumber: Int, payload: Payload)
    throws
  {
    guard let tagMember: Int = try beginBesideTag(caseNumber) else {
      return try encodeAny(caseNumber, payload)
    }
    try payload._encode(to: output)
    try endBesideTag(caseNumber, tagMember: tagMember)
  }

  /// Writes a case that has one unlabelled value of any type.
  public func encode<Payload: Encodable>(_ caseNumber: Int, payload: Payload) throws {
    guard let tagMember: Int = try beginBesideTag(caseNumber) else {
      return try encodeAny(caseNumber, payload)
    }
    try output.encode(payload)
    try endBesideTag(caseNumber, tagMember: tagMember)
  }

  /// Makes the compiler ask for `Encodable`, where it would only list the overloads.
  @available(*, unavailable, message: "the type of this payload must be Encodable")
  public func encode<Payload>(_ caseNumber: Int, payload: Payload) throws {}

  @usableFromInline func encodeAny<Payload: Encodable>(_ caseNumber: Int, _ payload: Payload) throws
  {
    switch layout.form {
    case .tagged:
      try encodeDraft(caseNumber) {
        try $0.members(of: payload, role: "a payload beside the tag of \(type)")
      }
    case .adjacent(_, let path): try encodeApart(caseNumber, payload, at: path)
    case .namedByTag: try encodeApart(caseNumber, payload, at: [tag(of: caseNumber).key])
    case .untagged: try output.encode(payload)
    case .scalar: try output.encode(tag(of: caseNumber).value)
    case .keyed:
      var object = try ObjectWriter(output)
      let isWireName: Bool = layout.cases.first { $0.number == caseNumber }?.isWireName ?? true
      try object.encode(payload, forKey: tag(of: caseNumber).key, isWireName: isWireName)
    }
  }

  /// Writes a case whose values have labels.
  public func encodeFields(
    _ caseNumber: Int, _ write: @escaping (inout _RecordWriter) throws -> Void
  ) throws {
    try encode(caseNumber, payload: Fields(write: write))
  }

  /// Writes a case that has no payload.
  public func encodeWithoutPayload(_ caseNumber: Int) throws {
    switch layout.form {
    case .tagged, .adjacent, .namedByTag: try encodeApart(caseNumber, NoContent?.none, at: [])
    case .keyed, .scalar: try encode(caseNumber, payload: NoContent())
    case .untagged: try output.encodeNull()
    }
  }

  /// Writes back what `@Otherwise` kept.
  public func encodeOtherwise<Payload: Encodable>(_ payload: Payload) throws {
    guard let draft: Draft = output.draft else { return try output.encode(payload) }
    guardTag(of: _UnionLayout.otherwiseNumber)
    try draft.keepMembers { try output.encode(payload) }
  }

  /// The error for an `@Otherwise` case that has no payload.
  public func nothingKept() -> any Error {
    output.failure(
      "\(type) kept nothing of an unknown value; give its @Otherwise case a payload to write it back"
    )
  }

  private func tag(of caseNumber: Int) -> _UnionLayout.Tag { layout.writtenTag(of: caseNumber) }

  /// Writes a tag that the payload's members can follow at once, and gives its member. It gives nil
  /// and writes nothing where that cannot be done.
  @usableFromInline func beginBesideTag(_ caseNumber: Int) throws -> Int? {
    try cachedLayout._withUnsafeGuaranteedRef { layout in
      guard output.isNative, let key: String = layout.plainTagKey,
        let tag: JSONValue = layout.writtenTag(of: caseNumber).value
      else { return nil }
      return try output.beginObject(tag: tag, forKey: key)
    }
  }

  @usableFromInline func endBesideTag(_ caseNumber: Int, tagMember: Int) throws {
    if let own: JSONValue = try output.replacement(ofTag: tagMember) {
      try check(own, selects: caseNumber)
    }
  }

  /// Writes the tag, and the payload under `path` unless it is nil.
  private func encodeApart(_ caseNumber: Int, _ payload: some Encodable, at path: [String]) throws {
    let isLeftOut: Bool = encodesAsNil(payload)
    guard layout.tagPath.count == 1, isLeftOut || (path.count == 1 && path != layout.tagPath) else {
      return try encodeDraft(caseNumber) { _ in
        let content = Draft(objectFor: output)
        if !isLeftOut { try content.insert(payload, at: path, wins: true) }
        return content
      }
    }
    guardTag(of: caseNumber)
    var object = try ObjectWriter(output)
    if let tag: JSONValue = tag(of: caseNumber).value {
      try object.encode(tag, forKey: layout.tagPath[0])
    }
    if !isLeftOut { try object.encode(payload, forKey: path[0]) }
  }

  private func encodeDraft(_ caseNumber: Int, members: (Draft) throws -> Draft) throws {
    let draft = Draft(objectFor: output)
    if let tag: JSONValue = tag(of: caseNumber).value {
      try draft.insert(tag, at: layout.tagPath, wins: true)
    }
    let payload: Draft = try members(draft)
    if let own: JSONValue = try payload.json(at: layout.tagPath) {
      try check(own, selects: caseNumber)
    }
    try draft.merge(payload, wins: true)
    guardTag(of: caseNumber)
    try draft._encode(to: output)
  }

  /// A record around a flattened union may have a property under the tag's key, which then stands.
  /// It must read back as the same case.
  private func guardTag(of caseNumber: Int) {
    guard !layout.tagPath.isEmpty, let draft: Draft = output.draft else { return }
    draft.guardTag(at: layout.tagPath) { [layout, type, path = draft.codingPath] (tag: JSONValue) in
      guard layout.match(tag)?.number ?? _UnionLayout.otherwiseNumber != caseNumber else { return }
      let message: String =
        "the record writes \(tag.phrase) under \(layout.tagPath.joined(separator: ".").quotedForMessage()), "
        + "which is not a tag of the case that its flattened \(type) holds"
      throw EncodingError.invalidValue(tag, .init(codingPath: path, debugDescription: message))
    }
  }

  /// A payload may write the tag itself, if the value would read back as the same case.
  private func check(_ tag: JSONValue, selects caseNumber: Int) throws {
    guard layout.match(tag)?.number != caseNumber else { return }
    let name: String = layout.cases.first { $0.number == caseNumber }?.name ?? ""
    throw output.failure(
      "the payload of \(type).\(name) writes \(tag.phrase) under the tag's key "
        + "\(layout.tagPath.joined(separator: ".").quotedForMessage()), which is not a tag of that case",
      value: tag)
  }

  /// The labelled values of a case, as one payload.
  private struct Fields: _DirectEncodable {
    let write: (inout _RecordWriter) throws -> Void

    func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

    func _encode(to output: _Output) throws {
      var fields = try _RecordWriter(output)
      try write(&fields)
      try fields.finish()
    }
  }
}
