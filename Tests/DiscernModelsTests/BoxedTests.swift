import DiscernModels
import DiscernTestSupport
import Testing

@Suite struct BoxedTests {
  private struct Post: Codable, Hashable, Sendable {
    var id: Int
    @Boxed var reblog: Post?
  }

  @Test(arguments: Coders.allCases) func aStructHoldsItsOwnType(coders: Coders) throws {
    let json = #"{"id":1,"reblog":{"id":2}}"#
    let post = Post(id: 1, reblog: Post(id: 2))
    #expect(try coders.decode(Post.self, json) == post)
    #expect(try coders.encode(post) == json)
    #expect(try coders.decode(Post.self, #"{"id":1,"reblog":null}"#) == Post(id: 1))
    #expect(coders.failure(Post.self, #"{"id":1,"reblog":{"id":""}}"#)?.path == "$.reblog.id")
  }

  @Test func aCopyIsIndependent() {
    let post = Post(id: 1, reblog: Post(id: 2))
    var copy = post
    copy.reblog?.id = 3
    #expect(post.reblog?.id == 2 && copy.reblog?.id == 3)
  }
}
