import Foundation

/// The response type of a request whose body you want as bytes, without decoding.
///
///     let logo: Data = try await client.send(APIRequest<RawBody>.get("/logo.svg")).value.data
public struct RawBody: Sendable, Hashable, Decodable {
  /// The body, after decompression.
  public let data: Data

  init(data: Data) { self.data = data }

  /// Throws, since a client takes a `RawBody` from a whole response and decodes nothing.
  public init(from decoder: any Decoder) throws {
    throw DecodingCause(.misuse, "RawBody stands only for a whole response").error(
      at: decoder.codingPath)
  }

  static func stands(for type: Any.Type) -> Bool { type == RawBody.self || type == RawBody?.self }
}
