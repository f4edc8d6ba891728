/// Cuts documents that follow one another: on a line each, with nothing between them, indented, or
/// as the records of RFC 7464.
///
/// An object ends with its last brace, and any other value with its line, or where one array directly
/// follows another. A value that is still open
/// there goes on only if the next line looks like its rest, so that a line which was cut short spoils
/// no other.
struct DocumentSplitter {
  private enum State {
    case between
    case insideBrackets
    /// At a line break inside brackets, with the offset up to which only line breaks follow.
    case atLineBreak(until: Int)
    case afterArray
    /// On the last line, with the offset up to which it has no end.
    case onLastLine(until: Int)
  }

  /// The place of the first byte of the window.
  private(set) var line: Int = 1
  private var column: Int = 1
  private var followsReturn: Bool = false
  private var state: State = .between
  private var scanner: ValueEndScanner = ValueEndScanner()
  /// Whether a line of this document has begun with a key, which shows that it has no indentation.
  private var isUnindented: Bool = false
  /// Whether any document was still open at a line break. Trying to scan the next in one step would be in vain.
  private var hasSpannedLines: Bool = false

  @inline(__always)
  mutating func next(in window: inout ByteWindow, limit: Int, scanLimits: JSONLimits?)
    throws(FramingError) -> StreamFrame?
  {
    if case .between = state { begin(in: &window) }
    let isFinal: Bool = window.isFinal
    guard window.count > 0 else { return nil }
    var document: JSONDocument?
    let length: Int? = window.withBytes { bytes in
      if let scanLimits, !hasSpannedLines, bytes[0] == UInt8(ascii: "{") {
        document = scanner.scanWhole(bytes, within: scanLimits)
      }
      return document == nil ? end(in: bytes, isFinal: isFinal) : scanner.length
    }
    guard length ?? seenLength <= limit else {
      throw .tooLarge(limit: limit, line: line, column: column)
    }
    guard let length else { return nil }
    let frame = StreamFrame(
      bytes: window.take(length), document: document, line: line, column: column)
    line += scanner.lineBreaks
    column = (scanner.lineBreaks == 0 ? column : 1) + scanner.scalarsOnLastLine
    state = .between
    return frame
  }

  private var seenLength: Int {
    if case .onLastLine(let until) = state { until } else { scanner.length }
  }

  @inline(__always) private mutating func begin(in window: inout ByteWindow) {
    while window.count > 0 {
      let byte: UInt8 = window[0]
      guard byte.isStreamSpace || byte.endsRecord else {
        scanner = ValueEndScanner()
        scanner.stopsAtEveryLine = true
        state = byte | 0x20 == UInt8(ascii: "{") ? .insideBrackets : .onLastLine(until: 0)
        (followsReturn, isUnindented) = (false, false)
        return
      }
      window.skip(1)
      if byte == 0x0D || (byte == 0x0A && !followsReturn) { line += 1 }
      column = byte.isLineBreak ? 1 : column + 1
      followsReturn = byte == 0x0D
    }
  }

  /// The length of the document at the start of `bytes`, if that is known yet.
  @inline(__always) private mutating func end(in bytes: UnsafeRawBufferPointer, isFinal: Bool)
    -> Int?
  {
    while true {
      switch state {
      case .between: return nil
      case .insideBrackets:
        switch scanner.scan(bytes) {
        case .needsMore: return isFinal ? bytes.count : nil
        case .complete where bytes[0] == UInt8(ascii: "{"): return scanner.length
        case .complete: state = .afterArray
        case .lineBreak where scanner.isInString: return scanner.length
        case .lineBreak: (state, hasSpannedLines) = (.atLineBreak(until: scanner.length), true)
        }
      case .atLineBreak(let until):
        guard let next: Int = bytes[until...].firstIndex(where: { !$0.isLineBreak }) else {
          state = .atLineBreak(until: bytes.count)
          // Blank lines without end must not be kept.
          return isFinal || bytes.count - scanner.length > Self.mostBlankBytes
            ? scanner.length : nil
        }
        let isRest: Bool =
          #" \#t}]""#.utf8.contains(bytes[next])
          || (isUnindented && "[,".utf8.contains(bytes[scanner.length - 1]))
        // With no line break to pass, a record separator has stopped the scanner, and ends the document.
        guard (1...Self.mostBlankBytes).contains(next - scanner.length), isRest else {
          return scanner.length
        }
        if bytes[next] == UInt8(ascii: "\"") { isUnindented = true }
        let lines: Int = (scanner.length..<next).count {
          bytes[$0] == 0x0A || bytes[$0 + 1] != 0x0A
        }
        scanner.skip(next - scanner.length, endingLines: lines)
        state = .insideBrackets
      case .afterArray:
        guard scanner.length < bytes.count else { return isFinal ? scanner.length : nil }
        if bytes[scanner.length] == UInt8(ascii: "[") { return scanner.length }
        state = .onLastLine(until: scanner.length)
      case .onLastLine(let until):
        if let end: Int = bytes[until...].firstIndex(where: \.endsRecord) { return end }
        state = .onLastLine(until: bytes.count)
        return isFinal ? bytes.count : nil
      }
    }
  }

  private static var mostBlankBytes: Int { 1024 }
}
