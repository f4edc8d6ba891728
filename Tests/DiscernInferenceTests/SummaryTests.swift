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
    #expect(try Summary().add(lines: samples).unnamed.size < 10)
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

  @Test func largeTreesGiveTheSameModelsInLittleRoom() throws {
    var generator = SeededGenerator(seed: 1)
    func node(depth: Int) -> String {
      let kind: UInt64 = generator.next() % 4
      if depth == 0 || kind == 0 { return #"{"type":"Name","text":"a"}"# }
      return
        #"{"type":"Op\#(kind)","a\#(kind)":\#(node(depth: depth - 1)),"b":[\#(node(depth: depth - 1))]}"#
    }
    let samples: String =
      lines(60) { _ in node(depth: 6) } + "\n"
      + #"{"type":"Op1","a1":{"type":"Op2","a2":{"type":"Name","text":null},"b":[]},"b":[]}"#
    let whole = try Summary().add(lines: samples)
    let pooled = try Summary(poolsTrees: true, budget: 200).add(lines: samples)
    #expect(pooled.unnamed.size * 5 < whole.unnamed.size)
    let sources: [String] = try [whole, pooled].map { try Model($0).source(name: "Node") }
    #expect(sources[0] == sources[1] && sources[1].contains("text: String?"))
  }

  @Test func familiesOfKeysOutlastManySamples() throws {
    let samples: String = lines(600) {
      $0 % 2 == 0 ? #"{"sku":"s\#($0)","price":1}"# : #"{"lat":1,"lng":2}"#
    }
    #expect(try infer(samples).contains("@Union(.untagged)"))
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

    let comparison = try Comparison(old: Summary(budget: 20).add(lines: samples))
    let changes: [Change] = comparison.changes(in: try comparison.makeSummary().add(lines: samples))
    #expect(changes.filter { $0.breaking || $0.kind == .tagAdded || $0.kind == .fieldAdded } == [])
  }
}
