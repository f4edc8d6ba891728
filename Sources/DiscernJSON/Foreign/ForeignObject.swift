/// An object in a decoder that is not Discern's. It finds wire names under any key strategy.
final class ForeignObject: MemberSource {
  private struct Skipped: Decodable {
    init(from _: any Decoder) {}
  }

  let value: ForeignValue
  let container: KeyedDecodingContainer<PathKey>
  let isInJSONDecoder: Bool
  /// The keys before the key strategy, read when first needed.
  private var wireNames: [String: Skipped]?

  init(_ value: ForeignValue) throws {
    self.value = value
    isInJSONDecoder = value.isInJSONDecoder
    container = try value.withDecoder { try $0.container(keyedBy: PathKey.self) }
  }

  func names(in _: _Input) -> [String] { container.allKeys.map(\.stringValue) }

  func contains(_ name: String, in _: _Input) -> Bool { container.contains(PathKey(name)) }

  func member(_ name: String, isWireName: Bool, in object: _Input) throws -> _Input? {
    var key: PathKey? = PathKey(name, isWireName: isWireName)
    if !container.contains(PathKey(name)) {
      guard isWireName, try allWireNames()[name] != nil else { return nil }
      key = try convertedKey(for: name)
    }
    let member: _Input = input(
      key.map { .member(of: self, $0) } ?? .hiddenMember(of: self, PathKey(name)),
      named: key?.stringValue ?? name, in: object)
    if object.mode.marksKeys {
      object.marks?.noteRead(member.position, of: object.position, mode: object.mode)
    }
    return member
  }

  func forEachUnclaimed(
    in object: _Input, keeping: Bool, orPart: Bool, _ body: (String, _Input) throws -> Void
  ) throws {
    func visit(_ value: ForeignValue, wireName: String, name: String) throws {
      let member: _Input = input(value, named: name, in: object)
      if object.mode.claimsKeys, object.marks?.isUnclaimed(member.position, orPart: orPart) == false
      {
        return
      }
      if keeping && object.mode.marksKeys {
        object.marks?.noteKept(member.position, of: object.position, mode: object.mode)
      }
      try body(wireName, member)
    }
    let names: [String: Skipped] = try allWireNames()
    if names.keys.allSatisfy({ container.contains(PathKey($0)) }) {
      for name in names.keys.sorted() {
        try visit(.member(of: self, PathKey(name)), wireName: name, name: name)
      }
      return
    }
    // Only a dictionary's values show the members whose keys a strategy has changed.
    var seen: Set<String> = []
    try Visitor.run {
      _ = try value.decode([String: Visitor].self)
    } visit: { (decoder: any Decoder) in
      guard let key: String = decoder.codingPath.last?.stringValue, seen.insert(key).inserted
      else { return }
      let converted: PathKey? = container.contains(PathKey(key)) ? nil : try convertedKey(for: key)
      try visit(.decoder(decoder), wireName: key, name: converted?.stringValue ?? key)
    }
  }

  /// The key under which the container has a wire name, if `.convertFromSnakeCase` renamed it.
  private func convertedKey(for wireName: String) throws -> PathKey? {
    let key = PathKey(wireName, knownAs: KeyCase.fromSnakeCase(wireName))
    return try container.contains(key) && allWireNames()[key.stringValue] == nil ? key : nil
  }

  private func allWireNames() throws -> [String: Skipped] {
    let names: [String: Skipped] = try wireNames ?? value.decode([String: Skipped].self)
    wireNames = names
    return names
  }

  private func input(_ member: ForeignValue, named name: String, in object: _Input) -> _Input {
    let numbering: ForeignNumbering? = object.mode.marksKeys ? object.context?.numbering : nil
    return _Input(
      member, mode: object.mode.ofMembers(base: ValueMode()),
      number: numbering?.number(ofMember: name, in: object.position) ?? 0, among: numbering)
  }
}
