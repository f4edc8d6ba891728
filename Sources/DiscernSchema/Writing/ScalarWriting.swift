extension SchemaWriter {
  private static let base64Pattern: JSONValue =
    "^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"
  private static let urlPattern: JSONValue =
    #"^[A-Za-z][A-Za-z0-9+.-]*://[A-Za-z0-9.-]+(:[0-9]{1,4})?([/?#][^\s"]*)?$"#

  func string(format: String?, at path: String) throws -> JSONValue {
    guard let format else { return ["type": "string"] }
    if dialect.formats?.contains(format) != false {
      return ["type": "string", "format": JSONValue(format)]
    }
    guard format == "uri" else {
      throw refusal("has no format \(format.quotedForMessage())", at: path)
    }
    return ["type": "string", "pattern": Self.urlPattern]
  }

  func base64(at path: String) throws -> JSONValue {
    guard dialect.has(.patterns) else {
      throw refusal("cannot ask for Base64; use a String", at: path)
    }
    var json: JSONValue = ["type": "string", "pattern": Self.base64Pattern]
    if dialect.has(.everyKeyword) { json["contentEncoding"] = "base64" }
    return json
  }

  /// Providers want a type beside each `enum`, so the values are listed by their types.
  mutating func constants(_ values: [JSONValue], at path: String) throws -> JSONValue {
    var (types, seen): ([String], Set<JSONValue>) = ([], [])
    var valuesByType: [String: [JSONValue]] = [:]
    for value in values where seen.insert(value).inserted {
      let type: String =
        switch value.kind {
        case .null: "null"
        case .bool: "boolean"
        case .number: value.int == nil ? "number" : "integer"
        default: "string"
        }
      if valuesByType[type] == nil { types.append(type) }
      valuesByType[type, default: []].append(value)
    }
    let lists: [JSONValue] = try types.map { type in
      let values: [JSONValue] = valuesByType[type] ?? []
      var json: JSONValue = ["type": JSONValue(type)]
      if type == "null" || (type == "boolean" && values.count == 2) { return json }
      guard type != "boolean" || dialect.has(.booleanEnums) else {
        throw refusal("takes only strings and numbers as tags", at: path)
      }
      let isConst: Bool = values.count == 1 && dialect.has(.const)
      try counter.add(values: values, areListed: !isConst, at: path)
      json[isConst ? "const" : "enum"] = isConst ? values.first : JSONValue(values)
      return json
    }
    return try choice(lists, at: path)
  }
}
