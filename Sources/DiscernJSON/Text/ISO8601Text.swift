import Foundation

/// Reads and writes ISO 8601 dates in the proleptic Gregorian calendar, for the years 0 to 9999.
package struct ISO8601Text {
  package enum Problem: String, Error {
    case malformed = "expected an ISO 8601 date"
    case impossible = "expected an ISO 8601 date, but no such day or time exists"
    case trailingText = "expected an ISO 8601 date with nothing after it"
    case noZone =
      "expected an ISO 8601 date with a time zone, such as Z or +01:00 (or set the decoder's assumedTimeZone)"
    case notDay = "expected an ISO 8601 day with no time, such as 2025-03-01"
  }

  /// The fraction of a second, as a number of up to nine digits.
  typealias Fraction = (value: Int64, digits: Int)

  /// The calendar of Foundation's ISO 8601 style is Julian before 15 October 1582.
  static let gregorianStart: Date = Date(timeIntervalSince1970: -12_219_292_800)

  static let outOfRangeMessage: String =
    "ISO 8601 has no spelling for a date outside the years 0 to 9999"

  private let text: ByteView
  private var index: Int = 0

  /// Reads a date, a time and a zone. A date alone is midnight UTC, and a time with no zone is in
  /// `zone`.
  package static func date(from text: String, assuming zone: TimeZone? = nil) -> Result<
    Date, Problem
  > {
    text.withByteView { date(from: $0, assuming: zone) }
  }

  static func date(from text: ByteView, assuming zone: TimeZone? = nil) -> Result<Date, Problem> {
    var reader = ISO8601Text(text: text)
    do throws(Problem) {
      return .success(try reader.readDate(assuming: zone))
    } catch {
      return .failure(error)
    }
  }

  /// The day that a text is, and nothing else.
  static func day(in text: ByteView) -> CivilDate? {
    var reader = ISO8601Text(text: text)
    // The caller reads the text again for the reason.
    return text.count == 10 ? try? reader.readDay() : nil
  }

  /// Reads a day as midnight UTC. A time is refused, since writing the day back would lose it.
  static func day(from text: String) -> Result<Date, Problem> {
    text.utf8.count == "2025-03-01".utf8.count ? date(from: text) : .failure(.notDay)
  }

  @inline(__always) private mutating func readDay() throws(Problem) -> CivilDate {
    let year: Int64 = try number(digits: 4)
    let month: Int64 = try number(digits: 2, after: "-")
    let day = CivilDate(year: year, month: month, day: try number(digits: 2, after: "-"))
    guard day.exists else { throw .impossible }
    return day
  }

  @inline(__always) private mutating func readDate(assuming zone: TimeZone?) throws(Problem) -> Date
  {
    let days: Int64 = try readDay().daysSince1970
    if index == text.count { return Date(timeIntervalSince1970: Double(days * 86_400)) }
    guard skip("T") || skip("t") || skip(" ") else { throw .malformed }
    let hour: Int64 = try number(digits: 2)
    let minute: Int64 = try number(digits: 2, after: ":")
    var second: Int64 = 0
    var fraction: Fraction = (0, 0)
    if skip(":") {
      second = try number(digits: 2)
      if skip(".") || skip(",") { fraction = try readFraction() }
    }
    // A leap second, which `Date` cannot hold, becomes the second after it.
    guard hour < 24, minute < 60, second <= 60 else { throw .impossible }
    let local: Int64 = days * 86_400 + hour * 3600 + minute * 60 + second
    let offset: Int64 = try readOffset(assuming: zone, at: local)
    guard index == text.count else { throw .trailingText }
    return ISO8601Text.date(seconds: local - offset, fraction: fraction)
  }

  private mutating func readFraction() throws(Problem) -> Fraction {
    let end: Int = text.skipDigits(from: index)
    let digits: Int = min(end - index, 9)
    guard digits > 0 else { throw .malformed }
    defer { index = end }
    return (try number(digits: digits), digits)
  }

  private mutating func readOffset(assuming zone: TimeZone?, at local: Int64) throws(Problem)
    -> Int64
  {
    if skip("Z") || skip("z") { return 0 }
    if index == text.count {
      guard let zone else { throw .noZone }
      return zone.offset(atLocal: local)
    }
    let isBehind: Bool = skip("-")
    guard isBehind || skip("+") else { throw .malformed }
    let hours: Int64 = try number(digits: 2)
    let minutes: Int64 = skip(":") || text[index] &- 0x30 < 10 ? try number(digits: 2) : 0
    guard hours < 24, minutes < 60 else { throw .impossible }
    return (hours * 3600 + minutes * 60) * (isBehind ? -1 : 1)
  }

  @inline(__always) private mutating func skip(_ character: Unicode.Scalar) -> Bool {
    guard text[index] == UInt8(ascii: character) else { return false }
    index += 1
    return true
  }

  @inline(__always) private mutating func number(
    digits: Int, after separator: Unicode.Scalar? = nil
  ) throws(Problem)
    -> Int64
  {
    if let separator, !skip(separator) { throw .malformed }
    var value: Int64 = 0
    for _ in 0..<digits {
      guard text[index] &- 0x30 < 10 else { throw .malformed }
      value = value &* 10 &+ Int64(text[index] &- 0x30)
      index &+= 1
    }
    return value
  }

  private static func scale(_ digits: Int) -> Double {
    (0..<digits).reduce(1) { power, _ in power * 10 }
  }

  /// Up to microseconds, the result equals the date of the same Unix time. More digits need the
  /// finer steps that `Date` has around its own epoch.
  private static func date(seconds: Int64, fraction: Fraction) -> Date {
    let part = Double(fraction.value) / scale(fraction.digits)
    if fraction.digits <= 6 { return Date(timeIntervalSince1970: Double(seconds) + part) }
    return Date(timeIntervalSinceReferenceDate: Double(seconds - 978_307_200) + part)
  }

  /// The first second of the year 0 and of the year 10000, since 1970.
  static var years: Range<Int64> { firstSecond..<253_402_300_800 }
  static var firstSecond: Int64 { -62_167_219_200 }
  private static let largestOffset: Int64 = 23 * 3600 + 59 * 60

  /// The seconds since 1970, and the shortest fraction that reads back as the same date.
  @inline(__always) static func instant(of date: Date, withFraction: Bool = true)
    -> (seconds: Int64, fraction: Fraction)?
  {
    let interval: Double = date.timeIntervalSinceReferenceDate
    guard interval.magnitude < 1e12 else { return nil }
    let whole: Double = interval.rounded(.down)
    let seconds = Int64(whole) + 978_307_200
    var fraction: Fraction = (0, 0)
    while withFraction && whole != interval && fraction.digits < 9
      && self.date(seconds: seconds, fraction: fraction) != date
    {
      let units: Double = scale(fraction.digits + 1)
      fraction = (
        Int64(min(((interval - whole) * units).rounded(), units - 1)), fraction.digits + 1
      )
    }
    return (seconds, fraction)
  }

  /// The date in UTC. Whatever can be read has a text, so a date just outside the years 0 to 9999 is
  /// given in a zone where it is inside them. Beyond that it is nil.
  package static func text(of date: Date, withFraction: Bool = true) -> String? {
    guard let (seconds, fraction) = instant(of: date, withFraction: withFraction) else {
      return nil
    }
    if years.contains(seconds) { return text(local: seconds, fraction: fraction, zone: "Z") }
    guard withFraction else { return nil }
    // The largest date of .NET, which `Date` rounds up to the year 10000.
    if seconds == years.upperBound && fraction.value == 0 { return "9999-12-31T23:59:59.9999999Z" }
    let isLate: Bool = seconds > 0
    let excess: Int64 = isLate ? seconds - years.upperBound + 1 : years.lowerBound - seconds
    let offset: Int64 = min((excess + 3599) / 3600 * 3600, largestOffset)
    let zone = String(format: "%02d:%02d", Int(offset / 3600), Int(offset / 60 % 60))
    if excess <= offset {
      return text(
        local: isLate ? seconds - offset : seconds + offset, fraction: fraction,
        zone: (isLate ? "-" : "+") + zone)
    }
    // The latest of all is a leap second, which may be rounded up as well.
    guard isLate, excess == offset + 1 || (excess == offset + 2 && fraction.value == 0) else {
      return nil
    }
    let last: Fraction = excess == offset + 1 ? fraction : (9_999_999, 7)
    return text(local: years.upperBound - 1, fraction: last, isLeapSecond: true, zone: "-" + zone)
  }

  /// Nil if there is no memory for it.
  private static func text(
    local seconds: Int64, fraction: Fraction, isLeapSecond: Bool = false, zone: String
  ) -> String? {
    do {
      var buffer = try ByteBuffer(capacity: 64, limit: 64)
      defer { buffer.destroy() }
      try buffer.append(local: seconds, fraction: fraction, isLeapSecond: isLeapSecond)
      try zone.withByteView { try buffer.append($0) }
      return buffer.view.string
    } catch {
      return nil
    }
  }
}

extension TimeZone {
  /// The seconds ahead of UTC at an instant, given in seconds since 1970.
  func offset(at seconds: Int64) -> Int64 {
    Int64(secondsFromGMT(for: Date(timeIntervalSince1970: Double(seconds))))
  }

  /// The same for a time on this zone's clocks. Around a change of the clocks, a repeated time is
  /// its first, and a skipped one moves forward.
  func offset(atLocal local: Int64) -> Int64 {
    let before: Int64 = offset(at: local - 86_400)
    let after: Int64 = offset(at: local + 86_400)
    return offset(at: local - before) != before && offset(at: local - after) == after
      ? after : before
  }
}
