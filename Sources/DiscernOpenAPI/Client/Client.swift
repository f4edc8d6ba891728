/// The types and operations of a spec, still without Swift names.
struct Client {
  /// A type that the spec has a name for. Unless it is declared under that name, it gets an alias.
  struct Named {
    let name: String
    let schema: Node?
    let type: ValueType
  }

  private enum Format { case swagger, openAPI, jsonSchema }

  /// The sections of `components` whose entries count only where something refers to them.
  private static let reusableSections: [String] = [
    "schemas", "parameters", "responses", "requestBodies", "headers", "examples", "links",
    "callbacks", "pathItems", "mediaTypes",
  ]

  let document: Node
  let notes: Notes = Notes()
  /// All named schemas of the spec's own file, whether they are kept or not.
  let schemas: [Node]
  /// The purpose that the types of responses have.
  let received: Translator.Purpose
  let ordinaryUses: OrdinaryUses
  /// These three are nil for a JSON Schema.
  private(set) var servers: Servers?
  private(set) var security: Security?
  private(set) var operationNames: OperationNames?
  private(set) var operations: [Operation] = []
  private(set) var named: [Named] = []
  private(set) var responses: [(pointer: String, type: ValueType)] = []
  private(set) var model: Model = Model()
  /// For each declaration, the equal one that stands for it.
  private(set) var targets: [Int] = []
  /// The declarations that are in use, also those that another stands for.
  private(set) var used: [Int] = []
  /// By the declaration that stands for a page, the keys that lead to its items.
  private(set) var pages: [Int: [String]] = [:]
  /// The first words of the program's own types, which no generated one may hide.
  private(set) var customTypeNames: Set<String> = []
  /// The declarations that are the body of an error.
  private(set) var errors: Set<Int> = []
  private let translator: Translator

  var sources: [Translator.Source] { translator.sources }

  init(_ files: SpecFiles, options: Generation.Options) throws(Remark) {
    document = files.root
    let format: Format = try Self.format(of: document)
    schemas = try Self.namedSchemas(in: files)
    translator = Translator(
      try TermReader(files, named: schemas), formats: options.formats, notes: notes)
    received = options.isCautious ? .cautious : .plain
    ordinaryUses = OrdinaryUses(files, isCautious: options.isCautious)
    var selection = Selection(options.only)
    if format != .jsonSchema {
      var reader = try OperationReader(
        translator, received: received, isSwagger: format == .swagger)
      try readOperations(with: &reader, renames: options.operationRenames, selection: &selection)
      (servers, responses) = (reader.servers, reader.index)
    } else {
      _ = try OperationNames([], renames: options.operationRenames)
    }
    let webhooks: [ValueType] = named.map(\.type)
    try translator.finish()
    try readSchemas(selection: &selection)
    try translator.finish()
    try selection.requireAllFound()
    let roots: [Node] = (format == .jsonSchema ? [] : [document]) + files.followed
    for node in Audit.unread(below: roots + translator.translated) { notes.add(unread: node) }
    model =
      Usage(
        translator, operations: operations, webhooks: webhooks, isSchemaOnly: format == .jsonSchema
      )
      .model
    findEqualDeclarations()
    var paging = PagingReader(
      model: model, sources: sources, targets: targets, document: document, notes: notes)
    for index in operations.indices {
      operations[index].pager = try paging.pager(of: operations[index])
    }
    pages = paging.pages
    let stated: [ValueType] = schemas.compactMap {
      $0.json[Node.typeKey]?.string.flatMap(ValueType.init(named:))
    }
    customTypeNames = Set(
      (stated + options.formats.values + translator.customTypes).compactMap(\.scalarName).map {
        String($0.prefix { $0 != "." })
      })
    for format in Set(options.formats.keys).subtracting(translator.usedFormats).sorted()
    where options.only.isEmpty {
      notes.add("no schema has the format \(format.quotedForMessage()) of --format", at: document)
    }
  }

  /// The purpose that a declaration's name shows. One enum serves all purposes, so it shows none.
  func purpose(of index: Int) -> Translator.Purpose {
    if case .union(let union) = model.declarations[index], union.form == .scalar { return received }
    return sources[index].site.purpose
  }

  static func name(of schema: Node) -> String {
    schema.parent == nil && schema.file.isEmpty ? schema.text("title") ?? "Root" : schema.name
  }

  private static func format(of document: Node) throws(Remark) -> Format {
    guard document.json.kind == .object else {
      throw Remark("this is neither an OpenAPI document nor a JSON Schema", at: document)
    }
    guard let version: Node = document.take("openapi") ?? document.take("swagger") else {
      let keywords: [String] = [
        "$schema", "$defs", "definitions", "$ref", "type", "properties", "oneOf", "anyOf", "allOf",
        "enum", "items", "prefixItems",
      ]
      guard keywords.contains(where: { document.json[$0] != nil }) else {
        throw Remark(
          "this has no 'openapi' and no keyword of JSON Schema; for samples, use 'infer'",
          at: document)
      }
      return .jsonSchema
    }
    let isSwagger: Bool = version.key == "swagger"
    guard version.spelling.prefix(while: { $0 != "." }) == (isSwagger ? "2" : "3") else {
      throw Remark(
        "only Swagger 2.0 and OpenAPI 3 are read, and this is \(version.json.phrase)", at: version)
    }
    return isSwagger ? .swagger : .openAPI
  }

  static func namedSchemas(in files: SpecFiles) throws(Remark) -> [Node] {
    let document: Node = files.root
    let format: Format = try format(of: document)
    let components: Node? = try files.member("components", of: document)
    for section in reusableSections {
      components?.take(section)
      if format == .swagger { document.take(section) }
    }
    var schemas: [Node] = format == .jsonSchema ? [document] : []
    for case let list? in [
      components?.peek("schemas"), document.peek("$defs"), document.peek("definitions"),
    ] {
      schemas += try files.end(of: list).peekedMembers.compactMap(\.node)
    }
    return schemas
  }

  private mutating func readOperations(
    with reader: inout OperationReader, renames: [Renaming.Rule], selection: inout Selection
  ) throws(Remark) {
    let entries: [OperationReader.Entry] =
      try reader.entries(under: "paths") + reader.entries(under: "x-ms-paths")
    let names = try OperationNames(entries.map(\.operation), renames: renames)
    let security = try Security(reader.files, operations: entries.map(\.node), notes: notes)
    (operationNames, self.security) = (names, security)
    for (position, var entry) in entries.enumerated() {
      entry.operation.function = names.functions[position]
      entry.operation.typePrefix = names.typePrefixes[position] ?? ""
      let group: [String] = entry.operation.tag.map { [$0, Operation.functionName($0)] } ?? []
      if !selection.takes(group + entry.operation.spellings) {
        reader.skip(entry)
      } else if var operation: Operation = try reader.operation(of: entry) {
        operation.security = try security.alternatives(of: entry.node)
        operations.append(operation)
        if names.displaced.contains(position), let function: MemberName = operation.function {
          notes.add(clashOf: operation.name, settledAs: function, at: entry.node)
        }
      }
    }
    for entry in try reader.entries(under: "webhooks") + reader.entries(under: "x-webhooks") {
      let operation: Operation = entry.operation
      let name: String = operation.path + " payload"
      if !selection.takes([operation.tag, operation.identifier, operation.path].compactMap { $0 }) {
        reader.skip(entry)
      } else if let type: ValueType = try reader.payload(of: entry, named: name) {
        named.append(Named(name: name, schema: nil, type: type))
      }
    }
  }

  private mutating func readSchemas(
    selection: inout Selection
  ) throws(Remark) {
    // A schema that only PATCH or multipart bodies use needs no second type.
    var purposes: [Node: Translator.Purpose] = [:]
    for source in sources {
      guard let schema: Node = source.schema else { continue }
      purposes[schema] = min(purposes[schema] ?? source.site.purpose, source.site.purpose)
    }
    for schema in schemas {
      let name: String = Self.name(of: schema)
      let given: String = try schema.typeName() ?? name
      guard selection.takes([name, given, ClientNames.typeName(from: name)]) else { continue }
      let term: Term = try translator.reader.term(of: [schema])
      // A document of definitions alone needs no type.
      if schema == document, term.exceededLimit == nil, term.key == Term(atoms: []).key {
        translator.account(for: term.atoms)
        responses.append(("#", .json))
        continue
      }
      var purpose: Translator.Purpose = purposes[schema] ?? received
      if purpose != received, ordinaryUses.contains(schema) { purpose = received }
      let site = Translator.Site(owner: .schema(schema), words: Words(parts: []), purpose: purpose)
      let type: ValueType = try translator.type(of: term, at: site).withoutWrappers
      named.append(Named(name: name, schema: schema, type: type))
    }
  }

  private mutating func findEqualDeclarations() {
    let identities: [(Int, String)] = sources.enumerated().compactMap { index, source in
      source.schema.map { (index, $0.place) }
    }
    var merged: Model = model
    targets = merged.mergeEqualDeclarations(
      identities: Dictionary(uniqueKeysWithValues: identities))
    let roots: [ValueType] =
      operations.flatMap { $0.sentTypes + $0.receivedTypes } + named.map(\.type)
      + responses.map(\.type)
    used = model.reach(from: roots).sorted()
    errors = Set(
      operations.flatMap(\.errors).compactMap { $0.type.unwrapped.declaration }.map { targets[$0] })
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
