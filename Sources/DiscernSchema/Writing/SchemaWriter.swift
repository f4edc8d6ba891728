/// Writes a graph of schemas as one document of a dialect.
struct SchemaWriter {
  let dialect: SchemaDialect
  var counter: LimitCounter
  /// How many objects stand around the schema that is being written.
  var level: Int = 0
  private let graph: SchemaGraph
  private var names: DefinitionNames = DefinitionNames()
  /// The types that `$defs` has, in the order of their first use.
  private var referenced: [NamedType] = []
  private var definitions: [NamedType: (json: JSONValue, choices: LimitCounter.Choices)] = [:]

  init(_ graph: SchemaGraph, dialect: SchemaDialect) {
    (self.graph, self.dialect, counter) = (graph, dialect, LimitCounter(dialect))
  }

  mutating func document() throws -> JSONValue {
    var root: JSONValue = try write(definitionOf: graph.root, at: "$")
    let branches: [JSONValue] = root["anyOf"]?.array ?? []
    if dialect.has(.requiresObjectAtRoot), root["type"] != "object" {
      throw refusal(ofRootWith: branches)
    }
    if dialect == .standard, !branches.isEmpty, branches.allSatisfy({ $0["type"] == "object" }) {
      // MCP asks for it.
      root = JSONValue.object(["type": "object"], then: root)
    }
    var (all, next): (JSONValue, Int) = ([:], 0)
    while next < referenced.count {
      let json: JSONValue = try definition(of: referenced[next]).json
      all[names.name(of: referenced[next])] = json
      next += 1
    }
    if next > 0 { root["$defs"] = all }
    return dialect.has(.requiresDistinctStarts) ? BranchOrder.applied(to: root) : root
  }

  /// A record is a choice if it flattens a union or an optional, which the keys then point to.
  private func refusal(ofRootWith branches: [JSONValue]) -> SchemaError {
    var cause = "is no object; make it a property of a record"
    if !branches.isEmpty { cause = "is a choice; make it a property of a record" }
    if case .record = _Description(of: graph.root.type),
      let key: String = branches.flatMap({ $0["properties"]?.keys ?? [] }).first(where: { key in
        branches.contains { $0["properties"]?[key] != branches[0]["properties"]?[key] }
      })
    {
      return refusal(
        "takes no choice of objects as the root, and a @Flatten of a union or an optional makes one of "
          + "\(graph.root); give that property a key of its own", at: "$" + JSONPath.step(key: key))
    }
    return refusal("takes only an object as the root, and \(graph.root) \(cause)", at: "$")
  }

  func refusal(_ predicate: String, at path: String) -> SchemaError {
    SchemaError(path: path, reason: "\(dialect) \(predicate)")
  }

  mutating func write(_ schema: Schema, at path: String) throws -> JSONValue {
    guard !isStackLow else { throw Refusal.stackExhausted.at(path) }
    if case .named(let type) = schema.shape { return try write(use: schema, of: type, at: path) }
    var keywords = Keywords(try write(schema.shape, at: path), in: dialect)
    keywords.add(schema.constraints)
    if case .array(_, isSet: true) = schema.shape { keywords.addUniqueness() }
    return keywords.described(by: schema)
  }

  private mutating func write(_ shape: Schema.Shape, at path: String) throws -> JSONValue {
    switch shape {
    case .anything where dialect.has(.openObjects): return [:]
    case .anything: throw refusal("needs a type for each value, so it takes no JSONValue", at: path)
    case .null: return ["type": "null"]
    case .boolean: return ["type": "boolean"]
    case .integer: return ["type": "integer"]
    case .number: return ["type": "number"]
    case .string(let format): return try string(format: format, at: path)
    case .base64: return try base64(at: path)
    case .constants(let values): return try constants(values, at: path)
    case .array(let element, _):
      return ["type": "array", "items": try write(element, at: path + "[*]")]
    case .tuple(let tuple): return try write(tuple, at: path)
    case .object(let object): return try write(object, at: path)
    case .choice(let all): return try choice(all.map { try write($0, at: path) }, at: path)
    case .embedded(let content) where dialect.has(.everyKeyword):
      return [
        "type": "string", "contentMediaType": "application/json",
        "contentSchema": try write(content, at: path),
      ]
    case .embedded: throw refusal("cannot ask for JSON inside a string; remove @Embedded", at: path)
    case .provided(let json, _): return json
    case .named, .joined, .flattenedOptional, .sharing, .withoutNull, .refused:
      throw SchemaError(path: path, reason: "the schema was not unfolded")
    }
  }

  func choice(_ alternatives: [JSONValue], at path: String) throws -> JSONValue {
    var seen: Set<JSONValue> = []
    let all: [JSONValue] = alternatives.flatMap {
      $0.keys == ["anyOf"] ? $0["anyOf"]?.array ?? [] : [$0]
    }
    .filter { seen.insert($0).inserted }
    guard let first: JSONValue = all.first else {
      throw SchemaError(path: path, reason: "no value fits")
    }
    if all.contains([:]) { return [:] }
    return all.count == 1 ? first : ["anyOf": JSONValue(all)]
  }

  // MARK: - Named types

  private mutating func write(definitionOf type: NamedType, at path: String) throws -> JSONValue {
    try write(graph.nodes[type]?.schema ?? Schema(.anything), at: path)
  }

  /// A type that is used once stands where it is used.
  private mutating func write(use: Schema, of type: NamedType, at path: String) throws -> JSONValue
  {
    let isDescribed: Bool =
      use.documentation != nil || !use.notes.isEmpty || !use.constraints.isEmpty
    // Without recursion a type can always be repeated, which spares Anthropic's few unions.
    let countsUnions: Bool = dialect.limits.unionProperties < .max
    if let node: SchemaGraph.Node = graph.nodes[type], type != graph.root,
      node.useCount == 1 || (isDescribed && countsUnions)
    {
      return try write(node.schema.standing(for: use), at: path)
    }
    var reference: JSONValue = ["$ref": "#"]
    if type != graph.root {
      if !names.has(type) {
        referenced.append(type)
        try counter.add(name: names.name(of: type), at: path)
      }
      reference = ["$ref": JSONValue("#/$defs/\(names.name(of: type))")]
      if countsUnions { try counter.add(definition(of: type).choices, at: path) }
    }
    // Only the draft itself allows a keyword beside a reference.
    if isDescribed && !dialect.has(.everyKeyword) { reference = ["anyOf": [reference]] }
    var keywords = Keywords(reference, in: dialect)
    keywords.add(use.constraints)
    return keywords.described(by: use)
  }

  private mutating func definition(of type: NamedType) throws -> (
    json: JSONValue, choices: LimitCounter.Choices
  ) {
    if let known = definitions[type] { return known }
    let outer: (choices: LimitCounter.Choices, level: Int) = (counter.choices, level)
    (counter.choices, level) = (LimitCounter.Choices(), 0)
    let json: JSONValue = try write(definitionOf: type, at: graph.nodes[type]?.path ?? "$")
    let written: (JSONValue, LimitCounter.Choices) = (json, counter.choices)
    (definitions[type], counter.choices, level) = (written, outer.choices, outer.level)
    return written
  }

  /// Whether a schema is a choice, or refers to one that has been written.
  func isChoice(_ json: JSONValue, for schema: Schema) -> Bool {
    guard json["$ref"] != nil, case .named(let type) = schema.shape else {
      return json["anyOf"] != nil
    }
    return definitions[type]?.json["anyOf"] != nil
  }
}

extension JSONValue {
  /// The members of one object, and behind them those of another.
  static func object(_ first: JSONValue, then second: JSONValue) -> JSONValue {
    var both: JSONValue = first
    for (key, value) in second.members ?? [] where first[key] == nil { both[key] = value }
    return both
  }
}
