/// Finds the parts of a spec that the generator has not read, so that none is left out in silence.
///
/// It knows no structure of OpenAPI. It goes down through what was opened, and reports each member
/// that was passed over and is no annotation.
enum Audit {
  /// The keys that describe or bound a value, and change neither its type nor what is sent.
  private static let annotations: Set<String> = Set(
    """
    title summary description example examples externalDocs deprecated default info tags xml
    $comment $schema $id id $self $anchor $dynamicAnchor $recursiveAnchor $vocabulary
    jsonSchemaDialect $defs definitions
    format contentMediaType contentEncoding readOnly writeOnly allowEmptyValue
    minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern
    minItems maxItems uniqueItems minProperties maxProperties propertyNames
    """.split(whereSeparator: \.isWhitespace).map(String.init))

  static func unread(below roots: [Node]) -> [Node] {
    var unread: [Node] = []
    var seen: Set<Node> = []
    for root in roots {
      var pending: [(node: Node, isOpen: Bool)] = [(root, true)]
      while let (node, isOpen) = pending.popLast() {
        guard seen.insert(node).inserted else { continue }
        guard isOpen else {
          unread.append(node)
          continue
        }
        for child in node.peekedChildren.reversed() where child.use != .taken {
          // A string or a number has nothing inside to open, so it must have been taken.
          if child.use == .opened, ![.string, .number].contains(child.json.kind) {
            pending.append((child, true))
          } else if !isAnnotation(child) {
            pending.append((child, false))
          }
        }
      }
    }
    return unread
  }

  private static func isAnnotation(_ node: Node) -> Bool {
    guard ![Node.nameKey, Node.typeKey, "x-paging"].contains(node.key) else { return false }
    return annotations.contains(node.key) || node.key.hasPrefix("x-") || node.json.isNull
      || node.json.array?.isEmpty ?? node.json.keys?.isEmpty ?? false
  }
}
