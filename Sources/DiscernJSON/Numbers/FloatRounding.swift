/// Rounds decimal numbers to the nearest binary float, ties to even.
///
/// One 128-bit product settles nearly every number (the method of Eisel and Lemire). One that lies
/// too near the middle between two floats is compared with that middle in exact arithmetic.
extension FloatFormat {
  /// When it is not certain, the result is `bits` or the float after it.
  typealias Estimate = (bits: UInt64, isCertain: Bool)

  /// The middle between two doubles has at most 768 digits, so later ones only break a tie.
  private static var decisiveDigits: Int { 800 }

  @inline(__always) func nonzeroFinite(_ bits: UInt64) -> UInt64? {
    bits == 0 || bits >= infinity ? nil : bits
  }

  /// Rounds `significand` × 10^`exponent`. The significand is not zero.
  @inline(__always) func estimate(_ significand: UInt64, exponent: Int) -> Estimate {
    if exponent < PowersOfTen.lowest { return (0, true) }
    if exponent > 308 { return (infinity, true) }
    let zeros: Int = significand.leadingZeroBitCount
    // Both the power and the product are rounded down: the truth is less than 2 above this.
    let product: PowersOfTen.Significand = PowersOfTen.multiply(
      significand &<< UInt64(truncatingIfNeeded: zeros), by: PowersOfTen.significand(exponent))
    let top = Int(truncatingIfNeeded: product.high &>> 63)
    var biased: Int = PowersOfTen.binaryExponent(exponent) &+ 63 &- zeros &+ top &+ bias
    var shift: Int = 62 &+ top &- fractionBits
    if biased < 1 {
      shift &+= 1 &- biased
      biased = 1
      if shift > 63 { return (0, shift > 65) }
    }
    let half: UInt64 = 1 &<< UInt64(truncatingIfNeeded: shift &- 1)
    let rest: UInt64 = product.high & (half &* 2 &- 1)
    let bits: UInt64 =
      UInt64(truncatingIfNeeded: biased &- 1) &<< UInt64(truncatingIfNeeded: fractionBits)
      &+ product.high &>> UInt64(truncatingIfNeeded: shift)
    if (rest == half && product.low == 0) || (rest == half &- 1 && product.low >= UInt64.max &- 1) {
      return (bits, false)
    }
    return (rest >= half ? bits &+ 1 : bits, true)
  }

  /// The bits nearest to the number's magnitude, or nil when it is out of range.
  @inline(never) func nearest(to number: ExactNumber) -> UInt64? {
    guard !number.digits.isEmpty else { return 0 }
    let magnitude: Int64 = number.exponent + Int64(number.digits.count)
    guard magnitude > -400, magnitude < 400 else { return nil }
    let leading: ArraySlice<UInt8> = number.digits.prefix(19)
    let significand: UInt64 = leading.reduce(0) { $0 * 10 + UInt64($1) }
    let exponent = Int(magnitude) - leading.count
    let below: Estimate = estimate(significand, exponent: exponent)
    let isCut: Bool = leading.count < number.digits.count
    if below.bits >= infinity
      || (below.isCertain && (!isCut || below == estimate(significand + 1, exponent: exponent)))
    {
      return nonzeroFinite(below.bits)
    }
    let roundsUp: Bool = isNearerToNext(number.digits, magnitude: Int(magnitude), than: below.bits)
    return nonzeroFinite(roundsUp ? below.bits + 1 : below.bits)
  }

  private func isNearerToNext(_ digits: [UInt8], magnitude: Int, than bits: UInt64) -> Bool {
    let decisive: ArraySlice<UInt8> = digits.prefix(FloatFormat.decisiveDigits)
    var value = BigNatural(0)
    for digit in decisive { value.multiply(by: 10, adding: UInt64(digit)) }
    let lower: (significand: UInt64, exponent: Int) = decompose(bits)
    var middle = BigNatural(lower.significand * 2 + 1)
    let fives: Int = magnitude - decisive.count
    let twos: Int = fives - (lower.exponent - 1)
    value.multiply(byPowerOfFive: max(fives, 0))
    middle.multiply(byPowerOfFive: max(-fives, 0))
    value.multiply(byPowerOfTwo: max(twos, 0))
    middle.multiply(byPowerOfTwo: max(-twos, 0))
    guard value == middle else { return value > middle }
    return digits.count > decisive.count || bits & 1 == 1
  }
}
