import DiscernMacros
import DiscernSchema
import DiscernTestSupport
import Testing

/// Types that are repeated or recursive, and the limits of the dialects.
@Suite struct DefinitionTests {
  enum Shop { @Record struct Item { let price: Int } }
  enum Größe { @Record struct Item { let name: String } }

  @Record struct Pair<Value: Decodable>: Decodable { let left: Value, right: Value }

  @Record struct Order: Decodable { let one: Pair<Shop.Item>, other: Pair<Größe.Item> }

  @Test(arguments: [SchemaDialect.standard, .openAI, .anthropic, .gemini])
  func repeatedTypesAreDefinedUnderNamesThatDoNotCollide(dialect: SchemaDialect) throws {
    let json = try schema(Order.self, dialect)
    #expect(
      json["$defs"] == ["Item": object(["price": integer]), "Item_2": object(["name": string])])
    #expect(json["properties"]?["other"]?["properties"]?["left"] == ["$ref": "#/$defs/Item_2"])
    #expect(try schema(Pair<Pair<Int>>.self, dialect)["$defs"]?.keys == ["Pair_Int"])
  }

  @Record struct Comment { let replies: [Comment] }
  @Record struct Thread { var replies: [Thread] = [] }

  @Test func recursionIsSaidWhereTheDialectAllows() throws {
    #expect(
      try schema(Comment.self, .openAI)
        == object(["replies": ["type": "array", "items": ["$ref": "#"]]]))
    #expect(try property(Comment.self) == ["$ref": "#/$defs/Comment"])
    #expect(
      refusal(Holder<Thread>.self, .anthropic)
        == "$.value.replies[*]: Thread holds itself, and Anthropic takes no recursion")
    #expect(refusal(Thread.self, .gemini) == nil)
    #expect(
      refusal(Comment.self, .gemini)?.hasPrefix(
        "$.replies[*]: Comment holds itself, and Gemini takes recursion only") == true)
  }

  final class Growing<Value: Decodable>: Decodable { let deeper: Growing<[Value]>? }

  @Test func aTypeThatHoldsEverNewOnesIsRefused() {
    #expect(refusal(Growing<Int>.self)?.hasSuffix("nested 64 deep") == true)
  }

  private func nested(_ type: any Decodable.Type, _ levels: Int, inPairs: Bool = false)
    -> any Decodable.Type
  {
    func wrap<Value: Decodable>(_: Value.Type) -> any Decodable.Type {
      inPairs ? Pair<Value>.self : Holder<Value>.self
    }
    let outer = wrap(type)
    return levels == 1 ? outer : nested(outer, levels - 1, inPairs: inPairs)
  }

  @Test func openAITakesTenLevels() {
    #expect(refusal(nested(Int.self, 10), .openAI) == nil)
    #expect(
      refusal(nested(Int.self, 11), .openAI)
        == "$" + String(repeating: ".value", count: 10)
        + ": OpenAI takes at most 10 levels of objects, and here the schema has more")
  }

  struct Many<Count>: Decodable, SchemaProviding {
    static var schema: JSONValue {
      ["enum": JSONValue((0..<(Count.self == Int.self ? 1000 : 1001)).map { JSONValue($0) })]
    }
  }

  struct Wide: Decodable, SchemaProviding {
    static var schema: JSONValue {
      [
        "type": "object",
        "properties": JSONValue(
          Dictionary(uniqueKeysWithValues: (1000..<6000).map { ("k\($0)", integer) })),
      ]
    }
  }

  @Test func openAILimitsPropertiesAndEnumValues() {
    #expect(refusal(Holder<Many<Int>>.self, .openAI) == nil && refusal(Wide.self, .openAI) == nil)
    #expect(
      refusal(Holder<Many<Bool>>.self, .openAI)?.hasPrefix(
        "$.value: OpenAI takes at most 1000 enum values") == true)
    #expect(refusal(Holder<Wide>.self, .openAI)?.contains("at most 5000 properties") == true)
  }

  @Union(.untagged) enum Either {
    case number(Int)
    case text(String)
  }

  @Test func anthropicCountsEachUseOfAType() {
    #expect(refusal(nested(Int?.self, 4, inPairs: true), .anthropic) == nil)
    #expect(
      refusal(nested(Int?.self, 5, inPairs: true), .anthropic)?.hasPrefix(
        "$.right: Anthropic takes at most 24 properties that may be left out") == true)
    #expect(refusal(nested(Either.self, 4, inPairs: true), .anthropic) == nil)
    #expect(
      refusal(nested(Either.self, 5, inPairs: true), .anthropic)?.contains(
        "at most 16 properties that are unions") == true)
  }

  @Test func aSchemaGrowsWithItsTypesAndNotWithTheirUses() throws {
    #expect(try schema(nested(Int.self, 12, inPairs: true), .anthropic)["$defs"]?.keys?.count == 11)
  }
}
