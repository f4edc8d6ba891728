/// A schema's `discriminator`: the key whose value names the alternative.
final class Discriminator {
  let node: Node
  let key: String
  /// The schemas of the mapping, in its order.
  private(set) var targets: [Node] = []
  /// The tags of the mapping, by their schemas.
  private(set) var tags: [Node: [String]] = [:]
  /// The entries of the mapping that name no schema.
  private(set) var staleEntries: [Node] = []
  /// The schema of a value that has no tag.
  private(set) var fallback: Node?

  /// Swagger 2.0 gives only the key.
  static func key(of schema: Node) -> String? {
    (schema.json["discriminator"]?["propertyName"] ?? schema.json["discriminator"])?.string
  }

  fileprivate init?(of schema: Node, find: (Node) -> Node?) {
    guard let key: String = Self.key(of: schema), let node: Node = schema.peek("discriminator")
    else {
      return nil
    }
    (self.node, self.key) = (node, key)
    for entry in node.peek("mapping")?.peekedChildren ?? [] {
      guard let target: Node = find(entry) else {
        staleEntries.append(entry)
        continue
      }
      if tags[target] == nil { targets.append(target) }
      tags[target, default: []].append(entry.key)
    }
    fallback = node.peek("defaultMapping").flatMap(find)
  }
}

/// The inheritance among named schemas. It gives the subtypes that a discriminator can choose.
final class Hierarchy {
  private let files: SpecFiles
  private let named: [String: Node]
  /// The named schemas that extend a schema directly.
  private var children: [Node: [Node]] = [:]
  /// For each schema that descends from a base, the key of that base's discriminator.
  private var inheritedKeys: [Node: String] = [:]
  private var discriminators: [Node: Discriminator] = [:]

  init(_ files: SpecFiles, named: [Node]) throws(Remark) {
    self.files = files
    self.named = Dictionary(named.map { ($0.key, $0) }) { first, _ in first }
    var parents: [Node] = []
    for node in named {
      let body: Node = try files.end(of: node)
      var parts: [Node] = body.peek("allOf")?.peekedElements ?? []
      parts += parts.flatMap { $0.peek("allOf")?.peekedElements ?? [] }
      if node.json["properties"] != nil { parts.append(node) }
      for part in parts {
        guard let target: Node = try files.target(ofReferenceIn: part) else { continue }
        let parent: Node = try files.end(of: target)
        if children[parent] == nil { parents.append(parent) }
        children[parent, default: []].append(node)
      }
    }
    for parent in parents {
      for owner in [parent] + (parent.peek("allOf")?.peekedElements ?? []) {
        guard let key: String = Discriminator.key(of: owner), try isBase(owner) else { continue }
        var pending: [Node] = children[parent] ?? []
        while let node: Node = pending.popLast() {
          guard inheritedKeys.updateValue(key, forKey: node) == nil else { continue }
          pending += children[try files.end(of: node)] ?? []
        }
      }
    }
  }

  func isSubtype(_ node: Node) -> Bool { inheritedKeys[node] != nil }

  func isExtended(_ node: Node) -> Bool { children[node] != nil }

  /// A schema that lists its alternatives is a base only if they extend it. Otherwise what extends it
  /// is the same choice with more properties.
  private func isBase(_ owner: Node) throws(Remark) -> Bool {
    let listed: [Node] = ["oneOf", "anyOf"].flatMap { owner.peek($0)?.peekedElements ?? [] }
    let extending = Set(children[Self.definition(around: owner)] ?? [])
    for branch in listed where try files.chain(from: branch).contains(where: extending.contains) {
      return true
    }
    return listed.isEmpty
  }

  /// A discriminator may stand in a part of the base's own `allOf`.
  private static func definition(around node: Node) -> Node {
    node.parent?.key == "allOf" ? node.parent?.parent ?? node : node
  }

  /// Those below a subtype that has a discriminator with another key are that subtype's cases.
  private func descendants(of bases: [Node], under key: String) throws(Remark) -> [Node] {
    var (all, seen): ([Node], Set<Node>) = (bases, Set(bases))
    var position = 0
    while position < all.count, all.count <= TermReader.mostLeaves + bases.count {
      let body: Node = try files.end(of: all[position])
      let keys: [String] = ([body] + (body.peek("allOf")?.peekedElements ?? [])).compactMap(
        Discriminator.key)
      if keys.isEmpty || keys.contains(key) {
        all += (children[body] ?? []).filter { seen.insert($0).inserted }
      }
      position += 1
    }
    return Array(all.dropFirst(bases.count))
  }

  private func discriminator(of schema: Node) -> Discriminator? {
    if let known: Discriminator = discriminators[schema] { return known }
    let discriminator = Discriminator(of: schema) { [files, named] entry in
      // Mappings go stale more often than references. Such an entry gets a note, and is no error.
      named[entry.spelling] ?? (entry.json.kind == .string ? try? files.target(of: entry) : nil)
    }
    discriminators[schema] = discriminator
    return discriminator
  }

  /// The choices of a schema that has these `oneOf` and `anyOf`. A discriminator adds the schemas of its
  /// mapping and the descendants to the first, or makes a choice of them alone.
  func choices(of schema: Node, listing lists: [Node]) throws(Remark) -> [Schema.Choice] {
    var choices: [Schema.Choice] = []
    let discriminator: Discriminator? = discriminator(of: schema)
    let places: [Node] =
      lists.isEmpty && discriminator != nil
      ? schema.peek("discriminator").map { [$0] } ?? [] : lists
    for place in places {
      var branches: [Node] = lists.isEmpty ? [] : place.peekedElements
      var targets: Set<Node> = [schema, Self.definition(around: schema)]
      for branch in branches { targets.formUnion(try files.chain(from: branch)) }
      if let discriminator, choices.isEmpty {
        for node in try implied(by: discriminator, of: schema, beside: branches)
        where !targets.contains(node) {
          branches.append(node)
          targets.formUnion(try files.chain(from: node))
        }
      }
      guard !branches.isEmpty else { continue }
      choices.append(
        Schema.Choice(
          place: place, branches: branches,
          targets: targets.subtracting([schema, Self.definition(around: schema)]),
          discriminator: choices.isEmpty ? discriminator : nil))
    }
    return choices
  }

  private func implied(by discriminator: Discriminator, of schema: Node, beside listed: [Node])
    throws(Remark) -> [Node]
  {
    let own: Node = Self.definition(around: schema)
    var bases: [Node] = try isBase(schema) ? [own] : []
    for branch in listed {
      bases += try files.chain(from: branch).filter { inheritedKeys[$0] == discriminator.key }
    }
    let descendants: [Node] = try descendants(of: bases, under: discriminator.key)
    // Some specs copy the base's discriminator into each subtype, whose siblings are no cases of it.
    let mapped: [Node] = (discriminator.targets + [discriminator.fallback].compactMap { $0 }).filter
    {
      !listed.isEmpty
        || (inheritedKeys[own] != discriminator.key && self.discriminator(of: $0)?.tags[own] == nil)
        || (inheritedKeys[own] == nil && inheritedKeys[$0] != nil)
    }
    return descendants + mapped
  }
}
