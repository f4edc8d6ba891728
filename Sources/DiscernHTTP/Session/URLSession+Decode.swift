import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// These methods fetch and decode in one line. They check the status, follow redirects and throw
/// errors as `APIClient` does, but make only one attempt and accept up to 128 MiB.
///
/// On Apple platforms the request runs on the session, which cannot be a background session. On
/// Linux it runs on libcurl with the session's headers, time-outs, cookies and `protocolClasses`,
/// but without its delegate, cache or stored credentials.
///
/// Each method has two overloads. A `Sendable` model is decoded off the caller's actor, and any
/// other model on it.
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
