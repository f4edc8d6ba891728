import DiscernJSON

/// A folder of samples.
struct Folder {
  /// Files with these endings are samples whatever they hold, so that a damaged one is an error.
  private static let sampleEndings: [String] = ["json", ".jsonl", ".sse", ".ipynb", ".har"]

  private let path: String

  /// Nil if there is no folder at `path`.
  init?(path: String) {
    guard FileStatus(path: path)?.isFolder == true else { return nil }
    self.path = path
  }

  /// The files in and below the folder that hold samples, by name. Hidden files are left out.
  @MainActor
  func samples() throws -> [Input] {
    var inputs: [Input] = []
    for file in try files() {
      let input: Input = .file(path: file)
      if let reason: String = try Self.reasonToSkip(file) {
        Console.report(Diagnostic("skipped: \(reason)", source: input.name, severity: .note))
      } else {
        inputs.append(input)
      }
    }
    guard !inputs.isEmpty else {
      throw Diagnostic("the folder holds no JSON files", source: path.escapingControlCharacters())
    }
    return inputs
  }

  private func files() throws -> [String] {
    let names: [String]
    do {
      names = try FileManager.default.contentsOfDirectory(atPath: path)
    } catch {
      throw Diagnostic(error, source: path.escapingControlCharacters())
    }
    return try names.filter { !$0.hasPrefix(".") }.sorted().flatMap { name -> [String] in
      let inner: String = path.hasSuffix("/") ? path + name : "\(path)/\(name)"
      // A link to a folder is not followed, since it may lead in a circle.
      guard FileStatus(path: inner, followingLinks: false)?.isFolder == true else { return [inner] }
      return try Folder(path: inner)?.files() ?? []
    }
  }

  /// Nil if the file is a sample: by its ending, or because its first bytes are the start of one.
  @MainActor
  private static func reasonToSkip(_ path: String) throws -> String? {
    guard let status = FileStatus(path: path) else { return "a link that leads nowhere" }
    guard status.isRegular else {
      return status.isFolder ? "a link to a folder" : "a pipe, a socket or a device"
    }
    if sampleEndings.contains(where: path.lowercased().hasSuffix) { return nil }
    let start: Data
    do {
      start = try OpenFile(path: path).nextChunk() ?? Data()
    } catch {
      throw Diagnostic(error, source: path.escapingControlCharacters())
    }
    if let compression = Compression(of: start) { return compression.advice }
    let reader = SampleReader(source: path, onSample: { _, _ in }, onFault: { throw $0 })
    reader.onNote = { _ in }
    do {
      try reader.push(start)
      try reader.finish()
      return nil
    } catch {
      return Diagnostic(error, source: path).isTruncation ? nil : "not JSON"
    }
  }
}
