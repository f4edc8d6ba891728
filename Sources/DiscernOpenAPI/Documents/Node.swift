/// A value of a spec, with its place and a record of whether the generator has read it.
///
/// There are three ways to get at a member. `peek` only looks. A subscript, `members` and `elements`
/// *open* it, so that its own members must be read in turn. `take` and `text` use it whole.
/// ``Audit`` reports what was neither opened nor taken.
final class Node {
  enum Use: Comparable { case unread, opened, taken }

  let json: JSONValue
  /// From the spec's folder. It is empty for the spec itself.
  let file: String
  /// The key or the index in the parent.
  let key: String
  /// `SpecFiles` keeps the roots alive.
  unowned let parent: Node?
  private(set) var use: Use = .unread
  /// A sparse copy of `json`, with the text of each YAML scalar that JSON spells differently.
  let spellings: JSONValue?
  private var children: [String: Node] = [:]
  /// The implied values that stand for this one, and that are the parents of their own elements.
  private var standIns: [Node] = []
  /// Whether its members have other parents, through which the audit reaches them.
  private var isAssembled: Bool = false

  /// The root of a file.
  init(_ json: JSONValue, spellings: JSONValue? = nil, file: String) {
    (self.json, self.spellings, self.file, key, parent) = (json, spellings, file, "", nil)
  }

  private init(_ json: JSONValue, spellings: JSONValue?, key: String, in parent: Node) {
    (self.json, self.spellings, self.key, self.parent) = (json, spellings, key, parent)
    file = parent.file
  }

  private init(_ json: JSONValue, inPlaceOf origin: Node) {
    (self.json, file, key, parent, spellings) = (json, origin.file, origin.key, origin.parent, nil)
  }

  /// A value that the spec implies, and that messages call by the place of `origin`.
  convenience init(_ json: JSONValue, standingFor origin: Node) {
    self.init(json, inPlaceOf: origin)
    origin.standIns.append(self)
  }

  /// A value that comes from elsewhere, and is read as if it stood in `parent`.
  convenience init(_ json: JSONValue, asMemberOf parent: Node) {
    self.init(json, spellings: nil, key: "", in: parent)
  }

  /// An object of other nodes, which keep their own places. Of two with one key the first counts.
  convenience init(_ members: [(key: String, node: Node?)], standingFor origin: Node) {
    var (object, children): (JSONValue, [String: Node]) = ([:], [:])
    for case (let key, let node?) in members where children[key] == nil {
      (object[key], children[key]) = (node.json, node)
    }
    self.init(object, inPlaceOf: origin)
    (self.children, isAssembled) = (children, true)
  }

  // MARK: - Place

  /// The keys and indexes from the root.
  var path: [String] { sequence(first: self, next: \.parent).dropLast().map(\.key).reversed() }

  /// A JSON pointer, with its `#`.
  var pointer: String { (["#"] + path.map(Self.escaped)).joined(separator: "/") }

  /// A key as a step of a JSON pointer.
  static func escaped(_ key: String) -> String {
    guard key.utf8.contains(where: { $0.isOne(of: "~/") }) else { return key }
    return key.unicodeScalars.map { $0 == "~" ? "~0" : $0 == "/" ? "~1" : String($0) }.joined()
  }

  var place: String { file + pointer }

  /// The key, or for a whole file its name.
  var name: String {
    parent == nil ? URL(fileURLWithPath: file).deletingPathExtension().lastPathComponent : key
  }

  /// A scalar as the file spells it, such as YAML's `007`.
  var spelling: String { json.string ?? spellings?.string ?? json.numberText ?? json.description }

  // MARK: - Looking

  var isContainer: Bool { json.kind == .object || json.kind == .array }

  func peek(_ key: String) -> Node? { json[key].map { child($0, at: key) } }

  func peek(at index: Int) -> Node? { json[index].map { child($0, at: String(index)) } }

  var peekedMembers: [(key: String, node: Node?)] {
    (json.members ?? []).map { ($0, child($1, at: $0)) }
  }

  /// The members or the elements.
  var peekedChildren: [Node] {
    json.array?.enumerated().map { child($1, at: String($0)) }
      ?? (json.members ?? []).map { child($1, at: $0) }
  }

  var peekedElements: [Node] { json.kind == .array ? peekedChildren : [] }

  private func child(_ json: JSONValue, at key: String) -> Node {
    if let known: Node = children[key] { return known }
    let node = Node(json, spellings: spellings?[key], key: key, in: self)
    children[key] = node
    return node
  }

  // MARK: - Reading

  subscript(key: String) -> Node? { peek(key)?.opened() }

  var members: [(key: String, node: Node)] {
    (json.members ?? []).map { ($0, child($1, at: $0).opened()) }
  }

  var elements: [Node] { peekedElements.map { $0.opened() } }

  @discardableResult func opened() -> Node {
    use = max(use, .opened)
    return self
  }

  @discardableResult func take(_ key: String) -> Node? {
    let node: Node? = peek(key)
    node?.use = .taken
    return node
  }

  /// Uses this value whole.
  func takeAll() {
    use = .taken
    for child in peekedChildren {
      if child.isAssembled { child.takeAll() } else { child.use = .taken }
    }
  }

  /// A member of another kind stays unread.
  func text(_ key: String) -> String? { json[key]?.kind == .string ? take(key)?.json.string : nil }

  /// A member of another kind stays unread.
  func flag(_ key: String) -> Bool? { json[key]?.kind == .bool ? take(key)?.json.bool : nil }

  func isSet(_ key: String) -> Bool { flag(key) == true }
}

extension Node: Hashable {
  static func == (left: Node, right: Node) -> Bool { left === right }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
