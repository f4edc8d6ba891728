/// One schema's own keywords, parsed once. What it refers to or extends is not a part of it.
///
/// Parsing only peeks. `Translator` marks a keyword as read when it has an effect.
final class Schema {
  enum Kind: String, CaseIterable { case string, integer, number, boolean, array, object }

  /// One value of an enum.
  struct Constant {
    var value: JSONValue
    /// The value as the file spells it.
    let spelling: String
    /// The name that the spec gives it for generated code.
    var name: String?
    var title: String?
    var documentation: String?
  }

  /// Alternatives of which a value is one: a `oneOf`, an `anyOf`, or the subtypes of a base.
  struct Choice {
    /// What tells this choice from others.
    let place: Node
    let branches: [Node]
    /// The branches and all that they refer to, but for the schema that has the choice.
    let targets: Set<Node>
    var discriminator: Discriminator?
    /// Whether the schema lists no alternatives itself.
    var isOfSubtypes: Bool { place.key == "discriminator" }
    /// Whether a value may fit several.
    var isInclusive: Bool { place.key == "anyOf" }
  }

  private static let structuralKeywords: [String] = [
    "properties", "required", "additionalProperties", "patternProperties", "items", "prefixItems",
    "unevaluatedProperties", "then", "else", "dependentSchemas",
  ]
  private static let refiningKeywords: [String] = [
    "format", "pattern", "minimum", "maximum", "contentMediaType", "contentSchema",
    "contentEncoding", Node.typeKey,
  ]

  let node: Node
  /// The kinds besides null that `type` allows, or nil if it says nothing.
  let kinds: Set<Kind>?
  let constants: [Constant]?
  let properties: [(key: String, node: Node)]
  let required: [String]
  /// Whether it allows null in any of the ways that the versions of OpenAPI have, since specs mix them.
  let isNullable: Bool
  /// Whether it says something about members or elements, or is a subtype in its own right.
  let hasStructure: Bool
  let choices: [Choice]
  /// The branch of a `oneOf` or an `anyOf` that has no other but null, and so is no choice.
  let onlyBranch: Node?
  private let propertyMap: Node?
  private var valueLists: [Set<Kind>?: ValueList] = [:]

  var json: JSONValue { node.json }
  /// Whether it has structure or lists values, and so may need a type of its own.
  var shapes: Bool { hasStructure || constants != nil }
  /// Whether it is an `allOf` of several references. The combined type is then named after it.
  var joinsReferences: Bool { json["allOf"]?.array?.count { $0["$ref"] != nil } ?? 0 > 1 }
  /// Whether it can make a difference to a scalar's type.
  var refines: Bool { Self.refiningKeywords.contains { json[$0] != nil } }

  init(_ node: Node, files: SpecFiles, hierarchy: Hierarchy) throws(Remark) {
    func value(of keyword: String) throws(Remark) -> Node? {
      guard let value: Node = node.peek(keyword) else { return nil }
      return try files.end(of: value)
    }
    self.node = node
    let types: [String] = Self.types(of: node.json)
    var kinds = Set(types.compactMap { $0 == "file" ? .string : Kind(rawValue: $0) })
    if node.json["format"] == "int-or-string" || node.json["x-kubernetes-int-or-string"] == true {
      kinds = [.integer, .string]
    }
    if kinds.contains(.number) { kinds.insert(.integer) }
    self.kinds = kinds.isEmpty && !types.contains("null") ? nil : kinds

    var lists: [Node] = [try value(of: "oneOf"), try value(of: "anyOf")].compactMap { $0 }
      .filter { $0.json.array?.isEmpty == false }
    let valueList: Node? = lists.first { $0.json.array?.allSatisfy { $0["const"] != nil } == true }
    let listed: Node? = try value(of: "enum")
    let values: [Node] =
      node.peek("const").map { [$0] } ?? listed?.peekedElements ?? []
    constants =
      values.isEmpty ? valueList.map(Self.constants(listedIn:)) : Self.constants(values, of: node)
    lists.removeAll { $0 == valueList }
    var branches: [Node] = []
    if lists.count == 1, node.json["discriminator"] == nil, !hierarchy.isExtended(node) {
      for branch in lists[0].peekedElements where !Self.isNull(try files.end(of: branch).json) {
        branches.append(branch)
      }
    }
    onlyBranch = branches.count == 1 ? branches[0] : nil
    isNullable =
      (branches.count == 1 && lists[0].json.array?.count != 1) || node.json["nullable"] == true
      || node.json["x-nullable"] == true || types.contains("null")
      || constants?.contains { $0.value.isNull && !$0.isWordForNull } == true

    propertyMap = try value(of: "properties")
    properties = propertyMap?.peekedMembers.compactMap { key, node in node.map { (key, $0) } } ?? []
    required = try value(of: "required")?.peekedElements.map(\.spelling) ?? []
    hasStructure =
      hierarchy.isSubtype(node)
      || Self.structuralKeywords.contains { keyword in
        node.json[keyword].map { keyword != "required" || $0.kind != .bool } ?? false
      }
    choices = try hierarchy.choices(of: node, listing: onlyBranch == nil ? lists : [])
  }

  func values(fittedTo kinds: Set<Kind>?) -> ValueList? {
    if valueLists[kinds] == nil, let constants {
      valueLists[kinds] = ValueList(constants, fittedTo: kinds)
    }
    return valueLists[kinds]
  }

  func property(_ key: String) -> Node? { propertyMap?.peek(key) }

  /// Marks what decides a value's kind as read. Keywords of the wrong form stay unread.
  func takeCommonKeywords() {
    _ = (node.text("$ref"), node.flag("nullable"), node.take("const"))
    let areTypesKnown: Bool = Self.types(of: json).allSatisfy {
      Kind(rawValue: $0) != nil || $0 == "file" || $0 == "null"
    }
    if kinds != nil, areTypesKnown { node.take("type") }
    for keyword in ["allOf", "oneOf", "anyOf", "enum", "required"]
    where json[keyword]?.kind == .array || json[keyword]?["$ref"] != nil {
      node.take(keyword)
    }
    if let discriminator: Node = node["discriminator"], Discriminator.key(of: node) != nil {
      _ = ["propertyName", "mapping", "defaultMapping"].map(discriminator.take)
      _ = node.text("discriminator")
    }
  }

  /// Whether only null fits. OpenAPI 3.0 has no type for that, so `{nullable: true}` alone stands for it.
  static func isNull(_ json: JSONValue) -> Bool {
    let annotations: [String] = ["title", "description", "example", "default", "deprecated"]
    let keys: [String]? = json.keys?.filter { !annotations.contains($0) && !$0.hasPrefix("x-") }
    return types(of: json) == ["null"] || json["enum"] == [.null] || json["const"]?.isNull == true
      || (keys == ["nullable"] && json["nullable"] == true)
  }

  private static func types(of json: JSONValue) -> [String] {
    json["type"].map { ($0.array ?? [$0]).map { $0.isNull ? "null" : $0.string ?? "" } } ?? []
  }

  private static func constants(_ values: [Node], of node: Node) -> [Constant] {
    func list(_ keys: String...) -> JSONValue? { keys.lazy.compactMap { node.json[$0] }.first }
    let names: JSONValue? = list(
      "x-enum-varnames", "x-enumNames", "x-enum-names", "x-speakeasy-enums")
    let descriptions: JSONValue? = list("x-enum-descriptions", "x-enumDescriptions")
    let described: [JSONValue?: JSONValue] = Dictionary(
      (node.json["x-ms-enum"]?["values"]?.array ?? []).map { ($0["value"], $0) }
    ) { first, _ in first }
    return values.enumerated().map { position, value in
      func text(in list: JSONValue?, or key: String) -> String? {
        (list?[position] ?? list?[value.spelling] ?? described[value.json]?[key])?.string
      }
      return Constant(
        value: value.json, spelling: value.spelling, name: text(in: names, or: "name"),
        documentation: text(in: descriptions, or: "description"))
    }
  }

  private static func constants(listedIn choice: Node) -> [Constant] {
    choice.peekedElements.compactMap { branch in
      branch.peek("const").map {
        Constant(
          value: $0.json, spelling: $0.spelling, title: branch.json["title"]?.string,
          documentation: branch.json["description"]?.string)
      }
    }
  }
}

extension Schema.Constant {
  /// Whether YAML has made null of `NULL` or `Null`, which a list of strings means as text.
  var isWordForNull: Bool { value.isNull && ["NULL", "Null"].contains(spelling) }
}

extension Schema: Hashable {
  static func == (left: Schema, right: Schema) -> Bool { left === right }

  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

extension JSONValue {
  var schemaKind: Schema.Kind? {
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
