import DiscernJSON

/// Writes the properties of a record into one object, with no key twice. For generated code.
public struct _RecordWriter {
  /// The members of a record that has paths, `@Flatten` or `@Extras`, until all are known.
  @usableFromInline
  final class Merging {
    let output: _Output
    let draft: Draft
    var extras: [String: JSONValue] = [:]
    /// The keys of nil properties, which no extra may take.
    var omittedKeys: Set<String> = []
    /// What flattened unions kept of unknown values.
    var kept: [Draft] = []

    init(_ output: _Output) {
      self.output = output
      draft = Draft(objectFor: output)
    }
  }

  /// Exactly one of these is set.
  @usableFromInline var object: ObjectWriter?
  @usableFromInline let merging: Merging?

  /// Begins the object at `output`.
  @inlinable public init(_ output: _Output) throws {
    object = try ObjectWriter(output)
    merging = nil
  }

  /// Begins an object whose members may meet under one key.
  public init(_ output: _Output, merges: Bool) throws {
    object = merges ? nil : try ObjectWriter(output)
    merging = merges ? Merging(output) : nil
  }

  /// Writes a property, unless it is nil.
  @inlinable @inline(never)
  public mutating func encode<Value: _DirectEncodable>(_ value: Value, _ key: _RecordKey) throws {
    if value._isNil {
      if !isNative { omit(key) }
    } else if let place: _Output = try begin(key) {
      try value._append(to: place)
    } else {
      try encodeByName(value, key)
    }
  }

  /// Writes a property of any type, unless it is nil.
  public mutating func encode<Value: Encodable>(_ value: Value, _ key: _RecordKey) throws {
    if encodesAsNil(value) { omit(key) } else { try encodeKeepingNull(value, key) }
  }

  /// Makes the compiler say what is missing, where it would only list the overloads.
  @available(*, unavailable, message: "the type of this property or label must be Encodable")
  public mutating func encode<Value>(_ value: Value, _ key: _RecordKey) throws {}

  /// Writes a property whose nil must be written, since a missing key would give its default.
  public mutating func encodeKeepingNull<Value: Encodable>(_ value: Value, _ key: _RecordKey) throws
  {
    if let place: _Output = try begin(key) {
      try place.append(value)
    } else {
      try encodeByName(value, key)
    }
  }

  /// Writes another library's wrapper through a container, so that its overloads of `encode` apply.
  public mutating func encodeWrapper<Wrapper: Encodable>(
    _ wrapper: Wrapper, _ key: _RecordKey,
    _ encode: (inout KeyedEncodingContainer<_WrapperKey>, Wrapper, _WrapperKey) throws -> Void
  ) throws {
    guard let output: _Output = merging?.output ?? object?.output else { return }
    let draft = Draft(objectFor: output)
    var container: KeyedEncodingContainer<_WrapperKey> = draft.container(keyedBy: _WrapperKey.self)
    try encode(&container, wrapper, _WrapperKey(stringValue: key.path.last ?? ""))
    guard draft.memberNames.count <= 1 else {
      throw draft.error("\(Wrapper.self) writes more than its own key")
    }
    guard let value: any Encodable = draft.memberNames.first.flatMap(draft.value) else {
      return omit(key)
    }
    try encodeKeepingNull(value, key)
  }

  /// Writes a value's members into this same object. The record's own properties win over them.
  public mutating func flatten<Value: Encodable>(_ value: Value) throws {
    guard let draft: Draft = merging?.draft, !encodesAsNil(value) else { return }
    let members: Draft = try draft.members(of: value, role: "a @Flatten property")
    if let kept: Draft = members.takeKept() { merging?.kept.append(kept) }
    try draft.merge(members, wins: false)
  }

  /// Writes the members that nothing else writes, in the order of their keys.
  public mutating func extras(_ extras: [String: JSONValue]) throws { merging?.extras = extras }

  /// Ends the record.
  @inlinable public mutating func finish() throws { if merging != nil { try finishMerging() } }

  @usableFromInline func finishMerging() throws {
    guard let merging else { return }
    for (key, value) in merging.extras.sorted(by: { $0.key < $1.key })
    where !merging.omittedKeys.contains(key) {
      try merging.draft.insert(value, at: [key], wins: false)
    }
    for kept in merging.kept { try merging.draft.merge(kept: kept) }
    try merging.draft._encode(to: merging.output)
  }

  /// Whether members go straight to Discern's writer.
  @inlinable @inline(__always) var isNative: Bool { object?.output.isNative == true }

  @inlinable @inline(__always) func begin(_ key: _RecordKey) throws -> _Output? {
    key.paths == nil && !key.needsEscapes
      ? try object?.beginMember(plain: ByteView(key.literal), isWireName: key.isWireName) : nil
  }

  @usableFromInline mutating func encodeByName<Value: Encodable>(_ value: Value, _ key: _RecordKey)
    throws
  {
    if let draft: Draft = merging?.draft {
      try draft.insert(value, at: wirePath(of: key, in: draft), wins: true)
      draft.own(Array(key.paths?.dropFirst() ?? []))
    } else if let name: String = key.path.first {
      try object?.encode(value, forKey: name, isWireName: key.isWireName)
    }
  }

  @usableFromInline func omit(_ key: _RecordKey) {
    guard let draft: Draft = merging?.draft ?? object?.output.draft else { return }
    let path: [String] = wirePath(of: key, in: draft)
    // Under the snake case strategies `imageURL` is not read from `image_url`, so it is not its key.
    if path != key.path, path == key.path.map(KeyCase.toSnakeCase),
      path.map(KeyCase.fromSnakeCase) != key.path
    {
      return
    }
    draft.own(key.paths ?? [path])
    if path.count == 1 { merging?.omittedKeys.formUnion(path) }
  }

  private func wirePath(of key: _RecordKey, in draft: Draft) -> [String] {
    key.isWireName ? key.path : key.path.map { draft.wireName(for: PathKey(stringValue: $0)) }
  }
}
