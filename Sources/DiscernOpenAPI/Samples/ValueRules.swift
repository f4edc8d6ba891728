import DiscernSchema

/// The constraints of strings and numbers. Where several schemas have one, all hold.
extension Term {
  /// A keyword's values in all atoms.
  func all(_ keyword: String) -> [Node] { atoms.compactMap { $0.node.peek(keyword) } }

  /// The narrowest of the ranges that two keywords such as `minItems` and `maxItems` give.
  func counts(of noun: String) -> (least: Int?, most: Int) {
    func counts(_ keyword: String) -> [Int] {
      all(keyword + noun).compactMap { Double($0.spelling) }.filter { $0 >= 0 }.map {
        Int(exactly: $0.rounded()) ?? .max
      }
    }
    return (counts("min").max(), counts("max").min() ?? .max)
  }

  var textRules: TextRules {
    let (least, most): (Int?, Int) = counts(of: "Length")
    let isBase64: Bool = text("contentEncoding")?.lowercased() == "base64"
    return TextRules(
      format: isBase64 ? "byte" : text("format")?.lowercased(),
      patterns: all("pattern").compactMap(\.json.string), leastLength: least ?? 0, mostLength: most)
  }

  func numberRules(isWhole: Bool) -> NumberRules {
    var rules = NumberRules(isWhole: isWhole, format: text("format")?.lowercased())
    rules.lower += bounds("minimum", "exclusiveMinimum")
    rules.upper += bounds("maximum", "exclusiveMaximum")
    rules.multiples = all("multipleOf").compactMap(Self.number)
    return rules
  }

  /// In OpenAPI 3.0 the exclusive keyword is a flag on the other one.
  private func bounds(_ inclusive: String, _ exclusive: String) -> [NumberRules.Bound] {
    atoms.flatMap { atom in
      [
        atom.node.peek(inclusive).flatMap(Self.number).map {
          NumberRules.Bound($0, isExclusive: atom.json[exclusive] == true)
        },
        atom.node.peek(exclusive).flatMap(Self.number).map {
          NumberRules.Bound($0, isExclusive: true)
        },
      ].compactMap { $0 }
    }
  }

  private static func number(_ node: Node) -> JSONValue? {
    let json = JSONValue(number: node.json.numberText ?? node.spelling)
    let exact: Decimal? = json?.decimal.flatMap { roundedBounds[$0.description] }
    return exact.flatMap { JSONValue(number: $0.description) } ?? json
  }
}

/// The constraints of arrays and objects.
extension SpecSchemas {
  func arrayRules(of term: Term, key: String) throws(Remark) -> ArrayRules {
    let (least, most): (Int?, Int) = term.counts(of: "Items")
    let tuple: [Node] = term.tupleElements ?? []
    let rest: [Node] =
      tuple.isEmpty
      ? term.all("items").map { $0.peek(at: 0) ?? $0 }.filter { $0.json.kind != .array }
      : [term.tupleRest].compactMap { $0 }
    var rules = ArrayRules(of: schema(of: rest, key: key))
    rules.prefix = tuple.map { schema(of: [$0], key: $0.json["title"]?.string ?? key) }
    (rules.leastCount, rules.mostCount) = (least ?? min(tuple.count, most), most)
    rules.isUnique = term.isSet("uniqueItems")
    if rest.contains(where: { $0.json == false }) { rules.mostCount = min(most, tuple.count) }
    if tuple.isEmpty, let wanted: Node = term.peek("contains") {
      let count: Int = min(term.counts(of: "Contains").least ?? 1, 1_000)
      rules.prefix = Array(repeating: schema(of: rest + [wanted], key: key), count: count)
      rules.leastCount = max(rules.leastCount, count)
    }
    return rules
  }

  func objectRules(of term: Term, declaredBy declaring: Term, tags: [ForcedTag], key: String)
    throws(Remark) -> ObjectRules
  {
    let others: [Node] = term.all("additionalProperties") + term.all("unevaluatedProperties")
    let described: [Node] = others.filter { $0.json.keys?.isEmpty == false }
    let patterns: [Node] = term.all("patternProperties").flatMap(\.peekedChildren)
    let names: Term = try reader.term(of: term.all("propertyNames"))
    let required: Set<String> = term.required
    var forbidden: Set<String> = []
    var properties: [ObjectRules.Property] = try tags.filter { !$0.values.isEmpty }.map {
      tag throws(Remark) in
      let values: SampleSchema = sampler.schema { [Branch(listing: tag.values)] }
      return .init(tag.key, values, isRequired: tag.isRequired || required.contains(tag.key))
    }
    let listed: [(key: String, schemas: [Node])] = declaring.properties
    let implied: [String] =
      term.atoms.flatMap(\.required) + (names.constants?.compactMap(\.value.string) ?? [])
    for (name, nodes) in (listed + implied.map { ($0, described) }).uniqued(by: \.key) {
      guard !nodes.contains(where: { $0.json == false }),
        tags.first(where: { $0.key == name })?.values.isEmpty != true
      else {
        forbidden.insert(name)
        continue
      }
      guard !tags.contains(where: { $0.key == name }) else { continue }
      let isRequired: Bool = required.contains(name) && !isLeftOutOfResponses(nodes)
      properties.append(.init(name, schema(of: nodes, key: name), isRequired: isRequired))
    }
    var rules = ObjectRules(properties)
    let (least, most): (Int?, Int) = term.counts(of: "Properties")
    (rules.leastCount, rules.mostCount, rules.forbiddenKeys) = (least ?? 0, most, forbidden)
    rules.isClosed = others.contains { $0.json == false } || names.constants != nil
    func keys(_ text: TextRules) -> SampleSchema {
      sampler.schema(key: "key") { [Branch(.text(text))] }
    }
    rules.others = patterns.filter { $0.json != false }.map {
      .init(keys: keys(TextRules(patterns: [$0.key])), values: schema(of: [$0], key: key))
    }
    // Beside listed keys, others count only if the spec says what they hold.
    let isDictionary: Bool = listed.isEmpty && tags.isEmpty && patterns.isEmpty
    if !rules.isClosed, isDictionary || !described.isEmpty || rules.leastCount > properties.count {
      rules.others.append(
        .init(keys: keys(names.textRules), values: schema(of: described, key: key)))
    }
    return rules
  }

  /// Whether a property is `writeOnly` and is part of a response. The second test searches the whole spec.
  private func isLeftOutOfResponses(_ nodes: [Node]) -> Bool {
    // If the property's schema cannot be read, `schema(of:)` gives the reason.
    (try? reader.term(of: nodes))?.isSet("writeOnly") == true
      && nodes.contains(where: received.contains)
  }
}
