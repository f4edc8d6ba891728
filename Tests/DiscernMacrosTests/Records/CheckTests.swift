import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct CheckTests {
  @propertyWrapper struct Trimmed: Codable {
    var wrappedValue: String

    init(wrappedValue: String) { self.wrappedValue = wrappedValue }
    init(from decoder: any Decoder) throws {
      wrappedValue = try String(from: decoder).filter { $0 != " " }
    }
  }

  typealias Name = String

  @Record struct Review {
    static let mostTags = 2

    @Check(.length(1...3), .pattern("^\\S")) let title: String
    @Check(.range(1...5)) let stars: Int?
    @Check(.count(...Self.mostTags)) var tags: [String] = []
    @Check(.range(0..<1)) @WireKey(["meta", "score"]) let score: Double?
    @Check(.length(2...)) var nick: Patch<Name> = .absent
    @Check(.length(1...)) @Trimmed var code = ""
    @Check(.range(..<10)) @Lossy @Lenient var size = 1
    @Check(.count(1...)) @Lossy var photos: [Int]?
    @Check(.range(0.5...19.99)) let price: Decimal?
    @Check(.range(1...)) let amount: Decimal?
  }

  @Record struct Patterns: Decodable {
    @Check(.pattern("^[a-z]+$")) var word = ""
    @Check(.pattern(#"^\d[\w$[]$"#)) var digit = ""
    @Check(.pattern("b")) var anywhere = ""
    @Check(.pattern("(")) var broken = ""
    @Check(.pattern("^(a+)+$")) var explosive = ""
    @Check(.pattern(#"\S+@\S+"#)) var quadratic = ""
  }

  struct Backwards: LocalizedError { var errorDescription: String? { "it ends before it starts" } }

  @Record struct Span: Validating {
    let start: Int
    let end: Int

    func validate() throws { if end < start { throw Backwards() } }
  }

  @Record struct Sized<Value> { let size: Value }

  @Union(.keyed) enum Move: Validating {
    case by(Int)

    func validate() throws { if case .by(0) = self { throw Backwards() } }
  }

  @Record struct Login { @Check(.length(12...)) let password: String }

  @Test(arguments: Coders.allCases) func aFailureDoesNotQuoteAPassword(coders: Coders) throws {
    let error = #expect(throws: DecodingError.self) {
      try coders.decode(Login.self, #"{"password":"hunter2"}"#)
    }
    #expect(error.map { String(reflecting: $0).contains("hunter2") } == false)
  }

  @Test(arguments: Coders.allCases) func goodValuesAndDefaultsPass(_ coders: Coders) throws {
    let review = try coders.decode(
      Review.self, #"{"title":"😀😀😀","stars":null,"nick":null,"price":19.99,"amount":1}"#)
    #expect(review.title == "😀😀😀" && review.stars == nil && review.code == "")
  }

  @Test(arguments: Coders.allCases) func aFailureNamesPathRuleAndValue(_ coders: Coders) {
    let cases = [
      (#""title":"""#, "$.title", #".length(1...3), found "" of length 0"#),
      (#""title":"e\u0301e\u0301""#, "$.title", "of length 4"),
      (#""title":" a""#, "$.title", #".pattern("^\\S"), found " a""#),
      (#""stars":6"#, "$.stars", ".range(1...5), found 6"),
      (#""tags":["","",""]"#, "$.tags", ".count(...2), found 3 elements"),
      (#""meta":{"score":1}"#, "$.meta.score", ".range(0.0..<1.0), found 1.0"),
      (#""nick":"a""#, "$.nick", ".length(2...)"), (#""code":"  ""#, "$.code", ".length(1...)"),
      (#""price":0.25"#, "$.price", ".range(0.5...19.99), found 0.25"),
    ]
    for (member, path, text) in cases {
      coders.expectFailure(Review.self, "{\(member),\"title\":\"a\"}", at: path, saying: text)
    }
  }

  @Test(arguments: Coders.allCases) func lossyDropsWhatFailsACheck(_ coders: Coders) throws {
    let (review, issues) = try coders.report(
      Review.self, #"{"title":"a","size":"77","photos":["x"]}"#)
    #expect(review.size == 1 && review.photos == nil)
    #expect(
      issues.map(\.description) == [
        "$.size: dropped: expected .range(..<10)", "$.photos: dropped: expected .count(1...)",
      ])
  }

  @Test(arguments: Coders.allCases) func patternsAreThoseOfJSONSchema(_ coders: Coders) throws {
    #expect(
      try coders.decode(Patterns.self, #"{"word":"ab","digit":"1[","anywhere":"abc"}"#).word == "ab"
    )
    coders.expectFailure(Patterns.self, #"{"word":"ab\n"}"#, at: "$.word")
    coders.expectFailure(Patterns.self, #"{"digit":"٣a"}"#, at: "$.digit")
    coders.expectFailure(Patterns.self, #"{"digit":"3é"}"#, at: "$.digit")
    coders.expectFailure(Patterns.self, #"{"broken":"a"}"#, at: "$.broken", saying: "not valid")
  }

  @Test(arguments: Coders.allCases) func matchingIsBounded(_ coders: Coders) throws {
    let run = String(repeating: "a", count: 60)
    coders.expectFailure(
      Patterns.self, #"{"explosive":"\#(run)!"}"#, at: "$.explosive", saying: "backtracks")
    let address = String(repeating: "a", count: 1500) + " a@b"
    #expect(try coders.decode(Patterns.self, #"{"quadratic":"\#(address)"}"#).quadratic == address)
    let long = String(repeating: "a", count: 1_000_000)
    #expect(
      try coders.decode(Patterns.self, #"{"word":"\#(long)","anywhere":"\#(long)b"}"#).word == long)
  }

  @Test(arguments: Coders.allCases) func validateRunsAfterDecoding(_ coders: Coders) throws {
    #expect(try coders.decode(Span.self, #"{"start":1,"end":1}"#).end == 1)
    let json = #"{"a":[{"start":2,"end":1}]}"#
    coders.expectFailure(
      [String: [Span]].self, json, at: "$.a[0]", saying: "it ends before it starts", "column 7")
    guard case .dataCorrupted(let context) = coders.failure([String: [Span]].self, json)?.underlying
    else { throw Backwards() }
    #expect(context.underlyingError is Backwards)
    coders.expectFailure(Sized<Int>.self, #"{"size":-1}"#, at: "$", saying: "it ends")
    #expect(try coders.decode(Sized<Double>.self, #"{"size":-1}"#).size == -1)
    coders.expectFailure(Move.self, #"{"by":0}"#, at: "$", saying: "it ends")
    #expect(throws: DecodingError.self) {
      try coders.decoder().decode(Move.self, from: Data("0".utf8), tag: "by")
    }
  }

  @Test func checksDoNotKeepTheirDescriptionAlive() {
    weak var description: AnyObject?
    if case .record(let record) = Review._modelDescription {
      description = record
      withExtendedLifetime(record) { #expect(description != nil) }
    }
    #expect(description == nil)
  }
}

extension CheckTests.Sized: Validating where Value == Int {
  func validate() throws { if size < 0 { throw CheckTests.Backwards() } }
}
