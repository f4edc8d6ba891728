extension Sequence {
  /// The elements by their keys, in the order in which the keys first come.
  package func grouped<Key: Hashable>(by key: (Element) -> Key) -> [(key: Key, elements: [Element])]
  {
    var groups: [(key: Key, elements: [Element])] = []
    var positions: [Key: Int] = [:]
    for element in self {
      let key: Key = key(element)
      let position: Int = positions[key] ?? groups.count
      if position == groups.count {
        positions[key] = position
        groups.append((key, []))
      }
      groups[position].elements.append(element)
    }
    return groups
  }
}
