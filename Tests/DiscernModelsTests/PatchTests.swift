import DiscernModels
import DiscernTestSupport
import Testing

@Suite struct PatchTests {
  private struct Edit: Codable, Hashable, Sendable {
    var title: Patch<String> = .absent
    let count: Patch<Int>
  }

  private struct Wrapped: Codable, Equatable {
    @ISO8601Day var due: Patch<Date>
    @Lossy @Lenient var count: Patch<Int>
  }

  @Test(arguments: Coders.allCases) func tellsAMissingKeyFromNull(coders: Coders) throws {
    let edits = [
      ("{}", Edit(count: .absent)),
      (#"{"count":null,"title":null}"#, Edit(title: .null, count: .null)),
      (#"{"count":1,"title":""}"#, Edit(title: .value(""), count: .value(1))),
    ]
    for (json, edit) in edits {
      #expect(try coders.decode(Edit.self, json) == edit)
      #expect(try coders.encode(edit) == json)
    }
    #expect([Patch.absent, .null, .value(1)].map(\.value) == [nil, nil, 1])
    #expect(coders.failure(Edit.self, #"{"count":"x"}"#)?.path == "$.count")
  }

  @Test(arguments: Coders.allCases) func onlyAPropertyCanBeAbsent(coders: Coders) throws {
    #expect(try coders.decode([Patch<Int>].self, "[1,null]") == [.value(1), .null])
    #expect(try coders.encode([Patch.value(1), .null]) == "[1,null]")
    #expect(throws: EncodingError.self) { try coders.encode([Patch<Int>.absent]) }
    #expect(throws: EncodingError.self) { try coders.encode(["a": Patch<Int>.absent]) }
  }

  @Test(arguments: Coders.allCases) func stacksWithWrappers(coders: Coders) throws {
    for json in ["{}", #"{"count":null,"due":null}"#, #"{"count":1,"due":"2025-03-01"}"#] {
      #expect(try coders.encode(coders.decode(Wrapped.self, json)) == json)
    }
    #expect(try coders.decode(Wrapped.self, #"{"count":"2"}"#).count == .value(2))
  }

  @Test(arguments: Coders.allCases, [#""""#, "{}"])
  func aDroppedValueClearsNothing(coders: Coders, bad: String) throws {
    let (value, issues) = try coders.report(Wrapped.self, #"{"count":\#(bad)}"#)
    #expect(value.count == .absent && issues.map(\.path) == ["$.count"])
  }
}
