/// One step of a path: a key, or an index into an array. For generated code.
@frozen public enum _PathStep: Hashable, ExpressibleByStringLiteral, ExpressibleByIntegerLiteral {
  /// A member of an object.
  case key(String)
  /// An element of an array.
  case index(Int)

  /// A key.
  public init(stringLiteral key: String) { self = .key(key) }

  /// An index.
  public init(integerLiteral index: Int) { self = .index(index) }

  package var index: Int? { if case .index(let index) = self { index } else { nil } }

  package var key: String? { if case .key(let key) = self { key } else { nil } }
}
