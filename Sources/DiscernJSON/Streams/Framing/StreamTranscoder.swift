import Foundation

/// Turns chunks of UTF-8, UTF-16 or UTF-32 into UTF-8 without a byte order mark.
package struct StreamTranscoder: Sendable {
  /// Why the text cannot be read past the bytes returned so far.
  package private(set) var fault: String?
  private var encoding: TextEncoding?
  /// The opening bytes until they show the encoding, then the bytes of an unfinished character.
  private var held: [UInt8] = []

  package init() {}

  /// Converts a whole document.
  @inline(never) static func utf8(ofDocument data: Data) throws -> Data {
    var transcoder = StreamTranscoder()
    let text: Data = transcoder.utf8(from: data, isLast: false)
    let kind: DecodingCause.Kind = transcoder.fault == nil ? .truncation : .syntax
    let rest: Data = transcoder.utf8(from: Data(), isLast: true)
    if let fault: String = transcoder.fault { throw DecodingCause(kind, fault).error(at: []) }
    return text + rest
  }

  package mutating func utf8(from chunk: Data, isLast: Bool) -> Data {
    if encoding == .utf8 { return chunk }
    guard fault == nil else { return Data() }
    held.append(contentsOf: chunk)
    if encoding == nil { detectEncoding(isLast: isLast) }
    guard let encoding else { return Data() }
    guard encoding != .utf8 else {
      defer { held = [] }
      return Data(held)
    }
    let text: Data = transcodeHeld(from: encoding)
    if isLast, fault == nil, !held.isEmpty {
      fault = "the UTF-\(encoding.unitSize * 8) text is truncated: its last character is cut off"
    }
    return text
  }

  /// Decides as early as it can, so that a first element of two bytes is not held back.
  private mutating func detectEncoding(isLast: Bool) {
    let isPlain: Bool = held.count >= 2 && (1..<0x80).contains(held[0]) && held[1] != 0
    guard isPlain || isLast || held.count >= 4 else { return }
    let found: (encoding: TextEncoding, markLength: Int) = held.withUnsafeBytes {
      TextEncoding.detect(ByteView($0))
    }
    encoding = found.encoding
    held.removeFirst(found.markLength)
  }

  /// Converts the whole characters up to the first that is not valid, whose elements still count.
  private mutating func transcodeHeld(from encoding: TextEncoding) -> Data {
    var output: [UInt8] = []
    output.reserveCapacity(held.count / encoding.unitSize)
    var offset = 0
    while var value: UInt32 = unit(at: offset, encoding) {
      var size: Int = encoding.unitSize
      if size == 2, (0xD800..<0xDC00).contains(value) {
        guard let trail: UInt32 = unit(at: offset + 2, encoding) else { break }
        if (0xDC00..<0xE000).contains(trail) {
          value = 0x10000 + ((value - 0xD800) << 10) + (trail - 0xDC00)
          size = 4
        }
      }
      guard let scalar = Unicode.Scalar(value) else {
        fault = "the text is not valid UTF-\(encoding.unitSize * 8)"
        break
      }
      UTF8.encode(scalar) { output.append($0) }
      offset += size
    }
    held.removeFirst(offset)
    return Data(output)
  }

  private func unit(at offset: Int, _ encoding: TextEncoding) -> UInt32? {
    let size: Int = encoding.unitSize
    guard offset + size <= held.count else { return nil }
    let isBigEndian: Bool = encoding == .utf16BigEndian || encoding == .utf32BigEndian
    return (0..<size).reduce(0) {
      $0 << 8 | UInt32(held[offset + (isBigEndian ? $1 : size - 1 - $1)])
    }
  }
}
