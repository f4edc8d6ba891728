import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct PatchAndBoxTests {
  @Record struct Edit: Equatable {
    var title: Patch<String> = .absent
    @WireKey(["meta", "count"]) let count: Patch<Int>
    @ISO8601Day var due: Patch<Date> = .absent
    @UnixTime var seen: Patch<Date> = .absent
  }

  @Record struct Post: Equatable {
    let id: Int
    @Boxed @WireKey("re") var reblog: Post?
    @Boxed @Lossy var limit: Int? = 5
  }

  @Union(tag: "op")
  enum Change: Equatable { case rename(to: Patch<String> = .absent) }

  @Test(arguments: Coders.allCases) func aPatchHasThreeStates(coders: Coders) throws {
    let epoch = Date(timeIntervalSince1970: 0)
    try coders.expect(Edit(count: .absent), is: "{}")
    try coders.expect(
      Edit(title: .null, count: .null, due: .null, seen: .null),
      is: #"{"title":null,"meta":{"count":null},"due":null,"seen":null}"#)
    try coders.expect(
      Edit(title: .value("a"), count: .value(1), due: .value(epoch), seen: .value(epoch)),
      is: #"{"title":"a","meta":{"count":1},"due":"1970-01-01","seen":0}"#)
    try coders.expect(Change.rename(), is: #"{"op":"rename"}"#)
    try coders.expect(Change.rename(to: .null), is: #"{"op":"rename","to":null}"#)
  }

  @Test(arguments: Coders.allCases) func aRecordHoldsItsOwnType(coders: Coders) throws {
    try coders.expect(
      Post(id: 1, reblog: Post(id: 2, limit: nil)),
      is: #"{"id":1,"re":{"id":2,"limit":null},"limit":5}"#)
    #expect(try coders.decode(Post.self, #"{"id":1}"#) == Post(id: 1))
  }
}

/// A program's own types of the same names hide Discern's.
@Suite struct OwnNameTests {
  struct Patch: Codable, Equatable { let version: Int }

  @propertyWrapper
  struct Boxed: Codable, Equatable { var wrappedValue: Int }

  @Record struct Release: Equatable {
    var patch: Patch = Patch(version: 1)
    @Boxed var size: Int
  }

  @Test(arguments: Coders.allCases) func theyAreCodedByTheirOwnRules(coders: Coders) throws {
    try coders.expect(Release(size: 2), is: #"{"patch":{"version":1},"size":{"wrappedValue":2}}"#)
    #expect(
      try coders.decode(Release.self, #"{"patch":null,"size":{"wrappedValue":2}}"#)
        == Release(size: 2))
  }
}
