import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct KeyStrategyTests {
  struct Lowercased: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue.lowercased() }
    init?(intValue _: Int) { nil }
  }

  @Union(tag: ["Meta", "Kind"]) enum ByPath: Equatable { case plain }
  @Union(.keyed, names: .pascalCase) enum ByKey: Equatable { case move(by: Int) }
  @Record struct Deep: Equatable { @WireKey(["A", "B", "ID"]) let id: Int }

  @Test(arguments: Coders.allCases) func nestedWireNamesEscapeACustomStrategy(coders: Coders) throws
  {
    let decoder: JSONDecoder = coders.decoder()
    decoder.keyDecodingStrategy = .custom { Lowercased(stringValue: $0.last?.stringValue ?? "") }
    func decode<Value: Decodable>(_ json: String) throws -> Value {
      try decoder.decode(Value.self, from: Data(json.utf8))
    }
    #expect(try decode(#"{"Other":{},"Meta":{"Kind":"plain"}}"#) == ByPath.plain)
    #expect(try decode(#"{"Move":{"By":1}}"#) == ByKey.move(by: 1))
    #expect(try decode(#"{"A":{"A":0,"B":{"B":0,"ID":1}}}"#) == Deep(id: 1))
  }

  @Record struct Picture: Equatable {
    let imageURL: String?
    let altText: String?
    @Extras var rest: [String: JSONValue]
  }

  @Test func anExtraStaysUnlessANilPropertyWouldReadIt() throws {
    let (decoder, encoder): (DiscernDecoder, DiscernEncoder) = (DiscernDecoder(), DiscernEncoder())
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    encoder.keyEncodingStrategy = .convertToSnakeCase
    var picture: Picture = try decoder.decode(Picture.self, from: Data(#"{"image_url":"a"}"#.utf8))
    picture.rest["alt_text"] = "b"
    #expect(try encoder.text(of: picture) == #"{"image_url":"a"}"#)
  }

  @Test func aKeyThatTheStrategySpellsDifferentlyIsExplained() {
    struct User: Decodable { let userID: Int }
    let decoder = DiscernDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    #expect(
      decoder.failure(User.self, Data(#"{"user_id":1}"#.utf8))?.localizedDescription
        == #"$.user_id: .convertFromSnakeCase turns this key into "userId", but the model asks for "userID" (line 1, column 12)"#
    )
    #expect(decoder.failure(User.self, Data("{}".utf8))?.reason == "the key is missing")
  }
}
