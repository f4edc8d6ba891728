import DiscernModels
import DiscernTestSupport
import Testing

@Suite struct DayTests {
  private struct Task: Codable, Equatable { @ISO8601Day var due: Date? }
  private struct Holidays: Codable, Equatable { @Lossy @ISO8601Day var days: [Date] }

  @Test(
    arguments: Coders.allCases,
    [("2025-03-01", 1_740_787_200.0), ("1969-12-31", -86_400), ("0000-01-01", -62_167_219_200)])
  func aDayIsMidnightUTC(coders: Coders, day: (text: String, seconds: Double)) throws {
    let json = #"{"due":"\#(day.text)"}"#
    #expect(try coders.decode(Task.self, json).due?.timeIntervalSince1970 == day.seconds)
    #expect(try coders.encode(Task(due: Date(timeIntervalSince1970: day.seconds))) == json)
  }

  @Test func anyOtherDateIsItsDayInTheCurrentZone() throws {
    let before = NSTimeZone.default
    defer { NSTimeZone.default = before }
    let midnightUTC = Date(timeIntervalSince1970: 1_740_787_200)
    for offset in [3600, -8 * 3600, 14 * 3600] {
      NSTimeZone.default = try #require(TimeZone(secondsFromGMT: offset))
      let midnight = midnightUTC - Double(offset)
      for coders in Coders.allCases {
        for date in [midnight, midnight + 86_399.5, midnightUTC] {
          #expect(try coders.encode(Task(due: date)) == #"{"due":"2025-03-01"}"#)
        }
      }
    }
  }

  @Test(
    arguments: Coders.allCases,
    [#""2025-03-01T10:00:00Z""#, #""2025-02-30""#, #""2025-3-1""#, #""2025/03/01""#, "20250301"])
  func anythingElseIsAnError(coders: Coders, bad: String) throws {
    #expect(coders.failure(Task.self, #"{"due":\#(bad)}"#)?.path == "$.due")
    let (value, issues) = try coders.report(Holidays.self, #"{"days":[\#(bad),"1970-01-01"]}"#)
    #expect(value.days == [Date(timeIntervalSince1970: 0)] && issues.map(\.path) == ["$.days[0]"])
  }

  @Test(arguments: Coders.allCases, [253_402_300_800, -1e12, .infinity, Double.nan])
  func aDateOutsideTheYearsIsNotWritten(coders: Coders, seconds: Double) {
    #expect(throws: EncodingError.self) {
      try coders.encode(Task(due: Date(timeIntervalSince1970: seconds)))
    }
  }
}
