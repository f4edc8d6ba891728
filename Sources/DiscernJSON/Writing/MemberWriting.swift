/// Writes the keys of the top object, and finds them again.
extension Writer {
  /// Writes a key, which `appendKey` puts in quotes and follows with a colon.
  @inline(__always) private func beginMember(_ appendKey: (inout ByteBuffer) throws -> Void) throws
  {
    try withBuffer { (buffer: inout ByteBuffer) in
      if top.count != 0 { try buffer.append(0x2C) }
      let start: Int = buffer.count &+ 1
      try appendKey(&buffer)
      top.count &+= 1
      members.push(
        Member(
          keyStart: UInt32(truncatingIfNeeded: start),
          keyLength: UInt32(truncatingIfNeeded: buffer.count &- 2 &- start)))
    }
  }

  /// Writes a key as it is given.
  @inline(never) func beginMember(_ key: String) throws {
    try key.withByteView { try beginMember($0) }
  }

  @inline(__always) private func beginMember(_ key: ByteView) throws {
    try beginMember {
      try $0.appendQuoted(key, escapingSlashes: escapesSlashes)
      $0.uncheckedAppend(0x3A)
    }
  }

  /// Writes a key of a table, and tells whether the table has one there.
  @inlinable @inline(__always) func beginMember(_ index: Int, in keys: KeyTable.View) throws -> Bool
  {
    try beginShortMember(index, in: keys) || beginAnyMember(index, in: keys)
  }

  /// Does nothing unless the key is short, is written as it is, and fits. It calls nothing, and so
  /// saves no registers.
  @usableFromInline func beginShortMember(_ index: Int, in keys: KeyTable.View) -> Bool {
    let entry: KeyTable.Entry = keys[index]
    var (local, stack): (ByteBuffer, TrivialStack<Member>) = (buffer, members)
    guard entry.needsNoEscape, entry.isWireName || keyConversion == .none,
      entry.paddedMemberStart.count <= 32, local.hasRoom(for: 33), !stack.isFull
    else { return false }
    let earlier: Int = top.count
    (top.count, top.renamingSlot) = (earlier &+ 1, entry.renamingSlot)
    local.uncheckedAppend(0x2C)
    if earlier == 0 { local.count &-= 1 }
    stack.uncheckedPush(
      Member(
        keyStart: UInt32(truncatingIfNeeded: local.count &+ 1),
        keyLength: UInt32(truncatingIfNeeded: entry.text.count)))
    local.uncheckedAppend(padded: entry.paddedMemberStart)
    (buffer.count, members.count) = (local.count, stack.count)
    return true
  }

  @usableFromInline @inline(never) func beginAnyMember(_ index: Int, in keys: KeyTable.View) throws
    -> Bool
  {
    let entry: KeyTable.Entry = keys[index]
    guard entry.needsNoEscape, entry.isWireName || keyConversion == .none else {
      return try beginUnusualMember(entry)
    }
    try beginMember { try $0.append(padded: entry.paddedMemberStart) }
    top.renamingSlot = entry.renamingSlot
    return true
  }

  @inline(never) private func beginUnusualMember(_ entry: KeyTable.Entry) throws -> Bool {
    if entry.exists { try beginMember(entry.text.string, isWireName: entry.isWireName) }
    return entry.exists
  }

  /// Writes a key. Unless it is a wire name, it goes through the key strategy.
  @inline(never) func beginMember(_ name: String, isWireName: Bool) throws {
    isWireName ? try beginMember(name) : try beginMember(PathKey(stringValue: name))
  }

  /// Writes a model's key, through the key strategy.
  @inline(__always) func beginMember<Key: CodingKey>(_ key: Key) throws {
    top.keyType = Key.self
    guard _slowPath(keyConversion != .none) else { return try beginMember(key.stringValue) }
    if Key.self == PathKey.self, let name: String = (key as? PathKey)?.wireName {
      return try beginMember(name)
    }
    if try !beginMember(snakeCasing: key.stringValue) { try beginMember(converting: key) }
  }

  @inline(never) private func beginMember(snakeCasing name: String) throws -> Bool {
    guard keyConversion == .snakeCase, name.utf8.count <= KeyCache.longestKey / 4 else {
      return false
    }
    let slot: Int = name.withByteView { caches.toSnakeCase.slot(for: $0) }
    try beginMember(caches.toSnakeCase.converted(in: slot))
    top.renamingSlot = UInt16(truncatingIfNeeded: slot)
    top.mayRepeatKeys = true
    return true
  }

  @inline(never) private func beginMember(converting key: any CodingKey) throws {
    guard let owner else { return }
    try beginMember(owner.options.wireName(for: key, under: owner.codingPath))
    top.mayRepeatKeys = true
    owner.remember(key)
  }

  /// The escaped text of a key, which only ever has one spelling in one document.
  @inline(__always) func key(ofMember index: Int) -> ByteView {
    buffer.view.uncheckedSlice(
      at: Int(members[index].keyStart), count: Int(members[index].keyLength))
  }

  /// Where a member of the top object ends.
  func end(ofMember index: Int) -> Int {
    index + 1 < members.count ? Int(members[index + 1].keyStart) - 2 : buffer.count
  }

  /// The text of a finished member's value.
  func value(ofMember index: Int) -> ByteView {
    let start: Int = members[index].valueStart
    return buffer.view.uncheckedSlice(at: start, count: end(ofMember: index) - start)
  }

  @inline(__always) func lastMember(withKey key: ByteView, in range: Range<Int>) -> Int? {
    var index: Int = range.upperBound
    while index > range.lowerBound {
      index &-= 1
      if self.key(ofMember: index) == key { return index }
    }
    return nil
  }

  /// Removes the top object's members from `index` on. None may have a nested container waiting.
  func removeMembers(from index: Int) {
    guard index < members.count else { return }
    buffer.count = Int(members[index].keyStart) - (index == top.firstMember ? 1 : 2)
    members.count = index
    top.count = index - top.firstMember
    owner?.forgetMembers(from: index)
  }
}
