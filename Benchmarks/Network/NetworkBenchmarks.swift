import DiscernHTTP

/// Measures streams and requests over loopback, and prints the figures.
func runNetworkBenchmarks() async throws {
  let folder: URL = FileManager.default.temporaryDirectory
    .appendingPathComponent("discern-benchmark-\(UUID())")
  try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(at: folder) }
  try await StreamSpeed.run(in: folder)
  try await RequestRate.run()
  #if os(Linux)
    try await StreamMemory.run(in: folder)
  #endif
}

/// The part of the memory benchmark that runs in a process of its own.
func runNetworkChild(_ arguments: [String]) async throws {
  #if os(Linux)
    try await StreamMemory.readSlowly(arguments)
  #endif
}

/// Runs contenders in turn, several times over, and checks that they agree.
enum NetworkRace {
  struct Disagreement: Error {}

  /// The least wall time of each, in seconds. Each returns a checksum of what it read.
  static func bestTimes(rounds: Int, _ contenders: [() async throws -> Int]) async throws
    -> [Double]
  {
    var best: [Double] = contenders.map { _ in .infinity }
    var checksums: Set<Int> = []
    for _ in 0..<rounds {
      for (index, contender) in contenders.enumerated() {
        let start: ContinuousClock.Instant = .now
        checksums.insert(try await contender())
        best[index] = min(best[index], start.duration(to: .now) / .seconds(1))
      }
    }
    guard checksums.count == 1 else { throw Disagreement() }
    return best
  }

  static func printRow(_ name: String, _ figures: String) {
    print("  " + name.padding(toLength: 28, withPad: " ", startingAt: 0) + figures)
  }
}
