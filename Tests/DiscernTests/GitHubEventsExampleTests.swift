import Discern
import DiscernTestSupport
import Testing

@testable import github_events

@Suite(.timeLimit(.minutes(5))) struct GitHubEventsExampleTests {
  private func lines(from source: String?) async throws -> [String] {
    summary(of: try await GitHubEvents.events(from: source))
  }

  private func lines(serving body: Data, status: Int = 200) async throws -> [String] {
    let server = try TestServer(status: status, body: body)
    defer { server.stop() }
    return try await lines(from: server.url("/events").absoluteString)
  }

  @Test func describesTheSample() async throws {
    #expect(
      try await lines(from: nil) == [
        "2025-03-01T09:00:00Z  example-dev created branch moon-phase in example/tides",
        "2025-03-01T09:20:00Z  example-dev pushed 3 commits to moon-phase in example/tides",
        "2025-03-01T09:25:00Z  example-dev opened pull request example/tides#8: Show the moon",
        "2025-03-01T10:02:00Z  example-user starred example/tides",
        "2025-03-01T10:03:00Z  example-user forked example/tides to example-user/tides",
        "2025-03-01T10:40:00Z  example-user opened issue example/tides#9: Low tide is an hour off",
        "2025-03-01T11:15:00Z  example-dev commented on example/tides#9: Low tide is an hour off",
        "2025-03-01T12:00:00Z  example-dev did something else (ReleaseEvent) in example/tides",
        "8 events, 1 of a type this example does not know",
      ])
  }

  @Test func readsAURL() async throws {
    #expect(try await lines(serving: Data(sample.utf8)) == lines(from: nil))
    await #expect(throws: HTTPStatusError.self) {
      try await lines(serving: Data("[]".utf8), status: 403)
    }
  }

  @Test func keepsControlCharactersOffTheTerminal() async throws {
    let hostile: String = sample.replacingOccurrences(of: "Show the moon", with: #"a\u001b[2J\nb"#)
    #expect(try await lines(serving: Data(hostile.utf8))[2].hasSuffix("#8: a [2J b"))
  }

  @Test(.enabled(if: PublicData.isAvailable, "DISCERN_DATA is not set"))
  func readsTheRealFeed() async throws {
    let fromFile: [String] = try await lines(from: PublicData.url("real/github_events.json").path)
    #expect(fromFile.count == 31)
    #expect(fromFile.last == "30 events, 2 of a type this example does not know")
    #expect(try await lines(serving: PublicData.contents("real/github_events.json")) == fromFile)
  }
}
