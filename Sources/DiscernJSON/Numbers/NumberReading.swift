/// Converts text that is known to be a JSON number. Each gives nil when the type cannot hold it.
extension ByteView {
  /// The value of eight digits, the first in the lowest byte.
  @_transparent private static func value(ofDigits word: UInt64) -> UInt64 {
    let digits: UInt64 = word & 0x0F0F_0F0F_0F0F_0F0F
    let pairs: UInt64 = ((digits &* 2561) &>> 8) & 0x00FF_00FF_00FF_00FF
    let quads: UInt64 = ((pairs &* 6_553_601) &>> 16) & 0x0000_FFFF_0000_FFFF
    return (quads &* 42_949_672_960_001) &>> 32
  }

  /// Appends the digits at `index` to `value`, wrapping around if there are too many.
  @_transparent private func accumulateDigits(at index: inout Int, into value: inout UInt64) {
    while index &+ 8 <= count {
      let word: UInt64 = uncheckedWord(at: index)
      guard ByteView.nonDigits(in: word) == 0 else { break }
      value = value &* 100_000_000 &+ ByteView.value(ofDigits: word)
      index &+= 8
    }
    let rest: Int = count &- index
    if rest > 2 && rest < 8 {
      // The last digits in one step, behind leading zeros.
      let padding = UInt64(truncatingIfNeeded: 8 &- rest) &* 8
      let word: UInt64 = lastBytes(rest) &<< padding | 0x3030_3030_3030_3030 &>> (64 &- padding)
      if ByteView.nonDigits(in: word) == 0 {
        value = value &* PowersOfTen.integer(rest) &+ ByteView.value(ofDigits: word)
        index = count
        return
      }
    }
    while self[index] &- 0x30 < 10 {
      value = value &* 10 &+ UInt64(base[index] &- 0x30)
      index &+= 1
    }
  }

  /// The value of the `length` digits, from 1 to 8, before `end`, which must be at least 8.
  @_transparent func uncheckedDigits(_ length: Int, before end: Int) -> UInt64 {
    let others = UInt64(truncatingIfNeeded: 8 &- length) &* 8
    return ByteView.value(
      ofDigits: uncheckedWord(at: end &- 8) & (0xFFFF_FFFF_FFFF_FFFF &<< others))
  }

  @_transparent func integer<Integer: FixedWidthInteger>(_: Integer.Type) -> Integer? {
    let isNegative: Bool = self[0] == 0x2D
    var index: Int = isNegative ? 1 : 0
    var magnitude: UInt64 = 0
    accumulateDigits(at: &index, into: &magnitude)
    guard index == count, count <= 19 else { return ExactNumber(self).integer() }
    return isNegative
      ? Integer(exactly: 0 &- Int64(truncatingIfNeeded: magnitude)) : Integer(exactly: magnitude)
  }

  @_transparent var double: Double? {
    guard let bits: UInt64 = magnitudeBits(.double) else { return nil }
    return Double(bitPattern: self[0] == 0x2D ? bits | 0x8000_0000_0000_0000 : bits)
  }

  var float: Float? {
    guard let bits: UInt64 = magnitudeBits(.float) else { return nil }
    return Float(bitPattern: UInt32(self[0] == 0x2D ? bits | 0x8000_0000 : bits))
  }

  /// The bits of the nearest value, or nil when that is infinite, or zero for a number that is not.
  @_transparent private func magnitudeBits(_ format: FloatFormat) -> UInt64? {
    let first: Int = self[0] == 0x2D ? 1 : 0
    var index: Int = first
    var significand: UInt64 = 0
    accumulateDigits(at: &index, into: &significand)
    var digitCount: Int = significand == 0 && index == first &+ 1 ? 0 : index &- first
    var exponent = 0
    if self[index] == 0x2E {
      index &+= 1
      let fraction: Int = index
      while digitCount == 0 && self[index] == 0x30 { index &+= 1 }
      let significant: Int = index
      accumulateDigits(at: &index, into: &significand)
      exponent = fraction &- index
      digitCount &+= index &- significant
    }
    if index < count {
      guard count &- index <= 6 else { return format.nearest(to: ExactNumber(self)) }
      let sign: UInt8 = self[index &+ 1]
      index &+= sign == 0x2D || sign == 0x2B ? 2 : 1
      var written: UInt64 = 0
      accumulateDigits(at: &index, into: &written)
      exponent &+= sign == 0x2D ? 0 &- Int(written) : Int(written)
    }
    if digitCount <= 19 {
      if significand == 0 { return 0 }
      let estimate: FloatFormat.Estimate = format.estimate(significand, exponent: exponent)
      if estimate.isCertain { return format.nonzeroFinite(estimate.bits) }
    }
    return format.nearest(to: ExactNumber(self))
  }
}
