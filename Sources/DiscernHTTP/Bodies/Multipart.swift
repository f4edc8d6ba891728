import Foundation

/// One part of a `multipart/form-data` body.
public struct MultipartPart: Sendable {
  private let name: String
  private var filename: String?
  private var contentType: String?
  private let content: @Sendable () throws -> StreamedBody.Segment

  /// A text field.
  public static func field(_ name: String, _ value: String) -> MultipartPart {
    MultipartPart(name: name) { .bytes(Data(value.utf8)) }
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

  fileprivate func segments(after boundary: String) throws -> [StreamedBody.Segment] {
    guard contentType?.utf8.allSatisfy({ $0 >= 0x20 && $0 != 0x7F }) != false else {
      let cause =
        "the content type of the part \(name.quotedForMessage()) holds a line break or control character"
      throw URLError(.badURL, cause, at: nil)
    }
    let head: String =
      "--\(boundary)\r\nContent-Disposition: form-data; name=\(Self.quoted(name))"
      + (filename.map { "; filename=\(Self.quoted($0))" } ?? "")
      + (contentType.map { "\r\nContent-Type: \($0)" } ?? "") + "\r\n\r\n"
    return [.bytes(Data(head.utf8)), try content(), .bytes(Data("\r\n".utf8))]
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

  static func multipart(making parts: @escaping @Sendable (BodyContext) throws -> [MultipartPart])
    -> RequestBody
  {
    // No part can hold a boundary that nobody can guess.
    let boundary = "discern-\(UUID().uuidString)"
    return RequestBody(contentType: "multipart/form-data; boundary=\(boundary)") { context in
      let body = StreamedBody(
        try parts(context).flatMap { try $0.segments(after: boundary) } + [
          .bytes(Data("--\(boundary)--\r\n".utf8))
        ])
      return body.files.isEmpty ? .bytes(try await body.loaded()) : .streamed(body)
    }
  }
}
