import DiscernMacros
import DiscernTestSupport
import Testing

@Suite struct IgnoredTests {
  struct NotCodable: Equatable { var count = 0 }

  @Record(names: .snakeCase) struct Post: Equatable {
    let id: Int
    @Ignored var isSelected = false
    @Ignored var cache: NotCodable?
    @Ignored var state = NotCodable(count: 2)
    @WireKey(nil) let token = NotCodable(count: 3)
    @WireKey("cache") let cached: Bool
  }

  @Record struct Open: Equatable {
    @Ignored var note = "mine"
    @Extras var rest: [String: JSONValue]
  }

  @Record(.array) struct Pair: Equatable {
    let first: Int
    @Ignored var between = NotCodable()
    let second: Int
  }

  @Test(arguments: Coders.allCases) func isNeitherReadNorWritten(_ coders: Coders) throws {
    let read = try coders.decode(Post.self, #"{"id":1,"is_selected":true,"state":5,"cache":true}"#)
    #expect(read == Post(id: 1, cached: true))
    try coders.expectWriting(
      Post(id: 1, isSelected: true, cache: NotCodable(), cached: false),
      gives: #"{"id":1,"cache":false}"#)
    try coders.expect(Pair(first: 1, second: 2), is: "[1,2]")
  }

  @Test(arguments: Coders.allCases) func ownsNoKey(_ coders: Coders) throws {
    try coders.expect(Open(rest: ["note": "theirs"]), is: #"{"note":"theirs"}"#)
  }
}
