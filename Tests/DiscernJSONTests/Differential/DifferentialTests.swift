import DiscernJSON
import DiscernTestSupport
import Testing

/// Compares Discern's coders with Foundation's on generated models, strategies and damaged documents.
@Suite struct DifferentialTests {
  private func configure(_ encoder: JSONEncoder, _ decoder: JSONDecoder, seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    encoder.outputFormatting = [.sortedKeys]
    if random.next() % 2 == 0 { encoder.outputFormatting.insert(.prettyPrinted) }
    if random.next() % 2 == 0 { encoder.outputFormatting.insert(.withoutEscapingSlashes) }
    switch random.next() % 4 {
    case 0:
      (encoder.keyEncodingStrategy, decoder.keyDecodingStrategy) = (
        .convertToSnakeCase, .convertFromSnakeCase
      )
    case 1:
      encoder.keyEncodingStrategy = .custom {
        GeneratedModel.Key(stringValue: "x\($0.last?.stringValue ?? "")")
      }
      decoder.keyDecodingStrategy = .custom {
        GeneratedModel.Key(stringValue: String($0.last?.stringValue.dropFirst() ?? ""))
      }
    default: break
    }
    switch random.next() % 5 {
    case 0: (encoder.dateEncodingStrategy, decoder.dateDecodingStrategy) = (.iso8601, .iso8601)
    case 1:
      (encoder.dateEncodingStrategy, decoder.dateDecodingStrategy) = (
        .secondsSince1970, .secondsSince1970
      )
    case 2:
      (encoder.dateEncodingStrategy, decoder.dateDecodingStrategy) = (
        .millisecondsSince1970, .millisecondsSince1970
      )
    case 3:
      encoder.dateEncodingStrategy = .custom { try [$0.timeIntervalSince1970].encode(to: $1) }
      decoder.dateDecodingStrategy = .custom {
        Date(timeIntervalSince1970: try [Double](from: $0).first ?? 0)
      }
    default: break
    }
    switch random.next() % 3 {
    case 0:
      (encoder.dataEncodingStrategy, decoder.dataDecodingStrategy) = (
        .deferredToData, .deferredToData
      )
    case 1:
      encoder.dataEncodingStrategy = .custom {
        try String(decoding: $0, as: UTF8.self).encode(to: $1)
      }
      decoder.dataDecodingStrategy = .custom { Data(try String(from: $0).utf8) }
    default: break
    }
    if random.next() % 4 != 0 {
      encoder.nonConformingFloatEncodingStrategy = .convertToString(
        positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
      decoder.nonConformingFloatDecodingStrategy = .convertFromString(
        positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
    }
  }

  /// The value, or the case of the error.
  private func outcome(_ decoder: JSONDecoder, _ data: Data) -> (
    summary: AnyHashable, failure: DecodingFailure?
  ) {
    do {
      return (try decoder.decode(ModelReading.self, from: data).value, nil)
    } catch {
      return (Mirror(reflecting: error).children.first?.label, DecodingFailure(error, in: data))
    }
  }

  private func damaged(_ data: Data, using random: inout SeededGenerator) -> Data {
    var bytes: [UInt8] = Array(data)
    let place: Int = Int.random(in: bytes.indices, using: &random)
    let pieces: [String] = [
      "null", "1", "\"", "\"x\"", "[", "]", "{", "}", ",", ":", ".5", "e2", "-", "\\", "\"id\":0,",
      "_",
    ]
    switch random.next() % 3 {
    case 0: bytes.remove(at: place)
    case 1: bytes.insert(contentsOf: pieces[Int(random.next() % 16)].utf8, at: place)
    default:
      // Put another value in the place of a member's, and keep the old one under a new key.
      guard let colon: Int = bytes[place...].firstIndex(of: 0x3A) else { break }
      let value: String = ["null", "true", "2.5", "\"x\"", "[]", "{}", "300"][
        Int(random.next() % 7)]
      bytes.insert(contentsOf: "\(value),\"old\":".utf8, at: colon + 1)
    }
    return Data(bytes)
  }

  @Test(arguments: 0..<8 as Range<UInt64>) func codersAgree(batch: UInt64) throws {
    for seed in batch * 100..<(batch + 1) * 100 {
      var random = SeededGenerator(seed: seed)
      let model: GeneratedModel = .random(using: &random)
      let (encoder, decoder): (JSONEncoder, JSONDecoder) = (DiscernEncoder(), DiscernDecoder())
      let (theirEncoder, theirDecoder): (JSONEncoder, JSONDecoder) = (JSONEncoder(), JSONDecoder())
      configure(encoder, decoder, seed: seed)
      configure(theirEncoder, theirDecoder, seed: seed)
      let written: String? = try? encoder.text(of: model)
      let theirs: String? = try? theirEncoder.text(of: model)
      #expect(written == theirs, "seed \(seed)")
      guard let data: Data = written.map({ Data($0.utf8) }) else { continue }
      ModelReading.$model.withValue(model) {
        for document in [data] + (0..<8).map({ _ in damaged(data, using: &random) }) {
          expectAgreement(
            outcome(decoder, document), outcome(theirDecoder, document), on: document, seed: seed)
        }
      }
    }
  }

  private func expectAgreement(
    _ ours: (summary: AnyHashable, failure: DecodingFailure?),
    _ theirs: (summary: AnyHashable, failure: DecodingFailure?),
    on document: Data, seed: UInt64
  ) {
    let comment: Comment =
      "seed \(seed): \(String(decoding: document, as: UTF8.self))\n\(ours.failure as Any)\n\(theirs.failure as Any)"
    // The deliberate differences: bad syntax is refused before any value is read, also where the
    // model would skip it, and an ISO 8601 date must exist and end at its zone.
    if DiscernDecoder().failure(JSONValue.self, document) != nil {
      #expect(ours.failure != nil, comment)
      #expect(JSONDecoder().failure(JSONValue.self, document) != nil, comment)
      return
    }
    if ours.failure?.reason.contains("ISO 8601 date") == true
      && theirs.failure?.path != ours.failure?.path
    {
      return
    }
    // Foundation reads a large fraction through `Double`, which makes it whole.
    if ours.failure?.reason.contains(#/expected U?Int\d*, found -?\d{16,}\./#) == true { return }
    // Of two faults in one dictionary, Foundation meets either first.
    if [ours, theirs].allSatisfy({ $0.failure != nil }),
      [ours, theirs].contains(where: { $0.failure?.path.hasSuffix("ld") == true })
    {
      return
    }
    #expect(ours.summary == theirs.summary, comment)

    guard case .typeMismatch(_, let context) = theirs.failure?.underlying,
      case .typeMismatch(_, let ourContext) = ours.failure?.underlying
    else { return }
    #expect(
      ourContext.codingPath.map(\.stringValue) == context.codingPath.map(\.stringValue), comment)
  }

  @Test func snakeCaseMatchesFoundation() throws {
    var random = SeededGenerator(seed: 3)
    for _ in 0..<1500 {
      let key = String(
        (0..<random.next() % 9).map { _ in Array("abcABC__12é-É")[Int(random.next() % 13)] })
      let model: GeneratedModel = .object([(GeneratedModel.Key(stringValue: key), .leaf(1), .value)]
      )
      var results: [[AnyHashable]] = []
      for coders in Coders.allCases {
        let (encoder, decoder): (JSONEncoder, JSONDecoder) = (coders.encoder(), coders.decoder())
        (encoder.keyEncodingStrategy, decoder.keyDecodingStrategy) = (
          .convertToSnakeCase, .convertFromSnakeCase
        )
        let names: AnyHashable = try ModelReading.$model.withValue(.object([])) {
          try decoder.decode(ModelReading.self, from: Data("{\"\(key)\":1}".utf8)).value
        }
        results.append([try encoder.text(of: model), names])
      }
      #expect(results[0] == results[1], "\(key)")
    }
  }
}
