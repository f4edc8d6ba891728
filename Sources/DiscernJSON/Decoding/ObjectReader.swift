/// The members of an object, when a `KeyCursor` alone cannot find them.
@usableFromInline
protocol MemberSource: AnyObject {
  /// The keys as the model knows them, after the key strategy.
  func names() throws -> [String]
  func contains(_ name: String) throws -> Bool
  /// The value for a key, which is claimed if the object has claims.
  func member(_ name: String, isWireName: Bool) throws -> _Input?
  /// Visits the first member of each key that is not claimed, with the key's wire name.
  func forEachUnclaimed(_ body: (String, _Input) throws -> Void) throws
  func unclaimedCount() throws -> Int
}

/// Reads the members of one object, on any decoder.
@usableFromInline
package struct ObjectReader {
  @usableFromInline package let input: _Input
  var cursor: KeyCursor
  /// Whether the cursor finds wire names, and whether it also finds other names.
  var cursorFindsWireNames: Bool
  var cursorFindsNames: Bool
  var madeSource: (any MemberSource)?

  /// What a look-up by the cursor gives. It is trivial, so inlined callers count no references.
  @usableFromInline
  package enum Lookup {
    case found(TapeValue)
    case absent
    /// The cursor cannot tell: ask `member`.
    case undecided
  }

  /// Looks for a key that this reader is asked for only once.
  @usableFromInline package mutating func lookUpOnce(_ key: ByteView, isWireName: Bool) -> Lookup {
    guard isWireName ? cursorFindsWireNames : cursorFindsNames, let state = input.value.state else {
      return .undecided
    }
    let position: Int = cursor.findOnce(key, in: state.pointee.tape)
    guard position != 0 else { return .absent }
    return .found(TapeValue(state: state, position: position, mode: state.pointee.defaultMode))
  }

  /// The value for a key. Unless it is a wire name, the key goes through the key strategy.
  package mutating func member(_ name: String, isWireName: Bool = true) throws -> _Input? {
    guard isWireName ? cursorFindsWireNames : cursorFindsNames, let state = input.value.state else {
      return try source().member(name, isWireName: isWireName)
    }
    let tape: Tape = state.pointee.tape
    let position: Int = name.withByteView {
      KeyCursor(object: input.value.position, in: tape).peek($0, in: tape)
    }
    guard position != 0 else { return nil }
    return _Input(TapeValue(state: state, position: position, mode: state.pointee.defaultMode))
  }

  /// The value at a path of wire names. It is nil when a key is missing, or null stands on the way.
  /// The empty path is the object itself.
  package mutating func member(at path: [String]) throws -> _Input? {
    guard let first: String = path.first else { return input }
    var value: _Input? = try member(first)
    var index = 1
    while index < path.count {
      guard let parent: _Input = value, try !parent.isNull() else { return nil }
      var object = try ObjectReader(parent)
      value = try object.member(path[index])
      index += 1
    }
    return value
  }

  /// The error for a path at which `member(at:)` found nothing.
  package mutating func missing(_ path: [String], _ note: String = "") throws -> DecodingError {
    guard let first: String = path.first else { return input.mismatch([String: Any].self) }
    guard path.count > 1, let parent: _Input = try member(first) else {
      return input.missing(PathKey(first), note)
    }
    var object = try ObjectReader(parent)
    return try object.missing(Array(path.dropFirst()), note)
  }

  package mutating func forEachUnclaimed(_ body: (String, _Input) throws -> Void) throws {
    try source().forEachUnclaimed(body)
  }

  /// Counts as a read if the object has a key that nobody took and this reader knows.
  package mutating func giveNotice(ofKeys isKnown: (String) -> Bool) throws {
    guard let claims: KeyClaims = input.claims, claims.wantsNotice else { return }
    let input: _Input = input
    try forEachUnclaimed { (key: String, _) in
      let name: String = input.session?.name(ofKey: key, under: input.codingPath) ?? key
      if isKnown(key) || isKnown(name) { claims.noticeKey() }
    }
  }

  package mutating func unclaimedCount() throws -> Int { try source().unclaimedCount() }

  mutating func source() -> any MemberSource {
    let source: any MemberSource = madeSource ?? TapeObject(input)
    madeSource = source
    return source
  }
}

extension ObjectReader {
  /// Opens the object, or throws if the value is none.
  ///
  /// It calls the memberwise initializer, since one that sets each property ends by copying them all.
  @usableFromInline package init(_ input: __shared _Input) throws {
    guard let node: JSONNode = input.node else {
      self.init(
        input: input, cursor: KeyCursor(), cursorFindsWireNames: false, cursorFindsNames: false,
        madeSource: try ForeignObject(input))
      return
    }
    guard node.token.kind == Token.object else { throw input.mismatch([String: Any].self) }
    try input.checkStack()
    let suits: Bool = input.claims == nil && KeyCursor.suits(object: node.position, in: node.tape)
    self.init(
      input: input, cursor: KeyCursor(object: node.position, in: node.tape),
      cursorFindsWireNames: suits,
      cursorFindsNames: suits && input.value.state?.pointee.convertsKeys == false, madeSource: nil)
  }
}

extension _Input {
  /// Whether a reader of this object must call `giveNotice`.
  @inlinable @inline(__always) package var wantsNotice: Bool { context != nil && claimsWantNotice }

  @usableFromInline var claimsWantNotice: Bool { claims?.wantsNotice == true }
}
