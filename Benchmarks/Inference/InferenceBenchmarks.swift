import Foundation

/// Pipes generated JSON Lines into `discern-cli infer`, and prints its speed and peak memory.
///
/// `DISCERN_INFERENCE_MB` sets the size of each workload, which is 1,000 MB otherwise.
func runInferenceBenchmarks() throws {
  let tool: URL = try builtTool()
  let megabytes: Int =
    ProcessInfo.processInfo.environment["DISCERN_INFERENCE_MB"].flatMap { Int($0) } ?? 1000
  signal(SIGPIPE, SIG_IGN)

  print("discern-cli infer, \(megabytes) MB of JSON Lines through a pipe")
  for workload in InferenceWorkload.allCases {
    let run = try InferenceRun(
      tool: tool, workload: workload, bytes: megabytes * 1_000_000)
    let speed = Int(Double(run.bytes) / 1e6 / run.seconds)
    let memory: String = run.peakBytes.map { "\($0 / 1_000_000) MB" } ?? "not measured"
    let name: String = workload.rawValue.padding(toLength: 22, withPad: " ", startingAt: 0)
    print("  \(name) \(speed) MB/s, peak resident \(memory)")
  }
}

/// One run of the tool.
private struct InferenceRun {
  private(set) var bytes: Int = 0
  /// By the wall clock, from the start of the process to its end.
  let seconds: Double
  let peakBytes: Int?

  init(tool: URL, workload: InferenceWorkload, bytes wanted: Int) throws {
    var lines = InferenceLines(workload)
    let (input, output): (Pipe, Pipe) = (Pipe(), Pipe())
    let process = Process()
    process.executableURL = tool
    process.arguments = ["infer", "-", "--name", "Line"]
    process.standardInput = input
    process.standardOutput = output

    let start: ContinuousClock.Instant = .now
    try process.run()
    let watch = PeakMemoryWatch(process: process.processIdentifier)
    while bytes < wanted {
      let block: Data = lines.nextBlock()
      try input.fileHandleForWriting.write(contentsOf: block)
      bytes += block.count
    }
    try input.fileHandleForWriting.close()
    let source = String(
      decoding: try output.fileHandleForReading.readToEnd() ?? Data(), as: UTF8.self)
    seconds = start.duration(to: .now) / .seconds(1)
    process.waitUntilExit()
    peakBytes = watch.finish()
    guard process.terminationStatus == 0, source.contains(workload.expectedSource) else {
      throw ToolFailure(
        description: "the models for '\(workload.rawValue)' are wrong:\n\(source)")
    }
  }
}
