import DiscernJSON

/// Writes one case of a union with its tag, exactly once. For generated code.
public struct _UnionWriter {
  private var output: _Output
  private let planReference: PlanReference<UnionPlan>
  /// Set once the union's object is begun, with the place of the payload's first member in it.
  private var shared: SharedObjectWriter?
  private var payloadStart: Int = 0
  /// Set in place of `shared` if the payload cannot write the tag's key, so that nothing is merged.
  private var firstNote: Int?

  private var plan: UnionPlan { planReference.value }

  @inline(__always) init(_ output: _Output, _ plan: PlanReference<UnionPlan>) {
    (self.output, planReference) = (output, plan)
  }

  /// Writes a case that has one unlabelled value.
  @inline(never) public mutating func encode<Value: Encodable>(_ number: Int, value: Value) throws {
    guard try beginInPlace(number) else { return try encodeApart(number, value) }
    try output.caches.withEncoder(of: value) { encoder, value in
      if firstNote == nil, encoder.isNil(at: value) { try refuseNullIfShared(number) }
      try encoder.encode(at: value, to: output)
    }
    try end(number)
  }

  /// Writes a case whose values have labels, or stand in a row. They come as the description has them.
  @inline(never) public mutating func encode<Values>(_ number: Int, fields values: Values) throws {
    guard let fields: RecordPlan = planReference.read({ $0.cases[number].fields }),
      fields.description.root == Values.self
    else { throw output.failure("the union has no case number \(number)") }
    try withUnsafePointer(to: values) { (root: UnsafePointer<Values>) in
      try fields.withProperties(of: root, copy: nil as ((Values, _Fields) -> Void)?) {
        try write($0, by: fields, as: number)
      }
    }
  }

  private mutating func write(_ values: UnsafeRawPointer, by fields: RecordPlan, as number: Int)
    throws
  {
    guard fields.rowLength == nil else {
      try beginRow(number)
      return try fields.writeElements(values, to: output)
    }
    var place: _Output = try beginInPlace(number) ? output : beginObject(number)
    let path: [_PathStep] = contentPath(of: number)
    for (index, step) in path.enumerated() {
      place = try place.opening(
        step, isWireName: plan.cases[number].isWireName,
        as: index + 1 < path.count ? path[index + 1].parentShape : .object)
    }
    try fields.write(values, to: place)
    for _ in path { place = try place.closing(keepingEmpty: true) }
    try end(number)
  }

  /// Begins the row of a case with its tag.
  private func beginRow(_ number: Int) throws {
    try output.beginArray()
    let tag: _UnionTag = planReference.read { $0.cases[number].writtenTag }
    if case .string(let text) = tag {
      try output.encodeElement(text)
    } else {
      try output.encodeElement(tag.value ?? .null)
    }
  }

  /// Writes a case that has no payload.
  public mutating func encodeWithoutPayload(_ number: Int) throws {
    switch plan.form {
    case .tagged, .adjacent, .namedByTag:
      try beginObject(number)
      try end(number)
    case .keyed: try encodeApart(number, NoContent())
    case .keyedOrScalar where output.isShared: try encodeApart(number, NoContent())
    case .row: try beginRow(number)
    case .untagged:
      try refuseNullIfShared(number)
      try output.encodeNull()
    case .scalar, .keyedOrScalar:
      let tag: _UnionTag = plan.cases[number].writtenTag
      if case .string(let text) = tag {
        try text._encode(to: output)
      } else {
        try output.encode(tag.value)
      }
    }
  }

  /// Writes back what `@Otherwise` kept.
  public mutating func encodeOtherwise<Value: Encodable>(_ value: Value) throws {
    try output.checkStack()
    guard output.isShared else { return try output.encode(value) }
    let start: Int = output.memberCount
    try output.encode(value)
    try SharedObjectWriter.keepMembers(from: start, in: output)
    output.note(.union(planReference, caseNumber: _UnionDescription.otherwise, hasTag: true))
  }

  /// The error for an `@Otherwise` case that has no payload.
  public mutating func nothingKept() -> any Error {
    output.failure(
      "\(plan.type) kept nothing of an unknown value; give its @Otherwise case a payload to write it back"
    )
  }

  private func refuseNullIfShared(_ number: Int) throws {
    guard output.isShared else { return }
    throw output.failure(
      "\(plan.name(of: number)) is null, which cannot share an object with a tag or other keys")
  }

  private func contentPath(of number: Int) -> [_PathStep] {
    planReference.read {
      $0.isPlainlyTagged ? [] : $0.form.contentPath(for: $0.cases[number].writtenTag)
    }
  }

  /// Prepares for a payload that is written into the union's own place. If it stands apart, this
  /// does nothing and gives false.
  private mutating func beginInPlace(_ number: Int) throws -> Bool {
    firstNote = try planReference.read { [output] plan in
      guard plan.cases[number].isPlainRecord, let key: KeyTable.View = plan.tagKey?.view else {
        return nil
      }
      return try output.editor?.begin(with: key, value: number, in: plan.writtenTags.view)
    }
    if firstNote != nil { return true }
    let (isInPlace, hasTag): (Bool, Bool) = planReference.read {
      ($0.sharesObjectWithPayloads, !$0.isUntagged)
    }
    if isInPlace && hasTag { try beginObject(number) } else { try output.checkStack() }
    return isInPlace
  }

  /// Begins the union's object with the tag, if it has one there.
  @discardableResult @inline(__always)
  private mutating func beginObject(_ number: Int) throws -> _Output {
    shared = try SharedObjectWriter(&output)
    let reference: PlanReference<UnionPlan> = planReference
    try reference.read { [output] plan in
      if let editor: ObjectEditor = output.editor, let key: KeyTable.View = plan.tagKey?.view,
        try editor.appendMember(key, value: number, in: plan.writtenTags.view)
      {
        output.note(.union(reference, caseNumber: number, hasTag: true))
      } else if !plan.tagPath.isEmpty {
        let tag: _UnionTag = plan.cases[number].writtenTag
        if let value: JSONValue = tag.value { try output.encode(value, at: plan.tagPath) }
        output.note(.union(reference, caseNumber: number, hasTag: tag != .absent))
      } else {
        output.note(.union(reference, caseNumber: number, hasTag: false))
      }
    }
    payloadStart = output.memberCount
    return output
  }

  private mutating func encodeApart<Value: Encodable>(_ number: Int, _ value: Value)
    throws
  {
    try beginObject(number)
    // Beside a tag, a missing payload reads as nil. A keyed union needs its key.
    if plan.tagPath.isEmpty || !encodesAsNil(value) {
      try output.encode(
        value, at: contentPath(of: number), isWireName: plan.cases[number].isWireName)
    }
    try end(number)
  }

  /// Ends the union's object. If the payload wrote the tag's key too, its value replaces the tag, and
  /// must select the same case.
  private func end(_ number: Int) throws {
    if let firstNote {
      output.editor?.end(removingNotesFrom: firstNote)
    } else {
      try endShared(number)
    }
  }

  @inline(never) private func endShared(_ number: Int) throws {
    guard let shared else { return }
    if planReference.read({ $0.cases[number].mayCollide })
      || output.hasCustomKeyStrategy
    {
      try shared.merge(from: payloadStart, in: output, winner: .later)
    }
    if shared.hasKeptValue(in: output) { try takeKeptTag(shared) }
    try shared.finish(output)
  }

  /// Replaces the tag with the one that an `@Otherwise` inside the payload has kept.
  @inline(never) private func takeKeptTag(_ shared: SharedObjectWriter) throws {
    guard let tag: JSONValue = try shared.keptValue(at: plan.tagPath, in: output) else { return }
    let start: Int = output.memberCount
    try output.encode(tag, at: plan.tagPath)
    try shared.merge(from: start, in: output, winner: .later)
  }
}
