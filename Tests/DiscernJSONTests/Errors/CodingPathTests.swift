import DiscernJSON
import DiscernTestSupport
import Testing

/// Paths hold the model's own keys, and errors keep their own words.
@Suite struct CodingPathTests {
  struct Responses: Codable {
    enum CodingKeys: String, CodingKey {
      case ok = "200"
      case byRank
    }

    struct Ranks: Codable {
      enum CodingKeys: Int, CodingKey { case topScore = 7 }

      let topScore: Double
    }

    var ok: Int?
    var byRank: [Ranks]?
  }

  private func path(of error: (any Error)?) -> [any CodingKey] {
    switch error {
    case DecodingError.typeMismatch(_, let context)?: context.codingPath
    case EncodingError.invalidValue(_, let context)?: context.codingPath
    default: []
    }
  }

  @Test(arguments: Coders.allCases, [false, true])
  func theKeysAreTheModels(coders: Coders, isSnakeCase: Bool) throws {
    let (decoder, encoder) = (coders.decoder(), coders.encoder())
    if isSnakeCase {
      decoder.keyDecodingStrategy = .convertFromSnakeCase
      encoder.keyEncodingStrategy = .convertToSnakeCase
    }
    let numeric = path(of: decoder.failure(Responses.self, Data(#"{"200":"x"}"#.utf8))?.underlying)
    #expect(numeric.first as? Responses.CodingKeys == .ok && numeric.first?.intValue == nil)

    let json = isSnakeCase ? #"{"by_rank":[{"top_score":"x"}]}"# : #"{"byRank":[{"topScore":"x"}]}"#
    let failure = decoder.failure(Responses.self, Data(json.utf8))
    #expect(failure?.path == (isSnakeCase ? "$.by_rank[0].top_score" : "$.byRank[0].topScore"))
    let unwritable = #expect(throws: EncodingError.self) {
      try encoder.encode(Responses(byRank: [.init(topScore: .nan)]))
    }
    for keys in [path(of: failure?.underlying), path(of: unwritable)] {
      #expect(keys.map(\.stringValue) == ["byRank", "Index 0", "topScore"])
      #expect(keys.map(\.intValue) == [nil, 0, 7])
    }
  }

  @Test(arguments: Coders.sinceSwift63) func theKeysOfADictionaryMayBeNumbers(coders: Coders) {
    let json = #"{"200":"x"}"#
    #expect(path(of: coders.failure([String: Int].self, json)?.underlying).map(\.intValue) == [200])
    #expect(path(of: coders.failure([Int: Int].self, json)?.underlying).map(\.intValue) == [200])
  }

  struct Complaining: Decodable {
    init(from decoder: any Decoder) throws {
      throw DecodingError.dataCorrupted(
        .init(codingPath: decoder.codingPath, debugDescription: try String(from: decoder)))
    }
  }

  @Test(
    arguments: Coders.allCases,
    ["the embedded payload is not valid JSON", "The given data was not valid JSON: truncated"])
  func aModelsMessageStands(coders: Coders, message: String) {
    #expect(coders.failure(Complaining.self, "\"\(message)\"")?.reason == message)
  }

  enum Colour: String, Codable { case red }

  @Test func anObjectForKeysThatNeedAnArraySaysWhatToDo() {
    for failure in [
      Coders.discern.failure([UUID: Int].self, "{}"),
      Coders.discern.failure([Colour: Int].self, #"{"red":1}"#),
    ] {
      #expect(failure?.reason.contains("conform to CodingKeyRepresentable") == true)
    }
  }
}
