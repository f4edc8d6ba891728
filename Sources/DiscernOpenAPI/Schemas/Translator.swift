/// Turns schemas into types and declarations.
///
/// A declaration gets its index at once and its members later, so recursion needs no care.
final class Translator {
  /// What a value is for, where that changes its type.
  enum Purpose: Comparable {
    /// A response under `--cautious`.
    case cautious
    case plain
    case patch
    case multipart
  }

  /// Where a type is used, which is what an inline one is named after.
  struct Site {
    enum Owner: Hashable {
      case declaration(Int)
      case text(String)
    }

    var owner: Owner
    var words: Words
    var purpose: Purpose

    /// The site of the elements of a collection here.
    var ofElements: Site {
      let isNamed: Bool = !words.parts.isEmpty && words.singular != words
      return Site(
        owner: owner, words: isNamed ? words.singular : Words(parts: words.parts + ["item"]),
        purpose: purpose == .patch ? .plain : purpose)
    }
  }

  /// Where a declaration comes from.
  struct Source {
    let site: Site
    /// The named schema that it is.
    let schema: Node?
  }

  private struct Key: Hashable {
    let terms: [Term.Key]
    /// For a union, the tags that it may not use.
    let spentTags: Set<String>?
    let purpose: Purpose
  }

  /// Collections nested deeper than this, as in an array that holds itself, are `JSONValue`.
  private static let mostNesting: Int = 8
  static let mostDeclarations: Int = 200_000

  let reader: TermReader
  var declarations: [Declaration] = []
  private(set) var sources: [Source] = []
  /// The required properties that only one side sends.
  var oneSided: [(record: Int, position: Int, isReadOnly: Bool)] = []
  /// The required properties that take null.
  var nullable: [(record: Int, position: Int)] = []
  private(set) var notes: [Remark] = []
  private var noted: Set<Remark> = []
  private var indices: [Key: Int] = [:]
  private var pending: ArraySlice<(index: Int, fill: (Int) throws(Remark) -> Declaration)> = []
  private var nesting: Int = 0

  init(_ reader: TermReader) { self.reader = reader }

  func note(_ message: String, at node: Node) {
    let remark = Remark(message, at: node)
    if noted.insert(remark).inserted { notes.append(remark) }
  }

  /// Fills in every declaration that has been asked for.
  func finish() throws(Remark) {
    while let (index, fill) = pending.popFirst() {
      guard declarations.count <= Self.mostDeclarations else {
        throw Remark("the spec makes more than \(Self.mostDeclarations) types")
      }
      let declaration: Declaration = try fill(index)
      declarations[index] = declaration
    }
  }

  func declare(
    _ terms: [Term], isUnion: Bool = false, named schema: Node?, at site: Site,
    fill: @escaping (Int) throws(Remark) -> Declaration
  ) -> ValueType {
    let key = Key(
      terms: terms.map(\.key), spentTags: isUnion ? terms.first?.spentTags : nil,
      purpose: site.purpose)
    let isKnowable: Bool = key.terms.contains { !$0.places.isEmpty }
    if isKnowable, let index: Int = indices[key] { return .declared(index) }
    let index: Int = declarations.count
    declarations.append(.record(Record()))
    sources.append(Source(site: site, schema: schema))
    indices[key] = index
    pending.append((index, fill))
    return .declared(index)
  }

  /// The type for all of `schemas`. It is an optional if they take null.
  func type(of schemas: [Node], at site: Site) throws(Remark) -> ValueType {
    try type(of: reader.term(of: schemas), at: site)
  }

  func type(of term: Term, at site: Site) throws(Remark) -> ValueType {
    let (leaves, isNullable): ([Term], Bool) = try reader.leaves(of: term)
    let type: ValueType
    // Under a discriminator even one case is a union, since more may come.
    if leaves.count == 1, leaves[0].impliedTags.isEmpty {
      type = try self.type(ofLeaf: leaves[0], at: site)
    } else if leaves.isEmpty {
      type = anyValue(for: term, because: isNullable ? "only null fits" : "no value fits")
    } else {
      type = try union(of: leaves, for: term, at: site)
    }
    return isNullable && type != .json ? .optional(type) : type
  }

  func anyValue(for term: Term, because cause: String) -> ValueType {
    if let node: Node = term.atoms.first { note("JSONValue, since \(cause)", at: node) }
    return .json
  }

  func type(ofLeaf leaf: Term, at site: Site) throws(Remark) -> ValueType {
    if let type: ValueType = enumeration(
      of: [leaf], named: reader.name(of: leaf), at: site, least: 2)
    {
      return type
    }
    guard let kinds: Set<Term.Kind> = leaf.kinds, kinds.count == 1,
      let kind: Term.Kind = kinds.first
    else {
      let isDynamic: Bool = leaf.last("$recursiveRef") ?? leaf.last("$dynamicRef") != nil
      let unknown: String? = leaf.kinds == nil ? leaf.last("type")?.json.string : nil
      let cause: String =
        unknown.map { "\($0.quotedForMessage()) is no type of JSON Schema" }
        ?? (isDynamic ? "dynamic references are not followed" : "the schema has no one type")
      return anyValue(for: leaf, because: cause)
    }
    let format: String? = leaf.last("format")?.json.string
    switch kind {
    case .boolean: return .bool
    case .integer: return format == "int64" ? .int64 : format == "uint64" ? .uint64 : .int
    case .number: return .double
    case .string where format == "int-or-string":
      return anyValue(for: leaf, because: "it is a number or a string")
    case .string:
      let isBinary: Bool =
        format == "binary" || leaf.last("contentMediaType") ?? leaf.last("contentEncoding") != nil
      if site.purpose == .multipart, isBinary { return .file }
      return format == "date-time" ? .date : format == "date" ? .day : .string
    case .array:
      if let row: ValueType = row(of: leaf, at: site) { return row }
      return .array(
        try element(
          of: leaf, by: leaf.atoms.compactMap { $0["items"].map { $0.elements.first ?? $0 } },
          at: site))
    case .object:
      if let record: ValueType = record(of: leaf, at: site) { return record }
      let patterns: [Node] = leaf.last("patternProperties")?.members.map(\.node) ?? []
      let values: [Node] = leaf.atoms.compactMap { $0["additionalProperties"] }.filter {
        $0.json.kind == .object
      }
      return .dictionary(
        try element(
          of: leaf,
          by: patterns.count + values.count > 1 && !patterns.isEmpty ? [] : values + patterns,
          at: site))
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
      (site.owner, site.words) = (.text(""), Words(schema.name))
    }
    return try type(of: schemas, at: site.ofElements)
  }

  /// An open enum of the values that the leaves list, if there are at least so many.
  func enumeration(of leaves: [Term], named schema: Node?, at site: Site, least: Int) -> ValueType?
  {
    var seen: Set<JSONValue> = []
    let constants: [Term.Constant] = leaves.flatMap { $0.constants ?? [] }.filter {
      seen.insert($0.value).inserted
    }
    let cases: [Union.Case] = constants.compactMap { constant in
      constant.value.tag.map { tag in
        var unionCase = Union.Case(tag: tag)
        (unionCase.title, unionCase.documentation) = (constant.title, constant.documentation)
        return unionCase
      }
    }
    guard cases.count == constants.count, cases.count >= least,
      !constants.allSatisfy({ $0.value.bool != nil })
    else { return nil }
    var site: Site = site
    site.purpose = .plain
    return declare(leaves, named: schema, at: site) { _ in
      .union(Union(form: .scalar, cases: cases))
    }
  }
}

extension ValueType {
  /// Only a property can have the wrapper that a date needs.
  var withoutDates: ValueType {
    core == .date || core == .day ? replacingCore(with: .string) : self
  }

  var optional: ValueType { isOptional ? self : .optional(self) }
}
