extension DiscernDecoder {
  /// A JSON Schema for the documents that this decoder reads as `type`.
  ///
  /// Whatever fits the schema decodes. The exceptions are a check that the dialect can only say in
  /// a description, `validate()`, and a number that is too large for its type. The decoder's
  /// strategies and registered types count, and the result is the same on every run.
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
