import DiscernJSON

/// A `@Union(.scalar)`, whose values are also spelled outside JSON: in a path or a query, or as a
/// dictionary's key. For generated code.
public protocol _ScalarUnion: _Described, _ScalarKey {
  /// The number of this value's case, or what its `@Otherwise` case holds.
  var _case: _ScalarCase { get }
}

/// Which case a value of a scalar union is. For generated code.
public enum _ScalarCase {
  /// The case with this number.
  case known(Int)
  /// The `@Otherwise` case, with its payload if it has one.
  case otherwise(Any?)
}

extension _ScalarUnion {
  /// Whether this is the `@Otherwise` case.
  public var _isUnknown: Bool { if case .otherwise = _case { true } else { false } }

  /// Whether this is an `@Otherwise` case with no payload.
  public var _isLost: Bool { if case .otherwise(nil) = _case { true } else { false } }

  /// The value as the wire spells it, without quotes. It is nil for an `@Otherwise` that kept nothing.
  package var wireText: String? {
    switch _case {
    case .known(let number):
      UnionPlan.of(Self.self, .current).value.cases[number].writtenTag.key
    case .otherwise(let payload as JSONValue): payload.string ?? payload.description
    case .otherwise(let payload as any _ScalarUnion): payload.wireText
    case .otherwise(let payload): payload.map { "\($0)" }
    }
  }
}

// MARK: - Dictionary keys

extension CodingKeyRepresentable where Self: _ScalarUnion & Decodable {
  /// The value as the wire spells it.
  public var codingKey: any CodingKey {
    let text: String = wireText ?? String(describing: self)
    return PathKey(text, intValue: Int(text))
  }

  /// The case that a key is the tag of, or an `@Otherwise` that can keep the key.
  public init?<Key: CodingKey>(codingKey: Key) { self.init(tagIn: codingKey) }

  fileprivate init?(tagIn codingKey: some CodingKey) {
    let text: String = (codingKey as? PathKey)?.wireName ?? codingKey.stringValue
    let plan: UnionPlan = UnionPlan.of(Self.self, .current).value
    if let known = plan.knownKeys[text] as? Self {
      self = known
      return
    }
    let tags: [_UnionTag] = plan.description.cases.flatMap(\.tags)
    // Another decoder shows a key only after its strategy.
    let tag: _UnionTag? =
      tags.first { $0.key == text }
      ?? tags.first {
        KeyCase.fromSnakeCase(KeyCase.toSnakeCase($0.key)) == text && !(codingKey is PathKey)
      }
    let candidates: [JSONValue?] = [tag?.value, JSONValue(text), Int(text).map { JSONValue($0) }]
    // This initializer can give no reason. The dictionary's error names the key and the type.
    guard let value: Self = candidates.lazy.compactMap({ try? $0?.decode(Self.self) }).first,
      value.wireText != nil
    else { return nil }
    if tag != nil { plan.knownKeys[text] = value }
    self = value
  }
}

// The standard library spells the key of a raw-value enum as its raw value. These overloads keep that, so
// that documents which were written before the enum became a union still decode.

extension CodingKeyRepresentable
where Self: _ScalarUnion & Decodable & RawRepresentable, RawValue == String {
  /// The raw value.
  public var codingKey: any CodingKey { rawValue.codingKey }

  /// The case with this raw value, or else with this tag.
  public init?<Key: CodingKey>(codingKey: Key) {
    guard let value = Self(rawValue: codingKey.stringValue) ?? Self(tagIn: codingKey) else {
      return nil
    }
    self = value
  }
}

extension CodingKeyRepresentable
where Self: _ScalarUnion & Decodable & RawRepresentable, RawValue == Int {
  /// The raw value.
  public var codingKey: any CodingKey { rawValue.codingKey }

  /// The case with this raw value, or else with this tag.
  public init?<Key: CodingKey>(codingKey: Key) {
    guard let value = codingKey.intValue.flatMap(Self.init(rawValue:)) ?? Self(tagIn: codingKey)
    else { return nil }
    self = value
  }
}
