import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// One-line fetching. These methods check the status, follow redirects as `APIClient` does and
/// throw the same errors, but make only one attempt.
///
/// Each comes twice. A `Sendable` model is decoded off the caller's actor, and any other on it.
extension URLSession {
  /// Gets a URL and decodes its JSON off the caller's actor. The defaults are `JSONDecoder`'s.
  public nonisolated(nonsending) func decode<Value: Decodable & Sendable>(
    _ type: Value.Type = Value.self, from url: URL,
    keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys,
    dataDecodingStrategy: JSONDecoder.DataDecodingStrategy = .base64,
    dateDecodingStrategy: JSONDecoder.DateDecodingStrategy = .deferredToDate
  ) async throws -> Value {
    try await decode(
      type, for: URLRequest(url: url),
      using: Self.decoder(keyDecodingStrategy, dataDecodingStrategy, dateDecodingStrategy))
  }

  /// Gets a URL and decodes its JSON on the caller's actor. The defaults are `JSONDecoder`'s.
  public nonisolated(nonsending) func decode<Value: Decodable>(
    _ type: Value.Type = Value.self, from url: URL,
    keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys,
    dataDecodingStrategy: JSONDecoder.DataDecodingStrategy = .base64,
    dateDecodingStrategy: JSONDecoder.DateDecodingStrategy = .deferredToDate
  ) async throws -> Value {
    try await decode(
      type, for: URLRequest(url: url),
      using: Self.decoder(keyDecodingStrategy, dataDecodingStrategy, dateDecodingStrategy))
  }

  /// Sends a request and decodes its JSON off the caller's actor.
  public nonisolated(nonsending) func decode<Value: Decodable & Sendable>(
    _ type: Value.Type = Value.self, for request: URLRequest,
    using decoder: JSONDecoder = DiscernDecoder()
  ) async throws -> Value {
    try await fetch(request).decodedConcurrently(by: decoder).value
  }

  /// Sends a request and decodes its JSON on the caller's actor.
  public nonisolated(nonsending) func decode<Value: Decodable>(
    _ type: Value.Type = Value.self, for request: URLRequest,
    using decoder: JSONDecoder = DiscernDecoder()
  ) async throws -> Value {
    try await fetch(request).decoded(by: decoder).value
  }

  private static func decoder(
    _ keys: JSONDecoder.KeyDecodingStrategy, _ data: JSONDecoder.DataDecodingStrategy,
    _ dates: JSONDecoder.DateDecodingStrategy
  ) -> JSONDecoder {
    let decoder = DiscernDecoder()
    decoder.keyDecodingStrategy = keys
    decoder.dataDecodingStrategy = data
    decoder.dateDecodingStrategy = dates
    return decoder
  }
}
