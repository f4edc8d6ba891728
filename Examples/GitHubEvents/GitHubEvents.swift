import Discern

/// Prints a line for each event of GitHub's public feed.
@main
enum GitHubEvents {
  static let usage: String = """
    usage: github-events [file or URL]
    With no argument it reads a built-in sample. The live feed is https://api.github.com/events
    """

  static func main() async {
    let arguments: [String] = Array(CommandLine.arguments.dropFirst())
    if arguments == ["--help"] || arguments == ["-h"] { return print(usage) }
    guard arguments.count <= 1 else { fail(usage, status: 2) }
    do {
      print(summary(of: try await events(from: arguments.first)).joined(separator: "\n"))
    } catch {
      fail("github-events: \(arguments.joined()): \(error.localizedDescription)", status: 1)
    }
  }

  /// The events at a URL or in a file, or those of the sample.
  static func events(from source: String?) async throws -> [Event] {
    guard let source else {
      return try DiscernDecoder().decode([Event].self, from: Data(sample.utf8))
    }
    let url: URL? = source.contains("://") ? URL(string: source) : URL(fileURLWithPath: source)
    guard let url else { throw URLError(.badURL) }
    return try await URLSession.shared.decode([Event].self, from: url)
  }

  private static func fail(_ message: String, status: Int32) -> Never {
    FileHandle.standardError.write(Data("\(message)\n".utf8))
    exit(status)
  }
}
