import DiscernJSON
import DiscernTestSupport
import Testing

@Suite struct LimitTests {
  private final class Link: Codable, Sendable {
    let next: Link?

    init(next: Link?) { self.next = next }
  }

  private struct Endless: Codable {
    init() {}
    init(from decoder: any Decoder) throws {
      self = try decoder.singleValueContainer().decode(Endless.self)
    }

    func encode(to encoder: any Encoder) throws {
      var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
      try container.encode(self)
    }
  }

  private struct Forgiving: Decodable {
    init(from decoder: any Decoder) { _ = try? Endless(from: decoder) }
  }

  private static func arrays(_ depth: Int) -> Data {
    Data((String(repeating: "[", count: depth) + String(repeating: "]", count: depth)).utf8)
  }

  @Test func depthIsLimitedInBothDirections() async {
    let outcomes: [String?] = await onThread(kilobytes: 16_384) {
      let decoder = DiscernDecoder()
      let atLimit: JSONValue? = try? decoder.decode(JSONValue.self, from: Self.arrays(512))
      return [
        atLimit?.description.count.description, JSONValue([atLimit ?? .null]).description,
        decoder.failure(JSONValue.self, Self.arrays(513))?.reason,
        decoder.failure(JSONValue.self, Data(repeating: 0x5B, count: 1_000_000))?.column?
          .description,
      ]
    }
    #expect(
      outcomes == [
        "1024", "an array that is too deep or too large to show",
        "arrays and objects are nested deeper than the limit of 512", "513",
      ])
  }

  @Test func sizeIsLimitedInBothDirections() throws {
    let decoder = DiscernDecoder()
    let encoder = DiscernEncoder()
    (decoder.limits.maxBytes, encoder.limits.maxBytes) = (5, 5)
    #expect(try decoder.decode([Int].self, from: encoder.encode([1, 2])) == [1, 2])
    #expect(decoder.failure([Int].self, Data("[1,23]".utf8))?.reason.contains("limit of 5") == true)
    #expect(throws: EncodingError.self) { try encoder.encode([1, 23]) }
    #expect(throws: EncodingError.self) { try encoder.encode(Array(0..<10_000)) }
  }

  @Test func aDeepModelOnASmallStackDecodesOrThrows() async {
    let data = Data(
      (String(repeating: "{\"next\":", count: 510) + "null" + String(repeating: "}", count: 510))
        .utf8)
    let chain: Link? = (0..<510).reduce(nil) { next, _ in Link(next: next) }
    let reasons: [String] = await onThread(kilobytes: 256) {
      var reasons: [String?] = [
        DiscernDecoder().failure(Link.self, data)?.reason,
        DiscernDecoder().failure(JSONValue.self, data)?.reason,
        JSONDecoder().failure(JSONValue.self, Self.arrays(200))?.reason,
      ]
      do { _ = try DiscernEncoder().encode(chain) } catch { reasons.append("\(error)") }
      return reasons.compactMap { $0 }
    }
    #expect(reasons.allSatisfy { $0.contains("stack") })
  }

  @Test func endlessRecursionThrowsEvenIfTheModelCatchesIt() async {
    let stopped: [Bool] = await onThread(kilobytes: 256) {
      [
        DiscernDecoder().failure(Forgiving.self, Data("1".utf8))?.reason.contains("stack") == true,
        (try? DiscernEncoder().encode(Endless())) == nil,
      ]
    }
    #expect(stopped == [true, true])
  }

  @Test func hugeNumbersAndObjectsAreRead() throws {
    let zeros = String(repeating: "0", count: 200_000)
    #expect(try Coders.discern.decode(Int.self, "1\(zeros)e-200000") == 1)
    #expect(try Coders.discern.decode(Double.self, "0.\(zeros)15e200001") == 1.5)
    #expect(try Coders.discern.decode(Int.self, "0e1\(zeros)") == 0)
    #expect(Coders.discern.failure(Int.self, "1e1\(zeros)")?.reason.count ?? 0 < 100)
    let wide: [Int: Int] = Dictionary(uniqueKeysWithValues: (0..<20_000).map { ($0, $0) })
    #expect(
      try DiscernDecoder().decode([Int: Int].self, from: DiscernEncoder().encode(wide)) == wide)
  }

  @Test(
    .enabled(if: ProcessInfo.processInfo.environment["DISCERN_SOAK"] == "1", "set DISCERN_SOAK=1"))
  func aStringLongerThanATokenCanSayIsReadWhole() throws {
    let length: Int = (1 << 28) + 5
    let data: Data =
      Data(#"[""#.utf8) + Data(repeating: 0x61, count: length) + Data(#"","b"]"#.utf8)
    #expect(
      try DiscernDecoder().decode([String].self, from: data).map(\.utf8.count) == [length, 1])
  }
}
