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
  private let bytes: TrivialStack<UInt8>
  private let entries: TrivialStack<Entry>
  private let numbers: [String: Int]

  package init(_ numbered: [(string: String, number: Int)]) {
    var bytes = TrivialStack<UInt8>(capacity: 64)
    var entries = TrivialStack<Entry>(capacity: 8)
    for (string, number) in numbered {
      entries.push(Entry(start: bytes.count, count: string.utf8.count, number: number))
      for byte in string.utf8 { bytes.push(byte) }
    }
    (self.bytes, self.entries) = (bytes, entries)
    numbers = Dictionary(numbered) { first, _ in first }
  }

  deinit {
    bytes.destroy()
    entries.destroy()
  }

  package var isEmpty: Bool { entries.count == 0 }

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
