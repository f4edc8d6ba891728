/// Works out the shapes that depend on the definitions of other types.
extension TypeCatalog {
  /// The schema in a shape that can be written. The schemas inside it are left as they are.
  func unfolded(_ schema: Schema) throws(Refusal) -> Schema {
    let inner: Schema
    switch schema.shape {
    case .refused(let refusal): throw refusal
    case .joined(let parts): inner = try descending { () throws(Refusal) in try joined(parts) }
    case .flattenedOptional(let wrapped): inner = try flattenedOptional(wrapped)
    case .sharing(let alone, _): inner = alone
    case .withoutNull(let wrapped): inner = try withoutNull(wrapped)
    case .provided(let json, let type) where !dialect.has(.everyKeyword):
      inner = try Schema(reading: json, providedBy: type)
    default: return schema
    }
    return try unfolded(inner.standing(for: schema))
  }

  /// The same, and neither a name nor a provided schema.
  func opened(_ schema: Schema, isShared: Bool = false) throws(Refusal) -> Schema {
    let inner: Schema
    switch schema.shape {
    case .named(let type): inner = try definition(of: type)
    case .provided(let json, let type): inner = try Schema(reading: json, providedBy: type)
    case .sharing(let alone, let shared): inner = isShared ? shared : alone
    case .joined, .flattenedOptional, .withoutNull, .refused: inner = try unfolded(schema)
    default: return schema
    }
    return try descending { () throws(Refusal) in
      try opened(inner.standing(for: schema), isShared: isShared)
    }
  }

  /// The opened alternatives of a schema, none of which is a choice.
  func branches(of schema: Schema, isShared: Bool) throws(Refusal) -> [Schema] {
    var schema: Schema = try opened(schema, isShared: isShared)
    guard case .choice(let alternatives) = schema.shape else {
      schema.documentation = nil
      return [schema]
    }
    var all: [Schema] = []
    for alternative in alternatives {
      let inner: [Schema] = try descending { () throws(Refusal) in
        try branches(of: alternative, isShared: isShared)
      }
      all += inner.map {
        var branch: Schema = $0
        branch.documentation = $0.documentation ?? alternative.documentation
        return branch
      }
      try checkAlternatives(all.count)
    }
    return all
  }

  func checkAlternatives(_ count: Int) throws(Refusal) {
    guard count > Self.mostAlternatives else { return }
    throw Refusal(
      "the unions and optionals in this object make more than \(Self.mostAlternatives) "
        + "combinations; give some of them a key of their own")
  }

  private func flattenedOptional(_ wrapped: Schema) throws(Refusal) -> Schema {
    let present: [Schema] = try branches(of: wrapped, isShared: true)
    var absent = Object()
    for branch in present {
      guard case .object(let object) = branch.shape else { continue }
      absent.reservedKeys += object.properties.map(\.key) + object.reservedKeys
      if case .values = object.rest { absent.rest = .closed }
    }
    return Schema(.choice(present + [Schema(.object(absent))]))
  }

  private func withoutNull(_ schema: Schema) throws(Refusal) -> Schema {
    switch try opened(schema).shape {
    case .anything, .null, .choice: break
    default: return schema
    }
    let all: [Schema] = try branches(of: schema, isShared: false)
    let others: [Schema] = all.flatMap { branch -> [Schema] in
      guard case .anything = branch.shape else { return branch.isNull ? [] : [branch] }
      let kinds: [Schema.Shape] = [
        .object(Object(rest: .values(branch))), .array(branch), .string(), .number, .boolean,
      ]
      return kinds.map { Schema($0) }
    }
    let takesNull: Bool = all.contains { if case .anything = $0.shape { true } else { $0.isNull } }
    return takesNull ? Schema(.choice(others)) : schema
  }
}
