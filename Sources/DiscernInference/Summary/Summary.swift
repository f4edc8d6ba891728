import DiscernJSON

/// What a series of samples had in common and where they differed, in memory that follows the
/// variety of the samples and not their number.
///
/// The properties that each value touches, here and in the shapes, skip the run-time checks of
/// exclusive access, which would take a sixth of the time.
package final class Summary {
  /// The most places that can be told apart. A place takes about 300 bytes.
  static let maxPlaces: Int = 4_000_000

  /// The most names of events that can be told apart.
  static let maxEventNames: Int = 256
  /// The deepest JSON inside a string that is looked into.
  private static let maxEmbeddedDepth: Int = 16

  package let steering: Steering
  /// The samples that came with no event's name.
  let unnamed: Shape = Shape()
  /// The others, in the order in which their names were first seen.
  private(set) var events: [(name: String, shape: Shape)] = []
  /// The number of samples.
  @exclusivity(unchecked) package private(set) var count: Int = 0

  private let forcedKeys: [String]
  private let collectsWords: Bool
  /// Whether the JSON inside a string is being added. Its nodes last only for that time.
  @exclusivity(unchecked) private var isInString: Bool = false
  /// The number of new places after which the summary is compacted.
  private let budget: Int
  /// Counts the variants and fields made so far, which gives each its `order`.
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
  ///   - steering: What the user has said about the samples.
  ///   - poolsTrees: Whether the nodes of large trees may lose their paths. `Comparison` needs them.
  ///   - budget: The number of places that are kept in full detail.
  package init(steering: Steering = Steering(), poolsTrees: Bool = false, budget: Int = 60_000) {
    self.poolsTrees = poolsTrees
    self.steering = steering
    forcedKeys = steering.tags.map(\.lastKey)
    collectsWords = steering.makesEnums
    self.budget = budget
    nextCompaction = budget
  }

  /// Whether there are enough samples to tell what is usual in them from what is rare.
  var hasManySamples: Bool { count >= 8 }

  /// Adds one whole sample, with its name if it is the data of a server-sent event.
  package func add(_ sample: JSONNode, event: String? = nil) throws {
    defer { waiting.removeAll(keepingCapacity: true) }
    count += 1
    try add(sample, to: event.map(shape(ofEvent:)) ?? unnamed)
    while let node: JSONNode = waiting.popLast(), let shape: Shape = pool?.shape {
      try add(object: node, to: shape)
    }
    guard clock > nextCompaction else { return }
    nextCompaction = try max(
      compact([unnamed] + events.map(\.shape)), pool.map { try compact([$0.shape]) } ?? 0)
  }

  private func shape(ofEvent name: String) -> Shape {
    if let known = events.first(where: { $0.name == name }) { return known.shape }
    guard events.count < Self.maxEventNames, name.utf8.count <= Tag.maxLength else {
      return unnamed
    }
    let shape = Shape()
    events.append((name, shape))
    return shape
  }

  private func add(_ node: JSONNode, to shape: Shape) throws {
    try shape.traits.insert(value: node)
    switch node.kind {
    case .null, .bool, .number: break
    case .string:
      if !shape.traits.contains(.notEmbedded) { try add(embeddedIn: node, to: shape) }
      guard collectsWords, !shape.traits.contains(.notWord) else { return }
      let word: Vocabulary? = try Vocabulary(node)
      if word == nil { shape.traits.insert(.notWord) }
      Vocabulary.merge(word, into: &shape.vocabulary, traits: &shape.traits)
    case .array: try add(array: node, to: shape)
    case .object: try add(object: node, to: shape)
    }
  }

  private func add(embeddedIn string: JSONNode, to shape: Shape) throws {
    guard !isInString, string.bytes.first?.isOne(of: "{[") == true else {
      return shape.holdsPlainText()
    }
    let text = Data(try string.string().utf8)
    var limits = JSONLimits()
    limits.maxDepth = Self.maxEmbeddedDepth
    isInString = true
    defer { isInString = false }
    do {
      try JSONDocument.withRoot(of: text, limits: limits) { root in
        if !shape.traits.contains(.inexactEmbedded), root.lengthAsEncoded != text.count {
          shape.traits.insert(.inexactEmbedded)
        }
        let inner: Shape = shape.embedded ?? Shape()
        shape.embedded = inner
        try add(root, to: inner)
      }
    } catch is DecodingError {
      shape.holdsPlainText()  // Why the string is no JSON does not matter: it need not be.
    }
  }

  private func add(array: JSONNode, to shape: Shape) throws {
    if !shape.traits.contains(.notRow) {
      let row: Columns? = try Columns(array, isFirst: shape.columns == nil)
      if row == nil { shape.traits.insert(.notRow) }
      Columns.merge(row, into: &shape.columns, traits: &shape.traits)
    }
    guard array.count > 0 else { return }
    let elements: Shape = shape.elements ?? Shape()
    shape.elements = elements
    var deadline: Int = clock + budget
    for element in array.elements {
      try add(element, to: elements)
      if clock > deadline { deadline = try compact([elements]) }
    }
  }

  private func add(object: JSONNode, to shape: Shape) throws {
    shape.traits.insert(.object)
    guard let variant: Variant = try variant(for: object, in: shape) else {
      return waiting.append(object)
    }
    variant.count += 1
    variant.samples |= 1 &<< UInt64(truncatingIfNeeded: count)
    var expected = 0
    for (key, value) in object.members {
      let hash: UInt64 = try key.fingerprint()
      if let index: Int = try variant.index(ofHash: hash, expected: expected, where: key.spells) {
        if index != expected { variant.isOrdered = false }
        expected = index + 1
        try add(value, to: variant.fields[index], object: variant.count)
      } else if let others: Shape = variant.others {
        try add(value, to: others)
      } else {
        clock += 1
        let field = try Field(
          key: key.string(), keyHash: hash, role: role(of: key, hash: hash),
          isIdentifier: key.withText(KeyPattern.isIdentifier), order: clock)
        let candidate: TagCandidate =
          try candidate(in: value, role: field.role) ?? TagCandidate(value)
        field.tag = try Tag(candidate.value, role: candidate.key == nil ? field.role : .forced)
        (field.innerKey, field.fingerprint) = try (candidate.key?.string(), candidate.fingerprint())
        if variant.count > 1 { variant.isOrdered = false }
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
      let isSame: Bool =
        if value.isContainer {
          try candidate(in: value, role: field.role)?.fingerprint() == field.fingerprint
        } else {
          try field.innerKey == nil && tag.matches(value)
        }
      if !isSame { (field.tag, field.fingerprint) = (nil, nil) }
    } else if let fingerprint: UInt64 = field.fingerprint, try fingerprint != value.fingerprint() {
      field.fingerprint = nil
    }
    try add(value, to: field.shape)
  }

  /// Nil if the object is left to the pool.
  private func variant(for object: JSONNode, in shape: Shape) throws -> Variant? {
    // Where keys have proved to be data, there is no tag to look for.
    if let last: Variant = shape.variants.last, last.others != nil { return last }
    if shape.variants.count >= shape.limiter?.limit ?? VariantLimiter.usualLimit {
      shape.limitVariants(room: VariantLimiter.usualLimit / 2)
    }
    let signature: UInt64 = try signature(of: object, limiter: shape.limiter)
    if let match: Variant = shape.variant(signed: signature) { return match }
    if let pool, !isInString, shape !== pool.shape, try pool.takes(object) {
      shape.pool = pool.shape
      return nil
    }
    clock += 1
    let variant = Variant(signature: signature, order: clock)
    shape.append(variant)
    return variant
  }

  private func signature(of object: JSONNode, limiter: VariantLimiter?) throws -> UInt64 {
    let countsKeys: Bool = limiter?.countsKeys ?? true
    var signature: UInt64 = 0
    for (key, value) in object.members {
      let couldBeTag: Bool = try value.isContainer || KeyRole.forced.admits(value)
      guard couldBeTag || countsKeys else { continue }
      let hash: UInt64 = try key.fingerprint()
      if countsKeys { signature &+= VariantLimiter.term(key: hash) }
      guard couldBeTag else { continue }
      let role: KeyRole = try role(of: key, hash: hash)
      guard limiter?.counts(hash, role: role) ?? true else { continue }
      if try role.admits(value) {
        signature &+= VariantLimiter.term(key: hash, value: try value.fingerprint())
      } else if let candidate: TagCandidate = try candidate(in: value, role: role) {
        signature &+= VariantLimiter.term(key: hash, value: try candidate.fingerprint())
      }
    }
    return signature
  }

  /// The tag inside a container under a key with that role: an array's first entry, or the value of
  /// the key in an object that is named most like a tag.
  private func candidate(in container: JSONNode, role: KeyRole) throws -> TagCandidate? {
    guard role == .forced || role == .holder else { return nil }
    if role == .forced, let first: JSONNode = container.elements.first(where: { _ in true }) {
      return try first.kind == .string && role.admits(first) ? TagCandidate(first) : nil
    }
    var best: (candidate: TagCandidate, role: KeyRole)?
    for (key, value) in container.members where value.kind != .null {
      let inner: KeyRole = try self.role(of: key, hash: key.fingerprint())
      if inner >= .likely, inner > best?.role ?? .never, try inner.admits(value) {
        best = (TagCandidate(value, key: key), inner)
      }
    }
    return best?.candidate
  }

  private func role(of key: JSONNode, hash: UInt64) throws -> KeyRole {
    if let known: KeyRole = roles[hash] { return known }
    if forcedKeys.isEmpty, try key.withText(KeyPattern.isIdentifier) { return .never }
    if roles.count >= 10_000 { roles.removeAll(keepingCapacity: true) }
    let name: String = try key.string()
    let role: KeyRole = forcedKeys.contains(name) ? .forced : KeyRole(name: name)
    roles[hash] = role
    return role
  }

  /// Gives up detail until `shapes` are small again, and returns the time to do so next.
  private func compact(_ shapes: [Shape]) throws -> Int {
    var size: Int = shapes.reduce(0) { $0 + $1.size }
    for limit in [64, 16, 4] where size > budget / 2 {
      for shape in shapes { shape.compact(limit: limit) }
      size = shapes.reduce(0) { $0 + $1.size }
    }
    if poolsTrees, pool == nil, size > budget / 2 { pool = NodePool(forTreesIn: shapes) }
    guard size <= Self.maxPlaces else { throw InferenceError.tooVaried }
    return clock + max(budget / 2, size / 2)
  }
}

/// A value that may be a tag, with its key if it stands inside an object.
private struct TagCandidate {
  let value: JSONNode
  let key: JSONNode?

  init(_ value: JSONNode, key: JSONNode? = nil) { (self.value, self.key) = (value, key) }

  func fingerprint() throws -> UInt64 { try value.fingerprint() &+ (key?.fingerprint() ?? 0) &* 31 }
}

extension Shape {
  fileprivate func holdsPlainText() {
    traits.insert(.notEmbedded)
    embedded = nil
  }
}
