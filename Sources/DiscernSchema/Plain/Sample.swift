/// Makes the smallest value that fits a schema, for an `init(from:)` that is being recorded.
struct Sample {
  /// The scalars of the two differ.
  enum Variant: Int, CaseIterable { case first, second }

  private static let formats: [String: String] = [
    "date-time": "2025-03-01T12:00:00Z", "date": "2025-03-01", "time": "12:00:00Z",
    "duration": "P1D", "uri": "https://example.com/", "email": "name@example.com",
    "hostname": "example.com", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1",
    "uuid": "00000000-0000-4000-8000-000000000000",
  ]
  /// No sample is longer, whatever a bound asks.
  static let longest: Int = 1_000

  let catalog: TypeCatalog
  private let variant: Variant
  /// The types that the value being made stands in.
  private var around: Set<NamedType> = []

  init(_ variant: Variant, in catalog: TypeCatalog) {
    self.variant = variant
    self.catalog = catalog
  }

  func value<Value: Decodable>(of type: Value.Type) throws(Refusal) -> Value {
    let json: JSONValue = try json(of: catalog.schema(of: type))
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

  func json(of schema: Schema) throws(Refusal) -> JSONValue {
    var inner: Sample = self
    if case .named(let type) = schema.shape {
      guard inner.around.insert(type).inserted else {
        throw Refusal("\(type) cannot be decoded without a value of itself", isCircular: true)
      }
      if case .provided(let provided, _) = try catalog.definition(of: type).shape,
        let example: JSONValue = provided["examples"]?[0] ?? provided["default"]
      {
        return example
      }
    }
    return try catalog.descending { () throws(Refusal) in
      try inner.json(ofOpened: catalog.opened(schema))
    }
  }

  private func json(ofOpened schema: Schema) throws(Refusal) -> JSONValue {
    switch schema.shape {
    case .boolean: return JSONValue(variant == .second)
    case .integer, .number: return schema.bound ?? JSONValue(variant.rawValue)
    case .string(let format):
      return JSONValue(format.flatMap { Self.formats[$0] } ?? text(of: schema))
    case .base64: return ""
    case .constants(let values): return (variant == .first ? values.first : values.last) ?? .null
    case .embedded(let content): return JSONValue(try json(of: content).description)
    case .choice(let all): return try json(ofAny: all)
    case .array(let element, _):
      guard schema.leastCount > 0 else { return [] }
      return JSONValue(Array(repeating: try json(of: element), count: schema.leastCount))
    case .tuple(let tuple):
      return JSONValue(
        try tuple.elements.prefix(max(tuple.required, 0)).map { element throws(Refusal) in
          try json(of: element ?? Schema(.null))
        })
    case .object(let object):
      var members: JSONValue = [:]
      for property in object.properties where property.isRequired {
        do { members[property.key] = try json(of: property.schema) } catch {
          throw error.behind(property.step)
        }
      }
      return members
    default: return .null
    }
  }

  private func json(ofAny alternatives: [Schema]) throws(Refusal) -> JSONValue {
    if alternatives.contains(where: \.isNull) { return .null }
    var refusal: Refusal?
    for alternative in alternatives {
      do { return try json(of: alternative) } catch { refusal = refusal ?? error }
    }
    throw refusal ?? Refusal("no value fits")
  }

  private func text(of schema: Schema) -> String {
    for case .pattern(let pattern) in schema.constraints { return Self.text(matching: pattern) }
    return String(repeating: "a", count: max(schema.leastCount, variant.rawValue))
  }
}

extension Schema {
  /// A number at one end of the allowed range.
  fileprivate var bound: JSONValue? {
    for case .range(let interval) in constraints {
      if let lower: Double = interval.lower.flatMap(Double.init), lower.isFinite {
        return JSONValue(interval.includesLower ? lower : lower + 1)
      }
      if let upper: Double = interval.upper.flatMap(Double.init) {
        return JSONValue(interval.includesUpper ? upper : upper - 1)
      }
    }
    return nil
  }

  /// The fewest elements or characters.
  fileprivate var leastCount: Int {
    let counts: [Int] = constraints.compactMap {
      switch $0 {
      case .length(let interval), .count(let interval): interval.lower.flatMap { Int($0) }
      default: nil
      }
    }
    return min(max(counts.max() ?? 0, 0), Sample.longest)
  }
}
