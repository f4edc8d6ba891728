import DiscernInference

/// `infer`: from samples to Swift source.
@MainActor
struct InferCommand {
  private static let maxDoubts: Int = 20

  private let name: String
  private let access: Access
  private let renames: [(old: String, new: String)]
  private let steering: Steering
  private let sampler: Sampler
  private let inputs: [Input]
  private let destination: Destination

  init(_ invocation: Invocation) throws {
    name = try Invocation.typeName(invocation[.name].first ?? "Root")
    (access, renames) = (try invocation.access(), try invocation.renames())
    (steering, sampler) = (invocation.steering, Sampler(invocation))
    inputs = try Input.all(named: invocation.inputs, in: invocation)
    destination = try Destination(invocation[.output].first, sparing: inputs)
  }

  func run() async throws -> ExitStatus {
    if ReservedNames.libraryTypes.contains(name) {
      let message = "'\(name)' hides the library type of that name in your module"
      Console.report(Diagnostic(message, severity: .warning))
    }
    let summary = Summary(steering: steering, poolsTrees: true)
    try await sampler.add(inputs, to: summary)
    try sampler.checkFoundArchive()
    let inference = try Inference(summary)
    try destination.write(inference.model.source(name: name, access: access, renames: renames))
    inference.reportUnheededTags()
    guard Console.messages.isTerminal else { return .success }
    let doubts: [String] = inference.doubtfulGuesses
    let rest: Int = doubts.count - Self.maxDoubts
    for doubt in doubts.prefix(Self.maxDoubts) + (rest > 0 ? ["and \(rest) more like these"] : []) {
      Console.report(Diagnostic(doubt, severity: .note))
    }
    return .success
  }
}

extension Inference {
  @MainActor
  func reportUnheededTags() {
    for message in unheededTags { Console.report(Diagnostic(message, severity: .warning)) }
  }
}
