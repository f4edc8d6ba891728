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
  public let underlying: DecodingError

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

  /// Explains an error for what a server sent, which may hold a credential.
  package init(_ error: any Error, inResponse data: Data) {
    self.init(error, in: data)
    body = data
    // Without their first letters, these are found in any style of names.
    let words: [String] = ["oken", "ecret", "assword", "redential", "_key", "Key"]
    guard words.contains(where: { data.range(of: Data($0.utf8)) != nil }) else { return }
    excerpt = nil
    if kind == .value, path.split(separator: ".").last.map(String.init)?.namesCredential == true,
      reason != DecodingCause.missingKey
    {
      reason = ErrorDetails(error).safeMessage
    }
  }

  /// A failure whose place in the document is known, with the value that was `found` there.
  init(_ details: ErrorDetails, at path: [any CodingKey], found: String?) {
    (underlying, kind) = (details.error, details.kind)
    self.path = JSONPath.spelling(of: path)
    reason = details.message(found: found)
  }

  private mutating func locate(_ details: ErrorDetails, in text: ByteView) throws {
    if let offset: Int = details.cause?.offset {
      return place(at: TextLocation(offset: offset, in: text))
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
    place(at: TextLocation(offset: locator.node.offset, in: document.tape.bytes))
  }

  mutating func place(at location: TextLocation) {
    (line, column, excerpt) = (location.line, location.column, location.excerpt)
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
