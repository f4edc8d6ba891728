import DiscernMacros
import DiscernTestSupport
import Testing

/// Foundation's coders, Discern's with plain `Codable`, and Discern's with records agree.
@Suite struct AgreementTests {
  /// What came of decoding a document.
  private struct Outcome: Equatable {
    /// The value as Foundation writes it, or nil after an error.
    var value: String?
    var issues: [String] = []
    var errorPath: String?

    init<Value: Codable>(_ type: Value.Type, _ json: String, _ decoder: JSONDecoder) throws {
      let data = Data(json.utf8)
      let decoded: (value: Value, issues: [DecodingIssue])
      do {
        decoded = try decoder.decodeWithReport(type, from: data)
      } catch {
        errorPath = DecodingFailure(error, in: data).path
        return
      }
      let encoder = JSONEncoder()
      encoder.outputFormatting = .sortedKeys
      value = try encoder.text(of: decoded.value)
      issues = decoded.issues.map { "\($0.kind) \($0.path)" }
    }
  }

  @Test(arguments: [false, true]) func recordsMatchSynthesis(isSnakeCase: Bool) throws {
    let (foundation, discern): (JSONDecoder, DiscernDecoder) = (JSONDecoder(), DiscernDecoder())
    foundation.keyDecodingStrategy = isSnakeCase ? .convertFromSnakeCase : .useDefaultKeys
    discern.keyDecodingStrategy = foundation.keyDecodingStrategy
    var failures = 0
    for seed: UInt64 in 0..<200 {
      var maker = DocumentMaker(seed: seed, faultOdds: 80, isSnakeCase: isSnakeCase)
      let json: String = maker.order()
      let plain = try Outcome(Synthesized.Order.self, json, discern)
      try #require(try Outcome(Generated.Order.self, json, discern) == plain, "\(json)")
      try #require(
        try Outcome(Synthesized.Order.self, json, foundation).value == plain.value, "\(json)")
      try #require(
        try Outcome(Generated.Order.self, json, foundation).value == plain.value, "\(json)")
      if plain.value == nil { failures += 1 }
    }
    #expect((40...160).contains(failures))
  }

  @Test func recordsMatchSynthesisUnderGlobalRepairs() throws {
    let decoder = DiscernDecoder()
    decoder.repairs = [.lenient, .lossy]
    for seed: UInt64 in 0..<200 {
      var maker = DocumentMaker(seed: seed, faultOdds: 25)
      let json: String = maker.order()
      let plain = try Outcome(Synthesized.Order.self, json, decoder)
      try #require(try Outcome(Generated.Order.self, json, decoder) == plain, "\(json)")
    }
  }

  @Test func unionsDecodeAlikeOnBothCoders() throws {
    var failures = 0
    for seed: UInt64 in 0..<500 {
      var maker = DocumentMaker(seed: seed, faultOdds: 25)
      let json: String = maker.parcel()
      let direct = try Outcome(Parcel.self, json, DiscernDecoder())
      let general = try Outcome(Parcel.self, json, JSONDecoder())
      try #require(direct.value == general.value && direct.issues == general.issues, "\(json)")
      if direct.value == nil { failures += 1 }
    }
    #expect((100...400).contains(failures))
  }

  @Test(arguments: Coders.allCases, Coders.allCases)
  func whatIsWrittenReadsBack(writer: Coders, reader: Coders) throws {
    func check<Value: Codable & Equatable>(_ type: Value.Type, _ json: String) throws {
      let value: Value = try reader.decode(type, json)
      try #require(try reader.decoder().decode(type, from: writer.encoder().encode(value)) == value)
    }
    for seed: UInt64 in 0..<60 {
      var maker = DocumentMaker(seed: seed, faultOdds: 0)
      try check(Generated.Order.self, maker.order())
      try check(Parcel.self, maker.parcel())
    }
  }

  @Test(arguments: [[], [.prettyPrinted], [.sortedKeys]] as [JSONEncoder.OutputFormatting])
  func recordsWriteTheBytesOfSynthesis(formatting: JSONEncoder.OutputFormatting) throws {
    let encoder = DiscernEncoder()
    encoder.outputFormatting = formatting
    encoder.keyEncodingStrategy = formatting.isEmpty ? .useDefaultKeys : .convertToSnakeCase
    for seed: UInt64 in 0..<60 {
      var maker = DocumentMaker(seed: seed, faultOdds: 0)
      let json: String = maker.order()
      let plain: Data = try encoder.encode(Coders.discern.decode(Synthesized.Order.self, json))
      try #require(try encoder.encode(Coders.discern.decode(Generated.Order.self, json)) == plain)
    }
  }
}
