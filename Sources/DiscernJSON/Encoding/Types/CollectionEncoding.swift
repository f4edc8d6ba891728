extension Array where Element: _DirectEncodable {
  /// Writes an array.
  @inlinable public func _encode(to output: _Output) throws {
    try Element._encodeArray(self, to: output)
  }
}

extension Array where Element: Encodable {
  func write(to output: _Output) throws {
    try output.caches.withEncoder(of: Element.self) { try $0.encodeArray(self, to: output) }
  }
}

extension Set where Element: Encodable {
  /// Writes an array.
  public func _encode(to output: _Output) throws { try Array(self).write(to: output) }
}

extension Optional where Wrapped: _DirectEncodable {
  /// Writes null or the value.
  @inlinable public func _encode(to output: _Output) throws {
    if let self { try self._encode(to: output) } else { try output.encodeNull() }
  }

  /// Appends null or the value.
  @inlinable public func _append(to output: _Output) throws {
    if let self { try self._append(to: output) } else { try output.appendNull() }
  }

  /// Whether there is no value.
  @inlinable public var _isNil: Bool { self == nil }
}

extension Optional where Wrapped: Encodable {
  func write(to output: _Output) throws {
    guard let self else { return try output.encodeNull() }
    try output.encode(self)
    try output.writer?.fillIfEmpty()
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
    try output.caches.withEncoder(of: Value.self) { (encoder: TypeEncoder<Value>) in
      // The two types are the same one.
      for (key, value) in unsafeBitCast(self, to: [String: Value].self) {
        try writer.beginMember(key)
        try encoder.append(value, to: output)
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
