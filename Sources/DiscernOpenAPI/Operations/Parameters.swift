import DiscernCodegen

extension OperationReader {
  /// OpenAPI says to ignore parameters for these.
  private static let ownHeaders: Set<String> = ["accept", "content-type", "authorization"]
  /// The transport sets these from the request itself.
  private static let framingHeaders: Set<String> = ["content-length", "transfer-encoding", "host"]

  /// The parameters of the path item and then the operation's, which replace those of the same name.
  func parameterNodes(of entry: Entry) throws(Remark) -> [Node] {
    var all: [Node] = []
    for owner in [entry.item, entry.node] {
      for element in try files.member("parameters", of: owner)?.elements ?? [] {
        all.append(try files.resolved(element))
      }
    }
    let groups = all.grouped { parameter -> [String?] in
      let (location, name) = (parameter.json["in"]?.string, parameter.peek("name")?.spelling)
      return [location, location == "header" ? name?.lowercased() : name]
    }
    return groups.compactMap { group in
      for replaced in group.elements.dropLast() where replaced != group.elements.last {
        replaced.takeAll()
      }
      return group.elements.last
    }
  }

  func readParameters(_ nodes: [Node], into operation: inout Operation) throws(Remark) {
    let declared: [String] = nodes.filter { $0.json["in"] == "path" }.compactMap {
      $0.peek("name")?.spelling
    }
    operation.template = PathTemplate(operation.path, declared: Set(declared))
    let keys: [String] = operation.template.keys
    for node in nodes {
      if let (kind, name) = obstacle(to: node, pathKeys: Set(keys)) {
        notes.add(
          "skipped a parameter \(kind)", at: node, detail: "skipped the parameter \(name), \(kind)")
        node.takeAll()
      } else if let parameter: Operation.Parameter = try parameter(node, of: operation) {
        operation.parameters.append(parameter)
      }
    }
    // A key of the path that no parameter describes is a string.
    for key in keys where !declared.contains(key) {
      var parameter = Operation.Parameter(key: key, location: .path, type: .string)
      parameter.encoding.allowsReserved = operation.template.keepsSlashes(in: key)
      operation.parameters.append(parameter)
    }
  }

  /// Why a parameter cannot be sent.
  private func obstacle(to node: Node, pathKeys: Set<String>) -> (kind: String, name: String)? {
    let key: String = node.peek("name")?.spelling ?? ""
    let kind: String? =
      switch node.json["in"]?.string {
      case _ where node.peek("name") == nil: "which has no name"
      case "path": pathKeys.contains(key) ? nil : "which the path has not"
      case "query": nil
      case "querystring":
        node.json["content"]?.keys?.first.map(MediaType.init)?.kind == .form
          ? nil : "which is a whole query but no form"
      case "header" where Self.ownHeaders.union(Self.framingHeaders).contains(key.lowercased()):
        "which is a header that the client sets"
      case "header", "cookie": key.isHTTPToken ? nil : "whose name no header can hold"
      default: "which is not in the path, the query, a header or a cookie"
      }
    return kind.map { ($0, key.quotedForMessage()) }
  }

  private func parameter(_ node: Node, of operation: Operation) throws(Remark) -> Operation
    .Parameter?
  {
    guard let key: String = node.take("name")?.spelling, let place: String = node.text("in") else {
      return nil
    }
    // A whole query is spelled as an exploded object is.
    let location = Operation.Parameter.Location(rawValue: place) ?? .query
    let contents: [Media] = try media(in: files.member("content", of: node))
    let schemas: [Node] = (node["schema"] ?? contents.first?.node["schema"]).map { [$0] } ?? []
    skip(contents, but: Array(contents.prefix(1)))
    let term: Term = try translator.reader.term(of: schemas)
    var type: ValueType =
      schemas.isEmpty
      ? .string
      : try translator.type(of: term, at: site(of: node, in: operation, key, .plain)).unwrapped
    if case .numberOrString = type.core { type = type.withoutWrappers }
    let isRequired: Bool = node.isSet("required") || location == .path
    var encoding: Operation.Encoding = encoding(of: node, in: location)
    if contents.first?.type.kind == .json {
      encoding = Operation.Encoding(style: "json")
    } else if let media: Media = contents.first, media.type.kind != .form, media.isObject {
      notes.add("an object is sent in the usual style, and not in this media type", at: media.node)
    }
    if type.scalarName != nil, term.kinds?.isDisjoint(with: [.array, .object]) != false {
      encoding.explode = nil
    }
    if location == .path {
      encoding.allowsReserved =
        encoding.allowsReserved || operation.template.keepsSlashes(in: key)
        || node.isSet("x-multi-segment") || PathTemplate.allowsSlashes(term.text("pattern") ?? "")
    }
    let name: String? = try node.memberName()
    if name != nil, operation.parameters.contains(where: { $0.name == name }) {
      throw node.refusalOfName()
    }
    return Operation.Parameter(
      key: key, location: location, type: isRequired ? type : type.optional, encoding: encoding,
      documentation: node.text("description"), name: name,
      defaultValue: isRequired ? term.peek("default")?.json : nil,
      firstNumber: term.firstNumber)
  }

  /// Reads `style`, `explode` and `allowReserved`, which a form's field has as a query's parameter does.
  func encoding(of node: Node, in location: Operation.Parameter.Location) -> Operation.Encoding {
    let delimited: [String] = ["spaceDelimited", "pipeDelimited", "tabDelimited"]
    let (usual, others): ([String], [String]) =
      switch location {
      case .query: (["form"], delimited + ["deepObject"])
      case .path: (["simple"], ["label", "matrix"] + (swagger == nil ? [] : delimited))
      case .header: (["simple"], swagger == nil ? [] : delimited)
      case .cookie: (["form", "cookie"], [])
      }
    var encoding = Operation.Encoding()
    if let style: String = node.text("style"), !usual.contains(style) {
      if others.contains(style) {
        encoding.style = style
      } else {
        notes.add("skipped a style that does not suit the parameter's place", at: node)
      }
    }
    let explodes: Bool = encoding.style == nil && usual.contains("form")
    if let explode: Bool = node.flag("explode"), explode != explodes, encoding.style != "deepObject"
    {
      encoding.explode = explode
    }
    // A header is not percent-encoded, so nothing in it is reserved.
    let allowsReserved: Bool = node.isSet("allowReserved") || node.isSet("x-ms-skip-url-encoding")
    encoding.allowsReserved = allowsReserved && (location == .query || location == .path)
    return encoding
  }
}
