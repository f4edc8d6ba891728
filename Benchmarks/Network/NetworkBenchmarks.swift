import DiscernHTTP

/// Measures streams and requests over loopback, and prints the figures.
func runNetworkBenchmarks(only names: [String]) async throws {
  let folder: URL = FileManager.default.temporaryDirectory
    .appendingPathComponent("discern-benchmark-\(UUID())")
  try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(at: folder) }
  func wants(_ name: String) -> Bool { names.isEmpty || names.contains(name) }
  if wants("streams") { try await StreamSpeed.run(in: folder) }
  if wants("requests") { try await RequestRate.run() }
  #if os(Linux)
    if wants("streams") { try await StreamMemory.run(in: folder) }
    if wants("files") { try TransferMemory.run(in: folder) }
    if wants("load") { try ClientLoad.run() }
  #endif
}

/// The parts that are measured in a process of their own, apart from their server.
func runNetworkChild(_ arguments: [String]) async throws {
  #if os(Linux)
    let rest = Array(arguments.dropFirst())
    switch arguments.first {
    case "stream": try await StreamMemory.readSlowly(rest)
    case "transfer": try await TransferMemory.transfer(rest)
    case "idle": try await ClientLoad.sendBesideIdleStreams(rest)
    case "tls": try await ClientLoad.sendOverTLS(rest)
    default: throw URLError(.badURL)
    }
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

  /// What a program prints. By default, that is this one's `network-child`.
  static func runChild(_ arguments: [String], of program: URL? = nil) throws -> String {
    let child = Process()
    let output = Pipe()
    child.executableURL = program ?? Bundle.main.executableURL
    child.arguments = (program == nil ? ["network-child"] : []) + arguments
    child.standardOutput = output
    try child.run()
    let text: Data = try output.fileHandleForReading.readToEnd() ?? Data()
    child.waitUntilExit()
    guard child.terminationStatus == 0 else { throw Disagreement() }
    return String(decoding: text, as: UTF8.self)
  }

  static func printRow(_ name: String, _ figures: String) {
    print("  " + name.padding(toLength: 28, withPad: " ", startingAt: 0) + figures)
  }
}
