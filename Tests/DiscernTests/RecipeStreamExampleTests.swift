import Discern
import DiscernTestSupport
import Testing

@testable import recipe_stream

@Suite(.timeLimit(.minutes(5))) struct RecipeStreamExampleTests {
  private func ask(answering events: Data) async throws -> (
    drawings: [[String]], request: ServerRequest?
  ) {
    let server = try TestServer(headers: ["Content-Type": "text/event-stream"], body: events)
    defer { server.stop() }
    var drawings: [[String]] = []
    _ = try await Chat(url: server.url("/v1"), model: "m", key: "k").recipe(for: "tea") {
      if $0.lines != drawings.last { drawings.append($0.lines) }
    }
    return (drawings, server.requests.first)
  }

  private func events(_ deltas: [JSONValue], stop: JSONValue = "stop") -> Data {
    let end: [JSONValue] = [["choices": [["finish_reason": stop]]], ["choices": []]]
    let chunks = deltas.map { ["choices": [["delta": $0]]] as JSONValue } + end
    return Data((chunks.map { "data: \($0)\n\n" }.joined() + "data: [DONE]\n\n").utf8)
  }

  @Test func replaysItsRecording() async throws {
    var titles: [String] = []
    let recipe = try await Chat.recipe(from: recording(pausing: .zero)) {
      if $0.title != titles.last { titles.append($0.title) }
    }
    #expect(titles == ["", "Cr", "Crêpes"])
    #expect(
      recipe.lines == [
        "Crêpes", "125 g flour", "300 g milk", "100 g eggs", "Fry for 2 min.",
        "Let the batter rest for an hour.",
      ])
  }

  @Test func postsTheSchemaAndDrawsEachPiece() async throws {
    let rest = #"a\u001b","ingredients":[{"name":"a","grams":1},{"name":"b","grams":2}]}"#
    let (drawings, request) = try await ask(
      answering: events([
        ["role": "assistant"], ["content": #"{"title":"Te"#], ["content": JSONValue(rest)],
      ]))
    #expect(drawings == [["Te"], ["Tea ", "1 g a", "2 g b"]])
    #expect(
      request?.target == "/v1/chat/completions" && request?.headers["authorization"] == "Bearer k")
    let body = try DiscernDecoder().decode(JSONValue.self, from: request?.body ?? Data())
    #expect(
      try body["response_format"]?["json_schema"]?["schema"]
        == DiscernDecoder().schema(for: recipe_stream.Recipe.self, dialect: .openAI))
  }

  @Test(
    arguments: [
      (["content": #"{"title":"Te"#], "length", "length"),
      (["refusal": "No tea."], "stop", "No tea."),
      (["content": "{"], .null, "no finish reason"),
    ] as [(JSONValue, JSONValue, String)])
  func saysWhyThereIsNoRecipe(delta: JSONValue, stop: JSONValue, cause: String) async {
    let error = await #expect(throws: (any Error).self) {
      try await ask(answering: events([delta], stop: stop))
    }
    #expect(error?.localizedDescription.contains(cause) == true)
  }

  @Test(.enabled(if: PublicData.isAvailable, "DISCERN_DATA is not set"))
  func drawsARealAnswer() async throws {
    let drawings = try await ask(answering: PublicData.contents("llm/recipe.sse")).drawings
    let last = try #require(drawings.last)
    #expect(drawings.count > 5 && last.count > 3)
    #expect(
      drawings.allSatisfy {
        $0.count <= last.count && zip($0, last).allSatisfy { $1.hasPrefix($0) }
      })
  }
}
