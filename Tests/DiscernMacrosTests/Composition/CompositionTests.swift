import DiscernMacros
import DiscernTestSupport
import Testing

/// Random models of all features: Discern's coders and Foundation's agree, and each reads its output.
@Suite struct CompositionTests {
  private struct Outcome<Model: RandomModel>: Equatable {
    var value: Model?
    var issues: [String] = []

    init(_ data: Data, _ decoder: JSONDecoder) {
      guard let decoded = try? decoder.decodeWithReport(Model.self, from: data) else { return }
      value = decoded.value
      issues = decoded.issues.map { "\($0.kind) \($0.path)" }.sorted()
    }
  }

  @Test(arguments: [false, true]) func codersAgreeAndReadTheirOutput(isSnakeCase: Bool) throws {
    let decoders = Coders.allCases.map { $0.decoder() }
    let encoders = [JSONEncoder(), DiscernEncoder()]
    if isSnakeCase {
      for decoder in decoders { decoder.keyDecodingStrategy = .convertFromSnakeCase }
      for encoder in encoders { encoder.keyEncodingStrategy = .convertToSnakeCase }
    }
    let (lister, strict) = (DiscernDecoder(), DiscernDecoder())
    for decoder in [lister, strict] {
      decoder.keyDecodingStrategy = decoders[0].keyDecodingStrategy
    }
    strict.unknownKeys = .reject
    var (accepted, refused) = (0, 0)

    func check<Model: RandomModel>(_: Model.Type, _ random: inout SeededGenerator) throws {
      let value: Model = random.value()
      let texts = try encoders.map { try $0.encode(value) }
      let documents = try texts.map { try DiscernDecoder().decode(JSONValue.self, from: $0) }
      let comment: Comment = "\(Model.self): \(documents)"
      // Equal lengths show that no key is written twice.
      try #require(documents[0] == documents[1] && texts[0].count == texts[1].count, comment)
      let own = zip(texts, decoders).map { Outcome<Model>($0, $1).value }
      try #require(own[0] != nil && own[0] == own[1], comment)
      if Model.isExact {
        try #require(own[0] == value && Outcome<Model>(texts[1], strict).value == value, comment)
      }

      for _ in 0..<4 {
        let damaged = random.damaging(documents[1])
        let outcomes = try decoders.map { Outcome<Model>(try DiscernEncoder().encode(damaged), $0) }
        try #require(outcomes[0] == outcomes[1], "\(Model.self): \(damaged)")
        let data = try DiscernEncoder().encode(damaged)
        let listed = lister.failures(Model.self, in: data)
        try #require(
          lister.failure(Model.self, data).map { listed.contains(where: $0.isStated) }
            ?? listed.isEmpty,
          "\(Model.self): \(damaged) \(listed)")
        if outcomes[0].value == nil { refused += 1 } else { accepted += 1 }
      }
    }
    for seed in 0..<Composed.rounds {
      var random = SeededGenerator(seed: seed)
      let model = random.model(depth: 1 + random.below(4))
      for _ in 0..<3 { try check(model, &random) }
    }
    #expect(min(accepted, refused) > (accepted + refused) / 5)
  }
}

extension DecodingFailure {
  /// An untagged union with one possible case lists that case's failures in place of its own.
  fileprivate func isStated(by listed: DecodingFailure) -> Bool {
    listed.localizedDescription == localizedDescription
      || (reason.contains("fits no case") && listed.path.hasPrefix(path))
  }
}
