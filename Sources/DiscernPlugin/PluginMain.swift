import Foundation

/// The executable that the compiler starts in order to expand Discern's macros.
@main
enum PluginMain {
  static func main() {
    do {
      try CompilerConnection(input: .standardInput, output: .standardOutput).serve()
    } catch {
      FileHandle.standardError.write(Data("DiscernPlugin: \(error)\n".utf8))
      exit(EXIT_FAILURE)
    }
  }
}
