extension ByteBuffer {
  /// Appends valid, compact JSON with the line breaks and indentation that Foundation gives it.
  mutating func appendPrettyPrinted(_ text: ByteView) throws(Full) {
    var depth = 0
    var index = 0
    while index < text.count {
      let byte: UInt8 = text[index]
      switch byte {
      case 0x22:
        let end: Int = min(text.scanString(from: index + 1).end + 1, text.count)
        try append(text.uncheckedSlice(at: index, count: end - index))
        index = end - 1
      case 0x5B, 0x7B:
        depth += 1
        try append(byte)
        try appendLineBreak(depth: text[index + 1] == byte + 2 ? 0 : depth)
      case 0x5D, 0x7D:
        depth -= 1
        try appendLineBreak(depth: depth)
        try append(byte)
      case 0x2C:
        try append(byte)
        try appendLineBreak(depth: depth)
      case 0x3A: try append(ByteView(" : "))
      default: try append(byte)
      }
      index += 1
    }
  }

  private mutating func appendLineBreak(depth: Int) throws(Full) {
    try reserve(1 + depth * 2)
    uncheckedAppend(0x0A)
    (base + count).update(repeating: 0x20, count: depth * 2)
    count += depth * 2
  }
}
