import DiscernJSON

/// One place for the nodes of large tagged trees, wherever they stand.
///
/// A syntax tree has nearly as many paths as nodes, so a summary by path would grow with the
/// samples. Once it is clear that a kind of node nests, further nodes are summarized here, and
/// their own places only point here. That makes them one type, which they would have become anyway.
struct NodePool {
  let shape: Shape = Shape()
  private let key: String
  /// The fingerprints of the tags that have been seen where nodes nest.
  private let tags: Set<UInt64>

  /// Nil unless some object lies inside another with the same tag.
  init?(forTreesIn roots: [Shape]) {
    var found: [String: Set<UInt64>] = [:]
    var enclosing: [UInt64] = []
    func search(_ shape: Shape) {
      if let elements: Shape = shape.elements { search(elements) }
      let labels: [Field?] = shape.variants.map { variant in
        variant.fields.first { $0.role >= .qualified && $0.tag?.text != nil }
      }
      var nests = false
      for (variant, label) in zip(shape.variants, labels) {
        let mark: UInt64? = label.map {
          VariantLimiter.term(key: $0.keyHash, value: $0.fingerprint ?? 0)
        }
        if let mark {
          nests = nests || enclosing.contains(mark)
          enclosing.append(mark)
        }
        for field in variant.fields { search(field.shape) }
        if mark != nil { enclosing.removeLast() }
      }
      for case let label? in labels where nests {
        found[label.key, default: []].insert(label.fingerprint ?? 0)
      }
    }
    for root in roots { search(root) }
    guard let best = found.max(by: { ($0.value.count, $0.key) < ($1.value.count, $1.key) }) else {
      return nil
    }
    (key, tags) = best
  }

  func takes(_ object: JSONNode) throws -> Bool {
    for member in object.members where try member.key.spells(key) {
      return try tags.contains(member.value.fingerprint())
    }
    return false
  }
}
