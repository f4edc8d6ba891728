/// Finds the members of an object on the tape by hashing: it is large, has keys that are not plain
/// ASCII, or is read through a custom key strategy.
final class KeyIndex: MemberSource {
  /// The first member of each key, and the keys in document order.
  private struct Table {
    var positions: [String: Int] = [:]
    var keys: [String] = []
  }

  private var wireTable: Table?
  private var nameTable: Table?

  func names(in object: _Input) throws -> [String] {
    object.noteUnfinishedRead()
    return try table(of: object, converts: true).keys
  }

  func checkKeys(of object: _Input) throws { _ = try table(of: object, converts: true) }

  func contains(_ name: String, in object: _Input) throws -> Bool {
    try position(of: name, isWireName: false, in: object) != nil
  }

  func member(_ name: String, isWireName: Bool, in object: _Input) throws -> _Input? {
    guard let session = object.value.session,
      let position: Int = try position(of: name, isWireName: isWireName, in: object)
    else { return nil }
    return _Input(object.readMember(at: position, in: session))
  }

  func position(of name: String, isWireName: Bool, in object: _Input) throws -> Int? {
    let position: Int? = try table(of: object, converts: !isWireName).positions[name]
    object.noteLookUp(finding: position)
    return position
  }

  private func table(of object: _Input, converts: Bool) throws -> Table {
    guard let node: JSONNode = object.node, let handle = object.value.session,
      let session: DecodingSession = object.session
    else { return Table() }
    let converts: Bool = converts && handle.keyConversion != .none
    if let table: Table = converts ? nameTable : wireTable { return table }
    if converts { handle.enter(node.position, keyType: PathKey.self) }
    var table = Table()
    table.positions.reserveCapacity(node.count)
    table.keys.reserveCapacity(node.count)
    lazy var path: [any CodingKey] = object.codingPath
    for (key, value) in node.members {
      var name: String = try object.string(ofKey: key)
      if converts { name = session.options.name(ofKey: name, under: path) }
      if let first: Int = table.positions.updateValue(value.position, forKey: name) {
        table.positions[name] = first
      } else {
        table.keys.append(name)
      }
    }
    if converts { nameTable = table } else { wireTable = table }
    return table
  }
}
