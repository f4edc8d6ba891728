import DiscernInference
import Testing

@Suite struct StructureTests {
  @Test(arguments: [
    "17", "2025-03-01", "1.2.0-beta", "U024BE7LH", "cus_NffrFeUfNV2Hib", "text/plain",
    "a@example.com",
    "c02fc1d3-db8b-45c5-a222-27595b15aea7", "user_12345",
  ])
  func anIDAsKeyMakesADictionary(key: String) throws {
    #expect(try inferredType(of: #"{"\#(key)":1}"#) == "[String: Int]")
  }

  @Test(arguments: [
    "sha256", "3d", "line1", "+1", "ephemeral_5m_input_tokens", "x86_64", "isAtEndOfTheRow",
    "First Name",
  ])
  func aNameAsKeyDoesNot(key: String) throws {
    #expect(try inferredType(of: #"{"\#(key)":1}"#) == "X")
  }

  @Test func wordsAsKeysNeedMoreEvidence() throws {
    #expect(try inferredType(of: #"{"red":1,"green":2,"blue":3}"#) == "X")
    #expect(try inferredType(of: #"{"USD":1,"EUR":0.9,"NOK":11}"#) == "[String: Double]")
    #expect(try inferredType(of: #"{"ada":{"login":"ada"},"bo":{"login":"bo"}}"#) == "[String: X]")
    #expect(
      try inferredType(of: #"{"a":1,"b":1}"#, #"{"c":1,"d":1}"#, #"{"e":1,"f":1}"#)
        == "[String: Int]")
    #expect(
      try infer(#"{"dependencies":{"twine":"1"}}"#).contains("dependencies: [String: String]"))
  }

  @Test func idsBesideNamesAreKeptAsExtras() throws {
    let source: String = try infer(#"{"next":"a","101":{"n":1},"102":{"n":2},"103":{"n":3}}"#)
    #expect(source.contains("  let next: String\n  @Extras var others: [String: JSONValue]\n"))
  }

  @Test func equalShapesBecomeOneType() throws {
    let source: String = try infer(
      #"{"billing_address":{"city":"a","zip":null},"shipping_address":{"zip":"1","city":"b"}}"#)
    #expect(source.contains("let billingAddress: Address\n  let shippingAddress: Address\n"))
    #expect(source.contains("let zip: String?"))
  }

  @Test func equalKeysWithOtherTypesStayApart() throws {
    let source: String = try infer(#"{"size":{"value":1},"title":{"value":"a"}}"#)
    #expect(source.contains("let size: Size\n  let title: Title\n"))
  }

  @Test func aShapeInsideItselfIsRecursive() throws {
    let tree: String = try infer(
      #"{"name":"a","children":[{"name":"b","children":[{"name":"c"}]}]}"#)
    #expect(tree.hasSuffix("struct Root {\n  let name: String\n  let children: [Root]?\n}\n"))
    let chain: String = try infer(#"{"n":1,"next":{"n":2,"next":null}}"#)
    #expect(chain.contains("@Boxed var next: Root?"))
  }

  @Test func aPartWithSomeOfTheSameKeysIsNoRecursion() throws {
    #expect(
      try infer(#"{"id":1,"name":"a","owner":{"id":2,"name":"b"}}"#).contains("let owner: Owner\n"))
  }

  @Test func aUnionInsideItselfIsIndirect() throws {
    let number = #"{"type":"number","value":1}"#
    let source: String = try infer(
      #"{"type":"add","left":\#(number),"right":{"type":"times","left":\#(number),"right":\#(number)}}"#
    )
    #expect(source.contains("indirect enum Root {\n  case add(left: Root, right: Root)\n"))
    #expect(!source.contains("Indirect<"))
  }

  @Test func aSyntaxTreeHasOneKindOfNode() throws {
    let source: String = try Model(sample("syntax-tree.json")).source(name: "Program")
    #expect(source.components(separatedBy: "@Union(tag:").count == 2)
    #expect(source.contains("let left: Node\n"))
  }

  @MainActor
  @Test func theDeepestNestingAllowedGivesSmallModels() throws {
    let arrays = String(repeating: "[", count: 512) + String(repeating: "]", count: 512)
    #expect(try infer(arrays).contains("typealias Root = [[[[[[[[[JSONValue]]]]]]]]]\n"))
    let objects: String =
      String(repeating: #"{"a":"#, count: 512) + "null" + String(repeating: "}", count: 512)
    #expect(try infer(objects).contains("struct Root {\n  @Boxed var a: Root?\n}"))
  }
}
