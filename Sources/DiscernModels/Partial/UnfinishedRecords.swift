import DiscernJSON

// A snapshot's object may get more keys. What they could still change is left out until it ends.

extension ObjectReader {
  /// An alternative does not count while the first path may still come.
  mutating func member(ofUnfinished key: _Key, isLenient: Bool) throws -> _Input? {
    try key.paths.map { path -> _Input? in
      do {
        return try member(at: path, isWireName: key.isWireName, isLenient: isLenient)
      } catch  where error.isBadOrUnfinishedValue {
        return nil
      }
    }
    .first?.flatMap { try $0.isNull() ? nil : $0 }
  }
}

extension RecordReader {
  /// Reads a property whose value may still grow. While that cannot decode, it counts as missing, if
  /// the property may be.
  @inline(never) func read(_ property: PropertyReader, fromUnfinished member: _Input) throws {
    do {
      try readByRules(property, from: member)
    } catch let error as NotReady {
      guard fillAsAbsent(property) else { throw error }
    }
  }

  /// The value, once a key that nothing else reads shows that it is there. Until then, any key of
  /// the object may turn out to be its own.
  func unfinishedFlattened<Value: Decodable>(_ identifiers: IdentifyingKeys, from object: _Input)
    throws -> Value?
  {
    let isThere: Bool = try identifiers.keys.contains { identifier in
      let isOwn: Bool =
        !identifiers.hasOpaqueOthers && !identifiers.pathsOfOthers.contains(identifier.path)
      return try (identifier.isTag || isOwn) && ifReady { try isPresent(identifier) } == true
    }
    if isThere {
      let value: Value = try object.decode()
      if Mirror(reflecting: value).children.count == 1 { return value }
    }
    input.claimAllKeys()
    return nil
  }
}
