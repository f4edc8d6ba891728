/// A `@Polymorph` is a choice of the types that are registered with the decoder, each with its tag.
extension TypeCatalog {
  func polymorph(_ type: Any.Type) -> Schema {
    guard let polymorph = protocolValues(type), let layout: Any.Type = polymorph.layout else {
      return Schema(refusing: "\(type) is no shape that @Polymorph can hold")
    }
    let types: [any Polymorphic.Type] = polymorph.registeredTypes(in: decoder)
    guard !types.isEmpty else {
      return Schema(
        refusing: "no types are registered for \(polymorph.extractor); "
          + "call decoder.set(types: […], for: \(polymorph.extractor).self)")
    }
    return schema(of: layout, member: Schema(.named(NamedType(polymorph.single))))
  }

  /// The schema of one value of a `@Polymorph`.
  func members(of polymorph: any ProtocolValues.Type) throws(Refusal) -> Schema {
    var members: [Schema] = []
    for type in polymorph.registeredTypes(in: decoder) {
      let parts: [Part] = [
        Part(Schema(exactly: try tag(of: type)), .first), Part(schema(of: type), .inOrder),
      ]
      members.append(Schema(.joined(parts), documentation: Self.summary(of: type)))
    }
    return Schema(.choice(members))
  }

  private func tag<Member: Polymorphic>(of _: Member.Type) throws(Refusal) -> JSONValue {
    let tag: Member.Extractor = Member.typeExtractor
    var object: JSONValue = [:]
    if tag is any Encodable {
      object = try json(of: tag)
    } else if case .object(let keys) = try? opened(schema(of: Member.Extractor.self)).shape {
      // Synthesized code reads the stored properties in order. The probe below shows if it was that.
      for (property, child) in zip(keys.properties, Mirror(reflecting: tag).children) {
        let value: JSONValue = try json(of: child.value)
        if !value.isNull { object[property.key] = value }
      }
    }
    guard probe(Member.Extractor.self, with: object) == tag else {
      throw Refusal(
        "a schema cannot tell the tag of \(Member.self); make \(Member.Extractor.self) Encodable, "
          + "so that it writes what it reads")
    }
    return object
  }
}
