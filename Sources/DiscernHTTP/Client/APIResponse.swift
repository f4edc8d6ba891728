import Foundation

/// The decoded value of a successful response, with its status, headers and decoding issues.
///
///     let response = try await client.send(APIRequest<User>.get("/me"))
///     print(response.value.name, response.headers["ETag"] ?? "", response.issues)
///
/// An empty body decodes as nil for an optional, and as `NoContent`. `NoContent` accepts any other
/// body too, except HTML and an error.
public struct APIResponse<Value> {
  /// The decoded body.
  public let value: Value
  /// The status code: from 200 to 299, or one of the request's `acceptedStatuses`.
  public let status: Int
  /// The header fields.
  public let headers: HTTPHeaders
  /// The body as it arrived, after decompression.
  public let body: Data
  /// What was dropped, repaired or not known while decoding.
  public let issues: [DecodingIssue]
  /// The URL that answered, after all redirects.
  public let url: URL
}

extension APIResponse {
  /// Makes a response, as for a test or a preview.
  public init(value: Value, status: Int = 200, headers: HTTPHeaders = [:], url: URL? = nil) {
    self.init(
      value: value, status: status, headers: headers, body: Data(), issues: [],
      url: url ?? URL(fileURLWithPath: "/"))
  }
}

extension APIResponse: Sendable where Value: Sendable {}

/// A successful response that is not decoded yet.
struct RawResponse: Sendable {
  let prepared: PreparedRequest
  let status: Int
  let headers: HTTPHeaders
  let body: Data

  func decoded<Value: Decodable>(by decoder: JSONDecoder) throws -> APIResponse<Value> {
    let (value, issues): (Value, [DecodingIssue]) = try decode(by: decoder)
    return APIResponse(
      value: value, status: status, headers: headers, body: body, issues: issues,
      url: prepared.request.url)
  }

  @concurrent
  func decodedConcurrently<Value: Decodable & Sendable>(by decoder: JSONDecoder) async throws
    -> APIResponse<Value>
  {
    try decoded(by: decoder)
  }

  private func decode<Value: Decodable>(by decoder: JSONDecoder) throws -> (Value, [DecodingIssue])
  {
    if !(200..<300).contains(status), let absent: Value = absentValue(of: Value.self) {
      return (absent, [])
    }
    if RawBody.stands(for: Value.self), let raw = RawBody(data: body) as? Value { return (raw, []) }
    let tag: String? =
      prepared.responseTags[status] ?? (body.isBlank ? nil : prepared.responseTags[0])
    let decoded: (Value, [DecodingIssue]) = try decodeJSON(tagged: tag, by: decoder)
    if (200..<300).contains(status),
      let json: JSONValue = ErrorDetector<Value>(decoder: decoder).error(inBody: body, tag: tag)
    {
      throw ReportedError(json: json, answering: prepared)
    }
    return decoded
  }

  private func decodeJSON<Value: Decodable>(tagged tag: String?, by decoder: JSONDecoder) throws
    -> (Value, [DecodingIssue])
  {
    // Servers answer with "OK" or "Created" where nothing is expected. A page of HTML is no such
    // answer: it comes from a proxy or a login form, and the request had no effect.
    let isIgnored: Bool = Value.self == NoContent.self && !isMarkup
    if tag == nil, isIgnored || body.isBlank, let value: Value = emptyBodyValue(of: Value.self) {
      return (value, [])
    }
    do {
      guard let tag else { return try decoder.decodeWithReport(Value.self, from: body) }
      return try decoder.decodeWithReport(Value.self, from: body, tag: tag)
    } catch {
      throw DecodingFailure(error, inResponse: body, sent: prepared.credentials)
    }
  }

  private var isMarkup: Bool {
    body.prefix(1024).first { (0x21..<0x80).contains($0) } == UInt8(ascii: "<")
  }
}
