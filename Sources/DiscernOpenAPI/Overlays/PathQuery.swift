/// A JSONPath query (RFC 9535) of names, indexes, wildcards, descendants and filters.
struct PathQuery {
  /// Why a query cannot be read or run.
  struct Fault: Error {
    let message: String
  }

  struct Segment {
    /// Whether it starts with `..`.
    let descends: Bool
    let selectors: [Selector]
  }

  enum Selector {
    case name(String)
    /// A negative one counts from the end.
    case index(Int)
    case wildcard
    case filter(Test)
  }

  indirect enum Test {
    case any([Test])
    case all([Test])
    case not(Test)
    case exists(PathQuery)
    case comparison(Operand, Relation, Operand)
  }

  enum Operand {
    case literal(JSONValue)
    case query(PathQuery)
  }

  /// The longer spellings come first, since the parser takes the first that fits.
  enum Relation: String, CaseIterable {
    case equal = "=="
    case unequal = "!="
    case atMost = "<="
    case atLeast = ">="
    case less = "<"
    case greater = ">"
  }

  /// How many values one query may visit.
  static let mostSteps: Int = 5_000_000

  /// Whether it starts with `@`, at the value that a filter is testing.
  let isRelative: Bool
  let segments: [Segment]

  /// Whether it selects at most one value.
  var isSingular: Bool {
    segments.allSatisfy { segment in
      switch segment.selectors[0] {
      case .name, .index: !segment.descends && segment.selectors.count == 1
      case .wildcard, .filter: false
      }
    }
  }

  /// The values that the query selects, each once.
  func nodes(in root: Node) throws(Fault) -> [Node] {
    var search = Search(root: root)
    return try search.nodes(of: self, at: root)
  }
}

/// One run of a query, which counts its work.
private struct Search {
  typealias Fault = PathQuery.Fault

  let root: Node
  var steps: Int = 0

  mutating func nodes(of query: PathQuery, at current: Node) throws(Fault) -> [Node] {
    var nodes: [Node] = [query.isRelative ? current : root]
    for segment in query.segments where !nodes.isEmpty {
      var selected: [Node] = []
      for node in segment.descends ? try containers(from: nodes) : nodes {
        for selector in segment.selectors { selected += try children(of: node, by: selector) }
      }
      nodes = selected.count > 1 ? selected.uniqued() : selected
    }
    return nodes
  }

  private mutating func count(_ more: Int) throws(Fault) {
    steps += more
    guard steps > PathQuery.mostSteps else { return }
    throw Fault(message: "the query visits more than \(PathQuery.mostSteps) values")
  }

  private mutating func children(of node: Node) throws(Fault) -> [Node] {
    let all: [Node] = node.peekedChildren
    try count(all.count)
    return all
  }

  /// The objects and arrays among some values and their descendants.
  private mutating func containers(from nodes: [Node]) throws(Fault) -> [Node] {
    var (all, seen): ([Node], Set<Node>) = ([], [])
    var pending: [Node] = nodes.reversed()
    while let node: Node = pending.popLast() {
      guard node.isContainer, seen.insert(node).inserted else { continue }
      all.append(node)
      pending += try children(of: node).reversed()
    }
    return all
  }

  private mutating func children(of node: Node, by selector: PathQuery.Selector) throws(Fault)
    -> [Node]
  {
    try count(1)
    switch selector {
    case .name(let name): return node.peek(name).map { [$0] } ?? []
    case .index(let index):
      return node.peek(at: index < 0 ? index + (node.json.array?.count ?? 0) : index).map { [$0] }
        ?? []
    case .wildcard: return try children(of: node)
    case .filter(let test):
      var passed: [Node] = []
      for child in try children(of: node) where try passes(child, test) { passed.append(child) }
      return passed
    }
  }

  private mutating func passes(_ node: Node, _ test: PathQuery.Test) throws(Fault) -> Bool {
    try count(1)
    switch test {
    case .any(let tests):
      for test in tests where try passes(node, test) { return true }
      return false
    case .all(let tests):
      for test in tests where try !passes(node, test) { return false }
      return true
    case .not(let test): return try !passes(node, test)
    case .exists(let query): return try !nodes(of: query, at: node).isEmpty
    case .comparison(let first, let relation, let second):
      let left: JSONValue? = try value(of: first, at: node)
      let right: JSONValue? = try value(of: second, at: node)
      if case .query = first, case .query = second, let left { try count(left.valueCount) }
      let isEqual: Bool = left == right
      return switch relation {
      case .equal: isEqual
      case .unequal: !isEqual
      case .less: Self.isLess(left, right)
      case .greater: Self.isLess(right, left)
      case .atMost: isEqual || Self.isLess(left, right)
      case .atLeast: isEqual || Self.isLess(right, left)
      }
    }
  }

  private mutating func value(of operand: PathQuery.Operand, at node: Node) throws(Fault)
    -> JSONValue?
  {
    switch operand {
    case .literal(let json): json
    case .query(let query): try nodes(of: query, at: node).first?.json
    }
  }

  /// Only two numbers or two strings have an order.
  private static func isLess(_ left: JSONValue?, _ right: JSONValue?) -> Bool {
    if let left: Double = left?.double, let right: Double = right?.double { return left < right }
    guard let left: String = left?.string, let right: String = right?.string else { return false }
    return left.utf8.lexicographicallyPrecedes(right.utf8)
  }
}

extension JSONValue {
  private var children: [JSONValue] { array ?? members?.map(\.value) ?? [] }

  /// How many values this is, with all that it holds.
  var valueCount: Int { children.reduce(1) { $0 + $1.valueCount } }

  /// How deep its objects and arrays are nested.
  var depth: Int { children.reduce(0) { max($0, $1.depth + 1) } }
}
