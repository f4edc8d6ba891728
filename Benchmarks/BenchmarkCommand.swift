import Discern

@main
enum BenchmarkCommand {
  static let usage: String = """
    usage: swift run -c release benchmarks [COMMAND]

      (none)              coders, features, ordinary, models, partial and memory
      coders [NAME...]    Discern's coders against Foundation's, on all workloads or the named ones
      chart FILE          the same, and draws the result as SVG
      features [WORD...]  each feature of a model against the plain path, or those named with a word
      ordinary            other orders of keys, enums, generics, UUIDs and dates against easy twins
      models              unions and protocol values against a hand-written switch
      partial             feeding a PartialDecoder in pieces, and its snapshots
      memory              peak memory on a 100 MB feed, and growth
      first               the first decode of a process
      feed FILE           writes the feed, for another library to read
      network [PART...]   over loopback: streams, requests, files and load
      inference           discern-cli on 1 GB of JSON Lines
      generation          discern-cli on the public specs

    DISCERN_DATA names a folder with bench/twitter.json, citm_catalog.json and canada.json.
    DISCERN_ROUNDS sets the number of interleaved rounds (15).
    """

  static func main() async {
    do {
      try await run(
        CommandLine.arguments.dropFirst().first, Array(CommandLine.arguments.dropFirst(2)))
    } catch {
      FileHandle.standardError.write(Data("benchmarks: \(error)\n".utf8))
      exit(1)
    }
  }

  private static func run(_ command: String?, _ arguments: [String]) async throws {
    switch (command, arguments.count) {
    case (nil, _):
      _ = try runCoderBenchmarks(only: [])
      try runFeatureBenchmarks(only: [])
      try runOrdinaryBenchmarks()
      try runModelBenchmarks()
      try runPartialBenchmarks()
      try runMemoryBenchmarks()
    case ("coders", _): _ = try runCoderBenchmarks(only: arguments)
    case ("chart", 1):
      try Data(chart(of: runCoderBenchmarks(only: [])).utf8).write(
        to: URL(fileURLWithPath: arguments[0]))
    case ("features", _): try runFeatureBenchmarks(only: arguments)
    case ("ordinary", 0): try runOrdinaryBenchmarks()
    case ("models", 0): try runModelBenchmarks()
    case ("partial", 0): try runPartialBenchmarks()
    case ("memory", 0): try runMemoryBenchmarks()
    case ("memory-child", 2):
      try MemoryContestant(rawValue: arguments[0])?.run(on: URL(fileURLWithPath: arguments[1]))
    case ("first", 0): try runFirstDecodeBenchmarks()
    case ("first-child", 2):
      try runFirstDecodeChild(arguments[0], isFoundation: arguments[1] == "Foundation")
    case ("feed", 1):
      try GeneratedDocuments.feed(count: 20_000).write(to: URL(fileURLWithPath: arguments[0]))
    case ("network", _): try await runNetworkBenchmarks(only: arguments)
    case ("network-child", _): try await runNetworkChild(arguments)
    case ("inference", 0): try runInferenceBenchmarks()
    case ("generation", 0): try runGenerationBenchmarks()
    default:
      FileHandle.standardError.write(Data("\(usage)\n".utf8))
      exit(2)
    }
  }
}
