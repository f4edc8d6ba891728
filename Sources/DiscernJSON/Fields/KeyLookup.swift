/// Finds the number of a key from its bytes, in the same time whatever the order of the keys.
///
/// It refers to the bytes of a `KeyTable`, which must outlive it, and is valid until `destroy()`.
struct KeyLookup {
  /// The length and the first and last eight bytes of a key, which are all of a short one.
  private struct Digest: BitwiseCopyable {
    var head: UInt64 = 0
    var tail: UInt64 = 0
    var length: Int = -1

    init() {}

    /// Eight bytes from the start of `key` must be readable, even if it is shorter.
    @inline(__always) init(padded key: ByteView) {
      length = key.count
      let mask: UInt64 = length >= 8 ? .max : ~(.max &<< UInt64(truncatingIfNeeded: length &* 8))
      head = key.uncheckedWord(at: 0) & mask
      tail = key.uncheckedWord(at: max(length &- 8, 0)) & mask
    }

    @inline(__always) init(_ key: ByteView) {
      guard key.count < 8 else {
        self.init(padded: key)
        return
      }
      self.init()
      length = key.count
      head = length == 0 ? 0 : key.lastBytes(length)
      tail = head
    }

    @inline(__always) var hash: UInt64 {
      (head &+ (tail &<< 23 | tail &>> 41) &+ UInt64(truncatingIfNeeded: length))
        &* 0x9E37_79B9_7F4A_7C15
    }
  }

  private struct Bucket: BitwiseCopyable {
    var digest: Digest = Digest()
    var number: Int = 0
  }

  /// Open addressing. At most a quarter are in use, so that probing ends, and mostly at once.
  private let buckets: TrivialStack<Bucket>
  private let shift: UInt64
  private let keys: KeyTable.View
  /// Whether any of the keys is exact.
  let hasWireNames: Bool

  init(_ keys: KeyTable.View, numbers: [Int]) {
    let bits: Int = Int.bitWidth - max(numbers.count * 4 - 1, 1).leadingZeroBitCount
    var buckets = TrivialStack<Bucket>(capacity: 1 << bits)
    buckets.extend(to: 1 << bits, with: Bucket())
    shift = UInt64(64 - bits)
    for number in numbers {
      let digest = Digest(keys[number].text)
      var index = Int(truncatingIfNeeded: digest.hash >> shift)
      while buckets[index].digest.length >= 0 { index = (index + 1) & (buckets.count - 1) }
      buckets[index] = Bucket(digest: digest, number: number)
    }
    (self.buckets, self.keys) = (buckets, keys)
    hasWireNames = numbers.contains { keys[$0].isWireName }
  }

  func destroy() { buckets.destroy() }

  /// The number of a key that has no escapes.
  @inline(__always) func number(of key: ByteView) -> Int? { number(of: key, Digest(key)) }

  /// The same for the key of a token.
  @inline(__always) func number(of token: Token, in bytes: ByteView) -> Int? {
    let key: ByteView = bytes.uncheckedSlice(at: token.offset, count: token.length)
    return number(
      of: key, _fastPath(token.offset &+ 8 <= bytes.count) ? Digest(padded: key) : Digest(key))
  }

  @inline(__always) private func number(of key: ByteView, _ digest: Digest) -> Int? {
    var index = Int(truncatingIfNeeded: digest.hash &>> shift)
    while true {
      let known: Digest = buckets[index].digest
      if known.length == digest.length, known.head == digest.head, known.tail == digest.tail,
        digest.length <= 16 || keys[buckets[index].number].text == key
      {
        return buckets[index].number
      }
      if known.length < 0 { return nil }
      index = (index &+ 1) & (buckets.count &- 1)
    }
  }
}
