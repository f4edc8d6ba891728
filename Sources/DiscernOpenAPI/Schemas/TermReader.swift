/// Makes terms of schemas, and knows which terms have a name.
final class TermReader {
  /// How many schemas `allOf` may join.
  static let mostAtoms: Int = 1_000
  /// How many alternatives the choices of one schema may make, multiplied out.
  static let mostLeaves: Int = 5_000

  let files: SpecFiles
  private var atoms: [String: [Node]] = [:]
  /// By the places of the atoms that matter, the leaves of the terms that have several.
  private var knownLeaves: [[String]: (leaves: [Term], isNullable: Bool)] = [:]
  private var names: [Term.Key: Node] = [:]
  /// The named schemas that extend one with a discriminator and no choice, by its place.
  private var subtypes: [String: [Node]] = [:]
  /// By the place of the schema that has the discriminator.
  private var mappings: [String: [String: [String]]] = [:]

  init(_ files: SpecFiles, named: [Node]) throws(Remark) {
    self.files = files
    for node in named {
      try register(node)
      for part in try files.resolved(node)["allOf"]?.elements ?? [] where part.text("$ref") != nil {
        let parent: Node = try files.resolved(part)
        if parent["discriminator"] != nil, Term.choices(of: parent).isEmpty {
          subtypes[parent.place, default: []].append(node)
        }
      }
    }
    // A schema that is another or null has lent its name to that other.
    for node in named {
      let leaves: [Term] = try leaves(of: term(of: [node])).leaves
      if leaves.count == 1, names[leaves[0].key] == nil, !leaves[0].key.places.isEmpty {
        names[leaves[0].key] = node
      }
    }
  }

  /// The named schema that a term is.
  func name(of term: Term) -> Node? { names[term.key] }

  private func register(_ node: Node) throws(Remark) {
    register(node, atoms: try atoms(of: node, within: []))
  }

  private func register(_ node: Node, atoms: [Node]) {
    let key: Term.Key = Term(atoms: atoms).key
    if names[key] == nil, !key.places.isEmpty { names[key] = node }
  }

  func term(of schemas: [Node]) throws(Remark) -> Term {
    Term(atoms: try joined(schemas.map { node throws(Remark) in try atoms(of: node, within: []) }))
  }

  private func joined(_ lists: [[Node]]) throws(Remark) -> [Node] {
    guard lists.count > 1 else { return lists.first ?? [] }
    var seen: Set<String> = []
    let all: [Node] = lists.joined().filter { seen.insert($0.place).inserted }
    guard all.count > Self.mostAtoms, let last: Node = all.last else { return all }
    throw Remark("allOf joins more than \(Self.mostAtoms) schemas", at: last)
  }

  /// What a schema extends comes before the schema itself.
  private func atoms(of node: Node, within outer: [String]) throws(Remark) -> [Node] {
    let reference: String? = node.text("$ref")
    guard reference != nil || node.json["allOf"] != nil else { return [node] }
    if let known: [Node] = atoms[node.place] { return known }
    guard !outer.contains(node.place) else { return [] }
    guard outer.count < SpecFiles.mostDepth else {
      throw Remark(
        "more than \(SpecFiles.mostDepth) references and allOfs lead through each other", at: node)
    }
    var lists: [[Node]] = []
    if let reference {
      _ = try files.resolved(node)
      let target: Node = try files.target(of: reference, in: node)
      lists = [try atoms(of: target, within: outer + [node.place])]
      if target.isDefinition { register(target, atoms: lists[0]) }
    }
    for part in node["allOf"]?.elements ?? [] {
      lists.append(try atoms(of: part, within: outer + [node.place]))
    }
    let all: [Node] = try joined(lists + [[node]])
    atoms[node.place] = all
    return all
  }

  // MARK: - Choices

  /// The alternatives of a term besides null, with unions inside unions laid flat.
  func leaves(of term: Term) throws(Remark) -> (leaves: [Term], isNullable: Bool) {
    // A reference with no more than a comment beside it has the leaves of its target.
    let places: [String] = term.atoms.filter {
      $0.json.keys?.allSatisfy(["$ref", "description"].contains) != true
    }.map(\.place)
    if let known = knownLeaves[places] { return known }
    var all: [Term] = []
    var visits = 0
    try collect(term, within: [], into: &all, visits: &visits)
    var seen: Set<Term.Key> = []
    let leaves: [Term] = all.filter { leaf in
      leaf.kinds?.isEmpty != true && leaf.atoms.last?.json != false
        && (all.count == 1 || leaf.key.places.isEmpty || seen.insert(leaf.key).inserted)
    }
    let isNullable: Bool = all.contains(where: \.isNullable)
    if leaves.count > 1 { knownLeaves[places] = (leaves, isNullable) }
    return (leaves, isNullable)
  }

  private func collect(
    _ term: Term, within outer: [String], into all: inout [Term], visits: inout Int
  ) throws(Remark) {
    if visits > Self.mostLeaves || outer.count > SpecFiles.mostDepth,
      let node: Node = term.atoms.last
    {
      throw Remark(
        "oneOf and anyOf make more than \(Self.mostLeaves) alternatives, or \(SpecFiles.mostDepth) levels",
        at: node)
    }
    var term: Term = term
    guard let (owner, branches) = try nextChoice(of: &term) else {
      guard let kinds: Set<Term.Kind> = term.kinds, kinds.count > 1, term.constants == nil else {
        return all.append(term)
      }
      for kind in Term.Kind.allCases where kinds.contains(kind) {
        term.narrowed = kind
        all.append(term)
      }
      return
    }
    for branch in branches {
      let target: Node = try files.resolved(branch)
      guard !(outer + [owner.place]).contains(target.place) else { continue }
      var inner: Term = try narrow(term, to: branch)
      try noteTags(of: target, under: owner, in: &inner)
      visits += 1
      try collect(inner, within: outer + [owner.place], into: &all, visits: &visits)
    }
  }

  /// Takes the next choice that is one. Some only say which keys are required, and a subtype has made that of its parent.
  private func nextChoice(of term: inout Term) throws(Remark) -> (owner: Node, branches: [Node])? {
    let places: [String] = term.atoms.map(\.place)
    for atom in term.atoms {
      var choices: [(place: String, branches: [Node])] = Term.choices(of: atom).compactMap {
        term.settled.contains($0.place) ? nil : ($0.place, $0.elements)
      }
      if !subtypes.isEmpty, let subtypes: [Node] = subtypes[atom.place] {
        choices.append((atom.place, subtypes))
      }
      for (place, branches) in choices where term.settled.insert(place).inserted {
        let targets: [Node] = try branches.map { branch throws(Remark) in try files.resolved(branch)
        }
        guard !targets.contains(where: { $0.place != atom.place && places.contains($0.place) }),
          try !onlyRestrict(branches, term)
        else { continue }
        return (atom, branches)
      }
    }
    return nil
  }

  /// Whether branches add nothing to what a term declares, so that one record or one scalar holds them all.
  private func onlyRestrict(_ branches: [Node], _ term: Term) throws(Remark) -> Bool {
    guard term.kinds != nil else { return false }
    let keys = Set(term.propertyKeys)
    for branch in branches {
      let own: Term = try self.term(of: [branch])
      let isPlain: Bool = own.atoms.allSatisfy { atom in
        atom.text("$ref") == nil && Term.choices(of: atom).isEmpty
          && (!keys.isEmpty || !Term.shapes(atom) || atom.json.keys == ["required"])
      }
      guard isPlain, !own.isNullable, own.kinds == nil || own.kinds == term.kinds,
        own.properties.allSatisfy({
          keys.contains($0.key) && !$0.schemas.contains(where: \.declaresMembers)
        })
      else { return false }
    }
    return true
  }

  /// A branch stays itself, and so keeps its name, where it has all that the schema around it declares.
  private func narrow(_ term: Term, to branch: Node) throws(Remark) -> Term {
    let own: Term = try self.term(of: [branch])
    var inner: Term = term
    let keys = Set(own.propertyKeys)
    let isWhole: Bool =
      name(of: own) != nil && !keys.isEmpty && term.propertyKeys.allSatisfy(keys.contains)
    let kept: [Node] = term.atoms.filter { atom in
      !isWhole || !Term.shapes(atom)
        || Term.choices(of: atom).contains { !term.settled.contains($0.place) }
    }
    inner.atoms = try joined([
      kept.filter { atom in !own.atoms.contains { $0.place == atom.place } }, own.atoms,
    ])
    return inner
  }

  private func noteTags(of target: Node, under owner: Node, in term: inout Term) throws(Remark) {
    guard let discriminator: Node = owner["discriminator"],
      let key: String = discriminator.text("propertyName")
    else { return }
    let mapping: [String: [String]] = mappings[owner.place] ?? mapping(of: discriminator)
    mappings[owner.place] = mapping
    let tags: [String] = (mapping[target.place] ?? []) + (mapping[target.name] ?? [])
    if !tags.isEmpty { term.mappedTags[key] = tags }
    if target.isDefinition { term.impliedTags[key] = target.name }
  }

  /// A discriminator's tags, by the place of the schema that each selects, or else by its bare name.
  private func mapping(of discriminator: Node) -> [String: [String]] {
    var tags: [String: [String]] = [:]
    for (tag, entry) in discriminator["mapping"]?.members ?? [] {
      guard let text: String = entry.json.string else { continue }
      // Mappings go stale more often than references, and then only name no branch.
      let place: String? = (try? files.resolved(files.target(of: text, in: entry)))?.place
      tags[place ?? text, default: []].append(tag)
    }
    return tags
  }
}

extension Node {
  fileprivate var declaresMembers: Bool {
    ["properties", "$ref", "allOf"].contains { json[$0] ?? json["items"]?[$0] != nil }
  }

  /// Whether this stands among definitions, or is another file or at the top of one.
  fileprivate var isDefinition: Bool {
    let steps: [Substring] = pointer.split(separator: "/", omittingEmptySubsequences: false)
    return (steps.count <= 2 && !file.isEmpty)
      || ["schemas", "$defs", "definitions"].contains(steps.dropLast().last)
  }
}
