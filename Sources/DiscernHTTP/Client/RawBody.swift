import Foundation

/// The type of a response that is wanted as bytes, whatever they are.
public struct RawBody: Sendable, Hashable, Decodable {
  /// The body, after decompression.
  public let data: Data

  /// Makes a body, as for a test.
  public init(data: Data) { self.data = data }

  /// Throws, since a client takes a `RawBody` from a whole response and decodes nothing.
  public init(from decoder: any Decoder) throws {
    throw DecodingCause(.misuse, "RawBody stands only for a whole response").error(
      at: decoder.codingPath)
  }

  static func stands(for type: Any.Type) -> Bool { type == RawBody.self || type == RawBody?.self }
}
