import Foundation

/// One field or file of a `multipart/form-data` body.
///
///     let body: RequestBody = .multipart([.field("purpose", "backup"), .file("file", contentsOf: url)])
///
/// Quotes, backslashes and control characters in the names of fields and files are percent-encoded.
public struct MultipartPart: Sendable {
  private let name: String
  private var filename: String?
  private var contentType: String?
  private let content: @Sendable () throws -> StreamedBody.Segment

  /// A text field.
  public static func field(_ name: String, _ value: String) -> MultipartPart {
    field(name, value, contentType: nil)
  }

  static func field(_ name: String, _ value: String, contentType: String?) -> MultipartPart {
    MultipartPart(name: name, contentType: contentType) { .bytes(Data(value.utf8)) }
  }

  /// A file, which is read from disk while it is sent. Its name is the URL's, unless one is given.
  public static func file(
    _ name: String, contentsOf url: URL, filename: String? = nil,
    contentType: String = "application/octet-stream"
  ) -> MultipartPart {
    MultipartPart(name: name, filename: filename ?? url.lastPathComponent, contentType: contentType)
    {
      try .file(at: url)
    }
  }

  /// Bytes. With a `filename`, servers take them for a file.
  public static func data(
    _ name: String, _ data: Data, filename: String? = nil,
    contentType: String = "application/octet-stream"
  ) -> MultipartPart {
    MultipartPart(name: name, filename: filename, contentType: contentType) { .bytes(data) }
  }

  fileprivate func segments(after boundary: String, in call: CallState?) throws -> [StreamedBody
    .Segment]
  {
    guard contentType?.utf8.allSatisfy({ $0 >= 0x20 && $0 != 0x7F }) != false else {
      let cause =
        "the content type of the part \(name.quotedForMessage()) holds a line break or control character"
      throw URLError(.badURL, cause, at: nil)
    }
    let head: String =
      "--\(boundary)\r\nContent-Disposition: form-data; name=\(Self.quoted(name))"
      + (filename.map { "; filename=\(Self.quoted($0))" } ?? "")
      + (contentType.map { "\r\nContent-Type: \($0)" } ?? "") + "\r\n\r\n"
    let segment: StreamedBody.Segment = try content()
    if case .bytes(let value) = segment, filename == nil, name.namesCredential {
      call?.noteSecret(String(decoding: value, as: UTF8.self))
    }
    return [.bytes(Data(head.utf8)), segment, .bytes(Data("\r\n".utf8))]
  }

  /// Browsers percent-encode quotes and line breaks. Some servers would take a backslash for an escape.
  private static func quoted(_ text: String) -> String {
    let escaped: String = PercentEncoding.encode(text) { bytes, index in
      bytes[index] >= 0x20 && !"\"\\\u{7F}".utf8.contains(bytes[index])
    }
    return "\"\(escaped)\""
  }
}

extension RequestBody {
  /// Fields, files and bytes as `multipart/form-data` (RFC 7578), in order.
  public static func multipart(_ parts: [MultipartPart]) -> RequestBody { multipart { _ in parts } }

  /// The properties of a value as `multipart/form-data`, through the strategies of the client's encoder.
  ///
  /// A `MultipartFile` is a file, a scalar a text field, and an object a part of JSON. An array is a
  /// part for each element, whose name ends in `[]` if the request's `arrayStyle` is `.brackets`.
  /// `fields` gives other encodings to some, by their names on the wire.
  public static func multipart(
    encoding value: some Encodable & Sendable, fields: [String: ParameterEncoding] = [:]
  ) -> RequestBody {
    multipart { context in
      try [Parameter](propertiesOf: value, fields: fields, context: context)
        .flatMap { try $0.parts(context: context) }
    }
  }

  private static func multipart(
    making parts: @escaping @Sendable (EncodingContext) throws -> [MultipartPart]
  ) -> RequestBody {
    // The boundary is random, so no part can contain it.
    let boundary = "discern-\(UUID().uuidString)"
    return RequestBody(contentType: "multipart/form-data; boundary=\(boundary)") { context in
      StreamedBody(
        try parts(context).flatMap { try $0.segments(after: boundary, in: context.call) } + [
          .bytes(Data("--\(boundary)--\r\n".utf8))
        ])
    }
  }
}

extension Parameter {
  fileprivate func parts(context: EncodingContext) throws -> [MultipartPart] {
    let items: [ParameterValue] = value.elements ?? [value]
    let hasFile: Bool = items.contains { if case .file = $0 { true } else { false } }
    // A spec may list several types, or a range of them, and a part must have one.
    let type: String? = encoding.contentType.flatMap {
      $0.contains(where: ",*".contains) ? nil : $0
    }
    if !hasFile, encoding.isJSON {
      let json: String = try context.parameters.json(of: value)
      return [.field(name, json, contentType: type ?? APIClient.json)]
    }
    if !hasFile, encoding.style != nil || encoding.explode != nil {
      return try pairs(in: .part, context: context).map {
        .field($0.name, $0.text, contentType: type)
      }
    }
    let hasBrackets: Bool =
      value.elements != nil && encoding.style ?? context.arrayStyle == .brackets
    let name: String = hasBrackets ? name + "[]" : name
    return try items.map { item in
      if case .file(let file) = item { return file.part(named: name, defaultType: type) }
      if let text: String = try context.parameters.applyingStrategies(to: item).text {
        return .field(name, text, contentType: type)
      }
      return .field(
        name, try context.parameters.json(of: item), contentType: type ?? APIClient.json)
    }
  }
}
