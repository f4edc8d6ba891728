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
    let days: Int64 = daysSince1970 + CivilDate.daysBefore1970
    var years: Int64 = days * 400 / CivilDate.daysIn400Years + 1
    while CivilDate.days(inYears: years) > days { years -= 1 }
    let dayOfYear: Int64 = days - CivilDate.days(inYears: years)
    let monthsSinceMarch: Int64 = (5 * dayOfYear + 2) / 153
    day = dayOfYear - (153 * monthsSinceMarch + 2) / 5 + 1
    month = (monthsSinceMarch + 2) % 12 + 1
    year = years - (month <= 2 ? 399 : 400)
  }
}
