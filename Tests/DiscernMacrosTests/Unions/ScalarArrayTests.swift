import DiscernMacros
import DiscernTestSupport
import Testing

/// An array is no value of a scalar union, and no tag of a row.
@Suite struct ScalarArrayTests {
  @Union(.scalar) enum Closed: Equatable { case admin }

  @Union(tag: 0) enum Row { case admin }

  @Union(.scalar) enum Open<Rest: Equatable>: Equatable {
    case admin
    @Otherwise case other(Rest)
  }

  @Union(.scalar) enum Forgetful {
    case admin
    @Otherwise case other
  }

  @Test(arguments: Coders.allCases, [#"["guest","admin"]"#, #"["admin"]"#, "[]"])
  func itIsAnError(coders: Coders, array: String) {
    let json = "[\(array)]"
    coders.expectFailure([Closed].self, json, at: "$[0]", saying: "a tag of Closed")
    coders.expectFailure([Lenient<Closed>].self, json, at: "$[0]")
    coders.expectFailure([Open<String>].self, json, at: "$[0]")
    coders.expectFailure([Forgetful].self, json, at: "$[0]")
    coders.expectFailure(Row.self, json, at: "$[0]")
  }

  @Test(arguments: Coders.allCases) func whatCanHoldItKeepsItWhole(coders: Coders) throws {
    let json = #"["guest","admin"]"#
    try coders.expect(Open<JSONValue>.other(["guest", "admin"]), is: json)
    #expect(try coders.issues(Open<JSONValue>.self, json) == ["unknownTag $"])
    try coders.expect(
      UntaggedUnionTests.Either<Closed, [Closed]>.second([.admin]), is: #"["admin"]"#)
  }
}
