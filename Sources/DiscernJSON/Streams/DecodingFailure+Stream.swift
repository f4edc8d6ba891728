import Foundation

extension DecodingFailure {
  /// Explains why an element did not decode, with its place in the whole stream.
  init(
    _ error: any Error, in frame: StreamFrame,
    sent credentials: KnownCredentials = KnownCredentials()
  ) {
    self.init(error, inResponse: frame.data, sent: credentials)
    path = frame.placing(path)
    if let event: String = frame.event, event != StreamFrame.defaultEventName {
      reason += ", in the event \(event.quotedForMessage())"
    }
    shift(toLine: frame.line, column: frame.column)
  }

  /// Explains why a stream cannot be divided any further.
  init(_ error: FramingError, sent credentials: KnownCredentials) {
    self.init(
      DecodingCause(error.kind == .tooLarge ? .limit : .syntax, error.message).error(at: []),
      in: Data())
    path = "$[\(error.number - 1)]"
    (line, column, body) = (error.line, error.column, error.body)
    mask(sent: credentials)
  }

  /// Whether skipping the element would swallow a limit. Bad syntax spoils only its own element.
  var endsStream: Bool { kind == .limit || kind == .misuse }
}

extension StreamFrame {
  /// Turns a path in this element into one in the stream, as if that were one array.
  func placing(_ path: String) -> String { "$[\(number - 1)]\(path.dropFirst())" }
}
