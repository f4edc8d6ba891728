/// A type that reads an `_Input` with no Codable container between. For generated code.
public protocol _DirectDecodable: Decodable {
  /// Reads the value. An initializer would own its argument, and release it after each scalar.
  init(_from input: __shared _Input) throws

  /// What an enclosing reader must know about the type.
  static var _traits: _DecodingTraits { get }

  /// The value when its key is missing or the body is empty, or nil if that is an error.
  static var _absent: Self? { get }

  /// Reads an array. As a requirement, its loop is specialised even for generic callers.
  static func _decodeArray(from input: _Input) throws -> [Self]
}

extension _DirectDecodable {
  /// None.
  @inlinable public static var _traits: _DecodingTraits { _DecodingTraits(rawValue: 0) }

  /// None: the value is required.
  @inlinable public static var _absent: Self? { nil }

  /// Reads each element with `init(_from:)`.
  @inlinable public static func _decodeArray(from input: _Input) throws -> [Self] {
    try input.decodeArray { try Self(_from: $0) }
  }
}

/// What a reader must know about a type before it decodes one. For generated code.
public struct _DecodingTraits: OptionSet, Sendable {
  /// The traits as bits.
  public let rawValue: UInt8

  /// Creates traits from their bits.
  @inlinable public init(rawValue: UInt8) { self.rawValue = rawValue }

  /// The type may take the keys of its object that others leave, so it must be told theirs.
  @inlinable public static var seesClaims: _DecodingTraits { _DecodingTraits(rawValue: 1) }

  /// The type is a union whose tag may arrive outside the body.
  @inlinable public static var takesOutsideTag: _DecodingTraits { _DecodingTraits(rawValue: 2) }
}

/// The wire names of the keys that the readers of one object have taken.
package final class KeyClaims {
  package private(set) var names: Set<String>
  /// How often a key was taken, again or for the first time.
  package private(set) var readCount: Int = 0
  /// Whether a reader must tell of its keys before it asks for them, since it may fail earlier.
  package var wantsNotice: Bool = false

  package init(_ names: Set<String> = []) { self.names = names }

  func claim(_ name: String) {
    names.insert(name)
    readCount += 1
  }

  func noticeKey() { readCount += 1 }

  package func add(_ other: KeyClaims) {
    names.formUnion(other.names)
    readCount += other.readCount
  }
}
