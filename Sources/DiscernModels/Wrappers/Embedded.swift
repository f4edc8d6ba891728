import DiscernJSON

/// Codes a property as JSON inside a string, as the arguments of a tool call are sent.
///
/// ```swift
/// struct Call: Codable { @Embedded var arguments: Arguments }  // "{\"city\":\"Oslo\"}"
/// ```
///
/// Paths go on into the string, and what it holds counts toward the limits on depth and size.
@propertyWrapper
public struct Embedded<Value>: _ModeWrapper {
  /// The value.
  public var wrappedValue: Value

  /// Wraps a value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// What the wrapper asks for.
  public static var _effect: _WrapperEffect { .embedded }
}

extension Embedded: Decodable, _DirectDecodable where Value: Decodable {
  /// Reads the JSON inside a string.
  public init(_from input: _Input) throws {
    guard let absent: Value = absentValue(of: Value.self) else {
      wrappedValue = try input.decodeEmbedded()
      return
    }
    // The wrappers inside this one tolerate a bad or blank string too.
    let inner: PlanReference<InnerEffects<Value>> = input.caches.plan(
      for: InnerEffects<Value>.self
    ) { InnerEffects<Value>() }
    let mode: ValueMode = inner.value.effects.reduce(input.mode) { $1.applied(to: $0) }
    let value: Value? = try input.with(mode).decodeOptional { try $0.decodeEmbedded() as Value }
    wrappedValue = try value ?? (input.isNull() ? input.decode() : absent)
  }

  /// Nil, since a name from outside does not reach into the string.
  public static var _named: _NamedDecoding<Embedded>? { nil }
}

private final class InnerEffects<Value> {
  let effects: [_WrapperEffect]

  init() { effects = _Description.wrapperEffects(of: Value.self) }
}

extension Embedded: Encodable, _DirectEncodable where Value: Encodable {
  /// Writes a string that holds the value's JSON, or null for nil.
  public func _encode(to output: _Output) throws {
    guard !_isNil else { return try output.encode(wrappedValue) }
    let text: String = try output.embeddedText(of: wrappedValue)
    // `Patch.null` is written as null, and not as the string "null", so that any reader clears it.
    let isNull: Bool = text == "null" && !writesNilAsNull(Value.self)
    try output.encode(isNull ? nil : text)
  }
}

extension Embedded: Equatable where Value: Equatable {}
extension Embedded: Hashable where Value: Hashable {}
extension Embedded: Sendable where Value: Sendable {}
