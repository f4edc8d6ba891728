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

  @_transparent private var delimiters: Mask {
    (lanes .== Lanes(repeating: 0x22)) .| (lanes .== Lanes(repeating: 0x5C))
  }

  @_transparent private static func count(before stops: Mask) -> Int {
    let halves: (UInt64, UInt64) = unsafeBitCast(stops, to: (UInt64, UInt64).self)
    if halves.0 != 0 { return halves.0.trailingZeroBitCount &>> 3 }
    return halves.1 != 0 ? 8 &+ halves.1.trailingZeroBitCount &>> 3 : 16
  }
}
