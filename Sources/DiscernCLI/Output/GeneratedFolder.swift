import DiscernJSON

/// A folder in which only the files that start with a marker may be replaced or removed.
struct GeneratedFolder {
  struct Changes {
    var written: [(url: URL, data: Data)] = []
    var removed: [URL] = []
  }

  private let url: URL
  private let marker: String

  init(path: String, marker: String) {
    (url, self.marker) = (URL(fileURLWithPath: path, isDirectory: true), marker)
  }

  /// The files to write and to remove, so that the folder's generated files are exactly `files`.
  func changes(toHold files: [(name: String, text: String)]) throws -> Changes {
    var own: [String: String] = [:]
    if let status = FileStatus(path: url.path) {
      guard status.isFolder else { throw UsageError("'--output' needs a folder, but names a file") }
      for name in try naming(url, { try FileManager.default.contentsOfDirectory(atPath: url.path) })
      where name.hasSuffix(".swift") {
        own[name] = try ownText(of: url.appendingPathComponent(name))
      }
    }
    var changes = Changes()
    for (name, text) in files {
      let file: URL = url.appendingPathComponent(name)
      guard
        try FileStatus(path: file.path, followingLinks: false) == nil || ownText(of: file) != nil
      else {
        throw Diagnostic(
          "this file was not generated, and would be replaced; move it, or choose another '--output'",
          source: file.relativePath.escapingControlCharacters())
      }
      if own.removeValue(forKey: name) != text { changes.written.append((file, Data(text.utf8))) }
    }
    changes.removed = own.keys.sorted().map { url.appendingPathComponent($0) }
    return changes
  }

  /// The text of a file that starts with the marker, or nil. It ignores carriage returns and a byte
  /// order mark, which a checkout may have added.
  private func ownText(of file: URL) throws -> String? {
    guard FileStatus(path: file.path, followingLinks: false)?.isRegular == true else { return nil }
    let data: Data = try naming(file) { try Data(contentsOf: file) }
    let text = String(decoding: [UInt8](data).filter { $0 != 0x0D }, as: UTF8.self).trimmingPrefix(
      "\u{FEFF}")
    return text.hasPrefix(marker) ? String(text) : nil
  }

  /// Writes every file under another name first, and then runs `alongside`. If any of that fails, the
  /// folder's files are as they were.
  func apply(_ changes: Changes, alongside: () throws -> Void) throws {
    let staging: URL = url.appendingPathComponent(".discern-\(UUID())")
    try naming(url) {
      try FileManager.default.createDirectory(at: staging, withIntermediateDirectories: true)
    }
    // A leftover staging folder is hidden, so failing to remove it is not an error.
    defer { try? FileManager.default.removeItem(at: staging) }
    for (file, data) in changes.written {
      try naming(file) {
        try data.write(to: staging.appendingPathComponent(file.lastPathComponent))
      }
    }
    try alongside()
    for file in changes.removed {
      try naming(file) { try FileManager.default.removeItem(at: file) }
    }
    for (file, _) in changes.written {
      guard rename(staging.appendingPathComponent(file.lastPathComponent).path, file.path) == 0
      else {
        throw Diagnostic(
          SystemError(doing: "cannot write"), source: file.relativePath.escapingControlCharacters())
      }
    }
  }

  private func naming<Value>(_ file: URL, _ action: () throws -> Value) throws -> Value {
    do { return try action() } catch {
      throw Diagnostic(error, source: file.relativePath.escapingControlCharacters())
    }
  }
}
