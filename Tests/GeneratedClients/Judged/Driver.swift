import Discern

/// Runs a generated client on the input of `scripts/judge-generated`: a line of JSON for each call or
/// value. It prints a line for each, with what came of it.
enum Driver {
  typealias Call = (Arguments) async throws -> Void

  /// The arguments of one call, by their labels.
  struct Arguments {
    let client: APIClient
    let values: JSONValue

    func callAsFunction<Value: Decodable>(_ label: String) throws -> Value {
      let decoder = DiscernDecoder()
      decoder.dateDecodingStrategy = .tolerantISO8601
      return try (values[label] ?? .null).decode(using: decoder)
    }

    /// Sends a request to loopback, also if it names a server of its own.
    func send<Value>(_ request: APIRequest<Value>) async throws {
      var request: APIRequest<Value> = request
      request.server = nil
      // As `send` does. `open` reads no body, so any answer will do.
      request.headers["Accept"] = request.headers["Accept"] ?? "application/json"
      _ = try await client.open(request)
    }
  }

  static func run(calls: [String: Call], types: [String: any Codable.Type]) async throws {
    var client = APIClient(baseURL: URL(string: CommandLine.arguments[1]))
    client.retry = .never
    while let line: String = readLine() {
      let task: JSONValue = try DiscernDecoder().decode(JSONValue.self, from: Data(line.utf8))
      let (name, value): (String, JSONValue) = (task["name"]?.string ?? "", task["value"] ?? .null)
      var outcome: JSONValue = [:]
      do {
        if let type: any Codable.Type = types[name] {
          outcome["value"] = try JSONValue(encoding: value.decode(type))
        } else if let call: Call = calls[name] {
          client.headers["X-Judged-Call"] = task["id"]?.description
          try await call(Arguments(client: client, values: value))
        }
      } catch {
        outcome["error"] = JSONValue(String("\(error)".prefix(400)))
      }
      print(outcome)
    }
  }
}

/// Stands in for Discern's, so that a body with files can be made from JSON too.
public nonisolated struct MultipartFile: Codable, Hashable, Sendable {
  private let text: String

  /// Reads the file's text.
  public init(from decoder: any Decoder) throws { text = try String(from: decoder) }

  /// Writes Discern's own type.
  public func encode(to encoder: any Encoder) throws {
    var container: any SingleValueEncodingContainer = encoder.singleValueContainer()
    try container.encode(DiscernHTTP.MultipartFile(Data(text.utf8), filename: "sample"))
  }
}
