#if os(Linux)
  import Foundation

  /// Collects the status and the headers from libcurl's header lines.
  ///
  /// Those lines also hold interim responses (1xx) and trailers, which are passed over.
  struct ResponseHeadParser {
    enum Outcome { case needsMore, complete, tooLarge }

    /// Below libcurl's own limit of 300 KiB, past which it reports only a failed connection.
    static let maxBytes: Int = 256 << 10

    private(set) var status: Int = 0
    private(set) var headers: HTTPHeaders = HTTPHeaders()
    private(set) var isComplete: Bool = false
    /// The last field, which a folded line may still continue.
    private var field: [UInt8] = []
    private var size: Int = 0

    mutating func take(_ bytes: UnsafeRawBufferPointer) -> Outcome {
      size += bytes.count
      guard size <= Self.maxBytes else { return .tooLarge }
      guard !isComplete else { return .needsMore }
      let line: ArraySlice<UInt8> = Self.trimmed(Array(bytes)[...])
      if status == 0 {
        let code: ArraySlice<UInt8> = line.drop { $0 != 0x20 }.drop { $0 == 0x20 }.prefix(3)
        status = Int(String(decoding: code, as: UTF8.self)) ?? 0
      } else if bytes.first == 0x20 || bytes.first == 0x09 {
        field += [0x20] + line
      } else {
        storeField()
        field = Array(line)
        guard line.isEmpty else { return .needsMore }
        isComplete = status >= 200 || status == 101
        if !isComplete { (status, headers) = (0, HTTPHeaders()) }
      }
      return isComplete ? .complete : .needsMore
    }

    private mutating func storeField() {
      guard let colon: Int = field.firstIndex(of: UInt8(ascii: ":")) else { return }
      headers.add(Self.text(field[..<colon]), Self.text(field[(colon + 1)...]))
    }

    /// UTF-8 where the bytes are valid as that, and Latin-1 otherwise.
    private static func text(_ padded: ArraySlice<UInt8>) -> String {
      let bytes: ArraySlice<UInt8> = trimmed(padded)
      let text = String(decoding: bytes, as: UTF8.self)
      if text.utf8.elementsEqual(bytes) { return text }
      return String(String.UnicodeScalarView(bytes.map { Unicode.Scalar($0) }))
    }

    private static func trimmed(_ bytes: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
      guard let first: Int = bytes.firstIndex(where: { $0 > 0x20 }),
        let last: Int = bytes.lastIndex(where: { $0 > 0x20 })
      else { return [] }
      return bytes[first...last]
    }
  }
#endif
