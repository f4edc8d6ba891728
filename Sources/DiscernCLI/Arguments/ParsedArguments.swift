import DiscernCodegen
import DiscernJSON

/// What the command line asks for.
enum ParsedArguments {
  case help(Command?)
  case version
  case run(Invocation)

  init(_ arguments: [String]) throws(UsageError) {
    let flags: ArraySlice<String> = arguments.prefix { $0 != "--" }
    let words: [String] = flags.filter { !$0.hasPrefix("-") }
    if flags.contains("--help") || flags.contains("-h") || arguments.first == "help" {
      self = .help(words.lazy.compactMap(Command.init).first)
    } else if flags.contains("--version") {
      self = .version
    } else if let first: String = arguments.first {
      guard let command = Command(rawValue: first) else {
        let known: [String] = Command.allCases.map(\.rawValue) + ["--help", "--version"]
        let hint: String =
          Suggestion.hint(for: first, among: known) ?? "; start with infer, generate, diff or check"
        let what: String = first.hasPrefix("-") ? "option" : "command"
        throw UsageError("unknown \(what) \(first.quotedArgument)\(hint)")
      }
      self = .run(try Invocation(command, arguments: arguments.dropFirst()))
    } else {
      throw UsageError("expected a command: infer, generate, diff or check")
    }
  }
}

/// A command with its inputs and options.
struct Invocation {
  let command: Command
  private(set) var inputs: [String] = []
  private var values: [Option: [String]] = [:]

  fileprivate init(_ command: Command, arguments: ArraySlice<String>) throws(UsageError) {
    self.command = command
    var rest: ArraySlice<String> = arguments
    while let argument: String = rest.popFirst() {
      if argument == "--" {
        inputs += rest
        break
      }
      if argument == "-" || !argument.hasPrefix("-") {
        inputs.append(argument)
      } else {
        try take(argument, rest: &rest)
      }
    }
    if inputs.count(where: { $0 == "-" }) > 1 {
      throw UsageError("standard input ('-') can be read only once", in: command)
    }
    if command == .diff, inputs.count != 2 {
      throw UsageError("expected two inputs, OLD and NEW, but got \(inputs.count)", in: command)
    }
    if command == .generate, inputs.count != 1 {
      throw UsageError("expected one spec, but got \(inputs.count)", in: command)
    }
    if inputs.isEmpty {
      throw UsageError("expected an input: a file, a folder, a URL, or '-'", in: command)
    }
  }

  subscript(option: Option) -> [String] { values[option] ?? [] }

  func has(_ option: Option) -> Bool { values[option] != nil }

  private mutating func take(_ argument: String, rest: inout ArraySlice<String>) throws(UsageError)
  {
    let flag = String(argument.prefix { $0 != "=" })
    let attached: String? = flag == argument ? nil : String(argument.dropFirst(flag.count + 1))
    guard
      let option: Option = Option.allCases.first(where: {
        [$0.rawValue, $0.shortForm].contains(flag)
      })
    else {
      let known: [String] = command.options.map(\.rawValue) + ["--help", "--version"]
      let hint: String = Suggestion.hint(for: flag, among: known) ?? ""
      // What follows the name may be a header with a credential.
      let name = String(flag.prefix { $0 != ":" && $0 != " " })
      throw UsageError("unknown option \(name.quotedArgument)\(hint)", in: command)
    }
    guard command.options.contains(option) else {
      throw UsageError("'\(command.rawValue)' has no option '\(option.rawValue)'", in: command)
    }
    guard option.isRepeatable || self[option].isEmpty else {
      throw UsageError("'\(option.rawValue)' is given twice", in: command)
    }
    guard let placeholder: String = option.placeholder else {
      guard attached == nil else { throw UsageError("'\(flag)' takes no value", in: command) }
      values[option] = [""]
      return
    }
    guard
      let value: String = attached ?? (rest.first?.hasPrefix("--") == true ? nil : rest.popFirst()),
      !value.isEmpty || option.takesKey
    else { throw UsageError("'\(flag)' needs a value: \(flag) \(placeholder)", in: command) }
    values[option, default: []].append(value)
  }
}

extension String {
  /// An argument as a message shows it.
  var quotedArgument: String { "'\(shortenedForMessage(limit: 60))'" }
}
