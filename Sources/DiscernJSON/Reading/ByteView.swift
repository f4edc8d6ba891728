import Foundation

#if _endian(big)
  #error("Discern reads and writes text by words, and needs a little-endian processor.")
#endif

/// Borrowed bytes. Whoever makes a view keeps them alive for as long as it is used.
///
/// The subscript checks its bounds and gives 0 past the end, which is valid nowhere in JSON, so a
/// scan needs no other test for the end. The accessors that do not check say so in their names.
@frozen @usableFromInline
package struct ByteView: BitwiseCopyable {
  @usableFromInline let base: UnsafePointer<UInt8>
  @usableFromInline package let count: Int

  @usableFromInline @_transparent init(base: UnsafePointer<UInt8>, count: Int) {
    self.base = base
    self.count = count
  }

  @_transparent package init(_ buffer: UnsafeBufferPointer<UInt8>) {
    if let base: UnsafePointer<UInt8> = buffer.baseAddress {
      self.init(base: base, count: buffer.count)
    } else {
      self.init("")
    }
  }

  @_transparent package init(_ buffer: UnsafeRawBufferPointer) {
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
  @_transparent func uncheckedWord(at index: Int) -> UInt64 {
    // The generic `loadUnaligned` is slow in a debug build, and `memcpy` costs a stack check.
    #if DEBUG
      var word: UInt64 = 0
      memcpy(&word, base + index, 8)
      return word
    #else
      return UnsafeRawPointer(base + index).loadUnaligned(as: UInt64.self)
    #endif
  }

  @_transparent private func uncheckedHalfWord(at index: Int) -> UInt32 {
    #if DEBUG
      var half: UInt32 = 0
      memcpy(&half, base + index, 4)
      return half
    #else
      return UnsafeRawPointer(base + index).loadUnaligned(as: UInt32.self)
    #endif
  }

  /// The last `length` bytes, from 1 to 7 and at most `count`, as a word padded with zeros.
  @_transparent func lastBytes(_ length: Int) -> UInt64 {
    let bits = UInt64(truncatingIfNeeded: length) &* 8
    if count >= 8 { return uncheckedWord(at: count &- 8) &>> (64 &- bits) }
    let start: Int = count &- length
    if length >= 4 {
      return UInt64(uncheckedHalfWord(at: start))
        | UInt64(uncheckedHalfWord(at: count &- 4)) &<< (bits &- 32)
    }
    return UInt64(base[start]) | UInt64(base[start &+ length &>> 1]) &<< (bits &>> 1 & 8)
      | UInt64(base[count &- 1]) &<< (bits &- 8)
  }

  /// The last `length` bytes, fewer than 16 and at most `count`, padded with zeros.
  @_transparent func lastBlock(_ length: Int) -> ByteBlock {
    if length < 8 { return ByteBlock(length > 0 ? lastBytes(length) : 0, 0) }
    // In two shifts, since 64 bits may have to go.
    let half = UInt64(truncatingIfNeeded: 16 &- length) &* 4
    return ByteBlock(
      uncheckedWord(at: count &- length), (uncheckedWord(at: count &- 8) &>> half) &>> half)
  }

  @_transparent func uncheckedSlice(at start: Int, count: Int) -> ByteView {
    ByteView(base: base + start, count: count)
  }

  package var buffer: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: base, count: count) }

  /// The bytes as UTF-8.
  @_transparent package var string: String { String(decoding: buffer, as: UTF8.self) }

  /// The bytes as a string. They must be valid UTF-8, which is not checked again where that can be said.
  @_transparent func uncheckedString(isASCII: Bool) -> String {
    #if compiler(>=6.3)
      if #available(macOS 26, iOS 26, tvOS 26, watchOS 26, visionOS 26, *) {
        let bytes: UnsafeBufferPointer<UInt8> = buffer
        return String(copying: UTF8Span(unchecked: bytes.span, isKnownASCII: isASCII))
      }
    #endif
    return string
  }

  func starts(with prefix: StaticString, at index: Int) -> Bool {
    let other = ByteView(prefix)
    return count - index >= other.count && uncheckedSlice(at: index, count: other.count) == other
  }

  /// Compares by words. The last word overlaps the one before it, so nothing outside is read.
  @_transparent package static func == (left: ByteView, right: ByteView) -> Bool {
    let count: Int = left.count
    guard count == right.count else { return false }
    if count >= 8 {
      var index = 0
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
  @_transparent package func withByteView<Result>(
    _ body: (ByteView) throws -> Result
  ) rethrows -> Result {
    if let result: Result = try utf8.withContiguousStorageIfAvailable({ try body(ByteView($0)) }) {
      return result
    }
    return try withCopiedByteView(body)
  }

  /// For a string that is bridged from Objective-C.
  @inline(never) private func withCopiedByteView<Result>(_ body: (ByteView) throws -> Result)
    rethrows -> Result
  {
    var copy: String = self
    return try copy.withUTF8 { try body(ByteView($0)) }
  }
}
