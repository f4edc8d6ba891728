import DiscernInference

/// `infer`: from samples to Swift source.
@MainActor
struct InferCommand {
  private let name: String
  private let access: Access
  private let tags: [String]
  private let inputs: [Input]
  private let destination: Destination

  init(_ invocation: Invocation) throws {
    name = try Invocation.typeName(invocation[.name].first ?? "Root")
    access = try invocation.access()
    tags = invocation[.tag]
    inputs = try Input.all(named: invocation.inputs, in: invocation)
    destination = try Destination(invocation[.output].first, sparing: inputs)
  }

  func run() async throws -> ExitStatus {
    if ReservedNames.libraryTypes.contains(name) {
      let message = "'\(name)' hides the library type of that name in your module"
      Console.report(Diagnostic(message, severity: .warning))
    }
    let summary = Summary(forcedTags: tags, poolsTrees: true)
    try await summary.add(inputs)
    try destination.write(Model(summary).source(name: name, access: access))
    return .success
  }
}

extension Summary {
  /// Adds every sample of the inputs, and stops at the first fault.
  @MainActor
  func add(_ inputs: [Input]) async throws {
    for input in inputs {
      try await input.read(
        with: SampleReader(source: input.name, onSample: add, onFault: { throw $0 }))
    }
  }
}
