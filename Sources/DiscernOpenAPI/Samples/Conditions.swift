import DiscernSchema

/// What a value has to meet besides its shape: `not`, `if`, dependencies, and those `oneOf` and
/// `anyOf` that only restrict it.
struct Conditions {
  var rules: [Branch.Rule] = []
  /// For each way to meet one of the rules, the schemas that then hold too.
  var ways: [[Schema]] = []
  /// The schemas that have such a `oneOf` or `anyOf`.
  var owners: Set<Schema> = []
}

extension SpecSchemas {
  func conditions(of atoms: [Schema], in leaf: Term) throws(Remark) -> Conditions {
    var result = Conditions()
    func addWay(_ nodes: [Node?]) throws(Remark) {
      result.ways.append(try reader.term(of: nodes.compactMap { $0 }).atoms)
    }
    func addCondition(_ condition: Node, then: Node?, else otherwise: Node?) throws(Remark) {
      result.rules.append(
        .condition(
          schema(of: [condition]), then: then.map { schema(of: [$0]) },
          else: otherwise.map { schema(of: [$0]) }))
      try addWay([condition, then])
      if otherwise != nil { try addWay([otherwise]) }
    }
    for atom in atoms {
      for choice in atom.choices
      where choice.discriminator == nil && leaf.atoms.contains(atom)
        && !leaf.atoms.contains(where: { choice.targets.contains($0.node) })
      {
        guard try reader.onlyRestrict(choice.branches, leaf) else { continue }
        let options: [SampleSchema] = choice.branches.map { schema(of: [$0]) }
        result.rules.append(choice.isInclusive ? .anyOf(options) : .oneOf(options))
        result.owners.insert(atom)
        for branch in choice.branches { try addWay([branch]) }
      }
      let node: Node = atom.node
      if let excluded: Node = node.peek("not") { result.rules.append(.not(schema(of: [excluded]))) }
      if let condition: Node = node.peek("if") {
        try addCondition(condition, then: node.peek("then"), else: node.peek("else"))
      }
      for keyword in ["dependentRequired", "dependentSchemas", "dependencies"] {
        for entry in node.peek(keyword)?.peekedChildren ?? [] {
          func requiring(_ keys: JSONValue) -> Node {
            Node(["type": "object", "required": keys], standingFor: entry)
          }
          try addCondition(
            requiring([JSONValue(entry.key)]),
            then: entry.json.kind == .array ? requiring(entry.json) : entry, else: nil)
        }
      }
    }
    return result
  }
}
