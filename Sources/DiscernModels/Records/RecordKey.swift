import DiscernJSON

/// Where one property of a record stands in its object. For generated code.
public struct _RecordKey {
  @usableFromInline let literal: StaticString
  @usableFromInline let isWireName: Bool
  /// Paths of wire names, tried in order, in place of `literal`.
  @usableFromInline let paths: [[String]]?

  /// Whether the literal holds a character that JSON may write with an escape.
  @usableFromInline var needsEscapes: Bool = false

  @inlinable init(literal: StaticString, isWireName: Bool, paths: [[String]]?) {
    self.literal = literal
    self.isWireName = isWireName
    self.paths = paths
  }

  /// A name that goes through the coder's key strategy.
  @inlinable public static func name(_ name: StaticString) -> _RecordKey {
    _RecordKey(literal: name, isWireName: false, paths: nil)
  }

  /// A key exactly as it is on the wire.
  @inlinable public static func wire(_ name: StaticString) -> _RecordKey {
    _RecordKey(literal: name, isWireName: true, paths: nil)
  }

  /// A path of keys, then its alternatives.
  @inlinable public static func paths(_ paths: [[String]]) -> _RecordKey {
    _RecordKey(literal: "", isWireName: true, paths: paths)
  }

  /// The key for writing, if it holds a quote, a slash, a backslash or a control character. Any
  /// other key is written as it is, without a check.
  public var escaped: _RecordKey {
    var key: _RecordKey = self
    key.needsEscapes = true
    return key
  }

  /// The path that is written, and that errors name.
  var path: [String] { paths?.first ?? [literal.description] }
}

/// The key under which another library's wrapper meets its container. For generated code.
public struct _WrapperKey: CodingKey {
  /// The key's name.
  public let stringValue: String

  /// Nil.
  public var intValue: Int? { nil }

  /// Creates a key.
  public init(stringValue: String) { self.stringValue = stringValue }

  /// Gives nil.
  public init?(intValue _: Int) { nil }
}
