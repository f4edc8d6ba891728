import DiscernMacros
import DiscernTestSupport
import Testing

/// A program's own three-state value, which tells a missing key from null by container overloads.
enum Edit<Value: Codable & Equatable>: Codable, Equatable {
  case keep, clear
  case set(Value)

  init(from decoder: any Decoder) throws {
    self = try Value?(from: decoder).map(Edit.set) ?? .clear
  }

  func encode(to encoder: any Encoder) throws {
    var single = encoder.singleValueContainer()
    if case .set(let value) = self { try single.encode(value) } else { try single.encodeNil() }
  }
}

/// Its overloads do not throw, and are for the optional too.
struct Shade: Codable, Equatable { let name: String }

extension KeyedDecodingContainer {
  func decode<Value>(_: Edit<Value>.Type, forKey key: Key) throws -> Edit<Value> {
    contains(key) ? try decodeIfPresent(Value.self, forKey: key).map(Edit.set) ?? .clear : .keep
  }

  func decode(_: Shade.Type, forKey key: Key) -> Shade {
    decodeIfPresent(Shade.self, forKey: key) ?? Shade(name: "none")
  }

  func decodeIfPresent(_: Shade.Type, forKey key: Key) -> Shade? {
    (try? decode(String.self, forKey: key)).map(Shade.init)
  }
}

extension KeyedEncodingContainer {
  mutating func encode<Value>(_ edit: Edit<Value>, forKey key: Key) throws {
    if edit == .clear { try encodeNil(forKey: key) }
    if case .set(let value) = edit { try encode(value, forKey: key) }
  }

  mutating func encode(_ shade: Shade, forKey key: Key) { try? encode(shade.name, forKey: key) }

  mutating func encodeIfPresent(_ shade: Shade?, forKey key: Key) {
    try? encode(shade?.name ?? "", forKey: key)
  }
}

/// A record calls the overloads that synthesized `Codable` calls.
@Suite struct OverloadTests {
  @Record struct Profile: Equatable {
    let emailAddress: Edit<String>
    var age: Edit<Int> = .keep
    @WireKey(["bio", "text"]) var bio: Edit<String> = .keep
  }

  @Test(arguments: Coders.allCases) func aMissingKeyIsNotNull(coders: Coders) throws {
    try coders.expect(Profile(emailAddress: .keep), is: "{}")
    try coders.expect(
      Profile(emailAddress: .clear, age: .clear, bio: .clear),
      is: #"{"emailAddress":null,"age":null,"bio":{"text":null}}"#)
    let json = #"{"email_address":"a","age":1,"bio":{"text":"b"}}"#
    let profile = Profile(emailAddress: .set("a"), age: .set(1), bio: .set("b"))
    #expect(try coders.decodeConvertingKeys(Profile.self, json) == profile)
    try coders.expectWriting(profile, gives: json, keys: .convertToSnakeCase)
    coders.expectFailure(Profile.self, #"{"age":"x"}"#, at: "$.age")
  }

  @Union(tag: "op") enum Command: Equatable { case rename(name: Edit<String>, shade: Shade?) }

  @Record struct Theme: Equatable {
    let front: Shade
    let back: Shade?
  }

  @Test(arguments: Coders.allCases) func soDoLabelsAndOptionals(coders: Coders) throws {
    try coders.expect(
      Command.rename(name: .keep, shade: Shade(name: "a")), is: #"{"op":"rename","shade":"a"}"#)
    let theme = try coders.decode(Theme.self, #"{"back":7}"#)
    #expect(theme == Theme(front: Shade(name: "none"), back: nil))
    try coders.expectWriting(theme, gives: #"{"front":"none","back":""}"#)
  }

  enum Level: String, Codable { case low, high }

  typealias MaybeLevel = Level?

  @Record struct Alert: Equatable {
    let required: Level
    let hidden: MaybeLevel
    var preset: Level = .high
    var clearable: Level? = .high
  }

  @Test(arguments: Coders.allCases) func aTypeWithNoOverloadsFollowsTheUsualRules(coders: Coders)
    throws
  {
    let json = #"{"required":"low","preset":null,"clearable":null}"#
    let alert = Alert(required: .low, hidden: nil, clearable: nil)
    #expect(try coders.decode(Alert.self, json) == alert)
    try coders.expectWriting(alert, gives: #"{"required":"low","preset":"high","clearable":null}"#)
    coders.expectFailure(Alert.self, "{}", at: "$.required")
  }
}
