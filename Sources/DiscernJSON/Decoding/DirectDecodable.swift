/// A type of Discern's, or a standard one, that reads an `_Input` with no Codable container between.
public protocol _DirectDecodable: Decodable {
  /// Reads the value. An initializer would own its argument, and release it after each scalar.
  init(_from input: __shared _Input) throws

  /// How the type decodes from a document that comes with a name, or nil if it does not.
  static var _named: _NamedDecoding<Self>? { get }

  /// The value when its key is missing or the body is empty, or nil if that is an error.
  static var _absent: Self? { get }

  /// A new `_TypeDecoder` of this type, which `caches` will keep.
  static func _makeDecoder(_ caches: _ThreadCaches) -> _ValueDecoder
}

extension _DirectDecodable {
  /// By default, a type takes no name from outside.
  public static var _named: _NamedDecoding<Self>? { nil }

  /// By default, a missing key is an error.
  @inlinable public static var _absent: Self? { nil }

  /// A decoder that calls `init(_from:)`.
  public static func _makeDecoder(_: _ThreadCaches) -> _ValueDecoder { .direct(Self.self) }
}

/// How a type decodes from a document that comes with a name, such as that of an event or in a
/// webhook's header. For generated code.
public struct _NamedDecoding<Value> {
  /// Whether the name is one of the type's tags.
  package let knows: (String) -> Bool
  package let decode: (_Input, _ name: String) throws -> Value

  package init(
    knows: @escaping (String) -> Bool, decode: @escaping (_Input, String) throws -> Value
  ) {
    self.knows = knows
    self.decode = decode
  }

  /// The same for a type around this one. `make` gets the document, and a way to decode the inner type.
  package func wrapped<Wrapper>(
    _ make: @escaping (_Input, (_Input) throws -> Value) throws -> Wrapper
  ) -> _NamedDecoding<Wrapper> {
    _NamedDecoding<Wrapper>(knows: knows) { input, name in try make(input) { try decode($0, name) }
    }
  }
}
