import Foundation

/// A value in a decoder that is not Discern's.
enum ForeignValue {
  case decoder(any Decoder)
  case member(of: ForeignObject, PathKey)
  /// A member that a custom key strategy hides. Dictionaries are spared by key strategies, so it is
  /// reached by decoding its object as one.
  case hiddenMember(of: ForeignObject, PathKey)

  var codingPath: [any CodingKey] {
    switch self {
    case .decoder(let decoder): decoder.codingPath
    case .member(let object, let key), .hiddenMember(let object, let key):
      object.container.codingPath + [key]
    }
  }

  var userInfo: [CodingUserInfoKey: Any] {
    switch self {
    case .decoder(let decoder): decoder.userInfo
    case .member(let object, _), .hiddenMember(let object, _): object.value.userInfo
    }
  }

  /// Lends a decoder of the value. The containers that it gives may be kept; the decoder may not.
  func withDecoder<Result>(_ body: (any Decoder) throws -> Result) throws -> Result {
    switch self {
    case .decoder(let decoder): return try body(decoder)
    case .member(let object, let key): return try body(object.container.superDecoder(forKey: key))
    case .hiddenMember(let object, let key):
      return try Visitor.value(
        in: { _ = try object.value.decode([String: Visitor].self) },
        read: { $0.codingPath.last?.stringValue == key.wireName ? try body($0) : nil })
    }
  }

  /// Lets the decoder read the value, with its own strategies.
  func decode<Value: Decodable>(_ type: Value.Type, quietly: Bool = false) throws -> Value {
    try explaining(type, quietly: quietly) { try decodeUnexplained(type) }
  }

  @inline(__always) func explaining<Value>(
    _ type: Value.Type, quietly: Bool = false, _ decode: () throws -> Value
  ) throws -> Value {
    do {
      return try decode()
    } catch {
      throw explained(error, type: type, quietly: quietly)
    }
  }

  /// Foundation would drop the place of a number that does not fit, and call the document invalid.
  @inline(never) private func explained(_ error: any Error, type: Any.Type, quietly: Bool)
    -> any Error
  {
    guard !(error is DecodingError), FoundationFault(error) == .number else { return error }
    if quietly { return QuietFailure() }
    return kind == .number
      ? _Input(self).invalid(expected: "\(type)")
      : DecodingCause(FoundationFault.numberMessage).error(at: codingPath)
  }

  func decodeUnexplained<Value: Decodable>(_ type: Value.Type) throws -> Value {
    switch self {
    case .decoder(let decoder): try decoder.singleValueContainer().decode(type)
    case .member(let object, let key): try object.container.decode(type, forKey: key)
    case .hiddenMember: try withDecoder { try $0.singleValueContainer().decode(type) }
    }
  }

  func isNull() throws -> Bool {
    if case .member(let object, let key) = self {
      return try object.container.decodeNil(forKey: key)
    }
    return try withDecoder { try $0.singleValueContainer().decodeNil() }
  }
}
