import DiscernJSON
import DiscernTestSupport
import Testing

@Suite struct DateTests {
  private func read(
    _ text: String, _ strategy: JSONDecoder.DateDecodingStrategy = .tolerantISO8601,
    coders: Coders = .discern
  ) throws -> Date {
    let decoder: JSONDecoder = coders.decoder()
    decoder.dateDecodingStrategy = strategy
    return try decoder.decode(Date.self, from: Data("\"\(text)\"".utf8))
  }

  private func write(
    _ date: Date, _ strategy: JSONEncoder.DateEncodingStrategy = .tolerantISO8601,
    coders: Coders = .discern
  ) throws -> String {
    let encoder: JSONEncoder = coders.encoder()
    encoder.dateEncodingStrategy = strategy
    return String(try encoder.text(of: date).dropFirst().dropLast())
  }

  @Test(
    arguments: Coders.allCases,
    [
      ["2025-03-01T10:00:00Z", "2025-03-01T10:00:00Z"],
      ["2025-03-01T10:00:00.12345+00:00", "2025-03-01T10:00:00.12345Z"],
      ["2025-03-01 10:00:00.5+01", "2025-03-01T09:00:00.5Z"],
      ["2025-03-01T10:00:00.123-0130", "2025-03-01T11:30:00.123Z"],
      ["2024-02-29", "2024-02-29T00:00:00Z"],
      ["1969-12-31T23:59:59.999z", "1969-12-31T23:59:59.999Z"],
      ["2016-12-31T23:59:60Z", "2017-01-01T00:00:00Z"],
      ["0001-01-01T00:00Z", "0001-01-01T00:00:00Z"],
      ["2025-03-01T10:00:00.500000000000001Z", "2025-03-01T10:00:00.5Z"],
    ])
  func readsWhatServersWrite(coders: Coders, texts: [String]) throws {
    #expect(try write(read(texts[0], coders: coders), coders: coders) == texts[1])
  }

  @Test(arguments: [
    "2025-02-30", "2025-02-29T00:00:00Z", "2025-13-01", "2025-00-10", "2025-01-00",
    "2025-03-01T24:00:00Z",
    "2025-03-01T10:00:00", "2025-03-01T10:00:00Zjunk", "2025-03-01T10:00:00.Z",
    "2025-03-01T10:00:00+", "", "today",
  ])
  func refusesWhatIsNoDate(text: String) {
    for coders in Coders.allCases {
      #expect(throws: DecodingError.self) { try read(text, coders: coders) }
    }
    #expect(throws: DecodingError.self) { try read(text, .iso8601) }
  }

  @Test func aTimeWithNoZoneIsInTheGivenOne() throws {
    let strategy: JSONDecoder.DateDecodingStrategy = .tolerantISO8601(
      assuming: try #require(TimeZone(identifier: "Europe/Berlin")))
    let texts: [String] = [
      "2025-01-10 12:00", "2025-07-10 12:00", "2025-03-30 03:30", "2025-10-26 02:30",
      "2025-07-10T12:00Z",
    ]
    #expect(
      try texts.map { try write(read($0, strategy)) } == [
        "2025-01-10T11:00:00Z", "2025-07-10T10:00:00Z", "2025-03-30T01:30:00Z",
        "2025-10-26T00:30:00Z", "2025-07-10T12:00:00Z",
      ])
  }

  @Test func datesRoundTripAndAgreeWithFoundation() throws {
    var random = SeededGenerator(seed: 5)
    for round in 0..<500 {
      let reach: Double = round % 2 == 0 ? 6e10 : 1e9
      let date = Date(
        timeIntervalSinceReferenceDate: .random(in: 2e7...reach, using: &random)
          * (round % 3 == 0 ? -1 : 1))
      #expect(try read(write(date)) == date)
      let text: String = try write(date, .iso8601, coders: .foundation)
      #expect(try write(date, .iso8601) == text)
      #expect(try read(text, .iso8601) == read(text, .iso8601, coders: .foundation))
    }
    #expect(try write(Date(timeIntervalSince1970: 1_740_823_200.123)) == "2025-03-01T10:00:00.123Z")
    #expect(throws: EncodingError.self) { try write(Date(timeIntervalSince1970: 1e15)) }
    #expect(throws: EncodingError.self) { try write(Date(timeIntervalSince1970: .nan), .iso8601) }
  }

  @Test func aFormatterWorksInBothDirections() throws {
    let formatter = DateFormatter()
    (formatter.dateFormat, formatter.timeZone) = ("dd.MM.yyyy", TimeZone(secondsFromGMT: 0))
    #expect(
      try write(read("02.03.2025", .formatted(formatter)), .formatted(formatter)) == "02.03.2025")
  }

  @Test(arguments: [
    "9999-12-31T23:59:59.9999999Z", "9999-12-31T23:59:60.5Z", "9999-12-31T23:59:59-05:00",
    "0000-01-01T00:00:00+01:30", "0000-01-01T00:00:00+23:59", "9999-12-31T23:59:59.25-23:59",
    "9999-12-31T23:59:60.5-23:59", "9999-12-31T23:59:60.999999999-23:59",
  ])
  func whateverIsReadCanBeWritten(text: String) throws {
    let (decoder, encoder) = (DiscernDecoder(), DiscernEncoder())
    decoder.dateDecodingStrategy = .tolerantISO8601
    encoder.dateEncodingStrategy = .tolerantISO8601
    let date = try decoder.decode(Date.self, from: Data("\"\(text)\"".utf8))
    #expect(try decoder.decode(Date.self, from: encoder.encode(date)) == date)
    if text.hasSuffix("9Z") { #expect(try encoder.text(of: date) == "\"\(text)\"") }
  }
}
