import Foundation

/// Guesses the kind of the next value that is probed from the kind of the one before it.
///
/// Each wrong guess makes `JSONDecoder` build an error, at a cost that grows with the square of
/// the depth.
struct KindPredictor {
  private var last: JSONKind = .null
  private var successors: [JSONKind: JSONKind] = [:]

  var guess: JSONKind { successors[last] ?? .string }

  mutating func learn(_ kind: JSONKind) {
    successors[last] = kind
    last = kind
  }
}

/// A decoder has no way to ask for a value's kind but to try. Here, an error only means "not this
/// kind", and whoever gets no answer reads the value again and meets the real error.
extension ForeignValue {
  /// The type of the decoders that Foundation's `JSONDecoder` hands out, which is not public.
  private static let jsonDecoderType: ObjectIdentifier? = try? Visitor.value(
    in: { _ = try JSONDecoder().decode(Visitor.self, from: Data("0".utf8)) },
    read: { ObjectIdentifier(type(of: $0)) })

  /// Whether each value is of exactly one of JSON's kinds. Other decoders may read `1` as a string
  /// too, or have values of their own.
  var isInJSONDecoder: Bool {
    switch self {
    case .decoder(let decoder): ObjectIdentifier(type(of: decoder)) == Self.jsonDecoderType
    case .member(let object, _), .hiddenMember(let object, _): object.isInJSONDecoder
    }
  }

  var kind: JSONKind? {
    if (try? isNull()) == true { return .null }
    let kinds: [JSONKind] = [.array, .object, .string, .number, .bool]
    guard isInJSONDecoder else { return kinds.first(where: isOfKind) }
    let thread: ThreadState = .current
    let guess: JSONKind = thread.kindPredictor.guess
    let kind: JSONKind? = isOfKind(guess) ? guess : kinds.first { $0 != guess && isOfKind($0) }
    if let kind { thread.kindPredictor.learn(kind) }
    return kind
  }

  private func isOfKind(_ kind: JSONKind) -> Bool {
    switch kind {
    case .array: (try? withDecoder { try $0.unkeyedContainer() }) != nil
    case .object: (try? withDecoder { try $0.container(keyedBy: PathKey.self) }) != nil
    case .string: string != nil
    // What is not finite was a string, which the decoder's strategy converted.
    case .number: (try? decodeUnexplained(Double.self))?.isFinite == true
    case .bool: (try? decodeUnexplained(Bool.self)) != nil
    case .null: false
    }
  }

  var string: String? {
    guard case .member(let object, let key) = self else {
      return try? decodeUnexplained(String.self)
    }
    return try? object.container.decode(String.self, forKey: key)
  }

  /// The value, unless it is an array, an object or no JSON value at all.
  var scalar: JSONValue? { kind.flatMap(scalar(ofKind:)) }

  func scalar(ofKind kind: JSONKind) -> JSONValue? {
    switch kind {
    case .null: .some(.null)
    case .string: string.map { JSONValue($0) }
    case .bool: (try? decodeUnexplained(Bool.self)).map { JSONValue($0) }
    case .number: number
    case .array, .object: nil
    }
  }

  /// Of the types that a decoder offers, this takes the one that keeps the most digits.
  private var number: JSONValue? {
    guard let double: Double = try? decodeUnexplained(Double.self) else { return nil }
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
