extension Dictionary where Key: Decodable, Value: Decodable {
  /// Reads an object, or for keys that are no coding keys, an array of keys and values in turn.
  /// If the object is shared, it takes only the keys that the others leave.
  public init(_from input: _Input) throws {
    let hasObjectKeys: Bool = Key.self == String.self || Key.self is any CodingKeyRepresentable.Type
    if input.isPlaceholder {
      self.init()
    } else if !hasObjectKeys, input.kind == .object {
      throw input.mismatch(
        [Any].self,
        expected: "an array of keys and values (to read an object, make \(Key.self) conform to "
          + "CodingKeyRepresentable, or use String keys)")
    } else if Key.self != String.self, Key.self is any _ScalarKey.Type {
      try self.init(scalarKeysFrom: input)
    } else if let foreign: ForeignValue = input.plainForeign {
      self = try foreign.decode(Self.self)
    } else if input.mode.claimsKeys, Self.self == [String: JSONValue].self {
      // The two types are the same one.
      self = unsafeBitCast(try input.leftovers().object ?? [:], to: Self.self)
    } else if Key.self == String.self {
      let strings: [String: Value] = try input.caches.withDecoder(of: Value.self) { decoder in
        try input.decodeDictionary { try decoder.decode($0) }
      }
      // The two types are the same one.
      self = unsafeBitCast(strings, to: Self.self)
    } else if let keyType = Key.self as? any CodingKeyRepresentable.Type {
      try self.init(from: input, keyType: keyType)
    } else if input.isUnfinished {
      try self.init(pairsFrom: input)
    } else {
      try input.checkStack()
      try self.init(from: InputDecoder(input.with(input.mode.ofElements)))
    }
    if !hasObjectKeys, !input.isUnfinished, let node: JSONNode = input.node, node.count / 2 > count
    {
      try input.settleRepeatedKey()
    }
  }

  /// A key that adopts `CodingKeyRepresentable` still reads the array that it was stored in before.
  private init(scalarKeysFrom input: _Input) throws {
    if let keyType = Key.self as? any CodingKeyRepresentable.Type, input.kind != .array {
      try self.init(from: input, keyType: keyType)
    } else {
      try self.init(pairsFrom: input)
    }
  }

  private init(pairsFrom input: _Input) throws {
    try input.checkStack()
    try input.requireFinishedIfDroppable()
    self.init()
    var pairs: any UnkeyedDecodingContainer = try InputDecoder(input.with(input.mode.ofElements))
      .unkeyedContainer()
    while !pairs.isAtEnd {
      let key: Key = try pairs.decode(Key.self)
      if pairs.isAtEnd, input.isUnfinished { break }
      updateValue(try pairs.decode(Value.self), forKey: key)
    }
  }

  /// As in Foundation, the key strategy applies to keys that are not strings.
  private init(from input: _Input, keyType: any CodingKeyRepresentable.Type) throws {
    var result: Self = [:]
    let hasScalarKeys: Bool = Key.self is any _ScalarKey.Type
    var wireNames: Set<String> = []
    lazy var path: [any CodingKey] = input.codingPath
    input.enter(keyType: DictionaryKey<Key>.self)
    try input.forEachMember {
      !wireNames.insert($0).inserted
    } visit: { (wireName: String, member: _Input) in
      let name: String = input.session?.options.name(ofKey: wireName, under: path) ?? wireName
      guard
        let key = keyType.init(codingKey: PathKey(wireName, knownAs: name, intValue: Int(name)))
          as? Key
      else {
        let context: DecodingError.Context = DecodingCause("the key is no \(Key.self)")
          .context(at: member.codingPath)
        throw Key.self == Int.self
          ? DecodingError.typeMismatch(Int.self, context) : DecodingError.dataCorrupted(context)
      }
      // Two spellings, such as "1" and "01", may be one key.
      guard result.index(forKey: key) == nil else { return try member.settleRepeatedKey() }
      if hasScalarKeys, (key as? any _ScalarKey)?._isUnknown == true {
        member.report(.unknownTag, "unknown tag \(wireName.quotedForMessage()) for \(Key.self)")
      }
      result.updateValue(try member.decode(), forKey: key)
    }
    self = result
  }
}

/// A dictionary's key that is one of some known scalars, or else an unknown one. For generated code.
public protocol _ScalarKey {
  /// Whether the value stands for a scalar that the type does not know.
  var _isUnknown: Bool { get }

  /// Whether it has not even kept that scalar, and so cannot be written.
  var _isLost: Bool { get }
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
    var object = try ObjectReader(self)
    let failures: Int = failureCount
    var dropped: Set<String> = []
    noteUnfinishedRead()
    func visit(_ key: String, _ member: _Input) throws {
      guard !holds(key), !dropped.contains(key) else { return }
      if try !self.visit(member.with(mode.ofElements), with: { try body(key, $0) }) {
        dropped.insert(key)
      }
    }
    if let node, !mode.claimsKeys {
      for (key, member) in node.members {
        try visit(string(ofKey: key), keepMember(member, mode: mode))
      }
    } else {
      try object.forEachUnclaimed(visit)
    }
    try throwIfFailed(since: failures)
    if mode.dividesKeys { claimUnclaimedKeys() }
  }
}
