// The recipes of docs/language-models.md, to the letter.

import Discern

@Documented @Record struct Recipe {
  /// The dish's name.
  let title: String
  @Check(.count(1...8)) let steps: [String]
  let method: Method?
}

@Union(tag: "kind") enum Method {
  case bake(celsius: Int)
  case fry(minutes: Int)
}

/// One decoder serves the schema and the answer, so that its strategies count for both.
let decoder: DiscernDecoder = {
  let decoder = DiscernDecoder()
  decoder.repairs = .lenient  // Anthropic may change the letter case of an enum's value.
  return decoder
}()

/// What one event of a provider's stream says.
protocol Chunk {
  /// The reasons for stopping that mean that the answer is whole.
  static var goodStops: [String] { get }
  var text: String? { get }
  var calls: [CallPiece] { get }
  var stop: String? { get }
  var refusal: String? { get }
}

/// The model has refused, has reached a limit, or was cut off.
struct Unfinished: LocalizedError { let errorDescription: String? }

/// Passes each chunk on, and then throws unless the provider says that the answer is whole.
func forEach<Event: Chunk>(in chunks: DecodedSequence<Event>, take: (Event) -> Void) async throws {
  var (stop, refusal): (String?, String) = (nil, "")
  for try await chunk in chunks {
    if let reason = chunk.stop, !reason.isEmpty { stop = reason }
    refusal += chunk.refusal ?? ""
    take(chunk)
  }
  guard let stop else { throw Unfinished(errorDescription: "No finish reason came. \(refusal)") }
  guard Event.goodStops.contains(stop), refusal.isEmpty else {
    throw Unfinished(errorDescription: "The model stopped with \(stop). \(refusal)")
  }
}

/// Shows the recipe after each piece of text, and gives the whole one.
func read(_ chunks: DecodedSequence<some Chunk>) async throws -> Recipe {
  var recipe = PartialDecoder<Recipe>(using: decoder)
  try await forEach(in: chunks) { chunk in
    // finish() throws these errors too, but only after the provider could give its own reason.
    try? recipe.append(chunk.text ?? "")
    if let soFar = try? recipe.current() { print(soFar.title, soFar.steps) }
  }
  return try recipe.finish()
}

@Record struct ChatChunk: Chunk {
  static let goodStops: [String] = ["stop", "tool_calls"]
  @WireKey(["choices", 0, "delta", "content"]) let text: String?
  @WireKey(["choices", 0, "delta", "tool_calls"]) var calls: [CallPiece] = []
  @WireKey(["choices", 0, "finish_reason"]) let stop: String?
  @WireKey(["choices", 0, "delta", "refusal"]) let refusal: String?
}

func askOpenAI(_ prompt: String, model: String, client: APIClient) async throws -> Recipe {
  let schema = try decoder.schema(for: Recipe.self, dialect: .openAI)
  let format: JSONValue = ["name": "recipe", "strict": true, "schema": schema]
  let body: JSONValue = [
    "model": JSONValue(model), "stream": true,
    "messages": [["role": "user", "content": JSONValue(prompt)]],
    "response_format": ["type": "json_schema", "json_schema": format],
  ]
  let request = APIRequest<ChatChunk>.post("/v1/chat/completions", body: .json(body))
  return try await read(client.stream(request))
}

@Record struct MessageEvent: Chunk {
  static let goodStops: [String] = ["end_turn", "tool_use"]
  @WireKey(["delta", "text"]) let text: String?
  @WireKey(["delta", "stop_reason"]) let stop: String?
  @WireKey(["delta", "stop_details", "explanation"]) let refusal: String?
  let index: Int?
  @WireKey(["content_block", "id"]) let id: String?
  @WireKey(["content_block", "name"]) let name: String?
  @WireKey(["delta", "partial_json"]) let arguments: String?

  var calls: [CallPiece] { [CallPiece(index: index, id: id, name: name, arguments: arguments)] }
}

func askAnthropic(_ prompt: String, model: String, client: APIClient) async throws -> Recipe {
  let schema = try decoder.schema(for: Recipe.self, dialect: .anthropic)
  let body: JSONValue = [
    "model": JSONValue(model), "max_tokens": 1024, "stream": true,
    "messages": [["role": "user", "content": JSONValue(prompt)]],
    "output_config": ["format": ["type": "json_schema", "schema": schema]],
  ]
  var request = APIRequest<MessageEvent>.post("/v1/messages", body: .json(body))
  request.headers["anthropic-version"] = "2023-06-01"
  return try await read(client.stream(request))
}

@Record struct Candidates: Chunk {
  @Record struct Part {
    let text: String?
    var thought: Bool = false
    @WireKey(["functionCall", "id"]) let id: String?
    @WireKey(["functionCall", "name"]) let name: String?
    @WireKey(["functionCall", "args"]) let arguments: JSONValue?
  }

  static let goodStops: [String] = ["STOP"]
  @WireKey(["candidates", 0, "content", "parts"]) var parts: [Part] = []
  @WireKey(["candidates", 0, "finishReason"]) let finishReason: String?
  @WireKey(["promptFeedback", "blockReason"]) let blockReason: String?
  @WireKey(["promptFeedback", "blockReasonMessage"]) let refusal: String?

  var text: String? { parts.filter { !$0.thought }.compactMap(\.text).joined() }
  var stop: String? { blockReason ?? finishReason }
  var calls: [CallPiece] {
    parts.map {
      CallPiece(index: nil, id: $0.id, name: $0.name, arguments: $0.arguments?.description)
    }
  }
}

func askGemini(_ prompt: String, model: String, client: APIClient) async throws -> Recipe {
  let schema = try decoder.schema(for: Recipe.self, dialect: .gemini)
  let body: JSONValue = [
    "contents": [["parts": [["text": JSONValue(prompt)]]]],
    "generationConfig": ["responseMimeType": "application/json", "responseJsonSchema": schema],
  ]
  let request = APIRequest<Candidates>.post(
    "/v1beta/models/\(model):streamGenerateContent", body: .json(body), query: ["alt": "sse"])
  return try await read(client.stream(request))
}

@Documented @Union(.keyed, names: .snakeCase) enum Tool {
  /// The weather in a city.
  case getWeather(city: String)
  /// The time now.
  case getTime
}

func callTools(_ prompt: String, model: String, client: APIClient) async throws -> [Call] {
  let tools: [JSONValue] = try decoder.tools(for: Tool.self, dialect: .openAI).map { tool in
    let function: JSONValue = [
      "name": JSONValue(tool.name), "description": JSONValue(tool.description ?? ""),
      "parameters": tool.schema, "strict": true,
    ]
    return ["type": "function", "function": function]
  }
  let body: JSONValue = [
    "model": JSONValue(model), "stream": true, "tools": JSONValue(tools),
    "messages": [["role": "user", "content": JSONValue(prompt)]],
  ]
  let request = APIRequest<ChatChunk>.post("/v1/chat/completions", body: .json(body))
  return try await readCalls(client.stream(request))
}

@Record struct CallPiece {
  let index: Int?
  let id: String?
  @WireKey(["function", "name"]) let name: String?
  @WireKey(["function", "arguments"]) let arguments: String?
}

typealias Call = (id: String, tool: Tool)

func readCalls(_ chunks: DecodedSequence<some Chunk>) async throws -> [Call] {
  var calls: [(index: Int?, id: String, name: String, arguments: String)] = []
  try await forEach(in: chunks) { chunk in
    for piece in chunk.calls where piece.id ?? piece.name ?? piece.arguments != nil {
      let (id, name, arguments) = (piece.id ?? "", piece.name ?? "", piece.arguments ?? "")
      // A piece goes on with the last call of its index, unless it has a new id or a new name.
      guard let open = calls.lastIndex(where: { $0.index == piece.index }),
        id.isEmpty || id == calls[open].id,
        name.isEmpty || calls[open].name.isEmpty || (name == calls[open].name && !id.isEmpty)
      else {
        calls.append((piece.index, id, name, arguments))
        continue
      }
      if !name.isEmpty { calls[open].name = name }
      calls[open].arguments += arguments
    }
  }
  return try calls.map { call in
    (call.id, try decoder.decode(Tool.self, from: Data(call.arguments.utf8), tag: call.name))
  }
}
