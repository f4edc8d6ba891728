import Foundation

/// The bytes of a document that is being written.
///
/// Each append first reserves room for the most that it can write, whole words included, and only
/// then stores without checks.
struct ByteBuffer {
  /// Thrown when the buffer would pass its limit. The writer turns it into an `EncodingError`.
  struct Full: Error {}

  /// More than any append reserves beyond what it writes.
  private static var slack: Int { 64 }

  private(set) var base: UnsafeMutablePointer<UInt8>
  var count: Int = 0
  private var capacity: Int
  let limit: Int

  init(capacity: Int, limit: Int) throws(Full) {
    guard let memory: UnsafeMutableRawPointer = malloc(capacity) else { throw Full() }
    base = memory.bindMemory(to: UInt8.self, capacity: capacity)
    self.capacity = capacity
    self.limit = min(limit, Int.max / 2 - ByteBuffer.slack)
  }

  func destroy() { free(base) }

  /// The bytes so far. They move when more is appended.
  @inline(__always) var view: ByteView { ByteView(base: base, count: count) }

  /// Hands the bytes over. A large buffer is given away, not copied, and this one starts anew.
  mutating func takeData() throws(Full) -> Data {
    guard count <= limit else { throw Full() }
    guard count > 16_384 else { return Data(bytes: base, count: count) }
    let replacement = try ByteBuffer(capacity: 16, limit: limit)
    defer { self = replacement }
    return Data(bytesNoCopy: base, count: count, deallocator: .free)
  }

  @inline(__always) func hasRoom(for more: Int) -> Bool { more <= capacity &- count }

  @inline(__always) mutating func reserve(_ more: Int) throws(Full) {
    if _slowPath(!hasRoom(for: more)) { (base, capacity) = try grown(by: more) }
  }

  /// It does not mutate, so that a local buffer's address is never taken and it stays in registers.
  @inline(never) private func grown(by more: Int) throws(Full) -> (UnsafeMutablePointer<UInt8>, Int)
  {
    guard more - ByteBuffer.slack <= limit - count else { throw Full() }
    let larger: Int = max(count + more, min(capacity * 2, limit + ByteBuffer.slack))
    guard let memory: UnsafeMutableRawPointer = realloc(base, larger) else { throw Full() }
    return (memory.bindMemory(to: UInt8.self, capacity: larger), larger)
  }

  /// Takes over from a copy that has been appended to.
  ///
  /// It stores only what has changed, since loading a whole copy that was just written would stall.
  @inline(__always) mutating func update(from copy: ByteBuffer) {
    count = copy.count
    if _slowPath(capacity != copy.capacity) { (base, capacity) = (copy.base, copy.capacity) }
  }

  /// What an append that is not inlined has made of the buffer. It takes and gives the buffer in
  /// registers, for the same reason as `grown`.
  typealias Outcome = (base: UnsafeMutablePointer<UInt8>, count: Int, capacity: Int, fits: Bool)

  @_transparent func outcome(fits: Bool = true) -> Outcome { (base, count, capacity, fits) }

  @_transparent mutating func take(_ outcome: Outcome) throws(Full) {
    (base, count, capacity) = (outcome.base, outcome.count, outcome.capacity)
    guard outcome.fits else { throw Full() }
  }

  /// Appends a string in quotes, and leaves room for one more byte.
  @_transparent func appending(quoted text: borrowing String, escapingSlashes: Bool) -> Outcome {
    text.withByteView { appending(quoted: $0, escapingSlashes: escapingSlashes) }
  }

  @inline(never) private func appending(quoted text: ByteView, escapingSlashes: Bool) -> Outcome {
    var copy: ByteBuffer = self
    do {
      try copy.appendQuoted(text, escapingSlashes: escapingSlashes)
      return copy.outcome()
    } catch {
      return copy.outcome(fits: false)
    }
  }

  @inline(__always) mutating func uncheckedAppend(_ byte: UInt8) {
    base[count] = byte
    count &+= 1
  }

  /// Stores eight bytes, the lowest first, without counting them.
  @inline(__always) func uncheckedStore(_ word: UInt64, at offset: Int) {
    UnsafeMutableRawPointer(base + offset).storeBytes(of: word, as: UInt64.self)
  }

  /// Appends the lowest `count` bytes of a word, when there is room for all eight.
  @inline(__always) mutating func uncheckedAppend(_ word: UInt64, count added: Int) {
    uncheckedStore(word, at: count)
    count &+= added
  }

  @inline(__always) mutating func append(_ value: Bool) throws(Full) {
    try reserve(8)
    uncheckedAppend(value ? 0x6575_7274 : 0x65_736C_6166, count: value ? 4 : 5)  // true, false
  }

  @inline(__always) mutating func append(_ byte: UInt8) throws(Full) {
    try reserve(1)
    uncheckedAppend(byte)
  }

  /// Closes a gap, which must lie inside the bytes so far.
  mutating func remove(_ gap: Range<Int>) {
    (base + gap.lowerBound).update(from: base + gap.upperBound, count: count - gap.upperBound)
    count -= gap.count
  }

  /// Appends bytes that are not this buffer's own.
  @inline(__always) mutating func append(_ bytes: ByteView) throws(Full) {
    try reserve(bytes.count)
    (base + count).update(from: bytes.base, count: bytes.count)
    count &+= bytes.count
  }
}
