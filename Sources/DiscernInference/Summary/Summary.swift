import DiscernJSON

/// What a series of samples had in common and where they differed, in memory that follows the
/// variety of the samples and not their number.
///
/// The properties that each value touches, here and in the shapes, skip the run-time checks of
/// exclusive access, which would take a sixth of the time.
package final class Summary {
  /// The most places that can be told apart. A place takes about 250 bytes.
  package static let maxPlaces: Int = 4_000_000

  let root: Shape = Shape()
  let forcedTags: [String]

  /// The number of new places after which the summary is compacted.
  private let budget: Int
  /// Counts the variants and fields made, and so gives each its place in time.
  @exclusivity(unchecked) private var clock: Int = 0
  @exclusivity(unchecked) private var nextCompaction: Int
  private let poolsTrees: Bool
  @exclusivity(unchecked) private var pool: NodePool?
  /// Nodes of the current sample that wait for the pool, which may be in the middle of another.
  @exclusivity(unchecked) private var waiting: [JSONNode] = []
  @exclusivity(unchecked) private var roles: [UInt64: KeyRole] = [:]

  /// Starts an empty summary.
  ///
  /// - Parameters:
  ///   - forcedTags: Keys to take for tags whatever the evidence.
  ///   - poolsTrees: Whether the nodes of large trees may lose their paths. `Comparison` needs them.
  ///   - budget: The number of places that are kept in full detail.
  package init(forcedTags: [String] = [], poolsTrees: Bool = false, budget: Int = 60_000) {
    self.poolsTrees = poolsTrees
    self.forcedTags = forcedTags
    self.budget = budget
    nextCompaction = budget
  }

  /// Adds one whole sample.
  package func add(_ sample: JSONNode) throws {
    defer { waiting.removeAll(keepingCapacity: true) }
    try add(sample, to: root)
    while let node: JSONNode = waiting.popLast(), let shape: Shape = pool?.shape {
      try add(object: node, to: shape)
    }
    guard clock > nextCompaction else { return }
    nextCompaction = try max(compact(root), pool.map { try compact($0.shape) } ?? 0)
  }

  private func add(_ node: JSONNode, to shape: Shape) throws {
    switch node.kind {
    case .null: shape.traits.insert(.null)
    case .bool: shape.traits.insert(.bool)
    case .number: shape.traits.insert(number: node.bytes, isInteger: node.isInteger)
    case .string:
      if node.bytes.isEmpty { shape.traits.insert(.emptyString) }
      // An escape may stand for half a character, which no model can decode.
      if !shape.traits.isPlainText || node.hasEscapes {
        try node.withText { shape.traits.insert(string: $0) }
      }
    case .array: try add(array: node, to: shape)
    case .object: try add(object: node, to: shape)
    }
  }

  private func add(array: JSONNode, to shape: Shape) throws {
    shape.traits.insert(.array)
    guard array.count > 0 else { return }
    let elements: Shape = shape.elements ?? Shape()
    shape.elements = elements
    var deadline: Int = clock + budget
    for element in array.elements {
      try add(element, to: elements)
      if clock > deadline { deadline = try compact(elements) }
    }
  }

  private func add(object: JSONNode, to shape: Shape) throws {
    shape.traits.insert(.object)
    guard let variant: Variant = try variant(for: object, in: shape) else {
      return waiting.append(object)
    }
    variant.count += 1
    var expected = 0
    for (key, value) in object.members {
      let hash: UInt64 = try key.fingerprint()
      if let index: Int = try variant.index(ofHash: hash, expected: expected, where: key.spells) {
        expected = index + 1
        try add(value, to: variant.fields[index], object: variant.count)
      } else if let others: Shape = variant.others {
        try add(value, to: others)
      } else {
        clock += 1
        let field = try Field(
          key: key.string(), keyHash: hash, role: role(of: key, hash: hash),
          isIdentifier: key.withText(KeyPattern.isIdentifier), order: clock)
        field.tag = try Tag(value, role: field.role)
        field.fingerprint = try value.fingerprint()
        try add(value, to: field, object: variant.count)
        variant.append(field)
      }
    }
  }

  private func add(_ value: JSONNode, to field: Field, object: Int) throws {
    guard field.lastObject != object else { return }  // The first of two equal keys wins.
    field.lastObject = object
    field.count += 1
    if let tag: Tag = field.tag {
      if try !tag.matches(value) { (field.tag, field.fingerprint) = (nil, nil) }
    } else if let fingerprint: UInt64 = field.fingerprint, try fingerprint != value.fingerprint() {
      field.fingerprint = nil
    }
    try add(value, to: field.shape)
  }

  /// Nil if the object is left to the pool.
  private func variant(for object: JSONNode, in shape: Shape) throws -> Variant? {
    // Where keys have proved to be data, there is no tag to look for.
    if let last: Variant = shape.variants.last, last.others != nil { return last }
    if shape.variants.count >= shape.separation?.limit ?? Separation.usualLimit {
      shape.thin(room: Separation.usualLimit / 2)
    }
    let signature: UInt64 = try signature(of: object, separation: shape.separation)
    if let match: Variant = shape.variant(signed: signature) { return match }
    if let pool, shape !== pool.shape, try pool.takes(object) {
      shape.pool = pool.shape
      return nil
    }
    clock += 1
    let variant = Variant(signature: signature, order: clock)
    shape.append(variant)
    return variant
  }

  private func signature(of object: JSONNode, separation: Separation?) throws -> UInt64 {
    let countsKeys: Bool = separation?.countsKeys ?? true
    var signature: UInt64 = 0
    for (key, value) in object.members {
      let couldBeTag: Bool = try KeyRole.forced.admits(value)
      guard couldBeTag || countsKeys else { continue }
      let hash: UInt64 = try key.fingerprint()
      if countsKeys { signature &+= Separation.term(key: hash) }
      guard couldBeTag else { continue }
      let role: KeyRole = try role(of: key, hash: hash)
      if separation?.counts(hash, role: role) ?? true, try role.admits(value) {
        signature &+= Separation.term(key: hash, value: try value.fingerprint())
      }
    }
    return signature
  }

  private func role(of key: JSONNode, hash: UInt64) throws -> KeyRole {
    if let known: KeyRole = roles[hash] { return known }
    if forcedTags.isEmpty, try key.withText(KeyPattern.isIdentifier) { return .never }
    if roles.count >= 10_000 { roles.removeAll(keepingCapacity: true) }
    let name: String = try key.string()
    let role: KeyRole = forcedTags.contains(name) ? .forced : KeyRole(name: name)
    roles[hash] = role
    return role
  }

  /// Gives up detail until `shape` is small again, and returns the time to do so next.
  private func compact(_ shape: Shape) throws -> Int {
    var size: Int = shape.size
    for limit in [64, 16, 4] where size > budget / 2 {
      shape.compact(limit: limit)
      size = shape.size
    }
    if poolsTrees, pool == nil, size > budget / 2 { pool = NodePool(forTreesIn: shape) }
    guard size <= Self.maxPlaces else { throw InferenceError.tooVaried }
    return clock + max(budget / 2, size / 2)
  }
}
