/// Reads the parameters, the body and the responses of operations.
struct OperationReader {
  private static let methods: [String] = [
    "get", "put", "post", "delete", "options", "head", "patch", "trace",
  ]
  /// OpenAPI says to ignore parameters for these.
  private static let ownHeaders: Set<String> = ["accept", "content-type", "authorization"]

  let translator: Translator
  /// What a response is read for.
  let received: Translator.Purpose
  /// The JSON responses, by the pointers of their schemas.
  private(set) var index: [(pointer: String, type: ValueType)] = []

  private var files: SpecFiles { translator.reader.files }

  init(_ translator: Translator, received: Translator.Purpose) {
    (self.translator, self.received) = (translator, received)
  }

  /// The operations of `paths` or `webhooks`, each with its path item.
  func entries(of items: Node?) throws(Remark) -> [(operation: Operation, node: Node, item: Node)] {
    var all: [(Operation, Node, Node)] = []
    for (path, entry) in items?.members ?? [] where !path.hasPrefix("x-") {
      let item: Node = try files.resolved(entry)
      for (method, node) in item.members
      where Self.methods.contains(method) && node.json.kind == .object {
        all.append((Operation(node, method: method, path: path), node, item))
      }
    }
    return all
  }

  mutating func complete(_ operation: inout Operation, from node: Node, in item: Node)
    throws(Remark)
  {
    let server: String? = (node.json["servers"] ?? item.json["servers"])?[0]?["url"]?.string
    operation.documentation =
      [
        node.text("summary"),
        node.text("description") == node.text("summary") ? nil : node.text("description"),
        "`\(operation.method) \(operation.path)`"
          + (server.map { ", on its own server \($0)" } ?? ""),
      ].joinedAsParagraphs
    operation.isDeprecated = node.isSet("deprecated")
    if let callbacks: Node = node["callbacks"] {
      translator.note("skipped the callbacks", at: callbacks)
    }
    var parameters: [Node] = []
    for entry in (item["parameters"]?.elements ?? []) + (node["parameters"]?.elements ?? []) {
      let parameter: Node = try files.resolved(entry)
      parameters.removeAll {
        $0.json["name"] == parameter.json["name"] && $0.json["in"] == parameter.json["in"]
      }
      parameters.append(parameter)
    }
    for parameter in parameters {
      operation.parameters += try self.parameter(parameter, of: operation).map { [$0] } ?? []
    }
    if let body: Node = node["requestBody"] {
      operation.body = try self.body(files.resolved(body), of: operation)
    }
    try readResponses(node["responses"], into: &operation)
  }

  private func site(_ operation: Operation, _ text: String, _ purpose: Translator.Purpose)
    -> Translator.Site
  {
    Translator.Site(
      owner: .text(operation.typePrefix), words: Words(naming: text, filler: "value"),
      purpose: purpose)
  }

  private func parameter(_ node: Node, of operation: Operation) throws(Remark) -> Operation
    .Parameter?
  {
    guard let key: String = node.text("name"),
      let location = node.text("in").flatMap(Operation.Parameter.Location.init)
    else {
      let cookie: String? = node.text("in") == "cookie" ? node.text("name") : nil
      translator.note(
        cookie.map { "skipped the cookie \($0.quotedForMessage()); send it in the header Cookie" }
          ?? "skipped a parameter that is not in the path, the query or a header", at: node)
      return nil
    }
    guard location != .path || operation.path.contains("{\(key)}") else {
      translator.note(
        "skipped the parameter \(key.quotedForMessage()), which the path has not", at: node)
      return nil
    }
    guard location != .header || !Self.ownHeaders.contains(key.lowercased()) else { return nil }
    let content: Node? = node["content"]?.members.first?.node["schema"]
    let schemas: [Node] = (node["schema"] ?? content).map { [$0] } ?? []
    var type: ValueType =
      schemas.isEmpty
      ? .string : try translator.type(of: schemas, at: site(operation, key, .plain)).unwrapped
    if location != .path, !node.isSet("required") { type = type.optional }
    var parameter = Operation.Parameter(
      key: key, location: location, type: type, documentation: node.text("description"))
    let usual: String = location == .query ? "form" : "simple"
    let known: [String] =
      location == .query
      ? ["spaceDelimited", "pipeDelimited", "deepObject"]
      : location == .path ? ["label", "matrix"] : []
    let style: String = node.text("style") ?? usual
    if style != usual, !known.contains(style) {
      translator.note("skipped the style, which a \(location) has not", at: node)
    }
    parameter.style = content != nil ? "json" : known.contains(style) ? style : nil
    let isScalar: Bool = type.unwrapped.scalarName != nil
    if let explode: Bool = node.json["explode"]?.bool,
      explode != (parameter.style == nil && location == .query), !isScalar, style != "deepObject"
    {
      parameter.explode = explode
    }
    return parameter
  }

  // MARK: - Bodies

  private func body(_ node: Node, of operation: Operation) throws(Remark) -> Operation.Body? {
    let all: [(key: String, node: Node)] = node["content"]?.members ?? []
    let kinds: [MediaKind] = [.json, .form, .multipart]
    guard
      let (mediaType, media) = kinds.lazy.compactMap({ kind in
        all.first { MediaKind($0.key) == kind }
      }).first ?? all.first
    else { return nil }
    for other in all where other.key != mediaType {
      translator.note("skipped this other form of the body", at: other.node)
    }
    func type(_ purpose: Translator.Purpose) throws(Remark) -> ValueType {
      try self.type(of: media, at: site(operation, "body", purpose)).unwrapped
    }
    let purpose: Translator.Purpose = operation.method == "PATCH" ? .patch : .plain
    let content: Operation.Body.Content
    switch MediaKind(mediaType) {
    case .json: content = .json(try type(purpose))
    case .form:
      // Some specs give every call a form, and an empty one to those that take nothing.
      let schema: JSONValue? = media.json["schema"]
      if schema?["properties"] == [:], schema?["additionalProperties"] == false { return nil }
      let encodings: [JSONValue] = media.json["encoding"]?.members?.map(\.value) ?? []
      let style: String? =
        encodings.contains { $0["style"] == "deepObject" }
        ? "brackets" : encodings.contains { $0["explode"] == false } ? "commas" : nil
      content = .form(try type(purpose), arrayStyle: style)
    case .multipart: content = .multipart(try type(.multipart))
    case .events, .other: content = mediaType.lowercased().hasPrefix("text/") ? .text : .bytes
    }
    return Operation.Body(
      content: content, mediaType: mediaType, isRequired: node.isSet("required"))
  }

  private func type(of media: Node, at site: Translator.Site) throws(Remark) -> ValueType {
    guard let schema: Node = media["itemSchema"] ?? media["schema"] else {
      translator.note("JSONValue, since there is no schema", at: media)
      return .json
    }
    return try translator.type(of: [schema], at: site).withoutDates
  }

  /// The JSON that a webhook sends.
  func payload(of node: Node, named name: String) throws(Remark) -> ValueType? {
    guard let body: Node = node["requestBody"],
      let media: Node = try files.resolved(body)["content"]?.members.first(where: {
        MediaKind($0.key) == .json
      })?.node
    else { return nil }
    return try type(
      of: media, at: Translator.Site(owner: .text(""), words: Words(name), purpose: received))
  }

  // MARK: - Responses

  /// `*/*` can only mean JSON if its schema is more than a string.
  private func kind(of media: Node, as mediaType: String) throws(Remark) -> MediaKind {
    guard mediaType == "*/*", let schema: Node = media["schema"] else {
      return MediaKind(mediaType)
    }
    let json: JSONValue = try files.resolved(schema).json
    return json["type"] == "string" || json == [:] ? .other : .json
  }

  private mutating func readResponses(_ responses: Node?, into operation: inout Operation)
    throws(Remark)
  {
    let all: [(key: String, node: Node)] =
      responses?.members.filter { !$0.key.hasPrefix("x-") } ?? []
    let hasSuccess: Bool = all.contains { $0.key.hasPrefix("2") }
    var values: [(type: ValueType, mediaType: String)] = []
    var (events, others, mayBeEmpty): (ValueType?, [String], Bool) = (nil, [], false)
    for (status, entry) in all {
      let response: Node = try files.resolved(entry)
      let isSuccess: Bool = status.hasPrefix("2") || (!hasSuccess && status == "default")
      var site: Translator.Site = site(operation, isSuccess ? "response" : "error", received)
      if response.place != entry.place {
        (site.owner, site.words) = (
          .text(""), Words(naming: response.name + " response", filler: "status")
        )
      }
      let contents: [(key: String, node: Node)] = response["content"]?.members ?? []
      var jsons: [(type: ValueType, mediaType: String)] = []
      for (mediaType, media) in contents {
        switch try kind(of: media, as: mediaType) {
        case .json:
          jsons.append((try type(of: media, at: site), mediaType))
          if let schema: Node = media["schema"], let type: ValueType = jsons.last?.type {
            index += [
              (schema.place, type),
              (entry.place + schema.place.dropFirst(response.place.count), type),
            ]
          }
        case .events where isSuccess:
          let type: ValueType = try type(of: media, at: self.site(operation, "event", received))
          if type == .string {
            translator.note(
              "JSONValue, since events are decoded; read plain text with client.open(request).events",
              at: media)
          }
          events = events ?? (type == .string ? .json : type)
        default: if isSuccess { others.append(mediaType) }
        }
      }
      let chosen = jsons.first { $0.mediaType.lowercased() == "application/json" } ?? jsons.first
      if isSuccess {
        values += chosen.map { [$0] } ?? []
        mayBeEmpty = mayBeEmpty || contents.isEmpty
      } else if let chosen {
        operation.errors.append((status, chosen.type))
      }
    }
    if let first = values.first, operation.method != "HEAD" {
      let type: ValueType = translator.either(
        values.map(\.type), at: site(operation, "result", received))
      if let responses, !others.isEmpty {
        translator.note("skipped the successes that are not JSON", at: responses)
      }
      let isUsual: Bool = ["application/json", "*/*"].contains(
        MediaKind.essence(of: first.mediaType))
      operation.responses = [
        .init(
          content: .json(mayBeEmpty ? type.optional : type), accept: isUsual ? nil : first.mediaType
        )
      ]
    } else if !others.isEmpty || (!hasSuccess && all.contains { $0.key.hasPrefix("3") }) {
      operation.responses = [
        .init(content: .bytes, accept: others.isEmpty ? "*/*" : others.joined(separator: ", "))
      ]
    }
    if let events {
      operation.responses.append(.init(content: .events(events), accept: "text/event-stream"))
    }
    if operation.responses.isEmpty { operation.responses = [.init(content: .nothing)] }
  }
}

private enum MediaKind {
  case json, form, multipart, events, other

  init(_ mediaType: String) {
    switch Self.essence(of: mediaType) {
    case "application/x-www-form-urlencoded": self = .form
    case "multipart/form-data": self = .multipart
    case "text/event-stream": self = .events
    case let other: self = other.hasSuffix("/json") || other.hasSuffix("+json") ? .json : .other
    }
  }

  static func essence(of mediaType: String) -> String {
    mediaType.prefix { $0 != ";" }.trimmingCharacters(in: .whitespaces).lowercased()
  }
}
