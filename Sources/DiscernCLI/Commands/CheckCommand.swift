import DiscernJSON

/// `check`: whether inputs are valid, and where they are not.
@MainActor
struct CheckCommand {
  /// After so many errors, the rest of an input is left unread.
  private static let maxErrors: Int = 20

  private let invocation: Invocation

  init(_ invocation: Invocation) { self.invocation = invocation }

  func run() async throws -> ExitStatus {
    Console.isQuiet = invocation.has(.quiet)
    var isValid = true
    for argument in invocation.inputs {
      do {
        for input in try Input.all(named: [argument], in: invocation) {
          if try await !check(input) { isValid = false }
        }
      } catch let fault as Diagnostic {
        Console.report(fault)
        isValid = false
      }
    }
    return isValid ? .success : .failure
  }

  private func check(_ input: Input) async throws -> Bool {
    var errors = 0
    let reader = SampleReader(source: input.name) { sample, _ in
      try sample.checkStrings()
    } onFault: {
      errors += 1
      guard errors <= Self.maxErrors else {
        throw Diagnostic("stopped after \(Self.maxErrors) errors", source: input.name)
      }
      Console.report($0)
    }
    do {
      try await input.read(with: reader)
    } catch let fault as Diagnostic {
      Console.report(fault)
      return false
    }
    if errors == 0, !Console.isQuiet {
      try Console.output.write("\(input.name): valid \(reader.contents)\n")
    }
    return errors == 0
  }
}

extension JSONNode {
  /// JSON's grammar allows an escape for half of a character, but no `String` can hold one.
  func checkStrings() throws {
    if hasEscapes { _ = try string() }
    for element in elements { try element.checkStrings() }
    for (key, value) in members {
      try key.checkStrings()
      try value.checkStrings()
    }
  }
}
