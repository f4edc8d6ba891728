import DiscernInference
import Testing

@Suite struct NamingTests {
  @Test(arguments: [
    ("users", "User"), ("categories", "Category"), ("addresses", "Address"), ("statuses", "Status"),
    ("branches", "Branch"), ("people", "Person"), ("series", "Series"), ("order_list", "Order"),
    ("labels", "RootLabel"), ("images", "RootImage"), ("errors", "RootError"), ("data", "RootItem"),
    ("types", "RootType"), ("urls", "RootURL"), ("records", "RootRecord"),
    ("paging", "RootPaging"),
  ])
  func elementsGetASingularNameThatHidesNothing(key: String, type: String) throws {
    #expect(try infer(#"{"\#(key)":[{"a":1}]}"#).contains("struct \(type) {"))
  }

  @Test func anArrayAtTheRootIsATypeAlias() throws {
    #expect(try infer(#"[{"a":1}]"#, name: "Orders").contains("typealias Orders = [Order]"))
    #expect(try infer(#"[{"a":1}]"#, name: "Feed").contains("typealias Feed = [FeedItem]"))
  }

  @Test func rivalsForANameTakeTheirOwners() throws {
    let source: String = try infer(
      #"{"pod":{"spec":{"a":1},"x":1},"service":{"spec":{"b":1},"y":1}}"#)
    #expect(source.contains("let spec: PodSpec"))
    #expect(source.contains("let spec: ServiceSpec"))
  }

  @Test(arguments: [
    ("avatar_url", ".snakeCase", "avatarURL"), ("user_ids", ".snakeCase", "userIDs"),
    ("user_id_url", ".snakeCase", "userIdUrl"), ("ImageId", ".pascalCase", "imageId"),
    ("rate-limit", ".kebabCase", "rateLimit"), ("TOTAL_COUNT", ".screamingSnakeCase", "totalCount"),
  ])
  func aStyleSpellsTheKeys(key: String, style: String, name: String) throws {
    #expect(
      try infer(#"{"\#(key)":1}"#).contains(
        "@Record(names: \(style))\nstruct Root {\n  let \(name): Int\n"))
  }

  @Test func awkwardKeysGetWireKeys() throws {
    let source: String = try infer(
      #"{"imageURL":1,"image_url":1,"class":1,"3d":1,"@type":1,"type":1,"Self":1,"":1,"größe":1}"#)
    let expected = """
      struct Root {
        let imageURL: Int
        @WireKey("image_url") let imageURL2: Int
        let `class`: Int
        @WireKey("3d") let value3d: Int
        @WireKey("@type") let atType: Int
        let type: Int
        @WireKey("Self") let selfValue: Int
        @WireKey("") let value: Int
        @WireKey("größe") let grosse: Int
      }
      """
    #expect(source.contains(expected))
  }

  @Test func textFromSamplesStaysText() throws {
    let source: String = try infer(
      #"[{"type":"\")\\(x)","a\n\u202e<#b#>":1},{"type":"b","c":2}]"#, access: .public)
    #expect(source.contains(#"@When("\")\\(x)")"#))
    #expect(source.contains(#"@WireKey("a\n\u{202E}<\u{23}b#>")"#))
    #expect(source.unicodeScalars.allSatisfy { $0.isASCII })
  }

  @Test func valuesThatAreNoTagsNeverAppear() throws {
    let source: String = try infer(
      #"{"type":"Secret","object":"secret","by_id":{"1234567":{"token":"secret"}}}"#,
      access: .public)
    #expect(!source.lowercased().contains("secret") && !source.contains("1234567"))
  }

  @Test func publicTypesHaveInitializers() throws {
    let source: String = try infer("{\"id\":1,\"note\":\"a\"}\n{\"id\":2}", access: .public)
    #expect(source.contains("public struct Root {"))
    #expect(source.contains("  public init(id: Int, note: String? = nil) {\n    self.id = id\n"))
  }

  @Test(arguments: [
    ("Feed", "Feed"), ("my feed", "MyFeed"), ("String", "StringModel"), ("3", "Model3"),
  ])
  func typeNames(text: String, name: String) {
    #expect(Model.typeName(from: text) == name)
  }
}
