extension ByteView {
  /// The value of a scanned string's content, or nil when it has half of a surrogate pair that
  /// may not be replaced.
  ///
  /// No escape is shorter than what it stands for, so `count` bytes are room enough.
  func unescaped(replacingLoneSurrogates: Bool = false) -> String? {
    withUnsafeTemporaryAllocation(of: UInt8.self, capacity: count) { output in
      guard let target: UnsafeMutablePointer<UInt8> = output.baseAddress else { return "" }
      var written = 0
      var index = 0
      var seen: UInt64 = 0
      while index < count {
        if index &+ 8 <= count {
          // `written` never passes `index`, so a whole word fits. What follows a backslash in it
          // is overwritten later.
          let word: UInt64 = uncheckedWord(at: index)
          UnsafeMutableRawPointer(target + written).storeBytes(
            of: word, as: UInt64.self)
          let other: UInt64 = word ^ 0x5C5C_5C5C_5C5C_5C5C
          let stops: UInt64 = (other &- 0x0101_0101_0101_0101) & ~other & 0x8080_8080_8080_8080
          seen |= word
          if stops == 0 {
            index &+= 8
            written &+= 8
            continue
          }
          index &+= stops.trailingZeroBitCount &>> 3
          written &+= stops.trailingZeroBitCount &>> 3
        }
        if base[index] != 0x5C {
          seen |= UInt64(base[index])
          target[written] = base[index]
          written &+= 1
          index &+= 1
        } else if let byte: UInt8 = ByteView.byte(forEscape: self[index &+ 1]) {
          target[written] = byte
          written &+= 1
          index &+= 2
        } else if let scalar: Unicode.Scalar = escapedScalar(at: index)
          ?? (replacingLoneSurrogates ? "\u{FFFD}" : nil)
        {
          UTF8.encode(scalar) {
            seen |= UInt64($0)
            target[written] = $0
            written &+= 1
          }
          index &+= scalar.value > 0xFFFF ? 12 : 6
        } else {
          return nil
        }
      }
      return ByteView(base: target, count: written)
        .uncheckedString(isASCII: seen & 0x8080_8080_8080_8080 == 0)
    }
  }

  private func escapedScalar(at index: Int) -> Unicode.Scalar? {
    guard let first: UInt32 = hexUnit(at: index + 2) else { return nil }
    guard first & 0xFC00 == 0xD800 else { return Unicode.Scalar(first) }
    guard starts(with: "\\u", at: index + 6), let second: UInt32 = hexUnit(at: index + 8),
      second & 0xFC00 == 0xDC00
    else { return nil }
    return Unicode.Scalar(0x10000 + (first & 0x3FF) << 10 + second & 0x3FF)
  }
}
