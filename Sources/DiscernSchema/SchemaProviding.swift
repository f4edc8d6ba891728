/// A type that gives its own JSON Schema, because it decodes with code of its own.
///
/// ```swift
/// extension Color: SchemaProviding {
///   static var schema: JSONValue { ["type": "string", "pattern": "^#[0-9a-f]{6}$"] }
/// }
/// ```
///
/// The schema may have no `$ref`. The standard dialect uses it as it is. The other dialects
/// translate `type`, `enum`, `const`, `anyOf`, `properties`, `required`, `additionalProperties`,
/// `items`, `prefixItems`, `uniqueItems`, `format`, `pattern`, `description` and the bounds. They
/// leave out other annotations, and throw for any other keyword.
///
/// Inside a plain `Codable` struct, the type's `init(from:)` is run on a sample that fits the
/// schema. Give `examples` if its pattern is too intricate to make one.
public protocol SchemaProviding {
  /// A schema in draft 2020-12, with no `$ref`. It is translated for the other dialects.
  static var schema: JSONValue { get }
}
