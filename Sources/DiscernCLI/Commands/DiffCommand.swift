import DiscernInference
import DiscernJSON

/// `diff`: what changed between two sets of samples, and whether it breaks.
@MainActor
struct DiffCommand {
  private struct Report: Encodable {
    let breaking: Bool
    let changes: [Change]
  }

  private let old: [Input]
  private let new: [Input]
  private let steering: Steering
  private let sampler: Sampler
  private let printsJSON: Bool
  private let destination: Destination

  init(_ invocation: Invocation) throws {
    old = try Input.all(named: Array(invocation.inputs.prefix(1)), in: invocation)
    new = try Input.all(named: Array(invocation.inputs.suffix(1)), in: invocation)
    (steering, sampler) = (invocation.steering, Sampler(invocation))
    printsJSON = invocation.has(.json)
    destination = try Destination(invocation[.output].first, sparing: old + new)
  }

  func run() async throws -> ExitStatus {
    let before = Summary(steering: steering)
    try await sampler.add(old, to: before)
    let comparison = try Comparison(old: before)
    comparison.inference.reportIgnoredTags()
    let after: Summary = comparison.makeSummary()
    try await sampler.add(new, to: after)
    try sampler.checkFoundArchive()

    let changes: [Change] = comparison.changes(in: after)
    let report = Report(breaking: changes.contains(where: \.breaking), changes: changes)
    try destination.write(printsJSON ? report.prettyJSON() : text(of: changes))
    return report.breaking ? .failure : .success
  }

  private func text(of changes: [Change]) -> String {
    guard !changes.isEmpty else { return "No changes in shape.\n" }
    let lines: [String] = changes.map { change in
      let mark: String = change.breaking ? destination.paint("breaking", .red) : "        "
      return "\(mark)  \(destination.paint(change.path, .bold)): \(change.summary)\n"
    }
    let breaking: Int = changes.count(where: \.breaking)
    let verdict: String = breaking == 0 ? "the old models still fit" : "\(breaking) breaking"
    return lines.joined() + "\(changes.count.counting("change")), \(verdict).\n"
  }
}
