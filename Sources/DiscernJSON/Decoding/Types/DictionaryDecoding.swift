extension Dictionary where Key: Decodable, Value: Decodable {
  /// Reads an object, or for keys that are no coding keys, an array of keys and values in turn.
  /// If the object is shared, it takes only the keys that the others leave.
  public init(_from input: _Input) throws {
    let hasObjectKeys: Bool = Key.self == String.self || Key.self is any CodingKeyRepresentable.Type
    if !hasObjectKeys, input.kind == .object {
      throw input.mismatch(
        [Any].self,
        expected: "an array of keys and values (to read an object, make \(Key.self) conform to "
          + "CodingKeyRepresentable, or use String keys)")
    } else if let foreign: ForeignValue = input.plainForeign {
      self = try foreign.decode(Self.self)
    } else if Key.self == String.self {
      let strings: [String: Value] = try input.caches.withDecoder(of: Value.self) { decoder in
        try input.decodeDictionary { try decoder.decode($0) }
      }
      // The two types are the same one.
      self = unsafeBitCast(strings, to: Self.self)
    } else if let keyType = Key.self as? any CodingKeyRepresentable.Type {
      try self.init(from: input, keyType: keyType)
    } else {
      try input.checkStack()
      try self.init(from: InputDecoder(input.with(input.mode.ofElements)))
    }
  }

  /// As in Foundation, the key strategy applies to keys that are not strings.
  private init(from input: _Input, keyType: any CodingKeyRepresentable.Type) throws {
    var result: Self = [:]
    lazy var path: [any CodingKey] = input.codingPath
    input.enter(keyType: DictionaryKey<Key>.self)
    try input.forEachMember { _ in
      false
    } visit: { (wireName: String, member: _Input) in
      let name: String = input.session?.options.name(ofKey: wireName, under: path) ?? wireName
      guard let key = keyType.init(codingKey: DictionaryKey<Key>(stringValue: name)) as? Key else {
        let context: DecodingError.Context = DecodingCause("the key is no \(Key.self)")
          .context(at: member.codingPath)
        throw Key.self == Int.self
          ? DecodingError.typeMismatch(Int.self, context) : DecodingError.dataCorrupted(context)
      }
      guard result.index(forKey: key) == nil else { return }
      result.updateValue(try member.decode(), forKey: key)
    }
    self = result
  }
}

/// The coding key of a dictionary. As in Foundation, it is a number where it can be.
struct DictionaryKey<Key>: CodingKey {
  let stringValue: String
  var intValue: Int? { Int(stringValue) }

  init(stringValue: String) { self.stringValue = stringValue }
  init(intValue: Int) { stringValue = String(intValue) }
}

extension _Input {
  /// Reads an object as a dictionary. A member for which `read` gives nil is left out.
  package func decodeDictionary<Value>(_ read: (_Input) throws -> Value?) throws -> [String: Value]
  {
    var result: [String: Value] = Dictionary(minimumCapacity: min(node?.count ?? 0, 4096))
    var leftOut: Set<String> = []
    enter(keyType: DictionaryKey<String>.self)
    try forEachMember {
      result.index(forKey: $0) != nil || leftOut.contains($0)
    } visit: {
      (key: String, member: _Input) in
      guard let value: Value = try read(member) else {
        leftOut.insert(key)
        return
      }
      result.updateValue(value, forKey: key)
    }
    return result
  }

  fileprivate func enter(keyType: any CodingKey.Type) {
    if node?.kind == .object { value.session?.enter(position, keyType: keyType) }
  }

  /// Visits the members that nobody has claimed, with the repairs and drops that the mode allows.
  /// `holds` tells which keys were visited before, so that the first of two equal keys wins.
  fileprivate func forEachMember(
    holds: (String) -> Bool, visit body: (String, _Input) throws -> Void
  ) throws {
    var object: ObjectReader
    do {
      object = try ObjectReader(self)
    } catch {
      guard repairEmptyArrayAsDictionary() else { throw error }
      return
    }
    var dropped: Set<String> = []
    func visit(_ key: String, _ member: _Input) throws {
      guard !holds(key), !dropped.contains(key) else { return }
      let member: _Input = member.with(mode.ofElements)
      guard mode.dropsElements else { return try body(key, member) }
      if try member.droppingIfBad({ try body(key, $0) }) == nil { dropped.insert(key) }
    }
    guard let node, !mode.claimsKeys else {
      return try object.forEachUnclaimed(visit)
    }
    for (key, member) in node.members {
      try visit(string(ofKey: key), keepMember(member, mode: mode))
    }
  }
}
