import DiscernJSON

/// A `@Polymorph` of any extractor, as a schema needs to know it.
package protocol ProtocolValues {
  /// The type of the property with `ProtocolValue` in the place of the protocol, or nil if a
  /// `@Polymorph` cannot hold it.
  static var layout: Any.Type? { get }
  static var extractor: any TypeExtractor.Type { get }
  /// The `@Polymorph` of the same extractor that holds one value.
  static var single: any ProtocolValues.Type { get }

  static func registeredTypes(in decoder: JSONDecoder) -> [any Polymorphic.Type]
}

/// Stands for one value of a `@Polymorph`.
package enum ProtocolValue {}

/// `type`, if it is a `@Polymorph`.
@inline(never) package func protocolValues(_ type: Any.Type) -> (any ProtocolValues.Type)? {
  type as? any ProtocolValues.Type
}

extension Polymorph: ProtocolValues {
  package static var layout: Any.Type? {
    let layouts: [(Any.Type, Any.Type)] = [
      (Object.self, ProtocolValue.self), (Object?.self, ProtocolValue?.self),
      ([Object].self, [ProtocolValue].self), ([Object]?.self, [ProtocolValue]?.self),
      ([String: Object].self, [String: ProtocolValue].self),
      ([String: Object]?.self, [String: ProtocolValue]?.self),
    ]
    return layouts.first { $0.0 == Value.self }?.1
  }

  package static var extractor: any TypeExtractor.Type { Extractor.self }
  package static var single: any ProtocolValues.Type { Polymorph<Extractor, Object>.self }

  package static func registeredTypes(in decoder: JSONDecoder) -> [any Polymorphic.Type] {
    Registry<Extractor>.registered(in: decoder.userInfo)?.types ?? []
  }
}
