import DiscernOpenAPI

/// The only file in its folder, so that a `$ref` can lead to no other.
private let spec: URL = {
  let folder: URL = FileManager.default.temporaryDirectory.appending(
    path: "discern-fuzz-\(getpid())")
  require { try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true) }
  atexit { try? FileManager.default.removeItem(at: spec.deletingLastPathComponent()) }
  return folder.appending(path: "spec")
}()

/// Keywords to put into a spec.
private let stock: JSONValue = require {
  let text = try Data(contentsOf: URL(fileURLWithPath: "Fuzz/Seeds/keywords.json"))
  return try DiscernDecoder().decode(JSONValue.self, from: text)
}

/// Generates a client from JSON or YAML. It must give a message, or files that are the same each time,
/// that stay in their folder, and whose brackets no text of the spec has disturbed.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzGenerator(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  require { try Data(bytes: start, count: count).write(to: spec) }
  var options = Generation.Options(name: "API")
  (options.access, options.isCautious) = (count % 2 == 0 ? .public : .internal, count % 5 == 0)
  let files: [(name: String, text: String)]
  do {
    files = try Generation(spec: spec, options: options).files
  } catch {
    precondition(!error.message.isEmpty)
    return 0
  }
  precondition(
    Set(files.map { $0.name.lowercased() }).count == files.count, "two files share a name")
  for (name, text) in files {
    precondition(
      name.hasPrefix("API") && name.hasSuffix(".swift") && !name.utf8.contains(0x2F), name)
    precondition(isBalanced(text), text)
  }
  if count % 7 == 0 {
    let again: Generation = require { try Generation(spec: spec, options: options) }
    precondition(again.files.elementsEqual(files, by: ==), "a second run differs")
  }
  return 0
}

/// Changes a spec in JSON as a tree.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutateSpec(
  _ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int, _ seed: UInt32
) -> Int {
  TreeMutator.mutate(start, count: count, capacity: capacity, seed: seed, stock: stock)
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
