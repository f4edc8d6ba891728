/// Finds the shortest decimal that reads back as a given float, by Giulietti's Schubfach method.
extension FloatFormat {
  /// `digits` × 10^`exponent` for the bits of a positive, finite value. The digits may end in zeros.
  @_transparent func shortestDigits(_ bits: UInt64) -> (digits: UInt64, exponent: Int) {
    let (significand, binary): (UInt64, Int) = decompose(bits)
    if binary <= 0 && significand.trailingZeroBitCount >= 0 &- binary {
      return (significand &>> UInt64(truncatingIfNeeded: 0 &- binary), 0)
    }
    // At a power of two, the float below is half as far away as the float above.
    let hidden: UInt64 = 1 &<< UInt64(truncatingIfNeeded: fractionBits)
    let isLopsided: Bool = significand == hidden && bits > hidden
    let exponent: Int = (binary &* 1_262_611 &- (isLopsided ? 524_031 : 0)) &>> 22
    var power: PowersOfTen.Significand = PowersOfTen.significand(0 &- exponent)
    // Round the power up. Those from 10^0 to 10^55 are exact, and no other's low word is all ones.
    if exponent > 0 || exponent < -55 { power.low &+= 1 }
    let shift = UInt64(
      truncatingIfNeeded: binary &+ PowersOfTen.binaryExponent(0 &- exponent) &+ 1)

    /// Quarters of a unit in the last place, scaled to decimal. An inexact result is made odd.
    @_transparent func scaled(_ quarters: UInt64) -> UInt64 {
      let product: PowersOfTen.Significand = PowersOfTen.multiply(quarters &<< shift, by: power)
      return product.high | (product.low > 1 ? 1 : 0)
    }
    let excludesEnds: UInt64 = significand & 1
    let value: UInt64 = scaled(4 &* significand)
    let lower: UInt64 = scaled(4 &* significand &- (isLopsided ? 1 : 2)) &+ excludesEnds
    let upper: UInt64 = scaled(4 &* significand &+ 2) &- excludesEnds

    let digits: UInt64 = value &>> 2
    if digits >= 10 {
      let shorter: UInt64 = digits / 10
      let nextFits: Bool = 40 &* shorter &+ 40 <= upper
      if (lower <= 40 &* shorter) != nextFits {
        return (shorter &+ (nextFits ? 1 : 0), exponent &+ 1)
      }
    }
    let nextFits: Bool = 4 &* digits &+ 4 <= upper
    if (lower <= 4 &* digits) != nextFits { return (digits &+ (nextFits ? 1 : 0), exponent) }
    let middle: UInt64 = 4 &* digits &+ 2
    let roundsUp: Bool = value > middle || (value == middle && digits & 1 == 1)
    return (digits &+ (roundsUp ? 1 : 0), exponent)
  }
}
