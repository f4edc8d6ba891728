import DiscernJSON

/// Writes the values of a row in order. For generated code.
public struct _RowWriter {
  @usableFromInline let output: _Output
  /// The nils so far, which are written only if a value follows them.
  @usableFromInline var pendingNulls: Int = 0
  /// Whether one of them would not read back from null.
  private var hasPendingAbsent: Bool = false

  /// Begins the array at `output`.
  public init(_ output: _Output) throws {
    try output.checkStack()
    try output.beginArray()
    self.output = output
  }

  /// Writes a value. Nil at the end is left out, unless that would read back as a default.
  @inlinable @inline(never)
  public mutating func encode<Value: _DirectEncodable>(_ value: Value, keepingNull: Bool = false)
    throws
  {
    if value._isNil && !(keepingNull && Value._writesNilAsNull) {
      return skip(isNull: Value._writesNilAsNull)
    }
    if pendingNulls != 0 { try writePendingNulls() }
    guard let place: _Output = try output.beginElement() else {
      return try output.encodeElement(value)
    }
    try value._append(to: place)
  }

  /// Writes a value of any type.
  public mutating func encode<Value: Encodable>(_ value: Value, keepingNull: Bool = false) throws {
    if !keepingNull && encodesAsNil(value) { return skip(isNull: true) }
    try writePendingNulls()
    try output.encodeElement(value)
  }

  /// Makes the compiler say what is missing, where it would only list the overloads.
  @available(*, unavailable, message: "the type of this property or label must be Encodable")
  public mutating func encode<Value>(_ value: Value, keepingNull: Bool = false) throws {}

  /// Ends the row.
  @inlinable public mutating func finish() {}

  @usableFromInline mutating func skip(isNull: Bool) {
    pendingNulls += 1
    hasPendingAbsent = hasPendingAbsent || !isNull
  }

  @usableFromInline mutating func writePendingNulls() throws {
    guard !hasPendingAbsent else {
      throw output.failure(
        "only the end of a row can be Patch.absent, since only that can be left out")
    }
    for _ in 0..<pendingNulls { try output.encodeElement(JSONValue.null) }
    pendingNulls = 0
  }
}
