/// Restates the parts of Swagger 2.0 that differ as OpenAPI 3, which is all that the readers know.
///
/// The new objects hold the spec's own nodes, so notes still name real places, and the audit still
/// sees what was passed over.
struct Swagger {
  private static let styles: [String: String] = [
    "ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited",
  ]
  /// The keys of a parameter that are not its schema's.
  private static let parameterKeys: Set<String> = [
    "name", "in", "required", "collectionFormat", "allowEmptyValue", "schema",
  ]

  let files: SpecFiles

  private var document: Node { files.root }

  /// `servers`, from `schemes`, `host` and `basePath`.
  var servers: [Node] {
    let schemes: [String] = document.take("schemes")?.peekedElements.map(\.spelling) ?? []
    let scheme: String = schemes.contains("http") && !schemes.contains("https") ? "http" : "https"
    let text: String =
      (document.text("host").map { "\(scheme)://\($0)" } ?? "") + (document.text("basePath") ?? "")
    guard let origin: Node = document.peek("host") ?? document.peek("basePath") else { return [] }
    return [Node(["url": JSONValue(text)], standingFor: origin)]
  }

  private func mediaTypes(_ key: String, of operation: Node) -> [String] {
    let shared: Node? = document.take(key)
    return (operation.take(key) ?? shared)?.peekedElements.compactMap(\.json.string) ?? []
  }

  private func content(
    _ mediaTypes: [String], _ members: [(key: String, node: Node?)], at origin: Node
  )
    -> Node
  {
    let names: [String] = mediaTypes.isEmpty ? ["application/json"] : mediaTypes
    return Node(names.map { ($0, Node(members, standingFor: origin)) }, standingFor: origin)
  }

  // MARK: - Requests

  /// Nil for a parameter that is a part of the body.
  func parameter(_ node: Node) -> Node? {
    let location: String? = node.json["in"]?.string
    guard location != "body", location != "formData" else { return nil }
    let members: [(key: String, node: Node?)] = [
      "name", "in", "required", "description", "x-ms-skip-url-encoding", Node.nameKey,
    ].map { ($0, node.peek($0)) }
    return Node(members + [("schema", schema(of: node))] + style(of: node), standingFor: node)
  }

  private func schema(of parameter: Node) -> Node {
    if let schema: Node = parameter.peek("schema") { return schema }
    return Node(
      parameter.peekedMembers.filter { !Self.parameterKeys.contains($0.key) },
      standingFor: parameter)
  }

  /// An array is joined by commas unless `collectionFormat` says otherwise.
  private func style(of parameter: Node) -> [(key: String, node: Node?)] {
    let format: String = parameter.json["collectionFormat"]?.string ?? "csv"
    if ["csv", "multi"].contains(format) || Self.styles[format] != nil {
      parameter.take("collectionFormat")
    }
    guard parameter.json["type"] == "array", parameter.json["items"]?["type"] != "file",
      parameter.json["items"]?["format"] != "binary"
    else { return [] }
    return [
      ("style", Self.styles[format].map { Node(JSONValue($0), standingFor: parameter) }),
      ("explode", Node(JSONValue(format == "multi"), standingFor: parameter)),
    ]
  }

  /// `requestBody`, from a parameter in `body` or those in `formData`.
  func body(of operation: Node, parameters: [Node]) -> Node? {
    let consumed: [String] = mediaTypes("consumes", of: operation)
    if let body: Node = parameters.last(where: { $0.json["in"] == "body" }) {
      _ = (body.take("in"), body.take("name"))
      let content: Node = content(consumed, [("schema", body.peek("schema"))], at: body)
      return Node([("required", body.peek("required")), ("content", content)], standingFor: body)
    }
    let fields: [(key: String, node: Node)] = parameters.compactMap { field in
      guard field.json["in"] == "formData", let name: String = field.text("name") else {
        return nil
      }
      field.take("in")
      return (name, field)
    }
    guard let origin: Node = fields.first?.node.parent else { return nil }
    let required: [JSONValue] = fields.filter { $0.node.isSet("required") }.map {
      JSONValue($0.key)
    }
    let schema = Node(
      [
        ("properties", Node(fields.map { ($0, self.schema(of: $1)) }, standingFor: origin)),
        ("required", Node(JSONValue(required), standingFor: origin)),
      ], standingFor: origin)
    let encoding = Node(
      fields.map { ($0, Node(style(of: $1), standingFor: $1)) }, standingFor: origin)
    let kinds: [MediaType.Kind] = consumed.map { MediaType($0).kind }
    let isMultipart: Bool =
      fields.contains { ($0.node.json["items"] ?? $0.node.json)["type"] == "file" }
      || (kinds.contains(.multipart) && !kinds.contains(.form))
    let content: Node = content(
      [isMultipart ? "multipart/form-data" : "application/x-www-form-urlencoded"],
      [("schema", schema), ("encoding", encoding)], at: origin)
    return Node(
      [
        ("required", Node(JSONValue(!required.isEmpty), standingFor: origin)), ("content", content),
      ],
      standingFor: origin)
  }

  // MARK: - Responses

  /// A response's `content`, from its `schema` and the operation's `produces`.
  func content(of response: Node, status: String, isSuccess: Bool, in operation: Node) -> Node? {
    var produced: [String] = mediaTypes("produces", of: operation)
    guard let schema: Node = response.peek("schema") else {
      // Downloads often have no schema, and show only in what their operation produces.
      produced =
        operation.peek("produces") == nil ? [] : produced.filter { MediaType($0).kind != .json }
      return status == "200" && !produced.isEmpty ? content(produced, [], at: response) : nil
    }
    // `produces` is written with the success in mind.
    return content(isSuccess ? produced : [], [("schema", schema)], at: response)
  }
}
