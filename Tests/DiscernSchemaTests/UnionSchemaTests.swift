import DiscernMacros
import DiscernSchema
import DiscernTestSupport
import Testing

@Suite struct UnionSchemaTests {
  struct Oven: Codable {
    let celsius: Int
    let kind: String
  }

  @Union(tag: "kind") enum Method {
    case bake(Oven)
    @When("fry", "saute") case fry(minutes: Int)
    case raw
    @Otherwise case other(JSONValue)
  }

  @Test func theTagStandsFirstAndOtherwiseIsLeftOut() throws {
    let cases = try property(Method.self, .openAI)?["anyOf"]?.array
    #expect(
      cases == [
        object(["kind": tag("bake"), "celsius": integer]),
        object(["kind": tag("fry"), "minutes": integer]),
        object(["kind": tag("raw")]),
      ])
    #expect(cases?.first?["properties"]?.keys == ["kind", "celsius"])
    #expect(
      try property(Method.self, .gemini)?["anyOf"]?[2]
        == object(["kind": ["type": "string", "enum": ["raw"]]]))
    try expectFittingDocumentsDecode(Holder<Method>.self)
  }

  @Test func aChoiceIsNoRootForOpenAIOrAnthropic() throws {
    #expect(try schema(Method.self).keys == ["type", "anyOf"])
    #expect(
      refusal(Method.self, .openAI)
        == "$: OpenAI takes only an object as the root, and Method is a choice; make it a property of a record"
    )
    #expect(refusal([Int].self, .anthropic)?.hasPrefix("$: Anthropic takes only an object") == true)
    #expect(refusal([Int].self, .gemini) == nil)
  }

  @Union(tag: "t", content: "c") enum Adjacent {
    case a(Int)
    case b
  }
  @Union(.keyedOrScalar) enum Mode {
    case auto, off
    case fixed(size: Int)
  }
  @Union(.keyed) enum Keyed {
    case any(JSONValue)
    case none
  }
  @Union(tag: 0) enum Frame {
    case chat(text: String)
    case ping
  }
  @Union(.untagged) enum Either {
    case number(Int)
    case text(String)
    case nothing
  }

  @Union(.scalar) enum Level {
    case low, high
    @When(3) case three
    @When(true) case yes
    @Otherwise case other(String)
  }

  @Test func eachFormHasItsShape() throws {
    #expect(
      try property(Adjacent.self) == [
        "anyOf": [object(["t": tag("a"), "c": integer]), object(["t": tag("b")])]
      ])
    #expect(
      try property(Mode.self)
        == [
          "anyOf": [
            ["type": "string", "enum": ["auto", "off"]],
            object(["fixed": object(["size": integer])]),
          ]
        ])
    #expect(try property(Either.self) == ["anyOf": [integer, string, ["type": "null"]]])
    #expect(
      try property(Frame.self)?["anyOf"]?[0] == [
        "type": "array", "prefixItems": [tag("chat"), string], "minItems": 2, "maxItems": 2,
      ])
    #expect(
      try property(Level.self) == [
        "anyOf": [
          ["type": "string", "enum": ["low", "high"]], ["type": "integer", "const": 3],
          ["type": "boolean", "const": true],
        ]
      ])
    #expect(
      refusal(Holder<Level>.self, .gemini)
        == "$.value: Gemini takes only strings and numbers as tags")
    try expectFittingDocumentsDecode(Keyed.self, in: [.standard, .gemini])
  }

  @Union(tag: "kind") enum Impossible { case count(Int) }
  @Union(tag: "kind") indirect enum Endless {
    case again(Endless)
    case end
  }

  @Test func aCaseThatNoDocumentCanBeIsRefused() {
    #expect(refusal(Holder<Impossible>.self)?.hasPrefix("$.value: no value suits") == true)
    #expect(refusal(Holder<Endless>.self)?.hasPrefix("$.value: ") == true)
  }

  protocol Card: Sendable {}

  struct Kind: TypeExtractor {
    typealias ObjectType = Card
    let cardType: String
  }

  struct Banner: Card, Polymorphic {
    static let typeExtractor = Kind(cardType: "banner")
    let text: String
  }

  struct Stack: Card, Polymorphic {
    static let typeExtractor = Kind(cardType: "stack")
    @Polymorph<Kind, [any Card]> var cards
    @Polymorph<Kind, (any Card)?> var top
  }

  @Test func aPolymorphIsAChoiceOfWhatIsRegistered() throws {
    let decoder = DiscernDecoder()
    #expect(
      refusal(Stack.self, .standard, decoder)?.hasPrefix(
        "$.cards: no types are registered for Kind") == true)
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    decoder.set(types: [Banner.self, Stack.self], for: Kind.self)
    let json = try schema(Stack.self, .openAI, decoder)
    #expect(json["properties"]?["cards"] == ["type": "array", "items": ["$ref": "#/$defs/Kind"]])
    #expect(
      json["$defs"]?["Kind"]?["anyOf"]?[0] == object(["card_type": tag("banner"), "text": string]))
    try expectFittingDocumentsDecode(Stack.self, in: [.standard, .openAI], decoder)
  }
}
