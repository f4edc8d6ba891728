/// The part of JSON Schema that a reader of schemas accepts.
public struct SchemaDialect: Hashable, Sendable {
  /// Draft 2020-12, as validators and MCP take it.
  public static let standard: SchemaDialect = SchemaDialect(
    name: "JSON Schema",
    features: Set(Feature.allCases).subtracting([.requiresEveryProperty, .requiresObjectAtRoot]))

  /// OpenAI's structured outputs and function calls, with `strict`.
  public static let openAI: SchemaDialect = SchemaDialect(
    name: "OpenAI",
    features: [
      .requiresObjectAtRoot, .requiresEveryProperty, .recursion, .const, .booleanEnums, .bounds,
      .exclusiveBounds, .lengths, .patterns,
    ],
    formats: commonFormats, unknownEscapes: "123456789kpP",
    limits: Limits(
      levels: 10, properties: 5_000, enumValues: 1_000, characters: 120_000,
      charactersOfLongEnum: 15_000))

  /// Anthropic's structured outputs and strict tools.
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
