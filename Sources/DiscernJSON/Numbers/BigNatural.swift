/// A natural number of any size, with just what exact float conversion needs.
struct BigNatural: Comparable {
  /// The least significant first, and no zero at the end.
  private var limbs: [UInt64]

  init(_ value: UInt64) { limbs = value == 0 ? [] : [value] }

  mutating func multiply(by factor: UInt64, adding addend: UInt64 = 0) {
    var carry: UInt64 = addend
    var index = 0
    while index < limbs.count {
      let product: (high: UInt64, low: UInt64) = limbs[index].multipliedFullWidth(by: factor)
      let (sum, overflow): (UInt64, Bool) = product.low.addingReportingOverflow(carry)
      limbs[index] = sum
      carry = product.high &+ (overflow ? 1 : 0)
      index += 1
    }
    if carry != 0 { limbs.append(carry) }
  }

  /// Divides, rounding down.
  mutating func divide(by divisor: UInt64) {
    var remainder: UInt64 = 0
    var index: Int = limbs.count
    while index > 0 {
      index -= 1
      (limbs[index], remainder) = divisor.dividingFullWidth((remainder, limbs[index]))
    }
    if limbs.last == 0 { limbs.removeLast() }
  }

  mutating func multiply(byPowerOfFive exponent: Int) {
    for _ in 0..<exponent / 27 { multiply(by: 7_450_580_596_923_828_125) }
    for _ in 0..<exponent % 27 { multiply(by: 5) }
  }

  mutating func multiply(byPowerOfTwo exponent: Int) {
    guard !limbs.isEmpty else { return }
    multiply(by: 1 << UInt64(exponent % 64))
    limbs.insert(contentsOf: repeatElement(0, count: exponent / 64), at: 0)
  }

  /// The 128 bits from the highest set one down.
  var leadingBits: (high: UInt64, low: UInt64) {
    func limb(fromTop offset: Int) -> UInt64 {
      offset < limbs.count ? limbs[limbs.count - 1 - offset] : 0
    }
    let shift: Int = limb(fromTop: 0).leadingZeroBitCount
    return (
      limb(fromTop: 0) << shift | limb(fromTop: 1) >> (64 - shift),
      limb(fromTop: 1) << shift | limb(fromTop: 2) >> (64 - shift)
    )
  }

  static func < (left: BigNatural, right: BigNatural) -> Bool {
    guard left.limbs.count == right.limbs.count else { return left.limbs.count < right.limbs.count }
    return left.limbs.reversed().lexicographicallyPrecedes(right.limbs.reversed())
  }
}
