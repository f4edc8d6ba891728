import DiscernInference
import DiscernJSON

extension Summary {
  /// Adds each line of `lines` as a sample.
  @discardableResult
  func add(lines: String) throws -> Summary {
    for line in lines.utf8.split(separator: UInt8(ascii: "\n")) {
      try JSONDocument.withRoot(of: Data(line)) { try add($0) }
    }
    return self
  }
}

extension Model {
  init(_ summary: Summary) throws { self = try Inference(summary).model }
}

/// The source for JSON Lines, without the conformances that every type has.
func infer(_ lines: String, name: String = "Root", tags: [String] = [], access: Access = .internal)
  throws -> String
{
  try infer(lines, name: name, access: access) { $0.tags = tags.map(Locator.init(_:)) }
}

/// The same, as `steer` says.
func infer(
  _ lines: String, name: String = "Root", access: Access = .internal,
  steer: (inout Steering) -> Void
) throws -> String {
  var steering = Steering()
  steer(&steering)
  return try Model(Summary(steering: steering).add(lines: lines)).source(name: name, access: access)
    .replacingOccurrences(of: ": Hashable, Sendable {", with: " {")
}

/// The type that the values get as those of one key.
func inferredType(of values: String...) throws -> String {
  let source: String = try infer(values.map { #"{"x":\#($0)}"# }.joined(separator: "\n"))
  let line: Substring? = source.split(separator: "\n").first { $0.contains(" x: ") }
  return line?.components(separatedBy: " x: ").last ?? source
}

/// The keys on which the samples make unions.
func tagKeys(_ lines: String) throws -> [String] { try Model(Summary().add(lines: lines)).tagKeys }

/// The differences between two sets of JSON Lines. One that breaks starts with "!".
func diff(_ old: String, _ new: String) throws -> [String] {
  let comparison = try Comparison(old: Summary().add(lines: old))
  return comparison.changes(in: try comparison.makeSummary().add(lines: new)).map {
    "\($0.breaking ? "!" : "")\($0.path): \($0.summary)"
  }
}

/// JSON Lines made by a function of the line's index.
func lines(_ count: Int, _ line: (Int) -> String) -> String {
  (0..<count).map(line).joined(separator: "\n")
}

/// One of the samples in `Tests/InferredModels`, as a summary.
func sample(_ name: String) throws -> Summary {
  let folder = URL(fileURLWithPath: #filePath + "/../../../InferredModels/Samples")
    .standardized
  return try summary(of: Data(contentsOf: folder.appendingPathComponent(name)), name: name)
}

/// The summary of a file, which is read as its name says.
func summary(of data: Data, name: String) throws -> Summary {
  let summary = Summary()
  guard name.hasSuffix(".jsonl") || name.hasSuffix(".sse") else {
    try JSONDocument.withRoot(of: data) { try summary.add($0) }
    return summary
  }
  var framer = StreamFramer()
  framer.push(data)
  framer.finish()
  while let frame: StreamFrame = try framer.next() {
    try JSONDocument.withRoot(of: frame.data) { try summary.add($0, event: frame.event) }
  }
  return summary
}
