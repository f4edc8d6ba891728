import DiscernJSON

/// Turns the bytes of an input into the UTF-8 of its samples.
struct SampleText {
  private let source: String
  private var transcoder: StreamTranscoder = StreamTranscoder()
  private(set) var capture: CaptureFilter = CaptureFilter()
  private var isAtStart: Bool = true

  init(source: String) { self.source = source }

  mutating func utf8(from chunk: Data, isLast: Bool) throws(Diagnostic) -> Data {
    let text: Data = capture.bodies(
      in: transcoder.utf8(from: chunk, isLast: isLast), isLast: isLast)
    if let compression: Compression = isAtStart ? Compression(of: chunk) : nil {
      throw Diagnostic(compression.advice, source: source)
    }
    if let compression: Compression = capture.compression {
      throw Diagnostic(
        "the body is compressed with \(compression); pass --compressed to curl", source: source)
    }
    isAtStart = false
    return text
  }

  /// Why the text cannot be read past the bytes returned so far.
  var fault: String? { transcoder.fault }
}
