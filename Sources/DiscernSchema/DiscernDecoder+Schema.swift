extension DiscernDecoder {
  /// A JSON Schema for the documents that this decoder reads as `type`.
  ///
  /// The decoder's strategies and registered types count, and the result is the same on every run.
  /// A type that is used twice or is recursive goes to `$defs` under its name.
  ///
  /// Whatever fits the schema decodes, with these exceptions:
  ///
  /// - A check that the dialect can only state in a description, and `validate()`.
  /// - A number that is too large or too precise for its type.
  /// - A `date-time` in small letters, under the `.iso8601` strategy.
  /// - Beside `@Extras`, a second spelling of a key that `.convertFromSnakeCase` also accepts.
  ///
  /// A custom key or data strategy is refused, and so is a custom date strategy that does not read
  /// ISO 8601. A dictionary that is coded as an array has no schema.
  ///
  /// - Throws: ``SchemaError`` for a type that cannot be seen into, or that `dialect` cannot say.
  public func schema(for type: (some Decodable).Type, dialect: SchemaDialect = .standard) throws
    -> JSONValue
  {
    let graph = try SchemaGraph(of: type, in: TypeCatalog(decoder: self, dialect: dialect))
    var writer = SchemaWriter(graph, dialect: dialect)
    return try writer.document()
  }
}
