import Discern

/// Asks an OpenAI-compatible server for a recipe.
struct Chat {
  /// One event of the answer.
  @Record
  struct Chunk {
    @WireKey(["choices", 0, "delta", "content"]) let text: String?
    @WireKey(["choices", 0, "delta", "refusal"]) let refusal: String?
    @WireKey(["choices", 0, "finish_reason"]) let stop: String?
  }

  /// Why there is no whole recipe: a refusal, a limit, or a stream that was cut off.
  struct Unfinished: LocalizedError {
    let errorDescription: String?
  }

  /// The base of the API, such as `http://127.0.0.1:8080/v1`.
  let url: URL
  let model: String
  let key: String?

  /// Calls `show` with the recipe so far after each piece, and gives the whole one.
  func recipe(for dish: String, show: (Recipe) -> Void) async throws -> Recipe {
    let schema: JSONValue = try DiscernDecoder().schema(for: Recipe.self, dialect: .openAI)
    let body: JSONValue = [
      "model": JSONValue(model), "stream": true,
      "messages": [["role": "user", "content": "Give a short recipe for \(dish) as JSON."]],
      "response_format": [
        "type": "json_schema", "json_schema": ["name": "recipe", "strict": true, "schema": schema],
      ],
    ]
    var request = APIRequest<Chunk>.post("/chat/completions", body: .json(body))
    request.headers["Authorization"] = key.map { "Bearer \($0)" }
    return try await Self.recipe(from: APIClient(baseURL: url).stream(request), show: show)
  }

  static func recipe<Chunks: AsyncSequence>(from chunks: Chunks, show: (Recipe) -> Void)
    async throws
    -> Recipe where Chunks.Element == Chunk
  {
    var recipe = PartialDecoder<Recipe>()
    var (stop, refusal): (String?, String) = (nil, "")
    do {
      for try await chunk in chunks {
        (stop, refusal) = (chunk.stop ?? stop, refusal + (chunk.refusal ?? ""))
        try recipe.append(chunk.text ?? "")
        if let soFar: Recipe = try recipe.current() { show(soFar) }
      }
      guard refusal.isEmpty else { throw Unfinished(errorDescription: refusal) }
      guard stop == "stop" else {
        throw Unfinished(errorDescription: "the answer ended with \(stop ?? "no finish reason")")
      }
      return try recipe.finish()
    } catch let error as DecodingError {
      throw DecodingFailure(error, in: recipe.data)
    }
  }
}
