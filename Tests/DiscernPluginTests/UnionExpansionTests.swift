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
          @_optimize(none) static var _modelDescription: _Description {
            let union = _UnionDescription(.tagged(["type"]))
            union.add(0, "image", tags: [.string("image"), .integer(2), .bool(true), .null, .absent]) { (value: Self) in
              guard case .image(let value0) = value else { throw _UnionDescription.OtherCase() }
              return (value0)
            }
            let fields1 = union.addFields(1, "move", tags: [.string("move")]) { (value: Self) in
              guard case .move(let value0, let value1) = value else { throw _UnionDescription.OtherCase() }
              return (value0, value1)
            }
            fields1.add(0, .name("dx"), codable: \\.0)
            fields1.add(1, .name("in"), codable: \\.1, .keepingNull)
            union.add(2, "ping", tags: [.string("ping")])
            union.addOtherwise(keepsAnyKey: true)
            return .union(union)
          }
        }
        extension Media: Swift.Decodable, _DecoderProviding {
          init(from decoder: any Swift.Decoder) throws {
            try self.init(_decoder: decoder)
          }
          static func _makeDecoder(_ caches: _ThreadCaches) -> _ValueDecoder {
            _ValueDecoder.union(_Validator(Self.self), caches) {
              try Self._make($0)
            }
          }
          private static func _make(_ union: _UnionReader) throws -> Self {
            switch union.caseNumber {
            case 0:
              return .image(try union.value())
            case 1:
              return try union.fields {
                (fields: _Fields) -> Self in
                let bare = Self.move(dx: fields.take(0))
                guard case .move(let value0, var value1) = bare else { return bare }
                fields.update(&value1, 1)
                return .move(dx: value0, in: value1)
              }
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
        extension Media: Swift.Encodable, _EncoderProviding {
          func encode(to encoder: any Swift.Encoder) throws {
            try self._encode(with: encoder)
          }
          enum CodingKeys {}  // Not read: remove yours, and use @WireKey, @When or 'names:'.
          static func _makeEncoder(_ caches: _ThreadCaches) -> _ValueEncoder {
            _ValueEncoder.union(Self.self, caches) {
              try $0._write(to: &$1)
            }
          }
          private func _write(to union: inout _UnionWriter) throws {
            switch self {
            case .image(let value0):
              try union.encode(0, value: value0)
            case .move(let value0, let value1):
              try union.encode(1, fields: (value0, value1))
            case .ping:
              try union.encodeWithoutPayload(2)
            case .unknown(let value0):
              try union.encodeOtherwise(value0)
            }
          }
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
