/// Reads operations. Its extensions read their parameters, bodies and responses.
struct OperationReader {
  /// An operation with only what selects and names it, and where the rest is.
  struct Entry {
    var operation: Operation
    let node: Node
    /// The path item.
    let item: Node
  }

  private static let methods: Set<String> = [
    "get", "put", "post", "delete", "options", "head", "patch", "trace", "query",
  ]

  let translator: Translator
  /// The purpose that the types of responses have.
  let received: Translator.Purpose
  /// Nil for OpenAPI 3.
  let swagger: Swagger?
  let servers: Servers
  /// The JSON responses, by the pointers of their schemas.
  var index: [(pointer: String, type: ValueType)] = []

  var files: SpecFiles { translator.reader.files }
  var notes: Notes { translator.notes }

  init(_ translator: Translator, received: Translator.Purpose, isSwagger: Bool) throws(Remark) {
    let files: SpecFiles = translator.reader.files
    (self.translator, self.received) = (translator, received)
    swagger = isSwagger ? Swagger(files: files) : nil
    let listed: Node? = try files.member("servers", of: files.root)
    servers = try Servers(
      swagger?.servers ?? listed?.elements ?? [], files: files,
      notes: translator.notes)
  }

  /// The operations under a key of the document, such as `paths` or `webhooks`.
  func entries(under key: String) throws(Remark) -> [Entry] {
    var all: [Entry] = []
    for case (let path, let entry?) in try files.member(key, of: files.root)?.peekedMembers ?? []
    where !path.hasPrefix("x-") {
      let item: Node = try files.resolved(entry.opened())
      let usual: [(key: String, node: Node?)] = item.peekedMembers
        .filter { Self.methods.contains($0.key.lowercased()) }.map { ($0.uppercased(), $1) }
      let others = try files.member("additionalOperations", of: item)?.peekedMembers ?? []
      for case (let method, let node?) in usual + others
      where method.isHTTPToken && node.json.kind == .object {
        let node: Node = try files.resolved(node.opened())
        all.append(
          Entry(operation: Operation(node, method: method, path: path), node: node, item: item))
      }
    }
    return all
  }

  /// Nil for an operation that cannot be sent.
  mutating func operation(of entry: Entry) throws(Remark) -> Operation? {
    var operation: Operation = entry.operation
    let (node, item): (Node, Node) = (entry.node, entry.item)
    guard operation.path.hasPrefix("/"), !PathTemplate.hasDotSegment(operation.path) else {
      notes.add("skipped a path that does not start with '/', or has '.' or '..' in it", at: node)
      skip(entry)
      return nil
    }
    operation.server = try servers.own(
      files.member("servers", of: node.json["servers"]?.array?.isEmpty == false ? node : item)?
        .elements ?? [])
    operation.documentation =
      [
        node.text("summary"),
        node.text("description") == node.text("summary") ? nil : node.text("description"),
        "`\(operation.method) \(operation.path)`"
          + (operation.server.map { ", on its own server \($0)" } ?? ""),
      ].joinedAsParagraphs
    _ = PagingStatement.keys.map(node.take)
    operation.isDeprecated = node.isSet("deprecated")
    let parameters: [Node] = try parameterNodes(of: entry)
    try readParameters(
      swagger.map { parameters.compactMap($0.parameter) } ?? parameters, into: &operation)
    let listed: Node? = try files.member("requestBody", of: node)
    if let body: Node = swagger?.body(of: node, parameters: parameters) ?? listed {
      operation.body = try self.body(body, of: operation)
    }
    try readResponses(of: node, into: &operation)
    return operation
  }

  /// Accounts for an operation that is left out on purpose.
  func skip(_ entry: Entry) {
    entry.node.takeAll()
    _ = ["parameters", "servers"].map(entry.item.take)
    _ = ["consumes", "produces"].map(files.root.take)
  }

  /// The JSON that a webhook sends.
  func payload(of entry: Entry, named name: String) throws(Remark) -> ValueType? {
    let all: [Media] = try media(
      in: files.member("content", of: files.member("requestBody", of: entry.node)))
    guard let json: Media = all.first(where: { $0.type.kind == .json }) else {
      notes.add("skipped a webhook that sends no JSON", at: entry.node)
      skip(entry)
      return nil
    }
    skip(all, but: [json])
    _ = try files.member("requestBody", of: entry.node)?.flag("required")
    return try type(
      of: json,
      at: Translator.Site(
        owner: .text(""), words: Words(naming: name, filler: "model", limit: 200), purpose: received
      ))
  }

  func site(_ operation: Operation, _ text: String, _ purpose: Translator.Purpose)
    -> Translator.Site
  {
    Translator.Site(
      owner: .text(operation.typePrefix), words: Words(naming: text, filler: "value"),
      purpose: purpose)
  }

  /// The site of a parameter or a body. One that operations share is named after its own place.
  func site(of part: Node, in operation: Operation, _ text: String, _ purpose: Translator.Purpose)
    -> Translator.Site
  {
    var site: Translator.Site = site(operation, text, purpose)
    let holder: Node? = part.parent?.json.kind == .array ? part.parent?.parent : part.parent
    if let path: String = holder?.key, path.hasPrefix("/"), part.parent?.json.kind == .array {
      site.owner = .text(Words(naming: path, filler: "path", limit: 200).pascalCase)
    } else if part.parent?.json.kind != .array, !["requestBody", "parameters"].contains(part.key) {
      site.owner = .text(ClientNames.typeName(from: part.name))
      site.words = Words(text != "body" ? "parameter" : purpose.isPatch ? "patch body" : "body")
    }
    return site
  }

  // MARK: - Content

  /// One entry of a `content`.
  struct Media {
    let type: MediaType
    let node: Node
    /// The alternatives of its schema. There are none if it has no schema.
    let leaves: [Term]

    var isBinary: Bool { leaves.contains(where: \.isBinary) }
    var isObject: Bool { leaves.contains { $0.kinds == [.object] } }

    /// What the schema and the media type make of the value together.
    var kind: MediaType.Kind {
      switch type.kind {
      case .json where node.json["schema"] == nil && node.json["itemSchema"] != nil: .lines
      case .json, .lines: isBinary ? .other : type.kind
      // A range can only mean JSON if its schema is more than a string.
      case .any:
        !isBinary && leaves.contains { $0.kinds ?? [.string] != [.string] } ? .json : .other
      default: type.kind
      }
    }
  }

  func media(in content: Node?) throws(Remark) -> [Media] {
    var all: [Media] = []
    for (key, entry) in content?.members ?? [] {
      let node: Node = try files.resolved(entry)
      guard MediaType(key).isSendable else {
        notes.add("skipped a media type that no header can hold", at: node)
        node.takeAll()
        continue
      }
      var leaves: [Term] = []
      if let schema: Node = node.peek("schema") {
        leaves = try translator.reader.alternatives(of: translator.reader.term(of: [schema])).leaves
      }
      all.append(Media(type: MediaType(key), node: node, leaves: leaves))
    }
    return all
  }

  func type(of media: Media, at site: Translator.Site) throws(Remark) -> ValueType {
    guard let schema: Node = media.node["schema"] else {
      notes.add("JSONValue, since there is no schema", at: media.node)
      return .json
    }
    return try translator.type(of: [schema], at: site).withoutWrappers
  }

  /// Accounts for content that is passed on as bytes or text, with a note if its schema says more.
  func takeAsBytes(_ media: Media) {
    media.node.takeAll()
    guard
      media.node.json["itemSchema"] != nil
        || media.leaves.contains(where: { $0.kinds ?? [.string] != [.string] })
    else { return }
    notes.add("bytes, since this media type is not decoded by its schema", at: media.node)
  }

  /// Accounts for the entries that are not used. Another name for the same JSON needs no note.
  func skip(_ all: [Media], but used: [Media]) {
    let nodes = Set(used.map(\.node))
    for media in all where !nodes.contains(media.node) {
      let isSame: Bool =
        [.json, .any].contains(media.type.kind)
        && used.contains { $0.node.json["schema"] == media.node.json["schema"] }
      // Swagger's media types share one schema, which the audit must still see.
      for child in media.node.peekedChildren where child.use == .unread { child.takeAll() }
      if !isSame {
        notes.add(
          "skipped a further media type", at: media.node,
          detail: "skipped the further media type \(media.type.text.quotedForMessage())")
      }
    }
  }
}
