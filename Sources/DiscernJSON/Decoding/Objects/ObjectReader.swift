/// The members of an object, when a `KeyCursor` cannot find them.
protocol MemberSource: AnyObject {
  /// The keys as the model knows them, after the key strategy.
  func names(in object: _Input) throws -> [String]
  func contains(_ name: String, in object: _Input) throws -> Bool
  /// The value for a key, which is marked as read.
  func member(_ name: String, isWireName: Bool, in object: _Input) throws -> _Input?
  /// Throws if one of the keys is no text.
  func checkKeys(of object: _Input) throws
}

extension MemberSource {
  func checkKeys(of _: _Input) throws {}
}

/// Looks up the members of one object by name, on any decoder.
package struct ObjectReader {
  /// The object.
  package let input: _Input
  private var source: (any MemberSource)?

  /// Opens the object, or throws if the value is none.
  package init(_ input: __shared _Input) throws {
    self.input = input
    source = try input.openObject()
  }

  /// A reader for paths that start with an index. It has no members.
  package init(array input: __shared _Input) { self.input = input }

  /// The value for a key. Unless it is a wire name, the key goes through the key strategy.
  package mutating func member(_ name: String, isWireName: Bool = true) throws -> _Input? {
    guard let session = input.value.session, input.hasPlainKeys,
      isWireName || session.keyConversion != .custom
    else { return try memberSource().member(name, isWireName: isWireName, in: input) }
    var cursor = KeyCursor(object: input.position, in: session.tape)
    let position: Int = name.withByteView {
      isWireName || session.keyConversion == .none
        ? cursor.peek($0, in: session.tape)
        : cursor.find(camelCased: $0, in: session.tape, caches: session.caches)
    }
    return position == 0 ? nil : _Input(input.readMember(at: position, in: session))
  }

  /// The keys as the model knows them, after the key strategy.
  package mutating func names() throws -> [String] { try memberSource().names(in: input) }

  /// Visits the first member of each key that is not claimed, with its wire name. With `orPart`, it
  /// also visits those of which paths have claimed only a part.
  /// Unless `keeping` is false, the members are marked as kept.
  package mutating func forEachUnclaimed(
    keeping: Bool = true, orPart: Bool = false, _ body: (String, _Input) throws -> Void
  ) throws {
    // Without `keeping`, the caller only looks for a name, as in another letter case, and takes nothing.
    if keeping && input.mode.hidesLeftovers { return }
    guard let session = input.value.session, let node: JSONNode = input.node else {
      return try (source as? ForeignObject)?
        .forEachUnclaimed(in: input, keeping: keeping, orPart: orPart, body) ?? ()
    }
    let claims: KeyMarks? = input.mode.claimsKeys ? session.marks : nil
    let mode: ValueMode = input.mode.ofMembers(base: session.baseMode)
    for (key, member) in node.members
    where claims?.isUnclaimed(member.position, orPart: orPart) != false {
      guard try isFirst(member, ofKey: key) else { continue }
      let object: _Input = keeping ? input : input.with(input.mode.unmarked)
      try body(input.string(ofKey: key), object.keepMember(member, mode: mode))
    }
  }

  private mutating func isFirst(_ member: JSONNode, ofKey key: JSONNode) throws -> Bool {
    guard input.hasPlainKeys else {
      return try (memberSource() as? KeyIndex)?
        .position(of: key.spelling, isWireName: true, in: input) == member.position
    }
    return KeyCursor(object: input.position, in: key.tape).peek(key.text, in: key.tape)
      == member.position
  }

  mutating func memberSource() -> any MemberSource {
    let made: any MemberSource = source ?? KeyIndex()
    source = made
    return made
  }
}

extension _Input {
  /// Whether this is an object on the tape whose keys a `KeyCursor` can find.
  @_transparent var hasPlainKeys: Bool {
    guard let node else { return false }
    return node.token.kind == Token.object && KeyCursor.canSearch(node.position, in: node.tape)
  }

  /// Whether Discern's decoder has a key strategy, and whether that is one that may do anything.
  package var convertsKeys: Bool { (value.session?.keyConversion ?? KeyConversion.none) != .none }
  package var hasCustomKeyStrategy: Bool { value.session?.keyConversion == .custom }

  /// Throws unless the value is an object, and gives its members if they are not on the tape.
  fileprivate func openObject() throws -> (any MemberSource)? {
    try checkStack()
    if standsForEmptyObject {
      report(.repaired, "read an empty array as an empty object")
      return SingleMember(name: "", value: nil)
    }
    if let foreign { return try ForeignObject(foreign) }
    guard node?.token.kind == Token.object else { throw mismatch([String: Any].self) }
    return nil
  }

  /// Looks up a tag quickly: the number in `strings` of the value under the first of `keys`.
  ///
  /// It gives nil if anything is unusual or wrong, or if the object may get more keys. The caller then
  /// reads the object in full, and gets any error there.
  package func number(ofMember keys: KeyTable.View, among strings: StringTable) -> Int? {
    let key: ByteView = keys[0].text
    guard let session = value.session else {
      return foreignString(forKey: key).flatMap { strings[$0] }
    }
    guard hasPlainKeys, !session.stack.isLow else { return nil }
    let member: Int = KeyCursor(object: position, in: session.tape).peek(key, in: session.tape)
    guard member != 0 else { return nil }
    _ = readMember(at: member, in: session)
    return strings.number(of: JSONNode(tape: session.tape, position: member))
  }

  /// The text of one of this object's keys.
  @inline(__always) func string(ofKey key: JSONNode) throws -> String {
    guard let name: String = key.stringValue else {
      let offset: Int? = session?.host == nil ? key.offset : nil
      throw DecodingCause(DecodingCause.loneSurrogate, offset: offset).error(at: codingPath)
    }
    return name
  }
}
