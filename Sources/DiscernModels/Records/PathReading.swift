import DiscernJSON

/// Follows paths and their alternatives into an object.
extension ObjectReader {
  /// The value at a path. It is nil when a step is missing, or null stands on the way.
  mutating func member(at path: [_PathStep], isWireName: Bool = true, isLenient: Bool = false)
    throws -> _Input?
  {
    guard let first: _PathStep = path.first else { return nil }
    // In a shared object, a path claims only what it ends at, so that the rest can be left over.
    let marks: KeyMarks? = path.count > 1 && input.mode.claimsKeys ? input.marks : nil
    func findFirst() throws -> _Input? {
      guard let key: String = first.key else { return try input.child(first) }
      return try member(key, isWireName: isWireName)
    }
    var value: _Input? = if let marks { try marks.findingStep(findFirst) } else { try findFirst() }
    for (index, step) in path.enumerated().dropFirst() {
      guard var parent: _Input = value, try !parent.isNull() else { return nil }
      if isLenient { parent = parent.with(parent.mode.lenient) }
      value =
        marks == nil
        ? try parent.child(step)
        : try parent.claimingStep(isLast: index == path.count - 1) { try $0.child(step) }
    }
    return value
  }

  /// Of a key's paths, the first that has a value counts, and else the first that is null.
  mutating func member(for key: _Key, isLenient: Bool) throws -> _Input? {
    var value: _Input?
    var null: _Input?
    var obstacle: (any Error)?
    // When keys are marked, every alternative is looked up, so that all of them are known.
    for path in key.paths where value == nil || input.mode.marksKeys {
      do {
        guard
          let member: _Input = try member(
            at: path, isWireName: key.isWireName, isLenient: isLenient)
        else {
          continue
        }
        if try member.isNull() { null = null ?? member } else { value = value ?? member }
      } catch  where !error.endsDecoding {
        obstacle = obstacle ?? error
      }
    }
    if value == nil, let obstacle { throw obstacle }
    return value ?? null
  }
}

extension _Input {
  fileprivate func child(_ step: _PathStep) throws -> _Input? {
    switch step {
    case .index(let index): return try element(at: index)
    case .key(let key):
      var object = try ObjectReader(self)
      return try object.member(key)
    }
  }

  /// The error for a path of wire names at which this object has nothing.
  func missing(_ path: [_PathStep], _ note: @autoclosure () -> String = "") throws -> any Error {
    guard !mode.isQuiet else { return QuietFailure() }
    var parent: _Input = with(mode.unmarked)
    for step in path.dropLast() {
      guard let child: _Input = try parent.child(step) else {
        return parent.missing(step.codingKey, note())
      }
      parent = child
    }
    guard let last: _PathStep = path.last, try !parent.isNull() else {
      return parent.mismatch(path.last?.parentShape == .array ? [Any].self : [String: Any].self)
    }
    return parent.missing(last.codingKey, note())
  }
}
