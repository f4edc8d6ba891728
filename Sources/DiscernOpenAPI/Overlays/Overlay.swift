/// An OpenAPI Overlay (1.0 and 1.1): actions that change a spec before it is read.
struct Overlay {
  /// How many values the actions of one overlay may write.
  private static let mostValues: Int = 5_000_000

  private let file: OverlayFile
  private var writtenCount: Int = 0
  /// By the pointer of each value that was written, the path of its source in the overlay.
  private var sources: [String: [String]] = [:]

  init(path: String) throws(Remark) { file = try OverlayFile(path: path) }

  /// The spec after all actions, in their order.
  mutating func apply(to spec: Node) throws(Remark) -> Node {
    let root: Node = file.root
    guard let version: Node = root.peek("overlay"), version.spelling.hasPrefix("1.") else {
      throw file.refusal(
        "an overlay starts with 'overlay: 1.0.0'", at: root.peek("overlay") ?? root)
    }
    try refuseKeys(of: root, but: ["overlay", "info", "extends", "actions"])
    guard let actions: [Node] = root.peek("actions")?.peekedElements, !actions.isEmpty else {
      throw file.refusal("an overlay needs a list of 'actions'", at: root.peek("actions") ?? root)
    }
    var result: Node = spec
    for action in actions { result = try apply(action, to: result) }
    return result
  }

  /// The remark at the overlay's own line, if it is about a value that the overlay has written.
  func locating(_ remark: Remark) -> Remark? {
    guard remark.file.isEmpty, let pointer: String = remark.pointer else { return nil }
    var steps: [Substring] = (pointer + "/$ref").split(
      separator: "/", omittingEmptySubsequences: false)
    while steps.count > 1 {
      if let path: [String] = sources[steps.joined(separator: "/")] {
        return file.remark(remark.message, at: path)
      }
      steps.removeLast()
    }
    return nil
  }

  private func refuseKeys(of node: Node, but known: [String]) throws(Remark) {
    for member in node.peekedMembers.compactMap(\.node)
    where !known.contains(member.key) && !member.key.hasPrefix("x-") {
      throw file.refusal("this key is none of \(known.joined(separator: ", "))", at: member)
    }
  }

  private func nodes(selectedBy query: Node, in spec: Node) throws(Remark) -> [Node] {
    let nodes: [Node]
    do {
      nodes = try PathQueryParser.query(from: query.spelling).nodes(in: spec)
    } catch {
      throw file.refusal(error.message, at: query)
    }
    guard nodes.isEmpty else { return nodes }
    throw file.refusal("\(query.spelling.quotedForMessage(limit: 200)) matches nothing", at: query)
  }

  // MARK: - Actions

  private mutating func apply(_ action: Node, to spec: Node) throws(Remark) -> Node {
    try refuseKeys(of: action, but: ["target", "description", "update", "copy", "remove"])
    guard let query: Node = action.peek("target") else {
      throw file.refusal("an action needs a 'target'", at: action)
    }
    if let remove: Node = action.peek("remove"), remove.json.bool == nil {
      throw file.refusal("expected true or false", at: remove)
    }
    let removes: Bool = action.json["remove"] == true
    let changes: [Node] = ["update", "copy"].compactMap(action.peek)
    guard changes.count + (removes ? 1 : 0) == 1 else {
      throw file.refusal("an action needs one of 'update', 'copy' and 'remove: true'", at: action)
    }
    let targets: [Node] = try nodes(selectedBy: query, in: spec)
    var update: Node? = changes.first
    if let copy: Node = action.peek("copy") {
      let originals: [Node] = try nodes(selectedBy: copy, in: spec)
      guard originals.count == 1 else { throw file.refusal("this must match one value", at: copy) }
      update = originals[0]
    }
    if let update { try admit(update, to: targets, statedAt: changes[0]) }
    var ancestors: Set<Node> = []
    for target in targets {
      var next: Node? = target.parent
      while let node: Node = next, ancestors.insert(node).inserted { next = node.parent }
    }
    guard let result: Node = Self.edited(spec, Set(targets), below: ancestors, with: update) else {
      throw file.refusal("the whole spec cannot be removed", at: query)
    }
    return result
  }

  /// Checks that an update suits its targets and the limits, and records what it writes.
  private mutating func admit(_ update: Node, to targets: [Node], statedAt source: Node)
    throws(Remark)
  {
    let (count, depth): (Int, Int) = (update.json.valueCount, update.json.depth)
    guard count <= (Self.mostValues - writtenCount) / max(targets.count, 1) else {
      throw file.refusal("the overlay writes more than \(Self.mostValues) values", at: source)
    }
    writtenCount += count * targets.count
    for target in targets {
      let kind: JSONKind = target.json.kind
      guard kind == .array || (kind == .object ? update.json.kind == .object : !update.isContainer)
      else {
        let place: String = target.pointer.shortenedForMessage(limit: 200)
        throw file.refusal(
          "\(update.json.phrase) cannot update \(target.json.phrase) at \(place)", at: source)
      }
      guard target.path.count + depth < JSONLimits().maxDepth else {
        throw file.refusal("this nests the spec deeper than \(JSONLimits().maxDepth)", at: source)
      }
      record(update, over: target, from: source.path, isCopy: source != update)
    }
  }

  private mutating func record(_ update: Node, over target: Node, from path: [String], isCopy: Bool)
  {
    if let count: Int = target.json.array?.count {
      for offset in 0..<(update.json.array?.count ?? 1) {
        sources["\(target.pointer)/\(count + offset)"] = path
      }
    } else if target.json.kind == .object, update.json.kind == .object {
      for member in update.peekedChildren {
        let inner: [String] = isCopy ? path : path + [member.key]
        if let old: Node = target.peek(member.key) {
          record(member, over: old, from: inner, isCopy: isCopy)
        } else {
          sources["\(target.pointer)/\(Node.escaped(member.key))"] = inner
        }
      }
    } else {
      sources[target.pointer] = path
    }
  }

  // MARK: - Editing

  /// A value with the targets in it updated, or with no update removed.
  private static func edited(
    _ node: Node, _ targets: Set<Node>, below ancestors: Set<Node>, with update: Node?
  ) -> Node? {
    var result: Node = node
    if ancestors.contains(node) {
      let children: [(key: String, node: Node)] = node.peekedChildren.compactMap { child in
        edited(child, targets, below: ancestors, with: update).map { (child.key, $0) }
      }
      result = node.json.kind == .array ? array(of: children.map(\.node)) : object(of: children)
    }
    guard targets.contains(node) else { return result }
    guard let update else { return nil }
    return result.json.kind == .array && update.json.kind != .array
      ? array(of: result.peekedChildren + [update]) : merged(result, with: update)
  }

  /// Objects are merged and arrays joined. Any other value is replaced.
  private static func merged(_ old: Node, with new: Node) -> Node {
    guard old.isContainer, old.json.kind == new.json.kind else { return new }
    guard old.json.kind == .object else {
      return array(of: old.peekedChildren + new.peekedChildren)
    }
    let kept: [(key: String, node: Node)] = old.peekedChildren.map { member in
      (member.key, new.peek(member.key).map { merged(member, with: $0) } ?? member)
    }
    return object(
      of: kept + new.peekedChildren.filter { old.json[$0.key] == nil }.map { ($0.key, $0) })
  }

  private static func object(of members: [(key: String, node: Node)]) -> Node {
    var (json, spellings): (JSONValue, JSONValue) = ([:], [:])
    for (key, node) in members { (json[key], spellings[key]) = (node.json, node.spellings) }
    return Node(json, spellings: spellings, file: "")
  }

  private static func array(of elements: [Node]) -> Node {
    var spellings: JSONValue = [:]
    for (index, node) in elements.enumerated() { spellings[String(index)] = node.spellings }
    return Node(JSONValue(elements.map(\.json)), spellings: spellings, file: "")
  }
}
