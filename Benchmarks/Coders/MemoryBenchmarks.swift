import Discern

/// The ways to decode the large feed. Each runs in a process of its own, whose peak is then its own.
enum MemoryContestant: String, CaseIterable {
  case foundation = "Foundation"
  case plain = "plain Codable"
  case records = "records"

  /// Decodes the file, and prints the process's peak resident memory in megabytes.
  func run(on file: URL) throws {
    let data = try Data(contentsOf: file)
    let count: Int =
      switch self {
      case .foundation: try JSONDecoder().decode([HandWrittenItem].self, from: data).count
      case .plain: try DiscernDecoder().decode([HandWrittenItem].self, from: data).count
      case .records: try DiscernDecoder().decode([RecordItem].self, from: data).count
      }
    try Race.require(count == largeFeedCount, "the number of items")
    print(peakResidentMegabytes())
  }
}

/// About 100 MB.
private let largeFeedCount: Int = 715_000

private func peakResidentMegabytes() -> Double {
  var usage = rusage()
  #if canImport(Darwin)
    getrusage(RUSAGE_SELF, &usage)
    return Double(usage.ru_maxrss) / 1e6
  #else
    getrusage(RUSAGE_SELF.rawValue, &usage)
    return Double(usage.ru_maxrss) * 1024 / 1e6
  #endif
}

/// Measures peak memory on a 100 MB feed, and how time grows with the input.
func runMemoryBenchmarks() throws {
  let file: URL = FileManager.default.temporaryDirectory.appendingPathComponent(
    "discern-feed-\(UUID()).json")
  try Data().write(to: file)
  defer { unlink(file.path) }
  let handle = try FileHandle(forWritingTo: file)
  try GeneratedDocuments.writeFeed(count: largeFeedCount) { try handle.write(contentsOf: $0) }
  let size = Double(try handle.offset()) / 1e6
  try handle.close()

  let peaks: [Double] = try MemoryContestant.allCases.map {
    try Race.figure(ofChild: ["memory-child", $0.rawValue, file.path])
  }
  printTable(
    [["A feed of \(size.text(decimals: 0)) MB", "Peak memory, MB", "Of Foundation's"]]
      + zip(MemoryContestant.allCases, peaks).map {
        [$0.rawValue, $1.text(decimals: 0), "\(($1 / peaks[0] * 100).text(decimals: 0))%"]
      })

  let feeds: [Data] = [
    GeneratedDocuments.feed(count: largeFeedCount / 10), try Data(contentsOf: file),
  ]
  let times: [Double] = try Race.times(
    feeds.map { feed in { _ = try DiscernDecoder().decode([HandWrittenItem].self, from: feed) } })
  print("Ten times the feed takes \((times[1] / times[0]).text()) times the time.\n")
}
