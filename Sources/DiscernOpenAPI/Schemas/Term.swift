/// Schemas that all hold for one value, with every `$ref` and `allOf` followed.
///
/// Each atom counts only with its own keywords. A term with no choice left is a *leaf*.
struct Term {
  /// What tells two terms apart that need a declaration.
  struct Key: Hashable {
    let places: [String]
    let kinds: Set<Kind>?
  }

  enum Kind: String, CaseIterable { case string, integer, number, boolean, array, object }

  /// One value of an enum.
  struct Constant {
    let value: JSONValue
    var title: String?
    var documentation: String?
  }

  private static let shapingKeywords: Set<String> = [
    "properties", "required", "additionalProperties", "patternProperties", "items", "prefixItems",
    "enum", "const",
  ]

  var atoms: [Node]
  /// The choices that have been made, by their places.
  var settled: Set<String> = []
  /// The one kind that is meant, where the atoms allow several.
  var narrowed: Kind?
  /// What discriminators say about this alternative, by their keys.
  var mappedTags: [String: [String]] = [:]
  var impliedTags: [String: String] = [:]
  /// The tags that are known to be absent.
  var spentTags: Set<String> = []

  var key: Key {
    let places: [String] = atoms.flatMap { atom in
      (Self.shapes(atom) ? [atom.place] : [])
        + Self.choices(of: atom).map(\.place).filter { !settled.contains($0) }
    }
    return Key(places: places, kinds: kinds)
  }

  /// Whether a schema says something about members, elements or values.
  static func shapes(_ atom: Node) -> Bool {
    atom.json.keys?.contains {
      shapingKeywords.contains($0) || ($0.hasSuffix("Of") && constants(of: atom) != nil)
    } ?? false
  }

  /// The `oneOf` and `anyOf` of a schema, but for one that only lists values.
  static func choices(of atom: Node) -> [Node] {
    [atom["oneOf"], atom["anyOf"]].compactMap { $0 }.filter {
      $0.json.array?.isEmpty == false && constants(listedIn: $0) == nil
    }
  }

  func last(_ keyword: String) -> Node? { atoms.reversed().lazy.compactMap { $0[keyword] }.first }

  func isSet(_ keyword: String) -> Bool { atoms.contains { $0.isSet(keyword) } }

  // MARK: - Kinds

  private static func types(of atom: Node) -> [String]? {
    atom.json["type"].map { ($0.array ?? [$0]).map { $0.isNull ? "null" : $0.string ?? "" } }
  }

  /// Any spelling of it counts, since specs mix them.
  var isNullable: Bool {
    atoms.contains { atom in
      atom.isSet("nullable") || atom.isSet("x-nullable")
        || Self.types(of: atom)?.contains("null") == true
        || Self.constants(of: atom)?.contains(where: \.value.isNull) == true
    }
  }

  /// The kinds besides null that the value may have, or nil if nothing says.
  var kinds: Set<Kind>? {
    if let declaredKinds { return declaredKinds }
    if let constants { return Set(constants.compactMap(\.value.schemaKind)) }
    if ["properties", "additionalProperties", "patternProperties"].contains(where: {
      last($0) != nil
    }) {
      return [.object]
    }
    return last("items") ?? last("prefixItems") == nil ? nil : [.array]
  }

  private var declaredKinds: Set<Kind>? {
    if let narrowed { return [narrowed] }
    var kinds: Set<Kind>?
    for types in atoms.compactMap(Self.types)
    where types.contains(where: { $0 == "null" || Kind(rawValue: $0) != nil }) {
      var own = Set(types.compactMap(Kind.init))
      if own.contains(.number) { own.insert(.integer) }
      kinds = kinds?.intersection(own) ?? own
    }
    if kinds?.contains(.number) == true { kinds?.remove(.integer) }
    return kinds
  }

  // MARK: - Values

  /// The values besides null that are allowed, or nil if they are not listed.
  var constants: [Constant]? {
    var all: [Constant]?
    for own in atoms.compactMap(Self.constants(of:)) {
      let values = Set(own.map(\.value))
      let common: [Constant] = all?.filter { values.contains($0.value) } ?? []
      all = common.isEmpty ? own : common
    }
    var seen: Set<JSONValue> = [.null]
    let fitting: [Constant]? = all?.compactMap(fitted).filter { seen.insert($0.value).inserted }
    return fitting?.isEmpty == true && declaredKinds != nil ? nil : fitting
  }

  /// A constant as the declared type has it. In YAML, a string easily loses its quotes.
  private func fitted(_ constant: Constant) -> Constant? {
    guard let kinds: Set<Kind> = declaredKinds, let kind: Kind = constant.value.schemaKind,
      !kinds.contains(kind), kind != .integer || !kinds.contains(.number)
    else { return constant }
    guard kinds == [.string], kind != .array, kind != .object else { return nil }
    return Constant(
      value: JSONValue(constant.value.description), title: constant.title,
      documentation: constant.documentation)
  }

  private static func constants(of atom: Node) -> [Constant]? {
    if let values: [JSONValue] = atom.json["const"].map({ [$0] }) ?? atom.json["enum"]?.array,
      !values.isEmpty
    {
      let titles: JSONValue? = atom.json["x-enum-varnames"]
      return values.enumerated().map { Constant(value: $1, title: titles?[$0]?.string) }
    }
    return (atom["oneOf"] ?? atom["anyOf"]).flatMap(constants(listedIn:))
  }

  private static func constants(listedIn choice: Node) -> [Constant]? {
    guard let branches: [JSONValue] = choice.json.array, !branches.isEmpty,
      branches.allSatisfy({ $0["const"] != nil })
    else { return nil }
    return branches.map {
      Constant(
        value: $0["const"] ?? .null, title: $0["title"]?.string,
        documentation: $0["description"]?.string)
    }
  }

  // MARK: - Objects

  /// The keys in order, each with all the schemas that it has.
  var properties: [(key: String, schemas: [Node])] {
    var all: [(key: String, schemas: [Node])] = []
    var positions: [String: Int] = [:]
    for (key, node) in atoms.flatMap({ $0["properties"]?.members ?? [] }) {
      if let position: Int = positions[key] {
        all[position].schemas.append(node)
      } else {
        positions[key] = all.count
        all.append((key, [node]))
      }
    }
    return all
  }

  /// The keys of the properties, some of them maybe twice.
  var propertyKeys: [String] { atoms.flatMap { $0.json["properties"]?.keys ?? [] } }

  func schemas(ofProperty key: String) -> [Node] { atoms.compactMap { $0["properties"]?[key] } }

  var required: Set<String> {
    Set(atoms.flatMap { $0.json["required"]?.array?.compactMap(\.string) ?? [] })
  }
}

extension JSONValue {
  var schemaKind: Term.Kind? {
    switch kind {
    case .null: nil
    case .bool: .boolean
    case .number: int == nil ? .number : .integer
    case .string: .string
    case .array: .array
    case .object: .object
    }
  }

  /// The value as it would select a case.
  var tag: Tag? { string.map(Tag.string) ?? int.map(Tag.integer) ?? bool.map(Tag.bool) }
}
