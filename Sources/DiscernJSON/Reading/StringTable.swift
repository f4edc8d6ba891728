/// Numbers for a fixed set of strings, found from a tape's bytes without making a string.
package final class StringTable {
  private struct Entry: BitwiseCopyable {
    let start: Int
    let count: Int
    let number: Int
  }

  /// Up to this many strings, comparing them all is faster than hashing.
  private static var mostSearched: Int { 32 }

  // Arrays would be retained for each search.
  @exclusivity(unchecked) private var bytes: TrivialStack<UInt8> = TrivialStack(capacity: 64)
  @exclusivity(unchecked) private var entries: TrivialStack<Entry> = TrivialStack(capacity: 8)
  @exclusivity(unchecked) private var numbers: [String: Int] = [:]

  package init() {}

  deinit {
    bytes.destroy()
    entries.destroy()
  }

  package var isEmpty: Bool { entries.count == 0 }

  package func insert(_ string: String, number: Int) {
    guard numbers[string] == nil else { return }
    numbers[string] = number
    entries.push(Entry(start: bytes.count, count: string.utf8.count, number: number))
    for byte in string.utf8 { bytes.push(byte) }
  }

  package subscript(string: String) -> Int? { numbers[string] }

  /// The number of the string that `node` is, if it is one of these.
  package func number(of node: JSONNode) -> Int? {
    guard node.token.isString else { return nil }
    guard node.token.kind == Token.asciiString, entries.count <= StringTable.mostSearched else {
      return node.stringValue.flatMap { numbers[$0] }
    }
    let text: ByteView = node.tape.text(at: node.position)
    var index = 0
    while index < entries.count {
      let entry: Entry = entries[index]
      if bytes.view.uncheckedSlice(at: entry.start, count: entry.count) == text {
        return entry.number
      }
      index &+= 1
    }
    return nil
  }
}
