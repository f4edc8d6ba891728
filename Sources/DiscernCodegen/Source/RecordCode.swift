/// Writes the members of a record that are code, and not properties.
extension SourceText {
  /// A stored property, as code inside its record needs it.
  struct StoredProperty {
    let property: Record.Property
    let name: String
    let type: String
  }

  /// The requirement of `_HoldsConstants`.
  mutating func constants(of properties: [StoredProperty], access: Access) {
    let entries: [(head: String, arguments: [String])] = properties.compactMap { stored in
      guard let value: Tag = stored.property.constant else {
        return stored.property.holdsConstants ? ("_Constant", ["self.\(stored.name)"]) : nil
      }
      let read: String = if case .patch = stored.property.type { ".value" } else { "" }
      return (
        "_Constant",
        [stored.property.key.swiftLiteral, "self.\(stored.name)\(read)", value.swiftLiteral]
      )
    }
    line()
    line("\(access.modifier)var _constants: [_Constant] {", depth: 1)
    list("", entries, depth: 2)
    line("}", depth: 1)
  }

  /// `Codable` for a row whose last property takes all further elements, which `@Record` has no form for.
  mutating func coding(ofRow properties: [StoredProperty], access: Access) {
    guard let last: StoredProperty = properties.last else { return }
    // One element of the array.
    let rest = StoredProperty(
      property: last.property, name: last.name, type: String(last.type.dropFirst().dropLast()))
    func read(_ stored: StoredProperty) -> String {
      guard let wrapper: String = stored.property.type.wrapperName else {
        return "try row.decode(\(stored.type).self)"
      }
      return "try row.decode(\(wrapper)<\(stored.type)>.self).wrappedValue"
    }
    func write(_ value: String, as stored: StoredProperty) -> String {
      "try row.encode(\(stored.property.type.wrapperName.map { "\($0)(wrappedValue: \(value))" } ?? value))"
    }
    func mayBeMissing(_ stored: StoredProperty) -> Bool {
      stored.property.type.isOptional && !stored.property.writesNull
    }
    line()
    line("\(access.modifier)init(from decoder: any Decoder) throws {", depth: 1)
    line("var row = try decoder.unkeyedContainer()", depth: 2)
    for stored in properties.dropLast() {
      assignment(
        "self.\(stored.name)", (mayBeMissing(stored) ? "row.isAtEnd ? nil : " : "") + read(stored),
        depth: 2)
    }
    line("while !row.isAtEnd {", depth: 2)
    call("self.\(rest.name).append", [read(rest)], depth: 3)
    line("}", depth: 2)
    line("}", depth: 1)
    line()
    line("\(access.modifier)func encode(to encoder: any Encoder) throws {", depth: 1)
    line("var row = encoder.unkeyedContainer()", depth: 2)
    // Nil is left out at the end of the row, and is null before another element.
    let optionals: [StoredProperty] = properties.dropLast().filter(mayBeMissing)
    if !optionals.isEmpty {
      let tests: [String] =
        optionals.map { "self.\($0.name) != nil" } + ["!self.\(rest.name).isEmpty"]
      list("let isSet: [Bool] = ", tests.map { ($0, []) }, depth: 2)
    }
    var position = 0
    for stored in properties.dropLast() {
      let statement: String = write("self.\(stored.name)", as: stored)
      guard mayBeMissing(stored) else {
        line(statement, depth: 2)
        continue
      }
      line("if isSet[\(position)...].contains(true) {", depth: 2)
      line(statement, depth: 3)
      line("}", depth: 2)
      position += 1
    }
    line("for element in self.\(rest.name) {", depth: 2)
    line(write("element", as: rest), depth: 3)
    line("}", depth: 2)
    line("}", depth: 1)
  }
}
