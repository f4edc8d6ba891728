import DiscernInference
import DiscernJSON
import Testing

/// A union has to earn its place against a record of optionals.
@Suite struct UnionEvidenceTests {
  @Test(arguments: [
    ("image", "shop/web:1.2", "shop/job:3.0"), ("build", "1.2.0", "2.0.1"),
    ("format", "image/png", "text/html"), ("type", "image/png", "text/html"),
    ("fontFamily", "serif", "mono"), ("state", "open", "merged"), ("source", "/a/b", "/c/d"),
    ("within", "0b1c2d3e-4f50-4172-8394-a5b6c7d8e9f0", "1b1c2d3e-4f50-4172-8394-a5b6c7d8e9f1"),
  ])
  func dataIsNoTagWhateverItPredicts(key: String, first: String, second: String) throws {
    let samples = lines(20) {
      $0 % 2 == 0
        ? #"{"n":\#($0),"\#(key)":"\#(first)","ports":[1]}"#
        : #"{"n":\#($0),"\#(key)":"\#(second)","args":["a"]}"#
    }
    let source = try infer(samples)
    #expect(!source.contains("@Union") && source.contains("let ports: [Int]?"), "\(source)")
  }

  @Test func partsThatComeAndGoAreOptionals() throws {
    let parts = [#""glow":{"power":1}"#, #""tint":{"hue":2}"#, #""blur":{"r":1},"shadow":{"x":1}"#]
    let source = try infer(lines(12) { #"{"parts":{\#(parts[$0 % 3])}}"# })
    #expect(!source.contains("@Union") && source.contains("let glow: Glow?"), "\(source)")
  }

  @Test func aRareChoiceOfKeysInManySamplesIsChance() throws {
    func samples(withParts count: Int) -> String {
      lines(30) {
        $0 < count
          ? #"{"n":1,"limit":{"\#($0 % 2 == 0 ? "scale" : "legend")":{"x":1}}}"# : #"{"n":1}"#
      }
    }
    #expect(try !infer(samples(withParts: 3)).contains("@Union"))
    #expect(try infer(samples(withParts: 20)).contains("@Union(.keyed)"))
  }

  @Test func aReferenceIsNotTheResourceItPointsTo() throws {
    let samples = """
      {"kind":"Pod","meta":{"owners":[{"kind":"Job","name":"j"}]},"spec":{"node":"n"}}
      {"kind":"Pod","meta":{"owners":[{"kind":"Set","name":"k","uid":"1"}]},"spec":{"node":"m"}}
      {"kind":"Job","meta":{"owners":[{"kind":"Cron","name":"l"}]},"spec":{"tries":1}}
      """
    #expect(
      try infer(samples).contains(
        "struct Owner {\n  let kind: String\n  let name: String\n  let uid: String?\n}"))
    #expect(
      try !diff(samples, #"{"kind":"Set","meta":{"owners":[]},"spec":{"size":2}}"#).contains {
        $0.hasPrefix("!")
      })
  }

  @Test func aTagThatNamesItsPayloadNeedsNoSecondValue() throws {
    let source = try infer(#"{"type":"spot","spot":{"angle":1.5}}"#)
    #expect(source.contains(#"@Union(tag: "type", content: .namedByTag)"#))
  }

  @Test(arguments: [
    #"{"en":"a","fr":"b","de":"c"}"#, #"{"en-US":"a","pt-BR":"b","de":"c"}"#,
    #"{"f:metadata":"a","f:spec":"b"}"#,
  ])
  func keysThatAreDataMakeADictionary(object: String) throws {
    #expect(try inferredType(of: object) == "[String: String]")
  }

  @Test func aTagMayStandInsideAnObject() throws {
    let source = try Model(sample("nested-tag.jsonl")).source(name: "Root")
    #expect(source.contains(#"@Union(tag: ["meta", "kind"])"#) && source.contains("case refund("))
  }

  @Test func eventNamesAreTagsUnlessTheDataHasItsOwn() throws {
    let named = try Model(sample("named-events.sse")).source(name: "Root")
    #expect(named.contains("@Union(.keyed)") && named.contains(#"@When("log.line")"#))
    let text =
      "event: a\ndata: {\"type\":\"a\",\"x\":1}\n\nevent: b\ndata: {\"type\":\"b\",\"y\":1}\n\n"
    #expect(try Model(summary(of: Data(text.utf8), name: "a.sse")).tagKeys == ["type"])
  }

  @Test func sharedTypesAreNamedForWhatTheyHold() throws {
    let references = try infer(
      #"{"encounter":{"reference":"a"},"patient":{"reference":"b"},"performer":{"reference":"c"}}"#)
    #expect(references.contains("let patient: Reference"))
    let events = try infer(
      """
      {"type":"job.item.added","job":"a","item":{"id":1},"index":1,"seq":1}
      {"type":"job.item.done","job":"a","item":{"id":1},"index":1,"seq":2}
      {"type":"job.log","job":"a","text":"x"}
      """)
    #expect(events.contains("case jobItemAdded(ItemEvent)"), "\(events)")
  }

  @Test func aKeySeenRarelyInALooseAPIIsOptional() throws {
    func samples(loose: Bool) -> String {
      lines(40) { index in
        let keys = (0..<8).filter { !loose || (index + $0) % 3 > 0 }.map {
          #""k\#("abcdefgh".map(String.init)[$0])":1"#
        }
        return
          "{\((keys + (index < 2 ? [#""rare":{"size":\#(index)}"#] : [])).joined(separator: ","))}"
      }
    }
    #expect(try infer(samples(loose: true)).contains("let size: Int?"))
    #expect(try infer(samples(loose: false)).contains("let size: Int\n"))
  }

  @Test(arguments: [
    ("object", "https://a.example/post/", false), ("type", "https://a.example/t?id=", false),
    ("type", "https://a.example/thing/", false), ("type", "https://a.example/problem/v", true),
  ])
  func anAddressOfOneThingIsNoTag(key: String, start: String, isTag: Bool) throws {
    let samples = lines(12) {
      #"{"\#(key)":"\#(start)\#($0 % 2)","\#(["a", "b"][$0 % 2])":1,"n":\#($0)}"#
    }
    #expect(try infer(samples).contains("@Union(tag:") == isTag)
  }

  @Test func anEmptyObjectAmongListsKeepsTheirType() throws {
    let source = try infer(#"{"a":[{"x":1}]}"# + "\n" + #"{"a":{}}"#)
    #expect(
      source.contains("let x: Int") && source.contains("case dictionary([String: JSONValue])"))
  }
}
