/// The values that may stand at one place of a document, in the form that ``Sampler`` works on.
///
/// A model's schema and a spec's are both read into this form. The branches are worked out when they
/// are first needed, so a schema may hold itself.
package final class SampleSchema {
  /// The key that the value stands under, which hints at a realistic text.
  let key: String
  package let takesNull: Bool
  /// Whether a value must fit only one branch, as under `oneOf`.
  let isExclusive: Bool
  /// The values that the schema's author has given.
  package let examples: [JSONValue]
  private var makeBranches: (() -> [Branch])?
  private var madeBranches: [Branch] = []

  init(
    key: String, takesNull: Bool, isExclusive: Bool, examples: [JSONValue],
    branches: @escaping () -> [Branch]
  ) {
    (self.key, self.takesNull, self.isExclusive) = (key, takesNull, isExclusive)
    (self.examples, makeBranches) = (examples, branches)
  }

  /// The alternatives besides null.
  package var branches: [Branch] {
    if let make: () -> [Branch] = makeBranches.take() { madeBranches = make() }
    return madeBranches
  }

  /// Breaks the cycles of a recursive schema.
  func release() { (makeBranches, madeBranches) = (nil, []) }
}

/// One alternative of a schema. Schemas that refer to one definition share its branches.
package final class Branch {
  package enum Shape {
    case anything
    case constants(Constants)
    case number(NumberRules)
    case text(TextRules)
    /// JSON inside a string.
    case embedded(SampleSchema)
    case array(ArrayRules)
    case object(ObjectRules)
    /// No value can be made, for this reason.
    case refused(Refusal)
  }

  /// A condition that a value is checked against after it has been made.
  package enum Rule {
    case not(SampleSchema)
    case anyOf([SampleSchema])
    case oneOf([SampleSchema])
    case condition(SampleSchema, then: SampleSchema?, else: SampleSchema?)
  }

  package let shape: Shape
  let rules: [Rule]
  /// The same object once for each way to meet its rules, such as `if` together with `then`.
  let refinements: [Branch]

  package init(_ shape: Shape, rules: [Rule] = [], refinements: [Branch] = []) {
    (self.shape, self.rules, self.refinements) = (shape, rules, refinements)
  }

  package convenience init(listing values: [JSONValue]) { self.init(.constants(Constants(values))) }

  package var object: ObjectRules? { if case .object(let rules) = shape { rules } else { nil } }
  package var array: ArrayRules? { if case .array(let rules) = shape { rules } else { nil } }

  /// Whether a value may be invalid although each of its members or elements is valid.
  var hasConditions: Bool {
    !rules.isEmpty || array?.isUnique == true || object?.limitsCount == true
  }

  package var constants: Constants? {
    if case .constants(let constants) = shape { constants } else { nil }
  }
}

extension Branch: Hashable {
  package static func == (left: Branch, right: Branch) -> Bool { left === right }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// The values of an enum, in order.
package final class Constants {
  package let values: [JSONValue]
  private lazy var all: Set<JSONValue> = Set(values)

  package init(_ values: [JSONValue]) { self.values = values }

  package func contains(_ value: JSONValue) -> Bool { all.contains(value) }
}

/// What an array may hold.
package struct ArrayRules {
  /// The first elements, if each has a schema of its own.
  package var prefix: [SampleSchema] = []
  /// The elements after those. Nil if none are made.
  package var rest: SampleSchema?
  package var leastCount: Int = 0
  package var mostCount: Int = .max
  package var isUnique: Bool = false

  package init(of rest: SampleSchema?) { self.rest = rest }

  package subscript(index: Int) -> SampleSchema? { index < prefix.count ? prefix[index] : rest }
}

/// What an object may hold.
package struct ObjectRules {
  package struct Property {
    package let key: String
    package let schema: SampleSchema
    package var isRequired: Bool = false
    /// False for a key that was made up, as a dictionary's is.
    package var isListed: Bool = true

    package init(_ key: String, _ schema: SampleSchema, isRequired: Bool, isListed: Bool = true) {
      (self.key, self.schema, self.isRequired, self.isListed) = (key, schema, isRequired, isListed)
    }
  }

  /// The keys that are not listed and that fit `keys`, with their values.
  package struct Others {
    let keys: SampleSchema
    package let values: SampleSchema

    package init(keys: SampleSchema, values: SampleSchema) {
      (self.keys, self.values) = (keys, values)
    }
  }

  package let properties: [Property]
  /// The first that takes a key counts.
  package var others: [Others] = []
  /// Whether a key that nothing describes is an error. No such key is ever made.
  package var isClosed: Bool = false
  package var forbiddenKeys: Set<String> = []
  package var leastCount: Int = 0
  package var mostCount: Int = .max
  private let indexes: [String: Int]

  package init(_ properties: [Property]) {
    self.properties = properties
    indexes = Dictionary(zip(properties.map(\.key), 0...)) { first, _ in first }
  }

  var limitsCount: Bool { leastCount > 0 || mostCount < .max }

  package subscript(listed key: String) -> Property? { indexes[key].map { properties[$0] } }

  /// The property that a key is, whether it is listed or not.
  package subscript(key: String) -> Property? {
    if let listed: Property = self[listed: key] { return listed }
    guard !forbiddenKeys.contains(key) else { return nil }
    return others.first { $0.keys.admits(JSONValue(key)) }.map {
      Property(key, $0.values, isRequired: false, isListed: false)
    }
  }
}
