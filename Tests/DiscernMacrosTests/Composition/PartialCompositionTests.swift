import DiscernMacros
import DiscernTestSupport
import Testing

/// Random models of all features, whose documents arrive byte by byte.
@Suite struct PartialCompositionTests {
  @Test func noSnapshotContradictsTheFinalValue() throws {
    var (shown, hidden) = (0, 0)

    func check<Model: RandomModel>(
      _: Model.Type, _ decoder: DiscernDecoder, _ random: inout SeededGenerator
    ) throws {
      let written = try JSONValue(encoding: random.value() as Model)
      for document in [
        written, random.shuffling(written), random.damaging(random.shuffling(written)),
      ] {
        let data = try DiscernEncoder().encode(document) + Data(" ".utf8)
        let whole = Result { try decoder.decode(Model.self, from: data) }
        var partial = PartialDecoder<Model>(using: decoder)
        for byte in data {
          try partial.append(Data([byte]))
          let snapshot = Result { try partial.current() }
          guard case .success(let final) = whole else { continue }
          var comment: Comment {
            "\(Model.self): \(document) at \(partial.data.count): \(snapshot)"
          }
          guard case .success(let value) = snapshot,
            value.map({ Snapshots.grows($0, into: final) }) != false,
            partial.data.count < data.count || value == final
          else { throw Issue.record(comment).error ?? CancellationError() }
          if value == nil { hidden += 1 } else { shown += 1 }
        }
        switch whole {
        case .success(let final): try #require(partial.finish() == final)
        case .failure(let error):
          let thrown = #expect(throws: DecodingError.self) { try partial.finish() }
          #expect(
            thrown.map { DecodingFailure($0, in: data).description }
              == DecodingFailure(error, in: data).description)
        }
      }
    }
    for seed in 0..<Composed.rounds {
      var random = SeededGenerator(seed: seed)
      let decoder = DiscernDecoder()
      decoder.repairs = [[], [], [], .lossy, .lenient][random.below(5)]
      try check(random.model(depth: 1 + random.below(3)), decoder, &random)
    }
    #expect(shown > hidden / 2)
  }
}
