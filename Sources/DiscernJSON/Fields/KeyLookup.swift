/// Finds the number of a key from its bytes, in the same time whatever the order of the keys.
///
/// Objects of one kind mostly list their keys in one order. So the key that followed a key last time is
/// tried first, and then a hash table.
///
/// It refers to the bytes of a `KeyTable`, which must outlive it, and is valid until `destroy()`.
struct KeyLookup {
  /// The length and the first and last eight bytes of a key, which are all of a short one.
  private struct Digest: BitwiseCopyable {
    var head: UInt64 = 0
    var tail: UInt64 = 0
    var length: Int = -1

    init() {}

    @inline(__always) init(_ key: ByteView) {
      length = key.count
      head = length >= 8 ? key.uncheckedWord(at: 0) : length == 0 ? 0 : key.lastBytes(length)
      tail = length >= 8 ? key.uncheckedWord(at: length &- 8) : head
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

  private struct Guess: BitwiseCopyable {
    let key: ByteView
    let number: Int
  }

  /// Open addressing. At most a quarter are in use, so that probing ends, and mostly at once.
  private let buckets: TrivialStack<Bucket>
  private let shift: UInt64
  /// The first key of an object, and then for each number, the key that comes after it.
  private let guesses: TrivialStack<Guess>
  private let keys: KeyTable.View
  /// Whether any of the keys is exact.
  let hasWireNames: Bool

  init(_ keys: KeyTable.View, count: Int, numbers: [Int]) {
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
    // A key with a quote in it is not looked up, so this one matches none.
    var guesses = TrivialStack<Guess>(capacity: count + 1)
    guesses.extend(to: count + 1, with: Guess(key: ByteView("\""), number: 0))
    (self.buckets, self.guesses, self.keys) = (buckets, guesses, keys)
    hasWireNames = numbers.contains { keys[$0].isWireName }
  }

  func destroy() {
    buckets.destroy()
    guesses.destroy()
  }

  /// The number of a key that has no escapes.
  @inline(__always) func number(of key: ByteView) -> Int? {
    let digest = Digest(key)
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

  /// The same for a key that comes after the key of `previous`, or after none if that is -1.
  @_transparent func number(of key: ByteView, after previous: Int) -> Int? {
    let guess: Guess = guesses[previous &+ 1]
    if _fastPath(guess.key == key) { return guess.number }
    guard let found: Int = number(of: key) else { return nil }
    guesses[previous &+ 1] = Guess(key: keys[found].text, number: found)
    return found
  }
}
