/// Sixteen bytes in a vector register, to find the first that ends a run of plain text.
struct ByteBlock {
  private typealias Lanes = SIMD16<Int8>
  private typealias Mask = SIMDMask<SIMD16<Int8>>

  private let lanes: Lanes

  /// The sixteen bytes at `start`, which must all be readable.
  @inline(__always) init(unchecked start: UnsafePointer<UInt8>) {
    lanes = UnsafeRawPointer(start).loadUnaligned(as: Lanes.self)
  }

  /// The bytes of two words, each from its lowest bits up.
  @inline(__always) init(_ first: UInt64, _ second: UInt64) {
    lanes = unsafeBitCast(SIMD2<UInt64>(first, second), to: Lanes.self)
  }

  /// Stores the bytes at `start`, where there must be room for all of them.
  @inline(__always) func uncheckedStore(at start: UnsafeMutablePointer<UInt8>) {
    UnsafeMutableRawPointer(start).storeBytes(of: lanes, as: Lanes.self)
  }

  /// The number of bytes before a quote, a backslash, a control character or a byte above ASCII.
  @inline(__always) var plainASCIICount: Int {
    // The lanes are signed, so the bytes above ASCII are below 0x20 too.
    ByteBlock.count(before: delimiters .| (lanes .< Lanes(repeating: 0x20)))
  }

  /// The number of bytes before one that is written with an escape, as `extra` also is.
  @inline(__always) func unescapedCount(escaping extra: Int8) -> Int {
    let controls: Mask = (lanes .< Lanes(repeating: 0x20)) .& (lanes .> Lanes(repeating: -1))
    return ByteBlock.count(before: delimiters .| controls .| (lanes .== Lanes(repeating: extra)))
  }

  /// The number of bytes that are one of these two.
  @inline(__always) func count(of one: Int8, or other: Int8) -> Int {
    ByteBlock.count(of: (lanes .== Lanes(repeating: one)) .| (lanes .== Lanes(repeating: other)))
  }

  /// The number of bytes that continue a character of UTF-8.
  @inline(__always) var continuationCount: Int {
    ByteBlock.count(of: lanes .< Lanes(repeating: -0x40))
  }

  @inline(__always) var isPrintableASCII: Bool {
    let halves: (UInt64, UInt64) = unsafeBitCast(
      lanes .< Lanes(repeating: 0x20), to: (UInt64, UInt64).self)
    return halves.0 | halves.1 == 0
  }

  @_transparent private var delimiters: Mask {
    (lanes .== Lanes(repeating: 0x22)) .| (lanes .== Lanes(repeating: 0x5C))
  }

  @_transparent private static func count(before stops: Mask) -> Int {
    let halves: (UInt64, UInt64) = unsafeBitCast(stops, to: (UInt64, UInt64).self)
    if halves.0 != 0 { return halves.0.trailingZeroBitCount &>> 3 }
    return halves.1 != 0 ? 8 &+ halves.1.trailingZeroBitCount &>> 3 : 16
  }

  /// Multiplying by `ones` sums the bytes of a word in its top byte.
  @_transparent private static func count(of matches: Mask) -> Int {
    let ones: UInt64 = 0x0101_0101_0101_0101
    let halves: (UInt64, UInt64) = unsafeBitCast(matches, to: (UInt64, UInt64).self)
    return Int(truncatingIfNeeded: ((halves.0 & ones &+ halves.1 & ones) &* ones) &>> 56)
  }
}
