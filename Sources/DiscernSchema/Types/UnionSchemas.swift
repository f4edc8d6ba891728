/// A union is a choice of its cases, each with the tag that it writes. `@Otherwise` is left out.
extension TypeCatalog {
  private typealias Case = _UnionDescription.Case

  func schema(of union: _UnionDescription, named type: NamedType) -> Schema {
    guard !union.cases.isEmpty else {
      return Schema(refusing: "\(type) has no case but @Otherwise, which a schema leaves out")
    }
    func choice(of cases: [Case]) -> [Schema] {
      cases.map { element in
        var schema: Schema = self.schema(of: element, in: union)
        schema.documentation =
          union.documentation.members[element.number] ?? element.type.flatMap(Self.summary)
        return schema
      }
    }
    var schema = Schema(.choice(choice(of: union.cases)))
    switch union.form {
    case .scalar: schema = tags(of: union.cases, in: union)
    case .keyedOrScalar where union.cases.contains { !$0.hasPayload }:
      let names: Schema = tags(of: union.cases.filter { !$0.hasPayload }, in: union)
      let alone = Schema(.choice([names] + choice(of: union.cases.filter(\.hasPayload))))
      schema = Schema(.sharing(alone: alone, shared: schema))
    default: break
    }
    schema.documentation = union.documentation.summary
    return schema
  }

  /// The doc comment of a model.
  static func summary(of type: Any.Type) -> String? {
    switch _Description(of: type) {
    case .record(let record): record.documentation.summary
    case .union(let union): union.documentation.summary
    default: nil
    }
  }

  /// An `enum` has no place for the comments of its values, so the description lists them.
  private func tags(of cases: [Case], in union: _UnionDescription) -> Schema {
    var schema = Schema(.constants(cases.compactMap { $0.tags.first?.value }))
    schema.notes = cases.compactMap { element in
      union.documentation.members[element.number].map { "\(element.tags.first?.key ?? ""): \($0)" }
    }
    return schema
  }

  private func schema(of element: Case, in union: _UnionDescription) -> Schema {
    let tag: _UnionTag = element.tags.first ?? .absent
    let payload: Schema? =
      element.type.map { schema(of: $0) } ?? element.fields.map { schema(of: $0) }
    let tagged: Schema =
      tag.value.map { .object(holding: Schema(exactly: $0), at: union.form.tagPath) }
      ?? Schema(.object(Object(reserving: union.form.tagPath.prefix(1).compactMap(\.key))))
    switch union.form {
    case .scalar: return tagged
    case .untagged: return payload ?? Schema(.null)
    case .row:
      return element.fields.map { schema(of: $0, after: tagged) }
        ?? Schema(.tuple(Tuple([tagged], required: 1)))
    case .tagged:
      return payload.map { Schema(.joined([Part(tagged, .first), Part($0, .inOrder)])) } ?? tagged
    case .adjacent, .namedByTag:
      guard let payload else { return tagged }
      let content: Schema = .object(
        holding: payload, at: union.form.contentPath(for: tag),
        isRequired: element.type.map(mayBeMissing) != true)
      return Schema(.joined([Part(tagged, .first), Part(content, .first)]))
    case .keyed, .keyedOrScalar: return keyed(element, holding: payload, in: union)
    }
  }

  /// A key whose value is null selects no case, unless the payload is an optional.
  private func keyed(_ element: Case, holding payload: Schema?, in union: _UnionDescription)
    -> Schema
  {
    var value: Schema = payload ?? Schema(.object(Object()))
    if element.type.map(isOptional) != true { value = Schema(.withoutNull(value)) }
    let own: Property = property(
      element.tags.first?.key ?? "", isWireName: element.isWireName, value, isRequired: true)
    let rivals: [String] = union.cases.prefix { $0.number != element.number }.flatMap { rival in
      rival.tags.map { property($0.key, isWireName: rival.isWireName, value, isRequired: true).key }
    }
    return Schema(.object(Object([own], reserving: rivals)))
  }
}

extension _UnionDescription.Case {
  fileprivate var hasPayload: Bool { type != nil || fields != nil }
}
