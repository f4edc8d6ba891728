import DiscernJSON

/// The tag by which `@Polymorph` chooses a type. It is decoded from the same object as the value.
///
/// ```swift
/// struct CardKind: TypeExtractor, Hashable, Encodable {
///   typealias ObjectType = Card
///   let kind: String  // {"kind": "banner", …}
/// }
/// ```
///
/// A `Hashable` extractor finds its type in constant time, and an `Encodable` one is written back.
public protocol TypeExtractor: Decodable, Equatable, Sendable {
  /// The protocol that all the types conform to.
  associatedtype ObjectType: Sendable

  /// The type for this tag, or nil if it is unknown.
  ///
  /// It is not asked for a `Hashable` tag that is registered once. The default gives the one type
  /// whose `typeExtractor` is equal, and refuses two.
  func itemType(from availableTypes: [any Polymorphic.Type]) -> (any Polymorphic.Type)?
}

/// A type that `@Polymorph` can choose by its tag, once it is registered with the decoder.
///
/// ```swift
/// protocol Card: Polymorphic where Extractor == CardKind {}
///
/// struct Banner: Card {
///   static var typeExtractor: CardKind { CardKind(kind: "banner") }
///   let title: String
/// }
/// ```
public protocol Polymorphic: Decodable, Sendable {
  /// The type of the tag.
  associatedtype Extractor: TypeExtractor

  /// This type's tag.
  static var typeExtractor: Extractor { get }
}

/// An extractor that is one string, and can be written as a literal.
///
/// Its `CodingKeys` name the tag's key:
///
/// ```swift
/// struct CardKind: StringTypeExtractor {
///   typealias ObjectType = Card
///   enum CodingKeys: String, CodingKey { case value = "kind" }
///   let value: String
///   init(_ value: String) { self.value = value }
/// }
/// ```
public protocol StringTypeExtractor: TypeExtractor, Hashable, Encodable,
  ExpressibleByStringInterpolation, CustomStringConvertible
{
  /// The tag.
  var value: String { get }

  /// Creates the extractor for a tag.
  init(_ value: String)
}

extension StringTypeExtractor {
  /// Creates the extractor for a tag.
  public init(stringLiteral value: String) { self.init(value) }

  /// The tag.
  public var description: String { value }
}

extension TypeExtractor {
  /// The one type whose tag equals this one.
  public func itemType(from availableTypes: [any Polymorphic.Type]) -> (any Polymorphic.Type)? {
    let matches: [any Polymorphic.Type] = availableTypes.filter {
      $0.typeExtractor as? Self == self
    }
    return matches.count == 1 ? matches.first : nil
  }

  /// Decodes one value inside a hand-written `init(from:)`.
  public static func extract(from decoder: any Decoder) throws -> ObjectType {
    try Polymorph<Self, ObjectType>(from: decoder).wrappedValue
  }

  /// Decodes one value, or gives nil for null and for a tag that is skipped.
  public static func extract(from decoder: any Decoder) throws -> ObjectType? {
    try Polymorph<Self, ObjectType?>(from: decoder).wrappedValue
  }

  /// Decodes an array inside a hand-written `init(from:)`.
  public static func extract(from decoder: any Decoder) throws -> [ObjectType] {
    try Polymorph<Self, [ObjectType]>(from: decoder).wrappedValue
  }

  /// Decodes an array, or gives nil for null.
  public static func extract(from decoder: any Decoder) throws -> [ObjectType]? {
    try Polymorph<Self, [ObjectType]?>(from: decoder).wrappedValue
  }
}

/// The `underlyingError` of a `DecodingError` from `@Polymorph`. The message is in its context.
///
/// ```swift
/// if case DecodingError.dataCorrupted(let context) = error,
///   context.underlyingError as? PolymorphError == .missingMapping
/// {
///   askForUpdate()
/// }
/// ```
public enum PolymorphError: Error, Hashable, Sendable {
  /// No registered type has the tag.
  case missingMapping
  /// The program is set up wrongly. No tolerance hides this error.
  case misconfiguredMapping
}

extension PolymorphError: ExplainedCause {
  package var kind: DecodingCause.Kind { self == .misconfiguredMapping ? .misuse : .value }
  package var safeMessage: String? { nil }

  func error(_ message: String, at input: _Input) -> DecodingError {
    .dataCorrupted(
      .init(codingPath: input.codingPath, debugDescription: message, underlyingError: self))
  }
}
