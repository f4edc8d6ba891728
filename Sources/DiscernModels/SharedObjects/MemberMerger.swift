import DiscernJSON

/// Decides what stands under a key that two parts of a shared object have both written.
struct MemberMerger {
  /// The places that some path goes through, where two objects or arrays become one.
  private let steps: Set<[_PathStep]>
  private let output: _Output
  private let laterWins: Bool
  private let mergesAllObjects: Bool

  init(notes: [Note], output: _Output, laterWins: Bool, mergesAllObjects: Bool = false) {
    let paths: [[_PathStep]] = notes.flatMap { note -> [[_PathStep]] in
      switch note {
      case .record(let plan): plan.value.description.fields.map(\.key.writtenPath)
      case .union(let plan, _, _): plan.value.paths
      case .kept: []
      }
    }
    steps = Set(paths.flatMap { path in path.indices.dropFirst().map { Array(path[..<$0]) } })
    self.output = output
    self.laterWins = laterWins
    self.mergesAllObjects = mergesAllObjects
  }

  /// The members of both, each in the first place that its key had. `earlier` has no key twice.
  func merge(_ later: [Draft.Child], into earlier: [Draft.Child], under path: [_PathStep] = [])
    throws -> [Draft.Child]
  {
    var merged: [Draft.Child] = earlier
    var places = Dictionary(zip(earlier.map(\.key), 0...)) { first, _ in first }
    for (key, value) in later {
      if let place: Int = places[key] {
        merged[place].value = try merge(value, into: merged[place].value, at: path + [.key(key)])
      } else {
        places[key] = merged.count
        merged.append((key, value))
      }
    }
    return merged
  }

  private func merge(_ later: any Encodable, into earlier: any Encodable, at path: [_PathStep])
    throws -> any Encodable
  {
    guard steps.contains(path) || mergesAllObjects else { return laterWins ? later : earlier }
    let first = try Draft(of: earlier, in: output)
    guard steps.contains(path) || first.shape == .object else { return laterWins ? later : earlier }
    let second = try Draft(of: later, in: output)
    guard first.shape == second.shape, first.shape != .scalar else {
      throw output.failure(
        "a path leads through \(path.phrase.quotedForMessage()), which also has a value of another kind"
      )
    }
    let children: [Draft.Child] =
      first.shape == .object
      ? try merge(second.children.withoutRepeats, into: first.children.withoutRepeats, under: path)
      : try merge(elements: second.children, into: first.children, under: path)
    return Draft(first.shape, children, in: output)
  }

  /// A null only holds the place of an element that its part does not write.
  private func merge(
    elements later: [Draft.Child], into earlier: [Draft.Child], under path: [_PathStep]
  )
    throws -> [Draft.Child]
  {
    let common: [Draft.Child] = try zip(earlier, later).enumerated().map { index, pair in
      if try Draft(of: pair.0.value, in: output).isNull { return pair.1 }
      if try Draft(of: pair.1.value, in: output).isNull { return pair.0 }
      return ("", try merge(pair.1.value, into: pair.0.value, at: path + [.index(index)]))
    }
    return common + earlier.dropFirst(common.count) + later.dropFirst(common.count)
  }
}

extension [Draft.Child] {
  /// Each key in its first place with its last value, as Foundation keeps the last.
  var withoutRepeats: [Draft.Child] {
    var places: [String: Int] = [:]
    var members: [Draft.Child] = []
    for member in self {
      if let place: Int = places[member.key] {
        members[place] = member
      } else {
        places[member.key] = members.count
        members.append(member)
      }
    }
    return members
  }

  private func index(of step: _PathStep) -> Int? {
    switch step {
    case .key(let key): lastIndex { $0.key == key }
    case .index(let index): index < count ? index : nil
    }
  }

  func isNull(forKey key: String, in output: _Output) throws -> Bool {
    try index(of: .key(key)).map { try Draft(of: self[$0].value, in: output).isNull } ?? false
  }

  /// The value at a path, as JSON.
  func json(at path: some Collection<_PathStep>, in output: _Output) throws -> JSONValue? {
    guard let index: Int = path.first.flatMap(index(of:)) else { return nil }
    let rest = [_PathStep](path.dropFirst())
    guard let next: _PathStep = rest.first else {
      let value: any Encodable = self[index].value
      return .some(try JSONValue(encoding: value))
    }
    let inner = try Draft(of: self[index].value, in: output)
    return inner.shape == next.parentShape ? try inner.children.json(at: rest, in: output) : nil
  }

  /// These children without the value at a path. In an array, null takes its place.
  func removing(_ path: ArraySlice<_PathStep>, in output: _Output) throws -> [Draft.Child] {
    guard let step: _PathStep = path.first, let index: Int = index(of: step) else { return self }
    var children: [Draft.Child] = self
    if let next: _PathStep = path.dropFirst().first {
      let inner = try Draft(of: self[index].value, in: output)
      guard inner.shape == next.parentShape else { return self }
      children[index].value = Draft(
        inner.shape, try inner.children.removing(path.dropFirst(), in: output), in: output)
    } else if let key: String = step.key {
      children.removeAll { $0.key == key }
    } else {
      children[index].value = JSONValue.null
    }
    return children
  }
}
