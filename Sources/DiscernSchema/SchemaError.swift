/// Why a type has no schema in a dialect.
///
///     do {
///       _ = try decoder.schema(for: Scores.self, dialect: .openAI)
///     } catch let error as SchemaError {
///       print(error.path, error.reason)
///     }
public struct SchemaError: LocalizedError, CustomStringConvertible, Hashable, Sendable {
  /// The property in wire spelling, such as `$.steps[*].tools`.
  public let path: String

  /// What stands in the way, and what would help.
  public let reason: String

  /// The path and the reason, in one line.
  public var description: String { "\(path): \(reason)" }

  /// The same as `description`.
  public var errorDescription: String? { description }
}

/// Why a type has no schema, before it is known where the type is used.
package struct Refusal: Error {
  let reason: String
  /// The way from the type to the cause, such as `.steps[*]`.
  var steps: String = ""
  /// Whether the cause is that a type was needed while it was being worked out.
  var isCircular: Bool = false

  package init(_ reason: String, isCircular: Bool = false) {
    self.reason = reason
    self.isCircular = isCircular
  }

  static var stackExhausted: Refusal {
    Refusal("the type is nested too deeply for this thread's stack")
  }

  func behind(_ step: String) -> Refusal {
    var outer: Refusal = self
    outer.steps = step + steps
    return outer
  }

  package func at(_ path: String) -> SchemaError { SchemaError(path: path + steps, reason: reason) }
}
