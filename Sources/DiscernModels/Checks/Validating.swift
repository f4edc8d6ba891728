import DiscernJSON

/// A record or a union with rules of its own, such as one property that must come before another.
///
/// ```swift
/// @Record struct Stay: Validating {
///   let arrival: CalendarDay
///   let departure: CalendarDay
///
///   func validate() throws { if departure < arrival { throw StayError.endsBeforeStart } }
/// }
/// ```
///
/// It is called for a `@Record` and a `@Union`. Synthesized `Codable` does not call it.
public protocol Validating {
  /// Called after the value is decoded. What it throws becomes a `DecodingError` at the value's
  /// path, and is that error's `underlyingError`.
  func validate() throws
}

/// Calls `validate()` on the values of a model that has it. For generated code.
public struct _Validator<Model> {
  private let run: ((Model) throws -> Void)?

  var isEmpty: Bool { run == nil }

  /// For a model with no rules.
  public init(_: Model.Type) { run = nil }

  /// For a model with rules.
  public init(_: Model.Type) where Model: Validating { run = { try $0.validate() } }

  /// For a generic model, which may have rules for only some of its arguments.
  public init(generic type: Model.Type) {
    guard type is any Validating.Type else {
      run = nil
      return
    }
    run = { try ($0 as? any Validating)?.validate() }
  }

  func validate(_ model: Model, from input: _Input) throws {
    guard let run, !input.mode.defersChecks else { return }
    do {
      try run(model)
    } catch  where !error.endsDecoding {
      throw input.unlessQuiet {
        DecodingError.dataCorrupted(
          .init(
            codingPath: input.codingPath, debugDescription: ErrorDetails(error).message(),
            underlyingError: error))
      }
    }
  }
}
