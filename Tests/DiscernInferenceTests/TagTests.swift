import DiscernInference
import DiscernTestSupport
import Testing

@Suite struct TagTests {
  @Test func aTagInsideTheObject() throws {
    let source: String = try infer(
      """
      {"type":"text","body":"a"}
      {"type":"gift_card","value":5,"code":"x","note":null}
      {"type":"ping"}
      """, name: "Message")
    let expected = """
      import Discern

      @Union(tag: "type", names: .snakeCase)
      enum Message {
        case text(body: String)
        case giftCard(GiftCard)
        case ping
        @Otherwise case unknown(JSONValue)
      }

      @Record
      struct GiftCard {
        let value: Int
        let code: String
        let note: JSONValue?
      }

      """
    #expect(source == expected)
  }

  @Test func aTagBesideThePayloadLeavesSharedFieldsInARecord() throws {
    let source: String = try infer(
      """
      {"id":1,"type":"push","payload":{"ref":"a","size":1}}
      {"id":2,"type":"fork","payload":{"forkee":"b"}}
      """, name: "Event")
    #expect(
      source.contains("struct Event {\n  let id: Int\n  @Flatten let payload: EventPayload\n}"))
    #expect(source.contains(#"@Union(tag: "type", content: "payload")"#))
    #expect(source.contains("case push(PushEvent)"))
  }

  @Test func aValueThatNamesItsPayloadIsATagUnderAnyKey() throws {
    let source: String = try infer(
      #"{"is":"text","text":"a"}"# + "\n" + #"{"is":"size","size":[1]}"#)
    #expect(source.contains(#"@Union(tag: "is", content: .namedByTag)"#))
  }

  @Test func anOrdinaryKeyNeedsRepeatedEvidence() throws {
    func sports(_ count: Int) -> String {
      lines(count) {
        $0 % 2 == 0 ? #"{"sport":"run","km":\#($0)}"# : #"{"sport":"swim","laps":\#($0)}"#
      }
    }
    #expect(try tagKeys(sports(2)) == [])
    #expect(try tagKeys(sports(4)) == ["sport"])
  }

  @Test func integersAndBooleansAreTags() throws {
    #expect(
      try infer("{\"op\":1,\"a\":1}\n{\"op\":2,\"b\":1}").contains("@When(2) case op2(b: Int)"))
    let outcome: String = try infer("{\"ok\":true,\"n\":1}\n{\"ok\":false,\"why\":\"x\"}")
    #expect(outcome.contains("@When(false) case failure(why: String)"))
  }

  @Test func numbersUnderTAreTimes() throws {
    #expect(try tagKeys(#"[{"t":0,"x":1,"y":2},{"t":16,"x":2,"y":3},{"t":33,"key":"a"}]"#) == [])
    #expect(try tagKeys(#"[{"t":"move","x":1,"y":2},{"t":"press","key":"a"}]"#) == ["t"])
  }

  @Test func oneCaseWithOptionalFieldsDoesNotHideTheTag() throws {
    let blocks = """
      {"type":"header","id":"a","text":"H"}
      {"type":"section","id":"b","text":"x"}
      {"type":"section","id":"c","fields":["a"]}
      {"type":"divider","id":"d"}
      {"type":"context","id":"f","elements":["c"]}
      {"type":"actions","id":"g","elements":["b"]}
      """
    #expect(try tagKeys(blocks) == ["type"])
  }

  @Test func fewValuesAloneMakeNoTag() throws {
    let sameShape: String = lines(30) {
      #"{"type":"t\#($0 % 3)","status":"s\#($0 % 2)","n":\#($0)}"#
    }
    #expect(try tagKeys(sameShape) == [])
    let onlyNull: String = lines(30) {
      #"{"type":"t\#($0 % 2)","closed":\#($0 % 2 == 0 ? "null" : "1")}"#
    }
    #expect(try tagKeys(onlyNull) == [])
    let oneExtra: String = lines(40) {
      #"{"id":\#($0),"total":1,"buyer":"b","status":"s\#($0 % 3)"\#($0 % 3 == 0 ? #","tracking":"x""# : "")}"#
    }
    #expect(try tagKeys(oneExtra) == [])
  }

  @Test func theSameFewEntitiesOverAndOverMakeNoTag() throws {
    let users: String = lines(40) {
      $0 % 2 == 0 ? #"{"id":1,"nick":"ada","mail":"a"}"# : #"{"id":2,"nick":"bo","phone":"b"}"#
    }
    #expect(try tagKeys(users) == [])
  }

  @Test(arguments: [12, 40, 400])
  func optionalFieldsThatIgnoreTheKeyMakeNoTag(count: Int) throws {
    var generator = SeededGenerator(seed: UInt64(count))
    var unions = 0
    for _ in 0..<20 {
      let samples: String = lines(count) { index in
        let extras: [String] = ["a", "b", "c", "d"].filter { _ in Bool.random(using: &generator) }
        let (type, tier): (UInt64, UInt64) = (generator.next() % 3, generator.next() % 4)
        return
          #"{"id":\#(index),"type":"t\#(type)","tier":"x\#(tier)"\#(extras.map { ",\"\($0)\":1" }.joined())}"#
      }
      unions += try tagKeys(samples).count
    }
    #expect(unions <= (count < 20 ? 2 : 0))
  }

  @Test func aTagIsFoundAmongNoise() throws {
    var generator = SeededGenerator(seed: 1)
    let samples: String = lines(2000) { index in
      let noise: String = (0..<6).map { #""n\#($0)":"v\#(generator.next() % 5)","# }.joined()
      let shape: UInt64 = generator.next() % 7
      return
        #"{\#(noise)"serial":"s\#(index)","flavor":"f\#(shape)","a\#(shape)":1,"b\#(shape)":2}"#
    }
    #expect(try tagKeys(samples) == ["flavor"])
  }

  @Test func aTagKeepsItsUnicodeSpelling() throws {
    let decomposed = #"{"type":"e\u0301","a":1}"# + "\n" + #"{"type":"b","b":1}"#
    #expect(try infer(decomposed).contains(#"@When("e\u{301}")"#))
  }

  @Test func twoNormalFormsAreOneTag() throws {
    let samples = [
      #"{"type":"caf\u00e9","a":1}"#, #"{"type":"b","b":1}"#, #"{"type":"cafe\u0301","a":2}"#,
    ].joined(separator: "\n")
    #expect(try tagKeys(samples) == ["type"])
    let caseCount = try infer(samples).components(separatedBy: " case ").count - 1
    #expect(caseCount == 3)  // With `@Otherwise`.
  }

  @Test func aForcedKeyNeedsNoEvidence() throws {
    let samples: String =
      #"{"level":"info","who":{"level":"x"}}"# + "\n" + #"{"level":"warn","who":{"level":"x"}}"#
    let source: String = try infer(samples, tags: ["level"])
    #expect(source.components(separatedBy: "@Union").count == 2)
    #expect(source.contains("case warn"))
    #expect(try infer(#"{"id":"only","n":1}"#, tags: ["id"]).contains("case only(n: Int)"))
    #expect(throws: InferenceError.unusableTag("levle")) { try infer(samples, tags: ["levle"]) }
  }

  @Test func objectsWithoutATagAreToldByTheirKeys() throws {
    #expect(try infer(#"[{"circle":{"r":1}},{"box":{"w":2}}]"#).contains("@Union(.keyed)"))
    #expect(
      try infer(#"[{"title":"a","pages":1},{"lat":1,"lng":2}]"#).contains("@Union(.untagged)"))
    #expect(try !infer(#"[{"id":1,"mail":"a"},{"id":2,"age":3}]"#).contains("@Union"))
  }

  @Test(arguments: [
    ("bot-updates.json", ["type"]), ("chat-events.jsonl", ["subtype", "type"]),
    ("cluster-objects.json", ["kind"]), ("completion.sse", []), ("document-blocks.json", ["type"]),
    ("forum-thread.json", ["kind"]), ("gateway.jsonl", ["op", "t"]), ("payments.json", ["type"]),
    ("registry-package.json", []), ("results.jsonl", ["ok", "sport"]), ("rpc.jsonl", ["method"]),
    ("syntax-tree.json", ["type"]),
  ])
  func ourSamples(name: String, tags: [String]) throws {
    #expect(try Model(sample(name)).tagKeys == tags)
  }

  @Test(
    .enabled(if: PublicData.isAvailable),
    arguments: [
      ("real/github_events.json", ["type"], 1), ("real/mixed-geometries.geojson", ["type"], 1),
      ("real/notebook.ipynb", ["cell_type", "output_type"], 2),
      ("real/anthropic-thinking-tool.sse", ["type"], 3),
      ("real/github-issues-webhooks.json", ["action"], 1), ("bench/citm_catalog.json", [], 0),
      ("bench/canada.json", [], 0), ("bench/twitter.json", [], 0),
    ])
  func publicSamples(path: String, tags: [String], unions: Int) throws {
    let model = try Model(summary(of: PublicData.contents(path), name: path))
    #expect(model.tagKeys == tags)
    #expect(try model.source(name: "Root").components(separatedBy: "@Union").count - 1 == unions)
  }
}
