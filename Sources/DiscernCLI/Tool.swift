import DiscernJSON

/// The entry point of `discern-cli`.
///
/// Everything runs on the main actor, whose stack is large enough for the deepest JSON allowed.
@main
@MainActor
enum Tool {
  nonisolated static let name: String = "discern-cli"
  nonisolated static let version: String = "1.0.0"

  static func main() async {
    signal(SIGPIPE, SIG_IGN)
    exit(await run(Array(CommandLine.arguments.dropFirst())).rawValue)
  }

  private static func run(_ arguments: [String]) async -> ExitStatus {
    var command: Command?
    do {
      switch try ParsedArguments(arguments) {
      case .help(let topic): try Console.output.write(Help.text(for: topic))
      case .version: try Console.output.write(version + "\n")
      case .run(let invocation):
        command = invocation.command
        switch invocation.command {
        case .infer: return try await InferCommand(invocation).run()
        case .generate: return try await GenerateCommand(invocation).run()
        case .diff: return try await DiffCommand(invocation).run()
        case .check: return try await CheckCommand(invocation).run()
        }
      }
      return .success
    } catch let error as UsageError {
      let topic: String = (error.command ?? command).map { " \($0.rawValue)" } ?? ""
      Console.report(Diagnostic(error.message, details: "See '\(name)\(topic) --help'."))
      return .trouble
    } catch {
      Console.report(Diagnostic(error, source: name))
      return command == .diff ? .trouble : .failure
    }
  }
}

enum ExitStatus: Int32 {
  case success = 0
  /// Bad input, or a change that breaks.
  case failure = 1
  /// A wrong call, or bad input to `diff`, where 1 has to mean a change that breaks.
  case trouble = 2
}
