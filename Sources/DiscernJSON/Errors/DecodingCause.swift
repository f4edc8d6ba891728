import Foundation

/// An underlying error that says how the `DecodingError` around it may be treated.
package protocol ExplainedCause: Error {
  /// Whether the error must end the decoding, so that no tolerance swallows it.
  var isFatal: Bool { get }
  /// The problem without any value of the document, or nil if the error's own text has none.
  var safeMessage: String? { get }
}

/// What Discern knows about a `DecodingError` that it throws.
package struct DecodingCause: ExplainedCause, CustomStringConvertible {
  static let loneSurrogate: String =
    "the string has a \\u escape for half of a surrogate pair, which is no character"

  package let message: String
  package var safeMessage: String?
  package var isFatal: Bool = false
  /// Where the fault is in the UTF-8 text, when no path leads there.
  var offset: Int?
  /// How a missing key would be spelled in the document, when a key strategy renames it.
  var missingWireName: String?

  package var description: String { message }

  /// A problem with one value. Unless `safeMessage` is given, `message` quotes no value but a tag.
  package init(_ message: String, safeMessage: String? = nil, offset: Int? = nil) {
    self.message = message
    self.safeMessage = safeMessage
    self.offset = offset
  }

  /// A problem that ends the decoding: bad syntax, a limit, or a mistake in the program.
  package init(limit message: String, offset: Int? = nil) {
    self.init(message, offset: offset)
    isFatal = true
  }

  init(expected: String, found kind: JSONKind?, shownAs phrase: String? = nil, note: String = "") {
    let found: String = kind?.phrase ?? "another kind of value"
    self.init(
      "expected \(expected), found \(phrase ?? found)\(note)",
      safeMessage: "expected \(expected), found \(found)\(note)")
  }

  package func context(at path: [any CodingKey]) -> DecodingError.Context {
    DecodingError.Context(codingPath: path, debugDescription: message, underlyingError: self)
  }

  package func error(at path: [any CodingKey]) -> DecodingError {
    .dataCorrupted(context(at: path))
  }
}

/// Any error that decoding threw, taken apart.
package struct ErrorDetails {
  package let error: DecodingError
  private let context: DecodingError.Context
  private let explained: (any ExplainedCause)?
  /// Whether the error said nothing of where it happened.
  let isPlaceless: Bool

  /// Takes `error` apart. One that is no `DecodingError` is placed at `path`.
  package init(_ error: any Error, at path: @autoclosure () -> [any CodingKey] = []) {
    let known: DecodingError? = error as? DecodingError
    isPlaceless = known == nil
    let text: String =
      isPlaceless ? (error as? any LocalizedError)?.errorDescription ?? "\(error)" : ""
    self.error =
      known
      ?? .dataCorrupted(.init(codingPath: path(), debugDescription: text, underlyingError: error))
    switch self.error {
    case .typeMismatch(_, let context), .valueNotFound(_, let context),
      .keyNotFound(_, let context), .dataCorrupted(let context):
      self.context = context
    @unknown default:
      context = .init(codingPath: path(), debugDescription: "\(error)")
    }
    explained = context.underlyingError as? any ExplainedCause
  }

  var cause: DecodingCause? { explained as? DecodingCause }

  var underlyingError: (any Error)? { context.underlyingError }

  /// Whether no tolerance may swallow the error.
  package var isFatal: Bool {
    if let explained { return explained.isFatal }
    guard isPlaceless, let underlying: any Error = context.underlyingError else { return false }
    return underlying is CancellationError || FoundationFault(underlying) == .syntax
  }

  /// The path of the value, or of the key that is missing.
  package var path: [any CodingKey] {
    guard case .keyNotFound(let key, _) = error else { return context.codingPath }
    return context.codingPath + [cause?.missingWireName.map { PathKey($0) } ?? key]
  }

  /// The rest of the path below an enclosing value, such as `.price`, or nil if it ends there.
  package func place(below outer: [any CodingKey]) -> Substring? {
    let inner: [any CodingKey] = Array(path.dropFirst(outer.count))
    return inner.isEmpty ? nil : JSONPath.spelling(of: inner).dropFirst()
  }

  /// The problem in words. `found` is the value at the error's path, if it is known.
  package func message(found: String? = nil) -> String {
    if explained != nil { return cause?.message ?? context.debugDescription }
    if let expected: String = expectedType {
      guard let found else { return safeMessage }
      return "expected \(expected), found \(found)"
    }
    if case .keyNotFound = error { return safeMessage }
    return context.debugDescription.shortenedForMessage(limit: 500)
  }

  /// The problem in words that quote no value of the document, other than a tag.
  package var safeMessage: String {
    if let explained {
      return explained.safeMessage ?? cause?.message ?? context.debugDescription
    }
    switch error {
    case .typeMismatch: return "expected \(expectedType ?? "another type")"
    case .valueNotFound: return "expected \(expectedType ?? "a value"), found null"
    case .keyNotFound: return DecodingCause.missingKey
    default:
      guard isPlaceless, let thrown: any Error = underlyingError else {
        return "the value is not valid"
      }
      if FoundationFault(thrown) == .number { return FoundationFault.numberMessage }
      return "the value was refused with \(type(of: thrown))"
    }
  }

  private var expectedType: String? {
    switch error {
    case .typeMismatch(let type, _), .valueNotFound(let type, _): DecodingCause.name(of: type)
    default: nil
    }
  }
}

extension DecodingCause {
  static let missingKey: String = "the key is missing"

  static func name(of type: Any.Type) -> String {
    if type == [String: Any].self { return JSONKind.object.phrase }
    return type == [Any].self ? JSONKind.array.phrase : "\(type)"
  }
}

/// The internal errors that Foundation's decoder lets through `init(from:)`, told by their names.
enum FoundationFault {
  case number, syntax

  static let numberMessage: String = "a number does not fit the type that the model has for it"

  init?(_ error: any Error) {
    let name = String(reflecting: type(of: error))
    guard name.hasPrefix("Foundation"), name.hasSuffix(".JSONError") else { return nil }
    self = "\(error)".hasPrefix("numberIsNotRepresentable") ? .number : .syntax
  }
}
