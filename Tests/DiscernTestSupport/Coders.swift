import DiscernJSON

/// The two pairs of JSON coders that models must work on.
public enum Coders: CaseIterable, Sendable {
  /// `JSONDecoder` and `JSONEncoder`.
  case foundation
  /// `DiscernDecoder` and `DiscernEncoder`.
  case discern

  /// All, but Foundation's only from Swift 6.3, for the tests of what it did otherwise before.
  public static var sinceSwift63: [Coders] {
    #if compiler(>=6.3)
      allCases
    #else
      [.discern]
    #endif
  }

  /// A new decoder.
  public func decoder() -> JSONDecoder { self == .foundation ? JSONDecoder() : DiscernDecoder() }

  /// A new encoder, which sorts keys and leaves slashes alone so that its text can be compared.
  public func encoder() -> JSONEncoder {
    let encoder: JSONEncoder = self == .foundation ? JSONEncoder() : DiscernEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return encoder
  }

  /// Decodes `json` with a new decoder.
  public func decode<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> Value {
    try decoder().decode(type, from: Data(json.utf8))
  }

  /// Decodes `json` with a new decoder, and reports.
  public func report<Value: Decodable>(
    _ type: Value.Type, _ json: String
  ) throws -> (value: Value, issues: [DecodingIssue]) {
    try decoder().decodeWithReport(type, from: Data(json.utf8))
  }

  /// Why `json` does not decode, or nil if it does.
  public func failure<Value: Decodable>(_ type: Value.Type, _ json: String) -> DecodingFailure? {
    decoder().failure(type, Data(json.utf8))
  }

  /// The text of `value`, with sorted keys.
  public func encode(_ value: some Encodable) throws -> String { try encoder().text(of: value) }
}

extension JSONDecoder {
  /// Why `data` does not decode, or nil if it does.
  public func failure<Value: Decodable>(_ type: Value.Type, _ data: Data) -> DecodingFailure? {
    do {
      _ = try decode(type, from: data)
      return nil
    } catch {
      return DecodingFailure(error, in: data)
    }
  }
}

extension JSONEncoder {
  /// The text of `value`.
  public func text(of value: some Encodable) throws -> String {
    String(decoding: try encode(value), as: UTF8.self)
  }
}
