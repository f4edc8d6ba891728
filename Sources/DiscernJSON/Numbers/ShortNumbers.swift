/// Reads the commonest numbers straight from a document. Each gives nil for all others.
extension JSONNode {
  /// The value of the commonest numbers: up to 16 digits and nothing else. They are read back from
  /// their end in whole words, which needs some bytes before them.
  @_transparent var shortNatural: Int64? {
    let token: Token = token
    let (length, end): (Int, Int) = (token.length, token.offset &+ token.length)
    guard token.kind == Token.integer, length <= 16, end >= 16,
      tape.bytes.base[token.offset] != 0x2D
    else { return nil }
    if length <= 8 {
      return Int64(truncatingIfNeeded: tape.bytes.uncheckedDigits(length, before: end))
    }
    let upper: UInt64 = tape.bytes.uncheckedDigits(length &- 8, before: end &- 8)
    return Int64(
      truncatingIfNeeded: upper &* 100_000_000 &+ tape.bytes.uncheckedDigits(8, before: end))
  }

  /// The value of the commonest fractions: up to 7 digits, a point and up to 16 more, with no exponent.
  /// They too are read in whole words.
  @_transparent var shortFraction: Double? {
    let (token, bytes): (Token, ByteView) = (token, tape.bytes)
    guard token.kind == Token.real, token.offset >= 8, token.offset &+ 9 <= bytes.count else {
      return nil
    }
    let isNegative: Bool = bytes.base[token.offset] == 0x2D
    let (first, end): (Int, Int) = (
      token.offset &+ (isNegative ? 1 : 0), token.offset &+ token.length
    )
    let whole: Int =
      ByteView.nonDigits(in: bytes.uncheckedWord(at: first)).trailingZeroBitCount &>> 3
    let places: Int = end &- first &- whole &- 1
    guard whole < 8, places <= 16, whole &+ places <= 19, bytes.base[first &+ whole] == 0x2E else {
      return nil
    }
    var significand: UInt64 = bytes.uncheckedDigits(whole, before: first &+ whole)
    let (leading, leadingEnd): (Int, Int) = places > 8 ? (places &- 8, end &- 8) : (places, end)
    // Of a number's characters, only an exponent's letter has this bit.
    var letters: UInt64 =
      bytes.uncheckedWord(at: leadingEnd &- 8) &>> UInt64(truncatingIfNeeded: 64 &- leading &* 8)
    var scale: UInt64 = PowersOfTen.integer(leading)
    significand = significand &* scale &+ bytes.uncheckedDigits(leading, before: leadingEnd)
    if places > 8 {
      letters |= bytes.uncheckedWord(at: end &- 8)
      scale &*= 100_000_000
      significand = significand &* 100_000_000 &+ bytes.uncheckedDigits(8, before: end)
    }
    guard letters & 0x4040_4040_4040_4040 == 0 else { return nil }
    let magnitude: Double
    // It asks for the number of digits, which is known long before their value.
    if whole &+ places <= 15 || significand == 0 {
      // Both are exact, so their quotient is rounded correctly.
      magnitude =
        Double(Int64(truncatingIfNeeded: significand)) / Double(Int64(truncatingIfNeeded: scale))
    } else {
      let estimate: FloatFormat.Estimate = FloatFormat.double.estimate(
        significand, exponent: 0 &- places)
      guard estimate.isCertain else { return nil }
      magnitude = Double(bitPattern: estimate.bits)
    }
    return isNegative ? -magnitude : magnitude
  }
}
