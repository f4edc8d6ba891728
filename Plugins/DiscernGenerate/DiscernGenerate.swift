import Foundation
import PackagePlugin

/// `swift package discern-generate`, which passes its arguments on to `discern-cli generate`.
@main
struct DiscernGenerate: CommandPlugin {
  func performCommand(context: PluginContext, arguments: [String]) throws {
    let tool = try Process.run(
      context.tool(named: "discern-cli").url, arguments: ["generate"] + arguments)
    tool.waitUntilExit()
    if tool.terminationStatus != 0 { Diagnostics.error("discern-cli generate did not succeed") }
  }
}
