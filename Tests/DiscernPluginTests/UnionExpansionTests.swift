import Testing

@testable import DiscernPlugin

@Suite struct UnionExpansionTests {
  @Test func expandsEveryKindOfCase() {
    let source: String = """
      @Union(tag: "type")
      enum Media {
        @When("image", 2, true, .null, .absent) case image(Image)
        case move(dx: Int, `in`: Int? = 1), ping
        @Otherwise case unknown(JSONValue)
      }
      """
    #expect(
      expansion(of: source).source == """
        extension Media: _Described {
          static var _modelDescription: _Description {
            let union = _UnionDescription(.tagged(["type"]))
            union.add(0, "image", tags: [.string("image"), .integer(2), .bool(true), .null, .absent]) { (value: Self) in
              guard case .image(let value0) = value else { throw _UnionDescription.OtherCase() }
              return (value0)
            }
            union.add(1, "move", tags: [.string("move")], keys: [.name("dx"), .name("in")], defaults: [1]) { (value: Self) in
              guard case .move(let value0, let value1) = value else { throw _UnionDescription.OtherCase() }
              return (value0, value1)
            }
            union.add(2, "ping", tags: [.string("ping")])
            union.addOtherwise()
            return .union(union)
          }
        }
        extension Media: Swift.Decodable, _DirectDecodable {
          init(from decoder: any Swift.Decoder) throws {
            try self.init(_from: _Input(decoder))
          }
          init(_from input: __shared _Input) throws {
            self = try Self._make(_UnionReader(input, Self.self))
            if _Input._validates(Self.self) { try input._validate(self) }
          }
          private static func _make(_ union: _UnionReader) throws -> Self {
            switch union.caseNumber {
            case 0:
              return .image(try union.value())
            case 1:
              var fields = try union.fields()
              guard case .move(let value0, var value1) = Self.move(dx: try fields.decode(0)) else {
                throw union.unlistedCase()
              }
              try fields.update(&value1, 1)
              return .move(dx: value0, in: value1)
            case 2:
              try union.noPayload()
              return .ping
            case -1:
              return .unknown(try union.otherwise())
            default:
              throw union.unlistedCase()
            }
          }
        }
        extension Media: Swift.Encodable, _DirectEncodable {
          func encode(to encoder: any Swift.Encoder) throws {
            try _Output.encode(self, to: encoder)
          }
          func _encode(to output: _Output) throws {
            var union = _UnionWriter(output, Self.self)
            switch self {
            case .image(let value0):
              try union.encode(0, value: value0)
            case .move(let value0, let value1):
              var fields = try union.beginFields(1)
              try fields.encode(value0, 0)
              try fields.encode(value1, 1, keepingNull: true)
              try union.endFields(1, fields)
            case .ping:
              try union.encodeWithoutPayload(2)
            case .unknown(let value0):
              try union.encodeOtherwise(value0)
            }
          }
          enum CodingKeys {}  // Not read: remove yours, and use @WireKey, @When or 'names:'.
        }
        """)
  }

  @Test(arguments: [
    (#"tag: ["a", "b"]"#, #".tagged(["a", "b"])"#, #", tags: [.string("giftCard")]"#),
    (
      #"tag: "a.b", content: ["c", "d"], names: .kebabCase"#,
      #".adjacent(tag: ["a.b"], content: ["c", "d"])"#, #", tags: [.string("gift-card")]"#
    ),
    (
      #"tag: "t", content: .namedByTag,"#, #".namedByTag(["t"])"#, #", tags: [.string("giftCard")]"#
    ),
    (
      ".keyed", ".keyed",
      #", tags: [.string("giftCard")], isWireName: false"#
    ),
    (
      ".keyed, names: .asWritten", ".keyed",
      #", tags: [.string("giftCard")]"#
    ),
    (".untagged", ".untagged", ""),
  ])
  func describesEachForm(arguments: String, form: String, entry: String) throws {
    let lines: [String] = try generatedLines("@Union(\(arguments)) enum E { case giftCard(A?) }")
    #expect(lines.contains("let union = _UnionDescription(\(form))"))
    #expect(lines.contains("union.add(0, \"giftCard\"\(entry)) { (value: Self) in"))
  }

  @Test func readsIntegerTagsInEveryBase() throws {
    let lines: [String] = try generatedLines(
      "@Union(.scalar) enum E { @When(0x1F, -0b11, 0o17, 1_000, -9223372036854775808) case a }")
    let tags: String = [31, -3, 15, 1000, Int64.min].map { ".integer(\($0))" }.joined(
      separator: ", ")
    #expect(lines.contains("union.add(0, \"a\", tags: [\(tags)])"))
  }

  @Test func allowsOneTagInTwoBranchesOfAnIf() throws {
    let lines: [String] = try generatedLines(
      "@Union(.keyed) enum E {\n#if A\n@When(\"x\") case a\n#else\n@When(\"x\") case b\n#endif\n}")
    #expect(lines.filter { $0.contains(#"[.string("x")]"#) }.count == 2)
  }
}
