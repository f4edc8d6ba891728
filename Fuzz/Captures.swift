import DiscernJSON

/// What the command-line tool's readers ask of its entry point.
enum Tool {
  static let name: String = "fuzz"
}

/// It stands only in headers, cookies and queries.
private let secret: String = "s3cr3t"

/// Reads the input as `discern-cli` reads a file: as it is, which may be a HAR file, and as the body
/// of a `curl -i` capture and of a HAR entry, whose credentials must reach no sample and no message.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzCaptures(_ start: UnsafePointer<UInt8>, _ count: Int) -> CInt {
  let input = Data(bytes: start, count: count)
  MainActor.assumeIsolated { check(input) }
  return 0
}

/// Changes a HAR file as a tree.
@_cdecl("LLVMFuzzerCustomMutator")
public func mutateCapture(
  _ start: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int, _ seed: UInt32
) -> Int {
  TreeMutator.mutate(start, count: count, capacity: capacity, seed: seed)
}

@MainActor private func check(_ input: Data) {
  let skipsBad: Bool = input.count.isMultiple(of: 2)
  let whole = Reading(input, pieceSize: input.count + 1, skipsBad: skipsBad)
  let split = Reading(input, pieceSize: 8 + input.count % 29, skipsBad: skipsBad)
  // How far a refused input was read depends on its pieces.
  precondition(
    whole == split || (whole.isRefused && split.isRefused), "whole: \(whole)\nsplit: \(split)")

  guard input.range(of: Data(secret.utf8)) == nil else { return }
  let text = JSONValue(String(decoding: input, as: UTF8.self))
  let head = Data("HTTP/1.1 200 OK\r\nSet-Cookie: id=\(secret)\r\n".utf8)
  let archive = Data(
    """
    {"log":{"entries":[{"request":{"url":"https://example.com/a?key=\(secret)"},"response":{"status":200,\
    "cookies":[{"value":"\(secret)"}],"content":{"mimeType":"application/json","text":\(text)}}}]}}
    """.utf8)
  let cutArchive: Data = archive.prefix(max(20, input.count % archive.count))
  for capture in [head + input, head + [0x0D, 0x0A] + input + [0x0A] + head, archive, cutArchive] {
    let reading = Reading(capture, pieceSize: 4096, skipsBad: skipsBad)
    precondition(
      !(reading.samples + reading.messages).contains { $0.contains(secret) }, "\(reading)")
  }
}

/// All that an input gives.
private struct Reading: Equatable {
  var samples: [String] = []
  var messages: [String] = []
  var isRefused: Bool = false

  @MainActor init(_ input: Data, pieceSize: Int, skipsBad: Bool, source: String = "input") {
    var (samples, messages): ([String], [String]) = ([], [])
    func add(_ message: Diagnostic) { messages.append(message.text(for: .messages)) }
    let reader = SampleReader(source: source) { sample, event in
      guard source == "input", let archive = HTTPArchive(sample) else {
        return samples.append("\(event ?? "") \(text(of: sample))")
      }
      for entry in archive.entries where entry.isSuccess {
        messages.append(try entry.address ?? "")
        guard let body: Data = try entry.body() else { continue }
        let inner = Reading(
          body, pieceSize: body.count + 1, skipsBad: skipsBad, source: "entry.har")
        (samples, messages) = (samples + inner.samples, messages + inner.messages)
      }
    } onFault: {
      add($0)
    }
    (reader.expectsFaults, reader.allowsTruncatedEvent, reader.onNote) = (skipsBad, true, add)
    do {
      for start in stride(from: 0, to: input.count, by: pieceSize) where !reader.isDone {
        try reader.push(input.dropFirst(start).prefix(pieceSize))
      }
      try reader.finish()
      (self.samples, self.messages, isRefused) = (samples, messages, reader.isDone)
    } catch {
      let refusal: String = Diagnostic(error, source: source).text(for: .messages)
      (self.samples, self.messages, isRefused) = (samples, messages + [refusal], true)
    }
  }
}

private func text(of node: JSONNode) -> String {
  switch node.kind {
  case .object: "\(node.members.map { text(of: $0.key) + text(of: $0.value) })"
  case .array: "\(node.elements.map(text))"
  default: String(decoding: node.bytes, as: UTF8.self)
  }
}
