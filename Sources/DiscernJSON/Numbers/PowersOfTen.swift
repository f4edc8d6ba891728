/// The leading 128 bits of the powers of ten, rounded down. Float reading and writing share them.
enum PowersOfTen {
  typealias Significand = (high: UInt64, low: UInt64)

  @_transparent static var lowest: Int { -342 }
  @_transparent static var highest: Int { 324 }

  /// Computed on first use and never changed or freed, so any thread may read it.
  private nonisolated(unsafe) static let table: UnsafePointer<Significand> = {
    let table: UnsafeMutablePointer<Significand> = .allocate(capacity: highest - lowest + 1)
    var power = BigNatural(1)
    for exponent in 0...highest {
      (table + exponent - lowest).initialize(to: power.leadingBits)
      power.multiply(by: 5)
    }
    // 5^342 is below 2^795, so every quotient keeps more than 128 bits.
    var reciprocal = BigNatural(1)
    reciprocal.multiply(byPowerOfTwo: 960)
    for exponent in 1...(-lowest) {
      reciprocal.divide(by: 5)
      (table - exponent - lowest).initialize(to: reciprocal.leadingBits)
    }
    return UnsafePointer(table)
  }()

  /// The significand of 10^`exponent`, which must be in `lowest...highest`.
  @inline(__always) static func significand(_ exponent: Int) -> Significand {
    table[exponent &- lowest]
  }

  /// 10^`exponent`, which must be from 0 to 15.
  @_transparent static func integer(_ exponent: Int) -> UInt64 {
    let small: UInt64 =
      0x03E8_0064_000A_0001 &>> UInt64(truncatingIfNeeded: exponent &* 16) & 0xFFFF
    return small &* (exponent & 4 != 0 ? 10_000 : 1) &* (exponent & 8 != 0 ? 100_000_000 : 1)
  }

  /// The logarithm of 10^`exponent` to base two, rounded down.
  @inline(__always) static func binaryExponent(_ exponent: Int) -> Int {
    (exponent &* 1_741_647) &>> 19
  }

  /// The top 128 bits of `factor` times a significand.
  @inline(__always) static func multiply(_ factor: UInt64, by power: Significand) -> Significand {
    let upper: Significand = factor.multipliedFullWidth(by: power.high)
    let lower: Significand = factor.multipliedFullWidth(by: power.low)
    let (low, carry): (UInt64, Bool) = upper.low.addingReportingOverflow(lower.high)
    return (upper.high &+ (carry ? 1 : 0), low)
  }
}

/// The layout of a binary floating-point type.
struct FloatFormat {
  let fractionBits: Int
  let bias: Int

  @_transparent static var double: FloatFormat { FloatFormat(fractionBits: 52, bias: 1023) }
  @_transparent static var float: FloatFormat { FloatFormat(fractionBits: 23, bias: 127) }

  @inline(__always) var infinity: UInt64 {
    UInt64(truncatingIfNeeded: 2 &* bias &+ 1) &<< UInt64(truncatingIfNeeded: fractionBits)
  }

  /// Splits the bits of a positive, finite value into `significand` × 2^`exponent`.
  @inline(__always) func decompose(_ bits: UInt64) -> (significand: UInt64, exponent: Int) {
    let hidden: UInt64 = 1 &<< UInt64(truncatingIfNeeded: fractionBits)
    let biased = Int(truncatingIfNeeded: bits &>> UInt64(truncatingIfNeeded: fractionBits))
    if biased == 0 { return (bits, 1 &- bias &- fractionBits) }
    return (bits & (hidden &- 1) | hidden, biased &- bias &- fractionBits)
  }
}
