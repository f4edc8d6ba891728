import Foundation

/// The body of a request, with its `Content-Type`: JSON, a form, parts, bytes or a file.
///
///     let login = APIRequest<NoContent>.post("/login", body: .form(["name": "ada"]))
///
/// A file is read from disk while it is sent, and again after a redirect or a token refresh. If it
/// is missing or changes meanwhile, the request throws a `URLError`.
public struct RequestBody: Sendable {
  private static let formType: String = "application/x-www-form-urlencoded"

  let contentType: String?
  let encode: @Sendable (EncodingContext) async throws -> StreamedBody

  /// A value, written by the client's encoder when the request is sent.
  public static func json(_ value: some Encodable & Sendable) -> RequestBody {
    RequestBody(contentType: "application/json") { StreamedBody(try $0.json.encode(value)) }
  }

  /// A value that belongs to the main actor, and is encoded there.
  @MainActor
  public static func json(_ value: some Encodable) -> RequestBody {
    RequestBody(contentType: "application/json") { @MainActor in
      StreamedBody(try $0.json.encode(value))
    }
  }

  /// The properties of a value as a form, through the strategies of the client's encoder.
  ///
  /// Nested values are spelled `a[b]=1`, and arrays by the request's `arrayStyle`. `fields` gives
  /// other encodings to some, by their names on the wire.
  public static func form(
    encoding value: some Encodable & Sendable, fields: [String: ParameterEncoding] = [:]
  ) -> RequestBody {
    form { try [Parameter](propertiesOf: value, fields: fields, context: $0) }
  }

  /// The overload for a value that is isolated to the main actor, and is encoded there.
  @MainActor
  public static func form(encoding value: some Encodable, fields: [String: ParameterEncoding] = [:])
    -> RequestBody
  {
    form { @MainActor in try [Parameter](propertiesOf: value, fields: fields, context: $0) }
  }

  /// Fields as an HTML form sends them, ordered by name. Their values are as those of a query.
  public static func form(_ fields: [String: Any?]) -> RequestBody {
    let parameters = Result { try [Parameter](fields) }
    return form { _ in try parameters.get() }
  }

  /// Fields as an HTML form sends them, in order. A name may repeat.
  public static func form(_ fields: [URLQueryItem]) -> RequestBody {
    form { _ in fields.map { Parameter(name: $0.name, value: .text($0.value ?? "")) } }
  }

  private static func form(
    making parameters: @escaping @Sendable (EncodingContext) async throws -> [Parameter]
  ) -> RequestBody {
    RequestBody(contentType: formType) {
      StreamedBody(Data(try await parameters($0).formEncoded(context: $0).utf8))
    }
  }

  /// Bytes as they are.
  public static func raw(_ data: Data, contentType: String = "application/octet-stream")
    -> RequestBody
  {
    RequestBody(contentType: contentType) { _ in StreamedBody(data) }
  }

  /// A file, which is read from disk while it is sent.
  public static func file(contentsOf url: URL, contentType: String = "application/octet-stream")
    -> RequestBody
  {
    RequestBody(contentType: contentType) { _ in StreamedBody([try .file(at: url)]) }
  }
}

extension RequestBody {
  /// Sends `Data` as raw bytes, and not as a JSON string in Base64. It is nil for any other value.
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
