import DiscernJSON

extension SeededGenerator {
  /// A keyword that the maker of documents does not know.
  private struct Unknown: Error { let schema: JSONValue }

  /// A random document that fits a written schema, as a language model would be made to write it.
  ///
  /// Where a description speaks of a check, it keeps to small positive numbers and short strings.
  /// An open object may get one of `otherKeys`.
  public mutating func document(fitting schema: JSONValue, otherKeys: [String] = []) throws
    -> JSONValue
  {
    try document(fitting: schema, root: schema, keys: ["7", "extra"] + otherKeys, depth: 0)
  }

  private mutating func pick<Element>(_ elements: [Element]) -> Element {
    elements[Int.random(in: elements.indices, using: &self)]
  }

  private mutating func document(
    fitting schema: JSONValue, root: JSONValue, keys: [String], depth: Int
  ) throws -> JSONValue {
    func inner(_ schema: JSONValue?) throws -> JSONValue {
      try document(fitting: schema ?? [:], root: root, keys: keys, depth: depth + 1)
    }
    if let reference: String = schema["$ref"]?.string {
      let target: JSONValue? =
        reference == "#" ? root : root["$defs"]?[String(reference.dropFirst(8))]
      guard let target else { throw Unknown(schema: schema) }
      return try inner(target)
    }
    if let values: [JSONValue] = schema["const"].map({ [$0] }) ?? schema["enum"]?.array {
      return pick(values)
    }
    if let all: [JSONValue] = schema["anyOf"]?.array { return try inner(pick(all)) }
    if let content: JSONValue = schema["contentSchema"] {
      return JSONValue(try inner(content).description)
    }
    let isSparing: Bool = depth > 12
    switch schema["type"]?.string {
    case nil: return pick([.null, 1, "a", [true], ["q": [:]]])
    case "null": return .null
    case "boolean": return pick([true, false])
    case "integer", "number":
      let candidates: [JSONValue] =
        [-3, 0, 1, 2, 5, 200] + (schema["type"] == "number" ? [1.5] : [])
      let least: Double = schema["minimum"]?.double ?? -.infinity
      let most: Double = schema["maximum"]?.double ?? .infinity
      let isAdvised: Bool = schema["description"]?.string?.contains("Must") == true
      return isAdvised ? 1 : pick(candidates.filter { (least...most).contains($0.double ?? 0) })
    case "string": return try string(fitting: schema)
    case "array":
      let least: Int = schema["minItems"]?.int ?? 0
      let count = Int.random(
        in: least...(schema["maxItems"]?.int ?? least + (isSparing ? 0 : 2)), using: &self)
      let elements: [JSONValue] = try (0..<count).map {
        try inner(schema["prefixItems"]?[$0] ?? schema["items"])
      }
      return JSONValue(schema["uniqueItems"] == true ? Array(elements.prefix(1)) : elements)
    case "object":
      var object: JSONValue = [:]
      let required: [JSONValue] = schema["required"]?.array ?? []
      for key in schema["properties"]?.keys ?? []
      where required.contains(JSONValue(key)) || (!isSparing && pick([true, false])) {
        object[key] = try inner(schema["properties"]?[key])
      }
      guard schema["additionalProperties"] != false, !isSparing else { return object }
      let key: String = pick(keys)
      let names: JSONValue? = schema["propertyNames"]
      if schema["properties"]?[key] == nil,
        names?["not"]?["enum"]?.array?.contains(JSONValue(key)) != true,
        names?["pattern"] == nil || key == "7"
      {
        object[key] = try inner(schema["additionalProperties"])
      }
      return object
    default: throw Unknown(schema: schema)
    }
  }

  private mutating func string(fitting schema: JSONValue) throws -> JSONValue {
    switch schema["format"]?.string {
    case "date-time": return pick(["2025-03-01T12:00:00Z", "1999-12-31T23:59:59.5+01:00"])
    case "date": return "2024-02-29"
    case "uri": return "https://example.com/a?b=c"
    case "uuid": return "f81d4fae-7dec-11d0-a765-00a0c91e6bf6"
    case nil: break
    default: throw Unknown(schema: schema)
    }
    guard let pattern: String = schema["pattern"]?.string else { return pick(["a", "12", "é\"😀"]) }
    let texts: [String] = ["QUI=", "https://example.com/a", "#00ff00"].filter {
      $0.range(of: pattern, options: .regularExpression) != nil
    }
    guard !texts.isEmpty else { throw Unknown(schema: schema) }
    return JSONValue(pick(texts))
  }
}
