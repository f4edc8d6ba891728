import DiscernOpenAPI

/// `generate`: from a spec to a folder of Swift files.
@MainActor
struct GenerateCommand {
  private let spec: Input
  private let root: String?
  private var options: Generation.Options
  private let folder: GeneratedFolder
  private let indexPath: String?
  private let index: Destination
  private let onlyChecks: Bool
  private let isVerbose: Bool
  private let isStrict: Bool

  init(_ invocation: Invocation) throws {
    guard let name: String = invocation[.name].first, let output: String = invocation[.output].first
    else {
      throw UsageError("expected '--name NAME' and '--output FOLDER'")
    }
    spec = try Input(invocation.inputs[0], headers: Input.headers(from: invocation[.header]))
    root = invocation[.root].first
    (isVerbose, isStrict) = (invocation.has(.verbose), invocation.has(.strict))
    options = Generation.Options(name: try Invocation.typeName(name))
    (options.access, options.renames) = (try invocation.access(), try invocation.renames())
    (options.only, options.isCautious) = (invocation[.only], invocation.has(.cautious))
    (options.overlays, options.formats) = (invocation[.overlay], try invocation.formats())
    options.operationRenames = try invocation.operationRenames()
    folder = GeneratedFolder(path: output, marker: Generation.marker(for: name))
    indexPath = invocation[.index].first
    let overlays: [Input] = invocation[.overlay].map { .file(path: $0) }
    index = try Destination(indexPath, option: .index, sparing: [spec] + overlays)
    onlyChecks = invocation.has(.check)
  }

  private func source() async throws -> SpecSource {
    switch spec {
    case .standardInput: throw UsageError("the spec must be a file or a URL; save it first")
    case .url(let url, _):
      guard root == nil else { throw UsageError("'--root' is for a spec in a file") }
      return .download(try await spec.data(upTo: SpecSource.mostBytes), from: url)
    case .file(let path):
      if let root, FileStatus(path: root)?.isFolder != true {
        throw UsageError("'--root' needs a folder, and \(root.quotedArgument) is none")
      }
      return .file(URL(fileURLWithPath: path), root: root.map { URL(fileURLWithPath: $0) })
    }
  }

  func run() async throws -> ExitStatus {
    let source: SpecSource = try await source()
    let generation: Generation
    do {
      generation = try Generation(spec: source, options: options)
    } catch {
      throw diagnostic(error, .error)
    }
    if isStrict, !generation.notes.isEmpty {
      reportNotes(of: generation)
      throw Diagnostic(
        "--strict allows no notes, and the spec has \(generation.notes.count)", source: spec.name)
    }
    let indexText: String = try generation.index.prettyJSON()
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
    reportNotes(of: generation)
    let counts: String =
      "\(generation.typeCount.counting("type")) and \(generation.operationCount.counting("operation")) in "
      + "\(generation.files.count.counting("file")), with \(generation.notes.count.counting("note"))"
    try Console.messages.write("Generated \(options.name): \(counts).\n")
    return .success
  }

  private func reportNotes(of generation: Generation) {
    for note in isVerbose ? generation.notes : generation.noteSummary {
      Console.report(diagnostic(note, .note))
    }
  }

  private func diagnostic(_ remark: Remark, _ severity: Diagnostic.Severity) -> Diagnostic {
    let folder: Substring =
      remark.isInOverlay ? "" : spec.name.lastIndex(of: "/").map { spec.name[...$0] } ?? ""
    return Diagnostic(
      remark.message,
      source: remark.file.isEmpty ? spec.name : folder + remark.file.escapingControlCharacters(),
      line: remark.line, column: remark.column, severity: severity)
  }
}
