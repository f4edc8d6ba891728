import Foundation

extension _Input {
  /// Reads what the tape's fast path did not: a value in another decoder, or one to repair.
  @inline(never) func decodeUnusual<Value: Decodable>(
    _ kind: JSONKind, repair: (JSONValue) -> Value?
  ) throws -> Value {
    try requireFinished()
    var failure: (any Error)?
    do {
      if let foreign {
        return try foreign.decode(Value.self, quietly: mode.isQuiet)
      }
    } catch {
      failure = error
    }
    if let value: Value = try repaired(by: repair) { return value }
    throw failure ?? refusal(of: Value.self, ofKind: kind)
  }

  private func refusal(of type: Any.Type, ofKind kind: JSONKind) -> any Error {
    guard let node, node.kind == kind else { return mismatch(type) }
    if mode.isQuiet { return QuietFailure() }
    if kind == .string { return DecodingCause(DecodingCause.loneSurrogate).error(at: codingPath) }
    if type == Decimal.self {
      return invalid(expected: "Decimal", note: ", which it cannot hold exactly")
    }
    let isFraction: Bool = type is any BinaryInteger.Type && !ExactNumber(node.text).isWhole
    return invalid(expected: "\(type)", note: isFraction ? "" : ", which is out of its range")
  }

  /// The text of a finished string on the tape that is plain ASCII.
  @inline(__always) var finishedASCII: ByteView? {
    guard let node, node.token.kind == Token.asciiString, !isUnfinished else { return nil }
    return node.tape.text(at: node.position)
  }

  /// The text of a number on the tape.
  @_transparent var numberText: ByteView? {
    guard let node, node.token.isNumber else { return nil }
    return node.tape.text(at: node.position)
  }

  @_transparent fileprivate func decodeInteger<Value: FixedWidthInteger & Decodable>() throws
    -> Value
  {
    if let short: Int64 = node?.shortNatural, let value = Value(exactly: short) {
      return value
    }
    return try decodeOtherInteger()
  }

  @inline(never) private func decodeOtherInteger<Value: FixedWidthInteger & Decodable>() throws
    -> Value
  {
    if let value: Value = numberText?.integer(Value.self) { return value }
    return try decodeUnusual(.number) { Repair.number(from: $0) { $0.integer(Value.self) } }
  }

  @inline(never) fileprivate func decodeOtherDouble() throws -> Double {
    if let whole: Int64 = node?.shortNatural { return Double(whole) }
    return try numberText?.double ?? decodeUnusualFloat { $0.double }
  }

  @inline(never) fileprivate func decodeUnusualString() throws -> String {
    isPlaceholder ? "" : try repairedString() ?? decodeUnusual(.string, repair: Repair.string)
  }

  @inline(never) fileprivate func decodeUnusualFloat<Value: BinaryFloatingPoint & Decodable>(
    _ convert: (ByteView) -> Value?
  ) throws -> Value {
    try requireFinished()
    if case .convertFromString(let positive, let negative, let nan) = session?.options.floatStrategy,
      let node: JSONNode = node, node.token.isString
    {
      switch node.stringValue {
      case positive: return .infinity
      case negative: return -.infinity
      case nan: return .nan
      default: break
      }
    }
    return try decodeUnusual(.number) { Repair.number(from: $0, convert) }
  }
}

extension Bool {
  /// Reads `true` or `false`.
  public init(_from input: __shared _Input) throws {
    if let kind: UInt64 = input.node?.token.kind, kind &- Token.false < 2 {
      self = kind == Token.true
    } else {
      self = try input.decodeUnusual(.bool, repair: Repair.bool)
    }
  }
}

extension String {
  /// Reads a string.
  public init(_from input: __shared _Input) throws {
    if let node: JSONNode = input.node, node.token.isString, let string: String = node.stringValue {
      self = string
    } else {
      self = try input.decodeUnusualString()
    }
  }
}

extension Double {
  /// Reads a number, correctly rounded.
  public init(_from input: __shared _Input) throws {
    self = try input.node?.shortFraction ?? input.decodeOtherDouble()
    if _slowPath(input.mode.countsReads) {
      input.noteIfRounded(self, exactDigits: Self.exactDigits)
    }
  }
}

extension Float {
  /// Reads a number, correctly rounded.
  public init(_from input: __shared _Input) throws {
    self = try input.numberText?.float ?? input.decodeUnusualFloat { $0.float }
    if _slowPath(input.mode.countsReads) {
      input.noteIfRounded(self, exactDigits: Self.exactDigits)
    }
  }
}

extension Decimal {
  /// Reads a number exactly.
  public init(_from input: __shared _Input) throws {
    self =
      try input.numberText.flatMap { ExactNumber($0).decimal }
      ?? input.decodeUnusual(.number) { Repair.number(from: $0) { ExactNumber($0).decimal } }
  }
}

extension Int {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

extension Int8 {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

extension Int16 {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

extension Int32 {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

extension Int64 {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

extension UInt {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

extension UInt8 {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

extension UInt16 {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

extension UInt32 {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

extension UInt64 {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128 {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128 {
  /// Reads a whole number exactly.
  public init(_from input: __shared _Input) throws { self = try input.decodeInteger() }
}
