import DiscernMacros
import DiscernSchema
import DiscernTestSupport
import Testing

@Suite struct ProviderTests {
  @Union(tag: "kind") enum Method {
    case bake(celsius: Int)
    case fry(minutes: Int)
  }

  @Record struct Step {
    let id: Int
    @Flatten let method: Method
  }

  @Record struct Cat { let name: String, lives: Int }
  @Record struct Dog { let name: String, breed: String }
  @Record struct Stray { let name: String }

  @Union(.untagged) enum Pet {
    case cat(Cat)
    case dog(Dog)
    case stray(Stray)
  }

  @Record struct Home {
    let pets: [Pet]
    let oldest: Cat
  }

  private func firstKeys(_ choice: JSONValue?, in root: JSONValue = [:]) -> [String] {
    (choice?["anyOf"]?.array ?? []).compactMap { branch in
      let name = branch["$ref"]?.string?.split(separator: "/").last
      let object = name.flatMap { root["$defs"]?[String($0)] } ?? branch
      #expect(object["required"]?.array?.compactMap(\.string) == object["properties"]?.keys)
      return object["properties"]?.keys?.first
    }
  }

  @Test func theKeyThatTellsBranchesApartComesFirst() throws {
    #expect(firstKeys(try property(Step.self, .openAI)) == ["kind", "kind"])
    #expect(firstKeys(try property(Step.self)) == ["id", "id"])
    let home = try schema(Home.self, .openAI)
    #expect(
      firstKeys(home["properties"]?["pets"]?["items"], in: home) == ["lives", "breed", "name"])
    try expectFittingDocumentsDecode(Holder<Step>.self)
    try expectFittingDocumentsDecode(Home.self)
  }

  struct Plain: Decodable { let at: Date }
  @Record struct Loose { @Lenient var at: Date }

  @Test(arguments: [SchemaDialect.openAI, .anthropic, .gemini])
  func aPlainDateIsRefused(dialect: SchemaDialect) throws {
    for (text, path) in [
      (refusal(Holder<Date>.self, dialect), "$.value: "), (refusal(Plain.self, dialect), "$.at: "),
      (refusal(Holder<[Date?]>.self, dialect), "$.value[*]: "),
    ] {
      #expect(text?.hasPrefix(path) == true && text?.contains("@ISO8601") == true, "\(text ?? "")")
    }
    let decoder = DiscernDecoder()
    decoder.dateDecodingStrategy = .tolerantISO8601
    #expect(try property(Date.self, dialect, decoder)?["format"] == "date-time")
    #expect(try schema(Loose.self, dialect)["properties"]?["at"]?["format"] == "date-time")
  }
}
