import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct DictionaryKeyTests {
  @Union(.scalar, names: .snakeCase)
  enum State: Hashable, CodingKeyRepresentable {
    case inProgress
    @When("EUR") case euro
    @When(7) case seven
    @Otherwise case other(String)
  }

  @Union(.scalar) enum Lost: CodingKeyRepresentable {
    case known
    @Otherwise case other
  }

  @Union(.scalar) enum Paired { case a }

  @Union(.scalar, names: .snakeCase) enum Raw: String, CodingKeyRepresentable { case inProgress }

  @Record struct Board: Equatable { let counts: [State: Int] }

  private let board = Board(counts: [.inProgress: 1, .euro: 2, .seven: 3, .other("new"): 4])

  @Test(arguments: Coders.allCases) func aKeyIsSpelledAsOnTheWire(_ coders: Coders) throws {
    let json = #"{"counts":{"in_progress":1,"EUR":2,"7":3,"new":4}}"#
    try coders.expect(board, is: json)
    #expect(try coders.decode([State: Int].self, #"{"EUR":1}"#) == [.euro: 1])
    #expect(try coders.issues(Board.self, json) == ["unknownTag $.counts.new"])
    #expect(try coders.decodeConvertingKeys(Board.self, json) == board)
    coders.expectFailure([Lost: Int].self, #"{"new":1}"#, at: "$.new")
    #expect(throws: EncodingError.self) { try DiscernEncoder().encode([Lost.other: 1]) }
    #expect(try coders.decode([Raw: Int].self, #"{"in_progress":1}"#) == [.inProgress: 1])
  }

  @Test(arguments: Coders.allCases) func itReadsBackUnderAKeyStrategy(_ coders: Coders) throws {
    let encoder = coders.encoder()
    encoder.keyEncodingStrategy = .convertToSnakeCase
    let text = try encoder.text(of: board.counts)
    #expect(try coders.decodeConvertingKeys([State: Int].self, text) == board.counts)
    #expect(text.contains("EUR") == (coders == .discern))
  }

  @Test(arguments: Coders.allCases) func whatWasStoredStillOpens(_ coders: Coders) throws {
    #expect(
      try coders.decode(Board.self, #"{"counts":["in_progress",1,"EUR",2,7,3,"new",4]}"#) == board)
    try coders.expect([Paired.a: 1], is: #"["a",1]"#)
    try coders.expect([Raw.inProgress: 1], is: #"{"inProgress":1}"#)
  }
}
