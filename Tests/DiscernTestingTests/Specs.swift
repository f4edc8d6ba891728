import Discern
import DiscernTestSupport
import DiscernTesting
import Testing

/// Runs `body` with files of these names and texts, in a folder of their own.
func withFiles<Value>(_ files: [String: String], _ body: (URL) throws -> Value) throws -> Value {
  let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
  try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(at: folder) }
  for (name, text) in files { try Data(text.utf8).write(to: folder.appending(path: name)) }
  return try body(folder)
}

extension APISpec {
  init(_ text: String, named name: String = "spec.json") throws {
    self = try withFiles([name: text]) { try APISpec(contentsOf: $0.appending(path: name)) }
  }
}

extension Mismatch {
  var summary: String { "\(kind) \(path)" }
}

/// The kinds and paths of a model's mismatches with a JSON Schema. It also checks that each example
/// is valid, and that one which is said to fail does.
func check<Value: Decodable>(
  _ type: Value.Type, _ schema: String, using decoder: JSONDecoder? = nil,
  sourceLocation: SourceLocation = #_sourceLocation
) throws -> [String] {
  let found = try APISpec(schema).mismatches(of: type, with: "#", using: decoder)
  let judge = decoder ?? DiscernDecoder()
  if decoder == nil { judge.dateDecodingStrategy = .tolerantISO8601 }
  for mismatch in found where mismatch.kind == .fails {
    let failure = judge.failure(type, Data(mismatch.example.description.utf8))
    #expect(failure != nil, "\(mismatch)", sourceLocation: sourceLocation)
  }
  if SchemaValidator.isAvailable, !found.isEmpty {
    let json = try DiscernDecoder().decode(JSONValue.self, from: Data(schema.utf8))
    let objections = try SchemaValidator.objections(to: [
      .init("\(type)", json, fits: found.map(\.example))
    ])
    #expect(objections == [], sourceLocation: sourceLocation)
  }
  return found.map(\.summary).sorted()
}

/// The schema of an object. A key that ends in `?` is optional.
func object(_ properties: KeyValuePairs<String, String>, _ more: String = "") -> String {
  let members = properties.map { "\"\($0.replacing("?", with: ""))\": \($1)" }
  let required = properties.filter { !$0.key.hasSuffix("?") }.map { "\"\($0.key)\"" }
  return """
    {"type": "object", "properties": {\(members.joined(separator: ", "))},
     "required": [\(required.joined(separator: ", "))]\(more.isEmpty ? "" : ", ")\(more)}
    """
}

func array(_ items: String) -> String { #"{"type": "array", "items": \#(items)}"# }

let string = #"{"type": "string"}"#
let integer = #"{"type": "integer"}"#
let number = #"{"type": "number"}"#
let nullableString = #"{"type": ["string", "null"]}"#
