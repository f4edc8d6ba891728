/// The text of `--help`.
enum Help {
  private static let inputs: String = """
    An input is a file, a folder, an http or https URL, or '-' for standard input.
    It may hold JSON documents, JSON Lines or an event stream, also from 'curl -i'.
    """

  private static let paths: String = """
    A KEY counts wherever it stands. A PATH is spelled as 'diff' prints it, such as
    '$.items[].price'. Options that take either can be repeated.
    """

  static func text(for command: Command?) -> String {
    guard let command else { return overview }
    let options: [String] = command.options.map { option in
      let forms: String = (option.shortForm.map { "\($0), " } ?? "    ") + option.rawValue
      return row("\(forms) \(option.placeholder ?? "")", summary(of: option, in: command))
    }
    return """
      \(introduction(to: command))

      \(command == .generate ? "A spec is JSON or YAML, in a file or at an http or https URL." : inputs)\
      \(command.options.contains(.tag) ? "\n\n" + paths : "")

      Options:
      \((options + [row("-h, --help", "Show this help")]).joined(separator: "\n"))

      Examples:
      \(examples(of: command))

      """
  }

  private static var overview: String {
    """
    Turns sample JSON or a spec into Swift, and tells you when an API drifts.

    Usage: \(Tool.name) COMMAND INPUT... [OPTIONS]

    Commands:
      infer     Print Swift models that fit all samples
      generate  Write a typed client from an OpenAPI document or a JSON Schema
      diff      Compare the shapes of old and new samples
      check     Validate JSON, and show where it is wrong

    \(inputs)

    Options:
    \(row("-h, --help", "Show this help, or a command's"))
    \(row("    --version", "Show the version"))

    Examples:
      \(Tool.name) infer events.json --name Feed --output Feed.swift
      \(Tool.name) generate github.yaml --name GitHub --output Sources/GitHub
      \(Tool.name) diff samples/ https://api.example.com/events
      \(Tool.name) check samples/

    """
  }

  private static func introduction(to command: Command) -> String {
    switch command {
    case .infer:
      """
      Prints Swift models that decode every sample and write it back equal.

      Usage: \(Tool.name) infer INPUT... [--name NAME] [OPTIONS]
      """
    case .generate:
      """
      Writes models and operations from OpenAPI 3, Swagger 2.0 or a JSON Schema.

      Usage: \(Tool.name) generate SPEC --name NAME --output FOLDER [OPTIONS]
      """
    case .diff:
      """
      Compares the shapes of old and new samples. Exits with 1 if models made from
      the old ones would fail on the new, and with 2 if an input cannot be read.

      Usage: \(Tool.name) diff OLD NEW [OPTIONS]
      """
    case .check:
      """
      Validates JSON. Prints each error with its place, and then exits with 1.

      Usage: \(Tool.name) check INPUT... [OPTIONS]
      """
    }
  }

  private static func summary(of option: Option, in command: Command) -> String {
    switch option {
    case .name where command == .generate: "The enum that everything stands in"
    case .output where command == .generate: "The folder for the Swift files"
    case .only: "Keep this tag, operation or schema; repeatable"
    case .rename where command == .diff: "As for infer; names change no result"
    case .rename where command == .generate: "Rename a type or an operation; repeatable"
    case .rename: "Rename a type; repeatable"
    case .overlay: "Apply an OpenAPI Overlay first; repeatable"
    case .format: "Use this type for a format; repeatable"
    case .cautious where command == .generate: "Make every property of a response optional"
    case .cautious: "Make all but tags optional, and widen types"
    case .check: "Write nothing; exit with 1 if out of date"
    case .root: "Let references lead anywhere in this folder"
    case .verbose: "Print a note for each place, not for each kind"
    case .strict: "Write nothing and exit with 1 if there is a note"
    case .header where command == .generate: "Send a header to the spec's URL; repeatable"
    case .index: "Write the type of each schema as JSON"
    case .name: "The type of one whole sample (default: Root)"
    case .access: "internal (default), package or public"
    case .tag: "Make a union on this key"
    case .noTag: "Make no union on this key or of this object"
    case .map: "Make this object a dictionary"
    case .optional: "Make this property optional"
    case .enums: "Make open enums of strings that often repeat"
    case .har: "Read a HAR file's responses with this in the URL"
    case .skipBad: "Go on past broken lines and events"
    case .quiet: "Print only errors"
    case .json: "Print the changes as JSON"
    case .header: "Send a header to each URL; repeatable"
    case .output: "Write to a file, replacing it only on success"
    }
  }

  private static func examples(of command: Command) -> String {
    let calls: [String] =
      switch command {
      case .infer:
        [
          "events.json --name Feed", "samples/ --name Event --access public -o Event.swift",
          "https://api.example.com/me -H \"Authorization: Bearer $TOKEN\"",
          "- --name Entry --tag level --skip-bad < log.jsonl",
          "export.har --har /api/orders --cautious --map '$.prices'",
        ]
      case .generate:
        [
          "api.yaml --name API --output Sources/API --access public",
          "api.yaml -n API -o Sources/API --only issues --check",
          "api.yaml -n API -o Sources/API --overlay fixes.yaml --format uuid=UUID",
          "http://localhost:8000/openapi.json -n API -o Sources/API --verbose",
        ]
      case .diff: ["old.json new.json", "samples/ https://api.example.com/events --json"]
      case .check: ["response.json", "samples/ log.jsonl"]
      }
    return calls.map { "  \(Tool.name) \(command.rawValue) \($0)" }.joined(separator: "\n")
  }

  private static func row(_ left: String, _ right: String) -> String {
    "  " + left + String(repeating: " ", count: max(2, 29 - left.count)) + right
  }
}
