import DiscernModels
import DiscernTestSupport
import Testing

@Suite struct CalendarDayTests {
  private struct Plan: Codable, Equatable {
    let due: CalendarDay
    let hours: [CalendarDay: Int]
  }

  @Test(arguments: Coders.allCases) func aDayIsAStringAndAKey(coders: Coders) throws {
    let json = #"{"due":"0987-03-01","hours":{"2024-02-29":8}}"#
    let decoder = coders.decoder()
    decoder.dateDecodingStrategy = .secondsSince1970
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    let plan = try decoder.decode(Plan.self, from: Data(json.utf8))
    #expect(plan.due.year == 987 && plan.due.month == 3 && plan.due.day == 1)
    #expect(plan.hours == [try #require(CalendarDay(year: 2024, month: 2, day: 29)): 8])
    #expect(try coders.encode(plan) == json)
    #expect(try coders.encode(plan.due) == #""0987-03-01""#)
    let list = try PropertyListEncoder().encode(plan)
    #expect(try PropertyListDecoder().decode(Plan.self, from: list) == plan)
  }

  @Test(
    arguments: Coders.allCases,
    [
      "2025-02-29", "2025-13-01", "2025-00-10", "2025-3-1", "2025-03-01T00:00:00Z", "",
      "२०२५-03-01",
    ])
  func anythingElseIsAnError(coders: Coders, bad: String) {
    #expect(CalendarDay(bad) == nil)
    #expect(coders.failure(Plan.self, #"{"due":"\#(bad)","hours":{}}"#)?.path == "$.due")
    #expect(coders.failure([CalendarDay: Int].self, #"{"\#(bad)":1}"#) != nil)
  }

  @Test func onlyDaysOfTheCalendarExist() {
    for (year, month, day) in [
      (1900, 2, 29), (2025, 4, 31), (2025, 0, 1), (-1, 1, 1), (10_000, 1, 1), (.max, .min, .max),
    ] {
      #expect(CalendarDay(year: year, month: month, day: day) == nil)
    }
    let texts = ["0000-01-01", "1999-12-31", "2000-01-31", "2000-02-01", "9999-12-31"]
    #expect(texts.reversed().compactMap(CalendarDay.init).sorted().map(\.description) == texts)
  }

  @Test(arguments: ["Europe/Berlin", "America/Sao_Paulo", "America/Havana", "Pacific/Kiritimati"])
  func aDayStartsWhereTheOneBeforeEnds(name: String) throws {
    let zone = try #require(TimeZone(identifier: name))
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = zone
    // In 2018, Sao Paulo skipped a midnight, and Havana had one twice.
    for step in 0..<500 {
      let date = Date(timeIntervalSince1970: 1_514_764_800 + Double(step) * 65_000)
      let day = CalendarDay(date, in: zone)
      let parts = calendar.dateComponents([.year, .month, .day], from: date)
      #expect([day.year, day.month, day.day] == [parts.year, parts.month, parts.day])
      #expect(CalendarDay(day.start(in: zone), in: zone) == day)
      #expect(CalendarDay(day.start(in: zone) - 0.5, in: zone) < day)
    }
  }

  @Test(arguments: Coders.allCases, [253_402_300_800, -1e300, .infinity, Double.nan])
  func aDayOutsideTheYearsIsNotWritten(coders: Coders, seconds: Double) {
    let day = CalendarDay(Date(timeIntervalSince1970: seconds), in: .gmt)
    #expect(throws: EncodingError.self) { try coders.encode([day]) }
  }
}
