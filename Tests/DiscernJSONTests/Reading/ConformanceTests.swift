import DiscernJSON
import DiscernTestSupport
import Testing

@Suite("JSONTestSuite", .enabled(if: PublicData.isAvailable, "DISCERN_DATA is not set"))
struct ConformanceTests {
  private struct Skipping: Decodable {
    init(from _: any Decoder) {}
  }

  private func files(_ prefix: String) throws -> [(name: String, data: Data)] {
    try FileManager.default.contentsOfDirectory(atPath: PublicData.url("json-conformance").path)
      .filter { $0.hasPrefix(prefix) }.sorted()
      .map { ($0, try PublicData.contents("json-conformance/\($0)")) }
  }

  @Test func acceptsEveryValidFileAndWritesItBack() throws {
    let valid: [(name: String, data: Data)] = try files("y_")
    #expect(valid.count == 95)
    for (name, data) in valid {
      let value: JSONValue = try DiscernDecoder().decode(JSONValue.self, from: data)
      #expect(try value.decode(JSONValue.self) == value, "\(name)")
    }
  }

  @Test func refusesEveryInvalidFileButTrailingCommasEvenWhenSkipping() throws {
    let invalid: [(name: String, data: Data)] = try files("n_")
    #expect(invalid.count == 188)
    #expect(
      invalid.filter { DiscernDecoder().failure(Skipping.self, $0.data) == nil }.map(\.name) == [
        "n_array_extra_comma.json", "n_array_number_and_comma.json", "n_object_trailing_comma.json",
      ])
  }

  @Test func givesAValueOrAPlaceForEveryDoubtfulFile() throws {
    for (name, data) in try files("i_") {
      guard let failure = DiscernDecoder().failure(JSONValue.self, data) else { continue }
      #expect(failure.line == 1, "\(name)")
    }
  }
}
