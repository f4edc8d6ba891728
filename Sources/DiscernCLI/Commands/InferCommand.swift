import DiscernInference

/// `infer`: from samples to Swift source.
@MainActor
struct InferCommand {
  private static let maxGuesses: Int = 20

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
    inference.reportIgnoredTags()
    guard Console.messages.isTerminal else { return .success }
    let guesses: [String] = inference.uncertainGuesses
    let rest: Int = guesses.count - Self.maxGuesses
    for guess in guesses.prefix(Self.maxGuesses) + (rest > 0 ? ["and \(rest) more like these"] : [])
    {
      Console.report(Diagnostic(guess, severity: .note))
    }
    return .success
  }
}

extension Inference {
  @MainActor
  func reportIgnoredTags() {
    for message in ignoredTagWarnings { Console.report(Diagnostic(message, severity: .warning)) }
  }
}
