/// An object that several writers share: a tag and its payload, or a record and what it flattens.
///
/// Other encoders lose data or trap when two writers meet in one object, and none of them merges
/// paths. So the writers first encode into a draft, which holds their members unencoded, one level
/// deep. The merged draft is then written once, by the real encoder with its own strategies.
package final class Draft {
  private(set) var shape: Frame.Shape = .empty
  private var scalar: (any Encodable)?
  private(set) var elements: [any Encodable] = []
  private var keys: [String] = []
  private var members: [String: any Encodable] = [:]
  /// Whether the object only exists as a step of a path, and so merges with others of its key.
  private var isStepOfPath: Bool = false
  /// The unions that wrote into this object, each with the test that its tag must still pass.
  private var tags: [(path: [String], check: (JSONValue) throws -> Void)] = []
  /// The members that are only part of a whole value that `@Otherwise` kept.
  private var keptKeys: Set<String> = []
  /// The paths that records read their properties from, whether or not they wrote there.
  private var ownedPaths: [[String]] = []
  /// An error that could not be thrown where it happened.
  private var failure: (any Error)?

  /// The real place of the outermost draft, and the way from there to this one.
  let root: _Output
  private let steps: [any CodingKey]

  private init(root: _Output, steps: [any CodingKey]) {
    self.root = root
    self.steps = steps
  }

  /// An empty object that will be written to `output`.
  package convenience init(objectFor output: _Output) {
    let outer: Draft? = output.draft
    self.init(root: outer?.root ?? output, steps: outer?.steps ?? [])
    shape = .object
  }

  package var codingPath: [any CodingKey] { root.codingPath + steps }

  /// A key as it will be written, where the key strategy is known.
  package func wireName(for key: any CodingKey) -> String {
    root.writer?.owner?.options.wireName(for: key, under: codingPath) ?? key.stringValue
  }

  package func error(_ message: String) -> EncodingError {
    .invalidValue((), .init(codingPath: codingPath, debugDescription: message))
  }

  // MARK: - Sharing

  /// The members that `value` writes. It throws if the value is no object.
  package func members(of value: some Encodable, role: String) throws -> Draft {
    guard let object: Draft = try object(of: value, at: steps) else {
      throw error("\(role) must encode as an object, and \(type(of: value)) does not")
    }
    return object
  }

  /// Puts `value` at a path of wire names. If another is there, `wins` says which stays.
  package func insert(_ value: any Encodable, at path: [String], wins: Bool) throws {
    guard let first: String = path.first else {
      return try merge(members(of: value, role: "the value"), wins: wins)
    }
    var member: any Encodable = value
    if path.count > 1 {
      let step: Draft = child(PathKey(first))
      (step.shape, step.isStepOfPath) = (.object, true)
      try step.insert(value, at: Array(path.dropFirst()), wins: wins)
      member = step
    }
    try combine(member, forKey: first, wins: wins)
  }

  package func merge(_ other: Draft, wins: Bool) throws {
    keptKeys.formUnion(other.keptKeys.filter { members[$0] == nil })
    ownedPaths += other.ownedPaths
    for key in other.keys {
      if let value: any Encodable = other.members[key] {
        try combine(value, forKey: key, wins: wins)
      }
    }
    tags += other.tags
    for (path, check) in other.tags where !wins {
      if let tag: JSONValue = try json(at: path) { try check(tag) }
    }
  }

  /// Has `check` look at whatever later takes the place of a union's tag.
  package func guardTag(at path: [String], check: @escaping (JSONValue) throws -> Void) {
    tags.append((path, check))
  }

  /// Makes the objects in this one merge with others of their keys, as the steps of a path do.
  package func asStepsOfPaths() throws -> Draft {
    for (key, value) in members where !(type(of: value) is any JSONScalar.Type) {
      guard let step: Draft = try object(of: value, at: steps + [PathKey(key)]) else { continue }
      step.isStepOfPath = true
      members[key] = try step.asStepsOfPaths()
    }
    return self
  }

  /// The value at a path of wire names, as JSON.
  package func json(at path: [String]) throws -> JSONValue? {
    guard let first: String = path.first else { return try JSONValue(encoding: self) }
    guard let value: any Encodable = members[first] else { return nil }
    guard path.count > 1 else { return try JSONValue(encoding: value) }
    return try object(of: value, at: steps + [PathKey(first)])?.json(at: Array(path.dropFirst()))
  }

  package var memberNames: [String] { keys }

  package func value(forKey key: String) -> (any Encodable)? { members[key] }

  private func combine(_ value: any Encodable, forKey key: String, wins: Bool) throws {
    guard let present: any Encodable = members[key] else { return set(value, forKey: key) }
    guard (present as? Draft)?.isStepOfPath == true || (value as? Draft)?.isStepOfPath == true
    else {
      if wins { members[key] = value }
      return
    }
    let path: [any CodingKey] = steps + [PathKey(key)]
    guard let merged: Draft = try object(of: present, at: path),
      let other: Draft = try object(of: value, at: path)
    else {
      throw error(
        "a path leads through \(key.quotedForMessage()), which also has a value that is no object")
    }
    merged.isStepOfPath = true
    try merged.merge(other, wins: wins)
    members[key] = merged
  }

  private func object(of value: some Encodable, at steps: [any CodingKey]) throws -> Draft? {
    let draft = Draft(root: root, steps: steps)
    try draft.encode(value)
    if let failure: any Error = draft.failure { throw failure }
    if draft.shape == .empty { draft.shape = .object }
    return draft.shape == .object ? draft : nil
  }

  // MARK: - Kept values

  // A flattened `@Otherwise` holds the whole object, with the record's keys as they were read. Those
  // copies give way to all other writers, also to a property that is nil by now.

  /// Marks the members that `write` adds as kept.
  package func keepMembers(of write: () throws -> Void) rethrows {
    let count: Int = keys.count
    try write()
    keptKeys.formUnion(keys.dropFirst(count))
  }

  package func own(_ paths: [[String]]) { ownedPaths += paths }

  /// Moves the kept members to a draft of their own, to be given to `merge(kept:)` last.
  package func takeKept() -> Draft? {
    guard !keptKeys.isEmpty else { return nil }
    let kept = Draft(root: root, steps: steps)
    (kept.shape, kept.tags, kept.keptKeys) = (.object, tags, keptKeys)
    for key in keys where keptKeys.contains(key) {
      if let value: any Encodable = members.removeValue(forKey: key) {
        kept.set(value, forKey: key)
      }
    }
    keys.removeAll(where: keptKeys.contains)
    keptKeys = []
    return kept
  }

  /// Adds what no record owns, and the tags.
  package func merge(kept: Draft) throws {
    for path in ownedPaths where !kept.tags.contains(where: { $0.path.starts(with: path) }) {
      try kept.remove(at: path[...])
    }
    try merge(kept, wins: false)
  }

  private func remove(at path: ArraySlice<String>) throws {
    guard let key: String = path.first, let value: any Encodable = members[key] else { return }
    if path.count == 1 {
      members[key] = nil
      keys.removeAll { $0 == key }
    } else if let inner: Draft = try object(of: value, at: steps + [PathKey(key)]) {
      try inner.remove(at: path.dropFirst())
      members[key] = inner
    }
  }

  // MARK: - For the containers

  func child(_ key: any CodingKey) -> Draft { Draft(root: root, steps: steps + [key]) }

  func begin(_ new: Frame.Shape) {
    if shape == .empty {
      shape = new
    } else if (shape != new || new == .scalar) && failure == nil {
      failure = error(new.clash(with: shape))
    }
  }

  func set(_ value: any Encodable, forKey key: String) {
    if members.updateValue(value, forKey: key) == nil { keys.append(key) }
  }

  /// The nested container under `key`, which is the same one each time.
  func container(for key: any CodingKey) -> Draft {
    let name: String = wireName(for: key)
    if let known = members[name] as? Draft { return known }
    if members[name] != nil && failure == nil {
      failure = error(
        "a nested container was asked for under \(name.quotedForMessage()), which already has a value"
      )
    }
    let nested: Draft = child(key)
    set(nested, forKey: name)
    return nested
  }

  func append(_ element: any Encodable) { elements.append(element) }

  func set(scalar value: any Encodable) {
    begin(.scalar)
    scalar = value
  }
}

extension Draft: _DirectEncodable {
  package func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  package func _encode(to output: _Output) throws {
    if let failure { throw failure }
    if let scalar { return try output.encode(scalar) }
    if shape == .array { return try output.encode(elements.map(Element.init)) }
    if let outer: Draft = output.draft {
      outer.tags += tags
      outer.ownedPaths += ownedPaths
      outer.keptKeys.formUnion(keptKeys)
    }
    var object = try ObjectWriter(output)
    for key in keys {
      if let value: any Encodable = members[key] { try object.encode(value, forKey: key) }
    }
  }

  private struct Element: Encodable {
    let value: any Encodable

    func encode(to encoder: any Encoder) throws {
      try _Output.withOutput(of: encoder) { try $0.encode(value) }
    }
  }
}
