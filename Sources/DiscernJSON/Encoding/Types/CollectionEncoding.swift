extension Array where Element: Encodable {
  /// An encoder of arrays.
  public static func _makeEncoder(_ caches: _ThreadCaches) -> _ValueEncoder {
    ArrayEncoder<Element>(in: caches)
  }
}

private final class ArrayEncoder<Element: Encodable>: _ValueEncoder {
  private let stride: Int = MemoryLayout<Element>.stride
  @exclusivity(unchecked) private var element: EncoderLink

  init(in caches: ThreadCaches) {
    element = EncoderLink(to: Element.self, in: caches)
    super.init(of: [Element].self, element: Element.self)
  }

  override func encode(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    guard let writer: Writer = output.writer else { return try handOver(value, to: output) }
    try withElements(at: value) { try writer.encode($0, mode: output.mode) }
  }

  override func append(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    guard let writer: Writer = output.writer else { return }
    if scalarElement.kind != .other, writer.mayNest,
      try scalarElement.append(
        arrayAt: value, to: &writer.buffer, escapingSlashes: writer.escapesSlashes)
    {
      return
    }
    try withElements(at: value) { try writer.append($0, mode: output.mode) }
  }

  @inline(never) private func handOver(_ value: UnsafeRawPointer, to output: _Output) throws {
    try value.lend(as: [Element].self) { (array: [Element]) in
      if output.mode.isStrict { return try output.handOver(array) }
      try output.handOver(array.map { ModedValue(value: $0, mode: output.mode) })
    }
  }

  @inline(__always) private func withElements(
    at value: UnsafeRawPointer, _ body: (Elements?) throws -> Void
  ) rethrows {
    try value.lend(as: [Element].self) { (array: [Element]) in
      guard array.count > 0 else { return try body(nil) }
      try array.withUnsafeBufferPointer { (buffer: UnsafeBufferPointer<Element>) in
        guard let base: UnsafePointer<Element> = buffer.baseAddress else {
          return try body(nil)
        }
        try body(
          Elements(base: base, count: buffer.count, stride: stride, encoder: element.resolve()))
      }
    }
  }
}

/// The elements of an array that is not empty, while it lends them.
private struct Elements {
  let base: UnsafeRawPointer
  let count: Int
  let stride: Int
  let encoder: Unmanaged<_ValueEncoder>
}

extension Writer {
  fileprivate func encode(_ elements: Elements?, mode: ValueMode) throws {
    try beginArray()
    guard let elements else { return }
    try elements.encoder._withUnsafeGuaranteedRef { encoder in
      var index = 0
      while index < elements.count {
        try beginElement()
        try encoder.append(
          at: elements.base + index &* elements.stride, to: _Output(self, mode: mode))
        index &+= 1
      }
    }
  }

  fileprivate func append(_ elements: Elements?, mode: ValueMode) throws {
    if elements == nil, mayNest { return try buffer.append(ByteView("[]")) }
    openValue()
    try encode(elements, mode: mode)
    try closeValue()
  }
}

extension Set where Element: Encodable {
  /// Writes an array.
  public func _encode(to output: _Output) throws { try output.encode(Array(self)) }
}

extension Optional where Wrapped: Encodable {
  /// An encoder of optionals.
  public static func _makeEncoder(_ caches: _ThreadCaches) -> _ValueEncoder {
    OptionalEncoder<Wrapped>(in: caches)
  }
}

private final class OptionalEncoder<Wrapped: Encodable>: _ValueEncoder {
  @exclusivity(unchecked) private var wrapped: EncoderLink

  init(in caches: ThreadCaches) {
    wrapped = EncoderLink(to: Wrapped.self, in: caches)
    super.init(of: Wrapped?.self)
  }

  override var callsOwnCode: Bool { wrapped.resolve().takeUnretainedValue().callsOwnCode }
  override var canBeNil: Bool { true }

  override func isNil(at value: UnsafeRawPointer) -> Bool {
    value.lend(as: Wrapped?.self) { $0 == nil }
  }

  override func encode(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    guard try withWrapped(at: value, { try $0.encode(at: $1, to: output) }) else {
      return try output.encodeNull()
    }
    try output.writer?.fillIfEmpty()
  }

  override func append(at value: UnsafeRawPointer, to output: __shared _Output) throws {
    if try !withWrapped(at: value, { try $0.append(at: $1, to: output) }) {
      try output.appendNull()
    }
  }

  @inline(__always) private func withWrapped(
    at value: UnsafeRawPointer, _ body: (_ValueEncoder, UnsafeRawPointer) throws -> Void
  ) throws -> Bool {
    try value.lendWrapped(Wrapped.self) { address in
      try wrapped.resolve()._withUnsafeGuaranteedRef { try body($0, address) }
    }
  }
}

extension UnsafeRawPointer {
  /// Lends the address of what the optional at this address holds, or gives false for nil.
  @inline(__always) fileprivate func lendWrapped<Wrapped: ~Copyable>(
    _: Wrapped.Type, to body: (UnsafeRawPointer) throws -> Void
  ) throws -> Bool {
    func unwrap(_ optional: borrowing Wrapped?) throws -> Bool {
      switch optional {
      case .some(let wrapped):
        try withUnsafePointer(to: wrapped) { try body($0) }
        return true
      case .none: return false
      }
    }
    return try unwrap(assumingMemoryBound(to: Wrapped?.self).pointee)
  }
}

extension Dictionary where Key: Encodable, Value: Encodable {
  /// Writes an object, or for keys that are no coding keys, an array of keys and values in turn.
  /// No key strategy applies to keys that are strings.
  public func _encode(to output: _Output) throws {
    if Key.self != String.self, Key.self is any (_ScalarKey & CodingKeyRepresentable).Type {
      guard !keys.contains(where: { ($0 as? any _ScalarKey)?._isLost == true }) else {
        throw output.failure(
          "a key is the unknown case of \(Key.self), which kept nothing to write")
      }
      if output.convertsKeys { return try encodeWithScalarKeys(to: output) }
    }
    guard let writer: Writer = output.writer, Key.self == String.self else {
      return output.mode.isStrict
        ? try encodeByStandardRules(to: output)
        : try mapValues { ModedValue(value: $0, mode: output.mode) }.encodeByStandardRules(
          to: output)
    }
    try writer.begin(.object)
    try output.caches.encoder(of: Value.self)._withUnsafeGuaranteedRef { encoder in
      // The two types are the same one.
      for (key, value) in unsafeBitCast(self, to: [String: Value].self) {
        try writer.beginMember(key)
        try withUnsafePointer(to: value) { try encoder.write(at: $0, to: output) }
      }
    }
  }

  /// The standard library would give a key to the key strategy even if it is spelled for the wire.
  private func encodeWithScalarKeys(to output: _Output) throws {
    try output.beginObject()
    for case (let key as any CodingKeyRepresentable, let value) in self {
      try output.encode(
        ModedValue(value: value, mode: output.mode), forKey: output.wireName(for: key.codingKey))
    }
  }

  private func encodeByStandardRules(to output: _Output) throws {
    if output.isNative { try output.withEncoder(encode(to:)) } else { try output.handOver(self) }
  }
}
