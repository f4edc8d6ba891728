import DiscernJSON

/// Follows paths and their alternatives into an object.
extension ObjectReader {
  /// The value at a path. It is nil when a step is missing, or null stands on the way.
  mutating func member(at path: [_PathStep], isWireName: Bool = true, isLenient: Bool = false)
    throws -> _Input?
  {
    guard let first: _PathStep = path.first else { return nil }
    var value: _Input?
    if let key: String = first.key {
      value = try member(key, isWireName: isWireName)
    } else {
      value = try input.child(first)
    }
    for step in path.dropFirst() {
      guard let parent: _Input = value, try !parent.isNull() else { return nil }
      value = try parent.with(isLenient ? parent.mode.lenient : parent.mode).child(step)
    }
    return value
  }

  /// Of a key's paths, the first that has a value counts, and else the first that is null.
  mutating func member(for key: _Key, isLenient: Bool) throws -> _Input? {
    if key.paths.count > 1, input.isUnfinished {
      return try member(ofUnfinished: key, isLenient: isLenient)
    }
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

  /// An alternative does not count while the first path may still come.
  private mutating func member(ofUnfinished key: _Key, isLenient: Bool) throws -> _Input? {
    try key.paths.map { path -> _Input? in
      do {
        return try member(at: path, isWireName: key.isWireName, isLenient: isLenient)
      } catch  where error is NotReady || !error.endsDecoding {
        return nil
      }
    }
    .first?.flatMap { try $0.isNull() ? nil : $0 }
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
    guard !mode.isQuiet else { return Mismatch() }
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
