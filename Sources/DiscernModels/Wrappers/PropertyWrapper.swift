import DiscernJSON

/// One of Discern's property wrappers, or a `Patch`. Synthesized Codable finds the overloads below through it.
public protocol _PropertyWrapper {}

extension KeyedDecodingContainer {
  /// Decodes one of Discern's wrappers. Around an optional, its key may be missing.
  public func decode<Wrapper: _PropertyWrapper & _DirectDecodable>(
    _ type: Wrapper.Type, forKey key: Key
  ) throws -> Wrapper {
    if let absent: Wrapper = Wrapper._absent, !contains(key) { return absent }
    return try decodeRequired(type, forKey: key)
  }

  private func decodeRequired<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value
  {
    try decode(type, forKey: key)
  }
}

extension KeyedEncodingContainer {
  /// Encodes one of Discern's wrappers, unless it holds nil.
  public mutating func encode<Wrapper: _PropertyWrapper & _DirectEncodable>(
    _ wrapper: Wrapper, forKey key: Key
  ) throws {
    if !wrapper._isNil { try encodeRequired(wrapper, forKey: key) }
  }

  private mutating func encodeRequired(_ value: some Encodable, forKey key: Key) throws {
    try encode(value, forKey: key)
  }
}

/// A wrapper that only changes how its value is coded. The rules themselves are the coders'.
public protocol _ModeWrapper: _PropertyWrapper, _Described, _PrintedAsValue {
  /// The type of the property, or the next wrapper.
  associatedtype Value

  /// What the wrapper asks for.
  static var _effect: _WrapperEffect { get }

  /// The value.
  var wrappedValue: Value { get }

  /// Wraps a value.
  init(wrappedValue: Value)
}

/// What a wrapper asks for.
public enum _WrapperEffect {
  /// `@Lossy`.
  case lossy
  /// `@Lenient`.
  case lenient
  /// `@ISO8601`.
  case iso8601
  /// `@ISO8601Day`.
  case iso8601Day
  /// `@UnixTime`.
  case unixSeconds
  /// `@UnixMilliseconds`.
  case unixMilliseconds
  /// `@Boxed`.
  case boxed
  /// `@Embedded`.
  case embedded

  func applied(to mode: ValueMode) -> ValueMode {
    switch self {
    case .lossy: mode.lossy
    case .lenient: mode.lenient
    case .iso8601: mode.with(.iso8601)
    case .iso8601Day: mode.with(.iso8601Day)
    case .unixSeconds: mode.with(.unixSeconds)
    case .unixMilliseconds: mode.with(.unixMilliseconds)
    case .boxed, .embedded: mode
    }
  }
}

extension _ModeWrapper {
  /// A wrapper.
  public static var _modelDescription: _Description { .wrapper(_effect, Value.self) }
}

extension _ModeWrapper where Self: _DirectDecodable, Value: Decodable {
  /// Decodes the value as the wrapper asks.
  public init(from decoder: any Decoder) throws { try self.init(_from: _Input(decoder)) }

  /// Decodes the value as the wrapper asks.
  public init(_from input: _Input) throws {
    self.init(wrappedValue: try input.with(Self._effect.applied(to: input.mode)).decode())
  }

  /// A missing key gives nil if the wrapped type is an optional.
  public static var _absent: Self? { absentValue(of: Value.self).map(Self.init(wrappedValue:)) }

  /// Passes a name from outside on to the wrapped type.
  public static var _named: _NamedDecoding<Self>? {
    namedDecoding(of: Value.self)?.wrapped { input, decode in
      Self(wrappedValue: try decode(input.with(Self._effect.applied(to: input.mode))))
    }
  }
}

extension _ModeWrapper where Self: _DirectEncodable, Value: Encodable {
  /// Encodes the value so that the wrapper reads it back.
  public func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  /// Encodes the value so that the wrapper reads it back.
  public func _encode(to output: _Output) throws {
    try output.with(Self._effect.applied(to: output.mode)).encode(wrappedValue)
  }

  /// Whether the value is nil.
  public var _isNil: Bool { encodesAsNil(wrappedValue) }

  /// Whether the wrapped type writes nil as null.
  public static var _writesNilAsNull: Bool { writesNilAsNull(Value.self) }
}
