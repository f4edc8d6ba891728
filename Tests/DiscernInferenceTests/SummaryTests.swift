import DiscernTestSupport
import Testing

@testable import DiscernInference

@Suite struct SummaryTests {
  @Test(arguments: [
    #"{"ID":{"n":1}}"#, #"{"at":1,"byID":{"uID":{"n":1}}}"#, #"{"type":"tID","serial":"sID"}"#,
    #"{"at":1,"word-ID-":1}"#,
  ])
  func newValuesAndKeysStopTakingRoom(template: String) throws {
    func word(_ number: Int) -> String {
      String(
        decoding: String(number, radix: 16).utf8.map { $0 < 0x61 ? $0 + 0x37 : $0 }, as: UTF8.self)
    }
    let samples: String = lines(4000) { index in
      template.replacingOccurrences(of: "-ID-", with: word(index))
        .replacingOccurrences(of: "ID\"", with: "\(100_000 + index)\"")
        .replacingOccurrences(of: "by\(100_000 + index)", with: "byID")
    }
    #expect(try Summary().add(lines: samples).root.size < 10)
  }

  @Test func aKeyThatTurnsUpLateIsStillCounted() throws {
    let ids: String = lines(300) { #"{"count":1,"\#(1000 + $0)":{"n":1}}"# }
    let source: String = try infer(ids + "\n" + #"{"count":"many"}"#)
    #expect(source.contains("let count: IntOrString\n  @Extras"))
  }

  @Test func sortedSamplesStillShowTheirTag() throws {
    let samples: String = lines(1200) {
      #"{"serial":"s\#($0)","sport":\#($0 < 900 ? #""run","km""# : #""swim","laps""#):\#($0)}"#
    }
    #expect(try tagKeys(samples) == ["sport"])
  }

  @Test func aUnionMayHaveHundredsOfCases() throws {
    let source: String = try infer(
      lines(600) { #"{"type":"t\#($0 % 300)","n":1,"own\#($0 % 300)":1}"# })
    #expect(source.contains("case t299("))
  }

  @Test(arguments: 0..<40 as Range<UInt64>)
  func modelsFitTheirSamplesHoweverLittleIsKept(seed: UInt64) throws {
    var api: RandomSamples<SeededGenerator> = RandomSamples(using: SeededGenerator(seed: seed))
    let samples: String = api.lines(count: 120).joined(separator: "\n")
    #expect(try diff(samples, samples) == [])
    #expect(try infer(samples) == infer(samples))

    let comparison: Comparison = try Comparison(old: Summary(budget: 20).add(lines: samples))
    let changes: [Change] = comparison.changes(in: try comparison.makeSummary().add(lines: samples))
    #expect(changes.filter { $0.breaking || $0.kind == .tagAdded || $0.kind == .fieldAdded } == [])
  }
}
