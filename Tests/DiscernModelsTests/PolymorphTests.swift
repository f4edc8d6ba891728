import DiscernModels
import DiscernTestSupport
import Testing

@Suite struct PolymorphTests {
  private struct Screen: Codable {
    @Polymorph<CardKind, any Card> var hero
    @Polymorph<CardKind, [any Card]> var cards
    @Polymorph<CardKind, [String: any Card]> var slots
    @Polymorph<CardKind, (any Card)?> var footer
    @Polymorph<CardKind, [any Card]?> var more
    @Polymorph<CardKind, [String: any Card]?> var spare
  }

  private static let banner: String = #"{"kind":"banner","title":"Hi"}"#
  private static let chart: String = #"{"kind":"chart","points":[1]}"#
  private static let survey: String = #"{"kind":"survey","secret":"s3"}"#
  private static let required: String =
    #""cards":[\#(banner),\#(chart)],"hero":\#(banner),"slots":{"top_left":\#(chart)}"#

  @Test(arguments: Coders.allCases) func everyShapeRoundTrips(coders: Coders) throws {
    let short = "{\(Self.required)}"
    let full: String =
      #"{\#(Self.required),"footer":\#(Self.chart),"more":[],"spare":{"a":\#(Self.banner)}}"#
    for json in [short, full] {
      let screen: Screen = try coders.cardDecoder().decode(Screen.self, from: json.data)
      #expect(
        screen.cards.first as? Banner == Banner(title: "Hi") && screen.slots["top_left"] is Chart)
      #expect(
        try coders.decode(JSONValue.self, coders.encode(screen))
          == coders.decode(JSONValue.self, json))
    }
    let nulls: Screen = try coders.cardDecoder().decode(
      Screen.self, from: #"{\#(Self.required),"footer":null,"more":null}"#.data)
    #expect(nulls.footer == nil && nulls.more == nil && nulls.spare == nil)
  }

  @Test func worksWithPropertyLists() throws {
    let decoder = PropertyListDecoder()
    decoder.set(types: [Banner.self], for: CardKind.self)
    decoder.add(types: [Chart.self], for: CardKind.self)
    let screen = Screen(
      hero: Polymorph(Banner(title: "Hi")), cards: [Chart(points: [2])],
      slots: Polymorph(["a": Banner(title: "B")]))
    let copy: Screen = try decoder.decode(Screen.self, from: PropertyListEncoder().encode(screen))
    #expect(
      copy.cards.first as? Chart == Chart(points: [2]) && copy.hero is Banner
        && copy.slots["a"] is Banner)
  }

  @Test(arguments: Coders.allCases) func anUnknownTagFailsByDefault(coders: Coders) throws {
    let failure: DecodingFailure = try #require(
      coders.cardDecoder().failure(Cards.self, "[\(Self.banner),\(Self.survey)]".data))
    #expect(failure.polymorphError == .missingMapping && failure.path == "$[1]")
    #expect(["survey", "banner", "chart"].allSatisfy(failure.reason.contains))
  }

  @Test(arguments: Coders.allCases) func skippingIsReported(coders: Coders) throws {
    let decoder: JSONDecoder = coders.cardDecoder(unknown: .skip)
    let json: String =
      #"{"hero":\#(Self.banner),"cards":[\#(Self.survey),\#(Self.chart)],"slots":{"a":\#(Self.survey)},"footer":\#(Self.survey)}"#
    let (screen, issues): (Screen, [DecodingIssue]) = try decoder.decodeWithReport(
      Screen.self, from: json.data)
    #expect(screen.cards.count == 1 && screen.slots.isEmpty && screen.footer == nil)
    #expect(issues.map(\.path) == ["$.cards[0]", "$.slots.a", "$.footer"])
    #expect(
      issues.allSatisfy {
        $0.kind == .unknownTag && $0.message.contains("survey") && !$0.message.contains("s3")
      })
    #expect(
      decoder.failure(Polymorph<CardKind, any Card>.self, Self.survey.data)?.polymorphError
        == .missingMapping)
    #expect(
      decoder.failure(Cards.self, #"[{"kind":"banner","title":5}]"#.data)?.path == "$[0].title")
    #expect(decoder.failure(Cards.self, #"[{"title":"x"}]"#.data)?.path == "$[0].kind")
  }

  @Test(arguments: Coders.allCases) func aPlaceholderKeepsAnUnknownValue(coders: Coders) throws {
    let json = "[\(Self.survey)]"
    let (cards, issues): (Cards, [DecodingIssue]) = try coders.cardDecoder(
      unknown: .decode(as: Placeholder.self)
    )
    .decodeWithReport(Cards.self, from: json.data)
    #expect(issues.map(\.kind) == [.unknownTag])
    #expect(try coders.encode(cards) == json)
  }

  @Test(arguments: Coders.allCases) func misconfigurationSaysWhatToDo(coders: Coders) {
    struct Twin: Card { static var typeExtractor: CardKind { CardKind(kind: "banner") } }
    struct NoCard: Polymorphic { static var typeExtractor: CardKind { CardKind(kind: "banner") } }
    let setups: [(types: [any Polymorphic.Type], advice: String)] = [
      ([], "decoder.set(types:"), ([Banner.self, Twin.self], "same tag"),
      ([NoCard.self], "make it conform"),
      ([Banner.self, Dog.self], "another Extractor"),
    ]
    for (types, advice) in setups {
      let decoder: JSONDecoder = coders.decoder()
      decoder.set(types: types, for: CardKind.self)
      let failure: DecodingFailure? = decoder.failure(Lossy<Cards>.self, "[\(Self.banner)]".data)
      #expect(
        failure?.polymorphError == .misconfiguredMapping && failure?.reason.contains(advice) == true
      )
    }
    #expect(coders.failure(Cards.self, "[]")?.polymorphError == .misconfiguredMapping)
    #expect(
      coders.cardDecoder().failure(Polymorph<CardKind, [[any Card]]>.self, "[]".data)?
        .polymorphError == .misconfiguredMapping)
  }

  private struct Species: StringTypeExtractor {
    typealias ObjectType = any Polymorphic
    enum CodingKeys: String, CodingKey { case value = "type" }

    let value: String

    init(_ value: String) { self.value = value }

    func itemType(from availableTypes: [any Polymorphic.Type]) -> (any Polymorphic.Type)? {
      value.lowercased() == "dog" ? availableTypes.first : nil
    }
  }

  private struct Dog: Polymorphic, Encodable {
    static var typeExtractor: Species { "dog" }
  }

  @Test(arguments: Coders.allCases) func itemTypeDecidesWhatTheIndexDoesNotHave(coders: Coders)
    throws
  {
    let decoder: JSONDecoder = coders.decoder()
    decoder.set(types: [Dog.self], for: Species.self)
    let dogs: Polymorph<Species, [any Polymorphic]> = try decoder.decode(
      Polymorph<Species, [any Polymorphic]>.self, from: #"[{"type":"dog"},{"type":"DOG"}]"#.data)
    #expect(try coders.encode(dogs) == #"[{"type":"dog"},{"type":"dog"}]"#)
  }

  @Test(arguments: Coders.allCases) func extractWorksInHandWrittenCode(coders: Coders) throws {
    struct Manual: Decodable {
      let one: any Card
      let many: [any Card]
      let registered: Int

      init(from decoder: any Decoder) throws {
        var container: any UnkeyedDecodingContainer = try decoder.unkeyedContainer()
        one = try CardKind.extract(from: container.superDecoder())
        many = try CardKind.extract(from: container.superDecoder())
        registered = decoder.availableTypes(for: CardKind.self).count
      }
    }
    let manual: Manual = try coders.cardDecoder().decode(
      Manual.self, from: "[\(Self.chart),[\(Self.banner)]]".data)
    #expect(manual.one is Chart && manual.many.first is Banner && manual.registered == 2)
  }

  @Test(arguments: Coders.allCases) func whatCannotBeWrittenThrows(coders: Coders) {
    struct ReadOnly: Card { static var typeExtractor: CardKind { CardKind(kind: "read") } }
    struct Scalar: Card, Encodable {
      static var typeExtractor: CardKind { CardKind(kind: "scalar") }
      func encode(to encoder: any Encoder) throws { try [1].encode(to: encoder) }
    }
    let unset = Screen()
    #expect(unset.cards.isEmpty && unset.slots.isEmpty && unset.footer == nil && unset.more == nil)
    #expect(throws: EncodingError.self) { try coders.encode(unset) }
    #expect(throws: EncodingError.self) { try coders.encode([ReadOnly()] as Cards) }
    #expect(throws: EncodingError.self) { try coders.encode([Scalar()] as Cards) }
  }

  @Test(arguments: Coders.allCases) func takesTheSpellingsOfCodableKitten(coders: Coders) throws {
    struct Deck: Decodable, Encodable {
      @Polymorph(CardKind.self, [any Card].self) var cards: [any Card]

      func encode(to encoder: any Encoder) throws {
        try CardKind.encode(values: cards, into: encoder)
      }
    }
    let decoder: JSONDecoder = coders.decoder()
    CardKind.set(types: [Banner.self], in: decoder)
    let cards = #"[{"kind":"banner","title":"a"}]"#
    #expect(
      try coders.encode(decoder.decode(Deck.self, from: #"{"cards":\#(cards)}"#.data)) == cards)
  }
}
