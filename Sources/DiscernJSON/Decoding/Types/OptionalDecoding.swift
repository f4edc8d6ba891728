extension _Input {
  /// What an optional holds, as far as its token shows.
  @frozen @usableFromInline
  package enum Content {
    case null
    case value
    /// The mode may turn this value into nil, or it is unfinished or in another decoder.
    case undecided
  }

  @usableFromInline package var content: Content {
    guard let token: Token = node?.token, !isUnfinished else { return .undecided }
    if token.kind == Token.null { return .null }
    return mode.dropsOptional || (mode.isLenient && token.length == 0) ? .undecided : .value
  }

  /// Also decides for a strict value in another decoder, which saves a recursive model stack frames.
  @inline(never) fileprivate func contentInAnyDecoder() throws -> Content {
    isPlainForeign ? (try isNull() ? .null : .value) : content
  }

  @inlinable @inline(__always) package func decodeOptional<Wrapped>(
    _ read: (_Input) throws -> Wrapped
  ) throws -> Wrapped? {
    switch content {
    case .null: nil
    case .value: try read(self)
    case .undecided: try decodeTolerantOptional(read)
    }
  }

  /// Reads an optional, with the repairs and drops that the mode allows.
  @usableFromInline package func decodeTolerantOptional<Wrapped>(
    _ read: (_Input) throws -> Wrapped
  ) throws -> Wrapped? {
    guard isUnfinished else { return try decodeByMode(read) }
    return isPlaceholder ? nil : try ifReady { try decodeByMode(read) } ?? nil
  }

  @inline(__always) private func decodeByMode<Wrapped>(_ read: (_Input) throws -> Wrapped) throws
    -> Wrapped?
  {
    if try isNull() { return nil }
    let inner: _Input = with(mode.insideOptional)
    if mode.isLenient, isBlank { return try inner.decodeBlank(read) }
    return mode.dropsOptional ? try inner.droppingIfBad(read) : try read(inner)
  }
}

extension Optional where Wrapped: Decodable {
  /// A decoder of optionals.
  public static func _makeDecoder(_ caches: _ThreadCaches) -> _ValueDecoder {
    OptionalDecoder<Wrapped>(in: caches)
  }
}

private final class OptionalDecoder<Wrapped: Decodable>: _TypeDecoder<Wrapped?> {
  @exclusivity(unchecked) private var wrapped: DecoderLink<Wrapped>
  private let none: Prototype<Wrapped?> = Prototype(nil)

  init(in caches: ThreadCaches) { wrapped = DecoderLink(in: caches) }

  override var callsOwnCode: Bool { wrapped.resolve().takeUnretainedValue().callsOwnCode }
  override var absent: Wrapped?? { .some(nil) }

  override var named: _NamedDecoding<Wrapped?>? {
    namedDecoding(of: Wrapped.self)?.wrapped { try $0.decodeOptional($1) }
  }

  override func decode(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    if input.value.isNull { none.copy(to: target) } else { try super.decode(input, into: target) }
  }

  override func storeAbsent(in target: UnsafeMutableRawPointer) -> Bool {
    none.copy(to: target)
    return true
  }

  override func decode(_ input: __shared _Input) throws -> Wrapped? {
    switch try input.context == nil ? input.content : input.contentInAnyDecoder() {
    case .null: return nil
    case .value: return try wrapped.resolve()._withUnsafeGuaranteedRef { try $0.decode(input) }
    case .undecided: return try input.decodeTolerantOptional { try $0.decode() }
    }
  }
}
