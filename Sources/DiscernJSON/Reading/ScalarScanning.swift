/// Finds and checks the end of white space, strings and numbers, many bytes at a time.
///
/// A scan gives the token's kind and its end, or `Token.invalid` and the offset of the fault.
/// Words and blocks are loaded only after a test that enough bytes remain.
extension ByteView {
  typealias Scan = (kind: UInt64, end: Int)

  /// The subscript, which a debug build would call, since it inlines only within a file.
  @_transparent private func byte(at index: Int) -> UInt8 { index < count ? base[index] : 0 }

  /// Skips spaces. The last few go one by one: the processor predicts how many there are, and so need
  /// not wait for a count.
  @_transparent func skipIndentation(from start: Int) -> Int {
    var index: Int = start
    while index &+ 8 <= count, uncheckedWord(at: index) == 0x2020_2020_2020_2020 { index &+= 8 }
    while index < count, base[index] == 0x20 { index &+= 1 }
    return index
  }

  @inline(never) func skipAnyWhitespace(from start: Int) -> Int {
    var index: Int = start
    while true {
      let byte: UInt8 = self.byte(at: index)
      // A bit for each kind of white space, since comparing them would become a slow table of jumps.
      guard byte <= 0x20, (0x1_0000_2600 as UInt64) &>> UInt64(byte) & 1 != 0 else { return index }
      index = byte == 0x0A ? skipIndentation(from: index &+ 1) : index &+ 1
    }
  }

  /// The first quote, backslash, control character or byte above ASCII.
  @_transparent private func skipPlainText(from start: Int) -> Int {
    var index: Int = start
    while index &+ 16 <= count {
      let plain: Int = ByteBlock(unchecked: base + index).plainASCIICount
      if plain < 16 { return index &+ plain }
      index &+= 16
    }
    while byte(at: index) &- 0x20 < 0x60 && byte(at: index) != 0x22 && byte(at: index) != 0x5C {
      index &+= 1
    }
    return index
  }

  /// Scans from behind an opening quote to the closing one.
  @_transparent func scanString(from start: Int) -> Scan {
    let index: Int = skipPlainText(from: start)
    return byte(at: index) == 0x22 ? (Token.asciiString, index) : scanUnusualString(from: index)
  }

  /// The same for a key. Most are short, and a word shows their end sooner than a block does.
  @_transparent func scanKey(from start: Int) -> Scan {
    var index: Int = start
    while index &+ 8 < count {
      let word: UInt64 = uncheckedWord(at: index)
      // The first top bit is that of the first byte that `skipPlainText` would stop at. Flipping one
      // bit puts the quote right behind the control characters, so that one subtraction finds both.
      let stops: UInt64 =
        (((word ^ 0x0202_0202_0202_0202) &- 0x2121_2121_2121_2121)
          | ((word ^ 0x5C5C_5C5C_5C5C_5C5C) &- 0x0101_0101_0101_0101)) & 0x8080_8080_8080_8080
      if stops != 0 {
        index &+= stops.trailingZeroBitCount &>> 3
        if _fastPath(base[index] == 0x22) { return (Token.asciiString, index) }
        break
      }
      index &+= 8
    }
    return scanRestOfString(from: index)
  }

  @inline(never) private func scanRestOfString(from start: Int) -> Scan { scanString(from: start) }

  @inline(never) private func scanUnusualString(from start: Int) -> Scan {
    let scan: Scan = scanUnusualContent(from: start)
    return byte(at: scan.end) == 0x22 ? scan : (Token.invalid, scan.end)
  }

  /// Scans whole characters and escapes up to a quote, a fault or the end, and gives their kind.
  func scanStringContent(from start: Int) -> Scan {
    let index: Int = skipPlainText(from: start)
    return byte(at: index) == 0x22 || index == count
      ? (Token.asciiString, index) : scanUnusualContent(from: index)
  }

  @inline(__always) private func scanUnusualContent(from start: Int) -> Scan {
    var index: Int = start
    var kind: UInt64 = Token.unicodeString
    while true {
      let byte: UInt8 = self.byte(at: index)
      if byte >= 0x80 {
        if startsTwoWideScalars(at: index) {
          index &+= 6
          continue
        }
        let length: Int = lengthOfScalar(at: index)
        if length == 0 { return (kind, index) }
        index &+= length
      } else if byte == 0x22 {
        return (kind, index)
      } else if byte == 0x5C {
        let length: Int = lengthOfEscape(at: index)
        if length == 0 { return (kind, index) }
        kind = Token.escapedString
        index &+= length
      } else if byte < 0x20 {
        return (kind, index)
      } else {
        index = skipPlainText(from: index)
      }
    }
  }

  /// A short cut through the scripts of Asia: two valid sequences of three bytes each.
  @_transparent private func startsTwoWideScalars(at index: Int) -> Bool {
    guard index &+ 8 <= count else { return false }
    let word: UInt64 = uncheckedWord(at: index)
    // These bits tell an overlong sequence (all clear) and a surrogate (0x200D).
    let (first, second): (UInt64, UInt64) = (word & 0x200F, (word &>> 24) & 0x200F)
    return word & 0xC0C0_F0C0_C0F0 == 0x8080_E080_80E0 && first != 0 && first != 0x200D
      && second != 0 && second != 0x200D
  }

  /// The length of the UTF-8 sequence that starts with a byte above ASCII, or 0 if it is malformed,
  /// overlong, a surrogate or above U+10FFFF.
  @_transparent func lengthOfScalar(at index: Int) -> Int {
    let first: UInt8 = byte(at: index)
    let second: UInt8 = byte(at: index &+ 1)
    guard second & 0xC0 == 0x80 else { return 0 }
    if first < 0xE0 { return first >= 0xC2 ? 2 : 0 }
    guard byte(at: index &+ 2) & 0xC0 == 0x80 else { return 0 }
    if first < 0xF0 {
      return (first == 0xE0 && second < 0xA0) || (first == 0xED && second > 0x9F) ? 0 : 3
    }
    guard byte(at: index &+ 3) & 0xC0 == 0x80, first <= 0xF4 else { return 0 }
    return (first == 0xF0 && second < 0x90) || (first == 0xF4 && second > 0x8F) ? 0 : 4
  }

  private func lengthOfEscape(at index: Int) -> Int {
    let letter: UInt8 = byte(at: index &+ 1)
    if letter == 0x75 { return hexUnit(at: index &+ 2) == nil ? 0 : 6 }
    return ByteView.byte(forEscape: letter) == nil ? 0 : 2
  }

  /// Whether the rest is the start of an escape or of a UTF-8 sequence, and not all of it.
  func endsInsideCharacter(at index: Int) -> Bool {
    let length: Int = count - index
    guard (1...5).contains(length) else { return false }
    /// Whether the rest starts a longer character when `filler` is repeated behind it.
    func isCompleted(by filler: UInt64) -> Bool {
      let word: UInt64 = lastBytes(length) | (filler &* 0x0101_0101_0101_0101) << (8 * length)
      return withUnsafeBytes(of: word) { buffer in
        let text = ByteView(buffer)
        return (text[0] == 0x5C ? text.lengthOfEscape(at: 0) : text.lengthOfScalar(at: 0)) > length
      }
    }
    // An "f" is both an escape's letter and a hexadecimal digit.
    if byte(at: index) == 0x5C { return isCompleted(by: 0x66) }
    return isCompleted(by: 0x80) || isCompleted(by: 0xA0)
  }

  /// Whether the rest is the start of `true`, `false` or `null`.
  func endsInsideLiteral(at index: Int) -> Bool {
    let rest: UnsafeBufferPointer<UInt8> = uncheckedSlice(at: index, count: count - index).buffer
    return "true".utf8.starts(with: rest) || "false".utf8.starts(with: rest)
      || "null".utf8.starts(with: rest)
  }

  /// What a backslash and `letter` stand for, `\u` aside.
  @_transparent static func byte(forEscape letter: UInt8) -> UInt8? {
    switch letter {
    case 0x22, 0x5C, 0x2F: letter
    case 0x62: 0x08
    case 0x66: 0x0C
    case 0x6E: 0x0A
    case 0x72: 0x0D
    case 0x74: 0x09
    default: nil
    }
  }

  /// The value of four hexadecimal digits.
  func hexUnit(at start: Int) -> UInt32? {
    var unit: UInt32 = 0
    var index: Int = start
    while index < start &+ 4 {
      let digit: UInt8 = byte(at: index) &- 0x30
      let letter: UInt8 = (byte(at: index) | 0x20) &- 0x61
      guard digit < 10 || letter < 6 else { return nil }
      unit = unit &<< 4 | UInt32(digit < 10 ? digit : letter &+ 10)
      index &+= 1
    }
    return unit
  }

  /// A word with the top bit set in its first byte that is no digit, and in none before it.
  @_transparent static func nonDigits(in word: UInt64) -> UInt64 {
    ((word &+ 0x4646_4646_4646_4646) | (word &- 0x3030_3030_3030_3030)) & 0x8080_8080_8080_8080
  }

  @_transparent func skipDigits(from start: Int) -> Int {
    var index: Int = start
    while index &+ 8 <= count {
      let stops: UInt64 = ByteView.nonDigits(in: uncheckedWord(at: index))
      if stops != 0 { return index &+ stops.trailingZeroBitCount &>> 3 }
      index &+= 8
    }
    while byte(at: index) &- 0x30 < 10 { index &+= 1 }
    return index
  }

  @_transparent func scanNumber(from start: Int) -> Scan {
    let first: Int = byte(at: start) == 0x2D ? start &+ 1 : start
    var index: Int = skipDigits(from: first)
    if index == first { return (Token.invalid, index) }
    if byte(at: first) == 0x30 && index > first &+ 1 { return (Token.invalid, first) }
    var kind: UInt64 = Token.integer
    if byte(at: index) == 0x2E {
      let fraction: Int = index &+ 1
      index = skipDigits(from: fraction)
      if index == fraction { return (Token.invalid, index) }
      kind = Token.real
    }
    if byte(at: index) | 0x20 == 0x65 {
      let sign: UInt8 = byte(at: index &+ 1)
      let exponent: Int = index &+ (sign == 0x2B || sign == 0x2D ? 2 : 1)
      index = skipDigits(from: exponent)
      if index == exponent { return (Token.invalid, index) }
      kind = Token.real
    }
    return (kind, index)
  }

  /// Whether all of the bytes are one JSON number.
  var isNumber: Bool {
    let scan: Scan = scanNumber(from: 0)
    return scan.kind != Token.invalid && scan.end == count
  }
}
