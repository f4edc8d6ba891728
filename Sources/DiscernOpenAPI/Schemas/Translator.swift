/// Turns schemas into types and declarations.
///
/// A declaration gets its index at once and its members later, so a schema can refer to itself.
final class Translator {
  /// What a value is for, where that changes its type.
  enum Purpose: Comparable {
    /// A response under `--cautious`.
    case cautious
    case plain
    case patch
    case multipart
    case multipartPatch
    /// One part of a multipart body, where bytes are a file.
    case part

    var isPatch: Bool { self == .patch || self == .multipartPatch }
    var isMultipart: Bool { self == .multipart || self == .multipartPatch }
  }

  /// Where a type is used, which is what an inline one is named after.
  struct Site {
    enum Owner: Hashable {
      case declaration(Int)
      case text(String)
      /// A schema that has a name of its own.
      case schema(Node)
    }

    var owner: Owner
    var words: Words
    var purpose: Purpose
    /// Whether the elements of an array here are edits too. Elsewhere a patch replaces them whole.
    var patchesElements: Bool = false

    /// The site of the elements of a collection here.
    var ofElements: Site {
      let isNamed: Bool = !words.parts.isEmpty && words.singular != words
      return Site(
        owner: owner, words: isNamed ? words.singular : Words(parts: words.parts + ["item"]),
        purpose: purpose.isMultipart
          ? .part : purpose == .patch && !patchesElements ? .plain : purpose)
    }

    /// The site of a member of a declaration.
    static func member(_ name: String, of index: Int, purpose: Purpose) -> Site {
      Site(
        owner: .declaration(index), words: Words(naming: name, filler: "value"), purpose: purpose)
    }
  }

  /// Where a declaration comes from, and what the spec says about it beyond its members.
  struct Source {
    let site: Site
    /// The named schema that it is.
    let schema: Node?
    /// What the declarations of one schema have in common, whatever their purposes.
    let shape: [Term.Key]
    /// For a record, the rules of its properties.
    var rules: [PropertyRule] = []
    /// Whether it is an object that may have keys which the spec does not list.
    var isOpen: Bool = false
    /// Whether it is an inline object that has only the tag of its union.
    var hasOnlyTag: Bool = false
    /// Whether it is a union of which a value may fit several cases.
    var isInclusive: Bool = false
  }

  private struct Key: Hashable {
    let terms: [Term.Key]
    /// For a union, the tags that it may not use.
    let usedTagKeys: Set<String>?
    let purpose: Purpose
  }

  private struct Unfilled {
    let index: Int
    let fill: (Int) throws(Remark) -> Declaration
  }

  /// Collections nested deeper than this, as in an array that holds itself, are `JSONValue`.
  private static let mostNesting: Int = 8
  static let mostDeclarations: Int = 200_000

  let reader: TermReader
  let notes: Notes
  var declarations: [Declaration] = []
  var sources: [Source] = []
  /// The schemas that have been given a type, whose keywords must all be accounted for.
  private(set) var translated: [Node] = []
  private var accounted: Set<Schema> = []
  private var indices: [Key: Int] = [:]
  /// The declared types of the terms that have several leaves.
  private var unions: [Key: ValueType] = [:]
  /// The numbers of cases, so that a long enum is not listed again for each use.
  private var enumerationSizes: [Int: Int] = [:]
  private var pending: ArraySlice<Unfilled> = []
  private var nesting: Int = 0

  /// The types for the schemas of some formats.
  private let formats: [String: ValueType]
  private(set) var usedFormats: Set<String> = []
  /// The program's own types that schemas have been given.
  private(set) var customTypes: Set<ValueType> = []

  init(_ reader: TermReader, formats: [String: ValueType], notes: Notes) {
    (self.reader, self.formats, self.notes) = (reader, formats, notes)
  }

  /// Fills in every declaration that has been asked for.
  func finish() throws(Remark) {
    while let next: Unfilled = pending.popFirst() {
      guard declarations.count <= Self.mostDeclarations else {
        throw Remark("the spec makes more than \(Self.mostDeclarations) types")
      }
      let declaration: Declaration = try next.fill(next.index)
      declarations[next.index] = declaration
    }
  }

  func declare(
    _ terms: [Term], isUnion: Bool = false, named schema: Node?, at site: Site,
    fill: @escaping (Int) throws(Remark) -> Declaration
  ) -> ValueType {
    let key = Key(
      terms: terms.map(\.key), usedTagKeys: isUnion ? terms.first?.usedTagKeys : nil,
      purpose: site.purpose)
    let hasIdentity: Bool = key.terms.contains { !$0.places.isEmpty }
    if hasIdentity, let index: Int = indices[key] { return .declared(index) }
    if case .schema(let owner) = site.owner { owner.take(Node.nameKey) }
    schema?.take(Node.nameKey)
    let index: Int = declarations.count
    declarations.append(.record(Record()))
    sources.append(Source(site: site, schema: schema, shape: key.terms))
    indices[key] = index
    pending.append(Unfilled(index: index, fill: fill))
    return .declared(index)
  }

  /// Adds schemas to those that the audit checks, with the keywords that every type follows marked as read.
  func account(for atoms: [Schema]) {
    for atom in atoms where accounted.insert(atom).inserted {
      translated.append(atom.node)
      atom.takeCommonKeywords()
      for entry in atom.choices.flatMap({ $0.discriminator?.staleEntries ?? [] }) {
        notes.add("this entry of a mapping names no schema", at: entry)
      }
    }
  }

  /// The type for all of `schemas`. It is an optional if they take null.
  func type(of schemas: [Node], at site: Site) throws(Remark) -> ValueType {
    try type(of: reader.term(of: schemas), at: site)
  }

  func type(of term: Term, at site: Site) throws(Remark) -> ValueType {
    let alternatives: Alternatives = try reader.alternatives(of: term)
    let leaves: [Term] = alternatives.leaves
    account(for: term.atoms + alternatives.nullBranches)
    let site: Site = try home(of: term, usedAt: site)
    let type: ValueType
    if let custom: ValueType = try customType(of: term) {
      type = custom
    } else if leaves.count == 1, !leaves[0].isCase {
      type = try self.type(ofLeaf: leaves[0], at: site)
    } else if leaves.isEmpty {
      let cause: String =
        alternatives.exceededLimit ?? (alternatives.isNullable ? "only null fits" : "no value fits")
      type = anyValue(for: term, because: cause)
    } else {
      let key = Key(terms: [term.key], usedTagKeys: nil, purpose: site.purpose)
      type =
        if let known: ValueType = unions[key] { known } else {
          try union(of: leaves, for: term, at: site)
        }
      if type.declaration != nil, !key.terms[0].places.isEmpty { unions[key] = type }
    }
    return alternatives.isNullable && type != .json ? .optional(type) : type
  }

  /// The type that `x-swift-type` or `--format` gives. A schema that adds to such a one has a type of its own.
  private func customType(of term: Term) throws(Remark) -> ValueType? {
    var type: ValueType?
    if let atom: Schema = term.atoms.last(where: { $0.json[Node.typeKey] != nil }),
      try reader.term(of: [atom.node]).key.places == term.key.places || atom == term.atoms.last
    {
      type = try atom.node.customType()
    } else if let format: String = term.text("format"), formats[format] != nil {
      type = formats[format]
      usedFormats.insert(format)
    }
    guard let type else { return nil }
    for atom in term.atoms { atom.node.takeAll() }
    customTypes.insert(type)
    return type
  }

  /// A `JSONValue` keeps all that the schemas describe, so one note accounts for them.
  func anyValue(for term: Term, because cause: String, detail: String? = nil) -> ValueType {
    for atom in term.atoms { atom.node.takeAll() }
    if let node: Node = term.atoms.first?.node {
      notes.add(
        "JSONValue, since \(cause)", at: node, detail: detail.map { "JSONValue, since \($0)" })
    }
    return .json
  }

  func type(ofLeaf leaf: Term, at site: Site) throws(Remark) -> ValueType {
    account(for: leaf.atoms)
    if let custom: ValueType = try customType(of: leaf) { return custom }
    if let type: ValueType = enumeration(
      of: [leaf], named: reader.name(of: leaf), at: site, least: 2)
    {
      return type
    }
    if site.purpose == .part, leaf.isBinary || (leaf.kinds == nil && leaf.saysNothing) {
      return .file
    }
    guard let kinds: Set<Term.Kind> = leaf.kinds, kinds.count == 1,
      let kind: Term.Kind = kinds.first
    else {
      guard leaf.peek("$recursiveRef") ?? leaf.peek("$dynamicRef") == nil else {
        return anyValue(for: leaf, because: "dynamic references are not followed")
      }
      let unknown: String? = leaf.kinds == nil ? leaf.text("type") : nil
      return anyValue(
        for: leaf, because: "the schema has no one type",
        detail: unknown.map { "\($0.quotedForMessage()) is no type of JSON Schema" })
    }
    switch kind {
    case .boolean: return .bool
    case .integer, .number:
      if leaf.text("format") == "unix-time", kind == .integer { return .unixTime }
      let type: ValueType = leaf.numberType
      return type == .json ? anyValue(for: leaf, because: "no number type is wide enough") : type
    case .string: return leaf.stringType
    case .array:
      if let row: ValueType = row(of: leaf, at: site) { return row }
      let items: [Node] = leaf.take("items").map { $0.peek(at: 0) ?? $0 }
      return .array(try element(of: leaf, by: items, at: site))
    case .object:
      if let record: ValueType = record(of: leaf, at: site) { return record }
      let patterns: [Node] = leaf.take("patternProperties").flatMap(\.peekedChildren)
      let values: [Node] = (leaf.take("additionalProperties") + leaf.take("unevaluatedProperties"))
        .filter { $0.json.kind == .object }
      let isOne: Bool = patterns.isEmpty || (values + patterns).uniqued(by: \.json).count == 1
      return .dictionary(try element(of: leaf, by: isOne ? values + patterns : [], at: site))
    }
  }

  private func element(of collection: Term, by schemas: [Node], at site: Site) throws(Remark)
    -> ValueType
  {
    guard !schemas.isEmpty else {
      return anyValue(for: collection, because: "the schema does not say what it holds")
    }
    guard nesting < Self.mostNesting else {
      return anyValue(for: collection, because: "collections are nested too deep")
    }
    nesting += 1
    defer { nesting -= 1 }
    var site: Site = site
    if let schema: Node = reader.name(of: collection) {
      (site.owner, site.words) = (.schema(schema), Words(parts: []))
    }
    // An object is one part of JSON, and holds no files.
    if site.purpose == .part, collection.kinds == [.object] { site.purpose = .plain }
    return try type(of: schemas, at: site.ofElements)
  }

  /// An open enum of the values that the leaves list, if there are at least so many.
  func enumeration(of leaves: [Term], named schema: Node?, at site: Site, least: Int) -> ValueType?
  {
    var site: Site = site
    site.purpose = .plain
    let key = Key(terms: leaves.map(\.key), usedTagKeys: nil, purpose: .plain)
    if let index: Int = indices[key], enumerationSizes[index] ?? 0 >= least {
      return .declared(index)
    }
    let constants: [Schema.Constant] = leaves.flatMap { $0.constants ?? [] }.uniqued(by: \.value)
    let cases: [Union.Case] = constants.compactMap { constant in
      constant.value.tag.map { tag in
        var unionCase = Union.Case(tag: tag)
        (unionCase.name, unionCase.title) = (constant.name, constant.title)
        unionCase.documentation = constant.documentation
        return unionCase
      }
    }
    guard cases.count == constants.count, cases.count >= least,
      !constants.allSatisfy({ $0.value.bool != nil })
    else { return nil }
    let type: ValueType = declare(leaves, named: schema, at: site) { _ in
      .union(Union(form: .scalar, cases: cases))
    }
    if let index: Int = type.declaration { enumerationSizes[index] = cases.count }
    return type
  }
}

extension Term {
  /// Whether the schemas have only annotations. In a multipart body, OpenAPI 3.1 spells a file so.
  fileprivate var saysNothing: Bool {
    ["type", "not", "$dynamicRef", "$recursiveRef", "contentSchema", "contentEncoding"].allSatisfy {
      peek($0) == nil
    }
  }
}

extension ValueType {
  /// Only a property can have the wrapper that a date or a number in a string needs.
  var withoutWrappers: ValueType {
    switch core {
    case .date: replacingCore(with: .string)
    case .unixTime: replacingCore(with: .int64)
    case .numberOrString(let number): replacingCore(with: number)
    default: self
    }
  }

  /// A union's payload has no wrapper either, and Foundation would write its UUID in capitals.
  var asPayload: ValueType { core == .uuid ? replacingCore(with: .string) : withoutWrappers }

  var optional: ValueType { isOptional ? self : .optional(self) }
}
