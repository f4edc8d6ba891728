/// An object on the tape whose keys are needed as strings: it is large, has keys that are not
/// plain ASCII, is read through a key strategy, or is shared between readers.
final class TapeObject: MemberSource {
  /// The first member of each key, and the keys in document order.
  private struct Table {
    var positions: [String: Int] = [:]
    var keys: [String] = []
  }

  private let input: _Input
  private var wireTable: Table?
  private var nameTable: Table?

  init(_ input: _Input) { self.input = input }

  func names() throws -> [String] { try table(ofWireNames: false).keys }

  func contains(_ name: String) throws -> Bool {
    try table(ofWireNames: false).positions[name] != nil
  }

  func member(_ name: String, isWireName: Bool) throws -> _Input? {
    guard let state = input.value.state, let position: Int = try position(of: name, isWireName)
    else { return nil }
    input.claims?.claim(JSONNode(tape: state.pointee.tape, position: position - 1).spelling)
    return child(at: position)
  }

  func forEachUnclaimed(_ body: (String, _Input) throws -> Void) throws {
    let table: Table = try table(ofWireNames: true)
    for key in table.keys where input.claims?.names.contains(key) != true {
      if let position: Int = table.positions[key] { try body(key, child(at: position)) }
    }
  }

  func unclaimedCount() throws -> Int {
    guard let node: JSONNode = input.node else { return 0 }
    var unclaimed: Set<String> = []
    for (key, _) in node.members {
      let name: String = key.spelling
      if input.claims?.names.contains(name) != true { unclaimed.insert(name) }
    }
    return unclaimed.count
  }

  private func child(at position: Int) -> _Input {
    let mode: ValueMode = input.value.state?.pointee.defaultMode ?? ValueMode()
    return _Input(TapeValue(state: input.value.state, position: position, mode: mode))
  }

  private func position(of name: String, _ isWireName: Bool) throws -> Int? {
    guard let node: JSONNode = input.node,
      isWireName || input.value.state?.pointee.convertsKeys == false,
      KeyCursor.suits(object: node.position, in: node.tape)
    else { return try table(ofWireNames: isWireName).positions[name] }
    let position: Int = name.withByteView {
      KeyCursor(object: node.position, in: node.tape).peek($0, in: node.tape)
    }
    return position == 0 ? nil : position
  }

  private func table(ofWireNames: Bool) throws -> Table {
    guard let node: JSONNode = input.node, let session: DecodingSession = input.session else {
      return Table()
    }
    let converts: Bool = !ofWireNames && input.value.state?.pointee.convertsKeys == true
    if let table: Table = converts ? nameTable : wireTable { return table }
    if converts { node.tape.set(Tape.convertedKeysFlag, at: node.position) }
    var table = Table()
    table.positions.reserveCapacity(node.count)
    table.keys.reserveCapacity(node.count)
    lazy var path: [any CodingKey] = input.codingPath
    for (key, value) in node.members {
      var name: String = try input.string(ofKey: key)
      if converts { name = session.name(ofKey: name, under: path) }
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

extension _Input {
  /// The text of one of this object's keys.
  @inline(__always) func string(ofKey key: JSONNode) throws -> String {
    guard let name: String = key.stringValue else {
      throw DecodingCause(DecodingCause.loneSurrogate, offset: key.offset).error(at: codingPath)
    }
    return name
  }
}
