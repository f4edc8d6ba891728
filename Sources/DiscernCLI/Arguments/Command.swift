enum Command: String, CaseIterable {
  case infer, generate, diff, check

  var options: [Option] {
    let sampling: [Option] = [
      .tag, .noTag, .map, .optional, .cautious, .enums, .rename, .har, .skipBad, .header, .output,
    ]
    return switch self {
    case .infer: [.name, .access] + sampling
    case .generate:
      [
        .name, .access, .output, .only, .overlay, .format, .rename, .cautious, .check, .index,
        .root, .header,
        .verbose, .strict,
      ]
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
  case overlay = "--overlay"
  case format = "--format"
  case rename = "--rename"
  case cautious = "--cautious"
  case check = "--check"
  case index = "--index"
  case root = "--root"
  case verbose = "--verbose"
  case strict = "--strict"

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
    case .index, .overlay: "FILE"
    case .format: "FORMAT=TYPE"
    case .root: "FOLDER"
    case .json, .cautious, .check, .enums, .skipBad, .quiet, .verbose, .strict: nil
    }
  }

  /// Whether its value is a key or a path of the samples. A key may be empty.
  var takesKey: Bool { [.tag, .noTag, .map, .optional].contains(self) }

  var isRepeatable: Bool {
    takesKey || [.header, .only, .overlay, .format, .rename].contains(self)
  }
}

/// A mistake in the command line, as opposed to one in the inputs.
struct UsageError: Error {
  let message: String
  let command: Command?

  init(_ message: String, in command: Command? = nil) {
    self.message = message
    self.command = command
  }
}
