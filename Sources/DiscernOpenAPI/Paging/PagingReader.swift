/// Works out how each operation pages, and which array of each page's type holds the items.
struct PagingReader {
  let model: Model
  let sources: [Translator.Source]
  /// For each declaration, the equal one that stands for it.
  let targets: [Int]
  let document: Node
  let notes: Notes
  /// The path of the items, by the declaration that stands for a page.
  var pages: [Int: [String]] = [:]

  /// Nil if the operation does not page.
  mutating func pager(of operation: Operation) throws(Remark) -> Pager? {
    let statement: Node? = PagingStatement.keys.lazy.compactMap(operation.node.peek).first
    guard let call = PagedCall(operation, model: model, sources: sources) else {
      guard let statement, statement.key == "x-paging", statement.json != false else { return nil }
      throw Remark("only a response in JSON can have pages", at: statement)
    }
    guard var pager: Pager = try pager(of: operation, call: call, statedAt: statement) else {
      return nil
    }
    pager.isInBody = call.parameters.first { $0.key == pager.style.parameter }?.isInBody == true
    guard let items: [String] = pager.items, let index: Int = call.response.declaration else {
      return pager
    }
    guard pages[targets[index], default: items] == items else {
      notes.add(
        "another operation has its items elsewhere in the same type; pass 'at:' and 'paging:' to items",
        at: operation.node)
      return Pager(style: .unrecognized)
    }
    pages[targets[index]] = items
    return pager
  }

  private func pager(of operation: Operation, call: PagedCall, statedAt statement: Node?)
    throws(Remark) -> Pager?
  {
    if let statement {
      do {
        return try PagingStatement(node: statement, call: call, document: document).pager()
      } catch {
        guard statement.key != "x-paging" else { throw error }
        let kind = "skipped paging that cannot be followed"
        notes.add(kind, at: operation.node, detail: "\(kind): \(error.message)")
        return Pager(style: .unrecognized, items: PagingRecognizer(call).items)
      }
    }
    guard ["GET", "POST", "QUERY"].contains(operation.method),
      let pager: Pager = PagingRecognizer(call).pager
    else { return nil }
    if case .unrecognized = pager.style {
      notes.add(
        "this seems to page in a way that is not known; give it x-paging", at: operation.node)
    } else if pager.items == nil {
      notes.add(
        "this pages, but no one array holds its items; give it x-paging", at: operation.node)
    }
    return pager
  }
}
