import Foundation

struct ToolFailure: Error, CustomStringConvertible {
  let description: String
}

/// The `discern-cli` that was built beside the benchmarks.
func builtTool() throws -> URL {
  let own: URL = Bundle.main.executableURL ?? URL(fileURLWithPath: CommandLine.arguments[0])
  let tool: URL = own.deletingLastPathComponent().appendingPathComponent("discern-cli")
  guard FileManager.default.isExecutableFile(atPath: tool.path) else {
    throw ToolFailure(
      description: "\(tool.path) is missing: run 'swift build -c release --product discern-cli'")
  }
  return tool
}

/// Reads a process's high-water mark of resident memory every few milliseconds, until it ends.
///
/// `peak` is written by the watching thread alone, and read only after that has signalled its end.
final class PeakMemoryWatch: @unchecked Sendable {
  private var peak: Int?
  private let ended: DispatchSemaphore = DispatchSemaphore(value: 0)

  init(process: Int32) {
    Thread.detachNewThread {
      while let bytes: Int = Self.highWaterMark(of: process) {
        self.peak = bytes
        Thread.sleep(forTimeInterval: 0.005)
      }
      self.ended.signal()
    }
  }

  func finish() -> Int? {
    ended.wait()
    return peak
  }

  /// Nil once the process has ended, and on systems without `/proc`.
  private static func highWaterMark(of process: Int32) -> Int? {
    guard let file = FileHandle(forReadingAtPath: "/proc/\(process)/status"),
      case .success(let data?) = Result(catching: { try file.read(upToCount: 4096) })
    else { return nil }
    let line: Substring? = String(decoding: data, as: UTF8.self).split(separator: "\n").first {
      $0.hasPrefix("VmHWM:")
    }
    return line.flatMap { Int($0.filter(\.isNumber)) }.map { $0 * 1024 }
  }
}
