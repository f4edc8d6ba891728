import DiscernHTTP
import DiscernTestSupport

/// Streaming against reading and decoding the same elements as one array.
enum StreamSpeed {
  static func run(in folder: URL) async throws {
    let texts: [String] = try LogEntry.texts(0..<100_000)
    let bodies: [String: Data] = [
      "array": Data("[\(texts.joined(separator: ","))]".utf8),
      "lines": Data(texts.map { "\($0)\n" }.joined().utf8),
      "events": Data(texts.map { "data: \($0)\n\n" }.joined().utf8),
    ]
    for (name, body) in bodies { try body.write(to: folder.appendingPathComponent(name)) }
    let server = try TestServer(recordsRequests: false) { request, connection in
      let body: Data = bodies[String(request.path.dropFirst())] ?? Data()
      try connection.send("HTTP/1.1 200 OK\r\nContent-Length: \(body.count)\r\n\r\n")
      try connection.send(body)
    }
    defer { server.stop() }
    let decoder = DiscernDecoder()
    let client = APIClient(baseURL: server.baseURL)

    print("Streaming 100,000 elements, as a share of the speed of decoding them at once")
    try await compare(
      "file",
      atOnce: {
        let data = try Data(contentsOf: folder.appendingPathComponent("array"))
        return try decoder.decode([LogEntry].self, from: data)
      },
      stream: { decoder.stream(LogEntry.self, contentsOf: folder.appendingPathComponent($0)) })
    try await compare(
      "HTTP", atOnce: { try await client.send(.get("/array")).value },
      stream: { client.stream(.get("/\($0)")) })
  }

  private static func compare(
    _ source: String, atOnce: @escaping () async throws -> [LogEntry],
    stream: @escaping (String) -> DecodedSequence<LogEntry>
  ) async throws {
    let formats: [String] = ["array", "lines", "events"]
    let whole: () async throws -> Int = { try await atOnce().reduce(0) { $0 + $1.id } }
    let streamed: [() async throws -> Int] = formats.map { format in
      {
        var sum = 0
        for try await entry in stream(format) { sum += entry.id }
        return sum
      }
    }
    let times: [Double] = try await NetworkRace.bestTimes(rounds: Race.rounds, [whole] + streamed)
    for (format, time) in zip(formats, times.dropFirst()) {
      NetworkRace.printRow(
        "\(source), \(format)",
        String(
          format: "%3.0f%%  (%.0f ms, at once %.0f ms)", 100 * times[0] / time, time * 1e3,
          times[0] * 1e3))
    }
  }
}
