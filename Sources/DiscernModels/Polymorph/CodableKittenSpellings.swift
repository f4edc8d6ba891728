import DiscernJSON

// What programs that come from the CodableKitten library also call.

extension Polymorph {
  /// Creates a property that was never set, as `@Polymorph(CardKind.self, [any Card].self)`.
  public init(_: Extractor.Type, _: Value.Type) { self.init() }
}

extension TypeExtractor {
  /// The same as `decoder.set(types:for:)`.
  public static func set(types: [any Polymorphic.Type], in decoder: JSONDecoder) {
    decoder.set(types: types, for: Self.self)
  }

  /// Encodes one value with its tag inside a hand-written `encode(to:)`.
  public static func encode(value: ObjectType, into encoder: any Encoder) throws {
    try Polymorph<Self, ObjectType>(value).encode(to: encoder)
  }

  /// Encodes an array of values with their tags inside a hand-written `encode(to:)`.
  public static func encode(values: [ObjectType], into encoder: any Encoder) throws {
    try Polymorph<Self, [ObjectType]>(values).encode(to: encoder)
  }
}
