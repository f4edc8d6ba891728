/// Lets several writers fill the object that Discern's writer has open, and changes what they wrote.
///
/// The writer then no longer looks for keys that one of them repeats of another. Members and notes
/// are known by their index.
@frozen @usableFromInline
package struct ObjectEditor {
  /// Something that a writer of the object tells the others. It is undone with that writer's members.
  package struct Note: BitwiseCopyable {
    /// It must outlive the note: see `retain`.
    package let subject: Unmanaged<AnyObject>
    package let kind: UInt8
    package let number: Int32

    @inline(__always) package init(subject: Unmanaged<AnyObject>, kind: UInt8, number: Int32) {
      self.subject = subject
      self.kind = kind
      self.number = number
    }
  }

  @usableFromInline let writer: Writer

  @inlinable init(_ writer: Writer) { self.writer = writer }

  /// Whether the object is being edited.
  @inline(__always) package var isActive: Bool { writer.top.isEdited }
  @inline(__always) package var memberCount: Int { writer.members.count }
  @inline(__always) package var noteCount: Int { writer.notes?.count ?? 0 }

  /// Begins the object or goes on with it. It gives where its next member and note will be, and
  /// whether editing starts with this call, which must then be matched by `end`.
  package func begin() throws -> (member: Int, note: Int, isFirst: Bool) {
    try writer.begin(.object)
    if writer.notes == nil { writer.notes = TrivialStack(capacity: 16) }
    defer { writer.top.isEdited = true }
    return (memberCount, noteCount, !isActive)
  }

  /// Begins the object or goes on with it, with a note if it is being edited.
  @inline(__always) package func beginObject(note: Note) throws {
    if isActive && !writer.stack.isLow {
      writer.notes?.push(note)
    } else {
      try writer.begin(.object)
    }
  }

  /// A table's keys as this writer writes them fastest.
  package func view(of keys: KeyTable) -> KeyTable.View { keys.view(for: writer) }

  /// Writes a member whose key is the first of `keys`, and whose value is the text of one of `values`.
  /// It writes nothing and gives false if there is no such text, or if it needs an escape.
  @inline(__always) package func appendMember(
    _ keys: KeyTable.View, value index: Int, in values: KeyTable.View
  )
    throws -> Bool
  {
    let value: KeyTable.Entry = values[index]
    guard value.needsNoEscape, try writer.beginMember(0, in: keys) else { return false }
    try writer.buffer.append(padded: value.paddedMemberStart)
    writer.buffer.count &-= 1  // The colon.
    return true
  }

  /// Begins an object of its own with such a member, and gives the place of its first note for `end`.
  /// It gives nil and does nothing if the place is shared, or the member needs more than that.
  package func begin(with keys: KeyTable.View, value index: Int, in values: KeyTable.View) throws
    -> Int?
  {
    guard writer.top.shape == .empty, writer.keyConversion != .custom, values[index].needsNoEscape
    else { return nil }
    try writer.begin(.object)
    writer.top.isEdited = true
    _ = try appendMember(keys, value: index, in: values)
    return noteCount
  }

  package func end(removingNotesFrom first: Int) {
    writer.top.isEdited = false
    if noteCount != first { writer.notes?.count = first }
  }

  package func addIfActive(_ note: Note) { if isActive { writer.notes?.push(note) } }

  @inline(__always) package func note(at index: Int) -> Note? { writer.notes?[index] }

  /// Whether a note from `first` on has one of the bits of `kinds` in its kind.
  package func hasNote(ofKinds kinds: UInt8, from first: Int) -> Bool {
    guard let notes: TrivialStack<Note> = writer.notes else { return false }
    var index: Int = first
    while index < notes.count && notes[index].kind & kinds == 0 { index &+= 1 }
    return index < notes.count
  }

  /// Keeps a note's subject alive until the note's place is taken by another such subject.
  package func retain(_ subject: AnyObject) { writer.owner?.noteSubjects[noteCount] = subject }

  /// Whether one of the members from `later` on may have the key of one from `first` up to `later`.
  /// If it is only there with the same value, it is removed and does not count.
  package func hasConflict(from later: Int, withMembersFrom first: Int) throws -> Bool {
    // Comparing pairs would be quadratic in a large object.
    guard later &- first <= 128 else { return later < memberCount }
    var seen = KeyFilter()
    for index in first..<later { seen.insert(KeyFilter.Mark(writer.key(ofMember: index))) }
    var index: Int = later
    while index < memberCount {
      let key: ByteView = writer.key(ofMember: index)
      guard seen.mayContain(KeyFilter.Mark(key)),
        let earlier: Int = writer.lastMember(withKey: key, in: first..<later)
      else {
        index &+= 1
        continue
      }
      try finishMembers(from: first)
      guard writer.value(ofMember: earlier) == writer.value(ofMember: index),
        writer.lastMember(withKey: writer.key(ofMember: index), in: later..<index) == nil
      else { return true }
      remove(index)
    }
    return false
  }

  /// The members from `first` on, which are then removed if `removing` is set.
  package func members(from first: Int, removing: Bool) throws -> [(
    key: String, value: EncodedValue
  )] {
    try finishMembers(from: first)
    defer { if removing { writer.removeMembers(from: first) } }
    return (first..<memberCount).map {
      (writer.key(ofMember: $0).unescaped() ?? "", EncodedValue(writer.value(ofMember: $0)))
    }
  }

  /// Whether a member from `first` on has this key.
  package func contains(_ key: String, from first: Int) -> Bool {
    key.withByteView { (text: ByteView) in
      (first..<memberCount).contains {
        let written: ByteView = writer.key(ofMember: $0)
        return written == text || (written.buffer.contains(0x5C) && written.unescaped() == key)
      }
    }
  }

  /// Puts the nested containers of the members from `first` on in their places.
  private func finishMembers(from first: Int) throws {
    guard writer.top.hasDeferred, first < memberCount else { return }
    try writer.owner?.placeDeferred(from: Int(writer.members[first].keyStart))
  }

  /// Removes a member that is not the first.
  private func remove(_ index: Int) {
    let gap: Range<Int> = Int(writer.members[index].keyStart) - 2..<writer.end(ofMember: index)
    writer.buffer.remove(gap)
    for next in index + 1..<memberCount {
      writer.members[next - 1] = writer.members[next]
      writer.members[next - 1].keyStart -= UInt32(gap.count)
    }
    writer.members.count -= 1
    writer.top.count -= 1
    writer.owner?.forgetMembers(from: index)
  }
}

/// Builds objects and arrays in Discern's writer one level at a time.
extension ObjectEditor {
  /// The number of members or elements of the innermost open value.
  package var childCount: Int { writer.top.count }

  /// Opens the value of a new member, or with no key, of a new element.
  package func openChild(forKey key: String?, isWireName: Bool = true, shape: ValueShape) throws {
    if let key {
      try writer.beginMember(key, isWireName: isWireName)
    } else {
      try writer.beginElement()
    }
    writer.openValue()
    if shape != .empty { try writer.begin(shape) }
  }

  /// Closes the innermost open value. If it is an empty member, `keepingEmpty` says whether it stays.
  package func closeChild(keepingEmpty: Bool) throws {
    let isEmpty: Bool = writer.top.shape != .scalar && writer.top.count == 0
    try writer.closeValue()
    if isEmpty && !keepingEmpty && writer.top.shape == .object {
      writer.removeMembers(from: memberCount - 1)
    }
  }
}

extension _Output {
  /// The editor of this place, or nil in another encoder.
  @inlinable package var editor: ObjectEditor? { writer.map { ObjectEditor($0) } }
}
