extension Sequence {
  /// The first element with each key.
  func uniqued<Key: Hashable>(by key: (Element) -> Key) -> [Element] {
    var seen: Set<Key> = []
    return filter { seen.insert(key($0)).inserted }
  }
}

extension Sequence where Element: Hashable {
  func uniqued() -> [Element] { uniqued { $0 } }
}
