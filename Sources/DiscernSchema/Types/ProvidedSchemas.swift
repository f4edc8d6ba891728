/// Reads the schema of a `SchemaProviding` type, to translate it or to join it with others.
extension Schema {
  /// Keywords that ask nothing of a value.
  private static let annotations: Set<String> = [
    "$schema", "$comment", "title", "description", "default", "examples", "deprecated", "readOnly",
    "writeOnly",
  ]
  private static let keywords: Set<String> = annotations.union([
    "type", "enum", "const", "anyOf", "properties", "required", "additionalProperties", "items",
    "prefixItems", "uniqueItems", "format", "pattern", "minLength", "maxLength", "minItems",
    "maxItems", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
  ])

  init(provided json: JSONValue, by type: NamedType) throws(Refusal) {
    guard json.kind == .object else { throw Refusal("the schema of \(type) must be an object") }
    var pending: [JSONValue] = [json]
    while let value: JSONValue = pending.popLast() {
      guard value["$ref"]?.string == nil else {
        throw Refusal(
          "the schema of \(type) has a $ref, which would point elsewhere once it is a part")
      }
      pending += value.array ?? value.members?.map(\.value) ?? []
    }
    self.init(.provided(json, by: type))
  }

  init(reading json: JSONValue, providedBy type: NamedType) throws(Refusal) {
    guard !isStackLow else { throw .stackExhausted }
    let reader = Reader(json: json, provider: type)
    // Beside a list of values or of schemas, no other keyword is carried over.
    let list: String? = ["const", "enum", "anyOf"].first { json[$0] != nil }
    let known: Set<String> = list.map { Self.annotations.union([$0, "type"]) } ?? Self.keywords
    let unknown: String? = json.keys?.first { !known.contains($0) }
    guard unknown == nil, json.kind == .object || json == true else {
      throw Refusal(
        "the schema of \(type) has \(unknown?.quotedForMessage() ?? json.phrase), which can only "
          + "stand as it is in the standard dialect, and not in a shared object")
    }
    let alternatives: [Schema] = try reader.alternatives()
    self = alternatives.count == 1 ? alternatives[0] : Schema(.choice(alternatives))
    documentation = json["description"]?.string ?? documentation
  }
}

private struct Reader {
  let json: JSONValue
  let provider: NamedType

  private func read(_ json: JSONValue) throws(Refusal) -> Schema {
    try Schema(reading: json, providedBy: provider)
  }

  func alternatives() throws(Refusal) -> [Schema] {
    if let values: [JSONValue] = json["const"].map({ [$0] }) ?? json["enum"]?.array {
      return [Schema(listing: values)]
    }
    if let all: [JSONValue] = json["anyOf"]?.array { return try all.map(read) }
    guard let types: JSONValue = json["type"] else {
      guard json.keys?.contains(where: { !["title", "description"].contains($0) }) == true else {
        return [Schema(.anything)]
      }
      throw Refusal("the schema of \(provider) needs a \"type\"")
    }
    return try (types.array ?? [types]).map(schema(ofType:))
  }

  private func schema(ofType type: JSONValue) throws(Refusal) -> Schema {
    switch type.string {
    case "null": return Schema(.null)
    case "boolean": return Schema(.boolean)
    case "integer", "number":
      var exclusive: Interval? = interval("exclusiveMinimum", "exclusiveMaximum")
      exclusive?.includesLower = false
      exclusive?.includesUpper = false
      return Schema(type == "integer" ? .integer : .number).constrained(
        by: [interval("minimum", "maximum"), exclusive].compactMap { $0.map { .range($0) } })
    case "string":
      let constraints: [Constraint?] = [
        interval("minLength", "maxLength").map { .length($0) },
        json["pattern"]?.string.map { .pattern($0) },
      ]
      return Schema(.string(format: json["format"]?.string))
        .constrained(by: constraints.compactMap { $0 })
    case "array": return try array()
    case "object": return Schema(.object(try object()))
    default: throw Refusal("the schema of \(provider) has the unknown type \(type.phrase)")
    }
  }

  private func interval(_ lower: String, _ upper: String) -> Interval? {
    json[lower] == nil && json[upper] == nil
      ? nil : Interval(from: json[lower]?.numberText, to: json[upper]?.numberText)
  }

  private func array() throws(Refusal) -> Schema {
    if let elements: [JSONValue] = json["prefixItems"]?.array {
      let most: Int = json["maxItems"]?.int ?? (json["items"] == false ? elements.count : .max)
      guard most <= elements.count else {
        throw Refusal("the schema of \(provider) needs \"maxItems\" for its \"prefixItems\"")
      }
      let tuple = Tuple(
        try elements.prefix(max(most, 0)).map(read), required: json["minItems"]?.int ?? 0)
      return Schema(.tuple(tuple))
    }
    return Schema(.array(try read(json["items"] ?? true), isSet: json["uniqueItems"] == true))
      .constrained(by: interval("minItems", "maxItems").map { [.count($0)] } ?? [])
  }

  /// As for a model, an object that lists its properties is taken to want no others.
  private func object() throws(Refusal) -> Object {
    let required: [String] = json["required"]?.array?.compactMap(\.string) ?? []
    var object = Object()
    for (key, value) in json["properties"]?.members ?? [] {
      object.put(Property(key, try read(value), isRequired: required.contains(key)))
    }
    for key in required where object[key] == nil { object.put(Property(key, Schema(.anything))) }
    let rest: JSONValue = json["additionalProperties"] ?? JSONValue(json["properties"] == nil)
    if rest != false { object.rest = .values(try read(rest)) }
    return object
  }
}
