extension Translator {
  /// Nil if the object is a dictionary.
  func record(of leaf: Term, at site: Site) -> ValueType? {
    let others: [JSONValue] = leaf.atoms.compactMap { $0.json["additionalProperties"] }
    let isClosed: Bool = others.contains(false) && leaf.last("patternProperties") == nil
    let hasProperties: Bool = leaf.atoms.contains { $0.json["properties"]?.keys?.isEmpty == false }
    guard hasProperties || isClosed else { return nil }
    return declare([leaf], named: reader.name(of: leaf), at: site) {
      [unowned self] index throws(Remark) in
      let required: Set<String> = leaf.required
      // Keys that have no property are kept all the same.
      let conditional: Node? = ["then", "else", "dependentSchemas"].lazy.compactMap(leaf.last).first
      if let conditional {
        note("skipped a condition; the keys that only it declares are in @Extras", at: conditional)
      }
      let hasOthers: Bool =
        !others.isEmpty || leaf.last("patternProperties") ?? conditional != nil
        || leaf.last("unevaluatedProperties")?.json ?? false != false
        || !required.isSubset(of: leaf.propertyKeys)
      var record = Record(hasExtras: !isClosed && hasOthers)
      for (key, schemas) in leaf.properties {
        let term: Term = try reader.term(of: schemas)
        guard !term.atoms.contains(where: { $0.json == false }) else { continue }
        let isRequired: Bool = required.contains(key)
        if isRequired, term.isSet("readOnly") || term.isSet("writeOnly") {
          oneSided.append((index, record.properties.count, term.isSet("readOnly")))
        }
        var inner = Site(
          owner: .declaration(index), words: Words(naming: key, filler: "value"),
          purpose: site.purpose)
        // An object is one part of JSON, and holds no files.
        if site.purpose == .multipart, term.kinds == [.object] { inner.purpose = .plain }
        let property: Record.Property = try property(
          key, term, schemas: schemas, isRequired: isRequired, at: inner)
        if isRequired, property.type.isOptional, site.purpose != .cautious, !term.isSet("readOnly")
        {
          nullable.append((index, record.properties.count))
        }
        record.properties.append(property)
      }
      return .record(record)
    }
  }

  private func property(
    _ key: String, _ term: Term, schemas: [Node], isRequired: Bool, at site: Site
  ) throws(Remark) -> Record.Property {
    var property = Record.Property(
      key: key, type: try type(of: term, at: site),
      documentation: Self.documentation(of: schemas, term))
    if isRequired, !property.type.isOptional, let constants = term.constants, constants.count == 1,
      [.string, .int, .int64, .bool].contains(property.type)
    {
      property.constant = constants[0].value.tag
    }
    if site.purpose == .patch, !isRequired, property.type.isOptional {
      property.type = .patch(property.type.unwrapped)
    } else if !isRequired || (site.purpose == .cautious && property.constant == nil) {
      property.type = property.type.optional
    }
    return property
  }

  /// Nil unless the elements each have a schema, and no others may follow.
  func row(of leaf: Term, at site: Site) -> ValueType? {
    guard let list: Node = leaf.last("prefixItems") ?? leaf.last("items"), !list.elements.isEmpty
    else { return nil }
    let count: Int = list.elements.count
    let rest: Node? =
      leaf.last("prefixItems") == nil ? leaf.last("additionalItems") : leaf.last("items")
    // A list of one schema is a common slip for an array of it.
    if count == 1, leaf.last("prefixItems") ?? rest ?? leaf.last("maxItems") == nil { return nil }
    guard rest == nil || rest?.json == false || (leaf.last("maxItems")?.json.int ?? .max) <= count
    else {
      return .array(anyValue(for: leaf, because: "a tuple goes on with other elements"))
    }
    let least: Int = leaf.last("minItems")?.json.int ?? count
    return declare([leaf], named: reader.name(of: leaf), at: site) {
      [unowned self] index throws(Remark) in
      var record = Record()
      record.isRow = true
      let ordinals: [String] = ["first", "second", "third", "fourth", "fifth"]
      for (position, schema) in list.elements.enumerated() {
        var key: String =
          schema.text("title") ?? ordinals.dropFirst(position).first ?? "element\(position + 1)"
        if record.properties.contains(where: { $0.key == key }) { key += "\(position + 1)" }
        let inner = Site(
          owner: .declaration(index), words: Words(naming: key, filler: "value"),
          purpose: site.ofElements.purpose)
        let type: ValueType = try type(of: [schema], at: inner)
        record.properties.append(
          Record.Property(
            key: key, type: position < least ? type : type.optional,
            documentation: schema.text("description")))
      }
      return .record(record)
    }
  }

  // MARK: - Comments

  /// What is said where a value is used, then its bounds. A named type has its own comment.
  static func documentation(of schemas: [Node], _ term: Term) -> String? {
    let inline: [Node] = schemas.reversed().flatMap { schema in
      [schema] + ["allOf", "anyOf", "oneOf"].flatMap { schema[$0]?.elements.prefix(2) ?? [] }
    }
    let facts: [String?] =
      [
        "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "minLength", "maxLength",
        "minItems", "maxItems", "pattern", "default",
      ]
      .map { keyword in
        term.last(keyword).flatMap {
          $0.json.kind == .object || $0.json.isNull
            ? nil : "\(keyword) `\($0.json.string ?? $0.json.description)`"
        }
      }
    let bounds: String = facts.compactMap { $0 }.joined(separator: ", ")
    let paragraphs: [String?] = [
      inline.lazy.compactMap { $0.text("description") }.first,
      bounds.isEmpty ? nil : "The spec gives: \(bounds).",
      term.isSet("readOnly") ? "Only the server sends it." : nil,
      term.isSet("writeOnly") ? "The server never sends it." : nil,
      inline.contains { $0.isSet("deprecated") } ? deprecation : nil,
    ]
    return paragraphs.joinedAsParagraphs
  }

  /// It is no attribute, since the generated code itself would then have warnings.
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
