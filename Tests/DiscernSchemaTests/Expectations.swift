import DiscernMacros
import DiscernSchema
import DiscernTestSupport
import Testing

func schema(
  _ type: (some Decodable).Type, _ dialect: SchemaDialect = .standard,
  _ decoder: DiscernDecoder = DiscernDecoder()
) throws -> JSONValue {
  try decoder.schema(for: type, dialect: dialect)
}

/// A record of one property, since most dialects want an object as the root.
@Record struct Holder<Value: Decodable>: Decodable { let value: Value }

/// The schema of a type as that of a property.
func property<Value: Decodable>(
  _: Value.Type, _ dialect: SchemaDialect = .standard, _ decoder: DiscernDecoder = DiscernDecoder()
) throws -> JSONValue? {
  try schema(Holder<Value>.self, dialect, decoder)["properties"]?["value"]
}

/// The error in one line, or nil if the type has a schema.
func refusal(
  _ type: (some Decodable).Type, _ dialect: SchemaDialect = .standard,
  _ decoder: DiscernDecoder = DiscernDecoder()
) -> String? {
  do {
    _ = try schema(type, dialect, decoder)
    return nil
  } catch {
    return (error as? SchemaError)?.description ?? "another error: \(error)"
  }
}

/// The schema of a closed object whose properties are required, but for `optional`.
func object(_ properties: JSONValue, optional: Set<String> = []) -> JSONValue {
  var json: JSONValue = ["type": "object", "properties": properties, "additionalProperties": false]
  let required = (properties.keys ?? []).filter { !optional.contains($0) }
  if !required.isEmpty { json["required"] = JSONValue(required.map { JSONValue($0) }) }
  return json
}

func nullable(_ schema: JSONValue) -> JSONValue { ["anyOf": [schema, ["type": "null"]]] }

func tag(_ name: JSONValue) -> JSONValue { ["type": "string", "const": name] }

let string: JSONValue = ["type": "string"]
let integer: JSONValue = ["type": "integer"]

/// Expects that random documents which fit the type's schema decode, in each of the dialects.
func expectFittingDocumentsDecode(
  _ type: (some Decodable).Type,
  in dialects: [SchemaDialect] = [.standard, .openAI, .anthropic, .gemini],
  _ decoder: DiscernDecoder = DiscernDecoder(), sourceLocation: SourceLocation = #_sourceLocation
) throws {
  var random = SeededGenerator(seed: 1)
  for dialect in dialects {
    let schema = try schema(type, dialect, decoder)
    for _ in 0..<20 {
      let data = Data(try random.document(fitting: schema).description.utf8)
      #expect(decoder.failure(type, data) == nil, "\(dialect)", sourceLocation: sourceLocation)
    }
  }
}
