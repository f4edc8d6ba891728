/// The objects at one place that have the same keys and the same possible tags. A `VariantLimiter`
/// may reduce the keys that are compared.
final class Variant {
  // `Summary` says what unchecked exclusivity saves.

  /// Past either number, a variant stops noting new keys.
  static let maxKeys: Int = 1024
  static let maxIdentifiers: Int = 48

  /// Picks the variant for an object. A collision only mixes objects that could have been apart.
  var signature: UInt64
  /// When the first object was seen.
  private(set) var order: Int
  @exclusivity(unchecked) var count: Int = 0
  /// The samples that the objects were in, as one bit for each number modulo 64.
  @exclusivity(unchecked) var samples: UInt64 = 0
  /// Whether the keys of every object came once each, and in the order of `fields`.
  @exclusivity(unchecked) var isOrdered: Bool = true
  @exclusivity(unchecked) private(set) var fields: [Field] = []
  /// The values of all keys that have no field, once there were too many keys to note. No key is
  /// ever both here and in `fields`.
  @exclusivity(unchecked) private(set) var others: Shape?
  @exclusivity(unchecked) private var keyHashes: [UInt64] = []
  private var identifierCount: Int = 0

  init(signature: UInt64, order: Int) {
    self.signature = signature
    self.order = order
  }

  /// The index of the field with a key, which is most often the expected one.
  func index(ofHash hash: UInt64, expected: Int = 0, where isKey: (String) throws -> Bool) rethrows
    -> Int?
  {
    if expected < keyHashes.count, keyHashes[expected] == hash, try isKey(fields[expected].key) {
      return expected
    }
    for (index, candidate) in keyHashes.enumerated() where candidate == hash {
      if try isKey(fields[index].key) { return index }
    }
    return nil
  }

  /// The tag that every object has under `key`, or nil if they differ or it could be no tag.
  func tag(for key: String) -> Tag? {
    guard let field: Field = fields.first(where: { $0.key == key }) else {
      return others == nil ? .absent : nil
    }
    return field.count == count ? field.tag : nil
  }

  /// Adds a field, unless the variant has stopped noting keys: then it joins the others.
  func append(_ field: Field) {
    if let others { return others.merge(field.shape) }
    fields.append(field)
    keyHashes.append(field.keyHash)
    if field.isIdentifier { identifierCount += 1 }
    if fields.count > Self.maxKeys || identifierCount > Self.maxIdentifiers { stopNotingKeys() }
  }

  /// Keeps the fields that are names in most objects, and merges the rest into `others`.
  func stopNotingKeys() {
    let names: Int = fields.count - identifierCount
    let keepsNames: Bool = names <= Self.maxKeys / 4 || (count > 2 && names <= Self.maxKeys)
    keepFields { keepsNames && !$0.isIdentifier && $0.count * 2 >= count }
  }

  /// Takes in all that `other` has seen. `other` must not be used again.
  func merge(_ other: Variant) {
    order = min(order, other.order)
    count += other.count
    samples |= other.samples
    isOrdered = isOrdered && other.isOrdered && keyHashes == other.keyHashes
    if other.others != nil {
      // A key without a field over there may have values among its others.
      keepFields { other.index(of: $0) != nil }
      others = Shape.merged(others, other.others)
    }
    var unmatched: [Field] = []
    for (position, field) in other.fields.enumerated() {
      if let index: Int = index(of: field, expected: position) {
        fields[index].merge(field)
      } else {
        unmatched.append(field)
      }
    }
    for field in unmatched { append(field) }
  }

  private func index(of field: Field, expected: Int = 0) -> Int? {
    index(ofHash: field.keyHash, expected: expected) { $0 == field.key }
  }

  private func keepFields(where isKept: (Field) -> Bool) {
    let rest: Shape = others ?? Shape()
    var kept: [Field] = []
    for field in fields {
      if isKept(field) { kept.append(field) } else { rest.merge(field.shape) }
    }
    fields = kept
    keyHashes = kept.map(\.keyHash)
    others = rest
    isOrdered = false
  }
}
