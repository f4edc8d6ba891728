import Foundation

/// The start of a document, with its tape so far. It is scanned as it grows.
struct GrowingDocument: Sendable {
  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

  private(set) var bytes: [UInt8] = []
  /// Why nothing more is taken.
  private(set) var failure: (any Error)?
  private let limits: JSONLimits
  /// The length of the byte order mark, once that is known.
  private var markLength: Int?
  /// The tape, and room behind it.
  private var words: [UInt64] = Array(repeating: 0, count: 64)
  private var checkpoint: TapeScanner.Checkpoint = TapeScanner.Checkpoint()

  init(limits: JSONLimits) { self.limits = limits }

  mutating func append(_ piece: ByteView) throws {
    if let failure { throw failure }
    do {
      try JSONDocument.checkSize(bytes.count + piece.count, limits: limits)
      bytes.append(contentsOf: piece.buffer)
      try scan()
    } catch {
      failure = error
      throw error
    }
  }

  private mutating func scan() throws {
    if markLength == nil {
      guard bytes.count >= 3 || !Self.byteOrderMark.starts(with: bytes) else { return }
      markLength = bytes.starts(with: Self.byteOrderMark) ? 3 : 0
    }
    while true {
      let pause: TapeScanner.Pause = bytes.withUnsafeBufferPointer { all in
        words.withUnsafeMutableBufferPointer { [markLength, limits] words in
          let text = ByteView(UnsafeBufferPointer(rebasing: all[(markLength ?? 0)...]))
          return TapeScanner.resume(
            &checkpoint, in: text, words: words, maxDepth: limits.maxDepth)
        }
      }
      switch pause {
      case .needsText: return
      case .needsRoom: words += repeatElement(0, count: words.count)
      case .fault: return try explainFault()
      }
    }
  }

  /// Throws the error that decoding the text would.
  private func explainFault() throws {
    let encoding: TextEncoding = bytes.withUnsafeBytes {
      TextEncoding.detect(ByteView($0)).encoding
    }
    guard encoding == .utf8 else {
      let message = "the text starts like UTF-\(encoding.unitSize * 8); convert it to UTF-8"
      throw DecodingCause(.syntax, message).error(at: [])
    }
    try withText { _ = try JSONDocument($0, limits: limits) }
  }

  /// Lends `body` a whole document of what has come, or nil if no value has begun.
  func withSnapshot<Result>(_ body: (JSONDocument?) throws -> Result) throws -> Result {
    try withText { try body(TapeScanner.snapshot(at: checkpoint, in: $0, words: words)) }
  }

  private func withText<Result>(_ body: (ByteView) throws -> Result) rethrows -> Result {
    try bytes[(markLength ?? 0)...].withUnsafeBufferPointer { try body(ByteView($0)) }
  }
}
