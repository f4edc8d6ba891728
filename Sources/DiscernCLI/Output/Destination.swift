import DiscernJSON

/// Where a result goes: standard output, or the file of `--output`.
struct Destination {
  private let path: String?

  /// Refuses a path that would overwrite one of the inputs.
  init(_ path: String?, option: Option = .output, sparing inputs: [Input]) throws(UsageError) {
    self.path = path == "-" ? nil : path
    guard let path: String = self.path, let target = FileStatus(path: path) else {
      return
    }
    if target.isFolder { throw UsageError("'\(option.rawValue)' needs a file, but names a folder") }
    for case .file(let input) in inputs
    where target.isRegular && FileStatus(path: input)?.isSameFile(as: target) == true {
      throw UsageError("'\(option.rawValue)' would overwrite the input \(input.quotedArgument)")
    }
  }

  func paint(_ text: String, _ style: Console.Style) -> String {
    path == nil ? Console.output.paint(text, style) : text
  }

  /// Writes the whole result. A file is replaced in one step, or not at all.
  func write(_ text: String) throws {
    guard let path else { return try Console.output.write(text) }
    do {
      let url = URL(fileURLWithPath: path)
      if FileStatus(path: path)?.isRegular == false {
        // A device or a pipe must be written to, not replaced.
        try FileHandle(forWritingTo: url).write(contentsOf: Data(text.utf8))
      } else {
        let file: URL = url.resolvingSymlinksInPath()
        guard access(file.deletingLastPathComponent().path, W_OK) == 0 else {
          throw SystemError(doing: "cannot write")
        }
        try Data(text.utf8).write(to: file, options: .atomic)
      }
    } catch {
      throw Diagnostic(error, source: path.escapingControlCharacters())
    }
  }
}

extension Encodable {
  /// The value as indented JSON with a final newline, for `--json` and `--index`.
  func prettyJSON() throws -> String {
    let encoder = DiscernEncoder()
    encoder.outputFormatting = [.prettyPrinted, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(self), as: UTF8.self) + "\n"
  }
}
