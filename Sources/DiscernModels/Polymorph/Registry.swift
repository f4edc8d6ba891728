import DiscernJSON

/// The types that a decoder has registered for one extractor. It decodes a value as the type of its tag.
final class Registry<Extractor: TypeExtractor>: Sendable {
  typealias Object = Extractor.ObjectType
  private typealias Index = @Sendable (Extractor) -> (any Polymorphic.Type)?

  let types: [any Polymorphic.Type]
  private let unknown: UnknownTagPolicy
  /// Each type's tag, or nil if it has another extractor.
  private let tags: [Extractor?]
  /// The first type that has another extractor.
  private let mismatchedType: (any Polymorphic.Type)?
  /// Finds the tags that are registered once, when they are `Hashable`.
  private let index: Index?
  /// Made on first use, since modules may add their types one by one.
  private let knownShortcut: Locked<TagShortcut??> = Locked(nil)

  init(types: [any Polymorphic.Type], unknown: UnknownTagPolicy) {
    var seen: Set<ObjectIdentifier> = []
    let distinct: [any Polymorphic.Type] = types.filter {
      seen.insert(ObjectIdentifier($0)).inserted
    }
    func makeIndex<Tag: Hashable & Sendable>(_: Tag.Type) -> Index {
      let pairs: [(Tag, (any Polymorphic.Type)?)] = distinct.compactMap { type in
        (type.typeExtractor as? Tag).map { ($0, type) }
      }
      let table: [Tag: (any Polymorphic.Type)?] = Dictionary(pairs) { _, _ in nil }
      // `Tag` is `Extractor`, known as `Hashable`.
      return { table[unsafeBitCast($0, to: Tag.self)] ?? nil }
    }
    self.types = distinct
    self.unknown = unknown
    tags = distinct.map { $0.typeExtractor as? Extractor }
    mismatchedType = zip(distinct, tags).first { $1 == nil }?.0
    if let hashable = Extractor.self as? any (Hashable & Sendable).Type {
      index = makeIndex(hashable)
    } else {
      index = nil
    }
  }

  func adding(_ more: [any Polymorphic.Type]) -> Registry {
    Registry(types: types + more, unknown: unknown)
  }

  static func registered(in userInfo: [CodingUserInfoKey: Any]) -> Registry? {
    CoderSettings(userInfo).registries[ObjectIdentifier(Extractor.self)] as? Registry
  }

  /// The registry of the decoder that `input` comes from, if it is fit for use.
  static func of(_ input: _Input) throws -> Registry {
    guard let registry: Registry = registered(in: input.userInfo),
      !registry.types.isEmpty || registry.toleratesUnknown
    else {
      throw PolymorphError.misconfiguredMapping.error(
        "no types are registered for \(Extractor.self); call decoder.set(types: […], for: \(Extractor.self).self)",
        at: input)
    }
    if let mismatchedType: any Polymorphic.Type = registry.mismatchedType {
      throw PolymorphError.misconfiguredMapping.error(
        "\(mismatchedType) is registered for \(Extractor.self), but has another Extractor; register it for its own",
        at: input)
    }
    return registry
  }

  private var toleratesUnknown: Bool { if case .fail = unknown { false } else { true } }

  var shortcut: TagShortcut? {
    if let known: TagShortcut? = knownShortcut.withValue({ $0 }) { return known }
    let choices: [(tag: Extractor, type: any Polymorphic.Type)] = tags.compactMap { tag in
      tag.flatMap { tag in index?(tag).map { (tag, $0) } }
    }
    let made: TagShortcut? = TagShortcut(choices, caches: .current)
    knownShortcut.withValue { $0 = .some(made) }
    return made
  }

  /// Decodes the elements of an array, without those whose unknown tag is skipped.
  func decodeArray(_ input: _Input) throws -> [Object] {
    let shortcut: TagShortcut? = shortcut
    func read(_ keep: (consuming Object) -> Void) throws {
      try input.forEachElement {
        if let type: any Polymorphic.Type = shortcut?.type(of: $0) {
          keep(try decodeObject(type, from: $0))
        } else if let object: Object = try decodeByExtractor($0, maySkip: true) {
          keep(object)
        }
      }
    }
    guard let node: JSONNode = input.node, node.kind == .array else {
      var objects: [Object] = []
      try read { objects.append($0) }
      return objects
    }
    // For a type that is not known here, `append` looks up metadata each time.
    return try Array(unsafeUninitializedCapacity: node.count) { buffer, count in
      try read {
        buffer.initializeElement(at: count, to: $0)
        count += 1
      }
    }
  }

  /// Decodes one value. It gives nil for an unknown tag that may be skipped and is.
  func decode(_ input: _Input, maySkip: Bool) throws -> Object? {
    guard let type: any Polymorphic.Type = shortcut?.type(of: input) else {
      return try decodeByExtractor(input, maySkip: maySkip)
    }
    return try decodeObject(type, from: input)
  }

  @inline(never) private func decodeByExtractor(_ input: _Input, maySkip: Bool) throws -> Object? {
    let tag: Extractor = try input.decodeSettled()
    if let type: any Polymorphic.Type = index?(tag) ?? tag.itemType(from: types) {
      return try decode(type, from: input)
    }
    let rivals: [String] = zip(types, tags).filter { $1 == tag }.map { type, _ in "\(type)" }
    guard rivals.count < 2 else {
      throw PolymorphError.misconfiguredMapping.error(
        "\(rivals.joined(separator: " and ")) have the same tag \(phrase(tag)); "
          + "give each its own, or choose in itemType(from:)", at: input)
    }
    switch unknown {
    case .skip where maySkip:
      input.exemptKeys()
      input.report(.unknownTag, "skipped unknown tag \(phrase(tag, at: input))")
      return nil
    case .decode(let placeholder):
      let value: Object = try decode(placeholder, from: input)
      input.exemptKeys()
      input.report(.unknownTag, "read unknown tag \(phrase(tag, at: input)) as \(placeholder)")
      return value
    case .fail, .skip:
      let known: [String] = tags.prefix(50).compactMap { $0.map(phrase) }
      throw PolymorphError.missingMapping.error(
        "unknown tag \(phrase(tag, at: input)); the registered tags are \(known.joined(separator: ", "))"
          + (tags.count > known.count ? " and \(tags.count - known.count) more" : ""), at: input)
    }
  }

  private func decode<Value: Decodable>(_ type: Value.Type, from input: _Input) throws -> Object {
    var input: _Input = input
    if !input.mode.claimsKeys, needsClaims(type, input.caches), input.kind == .object {
      // Read the tag again, this time claiming its keys, which `@Extras` must not hold.
      input = input.claimingKeys()
      let mark: IssueLog.Mark = input.issueMark
      _ = try input.decode(Extractor.self)
      input.takeIssues(since: mark)
    }
    return try decodeObject(type, from: input)
  }

  private func decodeObject<Value: Decodable>(_ type: Value.Type, from input: _Input) throws
    -> Object
  {
    guard let object = try input.decode(type) as? Object else {
      throw PolymorphError.misconfiguredMapping.error(
        "\(type) is registered for \(Extractor.self), but is no \(Object.self); make it conform",
        at: input)
    }
    return object
  }

  private func phrase(_ tag: Extractor, at input: _Input) -> String {
    input.codingPath.leadsToCredential ? .mask : phrase(tag)
  }

  private func phrase(_ tag: Extractor) -> String {
    (tag as? any StringTypeExtractor)?.value.quotedForMessage()
      ?? "\(tag)".shortenedForMessage(limit: 200)
  }
}
