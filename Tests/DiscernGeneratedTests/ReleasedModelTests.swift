import Discern
import Testing

/// `ReleasedModel` is what `infer` of release 6a527aa made of `sample.json`, and `written.json` is
/// what that release wrote from it. None of them may be changed.
@Suite struct ReleasedModelTests {
  private func file(_ name: String) throws -> Data {
    try Data(
      contentsOf: URL(fileURLWithPath: #filePath + "/../../InferredModels/Released/" + name)
        .standardized)
  }

  @Test func storedDataOpensWhole() throws {
    let decoder = DiscernDecoder()
    let (stored, issues) = try decoder.decodeWithReport(
      ReleasedModel.self, from: file("written.json"))
    #expect(issues.isEmpty)
    #expect(stored.chain.next?.value.n == 2)
    #expect(try stored == decoder.decode(ReleasedModel.self, from: file("sample.json")))
  }

  @Test func theModelWritesWhatItWrote() throws {
    let decoder = DiscernDecoder()
    let written = try DiscernEncoder().encode(
      decoder.decode(ReleasedModel.self, from: file("sample.json")))
    #expect(
      try decoder.decode(JSONValue.self, from: written)
        == decoder.decode(JSONValue.self, from: file("written.json")))
  }
}
