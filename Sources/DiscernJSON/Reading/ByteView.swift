/// Borrowed bytes. Whoever makes a view keeps them alive for as long as it is used.
///
/// The subscript checks its bounds and gives 0 past the end, which is valid nowhere in JSON, so a
/// scan needs no other test for the end. The accessors that do not check say so in their names.
@usableFromInline
package struct ByteView {
  @usableFromInline let base: UnsafePointer<UInt8>
  @usableFromInline package let count: Int

  @inlinable @inline(__always) init(base: UnsafePointer<UInt8>, count: Int) {
    self.base = base
    self.count = count
  }

  @inline(__always) package init(_ buffer: UnsafeBufferPointer<UInt8>) {
    self.init(base: buffer.baseAddress ?? ("" as StaticString).utf8Start, count: buffer.count)
  }

  @inline(__always) package init(_ buffer: UnsafeRawBufferPointer) {
    self.init(buffer.assumingMemoryBound(to: UInt8.self))
  }

  /// The bytes of a string literal.
  @inlinable @inline(__always) package init(_ literal: StaticString) {
    self.init(base: literal.utf8Start, count: literal.utf8CodeUnitCount)
  }

  subscript(index: Int) -> UInt8 {
    @_transparent get { index < count ? base[index] : 0 }
  }

  /// Eight bytes with the first in the lowest bits. They must lie inside the view.
  @inline(__always) func uncheckedWord(at index: Int) -> UInt64 {
    UInt64(littleEndian: UnsafeRawPointer(base + index).loadUnaligned(as: UInt64.self))
  }

  @inline(__always) private func uncheckedHalfWord(at index: Int) -> UInt32 {
    UInt32(littleEndian: UnsafeRawPointer(base + index).loadUnaligned(as: UInt32.self))
  }

  /// The last `length` bytes, from 1 to 7 and at most `count`, as a word padded with zeros.
  @inline(__always) func lastBytes(_ length: Int) -> UInt64 {
    let bits: UInt64 = UInt64(truncatingIfNeeded: length) &* 8
    if count >= 8 { return uncheckedWord(at: count &- 8) &>> (64 &- bits) }
    let start: Int = count &- length
    if length >= 4 {
      return UInt64(uncheckedHalfWord(at: start))
        | UInt64(uncheckedHalfWord(at: count &- 4)) &<< (bits &- 32)
    }
    return UInt64(base[start]) | UInt64(base[start &+ length &>> 1]) &<< (bits &>> 1 & 8)
      | UInt64(base[count &- 1]) &<< (bits &- 8)
  }

  @_transparent func uncheckedSlice(at start: Int, count: Int) -> ByteView {
    ByteView(base: base + start, count: count)
  }

  package var buffer: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: base, count: count) }

  /// The bytes as UTF-8.
  @inline(__always) package var string: String { String(decoding: buffer, as: UTF8.self) }

  func starts(with prefix: StaticString, at index: Int) -> Bool {
    let other: ByteView = ByteView(prefix)
    return count - index >= other.count && uncheckedSlice(at: index, count: other.count) == other
  }

  /// Compares by words. The last word overlaps the one before it, so nothing outside is read.
  @inline(__always) package static func == (left: ByteView, right: ByteView) -> Bool {
    let count: Int = left.count
    guard count == right.count else { return false }
    if count >= 8 {
      var index: Int = 0
      while index < count &- 8 {
        if left.uncheckedWord(at: index) != right.uncheckedWord(at: index) { return false }
        index &+= 8
      }
      return left.uncheckedWord(at: count &- 8) == right.uncheckedWord(at: count &- 8)
    }
    if count >= 4 {
      return left.uncheckedHalfWord(at: 0) == right.uncheckedHalfWord(at: 0)
        && left.uncheckedHalfWord(at: count &- 4) == right.uncheckedHalfWord(at: count &- 4)
    }
    return count == 0
      || (left.base[0] == right.base[0] && left.base[count &- 1] == right.base[count &- 1]
        && left.base[count &>> 1] == right.base[count &>> 1])
  }
}

extension String {
  /// Lends the string's UTF-8 to `body`.
  @inline(__always) package func withByteView<Result>(
    _ body: (ByteView) throws -> Result
  ) rethrows -> Result {
    var copy: String = self
    return try copy.withUTF8 { try body(ByteView($0)) }
  }
}
