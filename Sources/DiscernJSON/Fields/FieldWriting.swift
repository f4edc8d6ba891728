/// Writes properties from where they stand in memory, so that none is copied.
extension FieldTable {
  /// Writes the properties from `first` on into the open object of Discern's writer. It gives the
  /// number of the first that it leaves to the caller, or `count`.
  package func write(
    from first: Int, of values: UnsafeRawPointer, keys: KeyTable.View, to output: __shared _Output
  ) throws -> Int {
    guard let writer: Writer = output.writer else { return first }
    return try write(from: first, of: values, keys: keys, to: writer)
  }

  /// Begins an object or goes on with one, leaves a note on it if it is being edited, and writes
  /// properties as `write` does.
  package func writeObject(
    of values: UnsafeRawPointer, with editor: ObjectEditor, note: ObjectEditor.Note
  ) throws -> Int {
    try editor.beginObject(note: note)
    return try write(from: 0, of: values, keys: keys.view(for: editor.writer), to: editor.writer)
  }

  /// Writes a new object behind the key or comma that was just written. If it gives a number below
  /// `count`, as `write` does, the object is still open.
  package func appendObject(of values: UnsafeRawPointer, to output: __shared _Output) throws -> Int
  {
    guard let writer: Writer = output.writer else { return count }
    writer.openValue()
    try writer.begin(.object)
    let next: Int = try write(from: 0, of: values, keys: keys.view(for: writer), to: writer)
    if next == count { try writer.inlinedCloseValue() }
    return next
  }

  @inline(__always) private func write(
    from first: Int, of values: UnsafeRawPointer, keys: KeyTable.View, to writer: Writer
  ) throws -> Int {
    var number: Int = first
    while number < count {
      let entry: UnsafeMutablePointer<Entry> = entries + number
      if entry.pointee.writing == .linked {
        let value: UnsafeRawPointer = values + entry.pointee.source
        let isDone: Bool = try entry.pointee.writer.lend(as: _ValueEncoder.self) { encoder in
          if entry.pointee.canBeNil, !entry.pointee.keepsNull, encoder.isNil(at: value) {
            return true
          }
          guard try writer.beginMember(number, in: keys) else { return false }
          try encoder.append(at: value, to: _Output(writer))
          return true
        }
        guard isDone else { return number }
        number &+= 1
      } else if entry.pointee.writing == .skip {
        number &+= 1
      } else {
        let next: Int = try writeScalars(from: number, of: values, keys: keys, to: writer)
        guard next != number else { return number }
        number = next
      }
    }
    return number
  }

  /// Writes a run of scalars and arrays of scalars. It calls no other code, so the writer's state can stay in registers.
  @inline(never) private func writeScalars(
    from first: Int, of values: UnsafeRawPointer, keys: KeyTable.View, to writer: Writer
  ) throws -> Int {
    writer.members.reserve(count &- first)
    var (buffer, members): (ByteBuffer, TrivialStack<Member>) = (writer.buffer, writer.members)
    let firstMember: Int = writer.top.firstMember
    let (convertsKeys, escapesSlashes): (Bool, Bool) = (
      writer.keyConversion != .none, writer.escapesSlashes
    )
    defer {
      writer.buffer.update(from: buffer)
      (writer.members.count, writer.top.count) = (members.count, members.count &- firstMember)
    }
    let (entries, count): (UnsafeMutablePointer<Entry>, Int) = (entries, count)
    var number: Int = first
    while number < count {
      defer { number &+= 1 }
      let entry: UnsafeMutablePointer<Entry> = entries + number
      let value: UnsafeRawPointer = values + entry.pointee.source
      var known: ByteView?
      if entry.pointee.writing == .primitive {
        if !entry.pointee.keepsNull, entry.pointee.primitive.isNil(at: value) { continue }
      } else if entry.pointee.writing == .scalarArray {
        guard writer.mayNest else { return number }
      } else {
        guard entry.pointee.writing == .remembered,
          entry.pointee.writer.lend(
            as: RawValueMemo.self,
            {
              known = $0.text(ofValueAt: value, inCall: writer.call)
              return known != nil
            })
        else { return number }
        if known?.count == 0 { continue }
      }
      let key: KeyTable.Entry = keys[number]
      guard key.needsNoEscape, key.isWireName || !convertsKeys else { return number }
      let start: Int = buffer.count
      try buffer.reserve(key.text.count &+ 36)
      buffer.uncheckedAppend(0x2C)
      if members.count == firstMember { buffer.count = start }
      let keyStart: Int = buffer.count &+ 1
      buffer.uncheckedAppend(padded: key.paddedMemberStart)
      var isWritten = true
      if let known {
        try buffer.append(padded: known)
      } else if entry.pointee.writing == .scalarArray {
        isWritten = try entry.pointee.element.append(
          arrayAt: value, to: &buffer, escapingSlashes: escapesSlashes)
      } else {
        isWritten = try entry.pointee.primitive.append(
          at: value, to: &buffer, escapingSlashes: escapesSlashes)
      }
      guard isWritten else {
        buffer.count = start
        return number
      }
      members.uncheckedPush(
        Member(
          keyStart: UInt32(truncatingIfNeeded: keyStart),
          keyLength: UInt32(truncatingIfNeeded: key.text.count)))
    }
    return count
  }

  /// Writes scalars from `first` on into the open array of Discern's writer. It gives the number of the
  /// first property that is nil or no scalar, or `count`.
  package func writeElements(
    from first: Int, of values: UnsafeRawPointer, to output: __shared _Output
  ) throws -> Int {
    guard let writer: Writer = output.writer else { return first }
    var (buffer, written): (ByteBuffer, Int) = (writer.buffer, writer.top.count)
    defer {
      writer.buffer.update(from: buffer)
      writer.top.count = written
    }
    var number: Int = first
    while number < count, entries[number].writing != .skip {
      let (start, value): (Int, UnsafeRawPointer) = (buffer.count, values + offset(of: number))
      if written != 0 { try buffer.append(0x2C) }
      guard
        try entries[number].primitive.append(
          at: value, to: &buffer, escapingSlashes: writer.escapesSlashes)
      else {
        buffer.count = start
        break
      }
      (number, written) = (number &+ 1, written &+ 1)
    }
    return number
  }

  /// From now on, `write` encodes a property with the encoder of its type.
  package func link(_ number: Int, to encoder: _ValueEncoder) {
    guard entries[number].writing == .stop else { return }
    entries[number].writing = encoder.scalarElement.kind == .other ? .linked : .scalarArray
    entries[number].writer = .passUnretained(encoder)
    entries[number].element = encoder.scalarElement
    entries[number].canBeNil = encoder.canBeNil
    entries[number].keepsNull = entries[number].keepsNull && encoder.writesNilAsNull
  }

  /// From now on, `write` spells the values of a property that a memo for its type knows.
  package func link(writing number: Int, to memo: RawValueMemo) {
    (entries[number].writing, entries[number].writer) = (.remembered, .passUnretained(memo))
  }
}
