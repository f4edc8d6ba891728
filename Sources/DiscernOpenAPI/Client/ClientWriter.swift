/// Lays a client out in files.
struct ClientWriter {
  /// A file is full when it has this many lines.
  private static let fullFile: Int = 2_000

  private let client: Client
  private let names: ClientNames
  private let options: Generation.Options
  private let types: DeclarationWriter

  private var modifier: String { options.access.modifier }

  init(_ client: Client, names: ClientNames, options: Generation.Options) {
    (self.client, self.names, self.options) = (client, names, options)
    types = DeclarationWriter(
      client.model, names: names.declarations, reached: client.reached, access: options.access,
      origin: .spec, errors: client.errors)
  }

  private func spell(_ type: ValueType, in namespace: String = "") -> String {
    types.spell(type.redirected(to: client.targets), in: namespace)
  }

  var index: JSONValue {
    var index: JSONValue = [:]
    let namespace: String = options.name + "."
    for (position, named) in client.named.enumerated() {
      guard let pointer: String = named.schema?.place else { continue }
      index[pointer] = JSONValue(
        names.aliases[position].map { namespace + $0 } ?? spell(named.type.unwrapped, in: namespace)
      )
    }
    for declaration in client.reached {
      guard let pointer: String = client.sources[declaration].schema?.place, index[pointer] == nil
      else { continue }
      index[pointer] = JSONValue(spell(.declared(declaration), in: namespace))
    }
    for (pointer, type) in client.responses {
      index[pointer] = JSONValue(spell(type, in: namespace))
    }
    return index
  }

  var files: [(name: String, text: String)] {
    var members = MemberNames()
    _ = members.claim(name: "server")
    var parts: [(name: String, members: [String])] = []
    var seen: Set<String> = []
    for tag in client.operations.compactMap(\.tag) where seen.insert(tag).inserted {
      let property: MemberName = members.claim(name: Operation.functionName(tag))
      parts.append((Words(naming: tag, filler: "group").pascalCase, group(tag, as: property)))
    }
    let loose: [String] = functions(for: nil, names: &members, margin: 1)
    parts += Self.split(loose).map { ("Operations", $0) }
    parts += modelFiles
    // Some file systems do not tell letter cases apart.
    var taken: Set<String> = []
    return [("\(options.name).swift", file(namespace))]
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
      if lines >= fullFile { (files, lines) = (files + [[]], 0) }
      files[files.count - 1].append(member)
      lines += member.utf8.count { $0 == 0x0A }
    }
    return files
  }

  private var namespace: String {
    var source = SourceText()
    let info: Node = client.document["info"] ?? client.document
    let version: String? = info.json["version"].map { "Version \($0.string ?? $0.description)." }
    source.document([info.text("title"), version].joinedAsParagraphs, depth: 0)
    let head = "\(modifier)nonisolated enum \(options.name) {"
    guard let server: String = client.server else { return source.text + head + "}\n" }
    source.line(head)
    source.line("// swift-format-ignore: NeverForceUnwrap", depth: 1)
    source.document("The first server that the spec names.", depth: 1)
    source.call(
      "\(modifier)static let server: URL = URL", ["string: \(server.swiftLiteral)"], tail: "!",
      depth: 1)
    source.line("}")
    return source.text
  }

  private var models: [(name: String, text: String)] {
    func documentation(of schema: Node?) -> String? {
      [
        schema?.text("description"),
        schema?.isSet("deprecated") == true ? Translator.deprecation : nil,
      ].joinedAsParagraphs
    }
    var all: [(name: String, text: String)] = client.reached.map { index in
      var source = SourceText(margin: 1)
      source.document(documentation(of: client.sources[index].schema), depth: 0)
      types.write(index, to: &source)
      return (names.declarations[index] ?? "", source.text)
    }
    for (position, name) in names.aliases {
      var source = SourceText(margin: 1)
      source.document(documentation(of: client.named[position].schema), depth: 0)
      source.assignment(
        "\(modifier)typealias \(name)", spell(client.named[position].type), depth: 0)
      all.append((name, source.text))
    }
    return all.sorted { $0.name < $1.name }
  }

  private func group(_ tag: String, as property: MemberName) -> [String] {
    let type: String = names.groups[tag] ?? ""
    let about: String? = client.document["tags"]?.elements.first { $0.text("name") == tag }?.text(
      "description")
    var accessor = SourceText(margin: 1)
    accessor.document(about, depth: 0)
    accessor.assignment("\(modifier)static let \(property.escaped)", "\(type)()", depth: 0)
    var names = MemberNames()
    let body: String = functions(for: tag, names: &names, margin: 2).joined(separator: "\n")
    return [accessor.text, "  \(modifier)struct \(type): Sendable {\n\(body)  }\n"]
  }

  private func functions(for tag: String?, names: inout MemberNames, margin: Int) -> [String] {
    client.operations.filter { $0.tag == tag }.flatMap { operation in
      operation.responses.enumerated().map { position, response in
        let writer = OperationWriter(operation, response: response) { spell($0) }
        let name: MemberName = names.claim(name: operation.name + (position == 0 ? "" : "Stream"))
        return writer.text(
          head: "\(modifier)\(tag == nil ? "static " : "")func \(name.escaped)", margin: margin)
      }
    }
  }
}
