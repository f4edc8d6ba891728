/// Reads the schemas of models into the form that a ``Sampler`` works on.
final class ModelSchemas {
  private struct Key: Hashable {
    let type: NamedType
    let constraints: String
  }

  let sampler: Sampler = Sampler(triesEdges: false)
  private let catalog: TypeCatalog
  private let needsChecks: Bool
  private var named: [Key: [Branch]] = [:]

  /// - Parameter needsChecks: False if any string will do where none is found that passes its checks.
  init(_ catalog: TypeCatalog, needsChecks: Bool = true) {
    (self.catalog, self.needsChecks) = (catalog, needsChecks)
  }

  func schema(of type: Any.Type) -> SampleSchema { schema(for: catalog.schema(of: type)) }

  /// An optional is not opened to give null, since its type may be one that is being worked out.
  private func schema(for schema: Schema, key: String = "") -> SampleSchema {
    sampler.schema(key: key, takesNull: schema.alternatives.contains(where: \.isNull)) {
      [unowned self] in
      schema.alternatives.filter { !$0.isNull }.flatMap { branches(of: $0, key: key) }
    }
  }

  private func branches(of schema: Schema, key: String) -> [Branch] {
    do {
      return try catalog.descending { () throws(Refusal) in
        guard case .named(let type) = schema.shape else { return try opened(schema, key: key) }
        let name = Key(type: type, constraints: "\(schema.constraints)")
        if let known: [Branch] = named[name] { return known }
        var all: [Branch] = []
        if case .provided(let json, _) = try catalog.definition(of: type).shape,
          let examples: [JSONValue] = json["examples"]?.array ?? json["default"].map({ [$0] }),
          !examples.isEmpty
        {
          all = [Branch(listing: examples)]
        } else {
          all = try opened(schema, key: key)
        }
        named[name] = all
        return all
      }
    } catch {
      return [Branch(.refused(error))]
    }
  }

  private func opened(_ schema: Schema, key: String) throws(Refusal) -> [Branch] {
    let schema: Schema = try catalog.opened(schema)
    var (least, most): (Int, Int) = (0, .max)
    var patterns: [String] = []
    for constraint in schema.constraints {
      switch constraint {
      case .length(let interval), .count(let interval):
        least = max(least, interval.wholeBounds.lower?.int ?? 0)
        most = min(most, interval.wholeBounds.upper?.int ?? .max)
      case .pattern(let pattern): patterns.append(pattern)
      case .range: break
      }
    }
    let shape: Branch.Shape
    switch schema.shape {
    case .choice(let all): return Self.distinct(all).flatMap { branches(of: $0, key: key) }
    case .null: return [Branch(listing: [.null])]
    case .boolean: return [Branch(listing: [false, true])]
    case .constants(let values): return [Branch(listing: values)]
    case .integer, .number: shape = .number(numbers(of: schema))
    case .string(let format):
      let rules = TextRules(
        format: format, patterns: patterns, leastLength: least, mostLength: most)
      shape = .text(
        needsChecks || rules.text(for: key, variant: 0) != nil ? rules : TextRules(format: format))
    case .base64: shape = .text(TextRules(format: "byte"))
    case .embedded(let content): shape = .embedded(self.schema(for: content, key: key))
    case .array(let element, let isSet):
      var rules = ArrayRules(of: self.schema(for: element, key: key))
      (rules.leastCount, rules.mostCount, rules.isUnique) = (least, most, isSet)
      shape = .array(rules)
    case .tuple(let tuple):
      var rules = ArrayRules(of: nil)
      rules.prefix = tuple.elements.map { self.schema(for: $0 ?? Schema(.null)) }
      (rules.leastCount, rules.mostCount) = (tuple.required, tuple.elements.count)
      shape = .array(rules)
    case .object(let object):
      var rules: ObjectRules = rules(of: object, key: key)
      (rules.leastCount, rules.mostCount) = (least, most)
      shape = .object(rules)
    default: shape = .anything
    }
    return [Branch(shape)]
  }

  private func numbers(of schema: Schema) -> NumberRules {
    let isWhole: Bool = if case .integer = schema.shape { true } else { false }
    var rules = NumberRules(isWhole: isWhole)
    rules.typical = schema.typicalNumber
    for case .range(let interval) in schema.constraints {
      let (lower, upper, isOpen): Interval.Bounds = interval.bounds
      if let lower { rules.lower.append(.init(lower, isExclusive: isOpen.lower)) }
      if let upper { rules.upper.append(.init(upper, isExclusive: isOpen.upper)) }
    }
    return rules
  }

  private func rules(of object: Object, key: String) -> ObjectRules {
    var rules = ObjectRules(
      object.properties.map {
        .init($0.key, schema(for: $0.schema, key: $0.key), isRequired: $0.isRequired)
      })
    rules.forbiddenKeys = Set(object.reservedKeys)
    if case .values(let values, let keys, _) = object.rest {
      rules.others = [
        .init(
          keys: keys.map { schema(for: $0, key: "key") } ?? sampler.anyKey,
          values: schema(for: values, key: key))
      ]
    }
    return rules
  }

  /// Flattened unions and optionals make every combination an object of its own. This keeps those that
  /// show something new: a key, a tag, or the lack of a key.
  private static func distinct(_ alternatives: [Schema]) -> [Schema] {
    let objects: [Object] = alternatives.compactMap {
      if case .object(let object) = $0.shape, object.isJoined { object } else { nil }
    }
    guard objects.count == alternatives.count else { return alternatives }
    let keys = Set(objects.flatMap { $0.properties.map(\.key) })
    var shown: Set<[String]> = []
    return zip(alternatives, objects).filter { _, object in
      let count: Int = shown.count
      for key in keys { shown.insert([key, object[key].map { summary(of: $0.schema) } ?? ""]) }
      return shown.count > count || keys.isEmpty
    }
    .map(\.0)
  }

  /// What tells the schemas apart that one key has in several cases.
  private static func summary(of schema: Schema) -> String {
    switch schema.shape {
    case .constants(let values): "\(values)"
    case .named(let type): "\(ObjectIdentifier(type.type))"
    case .choice(let all): "\(all.map(summary))"
    case .array(let element, _): "[\(summary(of: element))]"
    case .object(let object): "\(object.properties.map { [$0.key, summary(of: $0.schema)] })"
    default: "\(schema.shape)"
    }
  }
}
