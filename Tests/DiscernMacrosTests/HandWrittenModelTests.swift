import DiscernMacros
import DiscernTestSupport
import Testing

/// Every kind of container that a hand-written model can use: alone, beside a tag, and flattened.
@Suite struct HandWrittenModelTests {
  struct Widths: Codable, Equatable {
    var flag: Bool? = true
    var real: Float? = 0.5
    var int8: Int8? = .min
    var int16: Int16? = .min
    var int32: Int32? = .min
    var int64: Int64? = .min
    var uint: UInt? = 7
    var uint16: UInt16? = .max
    var uint32: UInt32? = .max
    var uint64: UInt64? = .max
  }

  struct Nest: Codable, Equatable {
    enum Key: CodingKey { case object, list, nothing, inner, wrapped }

    var flag: Bool = true
    var real: Double = 2.5
    var text: String = "a"
    var numbers: [Int] = [1, 2, 3]
    var widths: Widths = Widths()

    init() {}

    init(from decoder: any Decoder) throws {
      let top: KeyedDecodingContainer<Key> = try decoder.container(keyedBy: Key.self)
      #expect(try top.decodeNil(forKey: .nothing))
      text = try top.nestedContainer(keyedBy: Key.self, forKey: .object)
        .decode(String.self, forKey: .inner)
      widths = try Widths(from: top.superDecoder())
      #expect(try top.superDecoder(forKey: .wrapped).singleValueContainer().decode(Bool.self))
      var list: any UnkeyedDecodingContainer = try top.nestedUnkeyedContainer(forKey: .list)
      #expect(try list.decodeNil())
      (flag, real) = (try list.decode(Bool.self), try list.decode(Double.self))
      var inner: any UnkeyedDecodingContainer = try list.nestedUnkeyedContainer()
      numbers = [
        try inner.decode(Int.self),
        try list.nestedContainer(keyedBy: Key.self).decode(Int.self, forKey: .inner),
        Int(try list.superDecoder().singleValueContainer().decode(Double.self)),
      ]
      #expect(list.isAtEnd)
    }

    func encode(to encoder: any Encoder) throws {
      var top: KeyedEncodingContainer<Key> = encoder.container(keyedBy: Key.self)
      var object: KeyedEncodingContainer<Key> = top.nestedContainer(
        keyedBy: Key.self, forKey: .object)
      var list: any UnkeyedEncodingContainer = top.nestedUnkeyedContainer(forKey: .list)
      try top.encodeNil(forKey: .nothing)
      try widths.encode(to: top.superEncoder())
      var wrapped: any SingleValueEncodingContainer = top.superEncoder(forKey: .wrapped)
        .singleValueContainer()
      try wrapped.encode(true)
      try list.encodeNil()
      try list.encode(flag)
      try list.encode(real)
      var inner: any UnkeyedEncodingContainer = list.nestedUnkeyedContainer()
      var member: KeyedEncodingContainer<Key> = list.nestedContainer(keyedBy: Key.self)
      #expect(list.count == 5 && inner.codingPath.last?.intValue == 3)
      var last: any SingleValueEncodingContainer = list.superEncoder().singleValueContainer()
      try last.encode(Double(numbers[2]))
      try member.encode(numbers[1], forKey: .inner)
      try inner.encode(numbers[0])
      try object.encode(text, forKey: .inner)
    }
  }

  @Union(tag: "type") enum Tagged<Payload: Codable & Equatable>: Equatable { case it(Payload) }

  @Record struct Flat<Part: Codable & Equatable>: Equatable {
    @Flatten let part: Part
    @Extras var rest: [String: JSONValue]
  }

  private func expectSameInEveryPlace<Value: Codable & Equatable>(_ value: Value, _ coders: Coders)
    throws
  {
    let json: String = try Coders.foundation.encode(value)
    #expect(try coders.encode(value) == json)
    #expect(try coders.decode(Value.self, json) == value)
    let flat: Flat<Value> = Flat(part: value, rest: [:])
    #expect(try coders.encode(flat) == json)
    #expect(try coders.decode(Flat<Value>.self, json) == flat)
    let tagged: String = try coders.encode(Tagged.it(value))
    #expect(try coders.decode(Value.self, tagged) == value)
    #expect(try coders.decode(Tagged<Value>.self, tagged) == .it(value))
  }

  @Test(arguments: Coders.allCases) func nestedAndSuperContainers(coders: Coders) throws {
    try expectSameInEveryPlace(Nest(), coders)
  }

  @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
  struct Wide: Codable, Equatable {
    enum Key: CodingKey { case signed, unsigned, list }

    var signed: [Int128] = [.min, .max, -1]
    var unsigned: [UInt128] = [.max, 0, 1]

    init() {}

    init(from decoder: any Decoder) throws {
      let top: KeyedDecodingContainer<Key> = try decoder.container(keyedBy: Key.self)
      var list: any UnkeyedDecodingContainer = try top.nestedUnkeyedContainer(forKey: .list)
      signed = [
        try top.decode(Int128.self, forKey: .signed), try list.decode(Int128.self),
        try Int128(from: list.superDecoder()),
      ]
      unsigned = [
        try top.decode(UInt128.self, forKey: .unsigned), try list.decode(UInt128.self),
        try UInt128(from: list.superDecoder()),
      ]
    }

    func encode(to encoder: any Encoder) throws {
      var top: KeyedEncodingContainer<Key> = encoder.container(keyedBy: Key.self)
      var list: any UnkeyedEncodingContainer = top.nestedUnkeyedContainer(forKey: .list)
      try top.encode(signed[0], forKey: .signed)
      try list.encode(signed[1])
      try signed[2].encode(to: list.superEncoder())
      try top.encode(unsigned[0], forKey: .unsigned)
      try list.encode(unsigned[1])
      try unsigned[2].encode(to: list.superEncoder())
    }
  }

  @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
  @Test(arguments: Coders.allCases) func wideIntegers(coders: Coders) throws {
    try expectSameInEveryPlace(Wide(), coders)
  }

  @Test(arguments: Coders.allCases) func aModelThatWritesNothingIsAnEmptyObject(coders: Coders)
    throws
  {
    struct Silent: Encodable { func encode(to _: any Encoder) {} }
    #expect(try coders.encode([Silent()]) == "[{}]")
  }

  @Test func aRefusalIsReportedWithoutItsText() throws {
    struct Picky: Decodable {
      struct Refusal: Error { let value: String }

      init(from decoder: any Decoder) throws { throw Refusal(value: try String(from: decoder)) }
    }
    #expect(
      try Coders.discern.report(Lossy<[Picky]>.self, #"["secret"]"#).issues.map(\.message)
        == ["dropped: the value was refused with Refusal"])
  }
}
