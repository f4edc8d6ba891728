/// The members of an object, when a `KeyCursor` cannot find them.
@usableFromInline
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

/// Reads the members of one object on any decoder, or the elements of an array as if they were that.
@usableFromInline
package struct ObjectReader {
  /// How the keys of a table are found.
  @usableFromInline enum Method {
    case bytes
    /// Wire names by their bytes, and other names by what `.convertFromSnakeCase` makes of each key.
    case snakeCase
    case byName
    case byIndex
  }

  /// What a quick look-up gives. It is trivial, so that inlined callers count no references.
  @usableFromInline
  package enum Lookup {
    case found(TapeValue)
    case absent
    /// There is no quick way: ask `member`.
    case undecided
  }

  /// All references of a reader, which most readers do without. With two of them in the struct itself,
  /// the compiler copies and destroys it through calls.
  @usableFromInline final class References {
    let context: InputContext?
    var source: (any MemberSource)?
    var attachment: AnyObject?

    init(context: InputContext?, source: (any MemberSource)? = nil) {
      (self.context, self.source) = (context, source)
    }
  }

  @usableFromInline let value: TapeValue
  @usableFromInline var cursor: KeyCursor
  @usableFromInline let method: Method
  /// How many elements of an array the cursor has passed.
  @usableFromInline var passedElements: Int32
  @usableFromInline var references: References?

  private init(
    input: __shared _Input, cursor: KeyCursor, method: Method, source: (any MemberSource)?
  ) {
    (value, self.cursor, self.method, passedElements) = (input.value, cursor, method, 0)
    let isBare: Bool = input.context == nil && source == nil
    references = isBare ? nil : References(context: input.context, source: source)
  }

  /// The object.
  @usableFromInline package var input: _Input { _Input(value, context: references?.context) }

  /// The object on the tape, for work that ends before this reader does.
  @_transparent private var onTape: _Input { _Input(value) }

  /// What the user of this reader keeps with it.
  @usableFromInline package var attachment: AnyObject? {
    get { references?.attachment }
    set { madeReferences().attachment = newValue }
  }

  private var source: (any MemberSource)? { references?.source }

  private mutating func madeReferences() -> References {
    let made: References = references ?? References(context: nil)
    references = made
    return made
  }

  /// Looks for a key of the table that the object was opened with. Each may be asked for only once.
  @inlinable @inline(__always)
  package mutating func find(_ index: Int, in keys: KeyTable.View) -> Lookup {
    let next: TapeValue = takeNext(ifKeyIs: index, in: keys)
    return next.session != nil ? .found(next) : search(index, in: keys)
  }

  /// The next member if it has the key and needs no mark, or else a value with no session. It calls
  /// nothing, and so saves no registers.
  @usableFromInline mutating func takeNext(ifKeyIs index: Int, in keys: KeyTable.View) -> TapeValue
  {
    if method == .bytes, !value.mode.marksKeys, let session = value.session {
      let position: Int = cursor.takeNext(ifKeyIs: keys[index].pattern, in: session.tape)
      let mode: ValueMode = value.mode.ofMembers(base: session.baseMode)
      if position != 0 { return TapeValue(session, position: position, mode: mode) }
    }
    return TapeValue(nil, position: 0, mode: ValueMode())
  }

  @usableFromInline @inline(never) mutating func search(_ index: Int, in keys: KeyTable.View)
    -> Lookup
  {
    if method == .byIndex { return element(at: keys[index].elementIndex) }
    let entry: KeyTable.Entry = keys[index]
    guard method != .byName, entry.exists, let session = value.session else {
      return .undecided
    }
    let position: Int =
      if method == .bytes {
        cursor.findOnce(entry.text, in: session.tape)
      } else if entry.isWireName {
        KeyCursor(object: value.position, in: session.tape).peek(entry.text, in: session.tape)
      } else {
        cursor.find(camelCased: entry.text, in: session.tape, caches: session.caches)
      }
    return position == 0 ? .absent : .found(onTape.readMember(at: position, in: session))
  }

  @inline(__always) private mutating func element(at index: Int32) -> Lookup {
    guard index >= passedElements, let session = value.session else { return .undecided }
    var position = 0
    while passedElements <= index {
      position = cursor.takeElement(in: session.tape)
      passedElements &+= 1
    }
    guard position != 0 else { return .absent }
    return .found(
      TapeValue(session, position: position, mode: value.mode.ofMembers(base: session.baseMode)))
  }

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

  /// Visits the first member of each key that is not claimed, with its wire name.
  /// Unless `keeping` is false, the members are marked as kept.
  package mutating func forEachUnclaimed(
    keeping: Bool = true, _ body: (String, _Input) throws -> Void
  ) throws {
    guard let session = input.value.session, let node: JSONNode = input.node else {
      return try (source as? ForeignObject)?.forEachUnclaimed(in: input, keeping: keeping, body)
        ?? ()
    }
    let claims: KeyMarks? = input.mode.claimsKeys ? session.marks : nil
    let mode: ValueMode = input.mode.ofMembers(base: session.baseMode)
    for (key, member) in node.members where claims?.isClaimed(member.position) != true {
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
    madeReferences().source = made
    return made
  }
}

extension ObjectReader {
  /// Opens an object with what `plainEnd` has given. If that is 0, the reader must be replaced.
  @usableFromInline @_transparent package init(_ input: __shared _Input, end: Int) {
    value = input.value
    cursor = KeyCursor(first: input.position &+ 2, end: end)
    (method, passedElements, references) = (.bytes, 0, nil)
  }

  @inlinable @inline(__always) package var isOpen: Bool { cursor.end != 0 }

  /// Opens the object, or throws if the value is none.
  package init(_ input: __shared _Input) throws {
    self.init(input: input, cursor: KeyCursor(), method: .byName, source: try input.openObject())
  }

  /// Opens an array in order to `find` the indexes of a table.
  package init(array input: __shared _Input) throws {
    try input.checkStack()
    let cursor: KeyCursor? = input.node.flatMap {
      $0.kind == .array ? KeyCursor(object: $0.position, in: $0.tape) : nil
    }
    self.init(
      input: input, cursor: cursor ?? KeyCursor(), method: input.isUnfinished ? .byName : .byIndex,
      source: nil)
  }

  /// Opens the object in order to `find` the keys of a table.
  @usableFromInline package init(_ input: __shared _Input, keys: KeyTable.View) throws {
    guard let session = input.value.session, input.hasPlainKeys else {
      try self.init(input)
      return
    }
    try input.checkStack()
    var method: Method = .bytes
    if _slowPath(session.keyConversion != .none && keys.hasNames) {
      method = session.keyConversion == .snakeCase ? .snakeCase : .byName
      session.enter(input.position, keyType: PathKey.self)
    }
    self.init(
      input: input, cursor: KeyCursor(object: input.position, in: session.tape), method: method,
      source: nil)
  }
}

extension _Input {
  /// Whether this is an object on the tape whose keys a `KeyCursor` can find.
  @_transparent var hasPlainKeys: Bool {
    guard let node else { return false }
    return node.token.kind == Token.object && KeyCursor.canSearch(node.position, in: node.tape)
  }

  /// The position behind this object if nothing but bytes decides where its keys are, or else 0.
  package func plainEnd(for keys: KeyTable.View) -> Int {
    guard let session = value.session, context == nil, hasPlainKeys, !session.stack.isLow,
      session.keyConversion == .none || !keys.hasNames
    else { return 0 }
    return session.tape.end(ofContainer: position)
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

  /// The shortest way to one member: the first key of `keys`, a wire name, has a value that is one
  /// of `strings`. It gives nil for all else, errors included, which a full read then meets.
  package func number(ofMember keys: KeyTable.View, among strings: StringTable) -> Int? {
    let key: ByteView = keys[0].text
    guard let session = value.session else {
      guard case .decoder(let decoder) = plainForeign, !caches.stack.forForeignCoder.isLow,
        let text: String = try? decoder.container(keyedBy: PathKey.self).decode(
          String.self, forKey: PathKey(key.string))
      else { return nil }
      return strings[text]
    }
    guard hasPlainKeys, !session.stack.isLow else { return nil }
    let member: Int = KeyCursor(object: position, in: session.tape).peek(key, in: session.tape)
    guard member != 0 else { return nil }
    _ = readMember(at: member, in: session)
    return strings.number(of: JSONNode(tape: session.tape, position: member))
  }

  /// Decodes a value that is known to be an object, so that no decoder has special rules for it.
  package func decodeObject<Value: Decodable>() throws -> Value {
    guard case .decoder(let decoder) = plainForeign else { return try decode() }
    return try ForeignValue.decoder(decoder).explaining(Value.self) { try Value(from: decoder) }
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
