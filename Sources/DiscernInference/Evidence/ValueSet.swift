import DiscernCodegen

/// The values at one or more places in the samples, which a single Swift type has to hold.
struct ValueSet {
  private(set) var shapes: [Shape] = []
  private(set) var traits: Traits = []
  private(set) var marks: Marks = []
  /// The pool of nodes, if it is among the shapes.
  private var pool: Shape?

  init(_ shapes: some Sequence<Shape> = []) {
    for shape in shapes { add(shape) }
  }

  mutating func add(_ shape: Shape) {
    guard shape !== pool else { return }
    shapes.append(shape)
    traits.formUnion(shape.traits)
    marks.formUnion(shape.marks)
    if pool == nil, let shared: Shape = shape.pool {
      shapes.append(shared)
      pool = shared
    }
  }

  /// The elements of the arrays here.
  var elements: ValueSet { ValueSet(shapes.compactMap(\.elements)) }

  /// The objects here.
  var variants: [Variant] { shapes.flatMap(\.variants) }

  /// What stood at each index of the arrays here, if they all have one length and could be rows.
  var columns: Columns? {
    var (columns, traits): (Columns?, Traits) = (nil, traits)
    for shape in shapes { Columns.merge(shape.columns, into: &columns, traits: &traits) }
    return columns
  }

  /// The values at one index of the rows here.
  func column(with traits: Traits) -> ValueSet {
    var place: ValueSet = elements
    place.traits = traits.union([.notRow, .notWord])
    return place
  }

  /// The strings here, if they are few words.
  var vocabulary: Vocabulary? {
    var (words, traits): (Vocabulary?, Traits) = (nil, traits)
    for shape in shapes { Vocabulary.merge(shape.vocabulary, into: &words, traits: &traits) }
    return words
  }

  /// The values here with the JSON inside each string in its place, if all strings hold some.
  var unpacked: ValueSet? {
    guard traits.kinds == .string, !traits.contains(.notEmbedded) else { return nil }
    var place = ValueSet(shapes.compactMap(\.embedded))
    place.traits.formUnion(traits.intersection(.null))
    return place
  }
}

/// The keys of several variants, looked at as one kind of object.
struct Profile {
  /// A key with all its values.
  struct Member {
    let key: String
    let keyHash: UInt64
    var role: KeyRole
    let isIdentifier: Bool
    var order: Int
    var count: Int = 0
    var place: ValueSet = ValueSet()
    /// The hash of the one scalar that the key has had, if there was just one.
    var fingerprint: UInt64?
    /// Whether every value could be a tag.
    var holdsTags: Bool = true
    /// The key that the tags stand under, if the values are objects around them.
    let innerKey: String?

    /// Whether the user has said that this is no tag.
    var isRuledOut: Bool {
      place.marks.contains(.noTag)
        || innerKey.flatMap { Profile(place.variants)[$0] }?.isRuledOut ?? false
    }
  }

  /// In the order in which they were first seen.
  let variants: [Variant]
  /// In the order in which they were first seen.
  private(set) var members: [Member] = []
  /// The number of objects.
  private(set) var count: Int = 0
  /// The samples that they were in, as `Variant` notes them.
  private(set) var samples: UInt64 = 0
  /// The values of keys that were not noted.
  private(set) var others: ValueSet = ValueSet()
  /// Whether two keys differ only in their Unicode normalization, which `String` cannot tell apart.
  private(set) var hasEquivalentKeys: Bool = false
  private var indices: [String: Int] = [:]

  init(_ unordered: [Variant]) {
    variants = unordered.sorted { $0.order < $1.order }
    for variant in variants {
      count += variant.count
      samples |= variant.samples
      if let shape: Shape = variant.others { others.add(shape) }
      for field in variant.fields { add(field) }
    }
    members.sort { $0.order < $1.order }
    for (index, member) in members.enumerated() { indices[member.key] = index }
  }

  subscript(key: String) -> Member? { indices[key].map { members[$0] } }

  func has(_ key: String) -> Bool { indices[key] != nil }

  /// The number of keys that both profiles have.
  func sharedKeyCount(with other: Profile) -> Int { members.count { other.has($0.key) } }

  /// The share of all keys that both profiles have, from 0 to 1.
  func overlap(with other: Profile) -> Double {
    let shared: Int = sharedKeyCount(with: other)
    return Double(shared) / Double(max(1, members.count + other.members.count - shared))
  }

  /// The values of all keys together.
  var values: ValueSet { ValueSet(members.flatMap(\.place.shapes) + others.shapes) }

  /// The variants by their tag under `key`, in the order of first sight. Nil if some have no one tag.
  func groups(by key: String) -> [(tag: Tag, variants: [Variant])]? {
    var groups: [(tag: Tag, variants: [Variant])] = []
    for (tag, members) in variants.grouped(by: { $0.tag(for: key) }) {
      guard let tag else { return nil }
      groups.append((tag, members))
    }
    return groups
  }

  private mutating func add(_ field: Field) {
    let index: Int = indices[field.key] ?? members.count
    if index == members.count {
      indices[field.key] = index
      members.append(
        Member(
          key: field.key, keyHash: field.keyHash, role: field.role,
          isIdentifier: field.isIdentifier, order: field.order, fingerprint: field.fingerprint,
          innerKey: field.innerKey))
    }
    if members[index].keyHash != field.keyHash { hasEquivalentKeys = true }
    if members[index].fingerprint != field.fingerprint { members[index].fingerprint = nil }
    if field.tag == nil || field.innerKey != members[index].innerKey {
      members[index].holdsTags = false
    }
    members[index].role = max(members[index].role, field.role)
    members[index].order = min(members[index].order, field.order)
    members[index].count += field.count
    members[index].place.add(field.shape)
  }
}
