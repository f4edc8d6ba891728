/// Numbers for a fixed set of strings, found from a tape's bytes without making a string.
package final class StringTable {
  private struct Entry {
    let start: Int
    let count: Int
    let number: Int
  }

  /// Up to this many strings, comparing them all is faster than hashing.
  private static let mostSearched: Int = 32

  @exclusivity(unchecked) private var bytes: [UInt8] = []
  @exclusivity(unchecked) private var entries: [Entry] = []
  @exclusivity(unchecked) private var numbers: [String: Int] = [:]

  package init() {}

  package var isEmpty: Bool { entries.isEmpty }

  package func insert(_ string: String, number: Int) {
    guard numbers[string] == nil else { return }
    numbers[string] = number
    entries.append(Entry(start: bytes.count, count: string.utf8.count, number: number))
    bytes.append(contentsOf: string.utf8)
  }

  package subscript(string: String) -> Int? { numbers[string] }

  /// The number of the string that `node` is, if it is one of these.
  package func number(of node: JSONNode) -> Int? {
    guard node.token.isString else { return nil }
    guard node.token.kind == Token.asciiString, entries.count <= StringTable.mostSearched else {
      return node.stringValue.flatMap { numbers[$0] }
    }
    let text: ByteView = node.tape.text(at: node.position)
    return bytes.withUnsafeBufferPointer { (all: UnsafeBufferPointer<UInt8>) in
      entries.first { ByteView(all).uncheckedSlice(at: $0.start, count: $0.count) == text }?.number
    }
  }
}
