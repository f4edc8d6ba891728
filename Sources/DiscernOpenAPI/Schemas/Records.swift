/// What the spec says about a property beyond its type. `Usage` and paging read it later.
struct PropertyRule {
  let isRequired: Bool
  let isNullable: Bool
  let isReadOnly: Bool
  let isWriteOnly: Bool
  let hasURLFormat: Bool
  let firstNumber: Int?
}

extension Translator {
  private static let conditions: [String] = ["then", "else", "dependentSchemas"]

  /// Nil if the object is a dictionary.
  func record(of leaf: Term, at site: Site) -> ValueType? {
    let others: [Node] = leaf.take("additionalProperties") + leaf.take("unevaluatedProperties")
    let patterns: [Node] = leaf.take("patternProperties")
    let isClosed: Bool = others.contains { $0.json == false } && patterns.isEmpty
    for atom in leaf.atoms where atom.json["properties"]?.kind == .object {
      atom.node.take("properties")
    }
    guard isClosed || leaf.atoms.contains(where: { !$0.properties.isEmpty }) else { return nil }
    var site: Site = site
    // An object is one part of JSON, and holds no files.
    if site.purpose == .part { site.purpose = .plain }
    return declare([leaf], named: reader.name(of: leaf), at: site) {
      [unowned self, site] index throws(Remark) in
      let required: Set<String> = leaf.required
      // Keys that have no property are kept all the same.
      let condition: Node? = Self.conditions.flatMap(leaf.take).first
      if let condition {
        leaf.take("if")
        notes.add(
          "skipped a condition; the keys that only it declares are in @Extras", at: condition)
      }
      for schema in others + patterns where schema.json.keys?.isEmpty == false {
        notes.add("JSONValue, since @Extras has no other type for unlisted keys", at: schema)
      }
      let hasOthers: Bool =
        !(others + patterns).isEmpty || !required.isSubset(of: leaf.propertyKeys)
      let forbidsAdditional: Bool = leaf.atoms.contains { $0.json["additionalProperties"] == false }
      var record = Record(
        hasExtras: isClosed ? condition != nil && !forbidsAdditional : hasOthers || condition != nil
      )
      sources[index].isOpen = !isClosed
      record.keepsOrder = true
      var givenNames: Set<String> = []
      for (key, schemas) in leaf.properties {
        let term: Term = try reader.term(of: schemas)
        guard !term.atoms.contains(where: { $0.json == false }) else { continue }
        let inner: Site = .member(
          key, of: index, purpose: site.purpose.isMultipart ? .part : site.purpose)
        var property = Record.Property(
          key: key, type: try type(of: term, at: inner),
          documentation: Self.documentation(of: schemas, term))
        let rule = PropertyRule(
          isRequired: required.contains(key) && !site.purpose.isPatch,
          isNullable: property.type.isOptional, isReadOnly: term.isSet("readOnly"),
          isWriteOnly: term.isSet("writeOnly"),
          hasURLFormat: ["uri", "url", "uri-reference"].contains(term.text("format")),
          firstNumber: term.firstNumber)
        for schema in schemas where !schema.namesType {
          property.name = try schema.memberName() ?? property.name
        }
        if let name: String = property.name, !givenNames.insert(name).inserted {
          throw (schemas.last { $0.json[Node.nameKey] != nil } ?? schemas[0]).refusalOfName()
        }
        if rule.isRequired, !rule.isReadOnly { property.defaultValue = term.peek("default")?.json }
        if [.string, .int, .int64, .bool].contains(property.type.unwrapped) {
          let values: [Tag]? = try reader.listedTags(of: leaf, under: key)
          if values?.count == 1 { property.constant = values?.first }
        }
        // If an optional key can only be null, its presence is its value, which only a `Patch` keeps.
        let isFlag: Bool = !rule.isRequired && term.kinds?.isEmpty == true && term.isNullable
        if (site.purpose.isPatch && rule.isNullable) || isFlag {
          property.type = .patch(property.type.unwrapped)
        } else if !rule.isRequired {
          property.type = property.type.optional
        }
        record.properties.append(property)
        sources[index].rules.append(rule)
      }
      return .record(record)
    }
  }

  /// Nil unless the first elements each have a schema of their own.
  func row(of leaf: Term, at site: Site) -> ValueType? {
    guard let elements: [Node] = leaf.tupleElements else { return nil }
    let rest: Node? = leaf.tupleRest
    let most: Int? = leaf.peek("maxItems").flatMap { Int($0.spelling) }
    _ = ["prefixItems", "items", "additionalItems", "unevaluatedItems"].map(leaf.take)
    let least: Int = leaf.peek("minItems").flatMap { Int($0.spelling) } ?? elements.count
    return declare([leaf], named: reader.name(of: leaf), at: site) {
      [unowned self] index throws(Remark) in
      var record = Record()
      record.isRow = true
      let purpose: Purpose = site.purpose == .cautious ? .cautious : .plain
      let ordinals: [String] = ["first", "second", "third", "fourth", "fifth"]
      var keys = UniqueNames()
      for (position, schema) in elements.enumerated() {
        let key: String = keys.claim(firstOf: [
          schema.text("title") ?? ordinals.dropFirst(position).first ?? "element\(position + 1)"
        ])
        let type: ValueType = try type(of: [schema], at: .member(key, of: index, purpose: purpose))
        var property = Record.Property(
          key: key, type: position < least ? type : type.optional,
          documentation: schema.text("description"))
        property.writesNull = position < least && type.isOptional
        record.properties.append(property)
      }
      guard rest?.json != false, most ?? .max > elements.count else { return .record(record) }
      let further: ValueType =
        if let rest, rest.json != true {
          try type(of: [rest], at: .member("element", of: index, purpose: purpose))
        } else {
          .json
        }
      record.endsInRest = true
      record.properties.append(
        Record.Property(
          key: keys.claim(firstOf: ["rest"]), type: .array(further),
          documentation: "The elements after the others."))
      return .record(record)
    }
  }

  // MARK: - Comments

  /// What is said where a value is used, then its bounds. A named type has its own comment.
  static func documentation(of schemas: [Node], _ term: Term) -> String? {
    let inline: [JSONValue] = schemas.reversed().flatMap { schema in
      [schema.json]
        + ["allOf", "anyOf", "oneOf"].flatMap { schema.json[$0]?.array?.prefix(2) ?? [] }
    }
    let facts: [String] = [
      "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "minLength", "maxLength",
      "minItems", "maxItems", "pattern", "default",
    ]
    .compactMap { keyword in
      term.peek(keyword).flatMap {
        $0.json.kind == .object || $0.json.isNull ? nil : "\(keyword) `\($0.spelling)`"
      }
    }
    let paragraphs: [String?] = [
      inline.lazy.compactMap { $0["description"]?.string }.first,
      facts.isEmpty ? nil : "The spec gives: \(facts.joined(separator: ", ")).",
      term.isSet("readOnly") ? "Only the server sends it." : nil,
      term.isSet("writeOnly") ? "The server never sends it." : nil,
      inline.contains { $0["deprecated"]?.bool == true } ? deprecation : nil,
    ]
    return paragraphs.joinedAsParagraphs
  }

  /// This is a comment and not `@available`, which would cause warnings in the generated code itself.
  static let deprecation: String = "- Warning: Deprecated."
}

extension [String?] {
  var joinedAsParagraphs: String? {
    let all: [String] = compactMap { $0?.trimmingCharacters(in: .whitespacesAndNewlines) }.filter {
      !$0.isEmpty
    }
    return all.isEmpty ? nil : all.joined(separator: "\n\n")
  }
}
