import DiscernMacros
import DiscernSchema
import DiscernTestSupport
import Testing

@Suite struct DocumentationTests {
  /// A dish.
  ///
  /// It says "\(how)".
  @Documented @Record struct Recipe {
    // Not for the model.
    /// The dish's name.
    @Check(.length(...60)) let title: String
    /// How hot.
    let heat: Heat
    /// What to do first.
    let first: Step
    let last: Step?
  }

  /// Not shown, since the property has its own.
  @Union(.scalar) @Documented enum Heat {
    /// No chili.
    case mild
    case hot
  }

  @Documented @Union(tag: "kind") enum Step {
    /// In the oven.
    case bake
    case rest(Pause)
  }

  /// Do nothing.
  @Documented @Record struct Pause {}

  /// A secret.
  @Record struct Quiet {
    /// Another.
    let name: String
  }

  @Test func docCommentsBecomeDescriptions() throws {
    let json = try schema(Recipe.self)
    #expect(json["description"] == #"A dish.\#n\#nIt says "\(how)"."#)
    #expect(
      json["properties"]?["title"] == [
        "type": "string", "description": "The dish's name.", "maxLength": 60,
      ])
    #expect(json["properties"]?["heat"]?["description"] == "How hot.\nmild: No chili.")
    #expect(
      json["properties"]?["first"] == ["description": "What to do first.", "$ref": "#/$defs/Step"])
    #expect(
      json["$defs"]?["Step"]?["anyOf"]?.array?.map { $0["description"] } == [
        "In the oven.", "Do nothing.",
      ])
  }

  @Test func onlyWhenAskedFor() throws {
    #expect(try schema(Quiet.self) == object(["name": string]))
  }

  @Test func noProviderGetsAKeywordBesideAReference() throws {
    for dialect in [SchemaDialect.openAI, .gemini] {
      #expect(
        try schema(Recipe.self, dialect)["properties"]?["first"]
          == ["description": "What to do first.", "anyOf": [["$ref": "#/$defs/Step"]]])
    }
    let properties = try schema(Recipe.self, .anthropic)["properties"]
    #expect(properties?["first"]?["anyOf"]?.array?.count == 2)
    #expect(
      properties?["title"]?["description"] == "The dish's name.\nMust have at most 60 characters.")
  }
}
