/// What a value may look like, in no dialect yet.
struct Schema {
  indirect enum Shape {
    case anything, null, boolean, integer, number
    case string(format: String? = nil)
    case base64
    /// One of these scalars.
    case constants([JSONValue])
    case array(Schema, isSet: Bool = false)
    case tuple(Tuple)
    case object(Object)
    case choice([Schema])
    /// JSON inside a string.
    case embedded(Schema)
    /// A type that may be used again, or inside itself. The catalog has its definition.
    case named(NamedType)
    /// The schema of a `SchemaProviding` type.
    case provided(JSONValue, by: NamedType)

    // The shapes below need the definitions of other types, so `unfolded` works them out later.

    /// One value that several readers share.
    case joined([Part])
    /// An object that may be missing from the one that it is flattened into.
    case flattenedOptional(Schema)
    /// A value that has another form where it shares an object.
    case sharing(alone: Schema, shared: Schema)
    case withoutNull(Schema)
    case refused(Refusal)
  }

  var shape: Shape
  /// A doc comment. That of a property takes the place of its type's.
  var documentation: String?
  /// Sentences that the description has in any case.
  var notes: [String] = []
  var constraints: [Constraint] = []
  /// A realistic value for a sample, if the number has a meaning such as a date.
  var typicalNumber: Int64?

  init(_ shape: Shape, documentation: String? = nil, note: String? = nil) {
    self.shape = shape
    self.documentation = documentation
    notes = note.map { [$0] } ?? []
  }

  init(refusing reason: String) { self.init(.refused(Refusal(reason))) }

  /// The schema that only `value` fits.
  init(exactly value: JSONValue) {
    if let members: [(key: String, value: JSONValue)] = value.members {
      self.init(.object(Object(members.map { Property($0.key, Schema(exactly: $0.value)) })))
    } else if let elements: [JSONValue] = value.array {
      self.init(.tuple(Tuple(elements.map(Schema.init(exactly:)), required: elements.count)))
    } else {
      self.init(value.isNull ? .null : .constants([value]))
    }
  }

  /// The schema that only these values fit.
  init(listing values: [JSONValue]) {
    let areScalars: Bool = values.allSatisfy { $0.kind != .object && $0.kind != .array }
    self.init(areScalars ? .constants(values) : .choice(values.map(Schema.init(exactly:))))
  }

  var isNull: Bool { if case .null = shape { true } else { false } }

  var orNull: Schema { Schema(.choice([self, Schema(.null)])) }

  /// The alternatives of a choice, or else the schema itself.
  var alternatives: [Schema] { if case .choice(let all) = shape { all } else { [self] } }

  /// This schema with the words and the constraints of one that stood for it.
  func standing(for outer: Schema) -> Schema {
    var schema: Schema = constrained(by: outer.constraints)
    schema.documentation = outer.documentation ?? documentation
    schema.notes += outer.notes
    return schema
  }

  /// Constraints go to the value inside an optional or a string of JSON.
  func constrained(by added: [Constraint]) -> Schema {
    guard !added.isEmpty else { return self }
    var schema: Schema = self
    switch shape {
    case .null, .constants: break
    case .choice(let all): schema.shape = .choice(all.map { $0.constrained(by: added) })
    case .embedded(let inner): schema.shape = .embedded(inner.constrained(by: added))
    default: schema.constraints += added.filter { !constraints.contains($0) }
    }
    return schema
  }
}

/// A Swift type as a key.
struct NamedType: Hashable, CustomStringConvertible {
  let type: Any.Type

  init(_ type: Any.Type) { self.type = type }

  var description: String { "\(protocolValues(type).map { $0.extractor as Any.Type } ?? type)" }

  static func == (one: NamedType, other: NamedType) -> Bool { one.type == other.type }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(type)) }
}

/// One of the readers of a shared value.
struct Part {
  /// Which keys are hidden from a reader that takes all others, such as a dictionary.
  enum Turn {
    /// Its keys are hidden from every other part: they are a record's own, or a tag.
    case first
    /// Its keys are hidden from the parts behind it.
    case inOrder
    /// It sees all keys, and the others see its own.
    case apart
  }

  let schema: Schema
  let turn: Turn

  init(_ schema: Schema, _ turn: Turn) { (self.schema, self.turn) = (schema, turn) }
}
