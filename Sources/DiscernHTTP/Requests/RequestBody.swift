import Foundation

/// What a request sends, and its `Content-Type`.
public struct RequestBody: Sendable {
  let contentType: String?
  let encode: @Sendable (JSONEncoder) async throws -> Data

  /// A value, written by the client's encoder when the request is sent.
  public static func json(_ value: some Encodable & Sendable) -> RequestBody {
    RequestBody(contentType: "application/json") { try $0.encode(value) }
  }

  /// A value that belongs to the main actor, and is encoded there.
  @MainActor
  public static func json(_ value: some Encodable) -> RequestBody {
    RequestBody(contentType: "application/json") { @MainActor in try $0.encode(value) }
  }

  /// Fields as an HTML form sends them, ordered by name.
  public static func form(_ fields: [String: String]) -> RequestBody {
    form(fields.sorted { $0.key < $1.key }.map { URLQueryItem(name: $0.key, value: $0.value) })
  }

  /// Fields as an HTML form sends them, in order. A name may repeat.
  public static func form(_ fields: [URLQueryItem]) -> RequestBody {
    let text: String = PercentEncoding.encode(pairs: fields.map { ($0.name, $0.value ?? "") })
    return raw(Data(text.utf8), contentType: "application/x-www-form-urlencoded")
  }

  /// Bytes as they are.
  public static func raw(_ data: Data, contentType: String = "application/octet-stream")
    -> RequestBody
  {
    RequestBody(contentType: contentType) { _ in data }
  }
}

extension RequestBody {
  /// Nobody who passes `Data` as a body means a JSON string in Base64.
  init?(ifBytes value: some Encodable) {
    guard let data = value as? Data else { return nil }
    self = .raw(data)
  }
}

extension RequestBody: ExpressibleByDictionaryLiteral {
  /// A JSON object, such as `["name": "Ada", "age": 36]`.
  public init(dictionaryLiteral members: (String, JSONValue)...) {
    var object: JSONValue = [:]
    for (key, value) in members where object[key] == nil { object[key] = value }
    self = .json(object)
  }
}
