/// The text of an overlay, which can tell the line of each of its values.
struct OverlayFile {
  let root: Node
  private let path: String
  private let data: Data

  init(path: String) throws(Remark) {
    self.path = path
    do {
      data = try Node.contents(of: URL(fileURLWithPath: path), as: path)
      root = try Node.parse(data, from: URL(fileURLWithPath: path), as: path)
    } catch var remark {
      remark.isInOverlay = true
      throw remark
    }
  }

  func refusal(_ message: String, at node: Node) -> Remark {
    remark(Remark(message, at: node).message, at: node.path)
  }

  func remark(_ message: String, at steps: [String]) -> Remark {
    let isJSON: Bool = Node.isJSON(data, from: URL(fileURLWithPath: path))
    // The text has been parsed once, so this cannot fail.
    let line: Int? = try? TextEncoding.withUTF8(of: data) { text in
      isJSON ? try Self.line(of: steps, inJSON: text) : try Self.line(of: steps, inYAML: text)
    }
    var remark = Remark(message, file: path, line: line)
    remark.isInOverlay = true
    return remark
  }

  /// The line of the last key on the way, or of the first key of an element that the way ends at.
  private static func line(of steps: [String], inJSON text: ByteView) throws -> Int {
    let document = try JSONDocument(text, limits: JSONLimits())
    defer { withExtendedLifetime(document) {} }
    var (node, offset): (JSONNode, Int) = (document.root, 0)
    for step in steps {
      if node.kind == .array, let index = Int(step) {
        node = Array(node.elements)[index]
        guard node.kind == .object else { continue }
        for (key, _) in node.members.prefix(1) { offset = key.offset(in: text) }
      } else {
        for (key, value) in node.members where try key.string() == step {
          (node, offset) = (value, key.offset(in: text))
        }
      }
    }
    return TextLocation(offset: offset, in: text).line
  }

  /// The line of the last key or element on the way that stands in the text itself, and not behind an alias.
  private static func line(of steps: [String], inYAML text: ByteView) throws(Remark) -> Int {
    let parser = try YAMLParser(text)
    var line = 1
    var open: [(isMapping: Bool, count: Int, key: String)] = []
    while let event: YAMLParser.Event = try parser.next() {
      if case .document = event { continue }
      if case .end = event {
        open.removeLast()
        continue
      }
      if let last: Int = open.indices.last {
        let isValue: Bool = open[last].isMapping && !open[last].count.isMultiple(of: 2)
        if !open[last].isMapping { open[last].key = String(open[last].count) }
        if open[last].isMapping, !isValue, case .scalar(let key, _, _, _) = event {
          open[last].key = key
        }
        open[last].count += 1
        if !isValue, steps.starts(with: open.lazy.map(\.key)) { line = parser.place.line }
      }
      if case .start(let isMapping, _) = event { open.append((isMapping, 0, "")) }
    }
    return line
  }
}
