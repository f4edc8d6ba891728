import DiscernMacros
import DiscernTestSupport
import Testing

/// Its overloads make nil of what is unknown, and read the key beside it.
enum Tone: String, Codable { case warm, cold }

extension KeyedDecodingContainer {
  func decodeIfPresent(_: Tone.Type, forKey key: Key) throws -> Tone? {
    try decodeIfPresent(String.self, forKey: key).flatMap(Tone.init)
  }

  func decode(_: Tone.Type, forKey key: Key) throws -> Tone {
    let isInverted = Key(stringValue: "inverted").map(contains) == true
    return try (decodeIfPresent(Tone.self, forKey: key) == .warm) != isInverted ? .warm : .cold
  }
}

/// The short cuts for common types give what their own `Codable` gives.
@Suite struct DirectPathTests {
  @Record struct Box<Value: Equatable>: Equatable { let value: Value }

  @Test func aUUIDIsCodedAsFoundationDoes() throws {
    var random = SeededGenerator(seed: 1)
    for _ in 0..<300 {
      let id = UUID(uuid: unsafeBitCast((random.next(), random.next()), to: uuid_t.self))
      try Coders.discern.expect(Box(value: id), is: #"{"value":"\#(id.uuidString)"}"#)
      var text = Array(id.uuidString.lowercased().utf8)
      let odd = Array("-/09:@AFG`afg ".utf8)
      if random.below(4) > 0 { text[random.below(36)] = odd[random.below(odd.count)] }
      let json = #"{"value":"\#(String(decoding: text, as: UTF8.self))"}"#
      let read = Coders.allCases.map { try? $0.decode(Box<UUID>.self, json) }
      #expect(read[0] == read[1], "\(json)")
    }
  }

  @Record struct Stamp: Equatable {
    @ISO8601 var time: Date
    let day: CalendarDay
  }

  @Test(arguments: Coders.allCases) func datesAreSpelledByTheCalendar(coders: Coders) throws {
    var random = SeededGenerator(seed: 2)
    for round in 0..<300 {
      let whole = Date(timeIntervalSince1970: Double(random.below(1 << 30)) * 16 - 4e9)
      let (text, fraction) = (whole.formatted(.iso8601), ["", ".5", ".125", ".0625"][round % 4])
      let time = whole + (Double("0" + fraction) ?? 0)
      try coders.expect(
        Stamp(time: time, day: CalendarDay(whole, in: .gmt)),
        is: #"{"time":"\#(text.dropLast())\#(fraction)Z","day":"\#(text.prefix(10))"}"#)
    }
  }

  enum Level: String, Codable { case low, high }
  enum Rank: Int, Codable {
    case first = 1
    case second
  }

  /// It is written the other way round, and what is unknown is read as `low`.
  enum Swapped: String, Codable {
    case low, high

    init(from decoder: any Decoder) throws {
      self = try String(from: decoder) == "low" ? .high : .low
    }
    func encode(to encoder: any Encoder) throws {
      try (self == .low ? "high" : "low").encode(to: encoder)
    }
  }

  /// It is in capitals where a task asks for that.
  enum Moody: String, Codable {
    @TaskLocal static var shouts = false

    case calm

    func encode(to encoder: any Encoder) throws {
      try (Self.shouts ? "CALM" : "calm").encode(to: encoder)
    }
  }

  /// It is another in the third element of an array.
  enum Placed: String, Codable {
    case here, there

    init(from decoder: any Decoder) throws {
      self = decoder.codingPath.first?.intValue == 2 ? .there : .here
    }

    func encode(to encoder: any Encoder) throws {
      try (encoder.codingPath.first?.intValue == 2 ? "third" : rawValue).encode(to: encoder)
    }
  }

  @Record struct Ranked: Equatable {
    var level: Level?
    var rank: Rank = .second
    var swapped: Swapped?
  }

  @Test(arguments: Coders.allCases) func enumsAreTheSameEachTime(coders: Coders) throws {
    let rows = [
      Ranked(level: .low, rank: .first, swapped: .low), Ranked(),
      Ranked(level: .high, swapped: .high),
    ]
    let json =
      #"{"level":"low","rank":1,"swapped":"high"},{"rank":2},{"level":"high","rank":2,"swapped":"low"}"#
    try coders.expect(rows + rows, is: "[\(json),\(json)]")
    let nulls = #"{"level":null,"rank":null}"#
    #expect(
      try coders.decode([Ranked].self, "[\(nulls),\(nulls),{}]") == [Ranked(), Ranked(), Ranked()])
    coders.expectFailure([Ranked].self, #"[{"rank":1},{"rank":"1"}]"#, at: "$[1].rank")
    coders.expectFailure([Ranked].self, #"[{"level":"low"},{"level":"lo"}]"#, at: "$[1].level")
  }

  @Test(arguments: Coders.allCases) func anEnumsOwnCodeStillDecides(coders: Coders) throws {
    let moods = [Box(value: Moody.calm), Box(value: .calm)]
    #expect(try coders.encode(moods) == #"[{"value":"calm"},{"value":"calm"}]"#)
    #expect(
      try Moody.$shouts.withValue(true) { try coders.encode(moods) }
        == #"[{"value":"CALM"},{"value":"CALM"}]"#)
    let here = #"{"value":"here"}"#
    let places = try coders.decode([Box<Placed>].self, "[\(here),\(here),\(here)]")
    #expect(places.map(\.value) == [.here, .here, .there])
    #expect(
      try coders.encode(Array(repeating: places[0], count: 3))
        == #"[\#(here),\#(here),{"value":"third"}]"#)
  }

  @Record struct Light: Equatable {
    let tone: Tone
    let accent: Tone?
  }

  @Test func soDoAProgramsOverloads() throws {
    let json = #"""
      [{"tone":"warm","accent":"cold"},{"tone":"warm","accent":"odd"},{"tone":"warm","inverted":1}]
      """#
    #expect(
      try Coders.discern.decode([Light].self, json) == [
        Light(tone: .warm, accent: .cold), Light(tone: .warm, accent: nil),
        Light(tone: .cold, accent: nil),
      ])
  }

  @Record(names: .snakeCase) struct Alike: Equatable {
    var a: Int?
    var profileSidebarBorderColor: Int?
    var profileSidebarFillerColor: Int?
    var aKeyThatIsLongerThanTwoBlocksOfSixteenBytes: Int?
  }

  @Test(arguments: Coders.allCases) func keysComeInAnyOrderAndNumber(coders: Coders) throws {
    let long = "a_key_that_is_longer_than_two_blocks_of_sixteen_bytes"
    let own = #""\#(long)":4,"profile_sidebar_filler_color":3,"a":1"#
    let others = (0..<200).map { #""profile_sidebar_\#(100_000 + $0)_color":0"# }.joined(
      separator: ",")
    let value = try coders.decode(Alike.self, #"{\#(others),\#(own),"\u0061":9}"#)
    #expect(value.a == 1 && value.profileSidebarBorderColor == nil)
    try coders.expect(value, is: "{\(own)}")
  }

  @Test func theOrderOfOneObjectsKeysDoesNotBindTheNext() throws {
    var random = SeededGenerator(seed: 2)
    let keys = ["a", "b", "profile_sidebar_border_color", "profile_sidebar_filler_color"]
    let objects = (0..<200).map { _ in
      keys.enumerated().shuffled(using: &random).prefix(random.below(5))
        .map { #""\#($1)":\#($0)"# }.joined(separator: ",")
    }
    let json = "[\(objects.map { "{\($0)}" }.joined(separator: ","))]"
    let read = try Coders.allCases.map { try $0.decode([Alike].self, json) }
    #expect(read[0] == read[1])
  }

  @Record struct Lists: Equatable {
    var id = 1
    var flags: [Bool] = []
    var counts: [Int] = []
    var sizes: [Int64] = []
    var shares: [Double] = []
    var names: [String] = []
    var gaps: [Int?] = []
  }

  /// The second value is the first that is written after each property's type has been looked up.
  @Test(arguments: Coders.allCases) func arraysOfScalarsAreWrittenWhole(coders: Coders) throws {
    let full = Lists(
      flags: [true, false], counts: [-1, 2], sizes: [.min], shares: [0.5, -2],
      names: ["", String(repeating: "\"", count: 5000)], gaps: [nil, 3])
    let values = [Lists(), full, Lists(), full]
    let written = try coders.encoder().encode(values)
    #expect(try JSONDecoder().decode([Lists].self, from: written) == values)

    let error = #expect(throws: EncodingError.self) {
      try coders.encoder().encode([full, Lists(shares: [1, .nan])])
    }
    guard case .invalidValue(_, let context) = try #require(error) else { return }
    // The Foundation of Swift 6.2 leaves out the element's index.
    let path = context.codingPath.map { $0.intValue.map(String.init) ?? $0.stringValue }
    #expect(path == ["1", "shares", "1"] || (coders == .foundation && path == ["1", "shares"]))
  }

  @Test func anArrayOfScalarsCountsTowardsTheDepth() throws {
    let encoder = DiscernEncoder()
    encoder.limits.maxDepth = 2
    #expect(try encoder.encode(Lists()).count > 0)
    #expect(throws: EncodingError.self) { try encoder.encode([Lists()]) }
  }

  /// Keys are scanned by words, and other strings by blocks.
  @Test func aKeyTakesTheSameBytesAsAnyString() throws {
    for place in 0..<18 {
      for byte in UInt8.min...UInt8.max {
        let text =
          Array(repeating: UInt8(ascii: "a"), count: place) + [byte] + Array("nopqrstuvw".utf8)
        let key = try? DiscernDecoder().decode(
          [String: Int].self, from: Data(Array(#"{""#.utf8) + text + Array(#"":1}"#.utf8)))
        let value = try? DiscernDecoder().decode(
          [String].self, from: Data(Array(#"[""#.utf8) + text + Array(#""]"#.utf8)))
        #expect(key.map { Array($0.keys) } == value, "\(byte) at \(place)")
      }
    }
  }
}
