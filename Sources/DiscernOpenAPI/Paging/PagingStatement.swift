/// Reads what an operation states about its paging: `x-paging`, or another generator's extension.
struct PagingStatement {
  /// The first that an operation has counts.
  static let keys: [String] = [
    "x-paging", "x-speakeasy-pagination", "x-fern-pagination", "x-ms-pageable",
  ]

  let node: Node
  let call: PagedCall
  /// The root of the spec.
  let document: Node

  /// Nil if it says that the operation does not page.
  func pager() throws(Remark) -> Pager? {
    guard node.json != false else { return nil }
    let stated: Pager? =
      switch node.key {
      case "x-paging": try own(node.json)
      case "x-speakeasy-pagination": try speakeasy(node.json)
      case "x-fern-pagination":
        try fern(node.json == true ? document.json[node.key] ?? .null : node.json)
      default: microsoft(node.json)
      }
    guard var pager: Pager = stated else { return nil }
    pager.items = pager.items ?? PagingRecognizer(call).items
    guard let items: [String] = pager.items else { throw fault("say which array holds the items") }
    try require(items, toBe: "array", \.isArray)
    try require(pager.hasMore, toBe: "boolean") { $0.type == .bool }
    try require(pager.total, toBe: "integer", \.isInteger)
    switch pager.style {
    case .nextURL(let path): try require(path, toBe: "string") { $0.isToken && !$0.isInteger }
    case .cursor(_, let path): try require(path, toBe: "value") { _ in true }
    case .afterLastItem(_, let key) where !call.elements(at: items, mayHave: key):
      throw fault("the items have no \(key.quotedForMessage())")
    default: break
    }
    if let name: String = pager.style.parameter,
      !call.parameters.contains(where: { $0.key == name })
    {
      throw fault("\(name.quotedForMessage()) is neither in the query nor in the JSON body")
    }
    return pager
  }

  private func fault(_ message: String) -> Remark { Remark(message, at: node) }

  private func require(_ path: [String]?, toBe kind: String, _ test: (PagedCall.Field) -> Bool)
    throws(Remark)
  {
    guard let path, call.field(at: path).map(test) != true else { return }
    throw fault("the response has no \(kind) at \(path.joined(separator: ".").quotedForMessage())")
  }

  /// The keys of `a.b`, which may follow `$`, `$response` or `$request`. A key may have dots itself.
  private func path(_ json: JSONValue?) -> [String]? {
    guard let text: String = json?.string else { return nil }
    if call.field(at: [text]) != nil { return [text] }
    let keys: [String] = text.split(separator: ".").map(String.init)
    return ["$", "$response", "$request"].contains(keys.first) ? Array(keys.dropFirst()) : keys
  }

  /// A cursor at a path such as `data[-1].id` is a key of the last item.
  private func cursor(_ parameter: String, next: JSONValue?) throws(Remark) -> Pager.Style {
    for last in ["[-1].", "[-1:].", "[(@.length-1)]."] {
      let parts: [String] = next?.string?.components(separatedBy: last) ?? []
      if parts.count == 2 { return .afterLastItem(parameter: parameter, key: parts[1]) }
    }
    guard let path: [String] = path(next) else { throw fault("say where the next cursor is") }
    return .cursor(parameter: parameter, next: path)
  }

  // MARK: - Forms

  private func own(_ json: JSONValue) throws(Remark) -> Pager {
    var unused = Set(json.keys ?? [])
    func text(_ key: String) throws(Remark) -> JSONValue? {
      unused.remove(key)
      guard json[key]?.kind ?? .string == .string else { throw fault("'\(key)' must be a string") }
      return json[key]
    }
    func needed(_ key: String) throws(Remark) -> String {
      guard let value: String = try text(key)?.string else { throw fault("'\(key)' is missing") }
      return value
    }
    let style: Pager.Style
    switch try text("style")?.string {
    case "links": style = .links
    case "nextURL": style = .nextURL(path(JSONValue(try needed("next"))) ?? [])
    case "cursor": style = try cursor(needed("parameter"), next: JSONValue(needed("next")))
    case "afterLastItem":
      style = try .afterLastItem(parameter: needed("parameter"), key: text("key")?.string ?? "id")
    case "offset": style = call.offsetStyle(for: try needed("parameter"))
    case "pageNumber": style = .pageNumber(parameter: try needed("parameter"))
    default:
      throw fault(
        "expected false, or a 'style' of links, nextURL, cursor, afterLastItem, offset or pageNumber"
      )
    }
    let pager: Pager = try Pager(
      style: style, items: path(text("items")), hasMore: path(text("hasMore")),
      total: path(text("total")))
    guard let key: String = unused.min() else { return pager }
    throw fault("this style has no \(key.quotedForMessage())")
  }

  private func speakeasy(_ json: JSONValue) throws(Remark) -> Pager {
    func input(_ type: JSONValue) -> String? {
      json["inputs"]?.array?.first { $0["type"] == type }?["name"]?.string
    }
    let outputs: JSONValue? = json["outputs"]
    let style: Pager.Style
    if json["type"] == "url", let url: [String] = path(outputs?["nextUrl"]) {
      style = .nextURL(url)
    } else if let name: String = input("cursor") {
      style = try cursor(name, next: outputs?["nextCursor"])
    } else if let name: String = input("page") {
      style = .pageNumber(parameter: name)
    } else if let name: String = input("offset") {
      style = call.offsetStyle(for: name)
    } else {
      throw fault("this has no URL, cursor, page or offset")
    }
    return Pager(style: style, items: path(outputs?["results"]))
  }

  private func fern(_ json: JSONValue) throws(Remark) -> Pager {
    let style: Pager.Style
    if let url: [String] = path(json["next_uri"]) {
      style = .nextURL(url)
    } else if let name: String = path(json["cursor"])?.joined(separator: ".") {
      style = try cursor(name, next: json["next_cursor"])
    } else if let name: String = path(json["offset"])?.joined(separator: ".") {
      // Fern calls a page's number an offset too.
      let word: String = PagedCall.word(for: name)
      let countsItems: Bool =
        PagingRecognizer.offsets.contains(word)
        || (json["step"] != nil && !PagingRecognizer.pageNumbers.contains(word))
      style = countsItems ? call.offsetStyle(for: name) : .pageNumber(parameter: name)
    } else {
      throw fault("this has no URL, cursor or offset")
    }
    return Pager(style: style, items: path(json["results"]), hasMore: path(json["has-next-page"]))
  }

  /// With no link, all items come at once.
  private func microsoft(_ json: JSONValue) -> Pager {
    Pager(
      style: path(json["nextLinkName"]).map { .nextURL($0) } ?? .links,
      items: path(json["itemName"]) ?? (call.field(at: ["value"]) == nil ? nil : ["value"]))
  }
}
