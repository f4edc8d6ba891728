import Foundation

/// The error that a request throws for a status outside 200–299.
///
///     do {
///       try await client.send(request)
///     } catch let error as HTTPStatusError where error.status == 404 {
///       print(error.message ?? "not found")
///     }
///
/// Its text names the request, the status and the server's message, in which credentials are masked.
/// It leaves out the query, the headers and the rest of the body.
public struct HTTPStatusError: Error, Sendable {
  /// The status code.
  public let status: Int
  /// The header fields.
  public let headers: HTTPHeaders
  /// The body, or as much of it as could be read.
  public let body: Data
  /// False if the body was cut, stalled or passed the client's `maxResponseBytes`.
  public let isBodyComplete: Bool
  /// The URL that answered, after all redirects. Nil in an error that the program has made.
  public let url: URL?
  let method: String
  let valueType: (any (Decodable & Sendable).Type)?
  /// The credentials that the request has sent, which descriptions must mask.
  let credentials: KnownCredentials
  /// The call that this answers, unless a redirect has changed its method.
  let refusedCall: CallState?
  let decoder: JSONDecoder

  /// The body as a value, by the decoder of the client that got it.
  ///
  /// - Throws: `DecodingFailure`.
  public func decode<Value: Decodable>(_ type: Value.Type = Value.self) throws -> Value {
    do {
      return try decoder.decode(type, from: body)
    } catch {
      throw DecodingFailure(error, inResponse: body, sent: credentials)
    }
  }

  /// The body as the type that the request's `errorTypes` have for this status, as generated requests
  /// do. It is nil if they have none, or if the body does not decode; ``decode(_:)`` then says why.
  public var value: (any Decodable & Sendable)? {
    guard let valueType else { return nil }
    return try? decoder.decode(valueType, from: body)
  }

  /// The first string at `error.message`, `message`, `detail`, `error_description`, `error` or `title`
  /// of a JSON body.
  public var message: String? { JSONValue(parsing: body)?.errorMessage }

  /// The body's problem details (RFC 9457), if it has any.
  public var problem: ProblemDetails? {
    ProblemDetails(body: body, isDeclared: headers.mediaType == "application/problem+json")
  }
}

extension HTTPStatusError {
  /// Makes an error, as for a test or a preview.
  public init(status: Int, headers: HTTPHeaders = [:], body: Data = Data()) {
    self.init(
      status: status, headers: headers, body: body, isBodyComplete: true, url: nil, method: "",
      valueType: nil,
      credentials: KnownCredentials(), refusedCall: nil, decoder: DiscernDecoder())
  }
}

extension HTTPStatusError: LocalizedError, CustomStringConvertible {
  /// The request, the status with its meaning, and the server's message.
  public var description: String {
    var text: String = url.map { "\(method) \($0.redacted): " } ?? ""
    text += "the server answered \(status)" + (Self.reasons[status].map { " \($0)" } ?? "")
    if let json = JSONValue(parsing: body), let message: String = json.errorMessage,
      !message.isEmpty
    {
      text += ": " + credentials.masking(message, from: json)
    }
    return text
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

/// The standard description of an error that some servers send as the body (RFC 9457).
///
///     if let problem = error.problem { print(problem.title ?? "", problem.detail ?? "") }
///
/// A member of the wrong type reads as absent.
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
    guard let parsed = JSONValue(parsing: body) else { return nil }
    json = parsed
    let looksLikeOne: Bool = title != nil && (status != nil || detail != nil || json["type"] != nil)
    guard json.object != nil, isDeclared || looksLikeOne else { return nil }
  }
}
