import DiscernModels
import DiscernTestSupport
import Testing

@Suite struct AssumedTimeZoneTests {
  private struct Times: Decodable {
    @ISO8601 var wrapped: Date
    @Lenient var lenient: Date
    @Embedded @ISO8601 var embedded: [Date]
    let plain: Date
  }

  private static let readers: [JSONDecoder.DateDecodingStrategy] = [
    .tolerantISO8601, .custom { try ISO8601<Date>(from: $0).wrappedValue },
  ]

  @Test(arguments: Coders.allCases) func everyReaderTakesTheZone(coders: Coders) throws {
    let time = "2025-03-01T10:00:00"
    let json = Data(
      #"{"wrapped":"\#(time)","lenient":"\#(time)","embedded":"[\"\#(time)\"]","plain":"\#(time)"}"#
        .utf8)
    for strategy in Self.readers + (coders == .discern ? [.iso8601] : []) {
      let decoder = coders.decoder()
      decoder.dateDecodingStrategy = strategy
      #expect(decoder.failure(Times.self, json)?.reason.contains("assumedTimeZone") == true)
      decoder.assumedTimeZone = TimeZone(identifier: "Europe/Berlin")
      let times = try decoder.decodeWithReport(Times.self, from: json).value
      #expect(
        Set([times.wrapped, times.lenient, times.plain] + times.embedded)
          == [Date(timeIntervalSince1970: 1_740_819_600)])
      let zoned = try decoder.decode([Date].self, from: Data(#"["\#(time)Z"]"#.utf8))
      #expect(zoned == [Date(timeIntervalSince1970: 1_740_823_200)])
      decoder.assumedTimeZone = nil
      #expect(decoder.userInfo.isEmpty)
    }
  }

  @Test(arguments: Coders.allCases) func aNumberPointsToUnixTime(coders: Coders) {
    for strategy in Self.readers {
      let decoder = coders.decoder()
      decoder.dateDecodingStrategy = strategy
      let failure = decoder.failure([Date].self, Data("[1740819600]".utf8))
      #expect(failure?.path == "$[0]" && failure?.reason.contains("@UnixTime") == true)
    }
  }
}
