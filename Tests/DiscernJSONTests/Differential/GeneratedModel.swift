import DiscernJSON
import DiscernTestSupport

/// A model that is made up at run time, with a value of it.
indirect enum GeneratedModel: Sendable {
  typealias Leaf = Codable & Hashable & Sendable

  case leaf(any Leaf)
  /// The model, and whether the value is there.
  case optional(GeneratedModel, Bool)
  /// A tuple, written as an array.
  case list([GeneratedModel])
  case object([(key: Key, model: GeneratedModel, access: Access)])

  /// How a member is reached.
  enum Access: CaseIterable {
    case value, nestedContainer, superCoder
  }

  struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue _: Int) { nil }
  }

  enum Colour: String, Codable, CodingKeyRepresentable, CaseIterable {
    case red, darkBlue
  }

  struct Fixed: Codable, Hashable {
    let isOn: Bool
    let itemCount: Int
    let ratio: Double?
    let label: String?
    let small: UInt8?
    let range: ClosedRange<Int16>
  }

  private static let keys: [String] = [
    "id", "userName", "imageURL", "a", "b", "_private", "x1", "é", "with space", "a/b",
    "longerThanFifteenBytes", "type",
  ]

  static func random(depth: Int = 3, using random: inout SeededGenerator) -> GeneratedModel {
    switch depth == 0 ? 0 : Int.random(in: (depth == 3 ? 2 : 0)..<6, using: &random) {
    case 0, 1: return .leaf(leaf(using: &random))
    case 2:
      return .list((0..<random.next() % 4).map { _ in .random(depth: depth - 1, using: &random) })
    default:
      return .object(
        keys.shuffled(using: &random).prefix(Int(random.next() % 7)).map { (key: String) in
          let model: GeneratedModel = .random(depth: depth - 1, using: &random)
          let isOptional: Bool = random.next() % 4 == 0
          return (
            Key(stringValue: key), isOptional ? .optional(model, .random(using: &random)) : model,
            Access.allCases[Int(random.next() % 3)]
          )
        })
    }
  }

  private static func leaf(using random: inout SeededGenerator) -> any Leaf {
    let bits: UInt64 = random.next() >> (random.next() % 64)
    let text = String(
      (0..<bits % 20).map { _ in Array("ab \"\\/\n\té日😀\u{1}")[Int(random.next() % 12)] })
    let leaves: [any Leaf] = [
      bits % 2 == 0, text, bits, Int(truncatingIfNeeded: bits), Int8(truncatingIfNeeded: bits),
      Double(bits % 100_000) / 7, Float(bits % 1000) / 3,
      [Double.infinity, -Double.infinity, 1][Int(bits % 3)],
      Decimal(Int(bits % 1_000_000)) / 100,
      Date(timeIntervalSince1970: Double(bits % 4_000_000_000)),
      Data(text.utf8), URL(string: "https://example.com/\(bits)?q=1") as URL?,
      UUID(uuidString: "E621E1F8-C36C-495A-93FC-0C247A3E6E5F") as UUID?,
      Colour.darkBlue, [text, ""], [[1.5], []] as [[Double]], [Int(bits % 9), nil] as [Int?],
      Set([bits % 5]),
      ["snake_key": 1, "camelKey": 2, text: 3], [Int(bits % 99): text], [Colour.darkBlue: true],
      [1.5: "pair"],
      Fixed(
        isOn: true, itemCount: 3, ratio: bits % 2 == 0 ? nil : 0.25, label: text, small: 7,
        range: -2...9),
    ]
    return leaves[Int(random.next() % UInt64(leaves.count))]
  }
}

extension GeneratedModel: Encodable {
  func encode(to encoder: any Encoder) throws {
    switch self {
    case .leaf(let value):
      var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
      try container.encode(value)
    case .optional(let model, true): try model.encode(to: encoder)
    case .optional: try Int?.none.encode(to: encoder)
    case .list(let models): try models.encode(to: encoder)
    case .object(let members):
      var container: KeyedEncodingContainer<Key> = encoder.container(keyedBy: Key.self)
      // Nested containers are filled after all the members were begun.
      var later: [() throws -> Void] = []
      for (key, model, access) in members {
        switch (access, model) {
        case (.value, .optional(_, false)): break
        case (.nestedContainer, .list(let models)):
          var nested: any UnkeyedEncodingContainer = container.nestedUnkeyedContainer(forKey: key)
          later.append { try nested.encode(contentsOf: models) }
        case (.superCoder, _):
          let nested: any Encoder = container.superEncoder(forKey: key)
          later.append { try model.encode(to: nested) }
        default: try container.encode(model, forKey: key)
        }
      }
      for fill in later.reversed() { try fill() }
    }
  }
}

/// What a generated model reads from a document.
struct ModelReading: Decodable, Equatable {
  @TaskLocal static var model: GeneratedModel = .list([])

  let value: AnyHashable

  init(from decoder: any Decoder) throws {
    value = try ModelReading.read(ModelReading.model, from: decoder)
  }

  private static func read(_ model: GeneratedModel, from decoder: any Decoder) throws -> AnyHashable
  {
    switch model {
    case .leaf(let example):
      func decode<Value: GeneratedModel.Leaf>(like _: Value) throws -> AnyHashable {
        try decoder.singleValueContainer().decode(Value.self)
      }
      return try decode(like: example)
    case .optional(let model, _):
      return try decoder.singleValueContainer().decodeNil()
        ? AnyHashable("nil") : read(model, from: decoder)
    case .list(let models):
      var container: any UnkeyedDecodingContainer = try decoder.unkeyedContainer()
      return try models.map { model in
        try $model.withValue(model) { try container.decode(ModelReading.self).value }
      }
    case .object(let members):
      let container: KeyedDecodingContainer<GeneratedModel.Key> = try decoder.container(
        keyedBy: GeneratedModel.Key.self)
      let keys: AnyHashable = Set(container.allKeys.map(\.stringValue))
      return try [keys]
        + members.map { key, model, access -> AnyHashable in
          if access == .superCoder, container.contains(key) {
            return try read(model, from: container.superDecoder(forKey: key))
          }
          return try $model.withValue(model) {
            guard case .optional = model else {
              return try container.decode(ModelReading.self, forKey: key).value
            }
            return try container.decodeIfPresent(ModelReading.self, forKey: key)?.value
              ?? AnyHashable("nil")
          }
        }
    }
  }
}
