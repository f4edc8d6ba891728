/// An object in a decoder that is not Discern's. It finds wire names under any key strategy.
final class ForeignObject: MemberSource {
  private struct Skipped: Decodable {
    init(from _: any Decoder) {}
  }

  let value: ForeignValue
  let container: KeyedDecodingContainer<PathKey>
  private let claims: KeyClaims?
  /// The keys before the key strategy, read when the container first lacks a wire name.
  private var wireNames: [String: Skipped]?

  init(_ input: _Input) throws {
    guard let value: ForeignValue = input.foreign else { throw input.mismatch([String: Any].self) }
    try input.checkStack()
    self.value = value
    claims = input.claims
    container = try value.withDecoder { try $0.container(keyedBy: PathKey.self) }
  }

  func names() -> [String] { container.allKeys.map(\.stringValue) }

  func contains(_ name: String) -> Bool { container.contains(PathKey(stringValue: name)) }

  func member(_ name: String, isWireName: Bool) throws -> _Input? {
    var key = PathKey(name, isWireName: isWireName)
    if !container.contains(key) {
      guard isWireName, try hasWireName(name) else { return nil }
      claims?.claim(name)
      key = PathKey(name, knownAs: KeyCase.fromSnakeCase(name))
      guard container.contains(key), try !hasWireName(key.stringValue) else {
        return _Input(.hiddenMember(of: self, PathKey(name)))
      }
    }
    claims?.claim(key.stringValue)
    return _Input(.member(of: self, key))
  }

  private func hasWireName(_ name: String) throws -> Bool {
    let names: [String: Skipped] = try wireNames ?? value.decode([String: Skipped].self)
    wireNames = names
    return names[name] != nil
  }

  private func isClaimed(wireName: String) -> Bool {
    guard let claims else { return false }
    return claims.names.contains(wireName)
      || (!contains(wireName) && claims.names.contains(KeyCase.fromSnakeCase(wireName)))
  }

  func forEachUnclaimed(_ body: (String, _Input) throws -> Void) throws {
    var seen: Set<String> = []
    try Visitor.run {
      _ = try value.decode([String: Visitor].self)
    } visit: { (decoder: any Decoder) in
      guard let key: String = decoder.codingPath.last?.stringValue, seen.insert(key).inserted,
        !isClaimed(wireName: key)
      else { return }
      try body(key, _Input(decoder))
    }
  }

  func unclaimedCount() -> Int { names().count { claims?.names.contains($0) != true } }
}
