extension Model {
  /// A Swift file that declares the types, with `name` for that of one whole sample.
  package func source(
    name: String, access: Access = .internal, renames: [Renaming.Rule] = []
  ) throws(Renaming.Fault) -> String {
    let graph = UsageGraph(self)
    let given = TypeNames(graph, rootName: name)
    let renaming = try Renaming(
      renames, among: Set(graph.writingOrder.map { given[$0] } + [name]),
      reserved: ReservedNames.essentialTypes.union(ReservedNames.libraryTypes))
    var writer = SourceWriter(
      graph,
      names: Dictionary(uniqueKeysWithValues: graph.reached.map { ($0, renaming[given[$0]]) }),
      rootName: renaming[name], access: access)
    return writer.write()
  }

  /// The nearest thing to `text` that can name a type. A usable name is returned as it is.
  package static func typeName(from text: String) -> String {
    let name: String = Words.typeName(from: text, allowsUnderscores: true)
    return ReservedNames.essentialTypes.contains(name) ? name + "Model" : name
  }
}

/// Writes the one file of a model that has a root.
private struct SourceWriter {
  private let graph: UsageGraph
  private let rootName: String
  private let access: Access
  private let types: DeclarationWriter
  private var source: SourceText = SourceText()

  private var model: Model { graph.model }

  init(_ graph: UsageGraph, names: [Int: String], rootName: String, access: Access) {
    self.graph = graph
    self.rootName = rootName
    self.access = access
    types = DeclarationWriter(
      graph.model,
      names: names,
      reached: graph.reached, access: access, origin: .samples)
  }

  mutating func write() -> String {
    source.line("import Discern")
    if model.root.declaration == nil {
      source.line()
      document("One whole sample.")
      source.assignment(
        "\(access.modifier)typealias \(rootName)", types.spell(model.root), depth: 0)
    }
    for index in graph.writingOrder {
      source.line()
      document(summary(of: index))
      types.write(index, to: &source)
    }
    return source.text
  }

  /// Public declarations are documented; others speak for themselves.
  private mutating func document(_ summary: String) {
    if access == .public { source.line("/// \(summary)") }
  }

  private func summary(of index: Int) -> String {
    guard let use: UsageGraph.Use = graph.uses[index]?.first, use.path != "$" || use.owner != nil
    else { return "One whole sample." }
    let place: String = use.path.quotedForComment.map { "at \($0)" } ?? "deep inside `\(rootName)`"
    switch use.role {
    case .payload: return "A case of the values \(place)."
    case .flattened: return "The cases of the values \(place)."
    case .root, .value: return "A value \(place)."
    }
  }
}
