/// Finds and resolves keys that were written twice, and sorts keys, in the top object.
extension Writer {
  func hasRepeatedKey() -> Bool {
    let first: Int = top.firstMember
    let end: Int = members.count
    // Comparing pairs would be quadratic in a large object. Rewriting it finds repeats by hashing.
    guard end &- first <= 128 else { return true }
    var seen = KeyFilter()
    var index: Int = first
    while index < end {
      let key: ByteView = self.key(ofMember: index)
      let mark = KeyFilter.Mark(key)
      if seen.mayContain(mark), lastMember(withKey: key, in: first..<index) != nil { return true }
      seen.insert(mark)
      index &+= 1
    }
    return false
  }

  private struct WrittenKey: Hashable {
    let text: ByteView

    static func == (left: WrittenKey, right: WrittenKey) -> Bool { left.text == right.text }

    func hash(into hasher: inout Hasher) {
      hasher.combine(bytes: UnsafeRawBufferPointer(text.buffer))
    }
  }

  /// Keeps each key in its first place with its last value, as Foundation keeps the last.
  @inline(never) func rewriteMembers() throws {
    let first: Int = top.firstMember
    var kept: [Int] = Array(first..<members.count)
    if top.mayRepeatKeys && hasRepeatedKey() {
      var places: [WrittenKey: Int] = Dictionary(minimumCapacity: kept.count)
      kept.removeAll(keepingCapacity: true)
      for index in first..<members.count {
        let key = WrittenKey(text: self.key(ofMember: index))
        if let place: Int = places[key] {
          kept[place] = index
        } else {
          places[key] = kept.count
          kept.append(index)
        }
      }
    }
    if sortsKeys { kept.sort(by: precedes) }
    guard !kept.elementsEqual(first..<members.count) else { return }

    let start = Int(members[first].keyStart) - 1
    var text: [UInt8] = []
    text.reserveCapacity(buffer.count - start)
    for index in kept {
      if !text.isEmpty { text.append(0x2C) }
      let from = Int(members[index].keyStart) - 1
      let member: ByteView = buffer.view.uncheckedSlice(
        at: from, count: end(ofMember: index) - from)
      text.append(contentsOf: member.buffer)
    }
    buffer.count = start
    try text.withUnsafeBufferPointer { try buffer.append(ByteView($0)) }
  }

  /// Orders members by the UTF-8 of their keys.
  private func precedes(_ left: Int, _ right: Int) -> Bool {
    let one: ByteView = key(ofMember: left)
    let other: ByteView = key(ofMember: right)
    var index = 0
    while index < one.count && one[index] == other[index] && one[index] != 0x5C { index &+= 1 }
    guard one[index] == 0x5C || other[index] == 0x5C else { return one[index] < other[index] }
    return (one.unescaped() ?? "").utf8.lexicographicallyPrecedes((other.unescaped() ?? "").utf8)
  }
}
