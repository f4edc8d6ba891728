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
          static var _modelDescription: _Description {
            let record = _RecordDescription()
            record.addExtras("rest")
            record.flatten(1, \\Self.payload)
            record.add(2, .wire("id"), \\Self.id)
            record.add(3, .paths([["actor", "login"], ["user"]]), \\Self.author)
            record.add(4, .wire("retry_count"), \\Self.retryCount, hasDefault: true)
            record.add(5, .wire("labels"), \\Self._labels)
            record.add(6, .wire("level"), \\Self._level, hasDefault: true, isWrapper: true)
            record.add(7, .wire("version"), \\Self.version, hasDefault: true, isRead: false)
            record.add(8, .paths([["actor", "role"]]), \\Self.role)
            return .record(record)
          }
        }
        extension Event: Swift.Decodable, _DirectDecodable {
          init(from decoder: any Swift.Decoder) throws {
            try self.init(_from: _Input(decoder))
          }
          init(_from input: __shared _Input) throws {
            var fields = _RecordReader(input, Self.self)
            try fields.open(input)
            self.id = try fields.decode(2)
            self.author = try fields.decode(3)
            try fields.update(&self.retryCount, 4)
            self._labels = try fields.decode(5)
            try fields.update(wrapper: &self._level, 6, around: { $0.wrappedValue }, by: { try $0.decode($1, forKey: $2.key) })
            try fields.skip(7)
            self.role = try fields.decode(8, byOptional: { try $0.decodeIfPresent($1, forKey: $2.key) })
            self.payload = try fields.flattened(1)
            try fields.endFlattened()
            self.rest = try fields.extras()
            if _Input._validates(Self.self) { try input._validate(self) }
          }
        }
        extension Event: Swift.Encodable, _DirectEncodable {
          func encode(to encoder: any Swift.Encoder) throws {
            try _Output.encode(self, to: encoder)
          }
          func _encode(to output: _Output) throws {
            var fields = try _RecordWriter(output, Self.self)
            try fields.encode(self.id, 2)
            try fields.encode(self.author, 3)
            try fields.encode(self.role, 8, byOptional: { try $0.encodeIfPresent($1, forKey: $2.key) })
            try fields.encode(self.retryCount, 4, keepingNull: true)
            try fields.encode(self._labels, 5)
            try fields.encode(self._level, 6, keepingNull: true, by: { try $0.encode($1, forKey: $2.key) })
            try fields.encode(self.version, 7)
            try fields.flatten(self.payload, 1)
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
    #expect(lines.contains("record.add(0, .wire(\(generated)), \\Self.x)"))
  }

  @Test(arguments: [
    ("@DiscernModels.Lossy var x: [Int]", "self._x = try fields.decode(0)"),
    ("@Lossy @Other var x: [Int] = []", "try fields.update(&self._x, 0)"),
    ("@Lossy(wrappedValue: [1]) var x: [Int]", "try fields.update(&self._x, 0)"),
    ("@Polymorph<K, [any C]> var x", "self._x = try fields.decode(0)"),
    ("@Other.Lossy var x: [Int]", "self._x = try fields.decode(0, by:"),
    ("@Lenient var `default`: Int", "self.`_default` = try fields.decode(0)"),
    ("@available(*, deprecated) @MainActor var x: Int", "self.x = try fields.decode("),
    ("@Discern.WireKey(\"y\") var x: Int", "self.x = try fields.decode(0)"),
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
        of: "@Record struct Row { let \((0..<count).map { "p\($0): Int" }.commaSeparated) }"
      ).source ?? ""
    }
    #expect(
      source(count: 2).contains(
        """
            (self.p0, self.p1) = try (
              fields.decode(0),
              fields.decode(1),
            )
        """))
    #expect(source(count: 65).contains(#"self.p64 = try fields.decode(64)"#))
  }
}
