/// Everything seen at one place in the samples.
///
/// Objects are kept apart by their keys and by the values that could be tags, so that it can be
/// asked later whether a key predicts the rest. `[{"op":"add","n":1}, {"op":"end"}, {"op":"add",
/// "n":2}]` is a shape whose `elements` have two variants: `op` = "add" with `n`, twice, and
/// `op` = "end", once. Merging variants loses evidence, but never a fact that a model has to respect.
final class Shape {
  // `Summary` says what unchecked exclusivity saves.

  @exclusivity(unchecked) var traits: Traits = []
  /// The elements of all arrays, or nil if all were empty.
  @exclusivity(unchecked) var elements: Shape?
  @exclusivity(unchecked) private(set) var variants: [Variant] = []
  /// The variants' signatures, side by side for a quick search.
  @exclusivity(unchecked) private var signatures: [UInt64] = []
  /// Where the objects that have no variant here went. The summary owns it.
  weak var pool: Shape?
  /// The keys that still distinguish variants, once there were too many. While it is nil, all keys
  /// do.
  @exclusivity(unchecked) var limiter: VariantLimiter?

  /// The JSON inside the strings, while they all hold some.
  @exclusivity(unchecked) var embedded: Shape?
  /// What stood at each index, while the arrays look like rows.
  @exclusivity(unchecked) var columns: Columns?
  /// The strings, while they are few words, if the user has asked for enums.
  @exclusivity(unchecked) var vocabulary: Vocabulary?
  /// What the user has said about these values.
  var marks: Marks = []

  /// Takes in all that `other` has seen. `other` must not be used again.
  func merge(_ other: Shape) {
    traits.formUnion(other.traits)
    embedded = traits.contains(.notEmbedded) ? nil : Shape.merged(embedded, other.embedded)
    Columns.merge(other.columns, into: &columns, traits: &traits)
    Vocabulary.merge(other.vocabulary, into: &vocabulary, traits: &traits)
    elements = Shape.merged(elements, other.elements)
    limiter = limiter ?? other.limiter
    pool = pool ?? other.pool
    if variants.isEmpty {
      (variants, signatures) = (other.variants, other.signatures)
    } else {
      for variant in other.variants { add(variant) }
    }
  }

  /// Adds a variant, to the one with the same signature if there is one.
  func add(_ variant: Variant) {
    if let limiter { variant.signature = limiter.sign(variant) }
    if let match: Variant = self.variant(signed: variant.signature) {
      match.merge(variant)
    } else {
      append(variant)
    }
  }

  func append(_ variant: Variant) {
    variants.append(variant)
    signatures.append(variant.signature)
  }

  func variant(signed signature: UInt64) -> Variant? {
    signatures.firstIndex(of: signature).map { variants[$0] }
  }

  /// Sorts the variants anew, after `limiter` has changed.
  func regroup() {
    let old: [Variant] = variants
    (variants, signatures) = ([], [])
    for variant in old { add(variant) }
  }

  static func merged(_ first: Shape?, _ second: Shape?) -> Shape? {
    if let second { first?.merge(second) }
    return first ?? second
  }

  /// The shapes directly inside this one.
  var children: [Shape] {
    var result: [Shape] = [elements, embedded].compactMap(\.self)
    for variant in variants {
      result.append(contentsOf: variant.fields.lazy.map(\.shape))
      if let others: Shape = variant.others { result.append(others) }
    }
    return result
  }

  /// The number of shapes from here down, which memory is in proportion to.
  var size: Int { children.reduce(1) { $0 + $1.size } }
}

/// The values of one key in the objects of one variant.
final class Field {
  let key: String
  let keyHash: UInt64
  var role: KeyRole
  /// Whether the key looks like data, such as a number or a UUID, and not like a name.
  let isIdentifier: Bool
  let shape: Shape
  /// When the key was first seen.
  var order: Int
  /// The number of objects that have the key.
  @exclusivity(unchecked) var count: Int = 0
  /// The one value that the key has had, if that could be a tag.
  @exclusivity(unchecked) var tag: Tag?
  /// The key that `tag` stands under, if the values are objects around it.
  @exclusivity(unchecked) var innerKey: String?
  /// The hash of the one scalar that the key has had, or nil once it has had two.
  @exclusivity(unchecked) var fingerprint: UInt64?
  /// The number of the last object that had the key, by which a repeated key is noticed.
  @exclusivity(unchecked) var lastObject: Int = 0

  init(
    key: String, keyHash: UInt64, role: KeyRole, isIdentifier: Bool, order: Int,
    shape: Shape = Shape()
  ) {
    self.shape = shape
    self.key = key
    self.keyHash = keyHash
    self.role = role
    self.isIdentifier = isIdentifier
    self.order = order
  }

  func merge(_ other: Field) {
    order = min(order, other.order)
    count += other.count
    if tag != other.tag || innerKey != other.innerKey { tag = nil }
    if fingerprint != other.fingerprint { (tag, fingerprint) = (nil, nil) }
    shape.merge(other.shape)
  }
}
