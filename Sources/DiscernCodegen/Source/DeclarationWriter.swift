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
    /// They have no comments of their own, and are only read.
    case samples
    /// They are many and large, and programs fill them in for requests.
    case spec
  }

  private typealias Attribute = (name: String, arguments: [String])

  /// A stored property of a record.
  private struct Member {
    var attributes: [Attribute]
    let name: String
    let type: String
    /// Whether the default stands in the declaration too, and not only in the initializer.
    var declaresDefault: Bool = false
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

  package init(
    _ model: Model, names: [Int: String], reached: [Int], access: Access, origin: Origin,
    errors: Set<Int> = []
  ) {
    (self.model, self.names, self.access, self.origin) = (model, names, access, origin)
    self.errors = errors
    indirection = Indirection(
      model, reached: reached, largest: origin == .spec ? Self.largest : nil)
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

  private func open(_ keywords: String, _ index: Int, in source: inout SourceText) {
    let head = "\(access.modifier)\(keywords) \(names[index] ?? ""):"
    // A spec may call a type of its own `Error`.
    let protocols: String = "Hashable, Sendable" + (errors.contains(index) ? ", Swift.Error" : "")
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
    source.call("@Record", record.isRow ? [".array"] : spelling.style.arguments, depth: 0)
    open("struct", index, in: &source)
    let members: [Member] = members(of: record, index: index, spelling: spelling)
    for member in members {
      source.document(member.documentation, depth: 1)
      let isVariable: Bool =
        origin == .spec
        || member.attributes.contains { !["@WireKey", "@Flatten"].contains($0.name) }
      let line = "\(access.modifier)\(isVariable ? "var" : "let") \(member.name): \(member.type)"
      if member.declaresDefault, let value: String = member.defaultValue {
        let prefix: String = source.attach(member.attributes, to: "\(line) = \(value)")
        source.assignment(prefix + line, value, depth: 1)
      } else {
        source.labelled(source.attach(member.attributes, to: line) + line, depth: 1)
      }
    }
    guard access != .internal else { return }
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
      if property.type.core == .date { attributes.append(("@ISO8601", [])) }
      if property.type.core == .day { attributes.append(("@ISO8601Day", [])) }
      var declared: String? = property.constant?.swiftLiteral
      // The macro writes nil as null under any default but a plain `nil`.
      if property.writesNull { declared = "Optional.none" }
      if case .patch = property.type { declared = ".absent" }
      return Member(
        attributes: attributes, name: name.escaped, type: spell(property.type),
        declaresDefault: declared != nil,
        defaultValue: declared ?? (property.type.isOptional ? "nil" : nil),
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
          declaresDefault: origin == .spec, defaultValue: "[:]",
          documentation: filler("All other keys.")))
    }
    return members
  }

  // MARK: - Unions

  private func write(_ union: Union, index: Int, to source: inout SourceText) {
    let spelling = UnionSpelling(union, in: model)
    source.call("@Union", Self.arguments(for: union) + spelling.style.arguments, depth: 0)
    open(indirection.unions.contains(index) ? "indirect enum" : "enum", index, in: &source)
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
    func tag(_ key: String) -> String {
      "tag: "
        + (union.innerTagKey.map { "[\(key.swiftLiteral), \($0.swiftLiteral)]" } ?? key.swiftLiteral)
    }
    return switch union.form {
    case .inline(let key): [tag(key)]
    case .content(let key, let content): [tag(key), "content: \(content.swiftLiteral)"]
    case .namedByTag(let key): [tag(key), "content: .namedByTag"]
    case .keyed: [".keyed"]
    case .scalar: [".scalar"]
    case .shape, .kind: [".untagged"]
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
