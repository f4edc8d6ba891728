/// Remembers, for one call of a coder, that a property codes a case of an enum as its raw value.
///
/// Nothing shows whether such an enum has an `init(from:)` of its own, or a program an overload for
/// it. So the first time that a call meets a case, all of that code runs. If it gave the raw value,
/// and looked neither at the path nor at another key, the rest of the call does without it.
///
/// The type is trivial and one byte long, so a value is copied as that byte.
package final class RawValueMemo {
  private struct Entry: BitwiseCopyable {
    /// Where `texts` has the JSON of the value, which is empty for a key that is left out.
    let start: Int
    let length: Int
    let value: UInt8
    /// The last call in which the program's code has agreed.
    var call: Int = 0
  }

  /// Each is followed by 32 bytes, so that it can be copied in blocks.
  @exclusivity(unchecked) private var texts: TrivialStack<UInt8> = TrivialStack(capacity: 64)
  @exclusivity(unchecked) private var entries: TrivialStack<Entry> = TrivialStack(capacity: 4)
  private var examined: Set<UInt8> = []
  private let type: Any.Type

  /// Nil for a type that cannot be such an enum, or an optional of one.
  package init?(for type: Any.Type) {
    func isOneByte<Value>(_: Value.Type) -> Bool {
      MemoryLayout<Value>.size == 1 && _isPOD(Value.self)
    }
    self.type = type
    guard _openExistential(type, do: isOneByte) else { return nil }
  }

  deinit {
    texts.destroy()
    entries.destroy()
  }

  // MARK: - Decoding

  /// Initializes `target` with the value that a member, or its absence, is known to give.
  @inline(__always) func read(
    _ member: JSONNode?, inCall call: Int, into target: UnsafeMutableRawPointer
  ) -> Bool {
    guard let written: ByteView = Self.text(of: member) else { return false }
    var index = 0
    while index < entries.count {
      if text(of: entries[index]) == written, entries[index].call == call {
        target.storeBytes(of: entries[index].value, as: UInt8.self)
        return true
      }
      index &+= 1
    }
    return false
  }

  /// Runs `decode`, which must initialize `value` from a member of `object`, and learns from it.
  package func learn(
    from member: _Input?, of object: _Input, into value: UnsafeRawPointer,
    _ decode: () throws -> Void
  ) rethrows {
    let before: Int = object.caches.contextReads
    try decode()
    guard let session = object.value.session, session.caches.contextReads == before,
      let written: ByteView = Self.text(of: member?.node)
    else { return }
    confirm(written, forValueAt: value, inCall: session.call)
  }

  @inline(__always) private static func text(of member: JSONNode?) -> ByteView? {
    guard let member else { return ByteView("") }
    guard !member.token.isContainer else { return nil }
    let text: ByteView = member.tape.text(at: member.position)
    return member.token.isString ? text.uncheckedSlice(at: -1, count: text.count &+ 2) : text
  }

  // MARK: - Encoding

  /// The JSON that a value is known to be written as.
  @inline(__always) func text(ofValueAt value: UnsafeRawPointer, inCall call: Int) -> ByteView? {
    let byte: UInt8 = value.load(as: UInt8.self)
    var index = 0
    while index < entries.count {
      if entries[index].value == byte, entries[index].call == call {
        return text(of: entries[index])
      }
      index &+= 1
    }
    return nil
  }

  /// Runs `encode`, which writes the property `number` into the open object, and learns from it.
  package func learn(
    writing value: UnsafeRawPointer, as number: Int, in keys: KeyTable.View, to output: _Output,
    _ encode: () throws -> Void
  ) rethrows {
    guard let writer: Writer = output.writer else { return try encode() }
    let (reads, member): (Int, Int) = (writer.caches.contextReads, writer.members.count)
    try encode()
    guard writer.caches.contextReads == reads else { return }
    if writer.members.count == member {
      confirm(ByteView(""), forValueAt: value, inCall: writer.call)
    } else if writer.members.count == member + 1, writer.key(ofMember: member) == keys[number].text
    {
      confirm(writer.value(ofMember: member), forValueAt: value, inCall: writer.call)
    }
  }

  // MARK: - Entries

  @inline(__always) private func text(of entry: Entry) -> ByteView {
    texts.view.uncheckedSlice(at: entry.start, count: entry.length)
  }

  private func confirm(_ written: ByteView, forValueAt value: UnsafeRawPointer, inCall call: Int) {
    let byte: UInt8 = value.load(as: UInt8.self)
    if examined.insert(byte).inserted {
      for spelling in spellings(ofValueAt: value) {
        entries.push(Entry(start: texts.count, length: spelling.utf8.count, value: byte))
        for unit in spelling.utf8 { texts.push(unit) }
        texts.extend(to: texts.count + 32, with: 0)
      }
    }
    for index in 0..<entries.count
    where entries[index].value == byte && text(of: entries[index]) == written {
      entries[index].call = call
    }
  }

  /// What the standard library's own conformance makes of a value.
  private func spellings(ofValueAt address: UnsafeRawPointer) -> [String] {
    func load<Value>(_: Value.Type) -> Any { address.assumingMemoryBound(to: Value.self).pointee }
    let value: Any = _openExistential(type, do: load)
    if case Optional<Any>.none = value { return ["", "null"] }
    switch (value as? any RawRepresentable)?.rawValue {
    case let text as String: return ["\"\(text)\""]
    case let number as any BinaryInteger: return ["\(number)"]
    default: return []
    }
  }
}
