import Foundation

/// The Unicode encodings that a document may come in.
package enum TextEncoding: Sendable {
  case utf8, utf16BigEndian, utf16LittleEndian, utf32BigEndian, utf32LittleEndian

  /// Tells the encoding from a byte order mark, or else from where the first character, which is
  /// ASCII in any JSON, has its zero bytes. It looks at four bytes at most.
  package static func detect(_ bytes: ByteView) -> (encoding: TextEncoding, markLength: Int) {
    guard bytes.count >= 2 else { return (.utf8, 0) }
    if bytes[0] &- 1 < 0x7F && bytes[1] != 0 { return (.utf8, 0) }
    let isLong: Bool = bytes.count >= 4
    switch (bytes[0], bytes[1], bytes[2], bytes[3]) {
    case (0xEF, 0xBB, 0xBF, _): return (.utf8, 3)
    case (0, 0, 0xFE, 0xFF): return (.utf32BigEndian, 4)
    // The second is no real mark, but the one that Foundation takes for this encoding.
    case (0xFF, 0xFE, 0, 0) where isLong, (0xFE, 0xFF, 0, 0) where isLong:
      return (.utf32LittleEndian, 4)
    case (0xFE, 0xFF, _, _): return (.utf16BigEndian, 2)
    case (0xFF, 0xFE, _, _): return (.utf16LittleEndian, 2)
    case (0, 0, 0, 1...): return (.utf32BigEndian, 0)
    case (1..., 0, 0, 0) where isLong: return (.utf32LittleEndian, 0)
    case (0, 1..., _, _): return (.utf16BigEndian, 0)
    case (1..., 0, _, _): return (.utf16LittleEndian, 0)
    default: return (.utf8, 0)
    }
  }

  /// Lends `data` to `body` as UTF-8 without a byte order mark.
  package static func withUTF8<Result>(
    of data: Data, _ body: (ByteView) throws -> Result
  ) throws -> Result {
    try data.withUnsafeBytes { (buffer: UnsafeRawBufferPointer) in
      let all = ByteView(buffer)
      let (encoding, markLength): (TextEncoding, Int) = detect(all)
      guard encoding == .utf8 else {
        return try StreamTranscoder.utf8(ofDocument: data).withUnsafeBytes {
          try body(ByteView($0))
        }
      }
      return try body(all.uncheckedSlice(at: markLength, count: all.count - markLength))
    }
  }

  /// The bytes in one code unit.
  package var unitSize: Int {
    switch self {
    case .utf8: 1
    case .utf16BigEndian, .utf16LittleEndian: 2
    case .utf32BigEndian, .utf32LittleEndian: 4
    }
  }
}
