/// The objects that keyed containers are reading, from the outermost in.
///
/// A container is a struct and cannot hold its own cursor, so the cursor is here. So is the
/// container's key type, from which a path can be spelled in the model's own keys when one is needed.
struct OpenObjects {
  struct Entry: BitwiseCopyable {
    let position: Int
    var cursor: KeyCursor
    var keyType: any CodingKey.Type
  }

  private(set) var entries: TrivialStack<Entry> = TrivialStack(capacity: 8)

  func destroy() { entries.destroy() }

  mutating func removeAll() { entries.count = 0 }

  /// The cursor of the object that was entered last.
  var cursor: KeyCursor {
    @_transparent get { entries.top.cursor }
    @_transparent nonmutating _modify { yield &entries.top.cursor }
  }

  /// Makes the object at `position` the innermost, and drops those that do not contain it.
  @_transparent mutating func enter(_ position: Int, in tape: Tape, keyType: any CodingKey.Type) {
    while entries.count > 0 {
      if entries.top.position == position {
        entries.top.keyType = keyType
        return
      }
      if entries.top.position < position && position < entries.top.cursor.end { break }
      entries.count &-= 1
    }
    entries.push(
      Entry(position: position, cursor: KeyCursor(object: position, in: tape), keyType: keyType))
  }
}
