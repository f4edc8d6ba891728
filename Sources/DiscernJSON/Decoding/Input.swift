import Foundation

/// A position on the tape of a decoding session, or with no session, just a mode.
@usableFromInline
package struct TapeValue {
  @usableFromInline let state: UnsafeMutablePointer<SessionState>?
  let shortPosition: UInt32
  var mode: ValueMode

  @_transparent init(state: UnsafeMutablePointer<SessionState>?, position: Int, mode: ValueMode) {
    self.state = state
    shortPosition = UInt32(truncatingIfNeeded: position)
    self.mode = mode
  }

  @_transparent var position: Int { Int(truncatingIfNeeded: shortPosition) }
}

/// What a value has only in unusual cases. It is not changed once an input holds it.
@usableFromInline
final class InputContext {
  @exclusivity(unchecked) var foreign: ForeignValue?
  @exclusivity(unchecked) var claims: KeyClaims?
  @exclusivity(unchecked) var outsideTag: String?
  /// Set only for the input of a keyed container.
  @exclusivity(unchecked) var members: (any MemberSource)?
  /// One of these keeps a tape's session alive: the anchor holds it, and others hold the anchor.
  @exclusivity(unchecked) var session: DecodingSession?
  @exclusivity(unchecked) var anchor: InputContext?
}

/// One value that is being decoded, on Discern's tape or in any other decoder. For generated code.
///
/// Unions, records, wrappers and envelopes are written once against this type, and so behave the
/// same on every decoder.
public struct _Input {
  @usableFromInline var value: TapeValue
  @usableFromInline var context: InputContext?

  @inlinable @inline(__always) package init(_ value: TapeValue) { self.value = value }

  init(_ foreign: ForeignValue, mode: ValueMode = ValueMode()) {
    let context = InputContext()
    context.foreign = foreign
    self.context = context
    value = TapeValue(state: nil, position: 0, mode: mode)
  }

  /// The value that `decoder` stands for.
  public init(_ decoder: any Decoder) throws {
    if type(of: decoder) == InputDecoder.self, let own = decoder as? InputDecoder {
      self = own.input
    } else {
      self.init(.decoder(decoder))
      try checkStack()
    }
  }

  /// The value on the tape, or nil in another decoder.
  @_transparent package var node: JSONNode? {
    guard let state = value.state else { return nil }
    return JSONNode(tape: state.pointee.tape, position: value.position)
  }

  @_transparent var foreign: ForeignValue? { value.state == nil ? context?.foreign : nil }

  /// The value in another decoder, if that decoder can read it with no help from here.
  @_transparent var plainForeign: ForeignValue? {
    value.state == nil && mode.isStrict && claims == nil && outsideTag == nil ? foreign : nil
  }

  @_transparent var session: DecodingSession? {
    value.state?.pointee.session?.takeUnretainedValue()
  }

  /// What tells this value from all others, if it is on a tape.
  package var identity: (document: AnyObject, position: Int)? {
    session.map { ($0, value.position) }
  }

  @_transparent package var mode: ValueMode { value.mode }

  /// The keys that were read so far, when several readers share this object.
  @_transparent package var claims: KeyClaims? { context?.claims }

  package var outsideTag: String? { context?.outsideTag }

  @_transparent package func with(_ mode: ValueMode) -> _Input {
    var copy: _Input = self
    copy.value.mode = mode
    return copy
  }

  package func with(claims: KeyClaims?) -> _Input { changingContext { $0.claims = claims } }

  package func with(outsideTag: String?) -> _Input {
    changingContext { $0.outsideTag = outsideTag }
  }

  func with(members: any MemberSource) -> _Input { changingContext { $0.members = members } }

  private func changingContext(_ change: (InputContext) -> Void) -> _Input {
    let changed = InputContext()
    changed.foreign = foreign
    changed.claims = claims
    changed.outsideTag = outsideTag
    changed.anchor = value.state?.pointee.anchor?.takeUnretainedValue()
    change(changed)
    var copy: _Input = self
    copy.context = changed
    return copy
  }

  package var codingPath: [any CodingKey] {
    session?.codingPath(to: value.position) ?? foreign?.codingPath ?? []
  }

  package var userInfo: [CodingUserInfoKey: Any] {
    session?.erasedUserInfo ?? foreign?.userInfo ?? [:]
  }

  /// The kind of the value. Another decoder must be probed for it, and may have kinds that JSON lacks.
  package var kind: JSONKind? { node?.kind ?? foreign?.kind }

  @_transparent package func isNull() throws -> Bool {
    guard let node else { return try foreign?.isNull() ?? false }
    return node.token.kind == Token.null
  }

  /// Decodes any type, on the fastest path that it has.
  @usableFromInline
  package func decode<Value: Decodable>(_ type: Value.Type = Value.self) throws -> Value {
    try withReading(of: type) { try $0.read(self) }
  }

  /// Throws before a recursive model can overflow the stack.
  @_transparent package func checkStack() throws {
    let isLow: Bool =
      value.state?.pointee.stack.isLow ?? ThreadState.current.pointee.stack.forForeignCoder.isLow
    if isLow { throw limit(StackBounds.exhaustedMessage) }
  }

  package func report(_ kind: DecodingIssue.Kind, _ message: @autoclosure () -> String) {
    IssueLog.report(kind, at: codingPath, message())
  }
}

// MARK: - Errors

extension _Input {
  /// The error for a value that is null, or of another kind than `type` needs.
  @inline(never) package func mismatch(_ type: Any.Type, expected: String? = nil) -> DecodingError {
    let kind: JSONKind? = kind
    let cause = DecodingCause(
      expected: expected ?? DecodingCause.name(of: type), found: kind, shownAs: node?.phrase)
    let context: DecodingError.Context = cause.context(at: codingPath)
    // Foundation calls a null in place of a boolean a mismatch.
    return kind == .null && type != Bool.self
      ? .valueNotFound(type, context) : .typeMismatch(type, context)
  }

  /// The error for a value of the right kind that is not what was expected.
  @inline(never) func invalid(expected: String, note: String = "") -> DecodingError {
    let shown: String? = node?.phrase ?? foreign?.scalar?.phrase
    return DecodingCause(expected: expected, found: kind, shownAs: shown, note: note)
      .error(at: codingPath)
  }

  /// An error that nothing may swallow.
  @inline(never) package func limit(_ message: String) -> DecodingError {
    let error: DecodingError = DecodingCause(limit: message).error(at: codingPath)
    if let session, session.limitError == nil {
      session.limitError = error
    }
    return error
  }

  /// The error for a key that this object lacks.
  @inline(never) package func missing(_ key: any CodingKey, _ note: String = "") -> DecodingError {
    var cause = DecodingCause(DecodingCause.missingKey + note)
    if case .convertFromSnakeCase = session?.keyStrategy, (key as? PathKey)?.wireName == nil {
      let wireName: String = KeyCase.toSnakeCase(key.stringValue)
      let name: String = KeyCase.fromSnakeCase(wireName)
      if name != key.stringValue,
        node?.members.contains(where: { $0.key.spelling == wireName }) == true
      {
        cause = DecodingCause(
          ".convertFromSnakeCase turns this key into \(name.quotedForMessage()), "
            + "but the model asks for \(key.stringValue.quotedForMessage())")
      }
      cause.missingWireName = wireName
    }
    return .keyNotFound(key, cause.context(at: codingPath))
  }
}
