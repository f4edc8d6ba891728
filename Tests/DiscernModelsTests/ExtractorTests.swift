import DiscernModels
import DiscernTestSupport
import Testing

/// Whatever an extractor reads decides the type, also where its tag looks like one plain string.
@Suite struct ExtractorTests {
  private protocol Kind: TypeExtractor, Hashable where ObjectType == any Sendable {
    static var old: Self { get }
    static var new: Self { get }
  }

  private struct Old<Extractor: Kind>: Polymorphic {
    static var typeExtractor: Extractor { .old }
  }

  private struct New<Extractor: Kind>: Polymorphic {
    static var typeExtractor: Extractor { .new }
  }

  private struct Versioned: Kind {
    typealias ObjectType = any Sendable
    static let old = Self(kind: "a")
    static let new = Self(kind: "a", version: 2)
    let kind: String
    var version: Int?
  }

  private struct Named: Kind {
    enum Name: String, Decodable { case a, b }
    typealias ObjectType = any Sendable
    static let old = Self(cardKind: .a)
    static let new = Self(cardKind: .b)
    let cardKind: Name
  }

  private struct Plain: Kind {
    typealias ObjectType = any Sendable
    static let old = Self(kind: "a")
    static let new = Self(kind: "b")
    let kind: String
  }

  private func choices<Extractor: Kind>(
    _: Extractor.Type, _ json: String, _ decoder: JSONDecoder
  ) throws -> [Bool] {
    decoder.set(types: [Old<Extractor>.self, New<Extractor>.self], for: Extractor.self)
    return try decoder.decode(Polymorph<Extractor, [any Sendable]>.self, from: json.data)
      .wrappedValue.map { $0 is New<Extractor> }
  }

  @Test(arguments: Coders.allCases) func aSecondKeyCounts(coders: Coders) throws {
    let json = #"[{"kind":"a"},{"kind":"a","version":2}]"#
    #expect(try choices(Versioned.self, json, coders.decoder()) == [false, true])
  }

  @Test(arguments: Coders.allCases) func everySpellingOfATagCounts(coders: Coders) throws {
    let json = #"[{"kind":"a"},{"n":1,"k\u0069nd":"\u0062"},{"kind":"b","kind":"a"}]"#
    #expect(try choices(Plain.self, json, coders.decoder()) == [false, true, true])
  }

  @Test(arguments: Coders.allCases) func keyStrategiesApplyToTheTag(coders: Coders) throws {
    let decoder = coders.decoder()
    #expect(try choices(Named.self, #"[{"cardKind":"b"}]"#, decoder) == [true])
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    #expect(try choices(Named.self, #"[{"card_kind":"b"}]"#, decoder) == [true])
    decoder.keyDecodingStrategy = .custom {
      $0[$0.count - 1].stringValue == "x" ? Key.kind : Key.other
    }
    #expect(try choices(Plain.self, #"[{"kind":"a","x":"b"}]"#, decoder) == [true])
  }

  private enum Key: String, CodingKey { case kind, other }
}
