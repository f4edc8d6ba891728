extension DiscernDecoder {
  /// A value of `type` that looks like real data, for a preview or a test.
  ///
  ///     let order = try DiscernDecoder().sample(of: Order.self)
  ///
  /// Its optionals and collections are filled in, up to four levels deep. It passes the model's
  /// checks and `validate()`, and it is the same on every run.
  ///
  /// - Throws: ``SchemaError`` if the type has no schema, or if it refuses every sample.
  public func sample<Value: Decodable>(of type: Value.Type) throws -> Value {
    var samples = SampleSet<Value>(using: self)
    return try samples.first()
  }

  /// Values of `type` that together show every case of every union, and every optional both set and
  /// nil.
  ///
  ///     for order in try DiscernDecoder().samples(of: Order.self) { render(order) }
  ///
  /// Their number grows with the sum of the choices, not with their product. A variation that the
  /// model's `validate()` refuses is left out.
  ///
  /// - Throws: ``SchemaError`` if a type has no schema, or if it refuses every sample.
  public func samples<Value: Decodable>(of type: Value.Type) throws -> [Value] {
    var samples = SampleSet<Value>(using: self)
    return try samples.all()
  }
}

extension JSONDecoder {
  /// Small documents that a type may decode from. There are none if it has no schema.
  package func smallestDocuments(of type: Any.Type) -> [JSONValue] {
    let schemas = ModelSchemas(TypeCatalog(decoder: asDiscernDecoder, dialect: .standard))
    defer { withExtendedLifetime(schemas) {} }
    let schema: SampleSchema = schemas.schema(of: type)
    return [0, 2].compactMap { try? schemas.sampler.smallest(of: schema, variant: $0) }
  }
}
