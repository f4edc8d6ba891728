/// Gives the smallest values of types to an `init(from:)` that is being recorded.
struct SampleSource {
  /// The scalars of the two differ.
  enum Variant: CaseIterable { case first, second }

  let catalog: TypeCatalog
  private let variant: Variant

  init(_ variant: Variant, in catalog: TypeCatalog) {
    self.variant = variant
    self.catalog = catalog
  }

  func json(of type: Any.Type) throws(Refusal) -> JSONValue {
    // What is known of a type changes while it is recorded, so nothing is kept between calls.
    let schemas = ModelSchemas(catalog, needsChecks: false)
    defer { withExtendedLifetime(schemas) {} }
    return try schemas.sampler.smallest(
      of: schemas.schema(of: type), variant: variant == .first ? Sampler.blank : 1)
  }

  func value<Value: Decodable>(of type: Value.Type) throws(Refusal) -> Value {
    let json: JSONValue = try json(of: type)
    // A snapshot is decoded without checks and `validate()`, which a sample need not pass.
    var decoder = PartialDecoder<Value>(using: catalog.decoder)
    let reason: String
    do {
      try decoder.append(json.description + " ")
      if let value: Value = try decoder.current() { return value }
      reason = "it is incomplete"
    } catch {
      reason = DecodingFailure(error, in: decoder.data).reason
    }
    throw Refusal(
      "a plain struct is seen into by decoding samples, and \(json.description.shortenedForMessage()) "
        + "is no \(type) (\(reason)); make the struct a @Record")
  }
}
