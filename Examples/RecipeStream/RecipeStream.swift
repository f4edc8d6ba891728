import Discern

/// Asks a language model for a recipe, and draws it while it arrives.
@main
enum RecipeStream {
  static let usage: String = """
    usage: recipe-stream [URL MODEL [DISH]]
    URL is the base of an OpenAI-compatible API, such as http://127.0.0.1:8080/v1. API_KEY, if it is
    set, is sent as a bearer token. With no argument it replays a built-in recording.
    """

  static func main() async {
    let arguments: [String] = Array(CommandLine.arguments.dropFirst())
    if arguments == ["--help"] || arguments == ["-h"] { return print(usage) }
    await run(arguments)
  }

  private static func run(_ arguments: [String]) async {
    var screen = Screen()
    do {
      if arguments.isEmpty {
        let pause: Duration = screen.isTerminal ? .milliseconds(60) : .zero
        _ = try await Chat.recipe(from: recording(pausing: pause)) { screen.show($0) }
        return
      }
      guard (2...3).contains(arguments.count), let url = URL(string: arguments[0]) else {
        fail(usage, status: 2)
      }
      let chat = Chat(
        url: url, model: arguments[1], key: ProcessInfo.processInfo.environment["API_KEY"])
      _ = try await chat.recipe(for: arguments.dropFirst(2).first ?? "pancakes") { screen.show($0) }
    } catch {
      fail("recipe-stream: \(error.localizedDescription)", status: 1)
    }
  }

  private static func fail(_ message: String, status: Int32) -> Never {
    FileHandle.standardError.write(Data("\(message)\n".utf8))
    exit(status)
  }
}
