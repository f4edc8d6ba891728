/// The subset of JSON Schema to write: the whole standard, or what a language model's provider
/// accepts.
///
///     let schema = try DiscernDecoder().schema(for: Recipe.self, dialect: .anthropic)
///
/// In any dialect, a schema may have 10,000 types, nested 64 deep. An object may have 10,000
/// combinations of flattened cases.
public struct SchemaDialect: Hashable, Sendable {
  /// Draft 2020-12, as validators and MCP take it.
  public static let standard: SchemaDialect = SchemaDialect(
    name: "JSON Schema",
    features: Set(Feature.allCases).subtracting([
      .requiresEveryProperty, .requiresObjectAtRoot, .requiresDistinctStarts,
    ]))

  /// OpenAI's structured outputs and function calls, with `strict`.
  ///
  /// A schema may have 10 levels of objects in its root or in one definition, 5,000 properties,
  /// 1,000 enum values, and 120,000 characters in names and values. A pattern with lookaround, a
  /// backreference or `\p` moves to the description.
  ///
  /// OpenAI refuses an `anyOf` whose objects start with the same key and schema, so the key that
  /// tells them apart moves to the front.
  public static let openAI: SchemaDialect = SchemaDialect(
    name: "OpenAI",
    features: [
      .requiresObjectAtRoot, .requiresEveryProperty, .recursion, .const, .booleanEnums, .bounds,
      .exclusiveBounds, .lengths, .patterns, .requiresDistinctStarts,
    ],
    formats: commonFormats, unknownEscapes: "123456789kpP",
    limits: Limits(
      levels: 10, properties: 5_000, enumValues: 1_000, characters: 120_000,
      charactersOfLongEnum: 15_000))

  /// Anthropic's structured outputs and strict tools.
  ///
  /// A request may have 24 optional and 16 union properties, counted at each use of a type. `tools`
  /// adds up all of its schemas, but `schema` sees only one. A pattern with lookaround, a
  /// backreference or `\b` moves to the description.
  public static let anthropic: SchemaDialect = SchemaDialect(
    name: "Anthropic", features: [.requiresObjectAtRoot, .const, .booleanEnums, .patterns],
    formats: commonFormats.union(["uri"]), unknownEscapes: "123456789kbB",
    limits: Limits(optionalProperties: 24, unionProperties: 16))

  /// Gemini's `responseJsonSchema`.
  public static let gemini: SchemaDialect = SchemaDialect(
    name: "Gemini", features: [.optionalRecursion, .openObjects, .tuples, .bounds])

  private static let commonFormats: Set<String> = [
    "date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid",
  ]

  enum Feature: CaseIterable {
    case requiresObjectAtRoot, requiresEveryProperty
    /// No two objects of an `anyOf` may start with the same key and schema.
    case requiresDistinctStarts
    /// A type may hold itself: anywhere, or in a property that is not required.
    case recursion, optionalRecursion
    /// Objects with keys that are not listed, and values of any kind.
    case openObjects
    case tuples, const, booleanEnums
    /// Of numbers, and of the count of an array.
    case bounds
    case exclusiveBounds, lengths, patterns
    /// Lookaround, `uniqueItems`, `propertyNames`, `contentSchema` and all else of the draft.
    case everyKeyword
  }

  struct Limits: Hashable {
    var levels: Int = .max
    var properties: Int = .max
    var enumValues: Int = .max
    /// Of all names and enum values together.
    var characters: Int = .max
    /// Of the values of one enum that has more than 250.
    var charactersOfLongEnum: Int = .max
    var optionalProperties: Int = .max
    var unionProperties: Int = .max
  }

  let name: String
  fileprivate let features: Set<Feature>
  /// Nil if any format may be named.
  private(set) var formats: Set<String>?
  /// The letters that may not follow a backslash in a pattern.
  private(set) var unknownEscapes: String = ""
  private(set) var limits: Limits = Limits()

  func has(_ feature: Feature) -> Bool { features.contains(feature) }
}

extension SchemaDialect: CustomStringConvertible {
  /// The name of the dialect's reader.
  public var description: String { name }
}
