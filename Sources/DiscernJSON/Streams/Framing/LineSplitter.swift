import Foundation

/// Cuts lines that end in LF, CR LF or CR. A line is complete at the first byte of its ending.
struct LineSplitter {
  /// The number of the line being read, from 1.
  private(set) var line: Int = 1
  /// Whether the last line had an ending.
  private(set) var isLineWhole: Bool = true
  /// How many bytes at the start of the window are known to hold no LF, and no CR.
  private var freeOfLineFeed: Int = 0
  private var freeOfReturn: Int = 0
  private var followsReturn: Bool = false

  /// The next line without its ending. `limit` is for the value of a field, without its name.
  @inline(__always)
  mutating func next(in window: inout ByteWindow, limit: Int) throws(FramingError) -> ArraySlice<
    UInt8
  >? {
    if followsReturn, window.count > 0 {
      followsReturn = false
      if window[0] == 0x0A {
        window.skip(1)
        forget(1)
      }
    }
    guard window.count > 0 else { return nil }
    window.withBytes { bytes in
      freeOfLineFeed = Self.offset(of: 0x0A, in: bytes, from: freeOfLineFeed)
      freeOfReturn = Self.offset(of: 0x0D, in: bytes, from: freeOfReturn)
    }
    let length: Int = min(freeOfLineFeed, freeOfReturn)
    guard length <= limit + EventAssembler.fieldNameAllowance else {
      throw .tooLarge(limit: limit, line: line)
    }
    let ending: Int = length < window.count ? 1 : 0
    guard ending == 1 || window.isFinal else { return nil }
    let text: ArraySlice<UInt8> = window.take(length)
    isLineWhole = ending == 1
    followsReturn = freeOfReturn < freeOfLineFeed
    window.skip(ending)
    forget(length + ending)
    line += 1
    return text
  }

  private mutating func forget(_ length: Int) {
    freeOfLineFeed = max(freeOfLineFeed - length, 0)
    freeOfReturn = max(freeOfReturn - length, 0)
  }

  /// The offset of the first `byte` at or after `start`, or the count if there is none.
  private static func offset(of byte: Int32, in bytes: UnsafeRawBufferPointer, from start: Int)
    -> Int
  {
    // The search covers exactly the bytes from `start` to the end of the buffer.
    guard start < bytes.count, let base: UnsafeRawPointer = bytes.baseAddress,
      let found: UnsafeMutableRawPointer = memchr(base + start, byte, bytes.count - start)
    else { return bytes.count }
    return UnsafeRawPointer(found) - base
  }
}
