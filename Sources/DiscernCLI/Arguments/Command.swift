enum Command: String, CaseIterable {
  case infer, diff, check

  var options: [Option] {
    switch self {
    case .infer: [.name, .access, .tag, .header, .output]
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

  var shortForm: String? {
    switch self {
    case .name: "-n"
    case .header: "-H"
    case .output: "-o"
    case .access, .tag, .json: nil
    }
  }

  /// What stands for the value in the help, or nil if the option takes none.
  var placeholder: String? {
    switch self {
    case .name: "NAME"
    case .access: "LEVEL"
    case .tag: "KEY"
    case .header: "'NAME: VALUE'"
    case .output: "FILE"
    case .json: nil
    }
  }

  var isRepeatable: Bool { self == .tag || self == .header }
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
