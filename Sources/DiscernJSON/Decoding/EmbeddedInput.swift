import Foundation

/// Reads the JSON inside a string.
extension _Input {
  /// What is left of the decoder's limits for the JSON inside this string.
  var remainingLimits: JSONLimits { session?.remainingLimits(at: position) ?? JSONLimits() }

  /// Lends `read` the document that this string holds. Paths, issues and limits go on into it.
  ///
  /// An empty text counts as `{}`, which is what providers mean by it in a call with no arguments.
  package func withEmbeddedRoot<Value>(_ read: (_Input) throws -> Value) throws -> Value {
    try checkStack()
    if let placeholder { return try withUnfinishedEmbeddedRoot(orElse: placeholder, read) }
    let string: String = try embeddedText()
    return try (string.utf8.isBlank ? "{}" : string).withByteView { (text: ByteView) in
      let document: JSONDocument
      do {
        document = try JSONDocument(text, limits: remainingLimits)
      } catch {
        throw refusal(of: text, for: ErrorDetails(error))
      }
      return try DecodingSession.run(on: document, embeddedIn: self, read)
    }
  }

  func embeddedText() throws -> String {
    guard node == nil || node?.kind == .string else {
      throw mismatch(String.self, expected: "a string that holds JSON")
    }
    return try String(_from: with(mode.strict))
  }

  /// Bad syntax inside a string is only a bad value of the document around it.
  func refusal(of text: ByteView, for fault: ErrorDetails) -> any Error {
    guard fault.kind != .limit else {
      let limits: JSONLimits = session?.options.settings.limits ?? JSONLimits()
      return fatal(
        .limit,
        "with the JSON inside this string, the document passes the limit of \(limits.maxDepth) "
          + "levels or of \(limits.addressableBytes) bytes")
    }
    return unlessQuiet {
      let place = TextLocation(offset: fault.cause?.offset ?? 0, in: text)
      let problem =
        "the string holds no valid JSON, at its line \(place.line), column \(place.column)"
      return DecodingCause("\(problem): \(fault.message())", safeMessage: problem).error(
        at: codingPath)
    }
  }
}
