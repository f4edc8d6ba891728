import Foundation

/// An underlying error that says how the `DecodingError` around it may be treated.
package protocol ExplainedCause: Error {
  var kind: DecodingCause.Kind { get }
  /// The problem without any value of the document, or nil if the error's own text has none.
  var safeMessage: String? { get }
}

/// What Discern knows about a `DecodingError` that it throws.
package struct DecodingCause: ExplainedCause, CustomStringConvertible {
  /// What went wrong. Only a bad value may be tolerated: every other kind ends the decoding.
  package enum Kind: Sendable {
    case value
    /// The text is not JSON: it is malformed, it is cut off, or another document follows it.
    case syntax, truncation, secondDocument
    case limit
    /// A mistake in the program.
    case misuse
  }

  static let loneSurrogate: String =
    "the string has a \\u escape for half of a surrogate pair, which is no character"

  package private(set) var message: String
  package var safeMessage: String?
  package var kind: Kind = .value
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
  package init(_ kind: Kind, _ message: String, offset: Int? = nil) {
    self.init(message, offset: offset)
    self.kind = kind
  }

  init(expected: String, found kind: JSONKind?, shownAs phrase: String? = nil, note: String = "") {
    let found: String = kind?.phrase ?? "another kind of value"
    self.init(
      "expected \(expected), found \(phrase ?? found)\(note)",
      safeMessage: "expected \(expected), found \(found)\(note)")
  }

  package func context(at path: [any CodingKey]) -> DecodingError.Context {
    var cause: DecodingCause = self
    if let safeMessage, path.leadsToCredential { cause.message = safeMessage }
    return .init(codingPath: path, debugDescription: cause.message, underlyingError: cause)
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

  package var kind: DecodingCause.Kind {
    if let explained { return explained.kind }
    guard isPlaceless, let underlyingError else { return .value }
    if underlyingError is CancellationError { return .limit }
    return FoundationFault(underlyingError) == .syntax ? .syntax : .value
  }

  /// Whether this is the error that `JSONDecoder` throws for all that it cannot read. It has neither
  /// a type nor a cause of its own, so it is compared with one that `JSONDecoder` is made to throw.
  var isFoundationsSyntaxError: Bool {
    guard case .dataCorrupted = error, explained == nil, !isPlaceless else { return false }
    return context.codingPath.isEmpty && context.debugDescription == FoundationFault.syntaxMessage
  }

  /// The path of the value, or of the key that is missing.
  package var path: [any CodingKey] {
    guard case .keyNotFound(let key, _) = error else { return context.codingPath }
    return context.codingPath + [cause?.missingWireName.map { PathKey($0) } ?? key]
  }

  /// The problem in words. `found` is the value at the error's path, if it is known.
  package func message(found: String? = nil) -> String {
    if explained != nil { return cause?.message ?? context.debugDescription }
    if let expected: String = expectedType {
      guard let found, !path.leadsToCredential else { return safeMessage }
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

  /// The error without the credentials of its document, if a message that is not Discern's repeats
  /// one, as that of an enum with raw values does. Otherwise nil.
  func masked(by credentials: () -> KnownCredentials) -> DecodingError? {
    guard explained == nil else { return nil }
    if case .keyNotFound = error { return nil }
    let known: KnownCredentials = credentials()
    let message: String = known.masking(context.debugDescription)
    let inner: String = underlyingError.map { "\($0) \(String(reflecting: $0))" } ?? ""
    let keepsInner: Bool = known.masking(inner) == inner
    guard message != context.debugDescription || !keepsInner else { return nil }
    return error(saying: message, because: keepsInner ? underlyingError : nil)
  }

  /// The same kind of error at the same place, with another message.
  func error(saying message: String, because inner: (any Error)?) -> DecodingError {
    let masked = DecodingError.Context(
      codingPath: context.codingPath, debugDescription: message, underlyingError: inner)
    return switch error {
    case .keyNotFound(let key, _): .keyNotFound(key, masked)
    case .typeMismatch(let type, _): .typeMismatch(type, masked)
    case .valueNotFound(let type, _): .valueNotFound(type, masked)
    default: .dataCorrupted(masked)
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

/// The internal errors that Foundation's decoder lets through `init(from:)`. Their type is not
/// public, so they are told by its name and that of the case.
enum FoundationFault {
  case number, syntax

  static let numberMessage: String = "a number does not fit the type that the model has for it"

  fileprivate static let syntaxMessage: String? = {
    guard
      case .failure(DecodingError.dataCorrupted(let context)) = Result(catching: {
        try JSONDecoder().decode([Int].self, from: Data("[".utf8))
      })
    else { return nil }
    return context.debugDescription
  }()

  init?(_ error: any Error) {
    let name = String(reflecting: type(of: error))
    guard name.hasPrefix("Foundation"), name.hasSuffix(".JSONError") else { return nil }
    let caseName: String? = Mirror(reflecting: error).children.first?.label
    self = caseName?.hasPrefix("numberIsNotRepresentable") == true ? .number : .syntax
  }
}
