#if os(Linux)
  import Foundation

  /// What this process holds, as Linux reports it.
  public enum ProcessUsage {
    /// The number of open file descriptors.
    public static func descriptorCount() throws -> Int {
      try FileManager.default.contentsOfDirectory(atPath: "/proc/self/fd").count
    }

    /// The resident memory in bytes, now or at its peak.
    public static func residentBytes(atPeak: Bool = false) throws -> Int {
      let status = try String(contentsOfFile: "/proc/self/status", encoding: .utf8)
      let line: Substring? = status.split(separator: "\n").first {
        $0.hasPrefix(atPeak ? "VmHWM:" : "VmRSS:")
      }
      guard let kilobytes: Int = line.flatMap({ Int($0.filter(\.isNumber)) }) else {
        throw CocoaError(.fileReadCorruptFile)
      }
      return kilobytes << 10
    }
  }
#endif
