import DiscernMacros
import DiscernSchema
import DiscernTestSupport
import Testing

@Suite struct PlainTypeSchemaTests {
  enum Size: String, Decodable, CaseIterable {
    case small = "s"
    case large = "l"
  }
  enum Unlisted: String, Codable { case a }
  struct ID: RawRepresentable, Codable { let rawValue: Int }

  struct Color: Decodable, SchemaProviding {
    static var schema: JSONValue {
      ["type": "string", "description": "RGB.", "pattern": "^#([0-9a-f]{2}){3}$"]
    }

    init(from decoder: any Decoder) throws {
      let text = try decoder.singleValueContainer().decode(String.self)
      guard text.count == 7, Int(text.dropFirst(), radix: 16) != nil else {
        throw CancellationError()
      }
    }
  }

  struct Shirt: Decodable {
    enum CodingKeys: String, CodingKey {
      case id = "ID"
      case size, color, note, seen, children
    }
    let id: ID
    let size: Size
    let color: Color
    let note: String?
    @ISO8601 var seen: Date?
    let children: [Shirt]
    var isSelected = false
  }

  @Test func aStructWithSynthesizedCodingIsSeenInto() throws {
    #expect(
      try schema(Shirt.self)
        == object(
          [
            "ID": integer, "size": ["type": "string", "enum": ["s", "l"]], "color": Color.schema,
            "note": nullable(string), "seen": nullable(["type": "string", "format": "date-time"]),
            "children": ["type": "array", "items": ["$ref": "#"]],
          ], optional: ["note", "seen"]))
    try expectFittingDocumentsDecode(Shirt.self, in: [.standard, .openAI])
  }

  @Record struct Strict: Validating {
    @Check(.pattern("^(?=.*x)y")) let code: String
    func validate() throws { throw CancellationError() }
  }

  @Union(tag: "kind") indirect enum Tree {
    case branch(Branch)
    case leaf
  }
  struct Branch: Codable { let left: Tree }

  @Test func aPlainStructMayHoldModelsWithChecksOrItself() throws {
    struct Outer: Decodable { let strict: Strict }
    #expect(try schema(Outer.self)["required"] == ["strict"])
    try expectFittingDocumentsDecode(Branch.self, in: [.standard, .openAI])
    try expectFittingDocumentsDecode(Tree.self, in: [.standard])
  }

  struct Converting: Decodable {
    enum CodingKeys: CodingKey { case count }
    let count: Int

    init(from decoder: any Decoder) throws {
      count =
        Int(try decoder.container(keyedBy: CodingKeys.self).decode(String.self, forKey: .count))
        ?? 0
    }
  }

  struct Branching: Decodable {
    enum CodingKeys: CodingKey { case hasName, name }
    let hasName: Bool
    let name: String

    init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: CodingKeys.self)
      hasName = try container.decode(Bool.self, forKey: .hasName)
      name = hasName ? try container.decode(String.self, forKey: .name) : ""
    }
  }

  struct Selecting: Decodable {
    enum CodingKeys: CodingKey { case kind, radius }
    let kind: String
    let radius: Double?

    init(from decoder: any Decoder) throws {
      let container = try decoder.container(keyedBy: CodingKeys.self)
      kind = try container.decode(String.self, forKey: .kind)
      radius = kind == "circle" ? try container.decode(Double.self, forKey: .radius) : nil
    }
  }

  @Test func aStructWithNoPropertiesIsAnEmptyObject() throws {
    struct Empty: Codable {}
    #expect(try schema(Empty.self) == object([:]))
  }

  @Test func aTypeThatCannotBeSeenIntoIsNamedWithItsPlace() {
    struct Inner: Decodable { let kind: Unlisted }
    struct Outer: Decodable { let inner: Inner }
    #expect(
      refusal([Outer].self)?.hasPrefix("$[*].inner.kind: a schema cannot see into Unlisted;")
        == true)
    #expect(
      refusal(Holder<Converting>.self)?.hasPrefix("$.value: a schema cannot see into Converting;")
        == true)
    #expect(refusal(Selecting.self)?.contains("cannot see into Selecting") == true)
    #expect(refusal(Branching.self)?.contains("cannot see into Branching") == true)
    #expect(refusal(Holder<ClosedRange<Int>>.self)?.contains("ClosedRange<Int>") == true)
    final class Endless: Decodable { let next: Endless }
    #expect(refusal(Endless.self)?.contains("without a value of itself") == true)
  }

  struct Exotic: Decodable, SchemaProviding {
    static var schema: JSONValue { ["type": "integer", "multipleOf": 5] }
  }

  struct Span: Decodable, SchemaProviding {
    static var schema: JSONValue {
      [
        "type": "object",
        "properties": [
          "from": ["type": "integer", "minimum": 1], "to": ["type": ["integer", "null"]],
        ], "required": ["from"],
      ]
    }
  }

  struct Bounded: Decodable, SchemaProviding {
    static var schema: JSONValue { ["enum": [1, 9], "maximum": 5] }
  }

  @Test func aProvidedSchemaIsTranslatedOrRefused() throws {
    #expect(refusal(Bounded.self, .gemini)?.contains("maximum") == true)
    #expect(try property(Exotic.self) == Exotic.schema && property(Span.self) == Span.schema)
    #expect(
      refusal(Holder<Exotic>.self, .openAI)?.hasPrefix(
        #"$.value: the schema of Exotic has "multipleOf""#) == true)
    #expect(
      try property(Span.self, .openAI)
        == object(["from": ["type": "integer", "minimum": 1], "to": nullable(integer)]))
    #expect(
      try property(Color.self, .gemini)?["description"]
        == "RGB.\nMust match the regular expression ^#([0-9a-f]{2}){3}$")
  }

  struct Everything: Codable {
    let url: URL
    let id: UUID
    let price: Decimal
    let byte: UInt8
    let count: UInt
    let tags: Set<String>
    @ISO8601 var date: Date
    @ISO8601Day var day: Date
    let birthday: CalendarDay
    @UnixMilliseconds var times: [Date]
  }

  @Test func foundationsTypesHaveTheirFormats() throws {
    let properties = try schema(Everything.self)["properties"]
    #expect(properties?["url"]?["format"] == "uri" && properties?["id"]?["format"] == "uuid")
    #expect(properties?["birthday"] == ["type": "string", "format": "date"])
    #expect(properties?["byte"] == ["type": "integer", "minimum": 0, "maximum": 255])
    #expect(properties?["tags"]?["uniqueItems"] == true && properties?["day"]?["format"] == "date")
    #expect(
      try schema(Everything.self, .openAI)["properties"]?["url"]?.keys == ["type", "pattern"])
    try expectFittingDocumentsDecode(Everything.self)
    try expectFittingDocumentsDecode(Holder<Data>.self, in: [.standard, .openAI, .anthropic])
    #expect(
      refusal(Holder<Data>.self, .gemini) == "$.value: Gemini cannot ask for Base64; use a String")
  }

  struct Dated: Decodable { let date: Date }

  @Test func theDecodersStrategiesCount() throws {
    let decoder = DiscernDecoder()
    for strategy in [.iso8601, .tolerantISO8601] as [JSONDecoder.DateDecodingStrategy] {
      decoder.dateDecodingStrategy = strategy
      #expect(try property(Date.self, .standard, decoder)?["format"] == "date-time")
      try expectFittingDocumentsDecode(Everything.self, decoder)
    }
    decoder.dateDecodingStrategy = .custom { Date(timeIntervalSince1970: try Double(from: $0)) }
    decoder.repairs = .lenient
    #expect(
      refusal(Dated.self, .standard, decoder)?.hasPrefix(
        "$.date: the decoder's own date strategy") == true)
    decoder.nonConformingFloatDecodingStrategy = .convertFromString(
      positiveInfinity: "+", negativeInfinity: "-", nan: "?")
    #expect(
      try property(Double.self, .standard, decoder)?["anyOf"]?[1]?["enum"] == ["+", "-", "?"])
  }

  enum Day: String, Codable, CaseIterable, CodingKeyRepresentable { case monday, bankHoliday }

  @Test func aDictionaryTakesTheKeysThatDecode() throws {
    #expect(
      try property([String: Int].self, .gemini) == [
        "type": "object", "additionalProperties": integer,
      ])
    #expect(try property([Int: Int].self)?["propertyNames"]?["pattern"] != nil)
    #expect(
      try property([Day: Int].self)
        == object(
          ["monday": integer, "bankHoliday": integer], optional: ["monday", "bankHoliday"]))
    for dialect in [SchemaDialect.openAI, .anthropic] {
      #expect(
        refusal(Holder<[String: Int]>.self, dialect)?.hasPrefix(
          "$.value: \(dialect) needs every key") == true)
      #expect(refusal(Holder<[JSONValue]>.self, dialect)?.hasPrefix("$.value[*]: ") == true)
    }
    #expect(refusal(Holder<[Size: Int]>.self)?.contains("CodingKeyRepresentable") == true)
  }
}
