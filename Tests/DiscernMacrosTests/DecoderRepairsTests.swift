import DiscernMacros
import DiscernTestSupport
import Testing

/// A decoder's repairs apply only to a document that would otherwise be an error.
@Suite struct DecoderRepairsTests {
  private func decoder(_ repairs: DiscernDecoder.Repairs = .lenient) -> DiscernDecoder {
    let decoder = DiscernDecoder()
    decoder.repairs = repairs
    return decoder
  }

  @Union(.scalar) enum Level: Equatable {
    case high
    @When(1) case low
    @Otherwise case other(String)
  }

  /// Catches an error, as hand-written models do.
  enum Identifier: Codable, Equatable {
    case number(Int)
    case text(String)

    init(from decoder: any Decoder) throws {
      let value = try decoder.singleValueContainer()
      self = try (try? value.decode(Int.self)).map(Self.number) ?? .text(value.decode(String.self))
    }
  }

  @Record struct Delicate<Model: Equatable>: Equatable {
    let model: Model
    let at: Date
    let level: Level
    let id: Identifier
    @Lossy var counts: [Int]
  }

  @Test func noRepairChangesADocumentThatDecodes() throws {
    var compared = 0
    func check<Model: RandomModel>(_: Model.Type, _ random: inout SeededGenerator) throws {
      let written = try JSONValue(encoding: random.value() as Model)
      for model in [written, random.damaging(written), random.damaging(written)] {
        let document: JSONValue = [
          "model": model, "at": JSONValue(random.below(2_000_000_000)),
          "level": ["high", "HIGH", "1", 1][random.below(4)],
          "id": [12, "12"][random.below(2)], "counts": [[1], [1, "2"]][random.below(2)],
        ]
        let data = try DiscernEncoder().encode(document)
        guard let plain = try? decoder([]).decodeWithReport(Delicate<Model>.self, from: data)
        else { continue }
        for repairs: DiscernDecoder.Repairs in [.lenient, .lossy, [.lenient, .lossy]] {
          let repaired = try decoder(repairs).decodeWithReport(Delicate<Model>.self, from: data)
          try #require(repaired == plain, "\(Model.self): \(document)")
        }
        compared += 1
      }
    }
    for seed in 0..<Composed.rounds {
      var random = SeededGenerator(seed: seed)
      try check(random.model(depth: 1 + random.below(3)), &random)
    }
    #expect(compared > Composed.rounds)
  }

  @Test func aRepairElsewhereLeavesDatesAndUnknownTagsAlone() throws {
    let date = Date(timeIntervalSince1970: 1_740_819_600)
    let json =
      #"{"model":"7","at":\#(try DiscernEncoder().text(of: date)),"level":"HIGH","id":1,"counts":[]}"#
    let (value, issues) = try decoder().decodeWithReport(Delicate<Int>.self, from: Data(json.utf8))
    #expect(value.model == 7 && value.at == date && value.level == .other("HIGH"))
    #expect(issues.map(\.kind) == [.repaired, .unknownTag])
  }

  @Test func aSnapshotWaitsUntilItIsKnownWhetherRepairsApply() throws {
    struct Sheet: Decodable {
      @Lossy var counts: [Int]
      let total: Int?
    }
    for (rest, counts) in [(#""total":3}"#, [1]), (#""total":"3"}"#, [1, 2])] {
      var partial = PartialDecoder<Sheet>(using: decoder())
      try partial.append(#"{"counts":[1,"#)
      #expect(try partial.current()?.counts == [1])
      try partial.append(#""2"],"#)
      #expect(try partial.current() == nil)
      try partial.append(rest)
      #expect(try partial.current()?.counts == counts && partial.finish().counts == counts)
    }
  }

  enum Heat: String, Codable, CaseIterable {
    case low, veryHigh
    case on = "ab"
    case off = "AB"
  }

  @Union(.scalar) enum Course { case main }
  @Union(tag: "kind") enum Method: Equatable { case bake(heat: Heat) }

  struct Dish: Decodable, Equatable {
    let heats: [Heat]
    let course: Course?
    let method: Method?
  }

  @Test func anEnumIsReadInAnotherLetterCase() throws {
    let json =
      #"{"heats":["Low","veryhigh"],"course":"Main","method":{"kind":"Bake","heat":"LOW"}}"#
    let dish = Dish(heats: [.low, .veryHigh], course: .main, method: .bake(heat: .low))
    let (value, issues) = try decoder().decodeWithReport(Dish.self, from: Data(json.utf8))
    #expect(value == dish && issues.map(\.kind) == Array(repeating: .repaired, count: 5))
    var partial = PartialDecoder<Dish>(using: decoder())
    try partial.append(String(json.dropLast()))
    #expect(try partial.current() == dish)
    #expect(decoder().failure([Heat].self, Data(#"["Ab"]"#.utf8))?.path == "$[0]")
    for coders in Coders.allCases {
      #expect(try coders.decode(Lenient<Heat>.self, #""LOW""#).wrappedValue == .low)
      #expect(coders.failure(Heat.self, #""LOW""#) != nil)
    }
  }
}
