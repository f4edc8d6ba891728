/// A type that writes to an `_Output` with no Codable container between. For generated code.
public protocol _DirectEncodable: Encodable {
  /// Writes the value into its place, which may be an object that others have begun.
  func _encode(to output: _Output) throws

  /// Writes the whole value behind a key or comma of Discern's writer. A scalar does that quicker.
  func _append(to output: _Output) throws

  /// Whether the value is nil, which an object may leave out.
  var _isNil: Bool { get }

  /// Whether null stands for the type's nil where a missing key would read back as a default.
  static var _writesNilAsNull: Bool { get }

  /// Writes an array. As a requirement, its loop is specialised even for generic callers.
  static func _encodeArray(_ array: [Self], to output: _Output) throws
}

extension _DirectEncodable {
  /// Opens a value for `_encode(to:)`.
  @inlinable public func _append(to output: _Output) throws {
    try output.asOpenValue { try _encode(to: output) }
  }

  /// False.
  @inlinable public var _isNil: Bool { false }

  /// True.
  @inlinable public static var _writesNilAsNull: Bool { true }

  /// Appends each element.
  @inlinable public static func _encodeArray(_ array: [Self], to output: _Output) throws {
    try output.encodeArray(array) { try $0._append(to: $1) }
  }
}

extension _Output {
  @inlinable @inline(__always) package func asOpenValue(_ encode: () throws -> Void) throws {
    writer?.openValue()
    try encode()
    try writer?.closeValue()
  }

  @inlinable @inline(__always) func encodeArray<Element: Encodable>(
    _ array: [Element], append: (Element, _Output) throws -> Void
  ) throws {
    guard let writer else { return try handOverArray(array) }
    try writer.beginArray()
    let place = _Output(writer, mode: mode)
    try array.withUnsafeBufferPointer { (elements: UnsafeBufferPointer<Element>) in
      guard let base: UnsafePointer<Element> = elements.baseAddress else { return }
      var index = 0
      while index < elements.count {
        try writer.beginElement()
        try (base + index).lend { try append($0, place) }
        index &+= 1
      }
    }
  }

  @usableFromInline func handOverArray<Element: Encodable>(_ array: [Element]) throws {
    if mode.isStrict { return try handOver(array) }
    try handOver(array.map { ModedValue(value: $0, mode: mode) })
  }
}

extension UnsafePointer where Pointee: ~Copyable {
  /// Passes the value on in place. Where it is known to be copyable, the compiler copies it first.
  @inlinable @inline(__always) func lend(to body: (borrowing Pointee) throws -> Void) rethrows {
    try body(pointee)
  }
}
