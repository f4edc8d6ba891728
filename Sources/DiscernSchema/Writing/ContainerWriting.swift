extension SchemaWriter {
  mutating func write(_ object: Object, at path: String) throws -> JSONValue {
    level += 1
    defer { level -= 1 }
    try counter.enter(level: level, at: path)
    let requiresAll: Bool = dialect.has(.requiresEveryProperty)
    guard !object.isDictionary || !requiresAll else { throw refusal(ofRestKeptBy: nil, at: path) }
    var properties: JSONValue = [:]
    for property in object.properties {
      let place: String = path + property.step
      let json: JSONValue = try write(property.schema, at: place)
      try counter.add(property, isChoice: isChoice(json, for: property.schema), at: place)
      properties[property.key] = json
    }
    var rest: JSONValue = ["additionalProperties": false]
    if case .values(let values, let keys, let owner) = object.rest {
      guard dialect.has(.openObjects) else { throw refusal(ofRestKeptBy: owner, at: path) }
      rest["additionalProperties"] = try write(values, at: path + ".*")
      rest["propertyNames"] = try names(keys, beside: object, at: path)
    }
    let required: [JSONValue] = object.properties.filter { $0.isRequired || requiresAll }
      .map { JSONValue($0.key) }
    var json: JSONValue = ["type": "object"]
    if !object.properties.isEmpty || rest["additionalProperties"] == false {
      json["properties"] = properties
    }
    if !required.isEmpty || requiresAll { json["required"] = JSONValue(required) }
    return .object(json, then: rest)
  }

  private func refusal(ofRestKeptBy owner: String?, at path: String) -> SchemaError {
    refusal(
      "needs every key of an object listed, so it takes "
        + (owner.map { "no @Extras; remove '\($0)'" } ?? "no dictionary; use an array of records"),
      at: path)
  }

  /// What the keys of an open object must be, or nil if they may be any.
  private mutating func names(_ keys: Schema?, beside object: Object, at path: String) throws
    -> JSONValue?
  {
    var seen: Set<String> = []
    let reserved: [String] = object.reservedKeys.filter {
      object[$0] == nil && seen.insert($0).inserted
    }
    guard keys != nil || !reserved.isEmpty else { return nil }
    guard dialect.has(.everyKeyword) else {
      let problem: String =
        reserved.first.map { "keep \($0.quotedForMessage()) out of an object's other keys" }
        ?? "restrict the keys of a dictionary; use String keys"
      throw refusal("cannot \(problem)", at: path)
    }
    var names: JSONValue = try keys.map { try write($0, at: path) } ?? [:]
    if keys != nil, !object.properties.isEmpty {
      names = ["anyOf": [["enum": JSONValue(object.properties.map { JSONValue($0.key) })], names]]
    }
    if !reserved.isEmpty { names["not"] = ["enum": JSONValue(reserved.map { JSONValue($0) })] }
    return names
  }

  mutating func write(_ tuple: Tuple, at path: String) throws -> JSONValue {
    let elements: [JSONValue] = try tuple.elements.enumerated().map {
      try write($1 ?? Schema(.null), at: "\(path)[\($0)]")
    }
    var json: JSONValue = ["type": "array"]
    if dialect.has(.tuples), !elements.isEmpty {
      json["prefixItems"] = JSONValue(elements)
    } else if Set(elements).count == 1,
      dialect.has(.bounds) || (tuple.isOpen && tuple.required <= 1)
    {
      json["items"] = elements.first
    } else if !dialect.has(.tuples) {
      throw refusal(
        "cannot give each element of an array a meaning of its own; use an object", at: path)
    }
    if tuple.required > 0 { json["minItems"] = JSONValue(tuple.required) }
    if dialect.has(.bounds) { json["maxItems"] = JSONValue(elements.count) }
    return json
  }
}
