/// Names the types of a client. A name depends on its own place in the spec, and not on what else is generated.
struct ClientNames {
  private typealias Purpose = Translator.Purpose

  /// A name that only stands for another type.
  struct Alias {
    let name: String
    let type: ValueType
    let schema: Node?
  }

  /// Identifies an inline schema. Its declarations for different purposes share one stem.
  private struct InlineSchema: Hashable {
    let preferred: String
    let shape: [Term.Key]
  }

  /// The longest name, so that a declaration fits a line.
  private static let longest: Int = 72
  /// What operations use besides what models do, and the associated types of the models' protocols.
  private static let reserved: Set<String> = ReservedNames.essentialTypes.union([
    "APIClient", "APICredential", "APIRequest", "AllCases", "BearerAuthenticator", "Boxed",
    "CaseIterable", "Data", "HTTPTransport", "ID", "Int64", "ItemPage", "JSONDecoder",
    "JSONEncoder", "LowercaseUUID", "MultipartFile", "NoContent", "NumberOrString", "PageItem",
    "ParameterEncoding", "Patch", "RawBody", "RawRepresentable", "RawValue", "WholeUnixTime",
    NamespaceWriter.credentialType,
  ])
  /// A schema with one of these in its name is made for a request.
  private static let requestWords: Set<String> = [
    "body", "create", "edit", "form", "input", "modify", "partial", "patch", "patched", "request",
    "update", "upload",
  ]

  /// For each declaration that is in use, the name of its own place.
  private(set) var declarations: [Int: String] = [:]
  private(set) var aliases: [Alias] = []
  /// By the tag, the type of its operations.
  private(set) var groups: [String: String] = [:]
  /// Also for the schemas that are not generated.
  private(set) var schemas: [Node: String] = [:]
  private let reserved: Set<String>
  private var taken: UniqueNames

  init(_ client: Client, options: Generation.Options) throws(Remark) {
    reserved = Self.reserved.union([options.name]).union(client.customTypeNames)
    taken = UniqueNames(reserving: reserved)
    try name(client.schemas)
    for (tag, _) in client.operationNames?.groups ?? [] {
      groups[tag] = taken.claim(firstOf: [
        Words(naming: tag, filler: "group").pascalCase + "Operations"
      ])
    }
    // A source comes after its owner.
    var roots: [Node?] = []
    for source in client.sources {
      switch source.site.owner {
      case .declaration(let owner): roots.append(source.schema ?? roots[owner])
      case .schema(let schema): roots.append(source.schema ?? schema)
      case .text: roots.append(source.schema)
      }
    }
    try name(roots.compactMap { $0 }.uniqued().filter { schemas[$0] == nil })
    nameDeclarations(of: client, stems: stems(in: client, roots: roots), roots: roots)
    nameAliases(of: client)
    try rename(options.renames)
  }

  /// The name that a named schema gets unless it is taken.
  static func typeName(from text: String) -> String {
    shortened(Words.typeName(from: text, limit: 200))
  }

  /// A name that is spelled as in the spec goes before one that only comes out the same.
  private mutating func name(_ all: [Node]) throws(Remark) {
    let candidates: [(schema: Node, name: String, isExact: Bool)] = all.filter {
      $0.peek(Node.nameKey) == nil
    }.map { schema in
      let text: String = Client.name(of: schema)
      return (schema, Self.typeName(from: text), Self.typeName(from: text) == text)
    }
    for (schema, preferred, _) in candidates.filter(\.isExact) + candidates.filter({ !$0.isExact })
    {
      schemas[schema] = taken.claim(
        firstOf: (reserved.contains(preferred) ? [] : [preferred]) + [preferred + "Model"])
    }
    for schema in all {
      guard let name: String = try schema.typeName() else { continue }
      guard taken.take(name) else { throw schema.refusalOfName() }
      schemas[schema] = name
    }
  }

  // MARK: - Declarations

  /// The names without the ending for a purpose. Places in named schemas choose before those in operations.
  private mutating func stems(in client: Client, roots: [Node?]) -> [String] {
    var stems: [String] = roots.map { _ in "" }
    var known: [InlineSchema: String] = [:]
    for index in roots.indices.filter({ roots[$0] != nil })
      + roots.indices.filter({ roots[$0] == nil })
    {
      let source: Translator.Source = client.sources[index]
      let owner: String
      switch source.site.owner {
      case .declaration(let other): owner = stems[other]
      case .schema(let schema): owner = schemas[schema] ?? ""
      case .text(let text): owner = text
      }
      if let schema: Node = source.schema {
        stems[index] = schemas[schema] ?? ""
      } else if case .schema = source.site.owner, source.site.words.parts.isEmpty {
        stems[index] = owner
      } else {
        let place = InlineSchema(
          preferred: Self.joined(owner, source.site.words), shape: source.shape)
        stems[index] =
          known[place] ?? taken.claim(firstOf: [place.preferred, place.preferred + "Value"])
        if !place.shape.isEmpty { known[place] = stems[index] }
      }
    }
    return stems
  }

  /// Words that end the owner's name are not said again.
  private static func joined(_ owner: String, _ words: Words) -> String {
    let (lead, own): ([String], [String]) = (Words(owner).parts, words.parts)
    let overlap: Int = (0..<max(own.count, 1)).last { lead.suffix($0) == own.prefix($0) } ?? 0
    return shortened(owner + Words(parts: Array(own.dropFirst(overlap))).pascalCase)
  }

  /// Replaces the middle of a long name with its hash, so that it differs from others that start alike.
  private static func shortened(_ whole: String) -> String {
    guard whole.utf8.count > longest else { return whole }
    let (start, end): (Substring, Substring) = (whole.prefix(28), whole.suffix(38))
    let head: Substring =
      start.dropFirst().lastIndex(where: \.isUppercase).map { start[..<$0] } ?? start
    return "\(head)\(whole.stableHash)\(end.drop { !$0.isUppercase })"
  }

  /// A schema's type for a PATCH, a multipart body or a cautious request has an ending, unless the
  /// schema is made for that alone.
  private mutating func nameDeclarations(of client: Client, stems: [String], roots: [Node?]) {
    var given: Set<String> = []
    for index in client.used.sorted(by: {
      (client.purpose(of: $0), $0) < (client.purpose(of: $1), $1)
    }) {
      let (stem, purpose): (String, Purpose) = (stems[index], client.purpose(of: index))
      var needsNoEnding: Bool = purpose == client.received || roots[index] == nil
      if !needsNoEnding, let root: Node = roots[index], !client.ordinaryUses.contains(root) {
        needsNoEnding =
          root.namesType || !Self.requestWords.isDisjoint(with: Words(root.name).parts)
      }
      declarations[index] =
        needsNoEnding && given.insert(stem).inserted
        ? stem : taken.claim(firstOf: [stem + Self.ending(for: purpose)])
    }
  }

  private static func ending(for purpose: Purpose) -> String {
    switch purpose {
    case .cautious: "Output"
    case .plain: "Input"
    case .patch: "Patch"
    case .multipart, .part: "Form"
    case .multipartPatch: "FormPatch"
    }
  }

  /// Gives each named schema its name, where no declaration has it.
  private mutating func nameAliases(of client: Client) {
    var declared = Set(declarations.values)
    for named in client.named {
      let preferred: String = Self.typeName(from: named.name)
      guard named.type.unwrapped.scalarName != preferred,
        named.schema != nil
          || named.type.unwrapped.declaration.flatMap({ declarations[$0] }) != preferred
      else { continue }
      let name: String = named.schema.flatMap { schemas[$0] } ?? taken.claim(firstOf: [preferred])
      guard declared.insert(name).inserted else { continue }
      aliases.append(Alias(name: name, type: named.type, schema: named.schema))
    }
    for index in client.used {
      guard let schema: Node = client.sources[index].schema, let name: String = schemas[schema],
        declared.insert(name).inserted, !client.ordinaryUses.contains(schema)
      else { continue }
      aliases.append(Alias(name: name, type: .declared(index), schema: schema))
    }
  }

  private mutating func rename(_ renames: [Renaming.Rule]) throws(Remark) {
    let names: Set<String> = Set(declarations.values).union(aliases.map(\.name)).union(
      groups.values)
    let renaming: Renaming
    do {
      renaming = try Renaming(
        renames, among: names,
        aliases: Dictionary(schemas.map { (Client.name(of: $0), $1) }, uniquingKeysWith: min),
        reserved: reserved)
    } catch {
      throw Remark(error.message)
    }
    declarations = declarations.mapValues { renaming[$0] }
    aliases = aliases.map { Alias(name: renaming[$0.name], type: $0.type, schema: $0.schema) }
    groups = groups.mapValues { renaming[$0] }
    schemas = schemas.mapValues { renaming[$0] }
  }
}

extension String {
  /// Five digits from FNV-1a, since Swift's own hashes change from run to run.
  var stableHash: UInt32 {
    let hash: UInt32 = utf8.reduce(2_166_136_261) { ($0 ^ UInt32($1)) &* 16_777_619 }
    return hash % 90_000 + 10_000
  }
}
