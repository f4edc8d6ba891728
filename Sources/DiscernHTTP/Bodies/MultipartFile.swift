import Foundation

/// A file as a property of a value that is sent with `RequestBody.multipart(encoding:)`.
public struct MultipartFile: Sendable, Hashable {
  private enum Content: Hashable {
    case bytes(Data)
    case file(URL)
  }

  private let content: Content
  private let filename: String
  private let contentType: String

  /// Bytes, which servers take for a file of this name.
  public init(_ data: Data, filename: String, contentType: String = "application/octet-stream") {
    (content, self.filename, self.contentType) = (.bytes(data), filename, contentType)
  }

  /// A file, which is read from disk while it is sent. Its name is the URL's, unless one is given.
  public init(
    contentsOf url: URL, filename: String? = nil, contentType: String = "application/octet-stream"
  ) {
    (content, self.filename, self.contentType) = (
      .file(url), filename ?? url.lastPathComponent, contentType
    )
  }

  fileprivate func part(named name: String) -> MultipartPart {
    switch content {
    case .bytes(let data): .data(name, data, filename: filename, contentType: contentType)
    case .file(let url): .file(name, contentsOf: url, filename: filename, contentType: contentType)
    }
  }
}

extension MultipartFile: Codable {
  private static let misplaced: String = "a MultipartFile can only be a part of a multipart body"

  /// The files of the value that is being encoded, by the strings that stand in their places.
  fileprivate static let collected: TaskLocal<Locked<[String: MultipartFile]>?> = TaskLocal(
    wrappedValue: nil)

  /// Throws, since JSON holds no files.
  public init(from decoder: any Decoder) throws {
    throw DecodingCause(Self.misplaced).error(at: decoder.codingPath)
  }

  /// Throws, unless it is encoded for a multipart body.
  public func encode(to encoder: any Encoder) throws {
    guard let files: Locked<[String: MultipartFile]> = Self.collected.get() else {
      throw Self.refusal(at: encoder.codingPath)
    }
    let token: String = UUID().uuidString
    files.withValue { $0[token] = self }
    try token.encode(to: encoder)
  }

  fileprivate static func refusal(at path: [any CodingKey] = []) -> EncodingError {
    .invalidValue((), .init(codingPath: path, debugDescription: misplaced))
  }
}

extension RequestBody {
  /// The properties of a value as `multipart/form-data`, through the strategies of the client's encoder.
  ///
  /// A `MultipartFile` is a file, a scalar a text field, and an object a part of JSON. An array is a
  /// part for each element, whose name ends in `[]` if the request's `arrayStyle` is `.brackets`.
  public static func multipart(encoding value: some Encodable & Sendable) -> RequestBody {
    multipart { context in
      let collected = Locked<[String: MultipartFile]>([:])
      let json: JSONValue = try MultipartFile.collected.withValue(collected) {
        try JSONValue(encoding: value, using: context.encoder)
      }
      let files: [String: MultipartFile] = collected.withValue { $0 }
      guard let members: [(key: String, value: JSONValue)] = json.members else {
        throw EncodingError.invalidValue(
          (), .init(codingPath: [], debugDescription: "a multipart body must encode as an object"))
      }
      return try members.flatMap { key, member in
        let name: String =
          member.kind == .array && context.arrayStyle == .brackets ? key + "[]" : key
        return try (member.array ?? [member]).map { element -> MultipartPart in
          if let file: MultipartFile = element.string.flatMap({ files[$0] }) {
            return file.part(named: name)
          }
          guard element.kind == .array || element.kind == .object else {
            return .field(name, element.formText)
          }
          let text: String = element.description
          guard !files.keys.contains(where: { text.contains($0) }) else {
            throw MultipartFile.refusal(at: [PathKey(key)])
          }
          return .data(name, Data(text.utf8), contentType: "application/json")
        }
      }
    }
  }
}
