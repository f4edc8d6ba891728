import DiscernCodegen

/// The schemas that one value must all match, with every `$ref` and `allOf` followed.
///
/// Each of those schemas is an *atom*, and only its own keywords count. For example,
/// `{allOf: [{$ref: Pet}], required: [bark]}` has three atoms: `Pet`, the reference, and itself.
/// A `oneOf` or an `anyOf` is a *choice*. Picking a branch of every choice gives a *leaf*, which
/// becomes one case of a union.
struct Term {
  typealias Kind = Schema.Kind

  /// What tells two terms apart that need a declaration.
  struct Key: Hashable {
    let places: [Node]
    let kinds: Set<Kind>?
  }

  var atoms: [Schema]
  /// The limit that the schemas go past, if the atoms are not all there for that reason.
  var exceededLimit: String?
  /// The choices that have been made, by their places.
  var settled: Set<Node> = []
  /// The one kind that is meant, where the atoms allow several.
  var narrowed: Kind?
  /// Whether it is an alternative of an `anyOf`, so that its value may fit another too.
  var isInclusive: Bool = false
  /// Whether a discriminator has chosen it, so that even alone it is a case of a union.
  var isCase: Bool = false
  /// The discriminators that this is an alternative of, or that it inherits.
  var discriminators: [Discriminator] = []
  /// The tags that mappings give this alternative, by their keys.
  var mappedTags: [String: [String]] = [:]
  /// The tags that it has by its schema's name.
  var impliedTags: [String: String] = [:]
  /// The keys of the discriminators that choose this alternative when a value has no tag.
  var fallbackKeys: Set<String> = []
  /// The discriminator whose base this is, as the alternative for tags that have no subtype.
  var baseOf: Discriminator?
  /// The keys of the tags that an outer union has used, which an inner one may not use again.
  var usedTagKeys: Set<String> = []

  var key: Key {
    // An enum that is restated beside a reference to it is still that enum.
    var listing: Schema?
    if atoms.count(where: { $0.constants != nil }) > 1, let all: [Schema.Constant] = constants {
      let equal: [Schema] = atoms.filter {
        let own: [Schema.Constant]? = $0.values(fittedTo: declaredKinds)?.constants
        return own?.count == all.count && Set(own?.map(\.value) ?? []) == Set(all.map(\.value))
      }
      listing = equal.first(where: \.node.isDefinition) ?? equal.first
    }
    var places: [Node] = []
    for atom in atoms {
      if atom.hasStructure || (atom.constants != nil && listing ?? atom == atom)
        || (places.count > 1 && atom.joinsReferences)
      {
        places.append(atom.node)
      }
      for choice in atom.choices where !settled.contains(choice.place) {
        places.append(choice.place)
      }
    }
    return Key(places: places, kinds: kinds)
  }

  /// A keyword's value in the last atom that has it, without marking it as read.
  func peek(_ keyword: String) -> Node? {
    atoms.last { $0.json[keyword] != nil }?.node.peek(keyword)
  }

  /// A keyword's values in all atoms, marked as read.
  @discardableResult func take(_ keyword: String) -> [Node] {
    atoms.compactMap { $0.node.take(keyword) }
  }

  func text(_ keyword: String) -> String? { peek(keyword)?.json.string }

  func isSet(_ keyword: String) -> Bool { atoms.contains { $0.json[keyword]?.bool == true } }

  func without(tag key: String) -> Term {
    var term: Term = self
    term.usedTagKeys.insert(key)
    return term
  }

  // MARK: - Kinds

  var isNullable: Bool { atoms.contains(where: \.isNullable) }

  /// The kinds besides null that the value may have, or nil if nothing says.
  var kinds: Set<Kind>? {
    if let declaredKinds { return declaredKinds }
    if let values { return values.kinds }
    if peek("properties") ?? peek("additionalProperties") ?? peek("patternProperties") != nil {
      return [.object]
    }
    if peek("items") ?? peek("prefixItems") != nil { return [.array] }
    return kindsOfFormat
  }

  var declaredKinds: Set<Kind>? {
    if let narrowed { return [narrowed] }
    var kinds: Set<Kind>?
    for atom in atoms {
      if let own: Set<Kind> = atom.kinds { kinds = kinds?.intersection(own) ?? own }
    }
    if kinds?.contains(.number) == true { kinds?.remove(.integer) }
    return kinds
  }

  // MARK: - Values

  /// The values besides null that are allowed, or nil if they are not listed.
  var constants: [Schema.Constant]? { values?.constants }

  private var values: ValueList? {
    guard atoms.contains(where: { $0.constants != nil }) else { return nil }
    let kinds: Set<Kind>? = declaredKinds
    let all: ValueList? = atoms.compactMap { $0.values(fittedTo: kinds) }.reduce(nil) {
      $0?.narrowed(by: $1) ?? $1
    }
    return all?.constants.isEmpty == true && kinds != nil ? nil : all
  }

  // MARK: - Arrays

  /// The schemas of the first elements, or nil unless each has one of its own.
  var tupleElements: [Node]? {
    let prefix: Node? = peek("prefixItems")
    guard let elements: [Node] = (prefix ?? peek("items"))?.peekedElements, !elements.isEmpty
    else { return nil }
    // A list of one schema is a common slip for an array of it.
    return elements.count == 1 && prefix ?? tupleRest ?? peek("maxItems") == nil ? nil : elements
  }

  /// The schema of the elements after those.
  var tupleRest: Node? {
    peek(peek("prefixItems") == nil ? "additionalItems" : "items") ?? peek("unevaluatedItems")
  }

  // MARK: - Objects

  /// The keys in order, each with all the schemas that it has.
  var properties: [(key: String, schemas: [Node])] {
    atoms.flatMap(\.properties).grouped(by: \.key).map { ($0, $1.map(\.node)) }
  }

  /// The keys of the properties, some of them maybe twice.
  var propertyKeys: [String] { atoms.flatMap { $0.properties.map(\.key) } }

  func schemas(ofProperty key: String) -> [Node] { atoms.compactMap { $0.property(key) } }

  var required: Set<String> { Set(atoms.flatMap(\.required)) }
}
