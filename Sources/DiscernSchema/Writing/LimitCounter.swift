/// Counts what a dialect limits, and throws at the property that passes a limit.
struct LimitCounter {
  /// What Anthropic counts again at each use of a type.
  struct Choices {
    fileprivate var optionalProperties: Int = 0
    fileprivate var unionProperties: Int = 0
  }

  /// An enum with more values than this has a limit of its own.
  private static let longEnum: Int = 250

  var choices: Choices = Choices()
  private let dialect: SchemaDialect
  private var properties: Int = 0
  private var enumValues: Int = 0
  private var characters: Int = 0

  init(_ dialect: SchemaDialect) { self.dialect = dialect }

  func enter(level: Int, at path: String) throws {
    try check(level, \.levels, "levels of objects", at: path)
  }

  mutating func add(_ property: Property, isChoice: Bool, at path: String) throws {
    properties += 1
    try check(properties, \.properties, "properties", at: path)
    try add(name: property.key, at: path)
    try add(
      Choices(optionalProperties: property.isRequired ? 0 : 1, unionProperties: isChoice ? 1 : 0),
      at: path)
  }

  mutating func add(_ more: Choices, at path: String) throws {
    choices.optionalProperties += more.optionalProperties
    choices.unionProperties += more.unionProperties
    try check(
      choices.optionalProperties, \.optionalProperties, "properties that may be left out", at: path)
    try check(choices.unionProperties, \.unionProperties, "properties that are unions", at: path)
  }

  mutating func add(name: String, at path: String) throws {
    characters += name.unicodeScalars.count
    try check(characters, \.characters, "characters in names and enum values", at: path)
  }

  mutating func add(values: [JSONValue], areListed: Bool, at path: String) throws {
    let text: String = values.compactMap(\.string).joined()
    if areListed { enumValues += values.count }
    try check(enumValues, \.enumValues, "enum values", at: path)
    try add(name: text, at: path)
    guard values.count > Self.longEnum else { return }
    try check(
      text.unicodeScalars.count, \.charactersOfLongEnum,
      "characters in an enum of more than \(Self.longEnum) values", at: path)
  }

  private func check(
    _ count: Int, _ limit: KeyPath<SchemaDialect.Limits, Int>, _ things: String, at path: String
  ) throws {
    let most: Int = dialect.limits[keyPath: limit]
    guard count > most else { return }
    throw SchemaError(
      path: path, reason: "\(dialect) takes at most \(most) \(things), and here the schema has more"
    )
  }
}
