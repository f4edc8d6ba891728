/// Finds where an inline schema is written.
///
/// Inheritance, references and unions inside unions reach one schema from many sites. Its type is named
/// after the place that holds its text, so that it does not matter which of them is read first.
extension Translator {
  /// A named schema, and the words for the way down from it.
  private typealias Place = (root: Node, site: Site)

  /// The site of a term's own text, if that is inside a named schema, and otherwise `site`.
  func home(of term: Term, usedAt site: Site) throws(Remark) -> Site {
    let nodes: [Node] = term.key.places.map(\.holderOfChoice)
    let places: [Place] = nodes.compactMap { Self.place(of: $0, purpose: site.purpose) }
    let inline: [Place] = places.filter { !$0.site.words.parts.isEmpty || !$0.root.isNamedSchema }
    guard places.count == nodes.count, let last: Place = inline.last else { return site }
    if inline.contains(where: { $0.root != last.root }) {
      let extended = Set(try reader.term(of: [last.root]).atoms.map(\.node))
      guard !last.root.isNamedSchema || inline.allSatisfy({ extended.contains($0.root) }) else {
        return site
      }
    }
    return try moving(site, to: last.root, words: last.site.words)
  }

  /// The same for an alternative, which `site` has a word for.
  func home(ofCase leaf: Term, usedAt site: Site) throws(Remark) -> Site {
    let nodes: [Node] = leaf.key.places
    guard var branch: Node = nodes.last else { return site }
    while !branch.namesType, branch.parent?.key == "allOf", let outer: Node = branch.parent?.parent
    {
      branch = outer
    }
    guard let list: Node = branch.parent, list.isChoice, let holder: Node = list.parent,
      try reader.term(of: [branch]).key.places == nodes
    else { return site }
    if branch.namesType { return try moving(site, to: branch, words: Words(parts: [])) }
    guard let place: Place = Self.place(of: holder, purpose: site.purpose) else { return site }
    return try moving(
      site, to: place.root, words: Words(parts: place.site.words.parts + site.words.parts))
  }

  private func moving(_ site: Site, to root: Node, words: Words) throws(Remark) -> Site {
    var moved: Site = site
    // A file may only hold the body of a schema that is named elsewhere.
    let named: Node? = root.namesType ? nil : reader.name(of: try reader.term(of: [root]))
    (moved.owner, moved.words) = (.schema(named ?? root), words)
    return moved
  }

  /// Nil if the way up leads through a choice, or to no named schema.
  private static func place(of schema: Node, purpose: Purpose) -> Place? {
    // Nil stands for the elements of a collection.
    var keys: [String?] = []
    var node: Node = schema
    while !node.isNamedSchema, !node.namesType, let parent: Node = node.parent {
      if parent.key == "properties" {
        keys.append(node.key)
      } else if ["items", "additionalProperties"].contains(node.key) {
        keys.append(nil)
        node = parent
        continue
      } else if parent.key != "allOf", !parent.isChoiceOfOne {
        return nil
      }
      guard let outer: Node = parent.parent else { return nil }
      node = outer
    }
    var site = Site(owner: .schema(node), words: Words(parts: []), purpose: purpose)
    for key in keys.reversed() {
      site.words =
        key.map { Words(parts: site.words.parts + Words(naming: $0, filler: "value").parts) }
        ?? site.ofElements.words
    }
    return (node, site)
  }
}

extension Node {
  fileprivate var isNamedSchema: Bool {
    parent == nil || (isDefinition && (parent?.parent != nil || key != "items" || file.isEmpty))
  }

  fileprivate var isChoice: Bool { json.kind == .array && (key == "oneOf" || key == "anyOf") }

  /// Whether this is a choice of one schema and null.
  fileprivate var isChoiceOfOne: Bool {
    guard isChoice, let branches: [JSONValue] = json.array, branches.count <= 2 else {
      return false
    }
    return branches.count { !Schema.isNull($0) } == 1
  }

  /// The schema that has this choice, or this if it is a schema itself.
  fileprivate var holderOfChoice: Node {
    isChoice || (key == "discriminator" && parent?.key != "properties") ? parent ?? self : self
  }
}
