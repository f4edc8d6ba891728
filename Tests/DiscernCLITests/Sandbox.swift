import Foundation

/// A temporary folder in which `discern-cli` is run as a process.
final class Sandbox: Sendable {
  struct Outcome: Equatable {
    let status: Int32
    let output: String
    let messages: String
  }

  /// The tool is built beside the tests.
  static let tool: URL = {
    #if os(macOS)
      let tests: URL = Bundle(for: Sandbox.self).bundleURL
    #else
      let tests: URL = Bundle.main.executableURL ?? URL(fileURLWithPath: CommandLine.arguments[0])
    #endif
    return tests.deletingLastPathComponent().appendingPathComponent("discern-cli")
  }()

  let folder: URL = FileManager.default.temporaryDirectory.appendingPathComponent(
    "discern-\(UUID())")

  init(_ files: [String: String] = [:]) throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    for (name, text) in files { try write(Data(text.utf8), to: name) }
  }

  deinit {
    try? FileManager.default.removeItem(at: folder)  // A leftover does no harm to any test.
  }

  func write(_ data: Data, to name: String) throws {
    let url: URL = folder.appendingPathComponent(name)
    try FileManager.default.createDirectory(
      at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
    try data.write(to: url)
  }

  func read(_ name: String) throws -> String {
    try String(contentsOf: folder.appendingPathComponent(name), encoding: .utf8)
  }

  func run(_ arguments: String...) async throws -> Outcome { try await run(arguments) }

  func run(_ arguments: [String]) async throws -> Outcome {
    try await shell(#"exec "$TOOL" "$@""#, arguments: arguments)
  }

  /// Runs a command line in which `$TOOL` is the tool.
  func shell(_ command: String, arguments: [String] = []) async throws -> Outcome {
    #if os(macOS) || os(Linux)
      let (output, messages): (String, String) = (".out-\(UUID())", ".err-\(UUID())")
      let process = Process()
      process.executableURL = URL(fileURLWithPath: "/bin/sh")
      process.arguments =
        ["-c", "exec >\(output) 2>\(messages) </dev/null; \(command)", "sh"] + arguments
      process.currentDirectoryURL = folder
      process.environment = ProcessInfo.processInfo.environment
        .filter { $0.key != "NO_COLOR" && !$0.key.lowercased().hasSuffix("_proxy") }
        .merging(["TOOL": Self.tool.path, "TERM": "xterm", "SHELL": "/bin/sh"]) { $1 }
      let status: Int32 = try await withCheckedThrowingContinuation { continuation in
        process.terminationHandler = { continuation.resume(returning: $0.terminationStatus) }
        do { try process.run() } catch { continuation.resume(throwing: error) }
      }
      return try Outcome(status: status, output: read(output), messages: read(messages))
    #else
      throw CocoaError(.featureUnsupported)
    #endif
  }
}
