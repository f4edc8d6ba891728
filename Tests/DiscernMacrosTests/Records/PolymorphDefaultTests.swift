import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct PolymorphDefaultTests {
  protocol Shape: Polymorphic where Extractor == Kind {}

  struct Kind: TypeExtractor, Encodable {
    typealias ObjectType = Shape
    let kind: String
  }

  struct Square: Shape, Encodable {
    static var typeExtractor: Kind { Kind(kind: "square") }
    let side: Int
  }

  @Record struct Drawing {
    @Polymorph<Kind, any Shape> var frame = Square(side: 1)
    @Polymorph<Kind, (any Shape)?> var logo = Square(side: 2)
  }

  @Record struct Sketch { @Polymorph<Kind, any Shape> var frame }

  @Test(arguments: Coders.allCases) func aDefaultStandsForAMissingKey(coders: Coders) throws {
    let decoder = coders.decoder()
    decoder.set(types: [Square.self], for: Kind.self)
    func sides(_ json: String) throws -> [Int?] {
      let drawing = try decoder.decode(Drawing.self, from: Data(json.utf8))
      return [(drawing.frame as? Square)?.side, (drawing.logo as? Square)?.side]
    }
    #expect(try sides("{}") == [1, 2])
    #expect(try sides(#"{"frame":null,"logo":null}"#) == [1, nil])
    #expect(try sides(coders.encode(Drawing(frame: Square(side: 3), logo: nil))) == [3, nil])
  }

  @Test func withNoDefaultTheInitializerTakesTheWrapper() {
    #expect((Sketch(frame: Polymorph(Square(side: 4))).frame as? Square)?.side == 4)
  }
}
