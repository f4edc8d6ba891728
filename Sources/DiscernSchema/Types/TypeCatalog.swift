/// Gives the schema of any type, as one decoder reads it.
///
/// A type that has no schema gets a refusal in its place, which is an error only where the type is
/// used, and so can name that place.
final class TypeCatalog {
  static let mostAlternatives: Int = 10_000
  /// How deep types may stand in one object or in one sample.
  private static let mostDepth: Int = 256

  let decoder: DiscernDecoder
  let dialect: SchemaDialect
  private var definitions: [NamedType: Schema] = [:]
  private var inProgress: Set<NamedType> = []
  private var depth: Int = 0

  init(decoder: DiscernDecoder, dialect: SchemaDialect) {
    self.decoder = decoder
    self.dialect = dialect
  }

  /// The schema of a type, in which models are only named.
  ///
  /// `dates` is the format of a wrapper around it, and `member` stands for `ProtocolValue`.
  func schema(of type: Any.Type, dates: _WrapperEffect? = nil, member: Schema? = nil) -> Schema {
    func inner(_ type: Any.Type) -> Schema { schema(of: type, dates: dates, member: member) }
    if let member, type == ProtocolValue.self { return member }
    if type is any SchemaProviding.Type { return Schema(.named(NamedType(type))) }
    if let scalar: Schema = scalar(type, dates: dates) { return scalar }
    switch _Description(of: type) {
    case .optional(let wrapped): return inner(wrapped).orNull
    case .array(let element):
      return Schema(.array(inner(element), isSet: type is any SetAlgebra.Type))
    case .dictionary(let key, let value): return dictionary(key: key, values: inner(value))
    case .wrapper(.embedded, let wrapped): return embedded(wrapped, dates: dates)
    case .wrapper(.lossy, let wrapped), .wrapper(.boxed, let wrapped): return inner(wrapped)
    case .wrapper(.lenient, let wrapped):
      // It would take the default strategy's seconds since 2001 for Unix seconds.
      guard case .deferredToDate = decoder.dateDecodingStrategy else { return inner(wrapped) }
      return schema(of: wrapped, dates: dates ?? .iso8601, member: member)
    case .wrapper(let format, let wrapped): return schema(of: wrapped, dates: format)
    case .protocolValues: return polymorph(type)
    case .anyValue: return Schema(.anything)
    default: return Schema(.named(NamedType(type)))
    }
  }

  /// The null of an optional stands outside the string.
  private func embedded(_ type: Any.Type, dates: _WrapperEffect?) -> Schema {
    let content: Schema = schema(of: type, dates: dates)
    guard _Description(of: type).takesNull else { return Schema(.embedded(content)) }
    return Schema(.embedded(content.alternatives[0])).orNull
  }

  func definition(of named: NamedType) throws(Refusal) -> Schema {
    if let known: Schema = definitions[named] { return known }
    guard inProgress.insert(named).inserted else {
      throw Refusal("\(named) cannot be decoded without a value of itself", isCircular: true)
    }
    defer { inProgress.remove(named) }
    let schema: Schema
    if let provider = named.type as? any SchemaProviding.Type {
      schema = try Schema(provided: provider.schema, by: named)
    } else if let polymorph: any ProtocolValues.Type = protocolValues(named.type) {
      schema = try members(of: polymorph)
    } else {
      switch _Description(of: named.type) {
      case .record(let record): schema = self.schema(of: record)
      case .union(let union): schema = self.schema(of: union, named: named)
      default: schema = try plainDefinition(of: named.type)
      }
    }
    definitions[named] = schema
    return schema
  }

  /// Runs a step of a recursion that a type's own shape does not end.
  func descending<Result>(_ step: () throws(Refusal) -> Result) throws(Refusal) -> Result {
    guard !isStackLow else { throw .stackExhausted }
    guard depth < Self.mostDepth else {
      throw Refusal(
        "a type here is a part of its own object or value, or is nested more than \(Self.mostDepth) deep"
      )
    }
    depth += 1
    defer { depth -= 1 }
    return try step()
  }

  /// The key that the decoder's strategy turns into `name`.
  func wireName(for name: String) throws(Refusal) -> String {
    switch decoder.keyDecodingStrategy {
    case .useDefaultKeys: return name
    case .convertFromSnakeCase:
      let spellings: [String] = [KeyCase.toSnakeCase(name), name]
      if let key: String = spellings.first(where: { KeyCase.fromSnakeCase($0) == name }) {
        return key
      }
      throw Refusal(".convertFromSnakeCase turns no key into this name; give the exact key")
    default:
      throw Refusal(
        "a custom key strategy cannot be run backwards; give exact keys with 'names:' or @WireKey")
    }
  }

  /// What `json` decodes as, if it does so with no repair.
  func probe<Value: Decodable>(_ type: Value.Type, with json: JSONValue) -> Value? {
    // An error is the answer: the decoder does not take this form.
    let result = try? decoder.decodeWithReport(type, from: Data(json.description.utf8))
    return result?.issues.isEmpty == true ? result?.value : nil
  }

  /// What an encoder with the decoder's keys writes for a value, or else the value's raw value.
  func json(of value: Any) throws(Refusal) -> JSONValue {
    guard let encodable = value as? any Encodable else {
      if let raw = value as? any RawRepresentable { return try json(of: raw.rawValue) }
      throw Refusal("\(type(of: value)) must be Encodable for a schema to list its values")
    }
    let encoder = DiscernEncoder()
    if case .convertFromSnakeCase = decoder.keyDecodingStrategy {
      encoder.keyEncodingStrategy = .convertToSnakeCase
    }
    do {
      return try JSONValue(encoding: encodable, using: encoder)
    } catch {
      throw Refusal("a value of \(type(of: value)) cannot be written: \(error)")
    }
  }
}
