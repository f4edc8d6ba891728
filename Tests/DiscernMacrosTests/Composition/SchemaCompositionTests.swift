import DiscernMacros
import DiscernSchema
import DiscernTestSupport
import Testing

/// The schemas of random models of all features.
@Suite struct SchemaCompositionTests {
  private static let dialects: [SchemaDialect] = [.standard, .openAI, .anthropic, .gemini]

  /// Calls `body` with each model's schema in each dialect that can say it, and counts those.
  private func forEachSchema(
    _ body: (any RandomModel.Type, DiscernDecoder, SchemaDialect, JSONValue, inout SeededGenerator)
      throws -> Void
  ) throws {
    var counts: [SchemaDialect: UInt64] = [:]
    for seed in 0..<Composed.rounds {
      var random = SeededGenerator(seed: seed)
      let model = random.model(depth: 1 + random.below(3))
      let decoder = DiscernDecoder()
      if seed.isMultiple(of: 2) { decoder.keyDecodingStrategy = .convertFromSnakeCase }
      for dialect in Self.dialects {
        let schema: JSONValue
        do {
          schema = try decoder.schema(for: model, dialect: dialect)
        } catch let error as SchemaError {
          #expect(dialect != .standard && error.reason.contains("\(dialect)"), "\(model): \(error)")
          continue
        }
        counts[dialect, default: 0] += 1
        try body(model, decoder, dialect, schema, &random)
      }
    }
    #expect(Self.dialects.allSatisfy { counts[$0, default: 0] > Composed.rounds / 10 }, "\(counts)")
  }

  @Test func whateverFitsDecodes() throws {
    try forEachSchema { model, decoder, dialect, schema, random in
      #expect(try decoder.schema(for: model, dialect: dialect).description == schema.description)
      // The keys that the models know are the likeliest to do harm.
      var keys = ["legacy", "meta", "kind_tag", "first_key", "plain_value", "sparse_value"]
      if case .useDefaultKeys = decoder.keyDecodingStrategy {
        keys += ["firstKey", "plainValue", "sparseValue"]
      }
      for _ in 0..<5 {
        let document = try random.document(fitting: schema, otherKeys: keys)
        let data = Data(document.description.utf8)
        let failure = decoder.failure(model, data)
        #expect(failure == nil, "\(model) in \(dialect): \(document)")
      }
    }
  }

  @Test(.enabled(if: SchemaValidator.isAvailable, "DISCERN_PYTHON is not set"))
  func aValidatorAcceptsTheSchemasAndWhatIsWritten() throws {
    var claims: [SchemaValidator.Claim] = []
    try forEachSchema { model, decoder, dialect, schema, random in
      var documents = try (0..<3).map { _ in try random.document(fitting: schema) }
      let encoder = DiscernEncoder()
      if case .convertFromSnakeCase = decoder.keyDecodingStrategy {
        encoder.keyEncodingStrategy = .convertToSnakeCase
      }
      for _ in 0..<(dialect == .standard ? 6 : 0) {
        let written = try JSONValue(encoding: model.random(&random), using: encoder)
        // Only `@Otherwise` cases hold this word, and a schema leaves them out.
        if !written.description.contains(#""new""#) { documents.append(written) }
      }
      claims.append(.init("\(model) in \(dialect)", schema, fits: documents))
    }
    #expect(try SchemaValidator.objections(to: claims) == [])
  }
}
