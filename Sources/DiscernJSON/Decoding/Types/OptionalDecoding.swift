extension _Input {
  @usableFromInline
  enum Presence {
    case null
    case value
    /// The mode may turn this value into nil, or it is unfinished or in another decoder.
    case undecided
  }

  @usableFromInline var presence: Presence {
    guard let token: Token = node?.token, !isUnfinished else { return .undecided }
    if token.kind == Token.null { return .null }
    return mode.dropsOptional || (mode.isLenient && token.length == 0) ? .undecided : .value
  }

  @inlinable @inline(__always) package func decodeOptional<Wrapped>(
    _ read: (_Input) throws -> Wrapped
  ) throws -> Wrapped? {
    switch presence {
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

extension Optional where Wrapped: _DirectDecodable {
  /// Reads null or a value.
  @inlinable public init(_from input: __shared _Input) throws {
    self = try input.decodeOptional { try Wrapped(_from: $0) }
  }

  /// Nil.
  @inlinable public static var _absent: Wrapped?? { .some(nil) }

  /// That of the wrapped type.
  public static var _named: _NamedDecoding<Wrapped?>? { named }
}

extension Optional where Wrapped: Decodable {
  init(reading input: _Input) throws { self = try input.decodeOptional { try $0.decode() } }

  static var named: _NamedDecoding<Wrapped?>? {
    namedDecoding(of: Wrapped.self)?.wrapped { try $0.decodeOptional($1) }
  }
}
