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
      let text: ByteView = all.uncheckedSlice(at: markLength, count: all.count - markLength)
      if encoding == .utf8 { return try body(text) }
      return try encoding.transcode(text).withUnsafeBufferPointer { try body(ByteView($0)) }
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

  /// Converts whole characters to UTF-8.
  package func transcode(_ bytes: ByteView) throws -> [UInt8] {
    guard self != .utf8 else { return Array(bytes.buffer) }
    let size: Int = unitSize
    let isBigEndian: Bool = self == .utf16BigEndian || self == .utf32BigEndian
    let units: some Sequence<UInt32> = (0..<bytes.count / size).lazy.map { (unit: Int) -> UInt32 in
      (0..<size).reduce(0) {
        $0 << 8 | UInt32(bytes[unit * size + (isBigEndian ? $1 : size - 1 - $1)])
      }
    }
    var output: [UInt8] = []
    output.reserveCapacity(bytes.count / size)
    let failed: Bool =
      size == 2
      ? Swift.transcode(
        units.lazy.map { UInt16(truncatingIfNeeded: $0) }.makeIterator(), from: UTF16.self,
        to: UTF8.self, stoppingOnError: true, into: { output.append($0) })
      : Swift.transcode(
        units.makeIterator(), from: UTF32.self, to: UTF8.self, stoppingOnError: true,
        into: { output.append($0) })
    guard !failed, bytes.count.isMultiple(of: size) else {
      let problem: String = failed ? "is not valid in that encoding" : "is truncated"
      throw DecodingCause(
        failed ? .syntax : .truncation, "the document starts like UTF-\(size * 8), but \(problem)"
      )
      .error(at: [])
    }
    return output
  }
}
