extension Summary {
  /// The whole samples. By name, each event is an object whose one key is its name, which is how a
  /// keyed union reads it.
  func root(byEventName: Bool) -> ValueSet {
    guard byEventName else { return ValueSet([unnamed] + events.map(\.shape)) }
    let shape = Shape()
    (shape.traits, shape.marks) = (.object, .eventNames)
    for (index, event) in events.enumerated() {
      let field = Field(
        key: event.name, keyHash: UInt64(index), role: .never, isIdentifier: false, order: index,
        shape: event.shape)
      let variant = Variant(signature: UInt64(index), order: index)
      (field.count, variant.count) = (1, 1)
      variant.append(field)
      shape.append(variant)
    }
    return ValueSet([shape, unnamed])
  }

  /// Whether all samples are events, and their names say what no tag in their data does.
  var hasPredictiveEventNames: Bool {
    guard events.count > 1, unnamed.traits.isEmpty else { return false }
    let all: ValueSet = root(byEventName: false)
    guard all.traits.kinds == .object,
      let partition: Partition = TagFinder().partition(of: Profile(all.variants), excluding: [])
    else { return true }
    let tags: [Set<Tag?>] = events.map { Set($0.shape.variants.map { $0.tag(for: partition.key) }) }
    return tags.reduce(0) { $0 + $1.count } > partition.tags.count
  }
}
