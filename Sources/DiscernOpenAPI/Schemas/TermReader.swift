/// Makes terms of schemas, and knows which terms have a name.
final class TermReader {
  /// How many schemas `allOf` may join.
  static let mostAtoms: Int = 1_000
  /// How many alternatives the choices of one schema may make, multiplied out.
  static let mostLeaves: Int = 5_000

  let files: SpecFiles
  let hierarchy: Hierarchy
  /// The alternatives of terms that have a choice, by the atoms that affect them.
  var knownAlternatives: [[Schema]: Alternatives] = [:]
  /// By the schemas of a property, the tags that they list.
  var knownTags: [[Node]: [Tag]?] = [:]
  /// Whether the tags of a base are being worked out, which must not lead to those of another.
  var isTaggingBase: Bool = false
  private var schemas: [Node: Schema] = [:]
  private var terms: [Node: Term] = [:]
  private var names: [Term.Key: Node] = [:]

  init(_ files: SpecFiles, named: [Node]) throws(Remark) {
    self.files = files
    hierarchy = try Hierarchy(files, named: named)
    for node in named { register(node, as: try term(of: [node]).key) }
    // A schema with one alternative besides null also gives its name to that alternative.
    for node in named { try registerOnlyLeaf(of: node) }
  }

  /// The named schema that a term is.
  func name(of term: Term) -> Node? { names[term.key] }

  private func register(_ node: Node, as key: Term.Key) {
    if names[key] == nil, !key.places.isEmpty { names[key] = node }
  }

  private func registerOnlyLeaf(of node: Node) throws(Remark) {
    let leaves: [Term] = try alternatives(of: term(of: [node])).leaves
    if leaves.count == 1, !leaves[0].isCase { register(node, as: leaves[0].key) }
  }

  func term(of schemas: [Node]) throws(Remark) -> Term {
    Self.joined(try schemas.map(term(startingAt:)))
  }

  /// If a chain is too long, only its start is marked so. A schema further down may be within the limit.
  private func term(startingAt node: Node) throws(Remark) -> Term {
    if let term: Term = try term(of: node, within: []) { return term }
    let limit = "more than \(SpecFiles.mostDepth) references and allOfs lead through each other"
    let term = Term(atoms: [try schema(at: node)], exceededLimit: limit)
    terms[node] = term
    return term
  }

  static func joined(_ terms: [Term]) -> Term {
    guard terms.count > 1 else { return terms.first ?? Term(atoms: []) }
    let atoms: [Schema] = terms.flatMap(\.atoms).uniqued()
    let exceededLimit: String? =
      terms.lazy.compactMap(\.exceededLimit).first
      ?? (atoms.count > mostAtoms ? "allOf joins more than \(mostAtoms) schemas" : nil)
    return Term(atoms: exceededLimit == nil ? atoms : atoms.suffix(1), exceededLimit: exceededLimit)
  }

  private func schema(at node: Node) throws(Remark) -> Schema {
    if let known: Schema = schemas[node] { return known }
    let schema = try Schema(node, files: files, hierarchy: hierarchy)
    schemas[node] = schema
    return schema
  }

  /// What a schema extends comes before the schema itself. Nil if the chain from `outer` is too long.
  private func term(of node: Node, within outer: [Node]) throws(Remark) -> Term? {
    if let known: Term = terms[node] { return known }
    let schema: Schema = try schema(at: node)
    let own = Term(atoms: [schema])
    guard node.json["$ref"] ?? node.json["allOf"] != nil || schema.onlyBranch != nil else {
      return own
    }
    guard !outer.contains(node) else { return Term(atoms: []) }
    guard outer.count < SpecFiles.mostDepth else { return nil }
    var parts: [Term] = []
    if let target: Node = try files.target(ofReferenceIn: node) {
      _ = try files.chain(from: node)
      guard let part: Term = try term(of: target, within: outer + [node]) else { return nil }
      parts = [part]
      // A file that only holds a named schema's body does not name it.
      if target.isDefinition, !(node.isDefinition && target.parent == nil) {
        register(target, as: part.key)
      }
    }
    let listed: [Node] = try node.peek("allOf").map(files.end)?.peekedElements ?? []
    for inner in listed + [schema.onlyBranch].compactMap({ $0 }) {
      guard let part: Term = try term(of: inner, within: outer + [node]) else { return nil }
      parts.append(part)
    }
    let whole: Term = Self.joined(parts + [own])
    if node.isDefinition, parts.count == 1, node.json["$ref"] != nil {
      register(node, as: whole.key)
    }
    terms[node] = whole
    return whole
  }
}

extension Node {
  /// Whether this stands among definitions, or is another file or at the top of one.
  var isDefinition: Bool {
    (parent?.parent == nil && !file.isEmpty)
      || (["schemas", "$defs", "definitions"].contains(parent?.key)
        && parent?.parent?.key != "properties")
  }
}
