import Foundation

/// A file to upload, as a property of a value that `RequestBody.multipart(encoding:)` sends.
///
///     struct Upload: Encodable { let title: String; let photo: MultipartFile }
///     let body: RequestBody = .multipart(encoding: Upload(title: "Hi", photo: .init(contentsOf: url)))
public struct MultipartFile: Sendable, Hashable {
  private enum Content: Hashable {
    case bytes(Data)
    case file(URL)
  }

  private let content: Content
  private let filename: String
  private let contentType: String?

  /// Bytes, which servers take for a file of this name.
  ///
  /// Without a `contentType` it gets that of its field's encoding, or `application/octet-stream`.
  public init(_ data: Data, filename: String, contentType: String? = nil) {
    (content, self.filename, self.contentType) = (.bytes(data), filename, contentType)
  }

  /// A file, which is read from disk while it is sent. Its name is the URL's, unless one is given.
  public init(
    contentsOf url: URL, filename: String? = nil, contentType: String? = nil
  ) {
    (content, self.filename, self.contentType) = (
      .file(url), filename ?? url.lastPathComponent, contentType
    )
  }

  func part(named name: String, defaultType: String?) -> MultipartPart {
    let type: String = contentType ?? defaultType ?? "application/octet-stream"
    return switch content {
    case .bytes(let data): .data(name, data, filename: filename, contentType: type)
    case .file(let url): .file(name, contentsOf: url, filename: filename, contentType: type)
    }
  }
}

extension MultipartFile: Codable, OutlineLeaf {
  private static let misplaced: String = "a MultipartFile can only be a part of a multipart body"

  /// Throws, since JSON holds no files.
  public init(from decoder: any Decoder) throws {
    throw DecodingCause(Self.misplaced).error(at: decoder.codingPath)
  }

  /// Throws, unless it is encoded for a multipart body.
  public func encode(to encoder: any Encoder) throws {
    try encodeLeaf(
      to: encoder, orThrow: EncodingError(parameter: Self.misplaced, at: encoder.codingPath))
  }
}
