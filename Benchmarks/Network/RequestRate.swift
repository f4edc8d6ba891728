import DiscernHTTP
import DiscernTestSupport

/// Small requests a second, against `URLSession.data` with `JSONDecoder`.
enum RequestRate {
  private static let count: Int = 1200

  static func run() async throws {
    let body = Data(try LogEntry.texts(1..<2).joined().utf8)
    let server = try TestServer(recordsRequests: false) { try $1.respond(body: body) }
    defer { server.stop() }
    let url: URL = server.url("/entry")
    let configuration: URLSessionConfiguration = .ephemeral
    configuration.urlCache = nil
    let session = URLSession(configuration: configuration)
    let decoder = JSONDecoder()
    let fetchers: [@Sendable () async throws -> LogEntry] = [
      { try await decoder.decode(LogEntry.self, from: session.data(from: url).0) },
      { try await APIClient.shared.send(.get(url)).value },
      { try await session.decode(from: url) },
    ]

    print("Small requests a second, times those of URLSession.data with JSONDecoder")
    for workers: Int in [1, 6] {
      let times: [Double] = try await NetworkRace.bestTimes(
        rounds: 5, fetchers.map { fetch in { try await repeating(fetch, workers: workers) } })
      for (name, time) in zip(["client.send", "session.decode"], times.dropFirst()) {
        NetworkRace.printRow(
          "\(name), \(workers) at once",
          String(format: "%.2f  (%.0f a second)", times[0] / time, Double(count) / time))
      }
    }
  }

  private static func repeating(
    _ fetch: @escaping @Sendable () async throws -> LogEntry, workers: Int
  ) async throws -> Int {
    try await withThrowingTaskGroup(of: Int.self) { group in
      for _ in 0..<workers {
        group.addTask {
          var sum = 0
          for _ in 0..<count / workers { sum += try await fetch().id }
          return sum
        }
      }
      return try await group.reduce(0, +)
    }
  }
}
