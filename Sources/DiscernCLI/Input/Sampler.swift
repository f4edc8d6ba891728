import DiscernInference
import DiscernJSON

/// Reads inputs into a summary, as `--har` and `--skip-bad` say.
@MainActor
final class Sampler {
  /// So many skipped samples, and addresses in a HAR file, are named one by one.
  private static let maxListed: Int = 10

  private let urlPart: String?
  private let skipsBad: Bool
  private var hasFoundArchive: Bool = false
  private var hasGoodSample: Bool = false
  private var skippedCount: Int = 0
  /// The addresses with a JSON response that `--har` did not match.
  private var otherAddresses: [String] = []

  init(_ invocation: Invocation) {
    (urlPart, skipsBad) = (invocation[.har].first, invocation.has(.skipBad))
  }

  /// Adds every sample of the inputs, of which there must be one.
  func add(_ inputs: [Input], to summary: Summary) async throws {
    (skippedCount, otherAddresses) = (0, [])
    for input in inputs {
      let reader: SampleReader = makeReader(source: input.name) { sample, event in
        try self.add(sample, event: event, from: input.name, to: summary)
      }
      if urlPart != nil { reader.isConfidential = true }
      try await input.read(with: reader)
    }
    if skippedCount > 0 {
      let message = "skipped \(skippedCount.counting("broken sample")), and read \(summary.count)"
      Console.report(Diagnostic(message, severity: .warning))
    }
    guard summary.count == 0 else { return }
    let source: String = inputs.count == 1 ? inputs[0].name : Tool.name
    guard hasFoundArchive else { throw Diagnostic("there are no samples", source: source) }
    let list: [String] = otherAddresses.map { "  " + $0.shortenedForMessage(limit: 120) }
    throw Diagnostic(
      "--har matches no successful response with a JSON body", source: source,
      details: list.isEmpty ? nil : (["Some that it could match:"] + list).joined(separator: "\n"))
  }

  /// Call it after all inputs, of which only some need be HAR files.
  func checkFoundArchive() throws {
    guard urlPart != nil, !hasFoundArchive else { return }
    throw Diagnostic("--har has no effect: no input is a HAR file")
  }

  private func makeReader(source: String, onSample: @escaping (JSONNode, String?) throws -> Void)
    -> SampleReader
  {
    let reader = SampleReader(source: source, onSample: onSample, onFault: skip)
    (reader.expectsFaults, reader.allowsTruncatedEvent) = (skipsBad, true)
    return reader
  }

  private func add(_ sample: JSONNode, event: String?, from source: String, to summary: Summary)
    throws
  {
    if let archive = HTTPArchive(sample) {
      if let urlPart { return try add(archive, matching: urlPart, from: source, to: summary) }
      let advice =
        "this is a HAR file; for the responses in it, pass --har with a part of their URL"
      // Enums and forced tags could put the values of its headers into the source.
      guard !summary.steering.makesEnums, summary.steering.tags.isEmpty else {
        throw Diagnostic(advice, source: source)
      }
      Console.report(Diagnostic(advice, source: source, severity: .warning))
    }
    try add(whole: sample, event: event, to: summary)
  }

  private func add(whole sample: JSONNode, event: String?, to summary: Summary) throws {
    // A sample that failed half-way would leave its first half in the summary.
    if skipsBad { try sample.checkStrings() }
    try summary.add(sample, event: event)
    hasGoodSample = true
  }

  private func add(
    _ archive: HTTPArchive, matching urlPart: String, from source: String, to summary: Summary
  ) throws {
    hasFoundArchive = true
    var (failed, empty): (Int, Int) = (0, 0)
    for (index, entry) in archive.entries.enumerated() {
      let name = "\(source) (response \(index + 1))"
      if try !entry.url.contains(urlPart) {
        try remember(entry)
      } else if !entry.isSuccess {
        failed += 1
      } else if let body: Data = try entry.body() {
        let reader: SampleReader = makeReader(source: name) {
          try self.add(whole: $0, event: $1, to: summary)
        }
        (reader.isConfidential, reader.acceptsIdleStream) = (true, true)
        do {
          try reader.push(body)
          try reader.finish()
        } catch let fault as Diagnostic {
          try skip(fault)
        }
      } else {
        empty += 1
      }
    }
    guard failed + empty > 0 else { return }
    let message =
      "of the matching responses, left out \(failed) that failed and \(empty) with no JSON body"
    Console.report(Diagnostic(message, source: source, severity: .note))
  }

  private func remember(_ entry: HTTPArchive.Entry) throws {
    guard otherAddresses.count < Self.maxListed, entry.isSuccess,
      let address: String = try entry.address, !otherAddresses.contains(address),
      try entry.isLabelledJSON
    else { return }
    otherAddresses.append(address)
  }

  /// Adds advice on what to do next, if there is any for this fault.
  private func advised(_ fault: Diagnostic) -> Diagnostic {
    var fault: Diagnostic = fault
    if [".yaml", ".yml"].contains(where: fault.source.lowercased().hasSuffix) {
      fault.message += "; for an OpenAPI document or a JSON Schema, use 'generate'"
    } else if hasGoodSample {
      let advice = "To go on past broken samples, pass --skip-bad."
      fault.details = fault.details.map { "\($0)\n\(advice)" } ?? advice
    }
    return fault
  }

  private func skip(_ fault: Diagnostic) throws {
    guard skipsBad else { throw advised(fault) }
    skippedCount += 1
    guard skippedCount <= Self.maxListed else { return }
    // The line may be anything, so none of it is shown.
    var warning: Diagnostic = fault
    (warning.severity, warning.details) = (.warning, nil)
    warning.message = "skipped: \(fault.isTruncation ? "cut off" : "not valid JSON")"
    Console.report(warning)
  }
}
