import DiscernModels
import DiscernTestSupport
import Testing

@Suite struct APIResultEncodingTests {
  private struct Row: Codable, Equatable { let id: Int }

  @Test(arguments: Coders.allCases) func writesTheDefaultEnvelope(coders: Coders) throws {
    #expect(try coders.encode(APIResult.success(Row(id: 1))) == #"{"code":0,"data":{"id":1}}"#)
    #expect(try coders.encode(APIResult<Row?>.success(nil)) == #"{"code":0}"#)
    #expect(try coders.encode(APIResult<Row>.failure(7, "no")) == #"{"code":7,"message":"no"}"#)
  }

  @Test(
    arguments: Coders.allCases,
    [
      Envelope(), Envelope(data: .root), Envelope(data: .root, missingCodeIsSuccess: true),
      Envelope(successCodes: [], missingCodeIsSuccess: true),
      Envelope(
        code: ["meta", "statusCode"], message: ["meta", "error"], data: ["meta", "body"],
        successCodes: [200, 201]),
    ])
  func readsBackInAnyEnvelope(coders: Coders, envelope: Envelope) throws {
    let (encoder, decoder) = (coders.encoder(), coders.decoder())
    (encoder.envelope, decoder.envelope) = (envelope, envelope)
    // Foundation's strategy rewrites wire names too.
    if coders == .discern { encoder.keyEncodingStrategy = .convertToSnakeCase }
    let results: [APIResult<Row>] = [.success(Row(id: 1)), .failure(7, "no"), .unknown]
    #expect(try decoder.decode([APIResult<Row>].self, from: encoder.encode(results)) == results)
  }

  @Test func readsBackFromAPropertyList() throws {
    let (encoder, decoder) = (PropertyListEncoder(), PropertyListDecoder())
    (encoder.envelope, decoder.envelope) = (Envelope(data: "result"), Envelope(data: "result"))
    let result = APIResult.success(Row(id: 1))
    #expect(try decoder.decode(APIResult<Row>.self, from: encoder.encode(result)) == result)
  }

  @Test(arguments: Coders.allCases) func refusesWhatWouldNotReadBack(coders: Coders) {
    #expect(throws: EncodingError.self) { try coders.encode(APIResult<Row>.failure(0, "no")) }
    for envelope in [Envelope(successCodes: []), Envelope(data: .root)] {
      let encoder = coders.encoder()
      encoder.envelope = envelope
      #expect(throws: EncodingError.self) { try encoder.encode(APIResult.success([1])) }
    }
  }

  @Test(arguments: Coders.allCases, [false, true])
  func aSuccessCannotBringTheCodeOfAFailure(coders: Coders, missingCodeIsSuccess: Bool) throws {
    let encoder = coders.encoder()
    encoder.envelope = Envelope(code: "id", data: .root, missingCodeIsSuccess: missingCodeIsSuccess)
    #expect(try encoder.text(of: APIResult.success(Row(id: 0))) == #"{"id":0}"#)
    #expect(throws: EncodingError.self) { try encoder.encode(APIResult.success(Row(id: 42))) }
  }
}
