import DiscernSchema

/// What the server of a spec might answer.
package struct SpecReplies {
  package enum Body {
    case json(JSONValue)
    case elements([(name: String?, json: JSONValue)])
    case bytes(Data)
  }

  package struct Reply {
    package let status: Int
    package let mediaType: String?
    package let body: Body
  }

  /// How many kinds of elements a stream shows.
  private static let mostElements: Int = 100

  private let schemas: SpecSchemas
  private let operations: [Operation]
  /// The paths of the spec's servers.
  private let prefixes: [String]

  private var sampler: Sampler { schemas.sampler }

  package init(_ spec: SampledSpec) throws(Remark) {
    let (operations, servers): ([Operation], [String]) = try spec.operations()
    (schemas, self.operations) = (spec.schemas, operations)
    prefixes = (servers + operations.compactMap(\.server)).uniqued().compactMap {
      URL(string: $0)?.path(percentEncoded: true)
    }
  }

  /// The method and the path of each operation.
  package var routes: [(method: String, path: String)] { operations.map { ($0.method, $0.path) } }

  /// The index of the operation with this name, or else of the one whose path fits most closely.
  package func operation(named name: String?, method: String, path: String, under base: String?)
    -> Int?
  {
    let own: [Int] = operations.indices.filter { operations[$0].method == method }
    let rests: [Substring] = ([base ?? "", ""] + prefixes).compactMap { prefix in
      let start: Substring = prefix.dropLast(prefix.hasSuffix("/") ? 1 : 0)
      return path.hasPrefix(start) ? path.dropFirst(start.count) : nil
    }
    return own.first { name != nil && operations[$0].identifier == name }
      ?? own.filter { index in rests.contains(where: operations[index].template.matches) }
      .max { operations[$0].template.textLength < operations[$1].template.textLength }
  }

  /// Whether a request with these values of its parameters asks for a page after the first.
  package func isLaterPage(of index: Int, parameter: (String) -> String?) -> Bool {
    guard let style: Pager.Style = operations[index].pager?.style,
      let name: String = style.parameter,
      let value: String = parameter(name), !value.isEmpty
    else { return false }
    let first: Int? = operations[index].parameters.first { $0.key == name }?.firstNumber
    return switch style {
    case .offset(_, let start): Int(value) ?? 0 > start
    case .pageNumber: Int(value) ?? 0 > first ?? 1
    default: true
    }
  }

  /// - Parameters:
  ///   - accepted: The request's `Accept` header.
  ///   - isLaterPage: Whether the list has been answered already, so that this page is empty.
  package func reply(to index: Int, accepting accepted: String, isStreamed: Bool, isLaterPage: Bool)
    throws -> Reply
  {
    let operation: Operation = operations[index]
    func rank(_ reply: Operation.Reply) -> Int {
      ((reply.kind == .events || reply.kind == .lines) == isStreamed ? 0 : 4)
        + (reply.media.map { accepted.contains($0.type.essence) } == true ? 0 : 2)
        + (reply.payloads.isEmpty ? 1 : 0)
    }
    guard let reply: Operation.Reply = operation.replies.min(by: { rank($0) < rank($1) }) else {
      return Reply(status: 200, mediaType: nil, body: .bytes(Data()))
    }
    let body: Body
    do {
      switch reply.kind {
      case .json:
        body = .json(try document(of: reply, pager: operation.pager, isEmpty: isLaterPage))
      case .events, .lines: body = .elements(try elements(of: reply))
      default:
        let nodes: [Node] = reply.media?.node.peek("schema").map { [$0] } ?? []
        let text: JSONValue? = example(of: reply) ?? schemas.schema(of: nodes).examples.first
        body = .bytes(Data((text?.string ?? "").utf8))
      }
    } catch {
      let name: String = operation.identifier ?? "\(operation.method) \(operation.path)"
      throw error.at(name.escapingControlCharacters() + ": $")
    }
    let type: MediaType? = reply.media?.type
    return Reply(
      status: Int(reply.status) ?? 200, mediaType: type?.isConcrete == true ? type?.text : nil,
      body: body)
  }

  /// An example whose reference is broken is no example.
  private func example(of reply: Operation.Reply) -> JSONValue? {
    let first: Node? = reply.media?.node.peek("examples")?.peekedChildren.first
    let value: JSONValue? = first.flatMap { try? schemas.reader.files.end(of: $0) }?.json["value"]
    return reply.media?.node.json["example"] ?? value ?? reply.swaggerExample
  }

  private func document(of reply: Operation.Reply, pager: Pager?, isEmpty: Bool) throws(Refusal)
    -> JSONValue
  {
    let schema: SampleSchema = schemas.schema(of: reply.payloads.first?.schemas ?? [])
    var document: JSONValue
    if isEmpty, pager?.items == nil {
      document = try sampler.smallest(of: schema, variant: schema.takesNull ? 2 : 0)
    } else if let example: JSONValue = example(of: reply) ?? schema.examples.first {
      document = try sampler.fitting(example, to: schema)
    } else {
      let first: JSONValue = Self.withoutErrors(try sampler.filled(schema), of: schema)
      // A branch that cannot be made is no candidate.
      let all = schema.branches.lazy.compactMap { [sampler] in try? sampler.filled(schema, as: $0) }
      document =
        !Self.isError(first)
        ? first
        : all.map { Self.withoutErrors($0, of: schema) }.first { !Self.isError($0) } ?? first
    }
    if isEmpty, document.kind == .array { return [] }
    guard let pager else { return document }
    func set(_ path: [String]?, to value: JSONValue?) {
      guard let path, document.value(at: path.map(_PathStep.key)) != nil else { return }
      document = document.setting(value, at: path.map(_PathStep.key))
    }
    if isEmpty { set(pager.items, to: []) }
    set(pager.hasMore, to: false)
    let count: Int? = pager.items.flatMap {
      document.value(at: $0.map(_PathStep.key))?.array?.count
    }
    if let count, !isEmpty { set(pager.total, to: JSONValue(count)) }
    switch pager.style {
    case .nextURL(let path), .cursor(_, let path):
      // The way to the next page is null, or missing, or else empty.
      let steps: [_PathStep] = path.map(_PathStep.key)
      let ends: [JSONValue] = [.some(.null), nil].map { document.setting($0, at: steps) }
      if let end: JSONValue = ends.first(where: { schema.admits($0) }) { return end }
      set(path, to: "")
    default: break
    }
    return document
  }

  /// One element of each kind, but for those that report an error.
  private func elements(of reply: Operation.Reply) throws(Refusal) -> [(
    name: String?, json: JSONValue
  )] {
    var all: [(name: String?, json: JSONValue)] = []
    for payload in reply.payloads where payload.event != "error" {
      let schema: SampleSchema = schemas.schema(of: payload.schemas)
      for branch in schema.branches where all.count < Self.mostElements {
        let json: JSONValue = Self.withoutErrors(try sampler.filled(schema, as: branch), of: schema)
        if !Self.isError(json) { all.append((payload.event, json)) }
      }
    }
    return all
  }

  private static func isError(_ json: JSONValue) -> Bool {
    json["error"]?.isNull == false || json["type"] == "error"
  }

  /// A success has no `error` and is `ok`, unless its schema asks otherwise.
  private static func withoutErrors(_ document: JSONValue, of schema: SampleSchema) -> JSONValue {
    ["error", "errors", "ok", "success"].reduce(document) { document, key in
      guard document[key] != nil else { return document }
      let values: [JSONValue?] = key.hasPrefix("error") ? [nil, .some(.null)] : [true]
      let others: [JSONValue] = values.map { document.setting($0, at: [.key(key)]) }
      return others.first { schema.admits($0) } ?? document
    }
  }
}
