import DiscernMacros
import DiscernSchema
import DiscernTestSupport
import Testing

@Suite struct RecordSchemaTests {
  @Record(names: .snakeCase) struct Post {
    let postTitle: String
    let note: String?
    var retryCount = 3
    var summary: Patch<String> = .absent
    @Ignored var isSelected = false
    @Lossy var tags: [String]
  }

  @Test func propertiesStandInOrderWithTheirWireNames() throws {
    let expected = """
      {"type":"object","properties":{"post_title":{"type":"string"},\
      "note":{"anyOf":[{"type":"string"},{"type":"null"}]},"retry_count":{"type":"integer"},\
      "summary":{"anyOf":[{"type":"string"},{"type":"null"}]},\
      "tags":{"type":"array","items":{"type":"string"}}},\
      "required":["post_title","tags"],"additionalProperties":false}
      """
    #expect(try schema(Post.self).description == expected)
    try expectFittingDocumentsDecode(Post.self)
  }

  @Test func eachDialectSaysInItsWayWhatMayBeMissing() throws {
    let strict = try schema(Post.self, .openAI)
    #expect(strict["required"] == ["post_title", "note", "retry_count", "summary", "tags"])
    #expect(try strict["properties"] == schema(Post.self)["properties"])
    for dialect in [SchemaDialect.anthropic, .gemini] {
      let loose = try schema(Post.self, dialect)
      #expect(loose["required"] == ["post_title", "tags"])
      #expect(
        loose["properties"]?["note"] == string
          && loose["properties"]?["summary"] == nullable(string))
    }
  }

  @Record struct Place { let city: String }

  @Record struct Nested {
    @WireKey(["user", "name"], "login") let name: String
    @Flatten let place: Place
    @WireKey(["user", "age"]) let age: Int?
    @WireKey(["choices", 0, "text"]) let text: String
  }

  @Test func pathsAndFlattenedValuesMakeOneObject() throws {
    let json = try schema(Nested.self)
    #expect(json["properties"]?.keys == ["user", "city", "choices"])
    #expect(
      json["properties"]?["user"]
        == object(["name": string, "age": nullable(integer)], optional: ["age"]))
    #expect(
      json["properties"]?["choices"]
        == [
          "type": "array", "prefixItems": [object(["text": string])], "minItems": 1, "maxItems": 1,
        ])
    try expectFittingDocumentsDecode(Nested.self)
  }

  @Record struct Open {
    @WireKey("id", "legacy") let id: Int?
    @Extras var rest: [String: JSONValue]
  }

  @Test func extrasOpenTheObjectToAllButKnownKeys() throws {
    let json = try schema(Open.self)
    #expect(
      json["additionalProperties"] == [:] && json["propertyNames"] == ["not": ["enum": ["legacy"]]])
    #expect(
      refusal(Holder<Open>.self, .openAI)
        == "$.value: OpenAI needs every key of an object listed, so it takes no @Extras; remove 'rest'"
    )
    #expect(refusal(Open.self, .gemini)?.contains("\"legacy\"") == true)
  }

  @Record(.array) struct Candle {
    let time: Int
    let note: String?
  }

  @Record(.array) struct Point { let x: Int, y: Int }

  @Test func aRowIsATuple() throws {
    #expect(
      try schema(Candle.self) == [
        "type": "array", "prefixItems": [integer, nullable(string)], "minItems": 1, "maxItems": 2,
      ])
    #expect(
      try property(Point.self, .openAI) == [
        "type": "array", "items": integer, "minItems": 2, "maxItems": 2,
      ])
    #expect(
      refusal(Holder<Candle>.self, .openAI)?.hasPrefix("$.value: OpenAI cannot give each element")
        == true)
    #expect(refusal(Holder<Point>.self, .anthropic)?.hasPrefix("$.value: ") == true)
  }

  @Record struct Checked {
    @Check(.length(1...80), .pattern("^\\S")) let title: String
    @Check(.range(1..<6)) let stars: Int?
    @Check(.range(0..<1.5)) let share: Double
    @Check(.count(2...10)) let tags: [String]
    @Check(.pattern("^(?=a)"), .pattern("z$")) let code: String
  }

  @Test func checksBecomeKeywords() throws {
    #expect(
      try schema(Checked.self)["properties"] == [
        "title": ["type": "string", "minLength": 1, "maxLength": 80, "pattern": "^\\S"],
        "stars": nullable(["type": "integer", "minimum": 1, "maximum": 5]),
        "share": ["type": "number", "minimum": 0, "exclusiveMaximum": 1.5],
        "tags": ["type": "array", "items": string, "minItems": 2, "maxItems": 10],
        "code": ["type": "string", "pattern": "^(?=a)", "allOf": [["pattern": "z$"]]],
      ])
  }

  @Test func aCheckThatADialectLacksIsSaidInTheDescription() throws {
    #expect(
      try schema(Checked.self, .anthropic)["properties"] == [
        "title": [
          "type": "string", "description": "Must have at least 1 and at most 80 characters.",
          "pattern": "^\\S",
        ],
        "stars": ["type": "integer", "description": "Must be at least 1 and at most 5."],
        "share": ["type": "number", "description": "Must be at least 0.0 and less than 1.5."],
        "tags": [
          "type": "array", "description": "Must have at least 2 and at most 10 elements.",
          "items": string, "minItems": 1,
        ],
        "code": [
          "type": "string", "description": "Must match the regular expression ^(?=a)",
          "pattern": "z$",
        ],
      ])
    let gemini = try schema(Checked.self, .gemini)["properties"]
    #expect(gemini?["title"]?.keys == ["type", "description"])
    #expect(
      gemini?["share"] == [
        "type": "number", "description": "Must be less than 1.5.", "minimum": 0, "maximum": 1.5,
      ])
  }

  @Record struct Foreign {
    @Check(.pattern("(?i)^a"), .pattern("a\\z"), .pattern("a++"), .pattern("[(?+]+(?:a)")) let text:
      String
  }

  @Test func aPatternInFoundationsOwnSyntaxIsDescribed() throws {
    let text = try schema(Foreign.self)["properties"]?["text"]
    #expect(text?["pattern"] == "[(?+]+(?:a)" && text?["allOf"] == nil)
    #expect(text?["description"]?.string?.split(separator: "\n").count == 3)
  }

  @Record struct Located {
    let title: String
    @Flatten let place: Place?
  }

  @Test func aFlattenedChoiceAtTheRootIsNamedByItsKey() {
    #expect(refusal(Located.self, .openAI)?.hasPrefix("$.city: OpenAI takes no choice") == true)
  }

  @Record struct Miswritten { @Check(.pattern("(")) let text: String }

  @Test func anInvalidPatternIsRefused() {
    #expect(refusal(Miswritten.self) == #"$.text: the pattern "(" of @Check is not valid"#)
  }

  @Record struct Call { @Embedded var arguments: Place? }

  @Test func embeddedJSONIsContentOfAString() throws {
    #expect(
      try schema(Call.self)["properties"]?["arguments"]
        == nullable([
          "type": "string", "contentMediaType": "application/json",
          "contentSchema": object(["city": string]),
        ]))
    #expect(refusal(Call.self, .gemini)?.hasPrefix("$.arguments: Gemini cannot") == true)
  }

  @Record struct Versioned {
    let version = 2
    let name: String
  }

  @Test func aConstantIsAllowedButNotAskedFor() throws {
    #expect(
      try schema(Versioned.self)
        == object(["version": integer, "name": string], optional: ["version"]))
    #expect(try schema(Versioned.self, .openAI) == object(["name": string]))
  }

  @Record struct Spelled {
    let userName: String
    let imageURL: String
    @WireKey("a\"b/~\n") let odd: Int
  }

  @Test func theKeyStrategyCounts() throws {
    let decoder = DiscernDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    #expect(
      try schema(Spelled.self, .standard, decoder)["required"] == [
        "user_name", "imageURL", "a\"b/~\n",
      ])
    try expectFittingDocumentsDecode(Spelled.self, decoder)
    decoder.keyDecodingStrategy = .custom { $0[$0.count - 1] }
    #expect(
      refusal(Spelled.self, .standard, decoder)?.hasPrefix("$.userName: a custom key strategy")
        == true)
    #expect(refusal(Post.self, .standard, decoder) == nil)
  }

  @Test(.enabled(if: SchemaValidator.isAvailable, "DISCERN_PYTHON is not set"))
  func aValidatorHoldsDocumentsToTheChecks() throws {
    let good: JSONValue = [
      "title": "a", "stars": 5, "share": 1.25, "tags": ["a", "b"], "code": "az",
    ]
    let changes: [(String, JSONValue?)] = [
      ("title", " a"), ("title", nil), ("stars", 6), ("share", 1.5), ("tags", ["a"]), ("code", "a"),
      ("other", 1),
    ]
    let bad = changes.map { key, value in
      var document = good
      document[key] = value
      return document
    }
    let json = try schema(Checked.self)
    #expect(
      try SchemaValidator.objections(to: [.init("checks", json, fits: [good], misfits: bad)]) == [])
    let untrue: [SchemaValidator.Claim] = [
      .init("a", json, fits: bad), .init("b", ["minimum": "1"], fits: []),
    ]
    #expect(try SchemaValidator.objections(to: untrue).count == bad.count + 1)
  }
}
