/// Who can use the generated types.
package enum Access: String, CaseIterable, Sendable {
  case `internal`, `package`, `public`
}

extension Model {
  /// A Swift file that declares the types, with `name` for that of one whole sample.
  package func source(name: String, access: Access = .internal) -> String {
    var writer = SourceWriter(Outline(self), rootName: name, access: access)
    return writer.write()
  }

  /// The nearest thing to `text` that can name a type. A usable name is returned as it is.
  package static func typeName(from text: String) -> String {
    let isUsable: Bool =
      text.utf8.first?.isUppercase == true && text.utf8.count <= Words.maxLength
      && text.utf8.allSatisfy { $0.isAlphanumeric || $0 == UInt8(ascii: "_") }
    let name: String = isUsable ? text : Words(naming: text, filler: "model").pascalCase
    return ReservedNames.essentialTypes.contains(name) ? name + "Model" : name
  }
}

private struct SourceWriter {
  private typealias Attribute = (name: String, arguments: [String])

  /// A stored property of a record.
  private struct Member {
    var attributes: [Attribute]
    let name: String
    let type: String
    var isVariable: Bool = false
    var defaultValue: String?
    let summary: String
  }

  private let outline: Outline
  private let rootName: String
  private let access: Access
  private let names: TypeNames
  private let indirection: Indirection
  private var source: SourceText = SourceText()

  private var model: Model { outline.model }
  private var modifier: String { access == .internal ? "" : access.rawValue + " " }

  init(_ outline: Outline, rootName: String, access: Access) {
    self.outline = outline
    self.rootName = rootName
    self.access = access
    names = TypeNames(outline, rootName: rootName)
    indirection = Indirection(outline)
  }

  mutating func write() -> String {
    source.line("import Discern")
    if model.root.declaration == nil {
      source.line()
      document("One whole sample.", depth: 0)
      let (head, type): (String, String) = ("\(modifier)typealias \(rootName) =", spell(model.root))
      let fits: Bool = SourceText.fits("\(head) \(type)", depth: 0)
      source.line(fits ? "\(head) \(type)" : head)
      if !fits { source.line(type, depth: 1) }
    }
    for index in outline.writingOrder {
      source.line()
      document(summary(of: index), depth: 0)
      switch model.declarations[index] {
      case .record(let record): write(record, index: index)
      case .union(let union): write(union, index: index)
      }
    }
    if !indirection.boxes.isEmpty {
      source.append(Indirection.box(modifier: modifier, isDocumented: access == .public))
    }
    return source.text
  }

  private mutating func write(_ record: Record, index: Int) {
    guard let spelling: RecordSpelling = outline.records[index] else { return }
    source.call("@Record", spelling.style.arguments, depth: 0)
    source.line("\(modifier)struct \(names[index]): Hashable, Sendable {")
    let members: [Member] = members(of: record, index: index, spelling: spelling)
    for member in members {
      document(member.summary, depth: 1)
      let line: String =
        "\(modifier)\(member.isVariable ? "var" : "let") \(member.name): \(member.type)"
      source.labelled(source.attach(member.attributes, to: line) + line, depth: 1)
    }
    if access != .internal {
      let parameters: [String] = members.map { member in
        "\(member.name): \(member.type)\(member.defaultValue.map { " = \($0)" } ?? "")"
      }
      source.line()
      document("Creates a value from its properties.", depth: 1)
      source.call("\(modifier)init", parameters, tail: " {", depth: 1)
      for member in members { source.line("self.\(member.name) = \(member.name)", depth: 2) }
      source.line("}", depth: 1)
    }
    source.line("}")
  }

  private func members(of record: Record, index: Int, spelling: RecordSpelling) -> [Member] {
    var members: [Member] = record.properties.enumerated().map { position, property in
      let name: MemberName = spelling.properties[position]
      let isBoxed: Bool = indirection.boxes.contains(.init(record: index, position: position))
      let isDate: Bool = property.type.core == .date
      var attributes: [Attribute] = isDate ? [("@ISO8601", [])] : []
      if !name.spellsItself { attributes.insert(("@WireKey", [property.key.swiftLiteral]), at: 0) }
      return Member(
        attributes: attributes, name: name.escaped, type: spell(property.type, isBoxed: isBoxed),
        isVariable: isDate, defaultValue: property.type.isOptional ? "nil" : nil,
        summary: "The value of \(Self.quoted(property.key) ?? "a key").")
    }
    if let union: Int = record.flattened, let name: String = spelling.flattened {
      members.append(
        Member(
          attributes: [("@Flatten", [])], name: name, type: names[union],
          summary: "What differs from case to case."))
    }
    if let name: String = spelling.extras {
      members.append(
        Member(
          attributes: [("@Extras", [])], name: name, type: "[String: JSONValue]", isVariable: true,
          defaultValue: "[:]", summary: "All other keys."))
    }
    return members
  }

  private mutating func write(_ union: Union, index: Int) {
    guard let spelling: UnionSpelling = outline.unions[index] else { return }
    let indirect: String = indirection.unions.contains(index) ? "indirect " : ""
    source.call("@Union", Self.arguments(for: union.form) + spelling.style.arguments, depth: 0)
    source.line("\(modifier)\(indirect)enum \(names[index]): Hashable, Sendable {")
    for (unionCase, written) in zip(union.cases, spelling.cases) {
      var values: [String] = unionCase.payload.map { [spell($0)] } ?? []
      if let labels: [String] = written.labels, let record: Int = unionCase.payload?.declaration {
        values = zip(labels, model.declarations[record].memberTypes).map { "\($0): \(spell($1))" }
      }
      let head = "case \(written.name.escaped)"
      let attributes: [Attribute] =
        written.name.spellsItself ? [] : [("@When", [unionCase.tag.swiftLiteral])]
      let prefix: String = source.attach(attributes, to: SourceText.joined(head, values))
      source.call(prefix + head, values, depth: 1)
    }
    if let name: String = spelling.otherwise {
      source.line("@Otherwise case \(name)(JSONValue)", depth: 1)
    }
    source.line("}")
  }

  private static func arguments(for form: UnionForm) -> [String] {
    switch form {
    case .inline(let tag): ["tag: \(tag.swiftLiteral)"]
    case .content(let tag, let key): ["tag: \(tag.swiftLiteral)", "content: \(key.swiftLiteral)"]
    case .namedByTag(let tag): ["tag: \(tag.swiftLiteral)", "content: .namedByTag"]
    case .keyed: [".keyed"]
    case .shape, .kind: [".untagged"]
    }
  }

  private func spell(_ type: ValueType, isBoxed: Bool = false) -> String {
    switch type {
    case .optional(let wrapped): spell(wrapped, isBoxed: isBoxed) + "?"
    case .array(let element): "[\(spell(element))]"
    case .dictionary(let value): "[String: \(spell(value))]"
    case .declared(let index): isBoxed ? "Indirect<\(names[index])>" : names[index]
    default: type.scalarName ?? "JSONValue"
    }
  }

  /// Public declarations are documented; others speak for themselves.
  private mutating func document(_ summary: String, depth: Int) {
    if access == .public { source.line("/// \(summary)", depth: depth) }
  }

  private func summary(of index: Int) -> String {
    guard let use: Outline.Use = outline.uses[index]?.first, use.path != "$" || use.owner != nil
    else { return "One whole sample." }
    let place: String = Self.quoted(use.path).map { "at \($0)" } ?? "deep inside `\(rootName)`"
    switch use.role {
    case .payload: return "A case of the values \(place)."
    case .flattened: return "The cases of the values \(place)."
    case .root, .value: return "A value \(place)."
    }
  }

  /// Text from the samples for a comment, if it is short and harmless there.
  private static func quoted(_ text: String) -> String? {
    let isPlain: Bool = text.utf8.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "_-.$@*[]+") }
    return isPlain && (1...64).contains(text.utf8.count) ? "`\(text)`" : nil
  }
}
