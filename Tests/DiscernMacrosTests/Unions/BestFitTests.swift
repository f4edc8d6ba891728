import DiscernMacros
import DiscernTestSupport
import Testing

/// An untagged union does not pick a case that loses what another one keeps.
@Suite struct BestFitTests {
  typealias Either = UntaggedUnionTests.Either
  typealias Around = UntaggedUnionTests.Around

  private func isSecond<A: Codable & Equatable, B: Codable & Equatable>(
    _: A.Type, _: B.Type, _ json: String, _ coders: Coders
  ) throws -> Bool {
    if case .second = try coders.decode(Either<A, B>.self, json) { true } else { false }
  }

  struct Plain<Value: Codable & Equatable>: Codable, Equatable { let inner: Value }
  @Record struct Wrapped<Value: Equatable>: Equatable { @Embedded var inner: Value }

  @Test(arguments: Coders.allCases) func anExactNumberBeatsARoundedOne(coders: Coders) throws {
    let long = "9007199254740993"
    try coders.expect(Either<Double, Int64>.second(9_007_199_254_740_993), is: long)
    #expect(try isSecond(Double.self, UInt64.self, "18446744073709551615", coders))
    #expect(try isSecond(Double.self, Decimal.self, "0.1234567890123456789", coders))
    #expect(try isSecond(Float.self, Double.self, "0.123456789", coders))
    #expect(try isSecond(Float.self, Int.self, "16777217", coders))
    #expect(try isSecond([Double].self, [Int64].self, "[1,-\(long)]", coders))
    #expect(try isSecond(Around<Double?>.self, Plain<Int64>.self, #"{"inner":\#(long)}"#, coders))
    #expect(try isSecond(Plain<Double>.self, Around<Int64>.self, #"{"inner":\#(long)}"#, coders))
    #expect(
      try isSecond(Wrapped<Double>.self, Wrapped<Int64>.self, #"{"inner":"\#(long)"}"#, coders))
    #expect(try isSecond(Either<Float, Double>.self, Int64.self, long, coders))
  }

  @Test(
    arguments: Coders.allCases,
    ["0", "3", "9007199254740992", "0.30000000000000004", "1.2500000000000000000", "1e22"])
  func aFloatThatHoldsTheNumberKeepsItsPlace(coders: Coders, number: String) throws {
    #expect(try !isSecond(Double.self, Decimal.self, number, coders))
  }

  @Record struct Part: Equatable {
    @Lenient var qty: Int
    let name: String
  }

  @Record struct Other: Equatable { let x: Int?, y: Int? }
  @Record struct Named: Equatable { let name: String }

  @Record struct Line: Equatable {
    let id: Int
    @Flatten let rest: Either<Other, Part>
  }

  @Test(arguments: Coders.allCases) func readingNoKeyNeverWins(coders: Coders) throws {
    let json = #"{"qty":"3","name":"bolt"}"#
    let part = Part(qty: 3, name: "bolt")
    #expect(try coders.decode(Either<Part, Other>.self, json) == .first(part))
    #expect(try coders.issues(Either<Other, Part>.self, json) == ["repaired $.qty"])
    #expect(try isSecond([Other].self, [Part].self, "[\(json)]", coders))
    #expect(try isSecond(Plain<Other>.self, Around<Part>.self, #"{"inner":\#(json)}"#, coders))
    let embedded = try coders.encode(["inner": json])
    #expect(try isSecond(Wrapped<Other>.self, Wrapped<Part>.self, embedded, coders))
    #expect(
      try coders.decode(Line.self, #"{"id":1,"qty":"3","name":"bolt"}"#).rest == .second(part))
    // A case with no issue still wins where it takes something of each object.
    #expect(try isSecond(Part.self, Named.self, json, coders))
    #expect(try isSecond(Around<Part>.self, JSONValue.self, #"{"inner":\#(json)}"#, coders))
  }

  @Test(arguments: Coders.allCases) func keysInsideAStringCount(coders: Coders) throws {
    let text = #"{"name":"bolt"}"#
    #expect(
      try isSecond(Wrapped<Other>.self, Wrapped<Named>.self, coders.encode(["inner": text]), coders)
    )
    #expect(try isSecond(Embedded<Other>.self, Embedded<Named>.self, coders.encode(text), coders))
  }

  /// Counts how often it is decoded.
  struct Visit: Codable {
    @TaskLocal static var counter = Counter()

    final class Counter: @unchecked Sendable { var count = 0 }

    init(from _: any Decoder) { Self.counter.count += 1 }
  }

  @Union(.untagged) indirect enum Chain {
    case left(Left)
    case right(Right)
    case end(end: Int)

    @Record struct Left {
      let visit: Visit
      @Embedded var next: Chain
      let left: Int
    }

    @Record struct Right {
      let visit: Visit
      @Embedded @Boxed var next: Chain?
      let right: Int
    }
  }

  @Test(arguments: Coders.allCases, [#"{"end":0}"#, "true"])
  func recursionThroughStringsIsLinear(coders: Coders, end: String) async {
    let depth = 40
    let json = (0..<depth).reduce(end) { inner, _ in
      let escaped = inner.replacingOccurrences(of: "\\", with: "\\u005c")
        .replacingOccurrences(of: "\"", with: "\\u0022")
      return #"{"visit":0,"right":1,"next":"\#(escaped)"}"#
    }
    let (isDecoded, visits) = await onThread(kilobytes: 16_384) {
      Visit.$counter.withValue(Visit.Counter()) {
        (coders.failure(Chain.self, json) == nil, Visit.counter.count)
      }
    }
    #expect(isDecoded == (end != "true"))
    #expect((depth...depth * 7).contains(visits))
  }
}
