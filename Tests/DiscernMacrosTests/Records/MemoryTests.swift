import DiscernMacros
import DiscernTestSupport
import Testing

/// Values of every layout are read and written whole, and one that fails frees what it had made.
@Suite struct MemoryTests {
  /// Counts its living instances in the decoder's `userInfo`.
  final class Counted: Codable {
    final class Census: @unchecked Sendable {
      static let key = CodingUserInfoKey(rawValue: "census")
      var (made, alive) = (0, 0)
    }

    private let census: Census?
    private let text: String

    init(from decoder: any Decoder) throws {
      text = try String(from: decoder)
      census = Census.key.flatMap { decoder.userInfo[$0] as? Census }
      census?.made += 1
      census?.alive += 1
    }

    deinit { census?.alive -= 1 }

    func encode(to encoder: any Encoder) throws { try text.encode(to: encoder) }
  }

  @Record struct Nothing {}

  @Record struct Holder { let held: Counted }

  @Record struct Mixed: Validating {
    let flag: Bool
    let first: Counted
    let nothing: Nothing
    let vector: SIMD4<Float>
    let small: UInt8
    let wide: SIMD4<Double>?
    @Check(.count(1...)) let list: [Counted]
    @Lossy var lossy: [Holder] = []
    @Boxed var boxed: Counted
    var name = "a default that is too long to be stored inline"
    @WireKey(["deep", "down"]) let deep: Counted?
    @Flatten let holder: Holder
    lazy var cache = [1]
    let last: Int
    @Extras var rest: [String: JSONValue]

    func validate() throws { if last < 0 { throw CocoaError(.coderInvalidValue) } }
  }

  @Record final class Object {
    let flag: Bool
    let nothing: Nothing
    let vector: SIMD4<Float>
    var first: Counted { didSet { Issue.record("an observer ran") } }
    var name = "a default that is too long to be stored inline"
    let list: [Counted]
    lazy var cache = [1]
    let last: Int
  }

  @Record struct Observed {
    var first: Counted { willSet { Issue.record("an observer ran") } }
    var name = "" { didSet { Issue.record("an observer ran") } }
    let last: Int
  }

  @Record struct Weak {
    weak var gone: Counted?
    let first: Counted
    let last: Int
  }

  @Union(.keyed) enum Labelled {
    case it(flag: Bool, first: Counted, nothing: Nothing, name: String = "", last: Int)
  }

  @Record struct Wide {
    let p0: Int
    let p1: String
    var p2: Double?
    let p3: [Int]
    var p4: Counted?
    let p5: Int
    let p6: String
    var p7: Double?
    let p8: [Int]
    var p9: Counted?
    let p10: Int
    let p11: String
    var p12: Double?
    let p13: [Int]
    var p14: Counted?
    let p15: Int
    let p16: String
    var p17: Double?
    let p18: [Int]
    var p19: Counted?
    let p20: Int
    let p21: String
    var p22: Double?
    let p23: [Int]
    var p24: Counted?
    let p25: Int
    let p26: String
    var p27: Double?
    let p28: [Int]
    var p29: Counted?
    let p30: Int
    let p31: String
    var p32: Double?
    let p33: [Int]
    var p34: Counted?
    let p35: Int
    let p36: String
    var p37: Double?
    let p38: [Int]
    var p39: Counted?
    let p40: Int
    let p41: String
    var p42: Double?
    let p43: [Int]
    var p44: Counted?
    let p45: Int
    let p46: String
    var p47: Double?
    let p48: [Int]
    var p49: Counted?
    let p50: Int
    let p51: String
    var p52: Double?
    let p53: [Int]
    var p54: Counted?
    let p55: Int
    let p56: String
    var p57: Double?
    let p58: [Int]
    var p59: Counted?
    let p60: Int
    let p61: String
    var p62: Double?
    let p63: [Int]
    var p64: Counted?
    let p65: Int
    let p66: String
    var p67: Double?
    let p68: [Int]
    var p69: Counted?
    let last: Int
  }

  private static let members = [
    "flag": "true", "first": #""a""#, "nothing": "{}", "vector": "[1,2,3,4]", "small": "7",
    "wide": "[5,6,7,8]", "list": #"["b","c"]"#, "lossy": #"[{"held":"d"}]"#, "boxed": #""e""#,
    "name": #""a text that is too long to be stored inline""#, "deep": #"{"down":"f"}"#,
    "held": #""g""#, "other": "[1]",
  ]

  /// Decodes the members and a good `last`, then with each of them spoilt in turn.
  private func expectNoLeak<Value: Codable>(
    _: Value.Type, _ members: [String: String], _ coders: Coders,
    around: (String) -> String = { $0 }
  ) throws {
    let (census, decoder) = (Counted.Census(), coders.decoder())
    decoder.userInfo[try #require(Counted.Census.key)] = census
    func json(_ changes: [String: String] = [:]) -> String {
      let all = members.merging(["last": "1"]) { $1 }.merging(changes) { $1 }
      return around("{\(all.sorted(by: <).map { "\"\($0)\":\($1)" }.joined(separator: ","))}")
    }
    try coders.expectWriting(decoder.decode(Value.self, from: Data(json().utf8)), gives: json())
    let spoilt = (Array(members.keys) + ["last"]).map { [$0: #"[{"held":"x"},{},"y"]"#] }
    var failed = 0
    for changes in spoilt + [["last": "-1"], ["list": "[]"], ["list": #"["b",1]"#]] {
      let data = Data(json(changes).utf8)
      if decoder.failure(Value.self, data) != nil { failed += 1 }
      _ = (decoder as? DiscernDecoder)?.failures(Value.self, in: data)
      #expect(census.alive == 0, "\(changes)")
    }
    #expect(census.made > 1 && failed > members.count / 2)
  }

  private func members(_ keys: String...) -> [String: String] {
    Self.members.filter { keys.contains($0.key) }
  }

  @Test(arguments: Coders.allCases) func inAStruct(coders: Coders) throws {
    try expectNoLeak(Mixed.self, Self.members, coders)
    try expectNoLeak([Mixed].self, Self.members, coders) { "[\($0),\($0)]" }
  }

  @Test(arguments: Coders.allCases) func inAClass(coders: Coders) throws {
    try expectNoLeak(
      Object.self, members("flag", "nothing", "vector", "first", "name", "list"), coders)
  }

  @Test(arguments: Coders.allCases) func withPropertiesThatAreNotSimplyStored(coders: Coders) throws
  {
    try expectNoLeak(Observed.self, members("first", "name"), coders)
    try expectNoLeak(Weak.self, members("first"), coders)
  }

  @Test(arguments: Coders.allCases) func inTheLabelsOfACase(coders: Coders) throws {
    try expectNoLeak(Labelled.self, members("flag", "first", "nothing", "name"), coders) {
      #"{"it":\#($0)}"#
    }
  }

  @Test(arguments: Coders.allCases) func inMoreThan64Properties(coders: Coders) throws {
    let values = ["1", #""a text that is too long to be stored inline""#, "2.5", "[3]", #""a""#]
    try expectNoLeak(
      Wide.self, Dictionary(uniqueKeysWithValues: (0..<70).map { ("p\($0)", values[$0 % 5]) }),
      coders)
  }

  @Record struct Stamped { var id = UUID() }

  @Test(arguments: Coders.allCases) func aDefaultIsMadeForEachValue(coders: Coders) throws {
    #expect(Set(try coders.decode([Stamped].self, "[{},{},{}]").map(\.id)).count == 3)
  }
}
