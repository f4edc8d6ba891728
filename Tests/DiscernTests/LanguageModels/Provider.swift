import Discern
import DiscernTestSupport

/// Writes a stream as each provider does, by the types of its own Python SDK.
enum Provider: CaseIterable {
  case openAI, anthropic, gemini

  enum Step {
    /// Pieces of text that arrive together where the provider can send them so.
    case text([String])
    case thought(String)
    /// Calls whose arguments come in pieces, in turns where the provider can send them so.
    case calls([(name: String, arguments: [String])])
    case done, refusal, limit, error
  }

  /// The provider's own word for a refusal, and for a stop at the token limit.
  var reasons: (refusal: String, limit: String) {
    switch self {
    case .openAI: ("I cannot help", "length")
    case .anthropic: ("refusal", "max_tokens")
    case .gemini: ("PROHIBITED_CONTENT", "MAX_TOKENS")
    }
  }

  /// Runs `ask` against a server on loopback that sends these steps.
  func serve<Value>(_ steps: [Step], ask: (APIClient) async throws -> Value) async throws -> (
    value: Value, request: ServerRequest?
  ) {
    let events = steps.flatMap(events).map { json -> String in
      self == .anthropic
        ? "event: \(json["type"]?.string ?? "")\ndata: \(json)\n\n"
        : "data: \(json.string ?? json.description)\r\n\r\n"
    }
    let server = try TestServer { _, connection in
      try connection.beginChunks(headers: ["Content-Type": "text/event-stream"])
      for event in events { try connection.sendChunk(event) }
      try connection.endChunks()
    }
    defer { server.stop() }
    var client = APIClient(baseURL: server.baseURL)
    client.timeout = .seconds(120)
    return (try await ask(client), server.requests.first)
  }

  private func events(of step: Step) -> [JSONValue] {
    switch self {
    case .openAI: Self.chatChunks(of: step)
    case .anthropic: Self.messageEvents(of: step)
    case .gemini: Self.candidates(of: step)
    }
  }

  private static func chatChunks(of step: Step) -> [JSONValue] {
    func chunk(_ delta: JSONValue, finish: JSONValue = .null) -> JSONValue {
      let choice: JSONValue = ["index": 0, "delta": delta, "finish_reason": finish]
      return ["id": "c", "object": "chat.completion.chunk", "choices": [choice]]
    }
    func end(_ reason: JSONValue) -> [JSONValue] {
      [chunk([:], finish: reason), ["choices": [], "usage": ["total_tokens": 9]], "[DONE]"]
    }
    switch step {
    case .text(let pieces):
      return pieces.map { chunk(["content": JSONValue($0), "refusal": .null]) }
    case .thought(let text):
      return [chunk(["content": .null, "reasoning_content": JSONValue(text)])]
    case .calls(let calls):
      var pieces: [JSONValue] = calls.enumerated().map { index, call in
        let function: JSONValue = ["name": JSONValue(call.name), "arguments": ""]
        return ["index": JSONValue(index), "id": JSONValue("id\(index)"), "function": function]
      }
      for turn in 0..<3 {
        for (index, call) in calls.enumerated() where turn < call.arguments.count {
          let function: JSONValue = ["arguments": JSONValue(call.arguments[turn])]
          pieces.append(["index": JSONValue(index), "function": function])
        }
      }
      return pieces.map { chunk(["tool_calls": [$0]]) }
    case .done: return end("stop")
    case .refusal:
      return [chunk(["refusal": "I cannot"]), chunk(["refusal": " help"])] + end("stop")
    case .limit: return end("length")
    case .error: return [["error": ["message": "Overloaded", "type": "server_error"]]]
    }
  }

  private static func messageEvents(of step: Step) -> [JSONValue] {
    func block(_ index: Int, _ start: JSONValue, _ deltas: [JSONValue]) -> [JSONValue] {
      let index = JSONValue(index)
      let middle: [JSONValue] = deltas.map {
        ["type": "content_block_delta", "index": index, "delta": $0]
      }
      return [["type": "content_block_start", "index": index, "content_block": start]] + middle
        + [["type": "ping"], ["type": "content_block_stop", "index": index]]
    }
    func end(_ reason: JSONValue) -> [JSONValue] {
      let delta: JSONValue = ["stop_reason": reason, "stop_sequence": .null, "stop_details": .null]
      return [["type": "message_delta", "delta": delta], ["type": "message_stop"]]
    }
    switch step {
    case .text(let pieces):
      return block(
        1, ["type": "text", "text": ""],
        pieces.map { ["type": "text_delta", "text": JSONValue($0)] })
    case .thought(let text):
      return block(
        0, ["type": "thinking", "thinking": ""],
        [
          ["type": "thinking_delta", "thinking": JSONValue(text)],
          ["type": "signature_delta", "signature": "s"],
        ])
    case .calls(let calls):
      return calls.enumerated().flatMap { index, call in
        block(
          index + 2,
          [
            "type": "tool_use", "id": JSONValue("id\(index)"), "name": JSONValue(call.name),
            "input": [:],
          ],
          ([""] + call.arguments).map {
            ["type": "input_json_delta", "partial_json": JSONValue($0)]
          })
      }
    case .done: return end("end_turn")
    case .refusal: return messageEvents(of: .text(["I cannot help"])) + end("refusal")
    case .limit: return end("max_tokens")
    case .error:
      return [["type": "error", "error": ["type": "overloaded_error", "message": "Overloaded"]]]
    }
  }

  private static func candidates(of step: Step) -> [JSONValue] {
    func chunk(_ parts: [JSONValue]) -> [JSONValue] {
      [["candidates": [["content": ["role": "model", "parts": JSONValue(parts)]]]]]
    }
    switch step {
    case .text(let pieces): return chunk(pieces.map { ["text": JSONValue($0)] })
    case .thought(let text): return chunk([["text": JSONValue(text), "thought": true]])
    case .calls(let calls):
      return chunk(
        calls.enumerated().map { index, call in
          var function: JSONValue = ["id": JSONValue("id\(index)"), "name": JSONValue(call.name)]
          function["args"] = try? Coders.discern.decode(JSONValue.self, call.arguments.joined())
          return ["functionCall": function]
        })
    case .done: return [["candidates": [["content": ["role": "model"], "finishReason": "STOP"]]]]
    case .refusal: return [["promptFeedback": ["blockReason": "PROHIBITED_CONTENT"]]]
    case .limit: return [["candidates": [["finishReason": "MAX_TOKENS"]]]]
    case .error:
      return [["error": ["code": 503, "message": "Overloaded", "status": "UNAVAILABLE"]]]
    }
  }
}
