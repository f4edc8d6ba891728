import Foundation

/// A decoding error that says where it happened and why.
///
/// ```swift
/// do {
///   order = try decoder.decode(Order.self, from: data)
/// } catch {
///   print(DecodingFailure(error, in: data))
/// }
/// ```
public struct DecodingFailure: LocalizedError, CustomStringConvertible, Sendable {
  /// The path of the value in wire spelling, such as `$.rows[1].qty`. For a missing key, it ends
  /// with that key.
  public package(set) var path: String

  /// The line where the value starts, from 1. For a missing key, that of its object.
  public package(set) var line: Int?

  /// The column where the value starts, from 1, in Unicode scalars.
  public package(set) var column: Int?

  /// What is wrong, such as `expected Int, found 2.5`.
  public package(set) var reason: String

  /// The error that the decoder threw. Any other kind of error is wrapped in `dataCorrupted`.
  public private(set) var underlying: DecodingError

  /// The response, or the element of a stream, that did not decode. It is in no description.
  public internal(set) var body: Data?

  /// A short stretch of the document, and a line with a caret under the place.
  package var excerpt: String?

  package private(set) var kind: DecodingCause.Kind

  /// Explains an error that any decoder threw for `data`.
  public init(_ error: any Error, in data: Data) {
    if let failure = error as? DecodingFailure {
      self = failure
      return
    }
    let details = ErrorDetails(error)
    underlying = details.error
    path = JSONPath.spelling(of: details.path)
    reason = details.message()
    kind = details.kind
    defer { maskCredentials { KnownCredentials(inDocument: data) } }
    if details.isPlaceless
      || (kind != .value && details.cause != nil && details.path.isEmpty
        && details.cause?.offset == nil)
    {
      return
    }
    do {
      try TextEncoding.withUTF8(of: data) { try locate(details, in: $0) }
    } catch {
      // The data is not JSON. That is the cause only if the decoder said so without naming it: it
      // may as well have been reading JSON5 or a property list.
      guard details.isFoundationsSyntaxError else { return }
      let diagnosis = DecodingFailure(error, in: data)
      (path, reason, excerpt) = (diagnosis.path, diagnosis.reason, diagnosis.excerpt)
      (line, column, kind) = (diagnosis.line, diagnosis.column, diagnosis.kind)
    }
  }

  /// Explains an error for what a server sent, and keeps that as the body.
  package init(_ error: any Error, inResponse data: Data, sent credentials: KnownCredentials) {
    self.init(error, in: data)
    body = data
    mask(sent: credentials)
  }

  /// Quotes nothing of a body that repeats a credential of its request, since a quote may be a part of it.
  mutating func mask(sent credentials: KnownCredentials) {
    guard let body, credentials.occur(in: body) else { return }
    let details = ErrorDetails(underlying)
    reason = credentials.masking(details.safeMessage)
    (underlying, excerpt) = (details.error(saying: reason, because: nil), nil)
  }

  /// Masks the credentials that another decoder's or a model's own message repeats.
  mutating func maskCredentials(_ credentials: () -> KnownCredentials) {
    let details = ErrorDetails(underlying)
    guard let masked: DecodingError = details.masked(by: credentials) else { return }
    if reason == details.message() { reason = ErrorDetails(masked).message() }
    underlying = masked
  }

  /// A failure whose place in the document is known, with the value that was `found` there.
  init(_ details: ErrorDetails, at path: [any CodingKey], found: String?) {
    (underlying, kind) = (details.error, details.kind)
    self.path = JSONPath.spelling(of: path)
    reason = details.message(found: found)
  }

  private mutating func locate(_ details: ErrorDetails, in text: ByteView) throws {
    if let offset: Int = details.cause?.offset {
      return place(
        at: offset, in: text,
        fault: details.kind == .value || details.kind == .truncation ? .max : offset)
    }
    let limits = JSONLimits(maxDepth: .max, maxBytes: .max)
    do {
      locate(details, in: try JSONDocument(text, limits: limits))
    } catch  where ErrorDetails(error).kind == .truncation && !details.isFoundationsSyntaxError {
      // The error is one of a snapshot.
      var start = GrowingDocument(limits: limits)
      try start.append(text)
      try start.withSnapshot { if let document = $0 { locate(details, in: document) } }
    }
  }

  private mutating func locate(_ details: ErrorDetails, in document: JSONDocument) {
    defer { withExtendedLifetime(document) {} }
    if details.isFoundationsSyntaxError {
      reason =
        "a number or string does not fit its type; JSONDecoder does not say which, DiscernDecoder does"
      return
    }
    let locator = PathLocator(details.path, from: document.root)
    path = JSONPath.spelling(of: locator.path)
    if locator.isComplete { reason = details.message(found: locator.node.phrase) }
    place(at: locator.node.offset, in: document.tape.bytes)
  }

  private mutating func place(at offset: Int, in text: ByteView, fault: Int = .max) {
    place(
      at: TextLocation(offset: offset, in: text), in: text,
      masking: CredentialFinder.ranges(in: text, upTo: offset + TextLocation.window, fault: fault))
  }

  mutating func place(at location: TextLocation, in text: ByteView, masking hidden: [Range<Int>]) {
    (line, column) = (location.line, location.column)
    excerpt = location.excerpt(of: text, masking: hidden)
  }

  /// Moves the place from a part of a text to the whole, in which the part starts at `line` and `column`.
  package mutating func shift(toLine firstLine: Int, column firstColumn: Int = 1) {
    column = column.map { line == 1 ? $0 + firstColumn - 1 : $0 }
    line = (line ?? 1) + firstLine - 1
  }

  /// One line, such as `$.rows[1].qty: expected Int, found 2.5 (line 3, column 12)`.
  public var errorDescription: String? { summary }

  /// The line of `errorDescription`, then a short excerpt with a caret under the place.
  public var description: String { excerpt.map { "\(summary)\n\($0)" } ?? summary }

  private var summary: String {
    guard let line else { return "\(path): \(reason)" }
    return "\(path): \(reason) (line \(line)\(column.map { ", column \($0)" } ?? ""))"
  }
}

extension DecodingFailure: CustomReflectable {
  /// The place and the reason, without the body.
  public var customMirror: Mirror {
    Mirror(
      self,
      children: ["path": path, "line": line as Any, "column": column as Any, "reason": reason],
      displayStyle: .struct)
  }
}
