import DiscernJSON

/// Which declarations a source file has, and where each is used.
struct UsageGraph {
  /// One mention of a declaration.
  struct Use {
    enum Role {
      case root
      case value(key: String)
      case payload(caseName: String, tag: Tag)
      case flattened(name: String)
    }

    let owner: Int?
    let role: Role
    /// Whether it is inside an array or a dictionary.
    var isElement: Bool = false
    /// The path of the values, or of the start of it if it is long.
    var path: String
    /// False for a payload whose properties stand in its case.
    var isSpelledOut: Bool = true
  }

  let model: Model
  /// The declarations in use, each after the owner of its first use.
  private(set) var reached: [Int] = []
  private(set) var uses: [Int: [Use]] = [:]

  init(_ model: Model) {
    self.model = model
    note(model.root, Use(owner: nil, role: .root, path: "$"))
    var next = 0
    while next < reached.count {
      let index: Int = reached[next]
      let path: String = uses[index]?.first?.path ?? "$"
      switch model.declarations[index] {
      case .record(let record): visit(record, index: index, path: path)
      case .union(let union): visit(union, index: index, path: path)
      }
      next += 1
    }
  }

  /// Whether a declaration is written as a type of its own.
  func isWritten(_ index: Int) -> Bool { uses[index]?.contains(where: \.isSpelledOut) ?? false }

  /// The declarations to write, each followed by those that it is the first to use.
  var writingOrder: [Int] {
    var order: [Int] = []
    var seen: Set<Int> = []
    var stack: [Int] = model.root.core.declaration.map { [$0] } ?? []
    while let index: Int = stack.popLast() {
      guard seen.insert(index).inserted else { continue }
      if isWritten(index) { order.append(index) }
      stack += model.declarations[index].memberTypes.compactMap(\.core.declaration).reversed()
    }
    return order
  }

  private mutating func visit(_ record: Record, index: Int, path: String) {
    for property in record.properties {
      let inner: String = Self.extend(path, key: property.key)
      note(property.type, Use(owner: index, role: .value(key: property.key), path: inner))
    }
    if let union: Int = record.flattened,
      let name: String = RecordSpelling(record, in: model).flattened
    {
      note(.declared(union), Use(owner: index, role: .flattened(name: name), path: path))
    }
  }

  private mutating func visit(_ union: Union, index: Int, path: String) {
    guard !union.isByKind else { return }
    for (unionCase, written) in zip(union.cases, UnionSpelling(union, in: model).cases) {
      guard let payload: ValueType = unionCase.payload else { continue }
      let key: String? = union.form.contentKey(for: unionCase.tag)
      let use = Use(
        owner: index, role: .payload(caseName: written.name.text, tag: unionCase.tag),
        path: key.map { Self.extend(path, key: $0) } ?? path, isSpelledOut: written.labels == nil)
      note(payload, use)
    }
  }

  private mutating func note(_ type: ValueType, _ use: Use) {
    var inner: Use = use
    switch type {
    case .optional(let wrapped):
      note(wrapped, use)
    case .array(let element):
      (inner.isElement, inner.path) = (true, use.path + "[]")
      note(element, inner)
    case .dictionary(let value):
      (inner.isElement, inner.path) = (true, use.path + ".*")
      note(value, inner)
    case .declared(let index):
      if uses[index] == nil { reached.append(index) }
      uses[index, default: []].append(use)
      // The object in "an id or an object" is named after the key, as if it stood there alone.
      if case .union(let union) = model.declarations[index], union.isByKind {
        for payload in union.cases.compactMap(\.payload) { note(payload, use) }
      }
    default:
      break
    }
  }

  private static func extend(_ path: String, key: String) -> String {
    path.utf8.count > 200 ? path : path + JSONPath.step(key: key)
  }
}
