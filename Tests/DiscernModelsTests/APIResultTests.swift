import DiscernModels
import DiscernTestSupport
import Testing

@Suite struct APIResultTests {
  private struct Row: Decodable, Equatable { let id: Int }

  @Test(arguments: Coders.allCases) func followsTheCode(coders: Coders) throws {
    let bodies: [(String, APIResult<Row?>)] = [
      (#"{"code":0,"data":{"id":1}}"#, .success(Row(id: 1))),
      (#"{"code":0,"data":null}"#, .success(nil)),
      (#"{"code":"0"}"#, .success(nil)),
      (#"{"data":"","code":41,"message":"expired"}"#, .failure(41, "expired")),
      (#"{"code":"401","message":null}"#, .failure(401, "")), (#"{"code":-1}"#, .failure(-1, "")),
    ]
    for (json, expected) in bodies {
      let (result, issues): (APIResult<Row?>, [DecodingIssue]) = try coders.report(
        APIResult<Row?>.self, json)
      #expect(result == expected && issues.isEmpty, "\(json)")
    }
    #expect(try coders.decode(APIResult<NoContent>.self, #"{"code":0}"#) == .success(NoContent()))
    #expect(
      try coders.decode(APIResult<NoContent>.self, #"{"code":0,"data":null}"#)
        == .success(NoContent()))
  }

  @Test(
    arguments: Coders.allCases,
    ["{}", "[]", "null", #"{"code":"ok"}"#, #"{"code":0.5}"#, #"{"code":true}"#, #"{"code":null}"#])
  func noIntegerCodeIsUnknownAndReported(coders: Coders, json: String) throws {
    let (result, issues): (APIResult<Row>, [DecodingIssue]) = try coders.report(
      APIResult<Row>.self, json)
    #expect(result == .unknown && issues.map(\.kind) == [.unknownEnvelope])
  }

  @Test(arguments: Coders.allCases) func badDataUnderASuccessCodeThrows(coders: Coders) {
    #expect(
      coders.failure(APIResult<[Row]>.self, #"{"code":0,"message":"OK","data":[{"id":"x"}]}"#)?.path
        == "$.data[0].id")
    #expect(coders.failure(APIResult<Row>.self, #"{"code":0}"#)?.path == "$.data")
    #expect(coders.failure(APIResult<Row>.self, #"{"code":0,"data":null}"#)?.path == "$.data")
  }

  @Test(arguments: Coders.allCases) func keysMayBePathsAndDataTheRoot(coders: Coders) throws {
    let decoder: JSONDecoder = coders.decoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    decoder.envelope = Envelope(
      code: ["base_resp", "status_code"], message: "err_msg", data: .root, successCodes: [0, 200],
      missingCodeIsSuccess: true)
    func result(_ json: String) throws -> APIResult<Row> {
      try decoder.decode(APIResult<Row>.self, from: json.data)
    }
    #expect(try result(#"{"id":1}"#) == .success(Row(id: 1)))
    #expect(try result(#"{"id":1,"base_resp":{"status_code":200}}"#) == .success(Row(id: 1)))
    #expect(try result(#"{"base_resp":{"status_code":7},"err_msg":"no"}"#) == .failure(7, "no"))
    #expect(try result(#"{"id":1,"base_resp":{"status_code":"bad"}}"#) == .unknown)
  }

  @Test func getThrowsAReadableError() throws {
    #expect(try APIResult.success(1).get() == 1)
    let error: APIResultError? = #expect(throws: APIResultError.self) {
      try APIResult<Int>.failure(41, "expired").get()
    }
    #expect(error?.localizedDescription == "The API failed with code 41: expired")
    #expect(throws: APIResultError.unknown) { try APIResult<Int>.unknown.get() }
  }
}
