/// Who can use the generated types.
package enum Access: String, CaseIterable, Sendable {
  case `internal`, `package`, `public`

  /// The word in front of a declaration, with its space.
  package var modifier: String { self == .internal ? "" : rawValue + " " }
}

/// Writes records and unions as Swift.
package struct DeclarationWriter {
  /// What the declarations were made from.
  package enum Origin {
    /// Declarations inferred from samples, which have no comments and are only read.
    case samples
    /// Declarations from a spec, which have `var` properties so that programs can build requests.
    case spec
  }

  private typealias Attribute = (name: String, arguments: [String])

  /// A stored property of a record.
  private struct Member {
    var attributes: [Attribute]
    let name: String
    let type: String
    /// The value in the declaration, which decoding falls back on.
    var declaredValue: String?
    /// The default of the initializer's parameter.
    var defaultValue: String?
    let documentation: String?
  }

  /// The size in words above which a value from a spec is kept on the heap.
  private static let largest: Int = 128

  private let model: Model
  private let names: [Int: String]
  private let access: Access
  private let origin: Origin
  private let indirection: Indirection
  /// The declarations that a program can throw.
  private let errors: Set<Int>

  /// By the declaration of a page, the keys that lead to its items.
  private let pages: [Int: [String]]
  package let expressions: MemberExpressions

  /// `targets` has the declaration that is written for each, if others are only its aliases.
  package init(
    _ model: Model, names: [Int: String], reached: [Int], access: Access, origin: Origin,
    targets: [Int]? = nil, errors: Set<Int> = [], pages: [Int: [String]] = [:]
  ) {
    (self.model, self.names, self.access, self.origin) = (model, names, access, origin)
    (self.errors, self.pages) = (errors, pages)
    expressions = MemberExpressions(model, names: names)
    let written: Model? = targets.map { targets in
      Model(declarations: model.declarations.map { $0.redirected(to: targets) })
    }
    indirection = Indirection(
      written ?? model, reached: reached, largest: origin == .spec ? Self.largest : nil)
  }

  package func write(_ index: Int, to source: inout SourceText) {
    switch model.declarations[index] {
    case .record(let record): write(record, index: index, to: &source)
    case .union(let union): write(union, index: index, to: &source)
    }
    source.line("}")
  }

  /// A type as source names it. `namespace` leads each declared one.
  package func spell(_ type: ValueType, in namespace: String = "") -> String {
    switch type {
    case .optional(let wrapped): spell(wrapped, in: namespace) + "?"
    case .patch(let wrapped): "Patch<\(spell(wrapped, in: namespace))>"
    case .array(let element): "[\(spell(element, in: namespace))]"
    case .dictionary(let value): "[String: \(spell(value, in: namespace))]"
    case .declared(let index): namespace + (names[index] ?? "")
    default: type.scalarName ?? "JSONValue"
    }
  }

  private func open(
    _ keywords: String, _ index: Int, adding others: [String] = [], in source: inout SourceText
  ) {
    let head = "\(access.modifier)\(keywords) \(names[index] ?? ""):"
    // A spec may call a type of its own `Error`.
    let all: [String] =
      ["Hashable", "Sendable"] + others + (errors.contains(index) ? ["Swift.Error"] : [])
    let protocols: String = all.joined(separator: ", ")
    guard !source.fits("\(head) \(protocols) {", depth: 0) else {
      return source.line("\(head) \(protocols) {")
    }
    source.line(head)
    source.line(protocols, depth: 1)
    source.line("{")
  }

  /// A comment for public code that has none of its own.
  private func filler(_ text: String) -> String? {
    origin == .samples && access == .public ? text : nil
  }

  // MARK: - Records

  private func write(_ record: Record, index: Int, to source: inout SourceText) {
    let spelling = RecordSpelling(record, in: model)
    if !record.endsInRest {
      source.call("@Record", record.isRow ? [".array"] : spelling.style.arguments, depth: 0)
    }
    let members: [Member] = members(of: record, index: index, spelling: spelling)
    var protocols: [String] =
      record.endsInRest ? ["Codable"] : record.listsConstants ? ["_HoldsConstants"] : []
    if origin == .spec, members.contains(where: { $0.name == "id" }) {
      protocols.append("Swift.Identifiable")
    }
    let items = pages[index].map { expressions.chain(from: .declared(index), along: $0) }
    let hasOwnItems: Bool = members.contains { $0.name == "pageItems" }
    if let items, !hasOwnItems || (items.text == ".pageItems" && !items.isOptional) {
      protocols.append("ItemPage")
    }
    open("struct", index, adding: protocols, in: &source)
    for member in members {
      source.document(member.documentation, depth: 1)
      let isVariable: Bool =
        origin == .spec
        || member.attributes.contains { !["@WireKey", "@Flatten"].contains($0.name) }
      let line = "\(access.modifier)\(isVariable ? "var" : "let") \(member.name): \(member.type)"
      if let value: String = member.declaredValue {
        let prefix: String = source.attach(member.attributes, to: "\(line) = \(value)")
        source.assignment(prefix + line, value, depth: 1)
      } else {
        source.labelled(source.attach(member.attributes, to: line) + line, depth: 1)
      }
    }
    // Swift's own initializer is internal, and has the declared values as its defaults.
    if access != .internal || record.endsInRest
      || record.properties.contains(where: {
        $0.initialValue != nil || $0.defaultValue != nil || $0.writesNull
      })
    {
      writeInitializer(of: members, to: &source)
    }
    if let items, !hasOwnItems {
      source.line()
      source.document("The items on this page.", depth: 1)
      source.line("\(access.modifier)var pageItems: \(spell(items.type.unwrapped)) {", depth: 1)
      source.line("self\(items.text)\(items.isOptional ? " ?? []" : "")", depth: 2)
      source.line("}", depth: 1)
    }
    guard record.listsConstants || record.endsInRest else { return }
    let stored: [SourceText.StoredProperty] = zip(record.properties, members).map {
      SourceText.StoredProperty(property: $0, name: $1.name, type: $1.type)
    }
    if record.listsConstants { source.constants(of: stored, access: access) }
    if record.endsInRest { source.coding(ofRow: stored, access: access) }
  }

  private func writeInitializer(of members: [Member], to source: inout SourceText) {
    let parameters: [String] = members.map { member in
      "\(member.name): \(member.type)\(member.defaultValue.map { " = \($0)" } ?? "")"
    }
    if !members.isEmpty { source.line() }
    source.document(filler("Creates a value from its properties."), depth: 1)
    guard !members.isEmpty else { return source.line("\(access.modifier)init() {}", depth: 1) }
    source.call("\(access.modifier)init", parameters, tail: " {", depth: 1)
    for member in members { source.assignment("self.\(member.name)", member.name, depth: 2) }
    source.line("}", depth: 1)
  }

  private func members(of record: Record, index: Int, spelling: RecordSpelling) -> [Member] {
    var members: [Member] = record.properties.enumerated().map { position, property in
      let name: MemberName = spelling.properties[position]
      let isBoxed: Bool = indirection.boxes.contains(.init(record: index, position: position))
      var attributes: [Attribute] = []
      if !name.spellsItself && !record.isRow {
        attributes.append(("@WireKey", [property.key.swiftLiteral]))
      }
      if isBoxed { attributes.append(("@Boxed", [])) }
      if property.isEmbedded { attributes.append(("@Embedded", [])) }
      if let wrapper: String = property.type.wrapperName, !record.endsInRest {
        attributes.append(("@" + wrapper, []))
      }
      var declared: String?
      if case .patch = property.type { declared = ".absent" }
      if record.endsInRest, position == record.properties.count - 1 { declared = "[]" }
      let stated: String? = property.defaultValue.flatMap {
        expressions.literal($0, as: property.type)
      }
      let defaultValue: String? =
        property.initialValue?.swiftLiteral ?? stated ?? declared
        ?? (property.type.isOptional && !property.writesNull ? "nil" : nil)
      // The macro writes nil as null under any default but a plain `nil`.
      if property.writesNull { declared = "Optional.none" }
      return Member(
        attributes: attributes, name: name.escaped, type: spell(property.type),
        declaredValue: declared, defaultValue: defaultValue,
        documentation: property.documentation
          ?? filler("The value of \(property.key.quotedForComment ?? "a key")."))
    }
    if let union: Int = record.flattened, let name: String = spelling.flattened {
      members.append(
        Member(
          attributes: [("@Flatten", [])], name: name, type: names[union] ?? "",
          documentation: filler("What differs from case to case.")))
    }
    if let name: String = spelling.extras {
      members.append(
        Member(
          attributes: [("@Extras", [])], name: name, type: "[String: JSONValue]",
          declaredValue: origin == .spec ? "[:]" : nil, defaultValue: "[:]",
          documentation: filler("All other keys.")))
    }
    return members
  }

  // MARK: - Unions

  private func write(_ union: Union, index: Int, to source: inout SourceText) {
    let spelling = UnionSpelling(union, in: model)
    source.call("@Union", Self.arguments(for: union) + spelling.style.arguments, depth: 0)
    let isListed: Bool = origin == .spec && union.form == .scalar
    open(
      indirection.unions.contains(index) ? "indirect enum" : "enum", index,
      adding: isListed ? ["CaseIterable", "RawRepresentable"] : [], in: &source)
    for (unionCase, written) in zip(union.cases, spelling.cases) {
      var values: [String] = unionCase.payload.map { [spell($0)] } ?? []
      if let labels: [String] = written.labels, let record: Int = unionCase.payload?.declaration {
        values = zip(labels, model.declarations[record].memberTypes).map { "\($0): \(spell($1))" }
      }
      source.document(unionCase.documentation, depth: 1)
      let head = "case \(written.name.escaped)"
      let tags: [String] = ([unionCase.tag] + unionCase.alternatives).map(\.swiftLiteral)
      let attributes: [Attribute] =
        written.name.spellsItself && tags.count == 1 ? [] : [("@When", tags)]
      let prefix: String = source.attach(attributes, to: SourceText.joined(head, values))
      source.call(prefix + head, values, depth: 1)
    }
    if let name: String = spelling.otherwise {
      source.line("@Otherwise case \(name)(\(Self.unknownValue(of: union)))", depth: 1)
    }
  }

  /// The type in which `@Otherwise` keeps what it does not know.
  private static func unknownValue(of union: Union) -> String {
    guard union.form == .scalar else { return "JSONValue" }
    if union.cases.allSatisfy({ $0.tag.text != nil }) { return "String" }
    return union.cases.allSatisfy { if case .integer = $0.tag { true } else { false } }
      ? "Int" : "JSONValue"
  }

  private static func arguments(for union: Union) -> [String] {
    let key: String = (union.form.tagKey ?? "").swiftLiteral
    let tag: String = "tag: " + (union.innerTagKey.map { "[\(key), \($0.swiftLiteral)]" } ?? key)
    return switch union.form {
    case .tagged: [tag]
    case .adjacent(_, let content): [tag, "content: \((content.first?.key ?? "").swiftLiteral)"]
    case .namedByTag: [tag, "content: .namedByTag"]
    case .row: ["tag: 0"]
    case .keyed: [".keyed"]
    case .keyedOrScalar: [".keyedOrScalar"]
    case .scalar: [".scalar"]
    case .untagged: [".untagged"]
    }
  }
}

extension String {
  /// Text from samples for a comment, if it is short and harmless there.
  var quotedForComment: String? {
    let isPlain: Bool = utf8.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "_-.$@*[]+") }
    return isPlain && (1...64).contains(utf8.count) ? "`\(self)`" : nil
  }
}
