import Testing

@testable import DiscernPlugin

@Suite struct RecordExpansionTests {
  @Test func expandsEveryKindOfProperty() {
    let source: String = """
      @Record(names: .snakeCase)
      struct Event {
        @Extras var rest: [String: JSONValue]
        @Flatten let payload: Payload
        let id: Int
        @WireKey(["actor", "login"], "user") let author: String
        var retryCount = 0
        @Lossy var labels: [Label]
        @Clamped(0...9) var level = 1
        let version = 2
        @WireKey(["actor", "role"]) let role: Role?
      }
      """
    #expect(
      expansion(of: source).source == """
        extension Event: _Described {
          @_optimize(none) static var _modelDescription: _Description {
            let fields = _RecordBuilder<Self>()
            fields.addExtras(0, "rest", \\.rest)
            fields.add(1, .flattened, codable: \\.payload)
            fields.add(2, .wire("id"), codable: \\.id)
            fields.add(3, .paths([["actor", "login"], ["user"]]), codable: \\.author)
            fields.add(4, .wire("retry_count"), codable: \\.retryCount, .keepingNull)
            fields.add(5, .wire("labels"), codable: \\._labels)
            fields.add(6, .wire("level"), codable: \\._level, .keepingNull).decoded(by: { try $0.decode($1, forKey: $2.key) }).encoded(by: { try $0.encode($1, forKey: $2.key) }).wrapping { $0.wrappedValue }
            fields.add(7, .wire("version"), encodable: \\.version, .constant)
            fields.add(8, .paths([["actor", "role"]]), codable: \\.role).decoded(ifPresentBy: { try $0.decodeIfPresent($1, forKey: $2.key) }).encoded(ifPresentBy: { try $0.encodeIfPresent($1, forKey: $2.key) })
            return .record(fields.record)
          }
        }
        extension Event: Swift.Decodable, _DecoderProviding {
          init(from decoder: any Swift.Decoder) throws {
            try self.init(_decoder: decoder)
          }
          static func _makeDecoder(_ caches: _ThreadCaches) -> _ValueDecoder {
            _ValueDecoder.record(_Validator(Self.self), caches) {
              Self(_fields: $0)
            }
          }
          private init(_fields fields: _Fields) {
            self.rest = fields.extras(0)
            self.payload = fields.take(1)
            self.id = fields.take(2)
            self.author = fields.take(3)
            fields.update(&self.retryCount, 4)
            self._labels = fields.take(5)
            fields.update(&self._level, 6)
            self.role = fields.take(8)
          }
        }
        extension Event: Swift.Encodable, _EncoderProviding {
          func encode(to encoder: any Swift.Encoder) throws {
            try self._encode(with: encoder)
          }
          enum CodingKeys {}  // Not read: remove yours, and use @WireKey, @When or 'names:'.
          static func _makeEncoder(_ caches: _ThreadCaches) -> _ValueEncoder {
            _ValueEncoder.record(Self.self, caches)
          }
        }
        """)
  }

  @Test func aDescriptionWithChecksIsOptimized() throws {
    let lines: [String] = try generatedLines(
      "@Record struct S { @Check(.range(1...2)) let x: Int }")
    #expect(lines.contains("static var _modelDescription: _Description {"))
  }

  @Test func repeatsConditions() throws {
    let lines: [String] = try generatedLines(
      """
      @Record struct S: Decodable {
        #if os(iOS) || os(tvOS) // touch
          let a: Int
          let b: Int
        #elseif DEBUG
          #if canImport(Glibc)
            let d: String
          #endif
        #else
          let c: Int
        #endif
      }
      """)
    let conditions = [
      "#if os(iOS) || os(tvOS)", "#endif",
      "#if !(os(iOS) || os(tvOS)) && (DEBUG) && (canImport(Glibc))", "#endif",
      "#if !(os(iOS) || os(tvOS)) && !(DEBUG)", "#endif",
    ]
    #expect(lines.filter { $0.hasPrefix("#") } == conditions + conditions)
  }

  @Test(arguments: [
    (#""a.b""#, #""a.b""#), (##"#"a\b"c"#"##, #""a\\b\"c""#), (##"#"\#t\(x)"#"##, #""\u{9}\\(x)""#),
    (#""\u{e9}\n\0""#, #""é\u{A}\u{0}""#), (#""""#, #""""#), (#""\u{202E}""#, #""\u{202E}""#),
    (#"["only"]"#, #""only""#),
  ])
  func aKeyStaysText(written: String, generated: String) throws {
    let lines: [String] = try generatedLines("@Record struct S { @WireKey(\(written)) let x: Int }")
    #expect(lines.contains("fields.add(0, .wire(\(generated)), codable: \\.x)"))
  }

  @Test(arguments: [
    ("@DiscernModels.Lossy var x: [Int]", "self._x = fields.take(0)", false),
    ("@Lossy @Other var x: [Int] = []", "fields.update(&self._x, 0)", false),
    ("@Lossy(wrappedValue: [1]) var x: [Int]", "fields.update(&self._x, 0)", false),
    ("@Polymorph<K, [any C]> var x", "self._x = fields.take(0)", false),
    ("@Other.Lossy var x: [Int]", "self._x = fields.take(0)", true),
    ("@Lenient var `default`: Int", "self.`_default` = fields.take(0)", false),
    ("@available(*, deprecated) @MainActor var x: Int", "self.x = fields.take(0)", false),
    ("@Discern.WireKey(\"y\") var x: Int", "self.x = fields.take(0)", false),
    ("@Record struct Inner {}; let x: Inner?", "self.x = fields.take(0)", false),
    ("struct Inner: Codable {}; let x: Inner", "self.x = fields.take(0)", true),
  ])
  func tellsWrappersFromOtherAttributes(property: String, statement: String, hasOverloads: Bool)
    throws
  {
    let lines: [String] = try generatedLines("@Record struct S { \(property) }")
    #expect(lines.contains(statement))
    #expect(lines.contains { $0.contains("forKey:") } == hasOverloads)
  }

  @Test(arguments: [
    ("imageURL", "image_url", "ImageURL"), ("userIDs", "user_ids", "UserIDs"),
    ("avatarURLString", "avatar_url_string", "AvatarURLString"), ("line1", "line1", "Line1"),
    ("sha256Sum", "sha256_sum", "Sha256Sum"), ("_links_", "_links_", "_Links_"),
    ("media_type", "media_type", "MediaType"), ("isAUser", "is_a_user", "IsAUser"),
    ("idsOfURLsSeen", "ids_of_urls_seen", "IdsOfURLsSeen"), ("__", "__", "__"),
    ("größeÄnderung", "größe_änderung", "GrößeÄnderung"),
  ])
  func spellsNames(name: String, snake: String, pascal: String) {
    #expect(NameStyle.snakeCase.spell(name) == snake)
    #expect(NameStyle.screamingSnakeCase.spell(name) == snake.uppercased())
    #expect(NameStyle.pascalCase.spell(name) == pascal)
    #expect(NameStyle.asWritten.spell(name) == name)
  }

  @Test func aGenericRecordDescribesEachDirection() throws {
    #expect(
      try generatedLines("@Record struct S<A> { let a: [A] }").filter { $0.hasPrefix("fields.add") }
        == ["", "decodable: ", "encodable: "].map { #"fields.add(0, .name("a"), \#($0)\.a)"# })
  }
}
