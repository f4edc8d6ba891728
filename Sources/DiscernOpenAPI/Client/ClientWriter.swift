import DiscernCodegen

/// Lays a client out in files.
struct ClientWriter {
  /// A file is full when it has this many lines.
  private static let fullFile: Int = 2_000

  private let client: Client
  private let names: ClientNames
  private let options: Generation.Options
  private let types: DeclarationWriter
  /// For each declaration, the equal one that is written out. The others are its aliases.
  private let targets: [Int]
  let written: [Int]

  private var modifier: String { options.access.modifier }

  init(_ client: Client, names: ClientNames, options: Generation.Options) {
    (self.client, self.names, self.options) = (client, names, options)
    // Of equal declarations, the one with the shortest name stands for all.
    var shortest: [Int: Int] = [:]
    for (target, equals) in client.used.grouped(by: { client.targets[$0] }) {
      shortest[target] = equals.min {
        names.declarations[$0]?.utf8.count ?? 0 < names.declarations[$1]?.utf8.count ?? 0
      }
    }
    let targets: [Int] = client.targets.map { shortest[$0] ?? $0 }
    (self.targets, written) = (targets, client.used.filter { targets[$0] == $0 })
    types = DeclarationWriter(
      client.model, names: names.declarations, reached: written, access: options.access,
      origin: .spec, targets: targets, errors: Set(client.errors.map { targets[$0] }),
      pages: Dictionary(uniqueKeysWithValues: client.pages.map { (targets[$0], $1) }))
  }

  var index: JSONValue {
    var index: JSONValue = [:]
    let namespace: String = options.name + "."
    let declared = Set(Array(names.declarations.values) + names.aliases.map(\.name))
    for schema in client.named.compactMap(\.schema)
      + client.used.compactMap({ client.sources[$0].schema })
    {
      guard let name: String = names.schemas[schema], declared.contains(name) else { continue }
      index[schema.place] = JSONValue(namespace + name)
    }
    for named in client.named {
      guard let pointer: String = named.schema?.place, index[pointer] == nil else { continue }
      index[pointer] = JSONValue(types.spell(named.type.unwrapped, in: namespace))
    }
    for (pointer, type) in client.responses {
      index[pointer] = JSONValue(types.spell(type, in: namespace))
    }
    return index
  }

  var files: [(name: String, text: String)] {
    let properties: [String: MemberName] = Dictionary(
      uniqueKeysWithValues: client.operationNames?.groups ?? [])
    var parts: [(name: String, members: [String])] = []
    let tags: [JSONValue] = client.document.json["tags"]?.array ?? []
    let descriptions: [String?: String?] = Dictionary(
      tags.map { ($0["name"]?.string, $0["description"]?.string) }
    ) { first, _ in first }
    for case (let tag?, let operations) in client.operations.grouped(by: \.tag) {
      guard let property: MemberName = properties[tag] else { continue }
      parts.append(
        (
          Words(naming: tag, filler: "group").pascalCase,
          group(tag, of: operations, about: descriptions[tag] ?? nil, as: property)
        ))
    }
    let loose: [String] = functions(
      for: client.operations.filter { $0.tag == nil }, under: nil, margin: 1)
    parts += Self.split(loose).map { ("Operations", $0) }
    parts += modelFiles
    // Some file systems do not tell letter cases apart.
    var taken = UniqueNames()
    return [("\(options.name).swift", file(NamespaceWriter(client: client, options: options).text))]
      + parts.map { name, members in
        let number: Substring = taken.claim(firstOf: [name.lowercased()]).dropFirst(name.count)
        let text = "nonisolated extension \(options.name) {\n\(members.joined(separator: "\n"))}\n"
        return ("\(options.name)+\(name)\(number).swift", file(text))
      }
  }

  /// A file ends with a letter where it can, so that a new type moves few others.
  private var modelFiles: [(name: String, members: [String])] {
    var files: [(name: String, members: [String])] = []
    var (letter, lines): (Substring, Int) = ("", Self.fullFile)
    for (name, text) in models {
      if lines >= (name.prefix(1) == letter ? Self.fullFile : Self.fullFile / 2) {
        files.append(("Models-\(name.prefix(1))", []))
        lines = 0
      }
      files[files.count - 1].members.append(text)
      (letter, lines) = (name.prefix(1), lines + text.utf8.count { $0 == 0x0A })
    }
    return files.count == 1 ? [("Models", files[0].members)] : files
  }

  private func file(_ text: String) -> String {
    "\(Generation.marker(for: options.name))\n\nimport Discern\n\n\(text)"
  }

  private static func split(_ members: [String]) -> [[String]] {
    var (files, lines): ([[String]], Int) = ([], fullFile)
    for member in members {
      if lines >= fullFile {
        files.append([])
        lines = 0
      }
      files[files.count - 1].append(member)
      lines += member.utf8.count { $0 == 0x0A }
    }
    return files
  }

  private var models: [(name: String, text: String)] {
    func documentation(of schema: Node?) -> String? {
      [
        schema?.text("description"),
        schema?.isSet("deprecated") == true ? Translator.deprecation : nil,
      ].joinedAsParagraphs
    }
    var all: [(name: String, text: String)] = written.map { index in
      var source = SourceText(margin: 1)
      source.document(documentation(of: client.sources[index].schema), depth: 0)
      types.write(index, to: &source)
      return (names.declarations[index] ?? "", source.text)
    }
    let places: [ClientNames.Alias] = client.used.filter { targets[$0] != $0 }.map {
      .init(
        name: names.declarations[$0] ?? "", type: .declared(targets[$0]),
        schema: client.sources[$0].schema)
    }
    for alias in names.aliases + places {
      var source = SourceText(margin: 1)
      source.document(documentation(of: alias.schema), depth: 0)
      source.assignment("\(modifier)typealias \(alias.name)", types.spell(alias.type), depth: 0)
      all.append((alias.name, source.text))
    }
    return all.sorted { $0.name < $1.name }
  }

  private func group(
    _ tag: String, of operations: [Operation], about: String?, as property: MemberName
  ) -> [String] {
    let type: String = names.groups[tag] ?? ""
    var accessor = SourceText(margin: 1)
    accessor.document(about, depth: 0)
    accessor.assignment("\(modifier)static let \(property.escaped)", "\(type)()", depth: 0)
    let body: String = functions(for: operations, under: tag, margin: 2).joined(separator: "\n")
    return [accessor.text, "  \(modifier)struct \(type): Sendable {\n\(body)  }\n"]
  }

  private func functions(for operations: [Operation], under tag: String?, margin: Int) -> [String] {
    var names: MemberNames = client.operationNames?.scopes[tag] ?? MemberNames()
    return operations.flatMap { operation in
      let own: MemberName = operation.function ?? names.claim(name: operation.name)
      return operation.responses.enumerated().map { position, response in
        let writer = OperationWriter(
          operation, response: response, isStream: position > 0, model: client.model, types: types)
        let usual: String = own.text + (position == 1 ? "Stream" : "Lines")
        let name: MemberName = position == 0 ? own : names.claim(name: usual)
        if position > 0, name.text != usual {
          client.notes.add(clashOf: usual, settledAs: name, at: operation.node)
        }
        return writer.text(
          head: "\(modifier)\(operation.tag == nil ? "static " : "")func \(name.escaped)",
          margin: margin)
      }
    }
  }
}
