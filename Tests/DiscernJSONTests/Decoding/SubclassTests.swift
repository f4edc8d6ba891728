import DiscernJSON
import DiscernTestSupport
import Testing

@Suite struct SubclassTests {
  class Animal: Decodable {}

  final class Dog: Animal {
    enum Key: CodingKey { case breed }

    let breed: String

    required init(from decoder: any Decoder) throws {
      breed = try decoder.container(keyedBy: Key.self).decode(String.self, forKey: .breed)
      try super.init(from: decoder)
    }
  }

  /// Asks for a `Dog` as an `Animal` in every container whose type the standard library passes on.
  struct Kennel: Decodable {
    enum Key: CodingKey { case one, list }

    let animals: [Animal?]

    init(from decoder: any Decoder) throws {
      let type: Animal.Type = Dog.self
      let object = try decoder.container(keyedBy: Key.self)
      var list = try object.nestedUnkeyedContainer(forKey: .list)
      animals = [
        try object.superDecoder(forKey: .one).singleValueContainer().decode(type),
        try list.decode(type), try list.decodeIfPresent(type),
      ]
    }
  }

  private let dog = #"{"breed":"pug"}"#

  @Test(arguments: Coders.allCases) func theTypeThatIsPassedIsDecoded(coders: Coders) throws {
    for _ in 0..<2 {
      #expect((try coders.decode(Dog.self as Animal.Type, dog) as? Dog)?.breed == "pug")
      #expect(try coders.decode(Dog.self, dog).breed == "pug")
      #expect(type(of: try coders.decode(Animal.self, dog)) == Animal.self)
    }
    let kennel = try coders.decode(Kennel.self, #"{"one":\#(dog),"list":[\#(dog),\#(dog)]}"#)
    #expect(kennel.animals.map { ($0 as? Dog)?.breed } == Array(repeating: "pug", count: 3))
  }

  final class Unwrapping: DiscernDecoder, @unchecked Sendable {
    override func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value {
      try super.decode(type, from: data.drop { $0 == UInt8(ascii: ")") })
    }
  }

  final class Terminating: DiscernEncoder, @unchecked Sendable {
    override func encode(_ value: some Encodable) throws -> Data { try super.encode(value) + [10] }
  }

  @Test func theCodersCanBeSubclassed() throws {
    let decoder = Unwrapping()
    decoder.repairs = .lenient
    let (value, issues) = try decoder.decodeWithReport([Int].self, from: Data(#"))["1"]"#.utf8))
    #expect(value == [1] && issues.map(\.path) == ["$[0]"])
    #expect(try Terminating().text(of: [1]) == "[1]\n")
  }

  @Test(arguments: Coders.allCases) func soItIsInAStream(coders: Coders) async throws {
    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).jsonl")
    try Data("\(dog)\n".utf8).write(to: file)
    defer { try? FileManager.default.removeItem(at: file) }
    var breeds: [String?] = []
    for try await animal in coders.decoder().stream(Dog.self as Animal.Type, contentsOf: file) {
      breeds.append((animal as? Dog)?.breed)
    }
    #expect(breeds == ["pug"])
  }
}
