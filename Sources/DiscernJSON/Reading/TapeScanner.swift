import Foundation

/// Checks a whole document and writes its tape, in one pass and without recursion.
///
/// While a container is open, its second word holds the position of its parent and the number
/// of keys in its closed children, and its token the number of children before the open one. So the open containers need no stack of their own, and
/// they still give the path of a syntax error.
///
/// The steps are `@_transparent`, which unlike `@inline(__always)` is never declined. That keeps the
/// state in registers. All are `mutating`, or a debug build would copy the state for each.
struct TapeScanner {
  let bytes: ByteView
  var words: UnsafeMutablePointer<UInt64>
  var capacity: Int
  var used: Int = 0
  var index: Int = 0
  var depth: Int = 0
  /// The innermost open container, its finished children, and the byte that closes it.
  var open: Int = 0
  var children: Int = 0
  var closer: UInt8 = 0

  /// `bytes[index]`, which a debug build would call, since it inlines only within a file.
  var current: UInt8 {
    @_transparent mutating get { index < bytes.count ? bytes.base[index] : 0 }
  }

  /// Scans `bytes`. The caller frees the tape's words.
  static func scan(_ bytes: ByteView, maxDepth: Int) throws -> Tape {
    let (scanner, expectation): (TapeScanner, SyntaxFault.Expectation?) = try run(
      on: bytes, capacity: bytes.count / 6 + 32, maxDepth: maxDepth)
    let tape = Tape(bytes: bytes, words: scanner.words)
    guard let expectation else { return tape }
    defer { free(tape.words) }
    let path: [PathKey] = openPath(
      in: tape, open: scanner.open, depth: scanner.depth, children: scanner.children,
      pendingKey: expectation.isInValue ? scanner.used - 1 : nil)
    let fault = SyntaxFault(bytes: bytes, offset: scanner.index, expected: expectation)
    throw fault.error(at: path)
  }

  /// Scans the object or array that `bytes` start with, and gives a tape over its bytes alone. Nil if
  /// it is not valid, or not all there. The caller frees the tape's words.
  static func scanLeadingValue(of bytes: ByteView, maxDepth: Int) -> Tape? {
    // Whatever stops it here is met again, and explained, when the value is scanned by itself.
    guard let (scanner, expectation) = try? run(on: bytes, capacity: 128, maxDepth: maxDepth) else {
      return nil
    }
    switch expectation {
    case nil, .end:
      var end: Int = scanner.index
      while bytes[end - 1] <= 0x20 { end -= 1 }
      return Tape(bytes: bytes.uncheckedSlice(at: 0, count: end), words: scanner.words)
    default:
      free(scanner.words)
      return nil
    }
  }

  @inline(never) private static func run(on bytes: ByteView, capacity: Int, maxDepth: Int) throws
    -> (TapeScanner, SyntaxFault.Expectation?)
  {
    var scanner = TapeScanner(
      bytes: bytes, words: try resize(nil, to: capacity), capacity: capacity)
    do {
      let expectation: SyntaxFault.Expectation? = try scanner.run(maxDepth: maxDepth)
      return (scanner, expectation)
    } catch {
      free(scanner.words)
      throw error
    }
  }

  /// Gives nil for a valid document, or else what was expected at `index`.
  @_transparent private mutating func run(maxDepth: Int) throws -> SyntaxFault.Expectation? {
    skipWhitespace(after: 0)
    while true {
      // A key and a container's two words are the most that one round appends.
      if used &+ 3 > capacity {
        words = try TapeScanner.resize(words, to: capacity * 2)
        capacity *= 2
      }
      if closer == 0x7D, let expectation: SyntaxFault.Expectation = scanKey() { return expectation }

      let byte: UInt8 = current
      if byte == 0x22 {
        let scan: ByteView.Scan = bytes.scanString(from: index &+ 1)
        guard append(scan, from: index &+ 1) else { return .stringContent(isKey: false) }
        index &+= 1
      } else if byte &- 0x30 < 10 || byte == 0x2D {
        guard append(bytes.scanNumber(from: index), from: index) else { return .digit }
      } else if byte | 0x20 == 0x7B {
        guard depth < maxDepth else { return .shallowerNesting(limit: maxDepth) }
        openContainer(byte)
        if current != closer { continue }
        closeContainer()
      } else {
        guard append(scanLiteral(byte), from: index) else { return .value }
      }

      while true {
        skipWhitespace(after: 0)
        if depth == 0 { return index == bytes.count ? nil : .end }
        children &+= 1
        if current == 0x2C {
          skipWhitespace(after: 1)
          if current != closer { break }
        } else if current != closer {
          return .separator(closer: closer)
        }
        closeContainer()
      }
    }
  }

  /// One space, or a line break and its indentation, is skipped with no call.
  @_transparent mutating func skipWhitespace(after length: Int) {
    index &+= length
    let byte: UInt8 = current
    if byte > 0x20 { return }
    if byte == 0x20 {
      index &+= 1
    } else if byte == 0x0A {
      index = bytes.skipIndentation(from: index &+ 1)
    }
    if _slowPath(current <= 0x20) { index = bytes.skipAnyWhitespace(from: index) }
  }

  @_transparent mutating func append(_ scan: ByteView.Scan, from start: Int) -> Bool {
    index = scan.end
    guard scan.kind != Token.invalid else { return false }
    words[used] = Token(kind: scan.kind, offset: start, length: scan.end &- start).bits
    used &+= 1
    return true
  }

  @_transparent private mutating func scanKey() -> SyntaxFault.Expectation? {
    guard current == 0x22 else { return .key }
    let scan: ByteView.Scan = bytes.scanKey(from: index &+ 1)
    guard append(scan, from: index &+ 1) else { return .stringContent(isKey: true) }
    if scan.kind != Token.asciiString { words[open &+ 1] |= Tape.unusualKeysFlag }
    index &+= 1
    if _slowPath(current != 0x3A) {
      skipWhitespace(after: 0)
      guard current == 0x3A else { return .colon }
    }
    skipWhitespace(after: 1)
    return nil
  }

  @_transparent mutating func scanLiteral(_ byte: UInt8) -> ByteView.Scan {
    let length: Int = byte == 0x66 ? 5 : 4
    guard index &+ length <= bytes.count else { return (Token.invalid, index) }
    let text: ByteView = bytes.uncheckedSlice(at: index, count: length)
    if byte == 0x6E && text == ByteView("null") { return (Token.null, index &+ 4) }
    if byte == 0x74 && text == ByteView("true") { return (Token.true, index &+ 4) }
    if byte == 0x66 && text == ByteView("false") { return (Token.false, index &+ 5) }
    return (Token.invalid, index)
  }

  @_transparent private mutating func storeChildren() {
    let token = Token(bits: words[open])
    words[open] = Token(kind: token.kind, offset: token.offset, length: children).bits
  }

  @_transparent mutating func openContainer(_ opener: UInt8) {
    if depth > 0 { storeChildren() }
    let kind: UInt64 = opener == 0x7B ? Token.object : Token.array
    words[used] = Token(kind: kind, offset: index, length: 0).bits
    words[used &+ 1] = UInt64(truncatingIfNeeded: open)
    open = used
    used &+= 2
    depth &+= 1
    children = 0
    closer = opener &+ 2
    skipWhitespace(after: 1)
  }

  @_transparent mutating func closeContainer() {
    storeChildren()
    let link: UInt64 = words[open &+ 1]
    let ownKeys = UInt64(truncatingIfNeeded: closer == 0x7D ? children : 0)
    let keys: UInt64 = (link &>> Tape.keyCountShift &+ ownKeys) &<< Tape.keyCountShift
    let closed: Int = open
    open = Int(truncatingIfNeeded: link & 0xFFFF_FFFF)
    // In this order, since the root is its own parent.
    words[open &+ 1] &+= keys
    words[closed &+ 1] = keys | link & Tape.unusualKeysFlag | UInt64(truncatingIfNeeded: used)
    let parent = Token(bits: words[open])
    children = parent.length
    closer = parent.kind == Token.object ? 0x7D : 0x5D
    depth &-= 1
    index &+= 1
  }

  /// `realloc` can move a large tape without copying it, which halves the peak memory.
  @inline(never) static func resize(
    _ words: UnsafeMutablePointer<UInt64>?, to capacity: Int
  ) throws -> UnsafeMutablePointer<UInt64> {
    guard capacity < Int.max / 16, let memory = realloc(words, capacity * 8) else {
      throw DecodingCause(.limit, "there is not enough memory for the document").error(at: [])
    }
    return memory.bindMemory(to: UInt64.self, capacity: capacity)
  }

  private static func openPath(
    in tape: Tape, open: Int, depth: Int, children: Int, pendingKey: Int?
  ) -> [PathKey] {
    var path: [PathKey] = []
    var container: Int = open
    var key: Int? = pendingKey
    for level in 0..<depth {
      if let key {
        let element: Int = level == 0 ? children : tape[container].length
        let isObject: Bool = tape[container].kind == Token.object
        path.append(
          isObject ? PathKey(JSONNode(tape: tape, position: key).spelling) : PathKey(index: element)
        )
      }
      key = container - 1
      container = tape.end(ofContainer: container)
    }
    return path.reversed()
  }
}
