/// One variation at its place in a document.
package struct Change {
  /// The key that is set or removed. It is empty for the whole document.
  package let path: [_PathStep]
  /// Nil removes the key.
  package let value: Variations.Value?

  package init(at path: [_PathStep], to value: Variations.Value?) {
    (self.path, self.value) = (path, value)
  }

  /// Where the value that is varied stands.
  package var innerPath: [_PathStep] { path + (value?.steps ?? []) }

  /// Tries many changes in few documents, by giving each document one change from every list.
  ///
  /// A group that does not pass is halved, until `alone` gets each change that fails by itself.
  package static func tryInGroups(
    _ lists: [[Change]], passes: ([Change]) throws -> Bool, alone: (Change) throws -> Void
  ) rethrows {
    var lists: [ArraySlice<Change>] = lists.filter { !$0.isEmpty }.map { $0[...] }
    while !lists.isEmpty {
      var pending: [[Change]] = [lists.indices.compactMap { lists[$0].popFirst() }]
      lists.removeAll(where: \.isEmpty)
      while let group: [Change] = pending.popLast() {
        guard try !passes(group) else { continue }
        guard group.count > 1 else {
          try alone(group[0])
          continue
        }
        pending += [Array(group[(group.count / 2)...]), Array(group[..<(group.count / 2)])]
      }
    }
  }
}

/// Paths into a document. One that leads into a string goes on in the JSON that the string holds.
extension JSONValue {
  package func value(at path: some Sequence<_PathStep>) -> JSONValue? {
    path.reduce(self) { (value: JSONValue?, step) in
      let container: JSONValue? = value?.embedded ?? value
      return switch step {
      case .key(let key): container?[key]
      case .index(let index): container?[index]
      }
    }
  }

  /// The document with a value set, or with a key removed. It stays as it is if there is no such place.
  package func setting(_ value: JSONValue?, at path: some Collection<_PathStep>) -> JSONValue {
    setting(value, along: ArraySlice(path))
  }

  /// The document with changes to the keys of the object at `path`.
  package func applying(_ changes: [Change], to path: [_PathStep]) -> JSONValue {
    guard let old: JSONValue = value(at: path) else { return self }
    var object: JSONValue = old.embedded ?? old
    for change in changes { object[change.path.last?.key ?? ""] = change.value?.json }
    return setting(old.kind == .string ? JSONValue(object.description) : object, at: path)
  }

  private func setting(_ value: JSONValue?, along path: ArraySlice<_PathStep>) -> JSONValue {
    guard let step: _PathStep = path.first else { return value ?? self }
    if let embedded { return JSONValue(embedded.setting(value, along: path).description) }
    let rest: ArraySlice<_PathStep> = path.dropFirst()
    switch step {
    case .key(let key):
      guard kind == .object else { return self }
      var object: JSONValue = self
      object[key] = rest.isEmpty ? value : self[key]?.setting(value, along: rest)
      return object
    case .index(let index):
      guard var elements: [JSONValue] = array, elements.indices.contains(index) else { return self }
      elements[index] = elements[index].setting(value, along: rest)
      return JSONValue(elements)
    }
  }

  package var embedded: JSONValue? { string.flatMap { JSONValue(parsing: Data($0.utf8)) } }
}
