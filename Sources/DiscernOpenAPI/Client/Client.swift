/// The types and operations of a spec, still without Swift names.
struct Client {
  /// A type that the spec has a name for. Unless it is declared under that name, it gets an alias.
  struct Named {
    let name: String
    let schema: Node?
    let type: ValueType
  }

  let document: Node
  private(set) var server: String?
  private(set) var operations: [Operation] = []
  private(set) var named: [Named] = []
  private(set) var responses: [(pointer: String, type: ValueType)] = []
  private(set) var model: Model = Model()
  /// For each declaration, the equal one that stands for it.
  private(set) var targets: [Int] = []
  /// The declarations to write.
  private(set) var reached: [Int] = []
  /// The declarations that are the body of an error.
  private(set) var errors: Set<Int> = []
  private let translator: Translator

  var sources: [Translator.Source] { translator.sources }
  var notes: [Remark] { translator.notes }

  init(_ files: SpecFiles, options: Generation.Options) throws(Remark) {
    document = files.root
    let isOpenAPI: Bool = try Self.isOpenAPI(document)
    let schemas: [Node] = (isOpenAPI ? [] : [document]) + document.namedSchemas
    translator = Translator(try TermReader(files, named: schemas))
    let received: Translator.Purpose = options.isCautious ? .cautious : .plain
    var selection = Selection(options.only)
    var reader = OperationReader(translator, received: received)
    if isOpenAPI {
      server = readServer()
      try readOperations(with: &reader, selection: &selection)
    }
    try translator.finish()
    // A schema that only PATCH or multipart bodies use needs no second type.
    var used: [String: Int] = [:]
    for (index, source) in sources.enumerated().sorted(by: {
      $0.element.site.purpose > $1.element.site.purpose
    }) {
      if let schema: Node = source.schema { used[schema.place] = index }
    }
    for schema in schemas {
      let name: String = Self.name(of: schema)
      guard selection.takes([name, ClientNames.typeName(from: name)]) else { continue }
      // A document of definitions alone needs no type.
      if schema.pointer == "#", try translator.reader.term(of: [schema]).key == Term(atoms: []).key
      {
        responses.append(("#", .json))
        continue
      }
      let site = Translator.Site(
        owner: .text(""), words: Words(naming: name, filler: "model"),
        purpose: used[schema.place].map { sources[$0].site.purpose } ?? received)
      named.append(
        Named(
          name: name, schema: schema, type: try translator.type(of: [schema], at: site).withoutDates
        ))
    }
    try translator.finish()
    try selection.requireAllFound()
    responses += reader.index
    settle()
  }

  static func name(of schema: Node) -> String {
    schema.place == "#" ? schema.text("title") ?? "Root" : schema.name
  }

  private static func isOpenAPI(_ document: Node) throws(Remark) -> Bool {
    guard document.json.kind == .object else {
      throw Remark("this is neither an OpenAPI document nor a JSON Schema", at: document)
    }
    if let version: Node = document["swagger"] {
      throw Remark(
        "this is Swagger 2.0; convert it to OpenAPI 3, as with swagger2openapi", at: version)
    }
    guard let version: Node = document["openapi"] else {
      let keywords: [String] = [
        "$schema", "$defs", "definitions", "$ref", "type", "properties", "oneOf", "anyOf", "allOf",
        "enum", "items",
      ]
      guard keywords.contains(where: { document.json[$0] != nil }) else {
        throw Remark(
          "this has no 'openapi' and no keyword of JSON Schema; for samples, use 'infer'",
          at: document)
      }
      return false
    }
    guard (version.json.string ?? version.json.description).hasPrefix("3") else {
      throw Remark("only OpenAPI 3 is read, and this is \(version.json.phrase)", at: version)
    }
    return true
  }

  private func readServer() -> String? {
    guard let server: Node = document["servers"]?.elements.first,
      var text: String = server.text("url")
    else { return nil }
    for (name, variable) in server["variables"]?.members ?? [] {
      guard let value: JSONValue = variable.json["default"] else { continue }
      text = text.replacing("{\(name)}", with: value.string ?? value.description)
    }
    let isPlain: Bool = text.utf8.allSatisfy { $0.isAlphanumeric || $0.isOne(of: "-._~:/?&=") }
    guard isPlain, let url = URL(string: text), ["http", "https"].contains(url.scheme),
      url.host?.isEmpty == false
    else {
      translator.note("skipped 'server', since this is no whole URL", at: server)
      return nil
    }
    return text
  }

  private mutating func readOperations(
    with reader: inout OperationReader, selection: inout Selection
  ) throws(Remark) {
    for (var operation, node, item) in try reader.entries(of: document["paths"]) {
      let group: String? = operation.tag.map(Operation.functionName)
      let names: [String?] = [
        operation.tag, group, operation.identifier, (group.map { $0 + "." } ?? "") + operation.name,
      ]
      guard selection.takes(names.compactMap { $0 }) else { continue }
      guard operation.path.hasPrefix("/") else {
        translator.note("skipped a path that does not start with '/'", at: item)
        continue
      }
      try reader.complete(&operation, from: node, in: item)
      operations.append(operation)
    }
    for (operation, node, _) in try reader.entries(
      of: document["webhooks"] ?? document["x-webhooks"])
    {
      let name: String = operation.path + " payload"
      guard
        selection.takes([operation.tag, operation.identifier, operation.path].compactMap { $0 }),
        let type: ValueType = try reader.payload(of: node, named: name)
      else { continue }
      named.append(Named(name: name, schema: nil, type: type))
    }
  }

  /// Makes optional what only the other side sends, and merges equal declarations.
  private mutating func settle() {
    model = Model(declarations: translator.declarations)
    let sent = Set(reach(from: operations.flatMap(\.sentTypes)))
    let received = Set(reach(from: operations.flatMap(\.receivedTypes)))
    for (index, position, isReadOnly) in translator.oneSided {
      let (own, other): (Set<Int>, Set<Int>) = isReadOnly ? (received, sent) : (sent, received)
      guard other.contains(index) || !own.contains(index),
        case .record(var record) = model.declarations[index],
        record.properties[position].constant == nil
      else { continue }
      record.properties[position].type = record.properties[position].type.optional
      model.declarations[index] = .record(record)
    }
    for (index, position) in translator.nullable where sent.contains(index) {
      guard case .record(var record) = model.declarations[index] else { continue }
      record.properties[position].writesNull = true
      model.declarations[index] = .record(record)
    }
    model.defaultTags()
    let identities = sources.enumerated().compactMap { index, source in
      source.schema.map { (index, $0.place) }
    }
    targets = model.mergeEqualDeclarations(identities: Dictionary(uniqueKeysWithValues: identities))
    let roots: [ValueType] =
      operations.flatMap { $0.sentTypes + $0.receivedTypes } + named.map(\.type)
      + responses.map(\.type)
    reached = reach(from: roots.map { $0.redirected(to: targets) }).sorted()
    errors = Set(
      operations.flatMap(\.errors).compactMap { $0.type.unwrapped.declaration }.map { targets[$0] })
  }

  private func reach(from roots: [ValueType]) -> [Int] {
    var seen: Set<Int> = []
    var pending: [Int] = roots.compactMap(\.core.declaration)
    while let index: Int = pending.popLast() {
      if seen.insert(index).inserted {
        pending += model.declarations[index].memberTypes.compactMap(\.core.declaration)
      }
    }
    return Array(seen)
  }
}

/// The names of `--only`, and which of them have been met.
private struct Selection {
  private let wanted: [String]
  private var found: Set<String> = []

  init(_ wanted: [String]) { self.wanted = wanted }

  mutating func takes(_ names: [String]) -> Bool {
    let matches: [String] = wanted.filter(names.contains)
    found.formUnion(matches)
    return wanted.isEmpty || !matches.isEmpty
  }

  func requireAllFound() throws(Remark) {
    guard let name: String = wanted.first(where: { !found.contains($0) }) else { return }
    throw Remark("--only \(name.quotedForMessage()) is no tag, operation or schema of the spec")
  }
}
