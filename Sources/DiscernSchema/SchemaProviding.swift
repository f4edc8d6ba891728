/// A type that gives its own JSON Schema, because it decodes with code of its own.
///
/// ```swift
/// extension Color: SchemaProviding {
///   static var schema: JSONValue { ["type": "string", "pattern": "^#[0-9a-f]{6}$"] }
/// }
/// ```
public protocol SchemaProviding {
  /// A schema in draft 2020-12, with no `$ref`. It is translated for the other dialects.
  static var schema: JSONValue { get }
}
