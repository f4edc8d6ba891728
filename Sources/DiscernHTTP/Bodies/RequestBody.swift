import Foundation

/// How the client that sends a request wants its values spelled.
struct BodyContext: Sendable {
  let encoder: JSONEncoder
  let arrayStyle: ArrayStyle
}

/// What a request sends, and its `Content-Type`.
public struct RequestBody: Sendable {
  enum Content {
    case bytes(Data)
    case streamed(StreamedBody)
  }

  private static let formType: String = "application/x-www-form-urlencoded"

  let contentType: String?
  let encode: @Sendable (BodyContext) async throws -> Content

  /// A value, written by the client's encoder when the request is sent.
  public static func json(_ value: some Encodable & Sendable) -> RequestBody {
    RequestBody(contentType: "application/json") { .bytes(try $0.encoder.encode(value)) }
  }

  /// A value that belongs to the main actor, and is encoded there.
  @MainActor
  public static func json(_ value: some Encodable) -> RequestBody {
    RequestBody(contentType: "application/json") { @MainActor in
      .bytes(try $0.encoder.encode(value))
    }
  }

  /// The properties of a value as a form, through the strategies of the client's encoder. Nested values
  /// are spelled `a[b]=1`, and arrays by the request's `arrayStyle`.
  public static func form(encoding value: some Encodable & Sendable) -> RequestBody {
    RequestBody(contentType: formType) { .bytes(Data(try $0.formEncoded(value).utf8)) }
  }

  /// The same for a value that belongs to the main actor, and is encoded there.
  @MainActor
  public static func form(encoding value: some Encodable) -> RequestBody {
    RequestBody(contentType: formType) { @MainActor in .bytes(Data(try $0.formEncoded(value).utf8))
    }
  }

  /// Fields as an HTML form sends them, ordered by name.
  public static func form(_ fields: [String: String]) -> RequestBody {
    form(fields.sorted { $0.key < $1.key }.map { URLQueryItem(name: $0.key, value: $0.value) })
  }

  /// Fields as an HTML form sends them, in order. A name may repeat.
  public static func form(_ fields: [URLQueryItem]) -> RequestBody {
    let text: String = PercentEncoding.encode(pairs: fields.map { ($0.name, $0.value ?? "") })
    return raw(Data(text.utf8), contentType: formType)
  }

  /// Bytes as they are.
  public static func raw(_ data: Data, contentType: String = "application/octet-stream")
    -> RequestBody
  {
    RequestBody(contentType: contentType) { _ in .bytes(data) }
  }

  /// A file, which is read from disk while it is sent.
  public static func file(contentsOf url: URL, contentType: String = "application/octet-stream")
    -> RequestBody
  {
    RequestBody(contentType: contentType) { _ in .streamed(StreamedBody([try .file(at: url)])) }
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
