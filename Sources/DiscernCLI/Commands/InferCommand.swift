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
    name = invocation[.name].first ?? "Root"
    let usable: String = Model.typeName(from: name)
    guard usable == name else {
      throw UsageError("\(name.quotedArgument) cannot name the type; try '--name \(usable)'")
    }
    let level: String = invocation[.access].first ?? Access.internal.rawValue
    guard let access = Access(rawValue: level) else {
      let hint: String =
        Suggestion.hint(for: level, among: Access.allCases.map(\.rawValue))
        ?? "; use internal, package or public"
      throw UsageError("unknown access level \(level.quotedArgument)\(hint)")
    }
    self.access = access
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
