import DiscernOpenAPI

/// What must hold for whatever the generator is given.
enum SpecCheck {
  /// The folder of the fuzzer's files. It holds nothing else that a `$ref` could lead to.
  private static let folder: URL = {
    let url: URL = FileManager.default.temporaryDirectory.appending(
      path: "discern-fuzz-\(getpid())")
    require { try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true) }
    atexit { try? FileManager.default.removeItem(at: SpecCheck.folder) }
    return url
  }()

  /// Writes a file for the generator to read.
  static func file(_ name: String, holding data: Data) -> URL {
    let url: URL = folder.appending(path: name)
    require { try data.write(to: url) }
    return url
  }

  /// A document in `Fuzz/Seeds`.
  static func seed(_ name: String) -> JSONValue {
    require {
      let text = try Data(contentsOf: URL(fileURLWithPath: "Fuzz/Seeds/\(name)"))
      return try DiscernDecoder().decode(JSONValue.self, from: text)
    }
  }

  /// Generates a client. That must give a message, or files that are the same each time, that stay
  /// in their folder, and whose brackets no text of the spec has disturbed.
  ///
  /// - Parameter variation: Any number, which chooses the options.
  static func generate(_ spec: URL, overlay: URL? = nil, variation: Int) {
    var options = Generation.Options(name: "API")
    options.access = variation % 2 == 0 ? .public : .internal
    options.isCautious = variation % 5 == 0
    options.overlays = overlay.map { [$0.path] } ?? []
    let files: [(name: String, text: String)]
    do {
      files = try Generation(spec: .file(spec), options: options).files
    } catch {
      precondition(!error.message.isEmpty)
      return
    }
    precondition(
      Set(files.map { $0.name.lowercased() }).count == files.count, "two files share a name")
    for (name, text) in files {
      precondition(
        name.hasPrefix("API") && name.hasSuffix(".swift") && !name.utf8.contains(0x2F), name)
      precondition(isBalanced(text), text)
    }
    if variation % 7 == 0 {
      let again: Generation = require { try Generation(spec: .file(spec), options: options) }
      precondition(again.files.elementsEqual(files, by: ==), "a second run differs")
    }
  }
}

private func require<Value>(_ work: () throws -> Value) -> Value {
  do { return try work() } catch { preconditionFailure("\(error)") }
}

/// Whether the brackets outside comments and strings match, and no line ends inside a string.
private func isBalanced(_ source: String) -> Bool {
  var closers: [UInt8] = []
  for line in source.utf8.split(whereSeparator: { $0 == 0x0A || $0 == 0x0D })
  where !line.drop(while: { $0 == 0x20 }).starts(with: "//".utf8) {
    var (isInString, isEscaped): (Bool, Bool) = (false, false)
    for byte in line {
      defer { isEscaped = !isEscaped && byte == UInt8(ascii: "\\") }
      if byte == UInt8(ascii: "\""), !isEscaped { isInString.toggle() }
      switch Unicode.Scalar(byte) {
      case _ where isInString: break
      case "(": closers.append(byte + 1)
      case "[", "{": closers.append(byte + 2)
      case ")", "]", "}": guard closers.popLast() == byte else { return false }
      default: break
      }
    }
    if isInString { return false }
  }
  return closers.isEmpty
}
