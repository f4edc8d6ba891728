import Foundation

extension JSONDecoder {
  /// Decodes a `.keyed` union whose tag arrived outside the body, as a webhook's header or the name
  /// of a tool does.
  ///
  /// The tag selects the case, and all of `data` is its payload. An empty text counts as `{}`.
  public func decode<Value: Decodable>(_ type: Value.Type, from data: Data, tag: String) throws
    -> Value
  {
    let named: _NamedDecoding<Value> = try .required()
    var value: Value?
    // A decoder with repairs may offer the document twice, and then the second time counts.
    try Visitor.run {
      _ = try decode(Visitor.self, from: data.isBlank ? Data("{}".utf8) : data)
    } visit: {
      value = try named.decode(_Input($0), tag)
    }
    guard let value else { throw Visitor.notOffered }
    return value
  }
}

extension _NamedDecoding where Value: Decodable {
  /// How `Value` decodes with a tag from outside. It throws if the type takes none.
  static func required() throws -> _NamedDecoding {
    guard let named: _NamedDecoding = namedDecoding(of: Value.self) else {
      let message = "\(Value.self) cannot take a tag from outside; declare it with @Union(.keyed)"
      throw DecodingCause(.misuse, message).error(at: [])
    }
    return named
  }
}
