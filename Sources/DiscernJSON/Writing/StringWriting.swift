extension ByteBuffer {
  /// The top bit of the first byte that needs an escape, and of none before it.
  @inline(__always) private static func escapes(in word: UInt64, slash: UInt64) -> UInt64 {
    let ones: UInt64 = 0x0101_0101_0101_0101
    let quotes: UInt64 = (word ^ 0x2222_2222_2222_2222) &- ones
    let backslashes: UInt64 = (word ^ 0x5C5C_5C5C_5C5C_5C5C) &- ones
    let controls: UInt64 = word &- 0x2020_2020_2020_2020
    return (quotes | backslashes | controls | ((word ^ slash) &- ones)) & ~word
      & 0x8080_8080_8080_8080
  }

  /// Appends UTF-8 in quotes, and leaves room for one more byte.
  @inline(__always) mutating func appendQuoted(_ text: ByteView, escapingSlashes: Bool) throws(Full)
  {
    // Looking for a second quote instead of a slash costs no branch.
    let slash: UInt64 = escapingSlashes ? 0x2F2F_2F2F_2F2F_2F2F : 0x2222_2222_2222_2222
    try reserve(text.count &+ 16)
    uncheckedAppend(0x22)
    var index: Int = 0
    while index < text.count {
      let rest: Int = text.count &- index
      let word: UInt64 = rest >= 8 ? text.uncheckedWord(at: index) : text.lastBytes(rest)
      uncheckedStore(word, at: count)
      var stops: UInt64 = ByteBuffer.escapes(in: word, slash: slash)
      // The zeros that pad a last word would count as control characters.
      if rest < 8 { stops &= (1 &<< UInt64(truncatingIfNeeded: rest &* 8)) &- 1 }
      if _fastPath(stops == 0) {
        count &+= rest < 8 ? rest : 8
        index &+= 8
      } else {
        let plain: Int = stops.trailingZeroBitCount &>> 3
        count &+= plain
        try appendEscape(of: text.base[index &+ plain], before: rest &- plain)
        index &+= plain &+ 1
      }
    }
    uncheckedAppend(0x22)
  }

  @inline(__always) private mutating func appendEscape(of byte: UInt8, before rest: Int)
    throws(Full)
  {
    try reserve(rest &+ 24)
    uncheckedAppend(0x5C)
    switch byte {
    case 0x22, 0x2F, 0x5C: uncheckedAppend(byte)
    case 0x08: uncheckedAppend(UInt8(ascii: "b"))
    case 0x09: uncheckedAppend(UInt8(ascii: "t"))
    case 0x0A: uncheckedAppend(UInt8(ascii: "n"))
    case 0x0C: uncheckedAppend(UInt8(ascii: "f"))
    case 0x0D: uncheckedAppend(UInt8(ascii: "r"))
    default:
      uncheckedStore(0x30_30_75, at: count)  // u00
      count &+= 3
      uncheckedAppend(0x30 &+ byte &>> 4)
      uncheckedAppend(byte & 15 &+ (byte & 15 < 10 ? 0x30 : 0x57))
    }
  }
}
