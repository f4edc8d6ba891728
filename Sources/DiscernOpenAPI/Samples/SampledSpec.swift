import DiscernSchema

/// A spec as tests use it: its schemas by their names, and a reply for each operation.
///
/// It is for one thread at a time.
package final class SampledSpec {
  /// What a model may be asked to decode.
  package struct Subject {
    package let schema: SampleSchema
    /// The name of the event that it comes in, or the case that a generated client has for its status.
    package var tag: (text: String, isSent: Bool)?
  }

  let schemas: SpecSchemas
  private let spec: CorrectedSpec
  private let named: [Node]
  /// Reading all operations takes about as long as generating, so it waits until one is needed.
  private lazy var client: Result<Client, Remark> = Result { () throws(Remark) in
    try spec.reading { files throws(Remark) in try Client(files, options: .init(name: "API")) }
  }

  private lazy var madeReplies: Result<SpecReplies, Remark> = Result { () throws(Remark) in
    try SpecReplies(self)
  }

  package var sampler: Sampler { schemas.sampler }

  package init(_ source: SpecSource, overlays: [String]) throws(Remark) {
    spec = try CorrectedSpec(source, overlays: overlays)
    let (named, reader): ([Node], TermReader) = try spec.reading { files throws(Remark) in
      let named: [Node] = try Client.namedSchemas(in: files)
      return (named, try TermReader(files, named: named))
    }
    (self.named, schemas) = (named, SpecSchemas(reader))
  }

  func operations() throws(Remark) -> (all: [Operation], servers: [String]) {
    let client: Client = try client.get()
    return (client.operations, client.servers?.all ?? [])
  }

  package func replies() throws(Remark) -> SpecReplies { try madeReplies.get() }

  /// The schema with a name or at a pointer, or those of the successes of an operation.
  package func subjects(named name: String) throws(Remark) -> [Subject] {
    if let node: Node = named.first(where: { Client.name(of: $0) == name }) {
      return [subject(at: node)]
    }
    let operations: [Operation] = name.contains("#") ? [] : try operations().all
    guard let operation: Operation = operations.first(where: { $0.identifier == name }) else {
      guard name.contains("#") || name.hasPrefix("/") else {
        let known: [String] = named.map(Client.name) + operations.compactMap(\.identifier)
        throw Remark(
          "no schema or operation is named \(name.quotedForMessage())"
            + (Suggestion.nearest(to: name, among: known).map {
              "; the nearest is \($0.quotedForMessage())"
            }
              ?? ""))
      }
      return [subject(at: try schema(in: node(at: name)))]
    }
    // An operation that can also stream has another model for that.
    let whole: [Operation.Reply] = operation.replies.filter { $0.kind == .json }
    let all: [Subject] = (whole.isEmpty ? operation.replies : whole).flatMap { reply in
      let own = operation.responses.first?.tags.first { $0.status == Int(reply.status) ?? 0 }
      return reply.payloads.map {
        Subject(
          schema: schemas.schema(of: $0.schemas),
          tag: $0.event.map { ($0, true) } ?? own.map { ($0.tag, false) })
      }
    }
    guard !all.isEmpty else {
      throw Remark("no success of this operation is JSON", at: operation.node)
    }
    return all
  }

  /// A nullable named schema is checked without null, which is tried where the schema is used.
  private func subject(at node: Node) -> Subject {
    let schema: SampleSchema = schemas.schema(of: [node])
    guard node.isDefinition, schema.takesNull else { return Subject(schema: schema) }
    return Subject(schema: sampler.withoutNull(schema))
  }

  /// A pointer may lead to a response or a request's body, in place of its schema.
  private func schema(in node: Node) throws(Remark) -> Node {
    let files: SpecFiles = spec.files
    let keywords: Set<String> = ["schema", "itemSchema", "schemas", "definitions", "$defs"]
    let isOpenAPI: Bool = files.root.json["openapi"] ?? files.root.json["swagger"] != nil
    let isInSchema: Bool =
      !isOpenAPI || !node.file.isEmpty || node.path.contains(where: keywords.contains)
    if isInSchema, node.json.kind == .object || node.json.kind == .bool { return node }
    let holder: Node = try files.end(of: node)
    let media: Node? = holder.peek("content")?.peekedChildren.first {
      MediaType($0.key).kind == .json
    }
    guard let schema: Node = (media ?? holder).peek("schema") else {
      throw Remark("this is no schema, and no response or body in JSON", at: node)
    }
    return schema
  }

  private func node(at pointer: String) throws(Remark) -> Node {
    let text = JSONValue(pointer.contains("#") ? pointer : "#" + pointer)
    return try spec.files.target(of: Node(text, asMemberOf: spec.files.root))
  }
}
