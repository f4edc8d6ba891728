import Foundation

/// A response whose status is outside 200–299.
///
/// Its text names the request and the status. It leaves out the query, the headers and the body,
/// which may hold or echo a credential.
public struct HTTPStatusError: Error, Sendable {
  /// The status code.
  public let status: Int
  /// The header fields.
  public let headers: HTTPHeaders
  /// The body, or as much of it as could be read.
  public let body: Data
  /// False if the body was cut, stalled or passed the client's `maxResponseBytes`.
  public let isBodyComplete: Bool
  /// The method and the redacted URL.
  let request: String?
  /// The call that this answers, unless a redirect has changed its method.
  let refusedCall: Call?
  let decoder: JSONDecoder

  /// The body as a value, by the decoder of the client that got it.
  ///
  /// - Throws: `DecodingFailure`.
  public func decode<Value: Decodable>(_ type: Value.Type = Value.self) throws -> Value {
    do {
      return try decoder.decode(type, from: body)
    } catch {
      throw DecodingFailure(error, inResponse: body)
    }
  }

  /// The body's problem details (RFC 9457), if it has any.
  public var problem: ProblemDetails? {
    ProblemDetails(body: body, isDeclared: headers.mediaType == "application/problem+json")
  }
}

extension HTTPStatusError {
  /// Makes an error, as for a test or a preview.
  public init(status: Int, headers: HTTPHeaders = [:], body: Data = Data()) {
    self.init(
      status: status, headers: headers, body: body, isBodyComplete: true, request: nil,
      refusedCall: nil, decoder: DiscernDecoder())
  }
}

extension HTTPStatusError: LocalizedError, CustomStringConvertible {
  /// The request, the status and its meaning.
  public var description: String {
    (request.map { "\($0): " } ?? "") + "the server answered \(status)"
      + (Self.reasons[status].map { " \($0)" } ?? "")
  }

  /// The same as `description`.
  public var errorDescription: String? { description }

  private static let reasons: [Int: String] = [
    301: "Moved Permanently", 302: "Found", 303: "See Other", 304: "Not Modified",
    307: "Temporary Redirect", 308: "Permanent Redirect", 400: "Bad Request", 401: "Unauthorized",
    402: "Payment Required", 403: "Forbidden", 404: "Not Found", 405: "Method Not Allowed",
    406: "Not Acceptable", 407: "Proxy Authentication Required", 408: "Request Timeout",
    409: "Conflict", 410: "Gone", 412: "Precondition Failed", 413: "Content Too Large",
    415: "Unsupported Media Type", 422: "Unprocessable Content", 429: "Too Many Requests",
    500: "Internal Server Error", 501: "Not Implemented", 502: "Bad Gateway",
    503: "Service Unavailable", 504: "Gateway Timeout",
  ]
}

/// A server's account of an error (RFC 9457). A member of the wrong type reads as absent.
public struct ProblemDetails: Sendable, Hashable {
  /// The whole object, with the members that the API adds.
  public let json: JSONValue

  /// A URI for the kind of problem. `about:blank` if the server gave none.
  public var type: String { json["type"]?.string ?? "about:blank" }
  /// A short summary of the kind of problem.
  public var title: String? { json["title"]?.string }
  /// The status code, as the origin server set it.
  public var status: Int? { json["status"]?.int }
  /// An explanation of this occurrence.
  public var detail: String? { json["detail"]?.string }
  /// A URI for this occurrence.
  public var instance: String? { json["instance"]?.string }

  /// Many servers label problems as plain JSON, so a title with another member counts too.
  fileprivate init?(body: Data, isDeclared: Bool) {
    do {
      json = try DiscernDecoder().decode(JSONValue.self, from: body)
    } catch {
      return nil  // A body that is not JSON holds no details, and the error still has its bytes.
    }
    let looksLikeOne: Bool = title != nil && (status != nil || detail != nil || json["type"] != nil)
    guard json.object != nil, isDeclared || looksLikeOne else { return nil }
  }
}
