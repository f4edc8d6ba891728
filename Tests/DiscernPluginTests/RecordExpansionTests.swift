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
      }
      """
    #expect(
      expansion(of: source).source == """
        extension Event: Swift.Decodable, _DirectDecodable {
          static var _traits: _DecodingTraits { .seesClaims }
          init(from decoder: any Swift.Decoder) throws {
            try self.init(_from: _Input(decoder))
          }
          init(_from input: _Input) throws {
            var fields = try _RecordReader(input, keys: ["id", "actor", "user", "retry_count", "labels", "level"], sharesObject: true)
            self.id = try fields.decode(.wire("id"))
            self.author = try fields.decode(.paths([["actor", "login"], ["user"]]))
            try fields.update(&self.retryCount, .wire("retry_count"))
            self._labels = try fields.decode(.wire("labels"))
            if try fields.overridesDefault(.wire("level"), of: self._level.wrappedValue) {
              self._level = try fields.decodeWrapper(.wire("level")) { try $0.decode($1, forKey: $2) }
            }
            try fields.skip(.wire("version"))
            self.payload = try fields.flattened()
            self.rest = try fields.extras()
          }
        }
        extension Event: Swift.Encodable, _DirectEncodable {
          func encode(to encoder: any Swift.Encoder) throws {
            try _Output.encode(self, to: encoder)
          }
          func _encode(to output: _Output) throws {
            var fields = try _RecordWriter(output, merges: true)
            try fields.encode(self.id, .wire("id"))
            try fields.encode(self.author, .paths([["actor", "login"], ["user"]]))
            try fields.encodeKeepingNull(self.retryCount, .wire("retry_count"))
            try fields.encode(self._labels, .wire("labels"))
            try fields.encodeWrapper(self._level, .wire("level")) { try $0.encode($1, forKey: $2) }
            try fields.encode(self.version, .wire("version"))
            try fields.flatten(self.payload)
            try fields.extras(self.rest)
            try fields.finish()
          }
          enum CodingKeys {}  // Not read: remove yours, and use @WireKey, @When or 'names:'.
        }
        """)
  }

  @Test func repeatsConditions() throws {
    let lines: [String] = try generatedLines(
      """
      @Record struct S: Encodable {
        #if os(iOS) || os(tvOS) // touch
          let a: Int
          let b: Int
        #elseif DEBUG
          #if canImport(Glibc)
            let a: String
          #endif
        #else
          let c: Int
        #endif
      }
      """)
    #expect(
      lines.filter { $0.hasPrefix("#") } == [
        "#if os(iOS) || os(tvOS)", "#endif",
        "#if !(os(iOS) || os(tvOS)) && (DEBUG) && (canImport(Glibc))", "#endif",
        "#if !(os(iOS) || os(tvOS)) && !(DEBUG)", "#endif",
      ])
  }

  @Test(arguments: [
    (#""a.b""#, #""a.b""#), (##"#"a\b"c"#"##, #""a\\b\"c""#), (##"#"\#t\(x)"#"##, #""\u{9}\\(x)""#),
    (#""\u{e9}\n\0""#, #""é\u{A}\u{0}""#), (#""""#, #""""#), (#""\u{202E}""#, #""\u{202E}""#),
    (#"["only"]"#, #""only""#),
  ])
  func aKeyStaysText(written: String, generated: String) throws {
    let lines: [String] = try generatedLines("@Record struct S { @WireKey(\(written)) let x: Int }")
    #expect(lines.contains("self.x = try fields.decode(.wire(\(generated)))"))
  }

  @Test(arguments: [
    ("@DiscernModels.Lossy var x: [Int]", "self._x = try fields.decode(.name(\"x\"))"),
    ("@Lossy @Other var x: [Int] = []", "try fields.update(&self._x, .name(\"x\"))"),
    ("@Lossy(wrappedValue: [1]) var x: [Int]", "try fields.update(&self._x, .name(\"x\"))"),
    ("@Polymorph<K, [any C]> var x", "self._x = try fields.decode(.name(\"x\"))"),
    ("@Other.Lossy var x: [Int]", "self._x = try fields.decodeWrapper("),
    ("@Lenient var `default`: Int", "self.`_default` = try fields.decode(.name(\"default\"))"),
    ("@available(*, deprecated) @MainActor var x: Int", "self.x = try fields.decode("),
    ("@Discern.WireKey(\"y\") var x: Int", "self.x = try fields.decode(.wire(\"y\"))"),
  ])
  func tellsWrappersFromOtherAttributes(property: String, start: String) throws {
    let lines: [String] = try generatedLines("@Record struct S { \(property) }")
    #expect(lines.contains { $0.hasPrefix(start) })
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

  @Test func plainPropertiesAreAssignedAtOnceUnlessThereAreVeryMany() {
    func source(count: Int) -> String {
      expansion(
        of: "@Record struct Row { let \((0..<count).map { "p\($0)" }.commaSeparated): Int }"
      ).source ?? ""
    }
    #expect(
      source(count: 2).contains(
        """
            (self.p0, self.p1) = try (
              fields.decode(.name("p0")),
              fields.decode(.name("p1")),
            )
        """))
    #expect(source(count: 65).contains(#"self.p64 = try fields.decode(.name("p64"))"#))
  }
}
