extension ByteBuffer {
  /// Appends UTF-8 in quotes, and leaves room for one more byte.
  @_transparent mutating func appendQuoted(_ text: ByteView, escapingSlashes: Bool) throws(Full) {
    // Looking for a second quote instead of a slash costs no branch.
    let extra: Int8 = escapingSlashes ? 0x2F : 0x22
    try reserve(text.count &+ 24)
    uncheckedAppend(0x22)
    var index = 0
    while true {
      let rest: Int = text.count &- index
      let block: ByteBlock =
        rest >= 16 ? ByteBlock(unchecked: text.base + index) : text.lastBlock(rest)
      block.uncheckedStore(at: base + count)
      // The zeros that pad a last block end the run, as control characters do.
      let plain: Int = block.unescapedCount(escaping: extra)
      count &+= plain
      index &+= plain
      if plain == rest { break }
      if plain < 16 {
        try appendEscape(of: text.base[index], before: rest &- plain)
        index &+= 1
      }
    }
    uncheckedAppend(0x22)
  }

  /// Appends bytes behind which 32 more may be read.
  @inline(__always) mutating func append(padded text: ByteView) throws(Full) {
    try reserve(text.count &+ 32)
    uncheckedAppend(padded: text)
  }

  /// The same, when there is room for them and for 32 more.
  @inline(__always) mutating func uncheckedAppend(padded text: ByteView) {
    ByteBlock(unchecked: text.base).uncheckedStore(at: base + count)
    ByteBlock(unchecked: text.base + 16).uncheckedStore(at: base + count + 16)
    var copied = 32
    while _slowPath(copied < text.count) {
      ByteBlock(unchecked: text.base + copied).uncheckedStore(at: base + count + copied)
      copied &+= 16
    }
    count &+= text.count
  }

  @inline(__always) private mutating func appendEscape(of byte: UInt8, before rest: Int)
    throws(Full)
  {
    try reserve(rest &+ 32)
    uncheckedAppend(0x5C)
    // The letters of the bytes from 8 to 13. A `switch` would become a slow table of jumps.
    let letters: UInt64 = 0x72_66_00_6E_74_62
    let letter =
      byte >= 0x20 ? byte : UInt8(truncatingIfNeeded: letters >> (8 &* UInt64(byte &- 8)))
    if letter != 0 {
      uncheckedAppend(letter)
    } else {
      uncheckedStore(0x30_30_75, at: count)  // u00
      count &+= 3
      uncheckedAppend(0x30 &+ byte &>> 4)
      uncheckedAppend(byte & 15 &+ (byte & 15 < 10 ? 0x30 : 0x57))
    }
  }
}
