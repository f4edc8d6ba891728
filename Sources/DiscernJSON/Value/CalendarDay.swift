import Foundation

/// A day with no time and no zone, such as a birthday. It is coded as `"2025-03-01"`.
///
/// ```swift
/// struct Person: Codable { let birthday: CalendarDay }
/// let today = CalendarDay(Date(), in: .current)
/// ```
///
/// A `Date` is an instant, so it falls on different days in different zones. This is the same day
/// everywhere. Its calendar is the Gregorian one, for the years 0 to 9999.
public struct CalendarDay: Hashable, Sendable {
  private static let years: ClosedRange<Int> = 0...9999

  /// The year.
  public let year: Int

  /// The month, from 1 to 12.
  public let month: Int

  /// The day of the month, from 1.
  public let day: Int

  /// Creates a day, or nil if the calendar has none such.
  public init?(year: Int, month: Int, day: Int) {
    guard Self.years.contains(year), (1...12).contains(month), (1...31).contains(day) else {
      return nil
    }
    (self.year, self.month, self.day) = (year, month, day)
    guard civil.exists else { return nil }
  }

  /// The day that a date falls on in a zone.
  ///
  /// A date outside the years 0 to 9999 gives the day just outside them, which does not encode.
  public init(_ date: Date, in zone: TimeZone) {
    let first = Double(ISO8601Text.years.lowerBound)
    let end = Double(ISO8601Text.years.upperBound)
    // `maximum` also takes the place of a NaN.
    let near: Double = min(.maximum(date.timeIntervalSince1970, first - 172_800), end + 172_800)
    let local: Double = near.rounded(.down) + Double(zone.offset(at: Int64(near.rounded(.down))))
    let days: Double = (min(max(local, first - 1), end) / 86_400).rounded(.down)
    let civil = CivilDate(daysSince1970: Int64(days))
    (year, month, day) = (Int(civil.year), Int(civil.month), Int(civil.day))
  }

  /// The first instant of this day in a zone: midnight, unless a change of the clocks skips that.
  public func start(in zone: TimeZone) -> Date {
    let local: Int64 = civil.daysSince1970 * 86_400
    return Date(timeIntervalSince1970: Double(local - zone.offset(atLocal: local)))
  }

  private var civil: CivilDate {
    CivilDate(year: Int64(year), month: Int64(month), day: Int64(day))
  }
}

extension CalendarDay: Comparable {
  /// Whether one day is before another.
  public static func < (one: CalendarDay, other: CalendarDay) -> Bool {
    (one.year, one.month, one.day) < (other.year, other.month, other.day)
  }
}

extension CalendarDay: LosslessStringConvertible {
  /// Reads a day such as `2025-03-01`, with no time.
  public init?(_ description: String) {
    guard case .success(let midnight) = ISO8601Text.day(from: description) else { return nil }
    self.init(midnight, in: .gmt)
  }

  /// The day as ISO 8601 spells it, such as `2025-03-01`.
  public var description: String {
    func padded(_ number: Int, to count: Int) -> String {
      let digits = String(number.magnitude)
      let zeros = String(repeating: "0", count: max(count - digits.count, 0))
      return (number < 0 ? "-" : "") + zeros + digits
    }
    return "\(padded(year, to: 4))-\(padded(month, to: 2))-\(padded(day, to: 2))"
  }
}

extension CalendarDay: CodingKeyRepresentable {
  /// The day as a key, so that a dictionary of days is an object.
  public var codingKey: any CodingKey { PathKey(description) }

  /// Reads a day from a key.
  public init?<Key: CodingKey>(codingKey: Key) {
    self.init((codingKey as? PathKey)?.wireName ?? codingKey.stringValue)
  }
}

extension CalendarDay: _DirectDecodable, _DirectEncodable {
  /// Reads a string such as `"2025-03-01"`, whatever the decoder's date strategy.
  public init(from decoder: any Decoder) throws { try self.init(_from: _Input(decoder)) }

  /// Reads a string such as `"2025-03-01"`.
  public init(_from input: _Input) throws {
    guard let known: CivilDate = input.finishedASCII.flatMap(ISO8601Text.day(in:)) else {
      try input.requireFinished()
      self = CalendarDay(try input.decodeISO8601Day(), in: .gmt)
      return
    }
    (year, month, day) = (Int(known.year), Int(known.month), Int(known.day))
  }

  /// Writes a string such as `"2025-03-01"`, whatever the encoder's date strategy.
  public func encode(to encoder: any Encoder) throws { try _Output.encode(self, to: encoder) }

  /// Writes a string such as `"2025-03-01"`.
  public func _encode(to output: _Output) throws {
    guard Self.years.contains(year) else {
      throw output.failure(ISO8601Text.outOfRangeMessage, value: self)
    }
    try description._encode(to: output)
  }

  /// Appends a string such as `"2025-03-01"`.
  public func _append(to output: _Output) throws {
    guard Self.years.contains(year) else {
      return try output.asOpenValue { try _encode(to: output) }
    }
    try output.writer?.withBuffer { (buffer: inout ByteBuffer) in
      try buffer.append(0x22)
      try buffer.append(civil)
      buffer.uncheckedAppend(0x22)
    }
  }
}
