extension Summary {
  /// The whole samples. By name, each event is an object whose one key is its name, which is how a
  /// keyed union reads it.
  func root(byEventName: Bool) -> Place {
    guard byEventName else { return Place([unnamed] + events.map(\.shape)) }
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
    return Place([shape, unnamed])
  }

  /// Whether all samples are events, and their names say what no tag in their data does.
  var hasTellingEventNames: Bool {
    guard events.count > 1, unnamed.traits.isEmpty else { return false }
    let all: Place = root(byEventName: false)
    guard all.traits.kinds == .object,
      let division: Division = TagFinder().division(of: Profile(all.variants), excluding: [])
    else { return true }
    let tags: [Set<Tag?>] = events.map { Set($0.shape.variants.map { $0.tag(for: division.key) }) }
    return tags.reduce(0) { $0 + $1.count } > division.tags.count
  }
}
