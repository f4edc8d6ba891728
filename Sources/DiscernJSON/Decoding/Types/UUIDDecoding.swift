import Foundation

/// Reads the usual spelling of a `UUID` from its bytes, and leaves all else to its `init(from:)`.
final class UUIDDecoder: _TypeDecoder<UUID> {
  override func decode(_ input: __shared _Input) throws -> UUID {
    try input.usualUUID ?? super.decode(input)
  }

  override func decode(_ input: __shared _Input, into target: UnsafeMutableRawPointer) throws {
    target.initializeMemory(as: UUID.self, to: try decode(input))
  }
}

extension _Input {
  fileprivate var usualUUID: UUID? {
    guard let text: ByteView = finishedASCII, text.count == 36, text[8] == 0x2D, text[13] == 0x2D,
      text[18] == 0x2D, text[23] == 0x2D
    else { return nil }
    func group(_ first: Int, _ second: Int) -> UInt32? {
      bytes(
        inHex: text.uncheckedWord(at: first) & 0xFFFF_FFFF | text.uncheckedWord(at: second) << 32)
    }
    guard let first: UInt32 = group(0, 4), let second: UInt32 = group(9, 14),
      let third: UInt32 = group(19, 24), let last: UInt32 = bytes(inHex: text.uncheckedWord(at: 28))
    else { return nil }
    return UUID(uuid: unsafeBitCast((first, second, third, last), to: uuid_t.self))
  }
}

/// The four bytes that eight hexadecimal digits in ASCII spell, each word from its lowest bits up.
@inline(__always) private func bytes(inHex word: UInt64) -> UInt32? {
  let ones: UInt64 = 0x0101_0101_0101_0101
  /// The top bit of each byte that lies in the range.
  func matches(_ word: UInt64, _ range: ClosedRange<UInt64>) -> UInt64 {
    (word &+ ones &* (0x80 - range.lowerBound)) & ~(word &+ ones &* (0x7F - range.upperBound))
      & (ones &* 0x80)
  }
  let letters: UInt64 = matches(word | ones &* 0x20, 0x61...0x66)
  guard letters | matches(word, 0x30...0x39) == ones &* 0x80 else { return nil }
  let digits: UInt64 = (word & (ones &* 15)) &+ (letters &>> 7) &* 9
  let pairs: UInt64 = (digits &<< 4 | digits &>> 8) & 0x00FF_00FF_00FF_00FF
  let halves: UInt64 = (pairs | pairs &>> 8) & 0x0000_FFFF_0000_FFFF
  return UInt32(truncatingIfNeeded: halves | halves &>> 16)
}
