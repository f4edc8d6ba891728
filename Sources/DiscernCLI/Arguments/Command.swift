enum Command: String, CaseIterable {
  case infer, generate, diff, check

  var options: [Option] {
    switch self {
    case .infer: [.name, .access, .tag, .header, .output]
    case .generate: [.name, .access, .output, .only, .rename, .cautious, .check, .index]
    case .diff: [.json, .tag, .header, .output]
    case .check: [.header]
    }
  }
}

enum Option: String, CaseIterable {
  case name = "--name"
  case access = "--access"
  case tag = "--tag"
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
    default: nil
    }
  }

  /// What stands for the value in the help, or nil if the option takes none.
  var placeholder: String? {
    switch self {
    case .name, .only: "NAME"
    case .rename: "OLD=NEW"
    case .access: "LEVEL"
    case .tag: "KEY"
    case .header: "'NAME: VALUE'"
    case .output: "PATH"
    case .index: "FILE"
    case .json, .cautious, .check: nil
    }
  }

  var isRepeatable: Bool { [.tag, .header, .only, .rename].contains(self) }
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
