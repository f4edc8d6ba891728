/// Writes ISO 8601 for the years 0 to 9999.
extension ByteBuffer {
  /// Appends `2025-03-01`, and leaves room for a time behind it.
  @inline(__always) mutating func append(_ day: CivilDate) throws(Full) {
    try reserve(48)
    let digits: UInt64 = Self.text(ofEightDigits: day.year &* 10_000 &+ day.month &* 100 &+ day.day)
    uncheckedAppend(digits, count: 4)
    uncheckedAppend(0x2D | (digits &>> 32) &<< 8, count: 3)
    uncheckedAppend(0x2D | (digits &>> 48) &<< 8, count: 3)
  }

  /// Appends `2025-03-01T10:00:00.5`, with no zone, for a count of seconds since 1970.
  @inline(__always) mutating func append(
    local seconds: Int64, fraction: ISO8601Text.Fraction, isLeapSecond: Bool = false
  ) throws(Full) {
    let sinceYearZero = UInt64(truncatingIfNeeded: seconds &- ISO8601Text.firstSecond)
    let time = Int64(truncatingIfNeeded: sinceYearZero % 86_400)
    try append(CivilDate(daysSince1970: (seconds &- time) / 86_400))
    let second: Int64 = isLeapSecond ? 60 : time % 60
    let digits: UInt64 = Self.text(
      ofEightDigits: (time / 3600) &* 1_000_000 &+ (time / 60 % 60) &* 10_000 &+ second &* 100)
    uncheckedAppend(0x54 | digits &<< 8, count: 3)
    uncheckedAppend(0x3A | (digits &>> 16) &<< 8, count: 3)
    uncheckedAppend(0x3A | (digits &>> 32) &<< 8, count: 3)
    guard fraction.digits > 0 else { return }
    uncheckedAppend(0x2E)
    if fraction.digits == 9 { uncheckedAppend(0x30 &+ UInt8(fraction.value / 100_000_000)) }
    let count: Int = min(fraction.digits, 8)
    uncheckedAppend(
      Self.text(ofEightDigits: fraction.value % 100_000_000) &>> UInt64(64 - 8 * count),
      count: count)
  }
}
