import Foundation

extension _Output {
  /// Fills this place with a scalar, which `_append(to:)` spells.
  @inline(__always) func encodeScalar(_ value: some _DirectEncodable) throws {
    guard let writer else { return try handOver(value) }
    try writer.begin(.scalar)
    try value._append(to: self)
  }

  @inline(__always) fileprivate func appendInteger(_ value: some FixedWidthInteger) throws {
    guard let magnitude = UInt64(exactly: value.magnitude) else {
      return try appendText(String(value))
    }
    try writer?.withBuffer { try $0.append(magnitude: magnitude, isNegative: value < 0) }
  }

  fileprivate func appendText(_ text: String) throws {
    try text.withByteView { try writer?.buffer.append($0) }
  }

  @inline(never) fileprivate func appendNonFinite(_ value: some FloatingPoint) throws {
    guard let writer else { return }
    guard
      case .convertToString(let positive, let negative, let nan) = writer.owner?.options
        .floatStrategy
    else {
      throw writer.failure(
        "\(type(of: value)).\(value) is no JSON number; set nonConformingFloatEncodingStrategy",
        value: value)
    }
    try (value.isNaN ? nan : value < 0 ? negative : positive)._append(to: self)
  }
}

extension Bool {
  /// Writes `true` or `false`.
  public func _encode(to output: _Output) throws { try output.encodeScalar(self) }

  /// Appends `true` or `false`.
  public func _append(to output: _Output) throws {
    try output.writer?.withBuffer { try $0.append(self) }
  }
}

extension String {
  /// Writes a string.
  public func _encode(to output: _Output) throws { try output.encodeScalar(self) }

  /// Appends a string.
  public func _append(to output: _Output) throws {
    guard let writer: Writer = output.writer else { return }
    try writer.buffer.take(
      writer.buffer.appending(quoted: self, escapingSlashes: writer.escapesSlashes))
  }
}

extension Double {
  /// Writes a number.
  public func _encode(to output: _Output) throws { try output.encodeScalar(self) }

  /// Appends the shortest text that reads back as this value.
  public func _append(to output: _Output) throws {
    guard isFinite else { return try output.appendNonFinite(self) }
    try output.writer?.withBuffer {
      try $0.append(
        magnitudeBits: magnitude.bitPattern, isNegative: sign == .minus, format: .double)
    }
  }
}

extension Float {
  /// Writes a number.
  public func _encode(to output: _Output) throws { try output.encodeScalar(self) }

  /// Appends the shortest text that reads back as this value.
  public func _append(to output: _Output) throws {
    guard isFinite else { return try output.appendNonFinite(self) }
    try output.writer?.withBuffer {
      try $0.append(
        magnitudeBits: UInt64(magnitude.bitPattern), isNegative: sign == .minus, format: .float)
    }
  }
}

extension Decimal {
  /// Writes a number. Foundation's encoder would write a bare `NaN`, so it is not given one.
  public func _encode(to output: _Output) throws {
    if isNaN { try Double.nan._encode(to: output) } else { try output.encodeScalar(self) }
  }

  /// Appends every digit.
  public func _append(to output: _Output) throws {
    if isNaN { try output.appendNonFinite(Double.nan) } else { try output.appendText(description) }
  }
}

extension URL {
  /// Writes the URL as a string.
  public func _encode(to output: _Output) throws { try output.encodeScalar(self) }

  /// Appends the URL as a string.
  public func _append(to output: _Output) throws { try absoluteString._append(to: output) }
}

extension _DirectEncodable where Self: FixedWidthInteger {
  /// Writes a whole number.
  public func _encode(to output: _Output) throws { try output.encodeScalar(self) }
}

// Each integer type has its own method, so that callers in other modules get a specialised one.

extension Int {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

extension Int8 {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

extension Int16 {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

extension Int32 {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

extension Int64 {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

extension UInt {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

extension UInt8 {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

extension UInt16 {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

extension UInt32 {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

extension UInt64 {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension Int128 {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension UInt128 {
  /// Appends a whole number.
  public func _append(to output: _Output) throws { try output.appendInteger(self) }
}
