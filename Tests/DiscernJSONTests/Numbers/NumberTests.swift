import DiscernJSON
import DiscernTestSupport
import Testing

@Suite struct NumberTests {
  private func expectExact<Integer: FixedWidthInteger & Codable>(_: Integer.Type) throws {
    var random = SeededGenerator(seed: 1)
    let values: [Integer] =
      [.min, .max, 0]
      + (0..<300).map {
        Integer.random(in: .min ... .max, using: &random) >> ($0 % Integer.bitWidth)
      }
    let text: String = "[\(values.map(\.description).joined(separator: ","))]"
    #expect(try Coders.discern.encode(values) == text)
    #expect(try Coders.discern.decode([Integer].self, text) == values)
    for edge in [Integer.max, Integer.min] where edge != 0 {
      // The last digit of an edge is never 9.
      let beyond = "\(edge / 10)\((edge % 10).magnitude + 1)"
      #expect(
        Coders.discern.failure(Integer.self, beyond)?.reason.contains("out of its range") == true)
    }
  }

  @Test func integersOfEveryWidthAreExact() throws {
    let types: [any (FixedWidthInteger & Codable).Type] = [
      Int.self, Int8.self, Int16.self, Int32.self, Int64.self, UInt.self, UInt8.self, UInt16.self,
      UInt32.self, UInt64.self,
    ]
    for type in types { try expectExact(type) }
  }

  @available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
  @Test func wideIntegersAreExactInEveryContainer() throws {
    struct Wide: Codable, Equatable {
      let signed: Int128
      let unsigned: UInt128?
      let range: Range<Int128>
    }
    try expectExact(Int128.self)
    try expectExact(UInt128.self)
    let wide = Wide(signed: .min, unsigned: .max, range: Int128.min..<Int128.max)
    #expect(try Coders.discern.encode(wide) == Coders.foundation.encode(wide))
    #expect(try Coders.discern.decode(Wide.self, Coders.discern.encode(wide)) == wide)
  }

  @Test func numbersOfEveryLengthAreWrittenAsFoundationDoes() throws {
    func expectSame(_ value: some Encodable) throws {
      #expect(try DiscernEncoder().encode(value) == JSONEncoder().encode(value))
    }
    let powers: [Int64] = Array(sequence(first: 1) { $0 <= .max / 10 ? $0 * 10 : nil })
    let integers: [Int64] = powers.flatMap { [$0 - 1, $0, $0 + 1, -$0, $0 / 8 * 5] } + (0...1100)
    try expectSame(integers + [.min, .max])
    try expectSame(integers.map(Optional.some) + [nil])
    for power in powers {
      try expectSame(integers.map { Double($0) / Double(power) })
      try expectSame(integers.map { Float($0) / Float(power) })
    }
  }

  @Test func wholeNumbersMayHaveAnySpelling() throws {
    #expect(
      try Coders.discern.decode([Int64].self, "[3,0,-0,1.0,1e2,1200e-2,9007199254740993.000]")
        == [3, 0, 0, 1, 100, 12, 9_007_199_254_740_993])
    #expect(Coders.discern.failure(Int.self, "1.00000000000000000001") != nil)
    #expect(Coders.discern.failure(UInt.self, "-1") != nil)
  }

  @Test func decimalsAreExactOrRefused() throws {
    for text in [
      "0.1", "-19.99", "12345678901234567890.123456789012345678", "0", "1e100", "1e-120", "1e130",
    ] {
      let value: Decimal = try Coders.discern.decode(Decimal.self, text)
      #expect(
        try Coders.discern.decode(JSONValue.self, Coders.discern.encode(value))
          == JSONValue(number: text))
    }
    for text in ["0.12345678901234567890123456789012345678901", "1e200", "1e-200"] {
      #expect(Coders.discern.failure(Decimal.self, text)?.reason.contains("exactly") == true)
    }
  }

  @Test(arguments: [
    "9007199254740993", "9007199254740993.0000000000000000001", "9007199254740995",
    "2.2250738585072011e-308",
    "4.9e-324", "2.4703282292062328e-324", "1.7976931348623157e308", "1.7976931348623158e308",
    "-0.0", "1e23",
    "0.000000000000000000000000000001", "123456789012345678901234567890",
    "1.00000005960464477539062500001",
    "18446744073709551616", "184467440737095516160.5", "0e1", "0.0000000000e-3",
  ])
  func hardFloatsAreCorrectlyRounded(text: String) throws {
    #expect(try Coders.discern.decode(Double.self, text).bitPattern == Double(text)?.bitPattern)
  }

  @Test(arguments: ["1e309", "1.7976931348623159e308", "2.4703282292062327e-324", "-1e-400"])
  func floatsOutOfRangeAreRefused(text: String) {
    #expect(Coders.discern.failure(Double.self, text)?.reason.contains("out of its range") == true)
  }

  @Test func fractionsOfEveryLengthAreCorrectlyRounded() throws {
    var random = SeededGenerator(seed: 3)
    func digits(_ count: Int) -> String {
      (0..<count).map { _ in "\(random.next() % 10)" }.joined()
    }
    var texts: [String] = []
    for whole in 0...9 {
      for places in 1...18 {
        for ending in ["", "", "", "e2", "E-1"] {
          let start = ["", "-"][texts.count % 2] + (whole == 0 ? "0" : "7" + digits(whole - 1))
          texts.append("\(start).\(digits(places))\(ending)")
        }
      }
    }
    let read = try Coders.discern.decode([Double].self, "[\(texts.joined(separator: ","))]")
    #expect(read.map(\.bitPattern) == texts.map { Double($0)?.bitPattern })
  }

  /// `DISCERN_FLOAT_ROUNDS` raises the count: each round checks 10,000 numbers.
  @Test func floatsAgreeWithTheStandardLibrary() throws {
    let rounds: Int =
      ProcessInfo.processInfo.environment["DISCERN_FLOAT_ROUNDS"].flatMap { Int($0) } ?? 4
    var random = SeededGenerator(seed: 2)
    for _ in 0..<rounds {
      try expectAgreement(using: &random) { Double(bitPattern: $0) }
      try expectAgreement(using: &random) {
        Float(bitPattern: UInt32(truncatingIfNeeded: $0 >> 32 | $0))
      }
    }
  }

  private func expectAgreement<Real: BinaryFloatingPoint & LosslessStringConvertible & Codable>(
    using random: inout SeededGenerator, make: (UInt64) -> Real
  ) throws {
    var values: [Real] = []
    var texts: [String] = []
    while values.count < 2500 {
      let bits: UInt64 = random.next()
      let value: Real =
        switch values.count % 5 {
        case 0: Real.leastNonzeroMagnitude * Real(bits >> (11 + bits % 53))
        case 1: Real(bits >> (bits % 64)) / Real([1, 10, 1000, 1e7][Int(bits >> 20) % 4])
        case 2: make(bits).binade
        default: make(bits)
        }
      if value.isFinite { values.append(value) }
    }
    while texts.count < 2500 {
      let text: String =
        texts.count % 5 == 0 ? nearMiddle(of: Real.self, using: &random) : decimal(using: &random)
      if let value = Real(text), value.isFinite, value != 0 { texts.append(text) }
    }
    let expected: [String] = values.map {
      $0.description.hasSuffix(".0") ? String($0.description.dropLast(2)) : $0.description
    }
    let written: String = try Coders.discern.encode(values)
    #expect(
      zip(written.dropFirst().dropLast().split(separator: ","), expected).first { $0 != $1 }?.1
        == nil)
    #expect(
      zip(try Coders.discern.decode([Real].self, written), values).first { $0 != $1 }?.1 == nil)
    let read: [Real] = try Coders.discern.decode([Real].self, "[\(texts.joined(separator: ","))]")
    #expect(zip(read, texts).first { $0 != Real($1) }?.1 == nil)
  }

  private func decimal(using random: inout SeededGenerator) -> String {
    let reach: Int = Bool.random(using: &random) ? 40 : 340
    let fraction: UInt64 = random.next() >> (random.next() % 64)
    return
      "\(random.next() >> (random.next() % 64)).\(fraction)e\(Int.random(in: -reach...reach, using: &random))"
  }

  /// The exact middle between two neighbouring floats, or a hair above or below it.
  private func nearMiddle<Real: BinaryFloatingPoint>(
    of _: Real.Type, using random: inout SeededGenerator
  ) -> String {
    let precision: Int = Real.significandBitCount + 1
    let isSubnormal: Bool = random.next() % 50 == 0
    let odd: UInt64 =
      (random.next() | 1 << 63)
      >> (63 - precision + (isSubnormal ? 1 + Int(random.next() % 20) : 0)) | 1
    let power: Int =
      isSubnormal
      ? Int(Real.leastNonzeroMagnitude.exponent) - 1 : Int.random(in: -70...40, using: &random)
    var limbs: [UInt64] = [odd % 1_000_000_000, odd / 1_000_000_000]
    for _ in 0..<abs(power) {
      var carry: UInt64 = 0
      for index in limbs.indices {
        (carry, limbs[index]) = (limbs[index] * (power < 0 ? 5 : 2) + carry).quotientAndRemainder(
          dividingBy: 1_000_000_000)
      }
      if carry > 0 { limbs.append(carry) }
    }
    let side: UInt64 = limbs[0] == 0 ? 0 : random.next() % 3
    if side == 2 { limbs[0] -= 1 }
    let digits: Substring = limbs.reversed().map { String(String($0 + 1_000_000_000).dropFirst()) }
      .joined(separator: "").drop { $0 == "0" }
    return "\(digits)\(["", ".00000000001", ".99999999999"][Int(side)])e\(min(power, 0))"
  }
}
