/// A day of the proleptic Gregorian calendar, from the year 0 on.
///
/// The arithmetic counts from 1 March of the year -400, so that a leap day ends its year and no
/// dividend is negative.
struct CivilDate: Equatable {
  private static let daysBefore1970: Int64 = 865_565
  private static let daysIn400Years: Int64 = 146_097

  let year: Int64
  let month: Int64
  let day: Int64

  /// Whether the calendar has this day.
  var exists: Bool {
    guard (1...12).contains(month), day >= 1 else { return false }
    guard month == 2 else { return day <= 30 + (month + month / 8) % 2 }
    return day <= (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28)
  }

  var daysSince1970: Int64 {
    let years: Int64 = year + (month <= 2 ? 399 : 400)
    let dayOfYear: Int64 = (153 * ((month + 9) % 12) + 2) / 5 + day - 1
    return CivilDate.days(inYears: years) + dayOfYear - CivilDate.daysBefore1970
  }

  private static func days(inYears years: Int64) -> Int64 {
    years * 365 + years / 4 - years / 100 + years / 400
  }
}

extension CivilDate {
  init(daysSince1970: Int64) {
    let days = UInt64(truncatingIfNeeded: daysSince1970 &+ CivilDate.daysBefore1970)
    // In quarters of a day, a century and a year each have a whole length.
    let (centuries, rest): (UInt64, UInt64) = (4 &* days &+ 3).quotientAndRemainder(
      dividingBy: UInt64(CivilDate.daysIn400Years))
    let (years, quarters): (UInt64, UInt64) = (rest | 3).quotientAndRemainder(dividingBy: 1461)
    let dayOfYear: UInt64 = quarters / 4
    let monthsSinceMarch: UInt64 = (5 &* dayOfYear &+ 2) / 153
    day = Int64(truncatingIfNeeded: dayOfYear &- (153 &* monthsSinceMarch &+ 2) / 5 &+ 1)
    month = Int64(truncatingIfNeeded: (monthsSinceMarch &+ 2) % 12 &+ 1)
    year = Int64(truncatingIfNeeded: centuries &* 100 &+ years) &- (month <= 2 ? 399 : 400)
  }
}
