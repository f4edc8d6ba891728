import Foundation

/// A value on the tape of a session. It is trivial, so that passing it counts no references.
///
/// For a value in another decoder there is no session, and the position is its number among
/// `ForeignNumbering`, if it has one.
@frozen @usableFromInline
package struct TapeValue {
  @usableFromInline let session: SessionHandle?
  @usableFromInline let shortPosition: UInt32
  @usableFromInline var mode: ValueMode

  @_transparent init(_ session: SessionHandle?, position: Int, mode: ValueMode) {
    self.session = session
    shortPosition = UInt32(truncatingIfNeeded: position)
    self.mode = mode
  }

  @usableFromInline @_transparent var position: Int { Int(truncatingIfNeeded: shortPosition) }

  @usableFromInline package var isNull: Bool { session?.tape[position].kind == Token.null }
}

/// The references that an `_Input` holds when it is behind a `Decoder` or a container, or is in another
/// decoder. Most inputs have none, and so are copied without reference counting.
@usableFromInline
final class InputContext {
  /// Set in the one context that keeps a session alive. The session's other contexts hold that one.
  let session: DecodingSession?
  private let keepAlive: InputContext?
  let foreign: ForeignValue?
  /// Set for a value in another decoder while its keys are marked.
  let numbering: ForeignNumbering?
  /// Set for a keyed container that cannot use a `KeyCursor`.
  let members: (any MemberSource)?

  init(
    session: DecodingSession? = nil, keepAlive: InputContext? = nil, foreign: ForeignValue? = nil,
    numbering: ForeignNumbering? = nil, members: (any MemberSource)? = nil
  ) {
    self.session = session
    self.keepAlive = keepAlive
    self.foreign = foreign
    self.numbering = numbering
    self.members = members
  }
}

/// One value that is being decoded, on Discern's tape or in any other decoder. It is public only because protocols and
/// classes that generated code names have it in their signatures.
///
/// Whatever is written against this type behaves the same on every decoder.
@frozen public struct _Input {
  @usableFromInline var value: TapeValue
  @usableFromInline var context: InputContext?

  @inlinable @inline(__always) package init(_ value: TapeValue) { self.value = value }

  @_transparent init(_ value: TapeValue, context: InputContext?) {
    self.value = value
    self.context = context
  }

  init(
    _ foreign: ForeignValue, mode: ValueMode = ValueMode(), number: Int = 0,
    among numbering: ForeignNumbering? = nil
  ) {
    value = TapeValue(nil, position: number, mode: mode)
    context = InputContext(foreign: foreign, numbering: numbering)
  }

  /// The value that `decoder` stands for.
  package init(_ decoder: any Decoder) throws {
    if type(of: decoder) == InputDecoder.self, let own = decoder as? InputDecoder {
      self = own.input.onThisThread
    } else {
      self.init(.decoder(decoder))
      try checkStack()
    }
  }

  /// The value's position on the tape. In another decoder, it is a number from `ForeignNumbering`, or 0.
  @usableFromInline @_transparent package var position: Int { value.position }

  @inlinable @inline(__always) package var mode: ValueMode { value.mode }

  @_transparent package func with(_ mode: ValueMode) -> _Input {
    var copy = self
    copy.value.mode = mode
    return copy
  }

  /// The value on the tape, or nil in another decoder.
  @_transparent package var node: JSONNode? {
    guard let session = value.session else { return nil }
    return JSONNode(tape: session.tape, position: value.position)
  }

  @_transparent var session: DecodingSession? { value.session?.owner }

  @_transparent var foreign: ForeignValue? { value.session == nil ? context?.foreign : nil }

  /// The value in another decoder, if that decoder can read it with no help from here.
  @_transparent var plainForeign: ForeignValue? {
    value.session == nil && mode.isStrict && !mode.marksKeys ? foreign : nil
  }

  @_transparent package var caches: ThreadCaches { value.session?.caches ?? .current }

  /// The value as the calling thread may use it. A model can take its decoder anywhere.
  @_transparent var onThisThread: _Input { isOnOtherThread ? forked : self }

  @_transparent var isOnOtherThread: Bool { value.session?.caches.isCurrent == false }

  @inline(never) private var forked: _Input { session?.fork(self) ?? self }

  package var codingPath: [any CodingKey] {
    session?.codingPath(to: position) ?? foreign?.codingPath ?? []
  }

  /// The path as the document spells it, where that is known.
  var wirePath: [any CodingKey] { session?.wirePath(to: position) ?? codingPath }

  package var userInfo: [CodingUserInfoKey: Any] { session?.userInfo ?? foreign?.userInfo ?? [:] }

  /// The kind of the value. Another decoder must be probed for it, and may have kinds that JSON lacks.
  package var kind: JSONKind? { node?.kind ?? foreign?.kind }

  /// The value, if it is a string. No repair applies.
  var string: String? { node.map { $0.token.isString ? $0.stringValue : nil } ?? foreignString }

  /// The value, unless it is an array or an object. No repair applies.
  func scalar() throws -> JSONValue? {
    guard let node else { return foreign?.scalar }
    return node.token.isContainer ? .none : .some(try JSONValue(_from: self))
  }

  /// The value as a message shows it.
  var phrase: String? { node?.phrase ?? foreign?.scalar?.phrase }

  var isEmptyArray: Bool {
    node.map { $0.token.kind == Token.array && $0.count == 0 }
      ?? ((try? foreignArray())?.isAtEnd == true)
  }

  package var isEmptyString: Bool {
    node.map { $0.token.isString && $0.token.length == 0 } ?? (foreignString == "")
  }

  @_transparent package func isNull() throws -> Bool {
    guard let node else { return try foreign?.isNull() ?? false }
    return node.token.kind == Token.null
  }

  /// Decodes any type, on the fastest path that it has.
  @usableFromInline
  package func decode<Value: Decodable>(_ type: Value.Type = Value.self) throws -> Value {
    guard type == Value.self else { return try decode(subclass: type) }
    return try caches.withDecoder(of: Value.self) { try $0.decode(self) }
  }

  /// Decodes a class that was passed as one of its superclasses.
  @inline(never) private func decode<Value: Decodable>(subclass type: Value.Type) throws -> Value {
    if let foreign = plainForeign { return try foreign.decode(type) }
    try checkStack()
    return try isUnfinished ? decodeUnfinished(type) : type.init(from: InputDecoder(self))
  }

  /// Throws before a recursive model can overflow the stack.
  @_transparent package func checkStack() throws {
    if value.session?.stack.isLow ?? ThreadCaches.current.stack.forForeignCoder.isLow {
      throw fatal(.limit, StackBounds.exhaustedMessage)
    }
  }
}
