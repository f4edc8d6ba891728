/// The keys of one type, prepared once so that reading and writing them needs no strings.
///
/// A table belongs to the thread that made it.
@usableFromInline
package final class KeyTable {
  /// A key, and whether it is exact or goes through the coder's key strategy.
  package typealias Key = (name: String, isWireName: Bool)

  struct Entry: BitwiseCopyable {
    /// The key. In memory it stands in `"key":`, with at least 32 more bytes behind that.
    fileprivate(set) var text: ByteView = ByteView("")
    /// False for a place in the table that has no key.
    fileprivate(set) var exists: Bool = false
    fileprivate(set) var isWireName: Bool = false
    fileprivate(set) var needsNoEscape: Bool = false
    /// Where `ThreadCaches.toSnakeCase` has the name that this key was made from, or 0.
    fileprivate(set) var renamingSlot: UInt16 = 0

    /// The key in quotes with its colon, which may be read in whole blocks.
    @_transparent var paddedMemberStart: ByteView {
      text.uncheckedSlice(at: -1, count: text.count &+ 3)
    }
  }

  /// The table as coders use it. It is not reference counted, and is valid while its table is.
  @usableFromInline
  package struct View {
    fileprivate let entries: UnsafeMutablePointer<Entry>
    /// Whether a key strategy applies to any of the keys.
    let hasNames: Bool

    /// The entry at `index`, which must be one of the table's.
    subscript(index: Int) -> Entry {
      @_transparent get { entries[index] }
    }
  }

  package let view: View
  private let bytes: TrivialStack<UInt8>
  private let keys: [Key?]

  /// The keys as `.convertToSnakeCase` writes them, unless that makes two of them equal.
  private(set) lazy var snakeCased: KeyTable? = makeSnakeCased()

  package init(_ keys: [Key?]) {
    var bytes = TrivialStack<UInt8>(capacity: 64)
    for case let key? in keys { for byte in "\"\(key.name)\":".utf8 { bytes.push(byte) } }
    bytes.extend(to: bytes.count + 32, with: 0)
    view = View(
      entries: .allocate(capacity: keys.count), hasNames: keys.contains { $0?.isWireName == false })
    view.entries.initialize(repeating: Entry(), count: keys.count)
    var start = 1
    for case (let index, (let name, let isWireName)?) in keys.enumerated() {
      let text: ByteView = bytes.view.uncheckedSlice(at: start, count: name.utf8.count)
      view.entries[index] = Entry(
        text: text, exists: true, isWireName: isWireName,
        needsNoEscape: !name.utf8.contains { $0 < 0x20 || #""\/"#.utf8.contains($0) })
      start += name.utf8.count + 3
    }
    self.bytes = bytes
    self.keys = keys
  }

  /// The keys as a writer writes them fastest.
  @inline(__always) func view(for writer: Writer) -> View {
    _slowPath(writer.keyConversion == .snakeCase) && view.hasNames ? snakeCased?.view ?? view : view
  }

  deinit {
    view.entries.deallocate()
    bytes.destroy()
  }

  private func makeSnakeCased() -> KeyTable? {
    let names: [String?] = keys.map { key in
      key.map { $0.isWireName ? $0.name : KeyCase.toSnakeCase($0.name) }
    }
    let existing: [String] = names.compactMap { $0 }
    guard Set(existing).count == existing.count else { return nil }
    let table = KeyTable(names.map { name in name.map { ($0, true) } })
    for case (let index, (let name, false)?) in keys.enumerated() {
      table.view.entries[index].renamingSlot = UInt16(
        name.withByteView { ThreadCaches.current.toSnakeCase.slot(for: $0) })
    }
    return table
  }
}
