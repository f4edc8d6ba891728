import DiscernTestSupport
import Foundation

/// Runs `discern-cli generate` on each public spec, and prints its wall time and peak memory.
func runGenerationBenchmarks() throws {
  guard PublicData.isAvailable else { throw ToolFailure(description: "DISCERN_DATA is not set") }
  var rows: [[String]] = [["Spec", "Seconds", "Peak resident MB"]]
  for name in ["github.yaml", "openai.yaml", "stripe.yaml", "discord.json", "mcp.json"] {
    let folder: URL = FileManager.default.temporaryDirectory.appendingPathComponent("\(UUID())")
    let process = Process()
    process.executableURL = try builtTool()
    process.arguments = [
      "generate", try PublicData.url("specs/\(name)").path, "--name", "API", "--access", "public",
      "--output", folder.path,
    ]
    process.standardError = FileHandle.nullDevice
    let start: ContinuousClock.Instant = .now
    try process.run()
    let peak: Int? = PeakMemoryWatch(process: process.processIdentifier).finish()
    let seconds: Double = start.duration(to: .now) / .seconds(1)
    process.waitUntilExit()
    guard process.terminationStatus == 0 else {
      throw ToolFailure(description: "\(name) was refused")
    }
    try FileManager.default.removeItem(at: folder)
    rows.append([name, seconds.text(), peak.map { "\($0 / 1_000_000)" } ?? "not measured"])
  }
  printTable(rows)
}
