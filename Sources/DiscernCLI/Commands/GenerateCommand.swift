import DiscernOpenAPI

/// `generate`: from a spec to a folder of Swift files.
@MainActor
struct GenerateCommand {
  private let spec: String
  private var options: Generation.Options
  private let folder: GeneratedFolder
  private let indexPath: String?
  private let index: Destination
  private let onlyChecks: Bool

  init(_ invocation: Invocation) throws {
    guard let name: String = invocation[.name].first, let output: String = invocation[.output].first
    else {
      throw UsageError("expected '--name NAME' and '--output FOLDER'")
    }
    spec = invocation.inputs[0]
    guard spec != "-", !spec.contains("://") else {
      throw UsageError("the spec must be a file; save it first")
    }
    options = Generation.Options(name: try Invocation.typeName(name))
    (options.access, options.renames) = (try invocation.access(), try invocation.renames())
    (options.only, options.isCautious) = (invocation[.only], invocation.has(.cautious))
    folder = GeneratedFolder(path: output, marker: Generation.marker(for: name))
    indexPath = invocation[.index].first
    index = try Destination(indexPath, option: .index, sparing: [.file(path: spec)])
    onlyChecks = invocation.has(.check)
  }

  func run() throws -> ExitStatus {
    let generation: Generation
    do {
      generation = try Generation(spec: URL(fileURLWithPath: spec), options: options)
    } catch {
      throw diagnostic(error, .error)
    }
    let encoder = DiscernEncoder()
    encoder.outputFormatting = [.prettyPrinted, .withoutEscapingSlashes]
    let indexText: String =
      String(decoding: try encoder.encode(generation.index), as: UTF8.self) + "\n"
    let changes: GeneratedFolder.Changes = try folder.changes(toHold: generation.files)
    guard !onlyChecks else {
      var stale: [String] = (changes.written.map(\.url) + changes.removed).map(\.relativePath)
      if let indexPath, indexPath != "-",
        FileManager.default.contents(atPath: indexPath) != Data(indexText.utf8)
      {
        stale.append(indexPath)
      }
      for path in stale {
        Console.report(Diagnostic("out of date", source: path.escapingControlCharacters()))
      }
      return stale.isEmpty ? .success : .failure
    }
    try folder.apply(changes) { if indexPath != nil { try index.write(indexText) } }
    for note in generation.notes { Console.report(diagnostic(note, .note)) }
    let counts: String =
      "\(generation.typeCount.counting("type")) and \(generation.operationCount.counting("operation")) in "
      + "\(generation.files.count.counting("file")), with \(generation.notes.count.counting("note"))"
    try Console.messages.write("Generated \(options.name): \(counts).\n")
    return .success
  }

  private func diagnostic(_ remark: Remark, _ severity: Diagnostic.Severity) -> Diagnostic {
    let folder: String = spec.lastIndex(of: "/").map { String(spec[...$0]) } ?? ""
    return Diagnostic(
      remark.message,
      source: (remark.file.isEmpty ? spec : folder + remark.file).escapingControlCharacters(),
      line: remark.line, column: remark.column, severity: severity)
  }
}
