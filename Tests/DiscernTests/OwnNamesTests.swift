import Discern
import DiscernTestSupport
import Testing

// What a program had before Discern took these names.

@propertyWrapper private struct Ignored: Codable, Equatable {
  var wrappedValue: String

  init(wrappedValue: String) { self.wrappedValue = wrappedValue }
  init(from decoder: any Decoder) throws { wrappedValue = try String(from: decoder).uppercased() }
  func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}

private struct Check: Codable, Equatable { let name: String }

private protocol Validating { func validate() throws }

private struct Refusal: Error {}

@Record private struct Run: Equatable, Validating {
  @DiscernTests.Ignored var first: String
  @DiscernTests.Ignored var second = "kept"
  let check: Check
  let checks: [Check]

  func validate() throws { throw Refusal() }
}

private struct PlainRun: Codable, Equatable { @DiscernTests.Ignored var first: String }

@Suite struct OwnNamesTests {
  enum Wrappers {
    @propertyWrapper struct Check: Codable {
      var wrappedValue: Int

      init(wrappedValue: Int) { self.wrappedValue = wrappedValue }
      init(from decoder: any Decoder) throws { wrappedValue = abs(try Int(from: decoder)) }
    }
  }

  @Record struct Qualified { @Wrappers.Check var size: Int }

  @Test(arguments: Coders.allCases) func aProgramsOwnNamesWin(_ coders: Coders) throws {
    let run = try coders.decode(Run.self, #"{"first":"a","check":{"name":"n"},"checks":[]}"#)
    #expect(run == Run(first: "A", check: Check(name: "n"), checks: []))
    #expect(
      try coders.encode(run) == #"{"check":{"name":"n"},"checks":[],"first":"A","second":"kept"}"#)
    #expect(try coders.decode(PlainRun.self, #"{"first":"a"}"#).first == "A")
    #expect(try coders.decode(Qualified.self, #"{"size":-2}"#).size == 2)
  }
}
