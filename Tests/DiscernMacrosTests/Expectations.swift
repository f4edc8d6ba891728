import DiscernMacros
import DiscernTestSupport
import Testing

extension Coders {
  /// Each issue that decoding reports, as its kind and its path.
  func issues<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> [String] {
    try report(type, json).issues.map { "\($0.kind) \($0.path)" }
  }

  /// Expects decoding to fail at `path`, with a message that holds each of `texts`.
  func expectFailure<Value: Decodable>(
    _ type: Value.Type, _ json: String, at path: String, saying texts: String...,
    sourceLocation: SourceLocation = #_sourceLocation
  ) {
    let failure: DecodingFailure? = failure(type, json)
    #expect(failure?.path == path, sourceLocation: sourceLocation)
    let message: String = failure?.localizedDescription ?? ""
    for text: String in texts {
      #expect(message.contains(text), sourceLocation: sourceLocation)
    }
  }

  /// Expects the members of `json`, which has no spaces, in any order and each exactly once.
  func expectWriting(
    _ value: some Encodable, gives json: String,
    keys: JSONEncoder.KeyEncodingStrategy = .useDefaultKeys,
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    for formatting: JSONEncoder.OutputFormatting in [[], .sortedKeys] {
      let encoder: JSONEncoder = encoder()
      encoder.keyEncodingStrategy = keys
      encoder.outputFormatting = formatting.union(.withoutEscapingSlashes)
      let written: String = try encoder.text(of: value)
      let isSame: Bool = try decode(JSONValue.self, written) == decode(JSONValue.self, json)
      #expect(
        isSame && written.count == json.count, "wrote \(written)", sourceLocation: sourceLocation)
    }
  }

  /// Expects `json` to read as `value`, and `value` to be written as `json`.
  func expect<Value: Codable & Equatable>(
    _ value: Value, is json: String, sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    #expect(try decode(Value.self, json) == value, sourceLocation: sourceLocation)
    try expectWriting(value, gives: json, sourceLocation: sourceLocation)
  }

  func expectRefusalToWrite(
    _ value: some Encodable, sourceLocation: SourceLocation = #_sourceLocation
  ) {
    #expect(throws: EncodingError.self, sourceLocation: sourceLocation) {
      try encode(value)
    }
  }

  func decodeConvertingKeys<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> Value {
    let decoder: JSONDecoder = decoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return try decoder.decode(type, from: Data(json.utf8))
  }
}
