extension ByteBuffer {
  @_transparent private static var zeros: UInt64 { 0x3030_3030_3030_3030 }

  /// The eight digits of a value below 10^8 as values from 0 to 9, the first in the lowest byte.
  @_transparent private static func digits(of value: UInt64) -> UInt64 {
    let upper: UInt64 = (value &* 109_951_163) &>> 40
    let quads: UInt64 = upper | (value &- upper &* 10_000) &<< 32
    let hundreds: UInt64 = ((quads &* 10_486) &>> 20) & 0x0000_007F_0000_007F
    let pairs: UInt64 = hundreds | (quads &- hundreds &* 100) &<< 16
    let tens: UInt64 = ((pairs &* 103) &>> 10) & 0x000F_000F_000F_000F
    return tens | (pairs &- tens &* 10) &<< 8
  }

  /// A value from 0 to below 10^8 in ASCII, with leading zeros and the first digit in the lowest byte.
  @inline(__always) static func text(ofEightDigits value: Int64) -> UInt64 {
    digits(of: UInt64(truncatingIfNeeded: value)) | zeros
  }

  /// Writes at most 20 digits, and stores up to 7 bytes behind them.
  @_transparent private mutating func uncheckedAppendDigits(_ value: UInt64) {
    if value < 100_000_000 { return uncheckedAppendLeadingDigits(value) }
    let upper: UInt64 = value / 100_000_000
    let top: UInt64 = upper / 100_000_000
    uncheckedAppendLeadingDigits(top != 0 ? top : upper)
    if top != 0 { uncheckedAppendEightDigits(upper &- top &* 100_000_000) }
    uncheckedAppendEightDigits(value &- upper &* 100_000_000)
  }

  /// The length comes from comparisons, so that the next write need not wait for the digits.
  @_transparent private mutating func uncheckedAppendLeadingDigits(_ value: UInt64) {
    @_transparent func reaches(_ power: UInt64) -> UInt64 { value >= power ? 1 : 0 }
    let (digits, length): (UInt64, UInt64)
    if value < 100 {
      let tens: UInt64 = (value &* 103) &>> 10
      (digits, length) = ((tens | (value &- tens &* 10) &<< 8) &<< 48, 1 &+ reaches(10))
    } else {
      let high: UInt64 = reaches(100_000) &+ reaches(1_000_000) &+ reaches(10_000_000)
      (digits, length) = (Self.digits(of: value), 3 &+ reaches(1000) &+ reaches(10_000) &+ high)
    }
    uncheckedStore((digits | ByteBuffer.zeros) &>> (64 &- length &* 8), at: count)
    count &+= Int(truncatingIfNeeded: length)
  }

  @_transparent private mutating func uncheckedAppendEightDigits(_ value: UInt64) {
    uncheckedStore(ByteBuffer.digits(of: value) | ByteBuffer.zeros, at: count)
    count &+= 8
  }

  @_transparent mutating func append(magnitude: UInt64, isNegative: Bool) throws(Full) {
    try reserve(32)
    if isNegative { uncheckedAppend(0x2D) }
    uncheckedAppendDigits(magnitude)
  }

  /// Appends the shortest text that reads back as a finite float, laid out as Foundation does.
  @_transparent mutating func append(
    magnitudeBits bits: UInt64, isNegative: Bool, format: FloatFormat
  ) throws(Full) {
    try reserve(48)
    if isNegative { uncheckedAppend(0x2D) }
    guard bits != 0 else { return uncheckedAppend(0x30) }
    var (digits, exponent): (UInt64, Int) = format.shortestDigits(bits)
    if digits % 100_000_000 == 0 {
      (digits, exponent) = (digits / 100_000_000, exponent &+ 8)
      if digits % 10_000 == 0 { (digits, exponent) = (digits / 10_000, exponent &+ 4) }
    }
    // The digits go one byte to the right, which leaves room to move the first ones before a point.
    let start: Int = count
    count &+= 1
    uncheckedAppendDigits(digits)
    let point: Int = count &- start &- 1 &+ exponent
    while base[count &- 1] == 0x30 { count &-= 1 }
    if point < -3 || bits > format.lastConsecutiveInteger {
      placePoint(at: 1, from: start)
      uncheckedAppend(UInt8(ascii: "e"))
      uncheckedAppend(point > 0 ? 0x2B : 0x2D)
      let power = UInt64(truncatingIfNeeded: (point &- 1).magnitude)
      if power < 10 { uncheckedAppend(0x30) }
      uncheckedAppendDigits(power)
    } else if point > 0 {
      while count &- start <= point { uncheckedAppend(0x30) }
      placePoint(at: point, from: start)
    } else {
      let length: Int = count &- start &- 1
      (base + start + 2 - point).update(from: base + start + 1, count: length)
      (base + start).update(repeating: 0x30, count: 2 &- point)
      base[start &+ 1] = 0x2E
      count = start &+ 2 &- point &+ length
    }
  }

  /// Moves `whole` digits into the gap at `start`, and puts a point behind them if more follow.
  @_transparent private mutating func placePoint(at whole: Int, from start: Int) {
    var index: Int = start
    var carried: UInt8 = 0x2E
    // From right to left through a register, so that the compiler makes no call to `memmove`.
    index &+= whole
    while index >= start {
      swap(&carried, &base[index])
      index &-= 1
    }
    if count == start &+ whole &+ 1 { count &-= 1 }
  }
}

extension FloatFormat {
  /// The bits of 2^53 for a double. Above it, numbers are written with an exponent.
  @inline(__always) fileprivate var lastConsecutiveInteger: UInt64 {
    UInt64(truncatingIfNeeded: bias &+ fractionBits &+ 1)
      &<< UInt64(truncatingIfNeeded: fractionBits)
  }
}
