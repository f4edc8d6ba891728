import DiscernJSON

/// A property that tells a missing key from `null`, as the body of a PATCH request must.
///
/// ```swift
/// struct Edit: Codable { var summary: Patch<String> = .absent }  // or a @Record
/// ```
@frozen public enum Patch<Value> {
  /// The key is not there: leave the value alone.
  case absent
  /// The key is `null`: clear the value.
  case null
  /// The key has a value.
  case value(Value)

  /// The value, or nil if it is absent or null.
  public var value: Value? { if case .value(let value) = self { value } else { nil } }
}

extension Patch: Equatable where Value: Equatable {}
extension Patch: Hashable where Value: Hashable {}
extension Patch: Sendable where Value: Sendable {}

extension Patch: _PropertyWrapper, _Described {
  /// An optional.
  public static var _modelDescription: _Description { .optional(Value.self) }
}

extension Patch: Decodable, _DirectDecodable where Value: Decodable {
  /// Reads null or a value.
  public init(from decoder: any Decoder) throws { try self.init(_from: _Input(decoder)) }

  /// Reads null or a value.
  public init(_from input: __shared _Input) throws {
    if let value: Value = try input.decodeOptional({ try $0.decode() as Value }) {
      self = .value(value)
    } else {
      self = try Patch(withoutValueAt: input)
    }
  }

  /// A bad value that `@Lossy` has dropped becomes `.absent`, since `.null` would clear the field.
  private init(withoutValueAt input: _Input) throws {
    self = try input.isNull() ? .null : .absent
  }

  /// A missing key gives `.absent`.
  public static var _absent: Patch? { .some(.absent) }
}

extension Patch: Encodable, _DirectEncodable where Value: Encodable {
  /// Writes null or the value.
  ///
  /// - Throws: `EncodingError` for `.absent` where there is no key to leave out, as in an array.
  public func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  /// Writes null or the value.
  public func _encode(to output: _Output) throws {
    switch self {
    case .value(let value): try output.encode(value)
    case .null: try output.encodeNull()
    case .absent:
      throw output.failure("only a property can be Patch.absent, since only a key can be left out")
    }
  }

  /// Whether it is absent.
  public var _isNil: Bool { if case .absent = self { true } else { false } }

  /// False, since null would read back as `.null`.
  public static var _writesNilAsNull: Bool { false }
}
