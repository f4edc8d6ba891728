import DiscernJSON
import DiscernTestSupport
import Testing

@Suite struct ContainerTests {
  private typealias Key = GeneratedModel.Key

  private struct Escaped: Decodable {
    let container: KeyedDecodingContainer<Key>

    init(from decoder: any Decoder) throws { container = try decoder.container(keyedBy: Key.self) }
  }

  private class Animal: Codable {
    var name: String = "Rex"
  }

  private final class Dog: Animal {
    private enum CodingKeys: CodingKey { case tricks }

    var tricks: Int = 2

    override init() { super.init() }

    required init(from decoder: any Decoder) throws {
      let container: KeyedDecodingContainer<CodingKeys> = try decoder.container(
        keyedBy: CodingKeys.self)
      tricks = try container.decode(Int.self, forKey: .tricks)
      try super.init(from: container.superDecoder())
    }

    override func encode(to encoder: any Encoder) throws {
      var container: KeyedEncodingContainer<CodingKeys> = encoder.container(
        keyedBy: CodingKeys.self)
      try super.encode(to: container.superEncoder())
      try container.encode(tricks, forKey: .tricks)
    }
  }

  @Test(arguments: Coders.allCases) func aContainerOutlivesItsDocument(coders: Coders) throws {
    var data = Data(#"{"text":"long enough not to be stored inline","list":[1,2]}"#.utf8)
    let escaped: Escaped = try coders.decoder().decode(Escaped.self, from: data)
    data.resetBytes(in: 0..<data.count)
    #expect(
      try escaped.container.decode(String.self, forKey: Key(stringValue: "text")).hasPrefix("long"))
    var list: any UnkeyedDecodingContainer = try escaped.container.nestedUnkeyedContainer(
      forKey: Key(stringValue: "list"))
    var copy: any UnkeyedDecodingContainer = list
    #expect(throws: DecodingError.self) { try list.decode(String.self) }
    let read: [Int] = try [
      list.decodeNil() ? 0 : list.decode(Int.self), list.decode(Int.self), copy.decode(Int.self),
    ]
    #expect(read == [1, 2, 1])
    #expect(list.isAtEnd && !copy.isAtEnd && list.count == 2)
    #expect(throws: DecodingError.self) { try list.decode(Int.self) }
    let missing: any Decoder = try escaped.container.superDecoder()
    #expect(try missing.singleValueContainer().decodeNil())
    #expect(throws: DecodingError.self) { try Int(from: missing) }
    #expect(throws: DecodingError.self) { try [Int](from: missing) }
  }

  @Test(arguments: Coders.allCases) func classesUseSuperCoders(coders: Coders) throws {
    let json: String = try coders.encode(Dog())
    #expect(json == #"{"super":{"name":"Rex"},"tricks":2}"#)
    #expect(
      try coders.decode(Dog.self, json.replacingOccurrences(of: "Rex", with: "Bo")).name == "Bo")
  }

  @Test func theFirstOfTwoEqualKeysWinsInAnyOrderOfReading() throws {
    var random = SeededGenerator(seed: 4)
    for round in 0..<200 {
      let keys: [String] = (0..<(round % 10 == 0 ? 150 : 12)).map { _ in "k\(random.next() % 14)" }
      let json: String = "{\(keys.enumerated().map { "\"\($1)\":\($0)" }.joined(separator: ","))}"
      let escaped: Escaped = try Coders.discern.decode(Escaped.self, json)
      for name in keys + (0..<20).map({ _ in "k\(random.next() % 14)" }) {
        #expect(
          try escaped.container.decodeIfPresent(Int.self, forKey: Key(stringValue: name))
            == keys.firstIndex(of: name))
      }
      let first: [String: Int] = Dictionary(zip(keys, keys.indices)) { first, _ in first }
      #expect(try Coders.discern.decode([String: Int].self, json) == first)
      #expect(
        try Coders.discern.decode(JSONValue.self, json).object == first.mapValues { JSONValue($0) })
    }
  }

  @Test func escapedKeysAreFound() throws {
    #expect(try Coders.discern.decode(Animal.self, #"{"n\u0061me":"a","name":"b"}"#).name == "a")
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @Test func configurationsAndUserInfoArrive() throws {
    struct Scaled: CodableWithConfiguration, DecodingConfigurationProviding,
      EncodingConfigurationProviding
    {
      static let decodingConfiguration: Int = 10
      static let encodingConfiguration: Int = 100
      let value: Int

      init(from decoder: any Decoder, configuration: Int) throws {
        value =
          try Int(from: decoder) * configuration + (decoder.userInfo.values.first as? Int ?? 0)
      }

      func encode(to encoder: any Encoder, configuration: Int) throws {
        try [value * configuration, encoder.userInfo.count].encode(to: encoder)
      }
    }
    let (decoder, encoder): (JSONDecoder, JSONEncoder) = (DiscernDecoder(), DiscernEncoder())
    let key: CodingUserInfoKey = try #require(CodingUserInfoKey(rawValue: "offset"))
    (decoder.userInfo[key], encoder.userInfo[key]) = (1, 1)
    let scaled: Scaled = try decoder.decode(
      Scaled.self, from: Data("2".utf8), configuration: Scaled.self)
    #expect(try encoder.encode(scaled, configuration: Scaled.self) == Data("[2100,1]".utf8))
    let error: (any Error)? = #expect(throws: DecodingError.self) {
      try decoder.decode(Scaled.self, from: Data("2.5".utf8), configuration: 1)
    }
    #expect("\(error as Any)".contains("expected Int, found 2.5"))
  }

  @Test func json5IsHandedToFoundation() throws {
    let decoder = DiscernDecoder()
    decoder.allowsJSON5 = true
    #expect(
      try decoder.decode([String: Int].self, from: Data("{a: 0x10, /* c */}".utf8)) == ["a": 16])
  }

  @Test(arguments: ["repairs", "unknownKeys", "maxDepth", "limit of 2"], [true, false])
  func noSettingIsPassedOverForFoundation(setting: String, isJSON5: Bool) {
    let decoder = DiscernDecoder()
    (decoder.allowsJSON5, decoder.assumesTopLevelDictionary) = (isJSON5, !isJSON5)
    switch setting {
    case "repairs": decoder.repairs = .lossy
    case "unknownKeys": decoder.unknownKeys = .reject
    case "maxDepth": decoder.limits.maxDepth = 3
    default: decoder.limits.maxBytes = 2
    }
    let data = Data(#"{"a":1}"#.utf8)
    #expect(decoder.failure([String: Int].self, data)?.reason.contains(setting) == true)
    #expect(throws: DecodingError.self) {
      try decoder.decodeWithReport([String: Int].self, from: data)
    }
  }

  @Test func oneInstanceServesManyThreads() async throws {
    let (decoder, encoder): (DiscernDecoder, DiscernEncoder) = (DiscernDecoder(), DiscernEncoder())
    decoder.repairs = .lossy
    try await withThrowingTaskGroup(of: Void.self) { group in
      for task in 0..<16 {
        group.addTask {
          for _ in 0..<50 {
            let data: Data = try encoder.encode(
              JSONValue(Array(repeating: "x", count: task) + [JSONValue(task)]))
            let (value, issues): ([Int], [DecodingIssue]) = try decoder.decodeWithReport(
              [Int].self, from: data)
            #expect(value == [task] && issues.count == task)
          }
        }
      }
      try await group.waitForAll()
    }
  }
}
