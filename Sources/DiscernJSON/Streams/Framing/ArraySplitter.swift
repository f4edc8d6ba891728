import Foundation

/// Cuts the elements out of one top-level array, and checks the punctuation between them.
struct ArraySplitter {
  private enum State {
    case beforeArray, beforeElement, insideElement, afterElement, afterArray
  }

  /// The place of the first byte of the window.
  private(set) var line: Int = 1
  private var column: Int = 1
  private var state: State = .beforeArray
  private var scanner: ValueEndScanner = ValueEndScanner()

  @inline(__always)
  mutating func next(in window: inout ByteWindow, limit: Int, scanLimits: JSONLimits?)
    throws(FramingError) -> StreamFrame?
  {
    while state != .insideElement, window.count > 0 {
      let byte: UInt8 = window[0]
      if !byte.isStreamSpace { state = try state(after: byte) }
      guard state != .insideElement else { break }
      window.skip(1)
      (line, column) = byte == 0x0A ? (line + 1, 1) : (line, column + 1)
    }
    if state == .insideElement,
      let frame: StreamFrame = try element(in: &window, limit: limit, scanLimits: scanLimits)
    {
      return frame
    }
    guard window.isFinal, state != .afterArray else { return nil }
    throw state == .beforeArray
      ? fault("expected an array, but there is no content")
      : fault("the array is cut off before its closing bracket", kind: .truncated)
  }

  @inline(__always) private mutating func element(
    in window: inout ByteWindow, limit: Int, scanLimits: JSONLimits?
  ) throws(FramingError) -> StreamFrame? {
    var document: JSONDocument?
    let outcome: ValueEndScanner.Outcome = window.withBytes { bytes in
      if let scanLimits { document = scanner.scanWhole(bytes, within: scanLimits) }
      return document == nil ? scanner.scan(bytes) : .complete
    }
    guard scanner.length <= limit else { throw .tooLarge(limit: limit, line: line, column: column) }
    guard outcome != .needsMore else { return nil }
    let frame = StreamFrame(
      bytes: window.take(scanner.length), document: document, line: line, column: column)
    line += scanner.lineBreaks
    column = (scanner.lineBreaks == 0 ? column : 1) + scanner.scalarsOnLastLine
    guard outcome == .complete else { throw fault("a string is not closed before the line ends") }
    scanner = ValueEndScanner()
    state = .afterElement
    return frame
  }

  @inline(__always) private func state(after byte: UInt8) throws(FramingError) -> State {
    switch (state, Unicode.Scalar(byte)) {
    case (.beforeArray, "["), (.afterElement, ","):
      return .beforeElement
    case (.beforeElement, "]"), (.afterElement, "]"):
      return .afterArray
    case (.beforeArray, "<"):
      throw fault("expected JSON, got HTML")
    case (.beforeArray, _):
      throw fault("expected an array; for one value on each line, use the format .jsonLines")
    case (.beforeElement, ","), (.beforeElement, "}"):
      throw fault("expected an element, found '\(Unicode.Scalar(byte))'")
    case (.beforeElement, _), (.insideElement, _):
      return .insideElement
    case (.afterElement, _):
      throw fault("expected ',' or ']' after an element")
    case (.afterArray, _):
      throw fault("text follows the array; for one array on each line, use the format .jsonLines")
    }
  }

  @inline(never)
  private func fault(_ message: String, kind: FramingError.Kind = .malformed) -> FramingError {
    FramingError(kind: kind, message: message, line: line, column: column)
  }
}
