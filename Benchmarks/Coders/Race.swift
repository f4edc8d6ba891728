import Foundation

/// Times several ways of doing one job against each other.
enum Race {
  struct Disagreement: Error, CustomStringConvertible {
    let description: String
  }

  static let rounds: Int =
    ProcessInfo.processInfo.environment["DISCERN_ROUNDS"].flatMap { Int($0) } ?? 15

  /// The least CPU time of each contestant in seconds, over rounds in which they take turns. The time
  /// includes freeing the result.
  static func times(repeating repeats: Int = 1, _ contestants: [() throws -> Void]) throws
    -> [Double]
  {
    var least: [Double] = contestants.map { _ in .infinity }
    for _ in 0..<rounds {
      for (index, run) in contestants.enumerated() {
        let start: Double = cpuTime()
        for _ in 0..<repeats { try run() }
        least[index] = min(least[index], (cpuTime() - start) / Double(repeats))
      }
    }
    return least
  }

  static func require(_ agrees: Bool, _ what: String) throws {
    guard agrees else { throw Disagreement(description: "the results disagree: \(what)") }
  }

  /// Runs this program again, and gives the one number that it prints.
  static func figure(ofChild arguments: [String]) throws -> Double {
    let (process, pipe): (Process, Pipe) = (Process(), Pipe())
    process.executableURL = Bundle.main.executableURL
    process.arguments = arguments
    process.standardOutput = pipe
    try process.run()
    let output = String(
      decoding: try pipe.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
    process.waitUntilExit()
    guard let figure = Double(output.dropLast()) else {
      throw Disagreement(description: "\(arguments) failed")
    }
    return figure
  }

  static func cpuTime() -> Double {
    var time = timespec()
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }
}

extension Double {
  func text(decimals: Int = 1) -> String { String(format: "%.\(decimals)f", self) }
}

func printTable(_ rows: [[String]]) {
  for (index, row) in rows.enumerated() {
    print("| \(row.joined(separator: " | ")) |")
    if index == 0 { print(String(repeating: "|---", count: row.count) + "|") }
  }
  print()
}
