/// The types that have no description: an enum shows its cases, and a struct the keys that it asks for.
extension TypeCatalog {
  func plainDefinition(of type: Any.Type) throws(Refusal) -> Schema {
    guard let type = type as? any Decodable.Type else { throw Self.opaque(type) }
    if let cases = type as? any (CaseIterable & Decodable).Type, let schema = try listing(cases) {
      return schema
    }
    if let raw = type as? any (RawRepresentable & Decodable).Type { return try rawValue(of: raw) }
    do {
      return schema(of: try description(of: type))
    } catch {
      guard !error.isCircular else { throw error }
      return Schema(.refused(error))
    }
  }

  private static func opaque(_ type: Any.Type) -> Refusal {
    Refusal(
      "a schema cannot see into \(type); conform it to SchemaProviding, or if it is yours, make it a "
        + "@Record, a @Union or a CaseIterable enum")
  }

  /// Nil if the type is no enum, so that it may have more values than it lists.
  private func listing<Value: CaseIterable & Decodable>(_: Value.Type) throws(Refusal) -> Schema? {
    guard Value.allCases.first.map(isEnum) == true else { return nil }
    let values: [JSONValue] = try Value.allCases.map { value throws(Refusal) in try json(of: value)
    }
    guard values.allSatisfy({ probe(Value.self, with: $0) != nil }) else {
      throw Self.opaque(Value.self)
    }
    return Schema(listing: values)
  }

  /// A struct around a string or a number, such as an identifier.
  private func rawValue<Value: RawRepresentable & Decodable>(of _: Value.Type) throws(Refusal)
    -> Schema
  {
    let raw: Schema = schema(of: Value.RawValue.self)
    for variant in SampleSource.Variant.allCases {
      let sample: JSONValue = try SampleSource(variant, in: self).json(of: Value.RawValue.self)
      guard let value: Value = probe(Value.self, with: sample), !isEnum(value) else {
        throw Self.opaque(Value.self)
      }
    }
    return raw
  }

  private func isEnum(_ value: some Any) -> Bool { Mirror(reflecting: value).displayStyle == .enum }

  /// Runs `init(from:)` twice: with no key that it can do without, and with all keys and other values.
  ///
  /// Code that a person wrote may go another way for values that were not tried. So the type is
  /// trusted only if both runs agree, and all that it reads is stored as it was read.
  private func description(of type: any Decodable.Type) throws(Refusal) -> _RecordDescription {
    let bare = KeyRecorder(SampleSource(.first, in: self), offersKeys: false)
    let full = KeyRecorder(SampleSource(.second, in: self), offersKeys: true)
    guard try bare.run(type) != nil, let value: Any = try full.run(type), !isEnum(value),
      bare.keys == full.keys, bare.reads.allSatisfy(full.reads.contains),
      areStored(full.reads, in: value), !skipsProperty(of: value, in: full)
    else { throw Self.opaque(type) }
    let record = _RecordDescription()
    let required = Set(bare.reads.map(\.key))
    for (number, read) in full.reads.enumerated() {
      let hasDefault: Bool = !required.contains(read.key) && !mayBeMissing(read.type.type)
      record.add(number, .name(read.key), type: read.type.type, hasDefault: hasDefault)
    }
    return record
  }

  /// Whether a property has a key that was not read, and holds nothing. Synthesized code skips only a
  /// constant, so this one is read for some other value.
  private func skipsProperty(of value: Any, in recorder: KeyRecorder) -> Bool {
    Mirror(reflecting: value).children.contains { label, value in
      guard let label, recorder.hasKey(label), !recorder.keys.contains(label) else { return false }
      return ["nil", "0", "0.0", "false", "", "[]", "[:]"].contains("\(value)")
    }
  }

  private func areStored(_ reads: [KeyRecorder.Read], in value: Any) -> Bool {
    var stored: [NamedType: Int] = [:]
    for mirror in sequence(first: Mirror(reflecting: value), next: \.superclassMirror) {
      for child in mirror.children { stored[NamedType(type(of: child.value)), default: 0] += 1 }
    }
    return reads.allSatisfy { read in
      let type: NamedType = stored[read.type, default: 0] > 0 ? read.type : read.unwrappedType
      stored[type, default: 0] -= 1
      return stored[type, default: 0] >= 0
    }
  }
}
