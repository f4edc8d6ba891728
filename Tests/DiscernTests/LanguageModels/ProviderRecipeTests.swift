import Discern
import DiscernTestSupport
import Testing

@Suite(.timeLimit(.minutes(5))) struct ProviderRecipeTests {
  private let start = Provider.Step.text([#"{"title":"Tea","steps":["Do "#, "NOT", " boil"])
  private let rest = Provider.Step.text([#""],"method":{"kind":"Fry","minutes":2}}"#])

  private func ask(_ provider: Provider, _ steps: [Provider.Step]) async throws -> (
    value: Recipe, request: ServerRequest?
  ) {
    try await provider.serve(steps) { client in
      switch provider {
      case .openAI: try await askOpenAI("Tea", model: "m", client: client)
      case .anthropic: try await askAnthropic("Tea", model: "m", client: client)
      case .gemini: try await askGemini("Tea", model: "m", client: client)
      }
    }
  }

  private func call(_ provider: Provider, _ steps: [Provider.Step]) async throws -> [String] {
    try await provider.serve(steps) { client in
      switch provider {
      case .openAI: try await callTools("Now?", model: "m", client: client)
      case .anthropic: try await readCalls(client.stream(APIRequest<MessageEvent>.post("/")))
      case .gemini: try await readCalls(client.stream(APIRequest<Candidates>.post("/")))
      }
    }.value.map { "\($0.id) \($0.tool)" }
  }

  @Test func theManualShowsTheTestedRecipes() throws {
    #expect(try manual("language-models.md", startsWithCodeOf: "ProviderRecipes.swift"))
  }

  @Test(arguments: Provider.allCases) func aGoodAnswerLeavesThoughtsOut(provider: Provider)
    async throws
  {
    let (recipe, request) = try await ask(
      provider, [.thought("Hm {"), start, .thought("x"), rest, .done])
    #expect(recipe.title == "Tea" && recipe.steps == ["Do NOT boil"])
    #expect(recipe.method.map { "\($0)" } == "fry(minutes: 2)")
    let body = try DiscernDecoder().decode(JSONValue.self, from: request?.body ?? Data())
    let schema =
      body["response_format"]?["json_schema"]?["schema"] ?? body["output_config"]?["format"]?[
        "schema"]
      ?? body["generationConfig"]?["responseJsonSchema"]
    #expect(schema?["properties"]?.keys == ["title", "steps", "method"])
  }

  @Test(arguments: Provider.allCases) func everyOtherEndGivesItsReason(provider: Provider) async {
    let calls = Provider.Step.calls([("get_time", [])])
    let endings: [(steps: [Provider.Step], reason: String)] = [
      ([start, .error], "Overloaded"), ([start, rest, .error], "Overloaded"),
      ([.refusal], provider.reasons.refusal), ([start, .limit], provider.reasons.limit),
      ([.thought("Hm"), .limit], provider.reasons.limit), ([start], "No finish reason"),
      ([start, rest], "No finish reason"), ([], "No finish reason"),
    ]
    for (steps, reason) in endings {
      let errors = [
        await #expect(throws: (any Error).self) { try await ask(provider, steps) },
        await #expect(throws: (any Error).self) { try await call(provider, [calls] + steps) },
      ]
      for error in errors { #expect(error?.localizedDescription.contains(reason) == true) }
    }
  }

  @Test(arguments: Provider.allCases) func aWrongAnswerIsStillAnError(provider: Provider) async {
    for text in ["Sure! {}", #"{"title":"Tea","steps":[]}"#] {
      await #expect(throws: DecodingError.self) { try await ask(provider, [.text([text]), .done]) }
    }
  }

  @Test(arguments: Provider.allCases) func parallelCallsStayApart(provider: Provider) async throws {
    let calls = Provider.Step.calls([
      ("get_weather", [#"{"ci"#, #"ty":"Oslo"}"#]), ("get_time", []),
      ("get_weather", [#"{"city":"#, #""Ro"#, #"me"}"#]),
    ])
    #expect(
      try await call(provider, [.thought("Hm"), .text(["Let me look."]), calls, .done]) == [
        #"id0 getWeather(city: "Oslo")"#, "id1 getTime", #"id2 getWeather(city: "Rome")"#,
      ])
  }

  @Test(arguments: ["", #""index":0,"#]) func callsNeedNoIndexOfTheirOwn(index: String) async throws
  {
    let pieces = [
      #""id":"a","function":{"name":"get_weather","arguments":"{\"city\":"}"#,
      #""function":{"arguments":"\"Os"}"#,
      #""id":"a","function":{"name":"get_weather","arguments":"lo\"}"}"#,
      #""id":"","function":{"name":"get_time","arguments":""}"#, #""function":{"name":"get_time"}"#,
      #""id":"b""#, #""function":{"name":"get_time"}"#,
      #""id":"b","function":{"name":"get_weather","arguments":"{\"city\":\"Rome\"}"}"#,
    ]
    let events =
      pieces.map { #"data: {"choices":[{"delta":{"tool_calls":[{\#(index)\#($0)}]}}]}"# }
      + [#"data: {"choices":[{"delta":{"tool_calls":null},"finish_reason":"tool_calls"}]}"#, ""]
    let client = APIClient(transport: StubTransport(json: events.joined(separator: "\n\n")))
    let calls = try await readCalls(
      client.stream(APIRequest<ChatChunk>.post("https://example.com")))
    #expect(
      calls.map { "\($0.tool)" } == [
        #"getWeather(city: "Oslo")"#, "getTime", "getTime", "getTime", #"getWeather(city: "Rome")"#,
      ])
  }
}
