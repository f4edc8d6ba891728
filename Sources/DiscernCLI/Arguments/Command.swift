enum Command: String, CaseIterable {
  case infer, generate, diff, check

  var options: [Option] {
    let sampling: [Option] = [
      .tag, .noTag, .map, .optional, .cautious, .enums, .rename, .har, .skipBad, .header, .output,
    ]
    return switch self {
    case .infer: [.name, .access] + sampling
    case .generate: [.name, .access, .output, .only, .rename, .cautious, .check, .index]
    case .diff: [.json] + sampling
    case .check: [.quiet, .header]
    }
  }
}

enum Option: String, CaseIterable {
  case name = "--name"
  case access = "--access"
  case tag = "--tag"
  case noTag = "--no-tag"
  case map = "--map"
  case optional = "--optional"
  case enums = "--enums"
  case har = "--har"
  case skipBad = "--skip-bad"
  case quiet = "--quiet"
  case json = "--json"
  case header = "--header"
  case output = "--output"
  case only = "--only"
  case rename = "--rename"
  case cautious = "--cautious"
  case check = "--check"
  case index = "--index"

  var shortForm: String? {
    switch self {
    case .name: "-n"
    case .header: "-H"
    case .output: "-o"
    case .quiet: "-q"
    default: nil
    }
  }

  /// What stands for the value in the help, or nil if the option takes none.
  var placeholder: String? {
    switch self {
    case .name, .only: "NAME"
    case .rename: "OLD=NEW"
    case .access: "LEVEL"
    case .tag, .noTag, .map, .optional: "KEY|PATH"
    case .har: "URLPART"
    case .header: "'NAME: VALUE'"
    case .output: "PATH"
    case .index: "FILE"
    case .json, .cautious, .check, .enums, .skipBad, .quiet: nil
    }
  }

  /// Whether its value is a key or a path of the samples. A key may be empty.
  var takesKey: Bool { [.tag, .noTag, .map, .optional].contains(self) }

  var isRepeatable: Bool { takesKey || [.header, .only, .rename].contains(self) }
}

/// A call that makes no sense, whatever the inputs hold.
struct UsageError: Error {
  let message: String
  let command: Command?

  init(_ message: String, in command: Command? = nil) {
    self.message = message
    self.command = command
  }
}
