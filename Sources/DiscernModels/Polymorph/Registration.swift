import DiscernJSON

/// What `@Polymorph` does with a tag that no registered type has.
///
/// ```swift
/// decoder.set(types: [Banner.self], for: CardKind.self, unknown: .skip)
/// ```
public enum UnknownTagPolicy: Sendable {
  /// Throws an error whose `underlyingError` is `PolymorphError.missingMapping`.
  case fail
  /// Leaves the value out of its collection, or makes its optional nil, and reports it.
  case skip
  /// Decodes the value as a placeholder, which must be an `ObjectType` too, and reports it.
  case decode(as: any (Decodable & Sendable).Type)
}

extension JSONDecoder {
  /// Registers the types that `@Polymorph` chooses from, in place of any that were registered before.
  public func set<Extractor: TypeExtractor>(
    types: [any Polymorphic.Type], for extractor: Extractor.Type = Extractor.self,
    unknown: UnknownTagPolicy = .fail
  ) {
    register(extractor) { _ in Registry(types: types, unknown: unknown) }
  }

  /// Registers more types for `@Polymorph` to choose from. The policy for unknown tags stays.
  public func add<Extractor: TypeExtractor>(
    types: [any Polymorphic.Type], for extractor: Extractor.Type = Extractor.self
  ) {
    register(extractor) { $0.adding(types) }
  }
}

extension PropertyListDecoder {
  /// Registers the types that `@Polymorph` chooses from, in place of any that were registered before.
  public func set<Extractor: TypeExtractor>(
    types: [any Polymorphic.Type], for extractor: Extractor.Type = Extractor.self,
    unknown: UnknownTagPolicy = .fail
  ) {
    register(extractor) { _ in Registry(types: types, unknown: unknown) }
  }

  /// Registers more types for `@Polymorph` to choose from. The policy for unknown tags stays.
  public func add<Extractor: TypeExtractor>(
    types: [any Polymorphic.Type], for extractor: Extractor.Type = Extractor.self
  ) {
    register(extractor) { $0.adding(types) }
  }
}

extension Decoder {
  /// The types that are registered for an extractor type.
  public func availableTypes<Extractor: TypeExtractor>(for _: Extractor.Type)
    -> [any Polymorphic.Type]
  {
    Registry<Extractor>.registered(in: userInfo)?.types ?? []
  }

  /// The types that are registered for the type of an extractor.
  public func availableTypes<Extractor: TypeExtractor>(for _: Extractor) -> [any Polymorphic.Type] {
    availableTypes(for: Extractor.self)
  }
}

extension ConfigurableCoder {
  fileprivate func register<Extractor: TypeExtractor>(
    _ extractor: Extractor.Type, _ change: (Registry<Extractor>) -> Registry<Extractor>
  ) {
    CoderSettings.change(in: self) { (settings: inout CoderSettings) in
      let present: Registry<Extractor>? =
        settings.registries[ObjectIdentifier(extractor)] as? Registry<Extractor>
      settings.registries[ObjectIdentifier(extractor)] = change(
        present ?? Registry(types: [], unknown: .fail))
    }
  }
}
