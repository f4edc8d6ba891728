/// A type of Discern's, or a standard one, that writes to an `_Output` with no container between.
public protocol _DirectEncodable: Encodable {
  /// Writes the value into its place, which may be an object that others have begun.
  func _encode(to output: _Output) throws

  /// Writes the whole value behind a key or comma of Discern's writer. A scalar does that quicker.
  func _append(to output: _Output) throws

  /// Whether the value is nil, which an object may leave out.
  var _isNil: Bool { get }

  /// Whether null stands for the type's nil where a missing key would read back as a default.
  static var _writesNilAsNull: Bool { get }

  /// A new encoder of this type, which `caches` will keep.
  static func _makeEncoder(_ caches: _ThreadCaches) -> _ValueEncoder
}

extension _DirectEncodable {
  /// Opens a value for `_encode(to:)`.
  @inlinable public func _append(to output: _Output) throws {
    try output.asOpenValue { try _encode(to: output) }
  }

  /// By default, a value is never nil.
  @inlinable public var _isNil: Bool { false }

  /// By default, null reads back as nil.
  @inlinable public static var _writesNilAsNull: Bool { true }

  /// An encoder that calls these methods.
  public static func _makeEncoder(_: _ThreadCaches) -> _ValueEncoder { .direct(Self.self) }
}

extension _Output {
  @inlinable @inline(__always) package func asOpenValue(_ encode: () throws -> Void) throws {
    writer?.openValue()
    try encode()
    try writer?.closeValue()
  }
}
