/// The commonest types of properties, which are read and written with no call through their type.
///
/// Each method takes the address of a value of exactly the type that the primitive was made from.
struct Primitive: BitwiseCopyable {
  enum Kind: UInt8 { case other, bool, int, int64, double, string }

  private(set) var kind: Kind = .other
  private(set) var isOptional: Bool = false

  init(_ type: Any.Type) {
    func match<Value>(_: Value.Type, as kind: Kind) -> Bool {
      guard type == Value.self || type == Value?.self else { return false }
      (self.kind, isOptional) = (kind, type != Value.self)
      return true
    }
    _ =
      match(String.self, as: .string) || match(Int.self, as: .int) || match(Bool.self, as: .bool)
      || match(Double.self, as: .double) || match(Int64.self, as: .int64)
  }

  // MARK: - Reading

  /// Initializes `target` from a value of the right kind. For any other, it does nothing and gives
  /// false, and the type's decoder then repairs it or says what is wrong.
  @_transparent func read(
    _ node: JSONNode, in mode: ValueMode, into target: UnsafeMutableRawPointer
  ) -> Bool {
    let token: Token = node.token
    if token.kind == Token.null { return storeNil(in: target) }
    switch kind {
    case .other: return false
    case .bool:
      return token.kind &- Token.false < 2 && store(token.kind == Token.true, in: target)
    case .int:
      guard let wide: Int64 = node.shortNatural ?? node.otherInteger, let value = Int(exactly: wide)
      else { return false }
      return store(value, in: target)
    case .int64:
      guard let value: Int64 = node.shortNatural ?? node.otherInteger else { return false }
      return store(value, in: target)
    case .double:
      // A trial has to learn whether digits were lost.
      guard !mode.countsReads, let value: Double = node.shortFraction ?? node.otherDouble else {
        return false
      }
      return store(value, in: target)
    case .string:
      guard token.isString, let value: String = node.stringValue else { return false }
      return store(value, in: target)
    }
  }

  /// Initializes `target` with nil, or gives false if the type is no optional.
  @inline(__always) func storeNil(in target: UnsafeMutableRawPointer) -> Bool {
    guard isOptional else { return false }
    switch kind {
    case .other: return false
    case .bool: target.initializeMemory(as: Bool?.self, to: nil)
    case .int: target.initializeMemory(as: Int?.self, to: nil)
    case .int64: target.initializeMemory(as: Int64?.self, to: nil)
    case .double: target.initializeMemory(as: Double?.self, to: nil)
    case .string: target.initializeMemory(as: String?.self, to: nil)
    }
    return true
  }

  @inline(__always) private func store<Value>(
    _ value: consuming Value, in target: UnsafeMutableRawPointer
  ) -> Bool {
    if isOptional {
      target.initializeMemory(as: Value?.self, to: value)
    } else {
      target.initializeMemory(as: Value.self, to: value)
    }
    return true
  }

  // MARK: - Writing

  @inline(__always) func isNil(at source: UnsafeRawPointer) -> Bool {
    guard isOptional else { return false }
    switch kind {
    case .other: return false
    case .bool: return load(Bool.self, at: source) == nil
    case .int: return load(Int.self, at: source) == nil
    case .int64: return load(Int64.self, at: source) == nil
    case .double: return load(Double.self, at: source) == nil
    case .string: return load(String.self, at: source) == nil
    }
  }

  /// Appends the value. For nil and for a number that is not finite, it does nothing and gives false.
  @_transparent func append(
    at source: UnsafeRawPointer, to buffer: inout ByteBuffer, escapingSlashes: Bool
  ) throws -> Bool {
    switch kind {
    case .other: return false
    case .bool:
      guard let value: Bool = load(at: source) else { return false }
      try buffer.append(value)
    case .int:
      guard let value: Int = load(at: source) else { return false }
      try buffer.append(magnitude: UInt64(value.magnitude), isNegative: value < 0)
    case .int64:
      guard let value: Int64 = load(at: source) else { return false }
      try buffer.append(magnitude: value.magnitude, isNegative: value < 0)
    case .double:
      guard let value: Double = load(at: source), value.isFinite else { return false }
      try buffer.append(
        magnitudeBits: value.magnitude.bitPattern, isNegative: value.sign == .minus, format: .double
      )
    case .string:
      let before: ByteBuffer = buffer
      guard isOptional else {
        try buffer.take(
          source.lend(as: String.self) {
            before.appending(quoted: $0, escapingSlashes: escapingSlashes)
          })
        return true
      }
      try buffer.take(
        source.lend(as: String?.self) {
          guard let value: String = $0 else { return before.outcome() }
          return before.appending(quoted: value, escapingSlashes: escapingSlashes)
        })
      return buffer.count != before.count
    }
    return true
  }

  /// Appends an array of such values, which are no optionals. If one is a number that is not finite, it
  /// does nothing and gives false.
  @_transparent func append(
    arrayAt source: UnsafeRawPointer, to buffer: inout ByteBuffer, escapingSlashes: Bool
  ) throws -> Bool {
    guard !isEmpty(arrayAt: source) else {
      try buffer.append(ByteView("[]"))
      return true
    }
    let start: Int = buffer.count
    try buffer.take(appending(arrayAt: source, to: buffer, escapingSlashes: escapingSlashes))
    return buffer.count != start
  }

  @_transparent private func isEmpty(arrayAt source: UnsafeRawPointer) -> Bool {
    switch kind {
    case .other: false
    case .bool: source.assumingMemoryBound(to: [Bool].self).pointee.isEmpty
    case .int: source.assumingMemoryBound(to: [Int].self).pointee.isEmpty
    case .int64: source.assumingMemoryBound(to: [Int64].self).pointee.isEmpty
    case .double: source.assumingMemoryBound(to: [Double].self).pointee.isEmpty
    case .string: source.assumingMemoryBound(to: [String].self).pointee.isEmpty
    }
  }

  @inline(never) private func appending(
    arrayAt source: UnsafeRawPointer, to buffer: ByteBuffer, escapingSlashes: Bool
  ) -> ByteBuffer.Outcome {
    @_transparent func append<Scalar>(_: Scalar.Type) -> ByteBuffer.Outcome {
      source.lend(as: [Scalar].self) { (array: [Scalar]) in
        array.withUnsafeBytes {
          appending(
            elements: $0, stride: MemoryLayout<Scalar>.stride, to: buffer,
            escapingSlashes: escapingSlashes)
        }
      }
    }
    switch kind {
    case .other: return buffer.outcome()
    case .bool: return append(Bool.self)
    case .int: return append(Int.self)
    case .int64: return append(Int64.self)
    case .double: return append(Double.self)
    case .string: return append(String.self)
    }
  }

  @inline(never) private func appending(
    elements: UnsafeRawBufferPointer, stride: Int, to buffer: ByteBuffer, escapingSlashes: Bool
  ) -> ByteBuffer.Outcome {
    guard let base: UnsafeRawPointer = elements.baseAddress else { return buffer.outcome() }
    var (local, offset): (ByteBuffer, Int) = (buffer, 0)
    do {
      while offset < elements.count {
        try local.append(offset == 0 ? 0x5B : 0x2C as UInt8)
        guard try append(at: base + offset, to: &local, escapingSlashes: escapingSlashes) else {
          local.count = buffer.count
          return local.outcome()
        }
        offset &+= stride
      }
      try local.append(0x5D)
      return local.outcome()
    } catch {
      return local.outcome(fits: false)
    }
  }

  @inline(__always) private func load<Value>(
    _: Value.Type = Value.self, at source: UnsafeRawPointer
  ) -> Value? {
    isOptional
      ? source.assumingMemoryBound(to: Value?.self).pointee
      : source.assumingMemoryBound(to: Value.self).pointee
  }
}

extension JSONNode {
  @inline(never) fileprivate var otherInteger: Int64? {
    token.isNumber ? tape.text(at: position).integer(Int64.self) : nil
  }

  @inline(never) fileprivate var otherDouble: Double? {
    if let whole: Int64 = shortNatural { return Double(whole) }
    return token.isNumber ? tape.text(at: position).double : nil
  }
}
