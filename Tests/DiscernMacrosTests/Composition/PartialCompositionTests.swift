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
          guard case .success(let value) = snapshot, value.map({ grows($0, into: final) }) != false,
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

  /// The defaults of the composed models, by the names of their properties.
  private static let defaults = [
    "retryCount": "3", "pageLimit": "Optional(5)", "stepSize": "Optional(1)",
    "_checkedName": "\(Lossy(wrappedValue: "none"))", "_count": "\(Lenient(wrappedValue: 1))",
  ]

  /// Whether more text could make `final` of `early` by adding to it.
  private func grows(_ early: Any, into final: Any) -> Bool {
    let (one, other) = (Mirror(reflecting: early), Mirror(reflecting: final))
    if one.displayStyle == .optional || "\(type(of: early))".hasPrefix("Patch<") {
      guard let value = one.children.first?.value else {
        return one.displayStyle == .optional || "\(early)" == "absent" || "\(early)" == "\(final)"
      }
      return other.children.first.map { grows(value, into: $0.value) } ?? false
    }
    switch (early, final) {
    case (let early as String, let final as String):
      return final.unicodeScalars.starts(with: early.unicodeScalars)
    case (let early as JSONValue, let final as JSONValue):
      let parts = [early, final].map {
        $0.string ?? $0.array ?? $0.object ?? "\($0)".hashValue as Any
      }
      return grows(parts[0], into: parts[1])
    case (let early as Composed.Mood, let final as Composed.Mood): return early == final
    case (let early as [AnyHashable: Any], let final as [AnyHashable: Any]):
      return early.allSatisfy { key, value in final[key].map { grows(value, into: $0) } ?? false }
    case (let early as [Any], let final as [Any]):
      return early.count <= final.count && zip(early, final).allSatisfy(grows)
    default:
      guard !one.children.isEmpty else { return "\(early)" == "\(final)" }
      return one.children.count == other.children.count
        && zip(one.children, other.children).allSatisfy { early, final in
          early.label == final.label
            && (Self.defaults[early.label ?? ""] == "\(early.value)"
              || grows(early.value, into: final.value))
        }
    }
  }
}
