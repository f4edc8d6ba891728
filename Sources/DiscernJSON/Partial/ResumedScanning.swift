/// Scans a text that arrives in pieces, with the steps that scan a whole one.
extension TapeScanner {
  /// What the next bytes belong to.
  enum Phase: Equatable {
    case value, key, colon, separator
    /// The start of a string's content, and the kind of token that it makes so far.
    case string(start: Int, kind: UInt64, isKey: Bool)
    case number(start: Int)
  }

  /// All that a scan needs in order to go on.
  struct Checkpoint {
    fileprivate var phase: Phase = .value
    fileprivate var used: Int = 0
    fileprivate var index: Int = 0
    fileprivate var depth: Int = 0
    fileprivate var open: Int = 0
    fileprivate var children: Int = 0
    fileprivate var closer: UInt8 = 0
  }

  /// Why a scan has stopped.
  enum Pause { case needsText, needsRoom, fault }

  /// Scans from `checkpoint` as far as `text` and the room in `words` allow.
  static func resume(
    _ checkpoint: inout Checkpoint, in text: ByteView, words: UnsafeMutableBufferPointer<UInt64>,
    maxDepth: Int
  ) -> Pause {
    guard let base: UnsafeMutablePointer<UInt64> = words.baseAddress else { return .needsRoom }
    var scanner = TapeScanner(checkpoint, in: text, words: base, capacity: words.count)
    var phase: Phase = checkpoint.phase
    var pause: Pause?
    while pause == nil { pause = scanner.step(&phase, maxDepth: maxDepth) }
    checkpoint = Checkpoint(
      phase: phase, used: scanner.used, index: scanner.index, depth: scanner.depth,
      open: scanner.open, children: scanner.children, closer: scanner.closer)
    return pause ?? .needsText
  }

  @_transparent private init(
    _ at: Checkpoint, in text: ByteView, words: UnsafeMutablePointer<UInt64>, capacity: Int
  ) {
    self.init(
      bytes: text, words: words, capacity: capacity, used: at.used, index: at.index,
      depth: at.depth, open: at.open, children: at.children, closer: at.closer)
  }

  @_transparent private mutating func step(_ phase: inout Phase, maxDepth: Int) -> Pause? {
    guard used &+ 2 <= capacity else { return .needsRoom }
    switch phase {
    case .string(let start, let kind, let isKey):
      return continueString(from: start, kind: kind, isKey: isKey, &phase)
    case .number(let start): return continueNumber(from: start, &phase)
    case .value, .key, .colon, .separator: skipWhitespace(after: 0)
    }
    guard index < bytes.count else { return .needsText }
    let byte: UInt8 = current
    switch phase {
    case .colon:
      guard byte == 0x3A else { return .fault }
      (index, phase) = (index &+ 1, .value)
    case .separator where byte == 0x2C && depth > 0:
      (index, phase) = (index &+ 1, closer == 0x7D ? .key : .value)
    case .key where byte == 0x22:
      index &+= 1
      phase = .string(start: index, kind: Token.asciiString, isKey: true)
    case .value where byte != 0x5D || closer != 0x5D || depth == 0:
      return beginValue(byte, &phase, maxDepth: maxDepth)
    default:
      guard byte == closer, depth > 0 else { return .fault }
      closeContainer()
      endValue(&phase)
    }
    return nil
  }

  @_transparent private mutating func beginValue(_ byte: UInt8, _ phase: inout Phase, maxDepth: Int)
    -> Pause?
  {
    if byte == 0x22 {
      index &+= 1
      phase = .string(start: index, kind: Token.asciiString, isKey: false)
    } else if byte &- 0x30 < 10 || byte == 0x2D {
      phase = .number(start: index)
    } else if byte | 0x20 == 0x7B {
      guard depth < maxDepth else { return .fault }
      openContainer(byte)
      phase = byte == 0x7B ? .key : .value
    } else {
      guard append(scanLiteral(byte), from: index) else {
        return bytes.endsInsideLiteral(at: index) ? .needsText : .fault
      }
      endValue(&phase)
    }
    return nil
  }

  @_transparent private mutating func endValue(_ phase: inout Phase) {
    children &+= 1
    phase = .separator
  }

  @_transparent private mutating func continueString(
    from start: Int, kind: UInt64, isKey: Bool, _ phase: inout Phase
  ) -> Pause? {
    let scan: ByteView.Scan = bytes.scanStringContent(from: index)
    let kind: UInt64 = max(kind, scan.kind)
    index = scan.end
    guard current == 0x22 else {
      phase = .string(start: start, kind: kind, isKey: isKey)
      return index == bytes.count || bytes.endsInsideCharacter(at: index) ? .needsText : .fault
    }
    _ = append((kind, index), from: start)
    index &+= 1
    if isKey {
      if kind != Token.asciiString { words[open &+ 1] |= Tape.unusualKeysFlag }
      phase = .colon
    } else {
      endValue(&phase)
    }
    return nil
  }

  /// More digits change nothing, except after a leading zero. So a long number is looked at again
  /// only where it has a point, an exponent or its end.
  @_transparent private mutating func continueNumber(from start: Int, _ phase: inout Phase)
    -> Pause?
  {
    let hasOnlyDigits: Bool = index &- start > 2 && bytes.skipDigits(from: index) == bytes.count
    let scan: ByteView.Scan =
      hasOnlyDigits ? (Token.invalid, bytes.count) : bytes.scanNumber(from: start)
    guard scan.end < bytes.count else {
      index = bytes.count
      return .needsText
    }
    guard append(scan, from: start) else { return .fault }
    endValue(&phase)
    return nil
  }

  // MARK: - Snapshots

  /// A document of what has been scanned. A key or a scalar that is not whole is left out, but for a
  /// string. All that is open is closed, and the document's frontier tells which that was.
  static func snapshot(at checkpoint: Checkpoint, in text: ByteView, words: [UInt64]) throws
    -> JSONDocument?
  {
    var (text, string): (ByteView, (start: Int, kind: UInt64)?) = (text, nil)
    if case .string(let start, let kind, isKey: false) = checkpoint.phase {
      text = text.uncheckedSlice(at: 0, count: text.endOfScalars(in: start..<checkpoint.index))
      string = (start, kind)
    }
    guard checkpoint.used > 0 || string != nil else { return nil }
    let capacity: Int = checkpoint.used + 3
    var scanner = TapeScanner(
      checkpoint, in: text, words: try resize(nil, to: capacity), capacity: capacity)
    scanner.words.initialize(from: words, count: checkpoint.used)
    var innermost: Int = scanner.depth > 0 ? scanner.open : -1
    if let string {
      innermost = scanner.used
      _ = scanner.append((string.kind, text.count), from: string.start)
      scanner.children += 1
    } else if scanner.depth > 0, scanner.closer == 0x7D, checkpoint.phase.isAfterKey {
      scanner.used -= 1
    }
    while scanner.depth > 0 {
      // The flag turns off the short cuts to an object's members, which know nothing of frontiers.
      scanner.words[scanner.open + 1] |= Tape.unusualKeysFlag
      scanner.closeContainer()
      scanner.children += 1
    }
    let placeholder: Int = scanner.used
    scanner.words[placeholder] = Token(kind: Token.object, offset: text.count, length: 0).bits
    scanner.words[placeholder + 1] = Tape.unusualKeysFlag | UInt64(placeholder + 2)
    return JSONDocument(
      owning: Tape(bytes: text, words: scanner.words),
      frontier: Frontier(innermost: innermost, placeholder: placeholder))
  }
}

extension TapeScanner.Phase {
  /// Whether, in an object, a key is on the tape and its value is not.
  fileprivate var isAfterKey: Bool {
    switch self {
    case .colon, .value, .number: true
    case .key, .separator, .string: false
    }
  }
}

extension ByteView {
  /// The end of a string's content, less an escape for the first half of a surrogate pair.
  fileprivate func endOfScalars(in content: Range<Int>) -> Int {
    let last: Int = content.upperBound - 6
    guard last >= content.lowerBound, starts(with: "\\u", at: last),
      let unit: UInt32 = hexUnit(at: last + 2), unit & 0xFC00 == 0xD800
    else { return content.upperBound }
    let backslashes: Int = buffer[content.lowerBound..<last].reversed().prefix { $0 == 0x5C }.count
    return backslashes.isMultiple(of: 2) ? last : content.upperBound
  }
}
