import Foundation

/// What one run of `generate` has made of a spec in JSON.
struct Generated {
  let status: Int32
  let messages: String
  let source: String

  init(_ spec: String, beside files: [String: String] = [:], _ options: [String] = []) async throws
  {
    let sandbox = try Sandbox(files.merging(["api/spec.json": spec]) { $1 })
    let outcome = try await sandbox.run(
      ["generate", "api/spec.json", "-n", "API", "-o", "out"] + options)
    (status, messages) = (outcome.status, outcome.messages)
    source = try await sandbox.shell("cat out/*").output
  }
}
