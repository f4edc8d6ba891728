/// Remembers what a key strategy makes of each key, so that it runs once and not for every object.
///
/// It holds about a thousand keys, and starts over when it is full. So the bytes that it gives are
/// valid only until the next key is converted.
struct KeyCache {
  private struct Slot: BitwiseCopyable {
    /// Where the key stands in `bytes`. Its converted form follows it.
    var start: UInt32 = 0
    var length: UInt16 = 0
    var convertedLength: UInt16 = 0
  }

  /// A longer key is converted each time.
  static var longestKey: Int { 1024 }
  private static var slotCount: Int { 4096 }
  private static var mostProbes: Int { 8 }

  private let convert: (String) -> String
  /// Empty until the first key. The first slot stands for no key.
  private var slots: TrivialStack<Slot> = TrivialStack(capacity: 1)
  private var bytes: TrivialStack<UInt8> = TrivialStack(capacity: 1)
  private var count: Int = 0

  init(_ convert: @escaping (String) -> String) { self.convert = convert }

  func destroy() {
    slots.destroy()
    bytes.destroy()
  }

  @inline(__always) private static func firstSlot(for key: ByteView) -> Int {
    var sample = UInt64(truncatingIfNeeded: key.count)
    if key.count >= 8 {
      sample &+= key.uncheckedWord(at: 0) &+ key.uncheckedWord(at: key.count &- 8) &* 31
    } else if key.count > 0 {
      sample &+= key.lastBytes(key.count) &<< 8
    }
    return Int(truncatingIfNeeded: (sample &* 0x9E37_79B9_7F4A_7C15) &>> 52) | 1
  }

  /// The slot that holds `key`.
  @inline(__always) mutating func slot(for key: ByteView) -> Int {
    let first: Int = Self.firstSlot(for: key)
    return first < slots.count && holds(key, in: first) ? first : search(key, from: first)
  }

  @inline(__always) private func holds(_ key: ByteView, in slot: Int) -> Bool {
    original(in: slot) == key && slots[slot].start != 0
  }

  @inline(__always) func original(in slot: Int) -> ByteView {
    bytes.view.uncheckedSlice(at: Int(slots[slot].start), count: Int(slots[slot].length))
  }

  @inline(__always) func converted(in slot: Int) -> ByteView {
    bytes.view.uncheckedSlice(
      at: Int(slots[slot].start) &+ Int(slots[slot].length), count: Int(slots[slot].convertedLength)
    )
  }

  /// The converted key. If that is longer than `longestKey`, it is cut so that it equals no text.
  @inline(__always) mutating func converted(_ key: ByteView) -> ByteView {
    // In two steps, since finding the slot may move the bytes.
    let slot: Int = slot(for: key)
    return converted(in: slot)
  }

  @inline(never) private mutating func search(_ key: ByteView, from first: Int) -> Int {
    if slots.count == 0 { removeAll() }
    for slot in first..<first + Self.mostProbes {
      if holds(key, in: slot) { return slot }
      if slots[slot].start == 0 { return insert(key, in: slot, orAfterEmptying: first) }
    }
    return insert(key, in: first, orAfterEmptying: first)
  }

  private mutating func insert(_ key: ByteView, in free: Int, orAfterEmptying first: Int) -> Int {
    var slot: Int = free
    if count == Self.slotCount / 4 {
      removeAll()
      slot = first
    }
    count += 1
    func append(_ text: ByteView) -> UInt16 {
      let start: Int = bytes.count
      for byte in text.buffer.prefix(Self.longestKey) { bytes.push(byte) }
      if text.count > Self.longestKey { bytes.push(0xFF) }
      return UInt16(bytes.count - start)
    }
    slots[slot] = Slot(
      start: UInt32(bytes.count), length: append(key),
      convertedLength: convert(key.string).withByteView(append))
    return slot
  }

  private mutating func removeAll() {
    (slots.count, bytes.count, count) = (0, 0, 0)
    slots.extend(to: Self.slotCount + Self.mostProbes, with: Slot())
    bytes.push(0)
  }
}
