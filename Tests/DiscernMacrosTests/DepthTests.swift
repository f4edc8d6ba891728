import DiscernMacros
import DiscernTestSupport
import Testing

/// Recursive models throw before they overflow the stack of an Apple worker thread.
@Suite struct DepthTests {
  @Union(tag: "t")
  indirect enum Tagged {
    case more(n: Tagged)
    case end
  }

  @Union(.untagged)
  indirect enum Untagged {
    case more(n: Untagged)
    case end(t: String)
  }

  @Record struct Flat {
    @Flatten let link: Link
    @Extras var rest: [String: JSONValue]
  }

  @Union(.keyed)
  indirect enum Link {
    case n(Flat)
    case t(String)
  }

  @Record struct Chain { let n: [Chain]? }

  /// "same" if the document is written back as it came, and else the error.
  private static func rewriting<Value: Codable>(_ type: Value.Type, depth: Int, _ coders: Coders)
    -> String
  {
    let json: String =
      String(repeating: #"{"n":"#, count: depth) + #"{"t":"end"}"#
      + String(repeating: #","t":"more"}"#, count: depth)
    do {
      let written: String = try coders.encode(coders.decode(type, json))
      return written == json || type == Untagged.self ? "same" : written
    } catch {
      return "\(error)"
    }
  }

  @Test(arguments: Coders.allCases, [10, 100, 500])
  func decodesOrSaysThatItIsTooDeep(coders: Coders, depth: Int) async {
    let outcomes: [String] = await onThread(kilobytes: 512) {
      [
        Self.rewriting(Tagged.self, depth: depth, coders),
        Self.rewriting(Untagged.self, depth: depth, coders),
        Self.rewriting(Flat.self, depth: depth, coders),
      ]
    }
    #expect(outcomes.allSatisfy { $0 == "same" || (depth > 10 && $0.contains("too deep")) })
  }

  @Record struct Nested { @Boxed var n: Nested? }

  /// Only optimised code has the frames that the manual's figure is for.
  @Test(
    .enabled(if: !_isDebugAssertConfiguration(), "needs a release build"),
    arguments: Coders.allCases)
  func aWorkerThreadHoldsAHundredLevels(coders: Coders) async {
    @Sendable func json(_ depth: Int, _ open: String, _ close: String) -> String {
      String(repeating: open, count: depth) + "{}" + String(repeating: close, count: depth)
    }
    let depths: [Int] = await onThread(kilobytes: 512) {
      func depth<Value: Decodable>(_ type: Value.Type, _ open: String, _ close: String) -> Int {
        (1...250).last { coders.failure(type, json($0, open, close)) == nil } ?? 0
      }
      return [
        depth(Chain.self, #"{"n":["#, "]}"), depth(Nested.self, #"{"n":"#, "}"),
        depth(JSONValue.self, #"{"n":"#, "}"), depth(JSONValue.self, "[", "]"),
      ]
    }
    #expect(depths.allSatisfy { $0 >= 100 }, "\(depths)")
  }

  @Test(arguments: Coders.allCases) func refusesToWriteTooDeepAValue(coders: Coders) async {
    let refusals: [Bool] = await onThread(kilobytes: 512) {
      let tagged: Tagged = (0..<600).reduce(.end) { inner, _ in .more(n: inner) }
      let flat: Flat = (0..<600).reduce(Flat(link: .t("end"), rest: [:])) { inner, _ in
        Flat(link: .n(inner), rest: [:])
      }
      return ([tagged, flat] as [any Encodable]).map { value in
        if case .failure(is EncodingError) = Result(catching: { try coders.encode(value) }) {
          true
        } else {
          false
        }
      }
    }
    #expect(refusals == [true, true])
  }
}
