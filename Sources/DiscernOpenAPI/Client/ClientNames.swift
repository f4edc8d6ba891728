/// Names the types of a client. Named schemas choose first, and an inline one is called after its place.
struct ClientNames {
  /// The longest name of a named schema, and of an inline one, so that a declaration fits a line.
  private static let longest: (named: Int, inline: Int) = (72, 52)
  /// What operations use, besides what models do.
  private static let reserved: Set<String> = ReservedNames.essentialTypes.union([
    "APIRequest", "Boxed", "Data", "ISO8601Day", "Int64", "MultipartFile", "NoContent", "Patch",
    "RawBody",
  ])

  private(set) var declarations: [Int: String] = [:]
  /// By the position in `Client.named`.
  private(set) var aliases: [Int: String] = [:]
  /// By the tag, the type of its operations.
  private(set) var groups: [String: String] = [:]
  private var taken: Set<String>
  /// The names that the spec's own spellings have led to.
  private var namesOfSchemas: [String: String] = [:]

  init(_ client: Client, options: Generation.Options) throws(Remark) {
    taken = Self.reserved.union([options.name])
    var sources: [Int: [Translator.Source]] = [:]
    for (index, source) in client.sources.enumerated() {
      sources[client.targets[index], default: []].append(source)
    }
    nameSchemas(of: client, sources: sources)
    for tag in client.operations.compactMap(\.tag) where groups[tag] == nil {
      groups[tag] = taken.claim(firstOf: [
        Words(naming: tag, filler: "group").pascalCase + "Operations"
      ])
    }
    for index in client.reached where declarations[index] == nil {
      declarations[index] = taken.claim(firstOf: wishes(for: sources[index] ?? [], in: client))
    }
    try rename(options.renames, beside: options.name)
  }

  private mutating func rename(_ renames: [(old: String, new: String)], beside namespace: String)
    throws(Remark)
  {
    let renaming: Renaming
    do {
      renaming = try Renaming(
        renames, among: Set(Array(declarations.values) + aliases.values + groups.values),
        aliases: namesOfSchemas, reserved: Self.reserved.union([namespace]))
    } catch {
      throw Remark(error.message)
    }
    declarations = declarations.mapValues { renaming[$0] }
    aliases = aliases.mapValues { renaming[$0] }
    groups = groups.mapValues { renaming[$0] }
  }

  /// What a named schema would like to be called.
  static func typeName(from text: String) -> String {
    Words.typeName(from: text, limit: longest.named)
  }

  private mutating func claim(named text: String, suffix: String = "") -> String {
    let wish: String = Self.typeName(from: text) + suffix
    let name: String = taken.claim(
      firstOf: (Self.reserved.contains(wish) ? [] : [wish]) + [wish + "Model"])
    if suffix.isEmpty { namesOfSchemas[text] = name }
    return name
  }

  /// Of the types that one schema has for several purposes, the first gets its name.
  private mutating func nameSchemas(of client: Client, sources: [Int: [Translator.Source]]) {
    let variants: [(index: Int, schema: Node, purpose: Translator.Purpose)] = client.reached
      .compactMap { index in
        guard let schema: Node = client.sources[index].schema else { return nil }
        return (index, schema, sources[index]?.map(\.site.purpose).min() ?? .plain)
      }
    var places: Set<String> = []
    var others: [(index: Int, name: String, purpose: Translator.Purpose)] = []
    // A name that is spelled as in the spec goes before one that only comes out the same.
    let ordered = variants.map { ($0, Client.name(of: $0.schema)) }.sorted {
      ($0.0.purpose, Self.typeName(from: $0.1) == $0.1 ? 0 : 1, $0.0.index) < (
        $1.0.purpose, Self.typeName(from: $1.1) == $1.1 ? 0 : 1, $1.0.index
      )
    }
    for (variant, name) in ordered {
      if places.insert(variant.schema.place).inserted {
        declarations[variant.index] = claim(named: name)
      } else {
        others.append((variant.index, name, variant.purpose))
      }
    }
    for (position, named) in client.named.enumerated()
    where !places.contains(named.schema?.place ?? "") {
      if let index: Int = named.type.unwrapped.declaration.map({ client.targets[$0] }),
        client.sources[index].schema == nil, declarations[index] == nil
      {
        declarations[index] = claim(named: named.name)
      } else if named.type.declaration.flatMap({ declarations[client.targets[$0]] })
        != Self.typeName(from: named.name)
      {
        aliases[position] = claim(named: named.name)
      }
    }
    for (index, name, purpose) in others {
      declarations[index] = claim(
        named: name, suffix: purpose == .patch ? "Patch" : purpose == .multipart ? "Form" : "Input")
    }
  }

  /// A shape that several owners have under one key is called after the key alone.
  private func wishes(for sources: [Translator.Source], in client: Client) -> [String] {
    guard let first: Translator.Site = sources.first?.site else { return ["Value"] }
    let owners: [Words] = sources.map { source in
      switch source.site.owner {
      case .declaration(let index): Words(declarations[client.targets[index]] ?? "")
      case .text(let text): Words(text)
      }
    }
    var (owner, own): ([String], [String]) = (owners[0].parts, first.words.parts)
    if own.count > 1 || owner.count > 1,
      let overlap: Int = (1...max(own.count, 1)).last(where: {
        $0 < own.count && owner.suffix($0) == own.prefix($0)
      })
    {
      own.removeFirst(overlap)
    }
    while (owner + own).joined().count > Self.longest.inline, !owner.isEmpty {
      owner.remove(at: owner.count / 2)
    }
    let whole: String = Words(
      naming: (owner + own).joined(separator: " "), filler: "value", limit: Self.longest.inline
    ).pascalCase
    let isShared: Bool =
      Set(owners).count > 1 && sources.count { $0.site.words == first.words } * 2 > sources.count
      && !["value", "item", "body", "response", "object", "result", "error", "other", "event"]
        .contains(first.words.parts.joined())
    let bare: String = first.words.pascalCase
    return
      (isShared && bare.utf8.first?.isLetter == true ? [bare].filter { !taken.contains($0) } : [])
      + [whole]
  }
}
