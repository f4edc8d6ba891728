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
  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try explaining(type) { try decodeUnexplained(type) }
  }

  @inline(__always) func explaining<Value>(_ type: Value.Type, _ decode: () throws -> Value) throws
    -> Value
  {
    do {
      return try decode()
    } catch let error as DecodingError {
      throw error
    } catch  where FoundationFault(error) == .number {
      // Foundation would drop this error's place and call the document invalid.
      throw kind == .number
        ? _Input(self).invalid(expected: "\(type)")
        : DecodingCause(FoundationFault.numberMessage).error(at: codingPath)
    }
  }

  private func decodeUnexplained<Value: Decodable>(_ type: Value.Type) throws -> Value {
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

  // A decoder has no way to ask for a value's kind but to try. Below, an error only means "not
  // this kind", and whoever gets no answer reads the value again and meets the real error.

  var kind: JSONKind? {
    if (try? withDecoder { try $0.unkeyedContainer() }) != nil { return .array }
    if (try? withDecoder { try $0.container(keyedBy: PathKey.self) }) != nil { return .object }
    return scalar?.kind
  }

  var string: String? {
    guard case .member(let object, let key) = self else {
      return try? decodeUnexplained(String.self)
    }
    return try? object.container.decode(String.self, forKey: key)
  }

  /// The value, unless it is an array, an object or no JSON value at all.
  var scalar: JSONValue? {
    if (try? isNull()) == true { return .null }
    if let string { return JSONValue(string) }
    guard let double: Double = try? decodeUnexplained(Double.self) else {
      return (try? decodeUnexplained(Bool.self)).map { JSONValue($0) }
    }
    // Of the types that a decoder offers, take the one that keeps the most digits.
    if double != 0, let decimal: Decimal = try? decodeUnexplained(Decimal.self),
      Double(decimal.description) == double
    {
      return JSONValue(number: decimal.description)
    }
    if double.magnitude >= 0x1p53, double.magnitude <= 0x1p64 {
      if let integer: Int64 = try? decodeUnexplained(Int64.self) { return JSONValue(integer) }
      if let integer: UInt64 = try? decodeUnexplained(UInt64.self) { return JSONValue(integer) }
    }
    return JSONValue(double)
  }
}

extension _Input {
  /// The value, if it is a string in another decoder.
  package var foreignString: String? { foreign?.string }
}
