/// Finds where a JSON value ends by counting brackets outside strings. It can stop at any byte and
/// go on when more have arrived.
struct ValueEndScanner {
  enum Outcome { case complete, needsMore, lineBreak }

  /// Whether it stops before every line break and record separator, and not only before a line feed
  /// in a string.
  var stopsAtEveryLine: Bool = false
  /// How many bytes of the value have been seen.
  private(set) var length: Int = 0
  private(set) var lineBreaks: Int = 0
  private var depth: Int = 0
  private(set) var isInString: Bool = false
  private var isEscaped: Bool = false
  /// The offset of the last line, plus the UTF-8 continuation bytes on it.
  private var uncountedBytes: Int = 0

  var scalarsOnLastLine: Int { length - uncountedBytes }

  /// Goes past the bytes of a line break at which it has stopped.
  mutating func skip(_ count: Int, endingLines lines: Int) {
    length += count
    lineBreaks += lines
    uncountedBytes = length
  }

  /// Takes an object or an array in one step if it is all there and valid, as most are. Its tape then
  /// tells where it ends, and need not be made again. Otherwise nothing changes, and `scan` is to be used.
  @inline(__always)
  mutating func scanWhole(_ bytes: UnsafeRawBufferPointer, within limits: JSONLimits)
    -> JSONDocument?
  {
    guard length == 0, bytes[0] | 0x20 == UInt8(ascii: "{"),
      let tape: Tape = TapeScanner.scanLeadingValue(
        of: ByteView(bytes).uncheckedSlice(
          at: 0, count: min(bytes.count, max(limits.addressableBytes, 0))),
        maxDepth: limits.maxDepth)
    else { return nil }
    let document = JSONDocument(keeping: tape)
    return pass(tape.bytes) ? document : nil
  }

  /// Counts the lines and columns of a whole value, unless there is a line break to stop at.
  private mutating func pass(_ text: ByteView) -> Bool {
    var (breaks, continuations): (Int, Int) = (0, 0)
    let otherBreak: Int8 = stopsAtEveryLine ? 0x0D : 0x0A
    for start in stride(from: 0, to: text.count, by: 16) {
      let rest: Int = text.count &- start
      let block: ByteBlock =
        rest < 16 ? text.lastBlock(rest) : ByteBlock(unchecked: text.base + start)
      if block.isPrintableASCII { continue }
      breaks &+= block.count(of: 0x0A, or: otherBreak)
      continuations &+= block.continuationCount
    }
    guard breaks == 0 || !stopsAtEveryLine else { return false }
    (length, lineBreaks, uncountedBytes) = (text.count, breaks, continuations)
    if breaks > 0, let last: Int = text.buffer.lastIndex(of: 0x0A) {
      uncountedBytes = last + 1 + text.buffer[last...].count { $0 & 0xC0 == 0x80 }
    }
    return true
  }

  /// Goes on through `bytes`, which start at the value's first byte and are not empty.
  mutating func scan(_ bytes: UnsafeRawBufferPointer) -> Outcome {
    var copy: ValueEndScanner = self  // A local copy stays in registers.
    defer { self = copy }
    switch Unicode.Scalar(bytes[0]) {
    case "{", "[", "\"": return copy.scanDelimited(bytes)
    default: return copy.scanBare(bytes)
    }
  }

  /// A number or a literal ends only when the byte after it is seen.
  private mutating func scanBare(_ bytes: UnsafeRawBufferPointer) -> Outcome {
    while length < bytes.count {
      let byte: UInt8 = bytes[length]
      if byte.isStreamSpace || byte == UInt8(ascii: ",") || byte == UInt8(ascii: "]") {
        return .complete
      }
      if byte & 0xC0 == 0x80 { uncountedBytes += 1 }
      length += 1
    }
    return .needsMore
  }

  @inline(__always)
  private mutating func scanDelimited(_ bytes: UnsafeRawBufferPointer) -> Outcome {
    while true {
      if depth > 0, !isEscaped { skipPlainBytes(bytes) }
      guard length < bytes.count else { return .needsMore }
      let byte: UInt8 = bytes[length]
      if byte < 0x20, stopsAtEveryLine ? byte.endsRecord : byte == 0x0A && isInString {
        return .lineBreak
      }
      length += 1
      if byte & 0xC0 == 0x80 { uncountedBytes += 1 }
      if isEscaped {
        isEscaped = false
      } else if byte == UInt8(ascii: "\"") {
        isInString.toggle()
      } else if isInString {
        isEscaped = byte == UInt8(ascii: "\\")
      } else if byte | 0x20 == UInt8(ascii: "{") {
        depth += 1
      } else if byte | 0x20 == UInt8(ascii: "}") {
        depth -= 1
      } else if byte == 0x0A {
        lineBreaks += 1
        uncountedBytes = length
      }
      if depth == 0, !isInString { return .complete }
    }
  }

  /// Moves eight bytes at a time up to the next bracket, backslash or control character.
  ///
  /// Each mask has a 1 in the bytes that match. Multiplying a mask by `ones` sums them in the top
  /// byte, and an odd number of quotes means that a string was entered or left.
  @inline(__always)
  private mutating func skipPlainBytes(_ bytes: UnsafeRawBufferPointer) {
    let ones: UInt64 = 0x0101_0101_0101_0101
    while length &+ 8 <= bytes.count {
      // The loop's condition keeps the eight bytes inside the buffer.
      let word = UInt64(
        littleEndian: bytes.loadUnaligned(fromByteOffset: length, as: UInt64.self))
      // With bit 5 set, brackets and the backslash all lie in 0x7B...0x7D. So does "|", harmlessly.
      let folded: UInt64 = (word | ones &* 0x20) & (ones &* 0x7F)
      let brackets: UInt64 = ((folded &+ ones &* 5) & ~(folded &+ ones &* 2) & ~word) >> 7 & ones
      let stops: UInt64 = brackets | Self.mask(of: 0, in: word & (ones &* 0xE0))
      let plain: UInt64 = (stops &- 1) & ~stops  // All bits below the first stop.
      let quotes: UInt64 = Self.mask(of: 0x22, in: word) & plain
      isInString = isInString != (((quotes &* ones) >> 56) & 1 == 1)
      if word & (ones &* 0x80) != 0 {
        let continuations: UInt64 = (word >> 7) & ~(word >> 6) & ones & plain
        uncountedBytes &+= Int(truncatingIfNeeded: (continuations &* ones) >> 56)
      }
      guard stops == 0 else {
        length &+= stops.trailingZeroBitCount >> 3
        return
      }
      length &+= 8
    }
  }

  @inline(__always)
  private static func mask(of byte: UInt64, in word: UInt64) -> UInt64 {
    let low: UInt64 = 0x7F7F_7F7F_7F7F_7F7F
    let difference: UInt64 = word ^ (byte &* 0x0101_0101_0101_0101)
    return ~(((difference & low) &+ low) | difference | low) >> 7
  }
}
