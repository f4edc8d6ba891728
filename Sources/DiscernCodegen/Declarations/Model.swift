/// Swift types, still without names.
package struct Model {
  /// The type of one whole sample.
  package var root: ValueType
  package var declarations: [Declaration]

  package init(root: ValueType = .json, declarations: [Declaration] = []) {
    (self.root, self.declarations) = (root, declarations)
  }

  package var unions: [Union] {
    declarations.compactMap { if case .union(let union) = $0 { union } else { nil } }
  }

  /// The record that a type is, with or without its optionality.
  package func record(_ type: ValueType) -> Record? {
    guard let index: Int = type.unwrapped.declaration,
      case .record(let record) = declarations[index]
    else { return nil }
    return record
  }

  /// The keys that select a case somewhere, sorted.
  package var tagKeys: [String] { Set(unions.compactMap(\.form.tagKey)).sorted() }

  /// Points every use of a declaration at the first that is equal to it, and gives that one for each.
  ///
  /// Declarations with different `identities` stay apart. All others start out as equal, and are told
  /// apart by their members until nothing changes, so that equal cycles merge too.
  @discardableResult package mutating func mergeEqualDeclarations(identities: [Int: String] = [:])
    -> [Int]
  {
    func firsts<Key: Hashable>(by key: (Int) -> Key) -> [Int] {
      var firsts: [Key: Int] = [:]
      return declarations.indices.map { index in
        let key: Key = key(index)
        if let first: Int = firsts[key] { return first }
        firsts[key] = index
        return index
      }
    }
    let normalized: [Declaration] = declarations.map(\.normalized)
    let members: [[Int]] = normalized.map { $0.memberTypes.compactMap(\.core.declaration) }
    let same: [Int] = declarations.map { _ in 0 }
    var targets: [Int] = firsts {
      [identities[$0], normalized[$0].redirected(to: same)] as [AnyHashable]
    }
    while true {
      let finer: [Int] = firsts { [targets[$0]] + members[$0].map { targets[$0] } }
      if finer == targets { break }
      targets = finer
    }
    root = root.redirected(to: targets)
    declarations = declarations.map { $0.redirected(to: targets) }
    return targets
  }
}
