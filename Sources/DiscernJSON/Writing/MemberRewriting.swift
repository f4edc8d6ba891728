/// Finds and resolves keys that were written twice, and sorts keys, in the top object.
extension Writer {
  func hasRepeatedKey() -> Bool {
    let first: Int = state.pointee.frames.top.firstMember
    let end: Int = state.pointee.members.count
    // Comparing pairs would be quadratic in a large object. Rewriting it finds repeats by hashing.
    guard end &- first <= 128 else { return true }
    var seen = KeyFilter()
    var index: Int = first
    while index < end {
      let key: ByteView = state.pointee.key(ofMember: index)
      let mark = KeyFilter.Mark(key)
      if seen.mayContain(mark), lastMember(withKey: key, in: first..<index) != nil { return true }
      seen.insert(mark)
      index &+= 1
    }
    return false
  }

  @inline(__always) func lastMember(withKey key: ByteView, in range: Range<Int>) -> Int? {
    var index: Int = range.upperBound
    while index > range.lowerBound {
      index &-= 1
      if state.pointee.key(ofMember: index) == key { return index }
    }
    return nil
  }

  /// The escaped text of a key, which only ever has one spelling in one document.
  struct WrittenKey: Hashable {
    let text: ByteView

    static func == (left: WrittenKey, right: WrittenKey) -> Bool { left.text == right.text }

    func hash(into hasher: inout Hasher) {
      hasher.combine(bytes: UnsafeRawBufferPointer(text.buffer))
    }
  }

  /// Keeps each key in its first place with its last value, as Foundation keeps the last.
  @inline(never) func rewriteMembers() throws {
    let first: Int = state.pointee.frames.top.firstMember
    var kept: [Int] = Array(first..<state.pointee.members.count)
    if state.pointee.frames.top.mayRepeatKeys && hasRepeatedKey() {
      var places: [WrittenKey: Int] = Dictionary(minimumCapacity: kept.count)
      kept.removeAll(keepingCapacity: true)
      for index in first..<state.pointee.members.count {
        let key = WrittenKey(text: state.pointee.key(ofMember: index))
        if let place: Int = places[key] {
          kept[place] = index
        } else {
          places[key] = kept.count
          kept.append(index)
        }
      }
    }
    if state.pointee.sortsKeys { kept.sort(by: precedes) }
    guard !kept.elementsEqual(first..<state.pointee.members.count) else { return }

    let start = Int(state.pointee.members[first].keyStart) - 1
    var text: [UInt8] = []
    text.reserveCapacity(state.pointee.buffer.count - start)
    for index in kept {
      if !text.isEmpty { text.append(0x2C) }
      let from = Int(state.pointee.members[index].keyStart) - 1
      let member: ByteView = state.pointee.buffer.view.uncheckedSlice(
        at: from, count: state.pointee.end(ofMember: index) - from)
      text.append(contentsOf: member.buffer)
    }
    state.pointee.buffer.count = start
    try text.withUnsafeBufferPointer { try state.pointee.buffer.append(ByteView($0)) }
  }

  /// Orders members by the UTF-8 of their keys.
  private func precedes(_ left: Int, _ right: Int) -> Bool {
    let one: ByteView = state.pointee.key(ofMember: left)
    let other: ByteView = state.pointee.key(ofMember: right)
    var index = 0
    while index < one.count && one[index] == other[index] && one[index] != 0x5C { index &+= 1 }
    guard one[index] == 0x5C || other[index] == 0x5C else { return one[index] < other[index] }
    return (one.unescaped() ?? "").utf8.lexicographicallyPrecedes((other.unescaped() ?? "").utf8)
  }
}
