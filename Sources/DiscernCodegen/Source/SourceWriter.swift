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

/// Writes the one file of a model that has a root.
private struct SourceWriter {
  private let outline: Outline
  private let rootName: String
  private let access: Access
  private let types: DeclarationWriter
  private var source: SourceText = SourceText()

  private var model: Model { outline.model }

  init(_ outline: Outline, rootName: String, access: Access) {
    self.outline = outline
    self.rootName = rootName
    self.access = access
    let names = TypeNames(outline, rootName: rootName)
    types = DeclarationWriter(
      outline.model,
      names: Dictionary(uniqueKeysWithValues: outline.reached.map { ($0, names[$0]) }),
      reached: outline.reached, access: access, origin: .samples)
  }

  mutating func write() -> String {
    source.line("import Discern")
    if model.root.declaration == nil {
      source.line()
      document("One whole sample.")
      source.assignment(
        "\(access.modifier)typealias \(rootName)", types.spell(model.root), depth: 0)
    }
    for index in outline.writingOrder {
      source.line()
      document(summary(of: index))
      types.write(index, to: &source)
    }
    if types.needsBox {
      source.append(Indirection.box(modifier: access.modifier, isDocumented: access == .public))
    }
    return source.text
  }

  /// Public declarations are documented; others speak for themselves.
  private mutating func document(_ summary: String) {
    if access == .public { source.line("/// \(summary)") }
  }

  private func summary(of index: Int) -> String {
    guard let use: Outline.Use = outline.uses[index]?.first, use.path != "$" || use.owner != nil
    else { return "One whole sample." }
    let place: String = use.path.quotedForComment.map { "at \($0)" } ?? "deep inside `\(rootName)`"
    switch use.role {
    case .payload: return "A case of the values \(place)."
    case .flattened: return "The cases of the values \(place)."
    case .root, .value: return "A value \(place)."
    }
  }
}
