/// One key of an object.
struct Property {
  let key: String
  var schema: Schema
  var isRequired: Bool

  init(_ key: String, _ schema: Schema, isRequired: Bool = true) {
    (self.key, self.schema, self.isRequired) = (key, schema, isRequired)
  }

  var step: String { JSONPath.step(key: key) }
}

/// An object, with its properties in order.
struct Object {
  /// What becomes of the keys that are not listed. Only `values` lets a document have any.
  enum Rest {
    case ignored
    /// Other readers of the object may list more keys, but not take any key.
    case closed
    case rejected
    /// `keys` is a schema of strings, and `owner` the `@Extras` property that keeps the values.
    case values(Schema, keys: Schema? = nil, owner: String? = nil)
  }

  private(set) var properties: [Property] = []
  private var indexes: [String: Int] = [:]
  var rest: Rest
  /// Keys that mean something to the decoder, and so may not be among the rest.
  var reservedKeys: [String]
  /// Whether leaving keys out is what the object is for.
  var isDictionary: Bool = false
  /// Whether it is the sum of several readers' objects.
  var isJoined: Bool = false

  init(_ properties: [Property] = [], rest: Rest = .ignored, reserving keys: [String] = []) {
    self.rest = rest
    reservedKeys = keys
    for property in properties { add(property) }
  }

  subscript(key: String) -> Property? { indexes[key].map { properties[$0] } }

  /// Sets a property in its place, or adds it.
  mutating func put(_ property: Property) {
    if let index: Int = indexes[property.key] {
      properties[index] = property
    } else {
      indexes[property.key] = properties.count
      properties.append(property)
    }
  }

  /// Adds a reader of a key, which may have another already.
  mutating func add(_ property: Property) {
    guard let known: Property = self[property.key] else { return put(property) }
    let parts: [Part] = [Part(known.schema, .apart), Part(property.schema, .apart)]
    put(
      Property(
        property.key,
        Schema(
          .joined(parts), documentation: known.schema.documentation ?? property.schema.documentation
        ),
        isRequired: known.isRequired || property.isRequired))
  }
}

/// An array whose elements each have a meaning of their own.
struct Tuple {
  /// One that is nil is read by nobody.
  var elements: [Schema?]
  /// How many must be there.
  var required: Int
  /// Whether more elements would be ignored, and not an error.
  var isOpen: Bool

  init(_ elements: [Schema?], required: Int, isOpen: Bool = false) {
    (self.elements, self.required, self.isOpen) = (elements, required, isOpen)
  }
}

extension Schema {
  /// An object that has a value at a path of wire names.
  static func object(holding value: Schema, at path: [_PathStep], isRequired: Bool = true) -> Schema
  {
    path.reversed().reduce(value) { inner, step in
      switch step {
      case .key(let key):
        return Schema(.object(Object([Property(key, inner, isRequired: isRequired)])))
      case .index(let index):
        guard (0..<TypeCatalog.mostAlternatives).contains(index) else {
          return Schema(refusing: "a path has the index \(index), which is too high for a schema")
        }
        // Null is written for an element that is missing before another.
        let elements: [Schema?] =
          Array(repeating: nil, count: index) + [isRequired ? inner : inner.orNull]
        return Schema(.tuple(Tuple(elements, required: isRequired ? index + 1 : 0, isOpen: true)))
      }
    }
  }
}
